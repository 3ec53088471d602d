//! The rules of the coin game.

use pencil_core::coins::{Game, Mistake, get_player2_move, parse_move, parse_setting};
use proptest::prelude::*;

use crate::answers::{answers, seeded};

/// What player 2 spends in rounds 1 to 6, and then again.
const PLAYER2: [u64; 6] = [1, 2, 3, 2, 1, 3];

/// How both totals change, by what player 1 (row) and player 2 (column) spend.
const CHANGE: [[(i64, i64); 3]; 3] = [
    [(-1, 0), (-1, -1), (1, -3)],
    [(-2, 0), (-2, -1), (-2, -2)],
    [(-1, -1), (-3, -1), (-3, -2)],
];

#[test]
fn player_2_repeats_six_moves() {
    for round in (1..=60).chain(u64::MAX - 12..=u64::MAX) {
        assert_eq!(get_player2_move(round), PLAYER2[((round - 1) % 6) as usize]);
    }
}

#[test]
fn the_classroom_example_is_a_tie() {
    let mut game = Game::new(10, 5);
    for (spent, rule, coins) in [
        ((2, 1), "Off by one: player 2 gains 1.", (8, 10)),
        ((2, 2), "Same amount: player 2 gains 1.", (6, 9)),
        ((1, 3), "Off by two: player 1 gains 2.", (7, 6)),
        ((2, 2), "Same amount: player 2 gains 1.", (5, 5)),
        ((3, 1), "Off by two: player 1 gains 2.", (4, 4)),
    ] {
        let round = game.play_round(spent.0).unwrap();
        assert_eq!((round.player1_spent(), round.player2_spent()), spent);
        assert_eq!(round.rule().to_string(), rule);
        assert_eq!((game.player1_coins(), game.player2_coins()), coins);
    }
    assert_eq!(game.outcome().unwrap().to_string(), "tie game");
    assert_eq!(game.play_round(1), Err(Mistake::GameOver));
}

#[test]
fn a_setting_goes_from_0_to_the_limit() {
    assert_eq!(parse_setting("0"), Ok(0));
    assert_eq!(parse_setting("1000000"), Ok(1_000_000));
    for answer in ["", "-1", "1000001", "4294967296"] {
        let reason = parse_setting(answer).unwrap_err().to_string();
        assert_eq!(reason, "Enter a whole number from 0 to 1000000");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_answers_keep_the_invariants(
        coins in prop_oneof![4 => 0..25u32, 1 => Just(u32::MAX)],
        rounds in prop_oneof![4 => 0..12u32, 1 => Just(u32::MAX)],
        answers in answers(),
    ) {
        let mut game = Game::new(coins, rounds);
        let (mut one, mut two, mut played) = (i64::from(coins), i64::from(coins), 0);
        for (answer, number) in answers {
            let over = played == rounds || one < 3 || two < 3;
            let result = match one - two {
                ..0 => "player 2 wins",
                0 => "tie game",
                1.. => "player 1 wins",
            };
            let outcome = game.outcome().map(|outcome| outcome.to_string());
            prop_assert_eq!(game.is_over(), over);
            prop_assert_eq!(outcome.as_deref(), over.then_some(result));

            let legal = number.filter(|n| [1, 2, 3].contains(n));
            prop_assert_eq!(parse_move(&answer).ok(), legal);
            let Some(spent) = number else { continue };
            let before = game;
            let accepted = game.play_round(spent).is_ok();
            prop_assert_eq!(accepted, legal.is_some() && !over);
            if accepted {
                let change = CHANGE[spent as usize - 1][PLAYER2[played as usize % 6] as usize - 1];
                (one, two, played) = (one + change.0, two + change.1, played + 1);
            } else {
                prop_assert_eq!(game, before);
            }
            prop_assert_eq!((game.player1_coins(), game.player2_coins()), (one as u64, two as u64));
            prop_assert_eq!(game.round(), u64::from(played) + 1);
        }
    }
}
