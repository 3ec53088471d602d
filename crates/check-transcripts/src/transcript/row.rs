//! What one line of a transcript says.

use check_model::conversation;
use check_util::encoding;

use super::call::{self, Call, Outcome};
use super::quoted;

/// The words that make a line more than printed text, by the version that brought them.
const WORDS: [&[&str]; 3] = [
    &["@print", "@println", "@type", "@version"],
    &["@skip", "@eof"],
    &["@returns", "@raises", "@return", "@raise", "@throws"],
];

/// From version 2 on, it stands for any text within a line.
pub const ANY_TEXT: &str = "[..]";

/// How the lines of one transcript are to be read.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    pub version: usize,
    /// The spaces and quotes of a typed line are typed as they stand.
    pub is_exact: bool,
    /// So many characters start every line, and are no part of it.
    pub indent: usize,
}

pub enum TranscriptRow<'a> {
    /// A printed line as it stands, without its newline.
    Plain(&'a str),
    Quoted(Vec<u8>),
    Typed(Vec<u8>),
    BareSign,
    Skip,
    EndInput,
    Version,
    Call(Call),
    Outcome(Outcome),
}

/// The word that `text` starts with, and the rest.
fn word(text: &str, version: usize) -> Option<(&str, &str)> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let is_word = WORDS[..version].iter().any(|words| words.contains(&first));
    is_word.then(|| (first, rest.trim()))
}

/// The version that a line names, if that is a later one than the first.
pub fn later_version(line: &str) -> Option<usize> {
    match word(line.trim(), 1)? {
        ("@version", "2") => Some(2),
        ("@version", "3") => Some(3),
        _ => None,
    }
}

impl Notation {
    /// The error says why the line is unclear.
    pub fn row(self, line: &str) -> Result<TranscriptRow<'_>, String> {
        let start = line.char_indices().nth(self.indent);
        let text = start.map_or("", |(at, _)| &line[at..]);
        let content = text.trim_start();
        let is_notation = content.starts_with('>') || word(content, self.version).is_some();
        if !is_notation {
            return Ok(TranscriptRow::Plain(text));
        } else if content.len() < text.len() {
            return Err(
                "this line is indented more than some others, so it could be typed or printed. \
                If a title stands above the indented lines, remove it; else remove this indent, or \
                write @println \"...\" for a printed line"
                    .into(),
            );
        } else if let Some(rest) = text.strip_prefix(">>>").filter(|_| self.version >= 3) {
            return call::call(rest.trim()).map(TranscriptRow::Call);
        } else if text.starts_with(">>") {
            return Err(
                "a line that starts with >> could be typed or printed. Write `> >...` for an \
                answer, or @println \">>...\" for a printed line. For calls after >>>, put @version 3 above"
                    .into(),
            );
        }
        match word(text, self.version) {
            None if text[1..].trim().is_empty() => Ok(TranscriptRow::BareSign),
            None if self.is_exact => {
                let rest = &text[1..];
                typed(rest.strip_prefix(char::is_whitespace).unwrap_or(rest))
            }
            None => typed(encoding::plain(text[1..].trim())),
            Some(("@type", rest)) => typed(quoted::unquote(rest)?),
            Some(("@print", rest)) => Ok(TranscriptRow::Quoted(quoted::unquote(rest)?)),
            Some(("@println", rest)) => Ok(TranscriptRow::Quoted(
                [&quoted::unquote(rest)?[..], b"\n"].concat(),
            )),
            Some(("@returns", rest)) => call::returns(rest).map(TranscriptRow::Outcome),
            Some(("@raises", rest)) => call::raises(rest).map(TranscriptRow::Outcome),
            Some((word @ ("@return" | "@raise" | "@throws"), _)) => {
                Err(format!("there is no {word}: write @returns or @raises"))
            }
            Some(("@skip", "")) => Ok(TranscriptRow::Skip),
            Some(("@eof", "")) => Ok(TranscriptRow::EndInput),
            Some(("@version", given)) if given == self.version.to_string() => {
                Ok(TranscriptRow::Version)
            }
            Some(("@version", "1" | "2")) => Err("the transcript names two versions".into()),
            Some(("@version", _)) => Err(
                "this pencil-check reads versions 1 to 3 of the format: install a newer one".into(),
            ),
            Some((word, _)) => Err(format!("{word} stands alone on its line")),
        }
    }
}

fn typed(answer: impl Into<Vec<u8>>) -> Result<TranscriptRow<'static>, String> {
    let answer = answer.into();
    conversation::untypable(&answer).map_or(Ok(TranscriptRow::Typed(answer)), Err)
}

/// Where an answer may stand on its prompt's line, as in `Name: > Ann`: the place of each `>`
/// that follows a `:` or a `?`.
pub fn answer_signs(text: &str) -> impl Iterator<Item = usize> {
    /// Each is compared from the start of the line, and no real prompt has more.
    const MOST: usize = 8;
    let is_sign = |at: &usize| {
        text[..*at].trim_end().ends_with([':', '?']) && !text[at + 1..].starts_with(['>', '='])
    };
    let signs = text.match_indices('>').map(|(at, _)| at);
    signs.filter(is_sign).take(MOST)
}
