//! The coin games that the judge plays.

use pencil_core::coins::{Game, Outcome};

use crate::session::Record;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CoinPlan {
    pub coins: u32,
    pub rounds: u32,
    /// Player 1's moves, over and over.
    moves: Vec<u64>,
}

/// All that can be seen of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Observed {
    /// How many moves were read. A program that goes on is left before its next.
    pub moves: usize,
    pub outcome: Option<Outcome>,
}

fn plan(coins: u32, rounds: u32, moves: &[u64]) -> CoinPlan {
    CoinPlan {
        coins,
        rounds,
        moves: moves.to_vec(),
    }
}

/// Every program plays these. Each usual mistake changes what one of them shows.
pub fn first_games() -> Vec<CoinPlan> {
    vec![
        // Exact ties, which any miscounted coin breaks. The first has all nine pairs of moves.
        plan(40, 12, &[3, 1, 2, 1, 3, 2, 2, 2, 3, 1, 3, 1]),
        plan(20, 1, &[3]),
        plan(20, 3, &[2, 3, 1]),
        plan(20, 3, &[3, 1, 2]),
        plan(30, 6, &[1, 2, 3, 2, 3, 1]),
        // Each player wins by one coin.
        plan(20, 2, &[3, 2]),
        plan(20, 3, &[1, 3, 1]),
        // The classroom's example, and short games in which the coins run out.
        plan(10, 5, &[2, 2, 1, 2, 3]),
        plan(3, 2, &[1]),
        plan(5, 1, &[2]),
        plan(4, 2, &[3, 2]),
        plan(4, 3, &[3, 1]),
        plan(5, 3, &[1]),
        plan(6, 4, &[2, 1, 3]),
        plan(7, 5, &[3, 1, 1]),
        plan(7, 5, &[2, 2, 1, 1]),
        plan(8, 6, &[2, 2, 1, 1, 1, 1]),
        plan(2, 1, &[1]),
    ]
}

/// Games to choose from, where those leave several explanations. They are the same every time.
pub fn further_games() -> Vec<CoinPlan> {
    let mut seed = 1_u64;
    let mut below = |limit: u32| {
        seed = seed.wrapping_mul(6364136223846793005);
        seed = seed.wrapping_add(1442695040888963407);
        (seed >> 33) as u32 % limit
    };
    let mut games = Vec::new();
    for index in 0..600 {
        let coins = 3 + below(if index % 3 == 0 { 25 } else { 9 });
        let rounds = 1 + below(9);
        let length = if index % 4 == 0 { 1 } else { rounds };
        let moves: Vec<u64> = (0..length).map(|_| u64::from(1 + below(3))).collect();
        games.push(plan(coins, rounds, &moves));
    }
    games
}

impl CoinPlan {
    /// A game with coins to spare, in which player 1 always spends the same.
    pub fn steady(rounds: u32, spent: u64) -> Self {
        plan(90, rounds, &[spent])
    }

    /// The plan that a record follows, and how many moves it holds.
    pub fn of(record: &Record) -> (Self, usize) {
        let answers = record.answers.iter();
        let numbers: Vec<u64> = answers.filter_map(|it| it.parse().ok()).collect();
        let setting = |at: usize| numbers.get(at).map_or(0, |number| *number as u32);
        let moves = numbers.get(2..).unwrap_or_default();
        (plan(setting(0), setting(1), moves), moves.len())
    }

    /// Whether it makes no difference how often the move is asked for.
    pub fn is_steady(&self) -> bool {
        self.moves.len() == 1
    }

    /// What player 1 spends after `played` rounds.
    pub fn spends(&self, played: usize) -> u64 {
        let at = played.checked_rem(self.moves.len());
        at.map_or(1, |at| self.moves[at])
    }

    /// The most moves that are typed.
    pub fn max_moves(&self) -> usize {
        if self.is_steady() {
            8 * self.rounds as usize + 8
        } else {
            self.rounds as usize + 2
        }
    }

    /// The game at its end.
    pub fn played(&self) -> Game {
        let mut game = Game::new(self.coins, self.rounds);
        let mut played = 0;
        while game.play_round(self.spends(played)).is_ok() {
            played += 1;
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coin_game::mistakes::{all, predict, search};

    #[test]
    fn without_a_mistake_the_prediction_is_the_real_game() {
        for plan in first_games().iter().chain(&further_games()) {
            let (seen, game) = (predict(&[], plan), plan.played());
            assert_eq!(
                (seen.moves as u64, seen.outcome),
                (game.round() - 1, game.outcome())
            );
        }
    }

    #[test]
    fn no_four_mistakes_hide_each_other() {
        let right: Vec<(CoinPlan, Observed)> = first_games()
            .into_iter()
            .map(|plan| (plan.clone(), predict(&[], &plan)))
            .collect();
        let looks_right = |mistakes: &[_]| {
            right
                .iter()
                .all(|(plan, seen)| predict(mistakes, plan) == *seen)
        };
        assert_eq!(search(&all(), &mut Vec::new(), 4, &looks_right), [[]]);
    }
}
