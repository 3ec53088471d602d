//! How a program shows its bot's move: the number that follows the change in the pile.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Sample;
use super::pile::Drawing;
use crate::text::{Line, PERSON, Routine};

/// A line's shape with its names, and which of its numbers.
type NumberHole = (String, usize);

#[derive(Default)]
pub struct Moves {
    holes: HashMap<NumberHole, NumberUse>,
    /// The lines that are printed before any move, whomever they name.
    before_any_move: Routine,
}

/// What a reply may say of the bot's move.
#[derive(Debug, Default)]
pub struct Shown {
    /// The numbers in holes that hold the move, from the best hole down.
    pub known: Vec<i64>,
    /// The line of the first of those.
    pub line: Option<usize>,
    /// The numbers in lines of a shape that is new.
    pub other: Vec<i64>,
}

#[derive(Default)]
struct NumberUse {
    times: usize,
    /// How often it was the change in the pile or, where that is not shown, a legal move.
    fits: usize,
    /// It is more than the person's move, said back.
    is_own: bool,
    first: Option<i64>,
    varies: bool,
    is_excluded: bool,
}

impl NumberUse {
    /// How often it held the move. That is 0 if it holds something else.
    fn support(&self) -> usize {
        let is_move = 10 * self.fits >= 9 * self.times && self.is_own && !self.is_excluded;
        if is_move { self.fits } else { 0 }
    }
}

/// Each hole with its number and its line.
fn holes(lines: &[Line]) -> Vec<(NumberHole, i64, usize)> {
    let mut holes = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        // A number that stands alone is known by the line before it.
        let before = lines[..at].last().filter(|_| !line.has_words());
        let key = before.map(Line::named_shape).unwrap_or_default() + "/" + &line.named_shape();
        let numbers = line.numbers().enumerate();
        holes.extend(numbers.map(|(index, number)| ((key.clone(), index), number, at)));
    }
    holes
}

/// What the bot took in a reply, where the pile shows it.
fn change(piles: &[i64]) -> Option<i64> {
    Some(piles.first()? - piles.last()?).filter(|change| *change != 0)
}

impl Moves {
    pub fn learn(samples: &[Sample], max_take: u64, drawing: &Drawing) -> Self {
        let mut moves = Self::default();
        let mut unseen_moves = Vec::new();
        for sample in samples {
            for (index, turn) in sample.turns.iter().enumerate() {
                let is_before_any_move = index == 0 && sample.first == PERSON;
                let took = change(&drawing.piles(&turn.lines));
                let expected = took.map_or(1..=max_take as i64, |took| took..=took);
                for (hole, number, _) in holes(&turn.lines) {
                    let seen = moves.holes.entry(hole).or_default();
                    seen.times += 1;
                    seen.fits += usize::from(expected.contains(&number));
                    seen.is_own |= took.is_some() || number != turn.typed as i64;
                    seen.varies |= *seen.first.get_or_insert(number) != number;
                    seen.is_excluded |= is_before_any_move;
                }
                if is_before_any_move {
                    moves.before_any_move.learn(&turn.lines);
                }
                if took.is_none() {
                    unseen_moves.push(&turn.lines);
                }
            }
        }
        for lines in unseen_moves {
            moves.exclude_constants(lines);
        }
        moves
    }

    /// A number that never changes is the move only where no other is: "takes 1 pencil".
    fn exclude_constants(&mut self, lines: &[Line]) {
        let own: Vec<NumberHole> = holes(lines).into_iter().map(|(hole, ..)| hole).collect();
        let is_move = |hole: &NumberHole| self.holes[hole].varies && self.holes[hole].support() > 0;
        if own.iter().any(is_move) {
            for hole in own {
                let seen = self.holes.entry(hole).or_default();
                seen.is_excluded |= !seen.varies;
            }
        }
    }

    pub fn read(&self, lines: &[Line]) -> Shown {
        let support = |hole: &NumberHole| self.holes.get(hole).map(NumberUse::support);
        let mut holes = holes(lines);
        holes.sort_by_key(|(hole, ..)| Reverse(support(hole)));
        let mut shown = Shown::default();
        for (hole, number, at) in holes {
            match support(&hole) {
                _ if lines[at].has_words() && self.before_any_move.has(&lines[at]) => {}
                None => shown.other.push(number),
                Some(0) => {}
                Some(_) => {
                    shown.known.push(number);
                    shown.line.get_or_insert(at);
                }
            }
        }
        shown
    }
}
