//! The players, and how their names are found in a line.

use std::cmp::Reverse;

use super::PHRASES;

/// A player: 0 or 1.
pub type Seat = usize;

/// The seats in a game against a bot.
pub const PERSON: Seat = 0;
pub const BOT: Seat = 1;

/// The ways in which each player is written.
#[derive(Debug, Clone, Default)]
pub struct Names(Vec<(Seat, String)>);

impl Names {
    pub const NONE: &Self = &Self(Vec::new());

    pub fn new(names: &[String; 2]) -> Self {
        Self::sorted(names.iter().cloned().enumerate())
    }

    /// Names that are only looked for, whoever they belong to.
    pub fn any(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::sorted(names.into_iter().map(|name| (0, name.into())))
    }

    /// "Player 1" and "Player 2", however they are spelt.
    pub fn numbered() -> Self {
        let of_seat = |seat: Seat| {
            let names = PHRASES.numbered_players[seat].iter();
            names.map(move |name| (seat, name.clone()))
        };
        Self::sorted(of_seat(0).chain(of_seat(1)))
    }

    /// The longest comes first, so that Anna is not taken for Ann.
    fn sorted(names: impl Iterator<Item = (Seat, String)>) -> Self {
        let mut names: Vec<_> = names.filter(|(_, name)| !name.is_empty()).collect();
        names.sort_by_key(|(_, name)| Reverse(name.len()));
        Self(names)
    }

    pub fn swap_seats(&mut self) {
        self.0.iter_mut().for_each(|(seat, _)| *seat ^= 1);
    }

    pub fn has(&self, word: &str) -> bool {
        self.at(word, true).is_some()
    }

    /// The name with which `text` starts, and its length.
    pub(super) fn at(&self, text: &str, is_word_start: bool) -> Option<(Seat, usize)> {
        self.0.iter().find_map(|(seat, name)| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let after = rest.strip_prefix('s').unwrap_or(rest);
            let is_word = is_word_start && !after.starts_with(char::is_alphanumeric);
            // A forgotten space, or an ending: "Jackwon", "Джона".
            let is_glued =
                start == name && name.chars().count() > 3 && name.ends_with(char::is_alphabetic);
            let is_name = is_glued || (is_word && is_same_in_any_case(start, name));
            is_name.then_some((*seat, name.len()))
        })
    }
}

fn is_same_in_any_case(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
        || (!one.is_ascii() && one.to_lowercase() == other.to_lowercase())
}
