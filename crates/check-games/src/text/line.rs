//! A program's line as a shape: its words, with a hole for each name and number.
//!
//! `Jack nabs 2 of the 7!` has the shape `@ nabs # of the #`. Lines of one shape say the same
//! thing, whatever their words mean.

use std::collections::HashSet;

use check_util::sanitize;

use super::names::{Names, Seat};
use super::phrases::PHRASES;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// In lower case.
    Word(String),
    Number(i64),
    Name(Seat),
    /// Any other character. A run of one counts once.
    Sign(char),
}

impl Token {
    /// In digits or as a word.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(word) => PHRASES.number(word),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }

    /// What stands for it in a shape.
    fn shape(&self) -> Option<&str> {
        match self {
            Self::Name(_) => Some("@"),
            _ if self.number().is_some() => Some("#"),
            // A word of one letter, over and over, may be a pile.
            Self::Word(word) if word.chars().any(|c| !word.starts_with(c)) => Some(word),
            _ => None,
        }
    }
}

pub fn tokenize(text: &str, names: &Names) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut rest, mut before) = (text, ' ');
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        let minus = usize::from(c == '-' && before == ' ');
        let digits = rest[minus..].bytes().take_while(u8::is_ascii_digit).count();
        if let Some((seat, name_length)) = names.at(rest, !before.is_alphanumeric()) {
            length = name_length;
            tokens.push(Token::Name(seat));
        } else if digits > 0 {
            length = minus + digits;
            tokens.push(Token::Number(rest[..length].parse().unwrap_or(i64::MAX)));
        } else if c.is_alphabetic() {
            match tokens.last_mut() {
                Some(Token::Word(word)) if before.is_alphabetic() => word.extend(c.to_lowercase()),
                _ => tokens.push(Token::Word(c.to_lowercase().collect())),
            }
        } else if c != before && !is_blank(c) {
            tokens.push(Token::Sign(c));
        } else if c == '.' && tokens.pop_if(|last| *last == Token::Sign('.')).is_some() {
            tokens.push(Token::Sign('…'));
        }
        before = rest[..length].chars().next_back().unwrap_or(c);
        rest = &rest[length..];
    }
    tokens
}

/// The shape of a prompt that has no longer word than a letter, such as `n:`, `(y/n)` or `1-3?`.
fn terse_prompt(tokens: &[Token]) -> Option<String> {
    let words = tokens.iter().filter_map(Token::word);
    let mut letters: Vec<&str> = words.filter(|it| it.chars().count() == 1).collect();
    letters.dedup();
    let asks = match tokens.last()? {
        Token::Sign('?') => true,
        Token::Sign(':' | '=' | '>') => !letters.is_empty(),
        _ => letters.len() > 1,
    };
    asks.then(|| format!("<{}>", letters.concat()))
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || sanitize::is_invisible(c)
}

#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
    /// It is empty for a line of signs alone, such as a pile.
    pub shape: String,
}

impl Line {
    pub fn new(text: &str, names: &Names) -> Self {
        let tokens = tokenize(text, names);
        let mut parts: Vec<&str> = tokens.iter().filter_map(Token::shape).collect();
        // A list of the moves that are left is one hole, however long.
        parts.dedup_by(|a, b| *a == "#" && *b == "#");
        let terse = matches!(parts[..], [] | ["#"]).then(|| terse_prompt(&tokens));
        Self {
            text: text.into(),
            shape: terse.flatten().unwrap_or_else(|| parts.join(" ")),
            tokens,
        }
    }

    pub fn all(texts: &[String], names: &Names) -> Vec<Self> {
        texts.iter().map(|text| Self::new(text, names)).collect()
    }

    /// Whether it holds more than numbers and signs.
    pub fn has_words(&self) -> bool {
        !matches!(&*self.shape, "" | "#")
    }

    pub fn has_name(&self) -> bool {
        self.shape.contains('@')
    }

    pub fn names(&self) -> impl Iterator<Item = Seat> + '_ {
        self.tokens.iter().filter_map(|token| match token {
            Token::Name(seat) => Some(*seat),
            _ => None,
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> + '_ {
        self.tokens.iter().filter_map(Token::number)
    }

    /// Its shape, with the names filled in.
    pub fn named_shape(&self) -> String {
        let seats = self.names().map(|seat| ['0', '1'][seat]);
        self.shape.chars().chain(seats).collect()
    }
}

/// What a reply asks: its last line with words.
pub fn prompt(lines: &[Line]) -> Option<&Line> {
    lines.iter().rfind(|line| line.has_words())
}

/// It is empty where there is no prompt.
pub fn prompt_shape(lines: &[Line]) -> &str {
    prompt(lines).map_or("", |line| &line.shape)
}

/// The shapes of what a program prints while a game goes on. A refusal or an ending is new.
#[derive(Default)]
pub struct Routine(HashSet<String>);

impl Routine {
    pub fn learn(&mut self, lines: &[Line]) {
        self.0.extend(lines.iter().map(|line| line.shape.clone()));
    }

    pub fn has(&self, line: &Line) -> bool {
        self.0.contains(&line.shape)
    }

    pub fn new_lines<'l>(&self, lines: &'l [Line]) -> Vec<&'l Line> {
        let is_new = |line: &&Line| line.has_words() && !self.has(line);
        lines.iter().filter(is_new).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_has_a_hole_for_each_name_and_number() {
        let names = Names::new(&["Ann".into(), "Anna".into()]);
        let line = Line::new("ANNA nabs two of Anns -7, annoyingly: ||| (1-3)", &names);
        assert_eq!(line.shape, "@ nabs # of @ # annoyingly #");
        assert_eq!(line.names().collect::<Vec<_>>(), [1, 0]);
        assert_eq!(line.numbers().collect::<Vec<_>>(), [2, -7, 1, 3]);
        assert_eq!(Line::new("Annawon", &names).shape, "@ won");
    }

    #[test]
    fn a_prompt_may_be_one_letter_and_a_pile_is_none() {
        let has_words = |text: &&str| Line::new(text, Names::NONE).has_words();
        let prompts = ["n?", "N =", "n (>0):", "[y/n]", "1-3?"];
        assert!(prompts.iter().all(has_words));
        let others = ["[IIIII] 5", "I", "o o o", "n = 3", "2:", ">"];
        assert!(!others.iter().any(has_words));
    }
}
