//! The games that the judge plays. They are the same every time.

use pencil_core::pencils::Player::{self, Jack, John};
use pencil_core::pencils::{Pile, winning_move};

use super::checks::{RETRY, TOO_MANY, WRONG_MOVE, WRONG_NAME, WRONG_PILE};
use crate::judge::CheckRef;
use Try::{Clipped, Joined, LowerCase, Odd, Padded, TooMany, Wrong};

/// Something that is typed before, or in place of, the right answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Try {
    Wrong(&'static str),
    /// Both names as one word.
    Joined,
    /// One more than is left. It is skipped where that is over 3.
    TooMany,
    /// The right answer in another form. It may be refused, or taken for what it means.
    Padded,
    LowerCase,
    Clipped,
    /// A pile whose treatment is only worth a note. After the last of them comes Ctrl-D.
    Odd(&'static str),
}

/// The one pile that a program may refuse as too large.
pub const HUGE: u64 = 999;

const PILES: [Try; 5] = [Wrong("a"), Wrong("0"), Wrong(""), Wrong("-1"), Wrong("2.5")];
const NAMES: [Try; 4] = [Wrong("Fatma"), Wrong(""), Joined, Wrong("42")];
const MOVES: [Try; 7] = [
    Wrong("12"),
    Wrong("4"),
    Wrong("0"),
    Wrong("a"),
    Wrong(""),
    Wrong("-1"),
    Wrong("1.5"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub pile: u64,
    /// John stands for the name that is offered first, and Jack for the other.
    pub first: Player,
    /// The moves to type, over and over. With none, the judge plays to win.
    pub takes: Vec<u64>,
    /// The judge leaves the game after so many moves.
    pub turns: usize,
    pub at_pile: Vec<Try>,
    pub at_name: Vec<Try>,
    /// For each typed move in turn.
    pub at_moves: Vec<Vec<Try>>,
}

impl Try {
    pub fn is_lenient(self) -> bool {
        matches!(self, Padded | LowerCase | Clipped)
    }

    pub fn move_check(self) -> CheckRef {
        if self == TooMany {
            TOO_MANY
        } else {
            WRONG_MOVE
        }
    }
}

impl Plan {
    pub fn new(pile: u64, first: Player, takes: &[u64]) -> Self {
        Self {
            pile,
            first,
            takes: takes.to_vec(),
            turns: usize::MAX,
            at_pile: Vec::new(),
            at_name: Vec::new(),
            at_moves: Vec::new(),
        }
    }

    pub fn take(&self, turn: usize, pile: Pile) -> u64 {
        match self.takes.len() {
            0 => winning_move(pile).unwrap_or(1),
            count => self.takes[turn % count].min(pile.count()),
        }
    }

    pub fn has_tries(&self) -> bool {
        self.at_pile
            .iter()
            .chain(&self.at_name)
            .chain(self.at_moves.iter().flatten())
            .next()
            .is_some()
    }

    /// The same game with right answers only.
    pub fn clean(&self) -> Self {
        Self {
            turns: self.turns,
            ..Self::new(self.pile, self.first, &self.takes)
        }
    }

    /// The odd piles that are left to try, where a game ended after `tried` of them.
    pub fn odd_rest(&self, tried: usize) -> Option<Self> {
        let rest = self
            .at_pile
            .get(tried.max(1)..)
            .filter(|rest| matches!(rest.first(), Some(Odd(_))))?;
        Some(Self {
            at_pile: rest.to_vec(),
            ..self.clone()
        })
    }

    /// The same game without the tries of checks that have failed already.
    pub fn without(&self, failed: impl Fn(CheckRef) -> bool) -> Self {
        let mut plan = self.clone();
        plan.at_pile
            .retain(|attempt| matches!(attempt, Odd(_)) || !failed(WRONG_PILE));
        plan.at_name.retain(|_| !failed(WRONG_NAME));
        for tries in &mut plan.at_moves {
            tries.retain(|attempt| !failed(RETRY) && !failed(attempt.move_check()));
        }
        plan
    }
}

/// The first game: long, and with right answers only, so that it shows the program's wording.
pub fn scout(stage: u8) -> Plan {
    match stage {
        2 => Plan::new(20, Jack, &[]),
        3 => Plan::new(25, Jack, &[2, 1, 3, 8]),
        4 => Plan::new(25, Jack, &[1, 2, 3]),
        _ => Plan::new(25, Jack, &[]),
    }
}

/// The other games. Those with right answers only come first.
pub fn games(stage: u8) -> Vec<Plan> {
    let game = Plan::new;
    let mut plans = match stage {
        2 => return vec![game(5, John, &[]), game(1, Jack, &[]), game(137, John, &[])],
        3 => {
            return vec![
                game(5, John, &[2, 1]),
                game(15, John, &[8, 7]),
                game(1, Jack, &[1]),
                game(6, John, &[6]),
                game(137, Jack, &[100, 12, 4]),
            ];
        }
        4 => vec![
            game(1, John, &[1]),
            game(1, Jack, &[1]),
            game(5, John, &[3, 2]),
            game(6, Jack, &[3]),
            game(7, John, &[1]),
        ],
        // A bot that plays to win meets piles 4n, 4n - 1 or 4n - 2 as its opponent always
        // takes 1, 2 or 3. Against perfect play it meets 4n + 1, and the last pencil.
        _ => vec![
            game(1, Jack, &[]),
            game(2, Jack, &[]),
            game(25, John, &[2]),
            game(105, John, &[3]),
        ],
    };
    if stage == 5 {
        // Beyond any table of moves that was written out by hand.
        plans.push(Plan {
            turns: 3,
            ..game(HUGE, Jack, &[1, 2, 3])
        });
    }
    plans.extend([
        Plan {
            at_pile: vec![Padded],
            at_name: vec![LowerCase],
            at_moves: vec![vec![Padded]],
            ..game(26, John, &[])
        },
        Plan {
            at_name: vec![LowerCase],
            ..game(9, Jack, &[])
        },
        Plan {
            at_name: vec![Clipped],
            at_moves: vec![vec![Wrong("00")], vec![Wrong("23")]],
            at_pile: vec![Wrong("--5")],
            ..game(25, John, &[1])
        },
        Plan {
            at_moves: vec![vec![TooMany]],
            ..game(1, John, &[])
        },
    ]);
    plans.extend(wrong_moves(stage));
    plans.extend(two_pencils(stage));
    plans.push(Plan {
        at_pile: ["00", "²", "2147483648"].map(Odd).to_vec(),
        ..game(1, John, &[])
    });
    plans
}

/// Three long games, with each wrong move alone and after each other, a turn each.
fn wrong_moves(stage: u8) -> Vec<Plan> {
    let pairs = MOVES.iter().flat_map(|&first| {
        MOVES.iter().map(move |&second| {
            if first == second {
                vec![first]
            } else {
                vec![first, second]
            }
        })
    });
    let turns: Vec<Vec<Try>> = pairs.collect();
    let game = |(tries, take): (&[Vec<Try>], u64)| {
        // Without a bot each player may have code of their own, so each gets every try.
        let players = if stage == 4 { 2 } else { 1 };
        let at_moves = tries
            .iter()
            .flat_map(|turn| vec![turn.clone(); players])
            .collect();
        let takes = if stage == 4 { vec![2, 3] } else { vec![take] };
        Plan {
            at_moves,
            ..Plan::new(101 + take, Jack, &takes)
        }
    };
    turns
        .chunks(turns.len().div_ceil(3))
        .zip(1..)
        .map(game)
        .collect()
}

/// Ten games of two pencils, where a move can be too many and the bot is left the last
/// pencil. Each starts with one wrong pile and one wrong name, alone or followed by more.
fn two_pencils(stage: u8) -> Vec<Plan> {
    let mut moves: Vec<Vec<Try>> = MOVES.iter().map(|&wrong| vec![TooMany, wrong]).collect();
    moves.extend([
        vec![TooMany],
        vec![TooMany, TooMany],
        MOVES.iter().flat_map(|&wrong| [wrong, TooMany]).collect(),
    ]);
    let game = |(index, tries)| Plan {
        at_pile: series(&PILES, index),
        at_name: series(&NAMES, index),
        at_moves: vec![tries],
        ..Plan::new(
            2,
            if stage == 4 && index % 2 == 1 {
                Jack
            } else {
                John
            },
            &[],
        )
    };
    moves.into_iter().enumerate().map(game).collect()
}

/// In the first games one kind alone. In the next, one kind before each kind in turn.
fn series(kinds: &[Try], game: usize) -> Vec<Try> {
    let kind = kinds[game % kinds.len()];
    match game / kinds.len() {
        0 => vec![kind],
        1 => {
            // Text after zero and zero after text are what a second check most often misses.
            let others = kinds.iter().filter(|other| **other != kind);
            others
                .flat_map(|&other| [kind, other])
                .chain([kind, kind])
                .collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_wrong_answer_is_tried_alone_and_after_each_other() {
        for stage in [4, 5] {
            let plans = games(stage);
            let piles: Vec<&Vec<Try>> = plans.iter().map(|plan| &plan.at_pile).collect();
            let names = plans.iter().map(|plan| &plan.at_name).collect();
            let moves = plans.iter().flat_map(|plan| &plan.at_moves).collect();
            for (kinds, series) in [
                (&PILES[..], piles),
                (&NAMES, names),
                (&[&MOVES[..], &[TooMany]].concat(), moves),
            ] {
                for &a in kinds {
                    assert!(series.contains(&&vec![a]), "{a:?}");
                    for &b in kinds.iter().filter(|b| **b != a) {
                        assert!(
                            series
                                .iter()
                                .any(|tries| tries.windows(2).any(|pair| pair == [a, b])),
                            "{a:?} {b:?}"
                        );
                    }
                }
            }
        }
    }
}
