//! A place in a transcript, from which it is read one printed line or answer at a time.

use std::rc::Rc;

use check_model::conversation;
use check_util::encoding;

use super::call::{Call, Outcome};
use super::read::Transcript;
use super::row::{self, ANY_TEXT, TranscriptRow};

/// What follows all that is printed between two reads.
#[derive(Debug, Clone, PartialEq)]
pub enum Then {
    Type(Vec<u8>),
    EndInput,
    Wait,
    End,
    Call(Box<Call>),
    Outcome(Outcome),
}

impl Then {
    pub fn reads(&self) -> bool {
        matches!(self, Self::Type(_) | Self::EndInput | Self::Wait)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Printed(Printed),
    /// Any printed lines.
    Skip,
    Then(Then),
}

/// A line of output. The transcript may have it in several pieces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Printed {
    /// With its newline, if it has one.
    pub bytes: Vec<u8>,
    /// Where its quoted part ends. What follows is as the transcript has it.
    plain_from: usize,
    has_wildcards: bool,
}

#[derive(Clone)]
pub struct Cursor<'a> {
    transcript: &'a Transcript,
    rest: &'a str,
    /// The number of the line that `rest` starts with.
    line: usize,
    /// The quoted text of the line before it, and how much of that has been read.
    quoted: (Rc<[u8]>, usize),
}

impl Transcript {
    pub fn start(&self) -> Cursor<'_> {
        Cursor {
            transcript: self,
            rest: self.rows(),
            line: self.first_line,
            quoted: (Rc::default(), 0),
        }
    }
}

impl<'a> Cursor<'a> {
    /// The next item, with the number of the line on which it starts. After the last comes
    /// [`Then::End`], for ever.
    pub fn read(&mut self) -> (Item, usize) {
        let (mut printed, mut first) = (Printed::default(), 0);
        while !printed.bytes.ends_with(b"\n") {
            let (quoted, used) = &mut self.quoted;
            let piece = quoted[*used..].split_inclusive(|it| *it == b'\n').next();
            if printed.bytes.is_empty() {
                first = self.line - usize::from(piece.is_some());
            }
            if let Some(piece) = piece {
                *used += piece.len();
                printed.bytes.extend(piece);
                printed.plain_from = printed.bytes.len();
                continue;
            }
            let (row, after) = self.peek();
            let item = match row {
                Some(TranscriptRow::Plain(text)) => {
                    printed.bytes.extend(text.bytes().chain([b'\n']));
                    printed.has_wildcards =
                        self.transcript.notation.version >= 2 && text.contains(ANY_TEXT);
                    None
                }
                Some(TranscriptRow::Quoted(bytes)) => {
                    self.quoted = (bytes.into(), 0);
                    None
                }
                Some(TranscriptRow::Version) => None,
                _ if !printed.bytes.is_empty() => break,
                None => return (Item::Then(Then::End), self.transcript.last_line),
                Some(TranscriptRow::Call(call)) => Some(Item::Then(Then::Call(call.into()))),
                Some(TranscriptRow::Outcome(outcome)) => Some(Item::Then(Then::Outcome(outcome))),
                Some(TranscriptRow::Skip) => Some(Item::Skip),
                Some(TranscriptRow::EndInput) => Some(Item::Then(Then::EndInput)),
                Some(TranscriptRow::Typed(answer)) => Some(Item::Then(Then::Type(answer))),
                Some(TranscriptRow::BareSign) => Some(Item::Then(self.bare_sign(first))),
            };
            (self.rest, self.line) = (after, self.line + 1);
            if let Some(item) = item {
                return (item, first);
            }
        }
        (Item::Printed(printed), first)
    }

    /// The printed lines from here, up to anything else.
    pub fn next_printed_lines(mut self) -> impl Iterator<Item = Printed> {
        std::iter::from_fn(move || match self.read().0 {
            Item::Printed(printed) => Some(printed),
            _ => None,
        })
    }

    /// Each way to read `printed`, which is at `line`, as a prompt and its answer.
    pub fn prompts(&self, printed: &Printed, line: usize) -> Vec<(Printed, Then)> {
        let (quoted, plain) = printed.bytes.split_at(printed.plain_from);
        let plain = String::from_utf8_lossy(plain);
        let split = |at: usize| {
            let answer = encoding::plain(plain[at + 1..].trim());
            let then = match &*answer {
                "" => self.bare_sign(line),
                _ if conversation::untypable(answer.as_bytes()).is_some() => return None,
                _ => Then::Type(answer.into()),
            };
            let bytes = [quoted, plain[..at].as_bytes()].concat();
            Some((Printed { bytes, ..*printed }, then))
        };
        row::answer_signs(&plain).filter_map(split).collect()
    }

    /// What a `>` with nothing after it means at `line`.
    fn bare_sign(&self, line: usize) -> Then {
        if line == self.transcript.last_line {
            Then::Wait
        } else {
            Then::Type(Vec::new())
        }
    }

    /// The next row, and the text after it.
    fn peek(&self) -> (Option<TranscriptRow<'a>>, &'a str) {
        let (line, after) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        // Every row was found to be clear when the transcript was read.
        let row = self.transcript.notation.row(line).ok();
        (row.filter(|_| !self.rest.is_empty()), after)
    }
}

impl Printed {
    /// The text before, between and after its wildcards. Without any, that is all of it.
    pub fn parts(&self) -> Vec<Vec<u8>> {
        if !self.has_wildcards {
            return vec![self.bytes.clone()];
        }
        let (quoted, plain) = self.bytes.split_at(self.plain_from);
        let plain = String::from_utf8_lossy(plain);
        let mut parts: Vec<Vec<u8>> = plain.split(ANY_TEXT).map(Vec::from).collect();
        parts[0].splice(..0, quoted.iter().copied());
        parts
    }
}
