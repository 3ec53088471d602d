//! One step's expected output against the actual output, line by line.

use super::loose;
use crate::conversation;
use crate::transcript::{Then, Transcript};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Exact,
    Normal,
    Loose,
}

#[derive(Debug, Clone)]
pub struct Line {
    /// What is compared.
    key: Vec<u8>,
    /// What a report quotes: under [`Mode::Exact`] every byte, else the text.
    pub bytes: Vec<u8>,
    /// Its line in the transcript, for an expected line.
    pub number: usize,
}

pub struct Comparison {
    pub expected: Vec<Line>,
    pub actual: Vec<Line>,
    /// Whether the last actual line has its newline.
    finished: bool,
}

impl Comparison {
    pub fn new(transcript: &Transcript, step: usize, output: &[u8], mode: Mode) -> Self {
        // A `>` before a read may be the program's prompt sign, or the end of its text: `Move ->`.
        let as_text = Self::with_sign(transcript, step, output, mode, false);
        let reads = transcript.steps[step].then != Then::End;
        if reads && mode != Mode::Exact && as_text.difference().is_some() {
            Self::with_sign(transcript, step, output, mode, true)
        } else {
            as_text
        }
    }

    fn with_sign(
        transcript: &Transcript,
        step: usize,
        output: &[u8],
        mode: Mode,
        forgive_sign: bool,
    ) -> Self {
        let step = &transcript.steps[step];
        let indent = transcript.doubtful_indent.as_bytes();
        let actual = split(
            output.split_inclusive(|byte| *byte == b'\n').zip(1..),
            mode,
            forgive_sign,
        );
        let pieces = step.printed.iter().flat_map(|printed| {
            printed
                .bytes
                .split_inclusive(|byte| *byte == b'\n')
                .map(|piece| (piece, printed.line))
        });
        let indented = |(piece, number): (&[u8], usize)| match piece {
            b"\n" => (piece.to_vec(), number),
            _ => ([indent, piece].concat(), number),
        };
        // An indent that may be the handout's is expected only of a program that indents too.
        let indents =
            mode == Mode::Exact || actual.iter().all(|line| line.bytes.starts_with(indent));
        let expected = if indents {
            split(pieces.map(indented), mode, forgive_sign)
        } else {
            split(pieces, mode, forgive_sign)
        };
        let mut comparison = Self {
            expected,
            actual,
            finished: output.ends_with(b"\n"),
        };
        if forgive_sign {
            comparison.drop_prompt_sign_line();
        }
        comparison
    }

    /// Forgives a `>` that is printed as a whole line before a read.
    fn drop_prompt_sign_line(&mut self) {
        if self.actual.len() == self.expected.len() + 1 {
            self.actual.pop_if(|line| line.bytes.trim_ascii() == b">");
        }
    }

    /// The index of the first line that differs, or that only one side has.
    pub fn difference(&self) -> Option<usize> {
        let key = |lines: &'_ [Line], index: usize| lines.get(index).map(|line| line.key.clone());
        let longest = self.expected.len().max(self.actual.len());
        (0..longest).find(|&index| key(&self.expected, index) != key(&self.actual, index))
    }

    /// Whether output that is still arriving has decided the step, rightly or wrongly.
    pub fn needs_no_more(&self, then: &Then) -> bool {
        match self.difference() {
            None => *then != Then::End,
            Some(index) => index + usize::from(!self.finished) < self.actual.len(),
        }
    }
}

/// Joins pieces of output into lines, and drops from them what `mode` forgives.
fn split(
    pieces: impl Iterator<Item = (impl AsRef<[u8]>, usize)>,
    mode: Mode,
    forgive_sign: bool,
) -> Vec<Line> {
    let mut whole: Vec<(Vec<u8>, usize)> = Vec::new();
    for (piece, number) in pieces {
        match whole.last_mut() {
            Some((line, _)) if !line.ends_with(b"\n") => line.extend(piece.as_ref()),
            _ => whole.push((piece.as_ref().to_vec(), number)),
        }
    }
    let line = |(bytes, number): (Vec<u8>, usize)| {
        if mode == Mode::Exact {
            return Some(Line {
                key: bytes.clone(),
                bytes,
                number,
            });
        }
        let text = conversation::lines(&bytes).pop()?;
        let is_prompt = forgive_sign && !bytes.ends_with(b"\n");
        let text = if is_prompt {
            conversation::without_prompt_sign(&text)
        } else {
            &text
        };
        let key = if mode == Mode::Loose {
            loose::key(text)
        } else {
            text.to_owned()
        };
        (!key.is_empty()).then(|| Line {
            key: key.into(),
            bytes: text.into(),
            number,
        })
    };
    whole.into_iter().filter_map(line).collect()
}
