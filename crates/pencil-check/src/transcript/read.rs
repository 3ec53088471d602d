//! Reading a transcript from a file's bytes.

use std::{fmt, mem};

use super::{Printed, Step, Then, Transcript, quoted};
use crate::{conversation, encoding};

/// The largest file, in bytes.
pub const MAX_SIZE: usize = 16 << 20;

/// The words that make a line more than printed text.
pub(super) const WORDS: [&str; 4] = ["@print", "@println", "@type", "@version"];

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

enum Row {
    Printed(Vec<u8>),
    Typed(Vec<u8>),
    BareSign,
    Version,
}

/// With `exact`, the spaces and quotes of a typed line are typed as they stand.
pub fn read(bytes: &[u8], exact: bool) -> Result<Transcript, Refusal> {
    let refuse = |line, reason: &str| Refusal {
        line,
        reason: reason.to_owned(),
    };
    if bytes.len() > MAX_SIZE {
        let line = bytes[..MAX_SIZE]
            .iter()
            .filter(|byte| **byte == b'\n')
            .count()
            + 1;
        return Err(refuse(
            line,
            &format!("a transcript may have at most {} MiB", MAX_SIZE >> 20),
        ));
    }
    let (text, damaged) = encoding::decode(bytes);
    let lines: Vec<&str> = text.lines().collect();
    if let Some(index) = lines.iter().position(|line| line.contains('\0')) {
        return Err(refuse(
            index + 1,
            "this is not a text file: save it as plain text",
        ));
    }
    if text.starts_with("{\\rtf") {
        return Err(refuse(1, "this is rich text: save it as plain text"));
    }
    if let Some(line) = damaged {
        return Err(refuse(line, "the file mixes encodings: save it as UTF-8"));
    }
    let last = lines.iter().rposition(|line| !line.trim().is_empty());
    let last = last.ok_or_else(|| refuse(1, "the transcript is empty"))? + 1;

    let indent = common_indent(&lines);
    let mut steps = Vec::new();
    let mut printed = Vec::new();
    for (text, line) in lines.iter().zip(1..) {
        let text = text
            .char_indices()
            .nth(indent.chars().count())
            .map_or("", |(at, _)| &text[at..]);
        let then = match row(text, exact).map_err(|reason| Refusal { line, reason })? {
            Row::Version => continue,
            Row::Printed(bytes) => {
                printed.push(Printed { bytes, line });
                continue;
            }
            Row::BareSign if line == last => {
                steps.push(Step {
                    printed,
                    then: Then::Wait,
                    line,
                });
                return Ok(Transcript {
                    steps,
                    doubtful_indent: String::new(),
                });
            }
            Row::BareSign => Then::Type(Vec::new()),
            Row::Typed(answer) => match conversation::untypable(&answer) {
                Some(reason) => return Err(Refusal { line, reason }),
                None => Then::Type(answer),
            },
        };
        steps.push(Step {
            printed: mem::take(&mut printed),
            then,
            line,
        });
    }
    if steps.is_empty()
        && printed
            .iter()
            .all(|row| lines[row.line - 1].trim().is_empty())
    {
        return Err(refuse(last, "the transcript is empty"));
    }
    let has_words = lines.iter().any(|line| word(line.trim()).is_some());
    let doubtful_indent = if steps.is_empty() && !has_words {
        indent
    } else {
        String::new()
    };
    steps.push(Step {
        printed,
        then: Then::End,
        line: last,
    });
    Ok(Transcript {
        steps,
        doubtful_indent,
    })
}

/// The space that starts every line that holds something.
fn common_indent(lines: &[&str]) -> String {
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let indents = filled.map(|line| &line[..line.len() - line.trim_start().len()]);
    indents
        .min_by_key(|indent| indent.chars().count())
        .unwrap_or_default()
        .to_owned()
}

/// The word that `text` starts with, and the rest.
fn word(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    WORDS.contains(&first).then(|| (first, rest.trim()))
}

fn row(text: &str, exact: bool) -> Result<Row, String> {
    let content = text.trim_start();
    if content.len() < text.len() && (content.starts_with('>') || word(content).is_some()) {
        return Err(
            "this line is indented more than some others, so it could be typed or printed. \
            If a title stands above the indented lines, remove it; else remove this indent, or \
            write @println \"...\" for a printed line"
                .into(),
        );
    }
    if text.starts_with(">>") {
        return Err(
            "a line that starts with >> could be typed or printed. Write `> >...` for an \
            answer, or @println \">>...\" for a printed line"
                .into(),
        );
    }
    if let Some(rest) = text.strip_prefix('>') {
        return Ok(match rest.trim() {
            "" => Row::BareSign,
            _ if exact => Row::Typed(
                rest.strip_prefix(char::is_whitespace)
                    .unwrap_or(rest)
                    .into(),
            ),
            answer => Row::Typed(encoding::plain(answer).into()),
        });
    }
    Ok(match word(text) {
        Some(("@print", rest)) => Row::Printed(quoted::unquote(rest)?),
        Some(("@println", rest)) => Row::Printed([&quoted::unquote(rest)?[..], b"\n"].concat()),
        Some(("@type", rest)) => Row::Typed(quoted::unquote(rest)?),
        Some((_, "1")) => Row::Version,
        Some(_) => {
            return Err(
                "this pencil-check reads version 1 of the format: install a newer one".into(),
            );
        }
        None => Row::Printed(format!("{text}\n").into()),
    })
}
