//! What a program says after the last move. Only here do known phrases decide anything.

use std::collections::HashMap;

use crate::text::{Line, OwnEndings, PHRASES, Pronouns, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Winner(Seat),
    /// It says nothing, or the same whoever wins.
    Silent,
    /// It says something in no known phrase, so many lines before its last.
    Unknown {
        from_end: usize,
        /// The one player whom it links with a word of winning.
        credited: Option<Seat>,
    },
}

/// For each line that has ended a game, with its names: whether it has for each winner.
#[derive(Default)]
pub struct Endings(HashMap<String, [bool; 2]>);

impl Endings {
    pub fn learn(&mut self, lines: &[&Line], winner: Seat) {
        for line in lines {
            self.0.entry(line.named_shape()).or_default()[winner] = true;
        }
    }

    pub fn has(&self, line: &Line) -> bool {
        self.0.contains_key(&line.named_shape())
    }

    /// Whether a line ends games that either player wins.
    pub fn is_for_both(&self, line: &Line) -> bool {
        self.0.get(&line.named_shape()) == Some(&[true; 2])
    }

    /// `lines` are those of `all` that no turn has. `waits` says that the last may be a question.
    pub fn read(
        &self,
        lines: &[&Line],
        all: &[Line],
        own: OwnEndings,
        pronouns: Pronouns,
        waits: bool,
    ) -> Ending {
        let varies = |line: &Line| !self.is_for_both(line);
        let mut meant = lines.to_vec();
        // "You win" after every game may be meant for whoever the line before it names.
        if pronouns.bot.is_some() && lines.iter().any(|line| varies(line)) {
            meant.retain(|line| varies(line));
        }
        let declared = own.declared(&meant, pronouns);
        if let [winner] = declared[..] {
            return Ending::Winner(winner);
        }
        let from_end = |line: &Line| {
            let at = all.iter().rev().position(|it| it.text == line.text);
            at.unwrap_or_default()
        };
        // Without a bot, "you" is whoever moved last, and needs no change of words.
        let you_is_mover = pronouns.you.is_some() && pronouns.bot.is_none();
        let may_address = |line: &Line| {
            let is_question = waits && from_end(line) == 0;
            you_is_mover && !line.has_name() && !is_question && !PHRASES.neutral.found_in(line)
        };
        let telling = lines.iter().filter(|it| varies(it) || may_address(it));
        let Some(line) = telling.clone().max_by_key(|line| line.has_name()) else {
            return Ending::Silent;
        };
        let mut seats: Vec<Seat> = telling.flat_map(|it| own.credited(it, pronouns)).collect();
        seats.dedup();
        Ending::Unknown {
            from_end: from_end(line),
            credited: (seats.len() == 1 && declared.is_empty()).then(|| seats[0]),
        }
    }
}
