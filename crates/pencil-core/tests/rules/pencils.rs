//! The rules of Last Pencil.

use pencil_core::pencils::{Game, Mistake, Pile, Player};
use proptest::prelude::*;

use crate::answers::{answers, seeded};

#[test]
fn a_pile_is_read_from_digits() {
    for (answer, count) in [("1", 1), ("05", 5), ("+5", 5), ("1000000", 1_000_000)] {
        assert_eq!(answer.parse().map(Pile::count), Ok(count));
    }
    let huge = "9".repeat(30);
    for answer in ["", "+", "++5", "a", "-1", "2.5", "²", &format!("{huge}x")] {
        assert_eq!(answer.parse::<Pile>(), Err(Mistake::PileNotNumeric));
    }
    for answer in ["0", "00", "+0"] {
        assert_eq!(answer.parse::<Pile>(), Err(Mistake::PileNotPositive));
    }
    for answer in ["1000001", &huge] {
        assert_eq!(answer.parse::<Pile>(), Err(Mistake::PileTooLarge));
    }
}

#[test]
fn a_pile_is_drawn_up_to_the_limit_and_counted_beyond() {
    assert_eq!(Pile::new(3).to_string(), "|||");
    assert_eq!(Pile::new(1_000_000).to_string().len(), 1_000_000);
    assert_eq!(Pile::new(1_000_001).to_string(), "1000001 pencils");
}

#[test]
fn a_name_is_read_in_any_letter_case() {
    for (answer, name) in [("john", "John"), ("JACK", "Jack")] {
        assert_eq!(answer.parse::<Player>().unwrap().to_string(), name);
    }
    for answer in ["", "Jo", "Jacks"] {
        assert_eq!(answer.parse::<Player>(), Err(Mistake::UnknownPlayer));
    }
}

#[test]
fn a_refused_move_says_why() {
    let fair = Game::new(Pile::new(2), Player::John);
    let free = Game::with_free_moves(Pile::new(2), Player::John);
    for (game, answer, reason) in [
        (fair, "4", "Possible values: '1', '2' or '3'"),
        (fair, "a", "Possible values: '1', '2' or '3'"),
        (fair, "3", "Too many pencils were taken"),
        (free, "3", "A move should be a number from 1 to 2"),
        (free, "a", "A move should be a number from 1 to 2"),
    ] {
        assert_eq!(game.parse_move(answer).unwrap_err().to_string(), reason);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_answers_keep_the_invariants(
        mut pile in prop_oneof![4 => 1..40u64, 1 => Just(u64::MAX)],
        first in 0..2usize,
        free: bool,
        answers in answers(),
    ) {
        let players = [Player::John, Player::Jack];
        let start = if free { Game::with_free_moves } else { Game::new };
        let mut game = start(Pile::new(pile), players[first]);
        let mut turn = first;
        for (answer, number) in answers {
            let legal = number.filter(|&n| n >= 1 && n <= pile && (free || n <= 3));
            prop_assert_eq!(game.parse_move(&answer).ok(), legal);
            if let Some(count) = number {
                prop_assert_eq!(game.take(count).is_ok(), legal.is_some());
            }
            if let Some(count) = legal {
                pile -= count;
                turn = 1 - turn;
            }
            prop_assert_eq!(game, start(Pile::new(pile), players[turn]));
            prop_assert_eq!((game.pile().count(), game.player()), (pile, players[turn]));
            prop_assert_eq!(game.is_over(), pile == 0);
            prop_assert_eq!(game.winner(), (pile == 0).then_some(players[turn]));
        }
    }
}
