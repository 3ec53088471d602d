//! The known phrases of `phrases.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static PHRASES: LazyLock<Phrases> =
    LazyLock::new(|| toml::from_str(include_str!("phrases.toml")).expect("a test reads the file"));

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Phrases {
    pub(super) won: List,
    pub(super) lost: List,
    pub tie: List,
    pub last: List,
    pub neutral: List,
    pub turn: List,
    pub rules: List,
    pub pause: List,
    pub enter_key: List,
    pub again: List,
    pub(super) winning: Words,
    pub(super) turning: Words,
    pub(super) unless: Words,
    pub(super) ignored: Words,
    pub(super) you: Words,
    pub(super) bot: Words,
    pub yes: Words,
    pub no: Words,
    pub(super) numbered_players: [Vec<String>; 2],
    numbers: Vec<Words>,
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Words(pub(super) Vec<String>);

impl From<String> for Words {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(String::from).collect())
    }
}

impl Words {
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.iter().any(|known| known == word)
    }

    pub fn has_in_any_case(&self, word: &str) -> bool {
        self.has(&word.to_lowercase())
    }
}

/// The words that may stand at each place of a phrase.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) struct Phrase(pub(super) Vec<Words>);

impl From<String> for Phrase {
    fn from(phrase: String) -> Self {
        let choices = |part: &str| part.replace('|', " ").into();
        Self(phrase.split(' ').map(choices).collect())
    }
}

#[derive(Deserialize)]
pub struct List(pub(super) Vec<Phrase>);

impl Phrases {
    pub fn number(&self, word: &str) -> Option<i64> {
        let row = self.numbers.iter().position(|words| words.has(word))?;
        Some(row as i64 + 1)
    }

    pub fn is_yes_or_no(&self, word: &str) -> bool {
        self.yes.has_in_any_case(word) || self.no.has_in_any_case(word)
    }
}
