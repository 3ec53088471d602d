//! How a program says whose turn it is: the name that changes with each move.

use std::collections::HashMap;

use super::Sample;
use crate::text::{Line, PERSON, Seat};

/// A line's shape, and which of its names.
type NameHole = (String, usize);

#[derive(Default)]
pub struct Turns {
    holes: HashMap<NameHole, NameUse>,
    has_moves: bool,
    has_bot: bool,
}

#[derive(Default, Clone, Copy)]
struct NameUse {
    /// The replies that have the hole, and those in which it names the player to move.
    times: u32,
    right: u32,
    /// It is there before the first move, so it cannot be about the last one.
    in_opening: bool,
    later: bool,
    /// It holds both names in the course of one game.
    changes: bool,
    /// It holds both names for one turn, as a table of scores does.
    lists_both: bool,
}

impl NameUse {
    fn recurs(self) -> bool {
        self.in_opening && self.later
    }

    fn is_call(self) -> bool {
        self.recurs() && !self.lists_both
    }

    /// It holds the same name all through a game, whoever is to move.
    fn is_fixed(self) -> bool {
        self.recurs() && !self.changes && self.right != self.times
    }

    fn rank(self) -> (bool, u32, bool) {
        // One that was never seen stands between those that were right and those that were not.
        let agreement = (100 * self.right).checked_div(self.times).unwrap_or(75);
        (self.recurs() && self.changes, agreement, self.recurs())
    }
}

fn holes(lines: &[Line]) -> Vec<(NameHole, Seat)> {
    let mut holes = Vec::new();
    for line in lines {
        let names = line.names().enumerate();
        holes.extend(names.map(|(index, seat)| ((line.shape.clone(), index), seat)));
    }
    holes
}

impl Turns {
    pub fn learn(samples: &[Sample], has_bot: bool) -> Self {
        let mut turns = Self {
            holes: HashMap::new(),
            has_moves: samples.iter().any(|sample| sample.turns.len() > 1),
            has_bot,
        };
        samples.iter().for_each(|sample| turns.learn_from(sample));
        // A heading that always has both names lists both too.
        for ((shape, index), second) in turns.holes.clone() {
            for ((other, _), seen) in &mut turns.holes {
                let is_heading = index > 0 && second.is_fixed() && *other == shape;
                seen.lists_both |= is_heading && seen.is_fixed();
            }
        }
        turns
    }

    fn learn_from(&mut self, sample: &Sample) {
        let mut first_seen: HashMap<NameHole, Seat> = HashMap::new();
        for (index, turn) in sample.turns.iter().enumerate() {
            // Against a bot, a reply holds the bot's turn and then the person's.
            let (mover, is_one_turn) = match self.has_bot {
                true => (PERSON, index == 0 && sample.first == PERSON),
                false => (sample.first ^ (index % 2), true),
            };
            let mut last: HashMap<NameHole, Seat> = HashMap::new();
            for (hole, seat) in holes(&turn.lines) {
                let seen = self.holes.entry(hole.clone()).or_default();
                seen.changes |= *first_seen.entry(hole.clone()).or_insert(seat) != seat;
                seen.lists_both |= last.insert(hole, seat) == Some(seat ^ 1) && is_one_turn;
                seen.in_opening |= index == 0 && is_one_turn;
                seen.later |= index > 0;
            }
            for (hole, seat) in last {
                let seen = self.holes.entry(hole).or_default();
                seen.times += 1;
                seen.right += u32::from(seat == mover);
            }
        }
    }

    fn seen(&self, hole: &NameHole) -> NameUse {
        self.holes.get(hole).copied().unwrap_or_default()
    }

    pub fn is_known(&self) -> bool {
        self.holes.values().any(|seen| seen.is_call())
    }

    /// The names in the hole that tells the turn best, and whether it is sure to tell it.
    pub fn read(&self, lines: &[Line]) -> (Vec<Seat>, bool) {
        let mut holes = holes(lines);
        holes.retain(|(hole, _)| !self.seen(hole).lists_both);
        // With no moves to follow, a line about one player tells more than a line about both.
        let is_alone = |(shape, _): &NameHole| shape.matches('@').count() == 1 && !self.has_moves;
        let rank = |(hole, _): &&(NameHole, Seat)| (is_alone(hole), self.seen(hole).rank());
        let Some((best, mover)) = holes.iter().max_by_key(rank) else {
            return (Vec::new(), false);
        };
        let tells = |seen: NameUse| match self.has_bot {
            true => seen.recurs() && seen.changes,
            false => seen.recurs() || (seen.times > 2 && seen.right == seen.times),
        };
        let confirms = |(hole, seat): &(NameHole, Seat)| seat == mover && tells(self.seen(hole));
        let seats = holes.iter().filter(|it| it.0 == *best).map(|it| it.1);
        (seats.collect(), holes.iter().any(confirms))
    }

    /// Whether a line calls on one player alone, and none on the player who is read to be next.
    pub fn is_disputed(&self, lines: &[Line]) -> bool {
        let is_called = |seat: Seat| lines.iter().any(|line| self.is_turn_line_of(line, seat));
        let is_named = |seat: Seat| lines.iter().any(|line| line.names().eq([seat]));
        let mover = self.read(lines).0.pop().filter(|_| !self.has_bot);
        mover.is_some_and(|mover| is_called(mover ^ 1) && !is_named(mover))
    }

    /// Whether a line calls on this player alone, as it does at the start of their game.
    pub fn is_turn_line_of(&self, line: &Line, seat: Seat) -> bool {
        line.names().eq([seat]) && self.seen(&(line.shape.clone(), 0)).is_call()
    }
}
