//! Reading a transcript from a file's bytes, and refusing what is unclear.

use std::collections::BTreeSet;
use std::fmt;

use check_util::encoding;

use super::call_order::CallOrder;
use super::conditions::{Conditions, ExitCode};
use super::row::{self, Notation, TranscriptRow};

/// The largest file, in bytes.
pub const MAX_SIZE: usize = 16 << 20;

/// The lines that follow `@skip` are looked for at every line of the output. This limit keeps
/// that in step with the length of the output.
const MAX_AFTER_SKIP: usize = 200;

/// It is kept as its text, which takes far less room than its lines would one by one.
#[derive(Debug, Clone)]
pub struct Transcript {
    pub(super) text: String,
    /// The same without its conditions, if it has any.
    body: Option<String>,
    pub conditions: Conditions,
    pub(super) notation: Notation,
    /// The numbers, in its file, of its first line and of the last that holds something.
    pub(super) first_line: usize,
    pub(super) last_line: usize,
    /// The indent that all lines had, in a file with no typed line. It could then be the handout's
    /// or the program's own. It has been taken off the lines.
    pub doubtful_indent: String,
    /// Whether anything in it is marked as typed.
    pub marks_answers: bool,
    /// Whether it calls functions, and does not run the main program.
    pub has_calls: bool,
    /// The names of the program's that its calls use, methods aside.
    pub asks_for: BTreeSet<String>,
}

impl Transcript {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn rows(&self) -> &str {
        self.body.as_ref().unwrap_or(&self.text)
    }

    pub fn version(&self) -> usize {
        self.notation.version
    }

    /// All that decides what matches it, besides its text. Saved results hold a digest of this, so its
    /// wording must stay.
    pub fn settings(&self) -> String {
        let Notation {
            version,
            is_exact,
            indent,
        } = self.notation;
        let (is_2, doubtful) = (version == 2, &self.doubtful_indent);
        format!(
            "Notation {{ is_version_2: {is_2}, is_exact: {is_exact}, indent: {indent} }}\n{doubtful}"
        )
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: usize,
    pub reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.reason)
    }
}

fn refuse<T>(line: usize, reason: &str) -> Result<T, Refusal> {
    let reason = reason.to_owned();
    Err(Refusal { line, reason })
}

/// With `exact`, the spaces and quotes of a typed line are typed as they stand.
pub fn read(bytes: &[u8], exact: bool) -> Result<Transcript, Refusal> {
    parse(decode(bytes)?, 1, exact)
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    if bytes.len() > MAX_SIZE {
        let line = bytes[..MAX_SIZE].split(|byte| *byte == b'\n').count();
        let reason = format!("a transcript may have at most {} MiB", MAX_SIZE >> 20);
        return refuse(line, &reason);
    }
    let (text, damaged) = encoding::decode(bytes);
    if let Some(index) = text.lines().position(|line| line.contains('\0')) {
        refuse(index + 1, "this is not a text file: save it as plain text")
    } else if text.starts_with("{\\rtf") {
        refuse(1, "this is rich text: save it as plain text")
    } else if let Some(line) = damaged {
        refuse(line, "the file mixes encodings: save it as UTF-8")
    } else {
        Ok(text)
    }
}

/// `text` begins at `first_line` of its file.
pub(super) fn parse(
    text: String,
    first_line: usize,
    is_exact: bool,
) -> Result<Transcript, Refusal> {
    let numbered = || text.lines().zip(first_line..);
    let filled = || numbered().filter(|(line, _)| !line.trim().is_empty());
    let indents = filled().map(|(line, _)| &line[..line.len() - line.trim_start().len()]);
    let indent = indents.min_by_key(|it| it.chars().count()).unwrap_or("");
    let notation = Notation {
        version: text
            .lines()
            .filter_map(row::later_version)
            .max()
            .unwrap_or(1),
        is_exact,
        indent: indent.chars().count(),
    };

    let (mut conditions, mut body) = (Conditions::default(), None);
    if notation.version >= 3 {
        let taken = Conditions::take_from(&text, first_line, notation.indent);
        let (own, rest) = taken.or_else(|(line, reason)| refuse(line, &reason))?;
        (conditions, body) = (own, Some(rest));
    }
    let rows = body.as_ref().unwrap_or(&text).lines().zip(first_line..);

    let (mut last_line, mut is_empty, mut is_plain, mut marks_answers) =
        (first_line, true, true, false);
    let (mut has_ended, mut after_skip) = (false, None);
    let mut calls = CallOrder::default();
    for (text, line) in rows.filter(|(line, _)| !line.trim().is_empty()) {
        let row = notation.row(text).or_else(|reason| refuse(line, &reason))?;
        calls.add(&row).or_else(|reason| refuse(line, &reason))?;
        let reads = matches!(
            row,
            TranscriptRow::Typed(_) | TranscriptRow::BareSign | TranscriptRow::EndInput
        );
        let may_read = reads
            || matches!(row, TranscriptRow::Plain(text) if row::answer_signs(text).next().is_some());
        if reads && has_ended {
            return refuse(line, "nothing can be typed after @eof");
        } else if reads && conditions.input.is_some() {
            return refuse(line, "with @input, all that is typed stands there");
        }
        after_skip = match &row {
            TranscriptRow::Skip => Some(0),
            TranscriptRow::Call(_) | TranscriptRow::Outcome(_) => None,
            _ if may_read => None,
            TranscriptRow::Quoted(bytes) => {
                after_skip.map(|count| count + bytes.split_inclusive(|it| *it == b'\n').count())
            }
            _ => after_skip.map(|count| count + 1),
        };
        if after_skip > Some(MAX_AFTER_SKIP) {
            let reason = format!(
                "at most {MAX_AFTER_SKIP} lines may follow @skip: put another @skip among them"
            );
            return refuse(line, &reason);
        }
        if notation.version < 3 || !matches!(row, TranscriptRow::Version) {
            last_line = line;
        }
        is_empty &= matches!(row, TranscriptRow::Version);
        is_plain &= matches!(row, TranscriptRow::Plain(_));
        has_ended |= matches!(row, TranscriptRow::EndInput);
        marks_answers |= may_read;
    }
    let Conditions {
        arguments,
        exit,
        input,
        ..
    } = &conditions;
    if calls.has_calls && (!arguments.is_empty() || *exit != ExitCode::default() || input.is_some())
    {
        return refuse(
            last_line,
            "@args, @exit and @input are for a main program, and this transcript has calls",
        );
    } else if is_empty && conditions == Conditions::default() {
        return refuse(last_line, "the transcript is empty");
    } else if calls.has_calls && calls.names.is_empty() {
        return refuse(last_line, "the transcript calls nothing in the program");
    }
    Ok(Transcript {
        doubtful_indent: if is_plain { indent } else { "" }.into(),
        text,
        notation,
        first_line,
        last_line,
        marks_answers: marks_answers || conditions.input.is_some(),
        body,
        conditions,
        has_calls: calls.has_calls,
        asks_for: calls.names,
    })
}
