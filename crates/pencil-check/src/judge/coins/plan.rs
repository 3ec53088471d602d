//! The coin games that the judge plays: chosen so that each usual mistake changes what one
//! of them shows, and no two rules' mistakes look alike.

use pencil_core::coins::{Game, Outcome};

use super::mistakes::{self, Mistake};

pub struct Plan {
    pub coins: u32,
    pub rounds: u32,
    /// Player 1's moves, for as long as a right program reads.
    moves: &'static [u64],
}

/// How many moves were read, and the result. One move too many leaves the game with none.
pub type Seen = (usize, Option<Outcome>);

const fn plan(coins: u32, rounds: u32, moves: &'static [u64]) -> Plan {
    Plan {
        coins,
        rounds,
        moves,
    }
}

/// The first is the classroom's example, and the last starts under 3 coins.
pub const PLANS: &[Plan] = &[
    plan(10, 5, &[2, 2, 1, 2, 3]),
    // Short games that tell the usual mistakes apart.
    plan(3, 2, &[1]),
    plan(5, 1, &[2]),
    plan(4, 2, &[3, 2]),
    plan(4, 3, &[3, 1]),
    plan(5, 3, &[1, 1, 1]),
    plan(6, 4, &[2, 1, 3]),
    plan(7, 5, &[3, 1, 1]),
    plan(7, 5, &[2, 2, 1, 1]),
    plan(8, 6, &[2, 2, 1, 1, 1, 1]),
    // Exact ties, which any miscounted coin breaks. They hold all nine pairs of moves.
    plan(20, 1, &[3]),
    plan(20, 3, &[2, 3, 1]),
    plan(20, 3, &[3, 1, 2]),
    plan(30, 6, &[1, 2, 3, 2, 3, 1]),
    plan(40, 12, &[3, 1, 2, 1, 3, 2, 2, 2, 3, 1, 3, 1]),
    // Each player wins by one coin.
    plan(20, 2, &[3, 2]),
    plan(20, 3, &[1, 3, 1]),
    plan(2, 1, &[]),
];

impl Plan {
    /// What player 1 spends after `played` rounds.
    pub fn spends(&self, played: usize) -> u64 {
        self.moves.get(played).copied().unwrap_or(1)
    }

    /// The most moves that are typed: one more than a right program reads.
    pub fn most(&self) -> usize {
        self.moves.len() + 1
    }

    /// The game at its end.
    pub fn played(&self) -> Game {
        let mut game = Game::new(self.coins, self.rounds);
        while game
            .play_round(self.spends(game.round() as usize - 1))
            .is_ok()
        {}
        game
    }

    pub fn right(&self) -> Seen {
        let game = self.played();
        (game.round() as usize - 1, game.outcome())
    }

    pub fn with(&self, mistakes: &[Mistake]) -> Seen {
        mistakes::predict(
            mistakes,
            self.coins,
            self.rounds,
            |played| self.spends(played),
            self.most(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_mistake_the_prediction_is_the_real_game() {
        for plan in PLANS {
            assert_eq!(plan.with(&[]), plan.right());
            assert_eq!(plan.right().0, plan.moves.len());
        }
    }

    #[test]
    fn each_mistake_shows_and_tells_its_rule_from_the_others() {
        let shown = |mistakes: &[Mistake]| {
            PLANS
                .iter()
                .map(|plan| plan.with(mistakes))
                .collect::<Vec<_>>()
        };
        for mistake in mistakes::all() {
            assert_ne!(shown(&[mistake]), shown(&[]), "{mistake:?}");
            for other in mistakes::all()
                .into_iter()
                .filter(|other| other.explain().0 != mistake.explain().0)
            {
                assert_ne!(shown(&[mistake]), shown(&[other]), "{mistake:?} {other:?}");
            }
        }
    }
}
