//! A line of output, or of a transcript, without what the mode forgives.

use check_model::conversation;

use super::loose::{self, Slope, WILDCARD};
use super::numbers;
use crate::transcript::{ANY_TEXT, NamedTranscript};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Exact,
    Normal,
    Loose,
}

/// A terminal's, and that of the console in most IDEs.
pub const TAB_WIDTHS: [usize; 2] = [8, 4];

#[derive(Debug, Clone)]
pub struct ComparedLine {
    /// What is compared: the text around an expected line's wildcards, or else all of it.
    key: Vec<Vec<u8>>,
    /// What a report quotes: under [`Mode::Exact`] every byte, else the text.
    pub bytes: Vec<u8>,
    /// Under [`Mode::Loose`], whose key has no indent.
    pub slope: Slope,
}

/// How lines are read for one comparison.
#[derive(Clone, Copy)]
pub struct Leniency {
    pub mode: Mode,
    /// Whether a `>` that ends an unfinished line is a prompt sign, and no part of its text.
    pub forgives_sign: bool,
    /// If decimals are compared by their size, how far any may be off.
    pub tolerance: Option<f64>,
}

/// How a line at which a program may wait is read, where no flag says otherwise.
pub const USUAL: Leniency = Leniency {
    mode: Mode::Normal,
    forgives_sign: true,
    tolerance: None,
};

impl Leniency {
    pub fn of(named: &NamedTranscript, mode: Mode, forgives_sign: bool) -> Self {
        let reads_numbers = named.transcript.version() >= 3 || named.tolerance > 0.0;
        Self {
            mode,
            forgives_sign,
            tolerance: reads_numbers.then_some(named.tolerance),
        }
    }

    /// The line whose wildcards stand between `parts`, unless all of it is forgiven.
    pub fn line(self, parts: Vec<Vec<u8>>) -> Option<ComparedLine> {
        if self.mode == Mode::Exact {
            let (bytes, slope) = (parts.join(ANY_TEXT.as_bytes()), Slope::default());
            let key = parts;
            return Some(ComparedLine { key, bytes, slope });
        }
        let has_wildcards = parts.len() > 1;
        let bytes = parts.join(WILDCARD.encode_utf8(&mut [0; 4]).as_bytes());
        // A line may be as long as a whole transcript, so no copy of it is kept for long.
        drop(parts);
        let is_prompt = self.forgives_sign && !bytes.ends_with(b"\n");
        let mut lines = conversation::each_line(&bytes);
        drop(bytes);
        let mut text = lines.next()?;
        drop(lines);
        if is_prompt {
            text.truncate(conversation::without_prompt_sign(&text).len());
        }
        let (key, slope) = match self.mode {
            Mode::Loose => (loose::key(&text), Slope::of(&text)),
            _ => (text.clone(), Slope::default()),
        };
        if key.is_empty() {
            return None;
        }
        let (key, bytes) = if has_wildcards {
            let parts = key.split(WILDCARD).map(Vec::from).collect();
            (parts, text.replace(WILDCARD, ANY_TEXT).into())
        } else {
            (vec![key.into()], text.into())
        };
        Some(ComparedLine { key, bytes, slope })
    }

    /// The lines of a program's output, each with the place at which it starts.
    pub fn lines(self, output: &[u8]) -> impl Iterator<Item = (ComparedLine, usize)> + Clone {
        let pieces = output.split_inclusive(|byte| *byte == b'\n');
        let placed = pieces.scan(0, |start, piece| {
            Some((piece, std::mem::replace(start, *start + piece.len())))
        });
        let lines =
            placed.filter_map(move |(piece, start)| Some((self.line(vec![piece.into()])?, start)));
        lines.scan(Slope::default(), |above, (mut line, start)| {
            line.slope = line.slope.below(*above);
            *above = line.slope;
            Some((line, start))
        })
    }

    pub fn matches(self, expected: &ComparedLine, actual: &ComparedLine) -> bool {
        if self.mode == Mode::Exact {
            return fits(&expected.key, &actual.key[0]);
        }
        // A wildcard for nothing leaves a space at the end, which the line has lost.
        let is_match = |parts: &[Vec<u8>], text: &[u8]| {
            fits(parts, text) || (parts.len() > 1 && fits(parts, &[text, b" "].concat()))
        };
        let looks_alike = |width: usize| {
            let parts: Vec<_> = (expected.key.iter().map(|it| with_spaces(it, width))).collect();
            is_match(&parts, &with_spaces(&actual.key[0], width))
        };
        let has_tab = || (expected.key.iter().chain(&actual.key)).any(|it| it.contains(&b'\t'));
        let has_near_numbers = |tolerance| {
            let text = numbers::as_expected(&actual.key[0], &expected.key.join(&b' '), tolerance);
            is_match(&expected.key, &text)
        };
        !expected.slope.differs_from(actual.slope)
            && (is_match(&expected.key, &actual.key[0])
                || has_tab() && TAB_WIDTHS.into_iter().any(looks_alike)
                || self.tolerance.is_some_and(has_near_numbers))
    }
}

/// A line as a screen shows it, where a tab goes on to the next multiple of `width` columns.
pub fn with_spaces(line: &[u8], width: usize) -> Vec<u8> {
    let (mut shown, mut column) = (Vec::new(), 0);
    for piece in line.split_inclusive(|byte| *byte == b'\t') {
        let text = piece.strip_suffix(b"\t").unwrap_or(piece);
        shown.extend(text);
        column += String::from_utf8_lossy(text).chars().count();
        if text.len() < piece.len() {
            shown.resize(shown.len() + width - column % width, b' ');
            column = 0;
        }
    }
    shown
}

impl ComparedLine {
    /// Its bytes without the newline.
    pub fn content(&self) -> &[u8] {
        self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).trim().into()
    }
}

/// Whether `text` is `parts` with anything between them. The first place of a part leaves the
/// most room for the rest, so nothing is tried twice.
fn fits(parts: &[Vec<u8>], text: &[u8]) -> bool {
    let [first, middle @ .., last] = parts else {
        return parts == [text];
    };
    let rest = text.strip_prefix(&first[..]);
    let mut rest = rest.and_then(|rest| rest.strip_suffix(&last[..]));
    for part in middle {
        rest = rest.and_then(|it| Some(&it[memchr::memmem::find(it, part)? + part.len()..]));
    }
    rest.is_some()
}
