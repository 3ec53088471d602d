//! What one line of a transcript says.

use check_model::conversation;
use check_util::encoding;

use super::quoted;

/// The words that make a line more than printed text, and those that version 2 adds.
const WORDS: [&str; 4] = ["@print", "@println", "@type", "@version"];
const LATER_WORDS: [&str; 2] = ["@skip", "@eof"];

/// In version 2, it stands for any text within a line.
pub const ANY_TEXT: &str = "[..]";

/// How the lines of one transcript are to be read.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    pub is_version_2: bool,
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
}

/// The word that `text` starts with, and the rest.
pub fn word(text: &str, is_version_2: bool) -> Option<(&str, &str)> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let is_word = WORDS.contains(&first) || (is_version_2 && LATER_WORDS.contains(&first));
    is_word.then(|| (first, rest.trim()))
}

impl Notation {
    /// The error says why the line is unclear.
    pub fn row(self, line: &str) -> Result<TranscriptRow<'_>, String> {
        let start = line.char_indices().nth(self.indent);
        let text = start.map_or("", |(at, _)| &line[at..]);
        let content = text.trim_start();
        let is_notation = content.starts_with('>') || word(content, self.is_version_2).is_some();
        if !is_notation {
            return Ok(TranscriptRow::Plain(text));
        } else if content.len() < text.len() {
            return Err(
                "this line is indented more than some others, so it could be typed or printed. \
                If a title stands above the indented lines, remove it; else remove this indent, or \
                write @println \"...\" for a printed line"
                    .into(),
            );
        } else if text.starts_with(">>") {
            return Err(
                "a line that starts with >> could be typed or printed. Write `> >...` for an \
                answer, or @println \">>...\" for a printed line"
                    .into(),
            );
        }
        let version = if self.is_version_2 { "2" } else { "1" };
        match word(text, self.is_version_2) {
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
            Some(("@skip", "")) => Ok(TranscriptRow::Skip),
            Some(("@eof", "")) => Ok(TranscriptRow::EndInput),
            Some(("@version", given)) if given == version => Ok(TranscriptRow::Version),
            Some(("@version", "1")) => Err("the transcript names two versions".into()),
            Some(("@version", _)) => Err(
                "this pencil-check reads versions 1 and 2 of the format: install a newer one"
                    .into(),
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
