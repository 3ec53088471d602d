//! The exact odds of the coin game, and the best that player 1 can do.
//!
//! There are three ways to play each round, far too many games to try one by one. But
//! many of them meet in the same two totals, so both searches go a round at a time and
//! keep each position once. They learn the rules only by playing a [`Game`].
//!
//! ```
//! use pencil_core::coins::{Game, Outcome, search};
//!
//! let game = Game::new(10, 5);
//! let plan = search::best_plan(game)?;
//! assert_eq!((plan.lead(), plan.moves()), (4, &[3, 1, 1, 1, 3][..]));
//! assert!(search::odds(game)?.of(Outcome::Player2Wins) > 0.79);
//! # Ok::<(), search::TooLarge>(())
//! ```

use std::collections::BTreeMap;
use std::fmt;

use super::{Game, MAX_MOVE, Outcome};

/// The most coins a player, and the most rounds, that a search takes on.
pub const LIMIT: u64 = 200;

/// Refuses a number of coins or rounds that is over [`LIMIT`].
pub fn check_setting(setting: u64) -> Result<(), TooLarge> {
    match setting {
        ..=LIMIT => Ok(()),
        _ => Err(TooLarge),
    }
}

/// How likely each result is, if from now on player 1 spends 1, 2 or 3 at random.
pub fn odds(game: Game) -> Result<Odds, TooLarge> {
    check_size(game)?;
    let mut odds = Odds([0.0; 3]);
    let mut positions = vec![(game, 1.0)];
    while !positions.is_empty() {
        // A sorted map adds the chances in the same order on every run.
        let mut next = BTreeMap::new();
        for (game, chance) in positions {
            if let Some(outcome) = game.outcome() {
                odds.0[outcome as usize] += chance;
            }
            for (_, after) in moves(game) {
                let totals = (after.player1_coins, after.player2_coins);
                next.entry(totals).or_insert((after, 0.0)).1 += chance / MAX_MOVE as f64;
            }
        }
        positions = next.into_values().collect();
    }
    Ok(odds)
}

/// Moves that take player 1 from here to the best final lead.
pub fn best_plan(game: Game) -> Result<Plan, TooLarge> {
    check_size(game)?;
    let mut best = Plan {
        lead: i64::MIN,
        moves: Vec::new(),
    };
    let mut positions = vec![(game, Vec::new())];
    while !positions.is_empty() {
        // For each total of player 2, only the richest player 1 is kept. That player can
        // copy a poorer one's moves, and play any further rounds without falling back,
        // since every round has a move that costs none of the lead.
        let mut next: BTreeMap<u64, (Game, Vec<u64>)> = BTreeMap::new();
        for (game, played) in positions {
            for (spent, after) in moves(game) {
                let rival = next.get(&after.player2_coins);
                if rival.is_none_or(|(rival, _)| lead(after) > lead(*rival)) {
                    let played = [&played[..], &[spent]].concat();
                    next.insert(after.player2_coins, (after, played));
                }
            }
            if game.is_over() && lead(game) > best.lead {
                best = Plan {
                    lead: lead(game),
                    moves: played,
                };
            }
        }
        positions = next.into_values().collect();
    }
    Ok(best)
}

fn check_size(game: Game) -> Result<(), TooLarge> {
    let rounds_left = game.last_round + 1 - game.round;
    check_setting(rounds_left.max(game.player1_coins).max(game.player2_coins))
}

/// Each legal move, with the game that it leads to. A game that is over has none.
fn moves(game: Game) -> impl Iterator<Item = (u64, Game)> {
    (1..=MAX_MOVE).filter_map(move |spent| {
        let mut after = game;
        after.play_round(spent).ok()?;
        Some((spent, after))
    })
}

fn lead(game: Game) -> i64 {
    game.player1_coins as i64 - game.player2_coins as i64
}

/// The chance of each result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Odds([f64; 3]);

impl Odds {
    /// The chance of `outcome`, from 0 to 1.
    pub fn of(self, outcome: Outcome) -> f64 {
        self.0[outcome as usize]
    }
}

/// A way to play the rest of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    lead: i64,
    moves: Vec<u64>,
}

impl Plan {
    /// Player 1's coins minus player 2's, at the end.
    pub fn lead(&self) -> i64 {
        self.lead
    }

    /// What player 1 spends in each round that is left.
    pub fn moves(&self) -> &[u64] {
        &self.moves
    }
}

/// The coins or the rounds are over [`LIMIT`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Hints and odds need at most {LIMIT} coins and {LIMIT} rounds"
        )
    }
}

impl std::error::Error for TooLarge {}
