//! The coin game's odds and best plans, against searches that take no short cut.

use std::collections::HashMap;

use pencil_core::coins::{Game, Outcome, search};

const OUTCOMES: [Outcome; 3] = [Outcome::Player1Wins, Outcome::Tie, Outcome::Player2Wins];

fn after(mut game: Game, spent: u64) -> Game {
    game.play_round(spent).unwrap();
    game
}

fn lead(game: Game) -> i64 {
    game.player1_coins() as i64 - game.player2_coins() as i64
}

/// The end of every sequence of moves, with its chance.
fn endings(game: Game, chance: f64) -> Vec<(Game, f64)> {
    if game.is_over() {
        return vec![(game, chance)];
    }
    (1..=3)
        .flat_map(|spent| endings(after(game, spent), chance / 3.0))
        .collect()
}

/// The best lead from `game`. It leaves that of every later position in `known`.
fn best_lead(game: Game, known: &mut HashMap<Game, i64>) -> i64 {
    if let Some(&best) = known.get(&game) {
        return best;
    }
    let best = if game.is_over() {
        lead(game)
    } else {
        let leads = (1..=3).map(|spent| best_lead(after(game, spent), known));
        leads.max().unwrap()
    };
    known.insert(game, best);
    best
}

fn assert_plan_reaches(game: Game, best: i64) {
    let plan = search::best_plan(game).unwrap();
    let end = plan.moves().iter().copied().fold(game, after);
    assert!(end.is_over(), "{game:?}");
    assert_eq!((plan.lead(), lead(end)), (best, best), "{game:?}");
}

#[test]
fn both_agree_with_trying_every_sequence_of_moves() {
    for coins in 0..=12 {
        for rounds in 0..=8 {
            let game = Game::new(coins, rounds);
            let endings = endings(game, 1.0);
            let odds = search::odds(game).unwrap();
            for outcome in OUTCOMES {
                let these = endings
                    .iter()
                    .filter(|(end, _)| end.outcome() == Some(outcome));
                let chance: f64 = these.map(|(_, chance)| chance).sum();
                assert!((odds.of(outcome) - chance).abs() < 1e-12, "{game:?}");
            }
            let best = endings.iter().map(|&(end, _)| lead(end)).max();
            assert_plan_reaches(game, best.unwrap());
        }
    }
}

#[test]
fn the_plan_is_best_from_every_position_even_after_bad_moves() {
    let mut known = HashMap::new();
    for coins in 0..=20 {
        for rounds in [1, 2, 3, 4, 5, 6, 9, 14, 200] {
            best_lead(Game::new(coins, rounds), &mut known);
        }
    }
    for (game, best) in known {
        assert_plan_reaches(game, best);
    }
}

#[test]
fn the_plan_is_best_in_long_games() {
    for (coins, rounds) in [(47, 200), (58, 200), (69, 200), (200, 40)] {
        let game = Game::new(coins, rounds);
        assert_plan_reaches(game, best_lead(game, &mut HashMap::new()));
    }
}

#[test]
fn of_equally_good_plans_the_first_found_is_kept() {
    let moves = |game| search::best_plan(game).unwrap().moves().to_vec();
    // 1, 1, 1, 1, 3, 1 ends in the same totals.
    assert_eq!(moves(Game::new(9, 6)), [3, 1, 1, 1, 1, 1]);
    // Twelve 1s reach the same lead, three rounds later.
    assert_eq!(moves(Game::new(16, 12)), [3, 1, 1, 1, 3, 1, 3, 1, 1]);
}

#[test]
fn a_game_over_the_limit_is_refused() {
    for (coins, rounds) in [(201, 1), (3, 201), (u32::MAX, u32::MAX)] {
        let game = Game::new(coins, rounds);
        let reason = search::odds(game).unwrap_err();
        assert_eq!(search::best_plan(game), Err(reason));
        assert!(reason.to_string().contains("200 coins and 200 rounds"));
    }
}

#[test]
fn the_limit_is_on_what_is_left_of_a_game() {
    let fits = |game| search::best_plan(game).is_ok();
    assert!(fits(after(Game::new(10, 201), 1)));
    assert!(!fits(after(Game::new(10, 202), 1)));
    // The totals are 200 and 200; 200 and 201; 201 and 197.
    assert!(fits(after(Game::new(201, 5), 3)));
    assert!(!fits(after(Game::new(201, 5), 1)));
    assert!(!fits([3, 1, 1].into_iter().fold(Game::new(202, 5), after)));
}
