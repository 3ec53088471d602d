//! The rules of Nim.

use pencil_core::nim::{self, Mistake};
use proptest::prelude::*;

use crate::answers::{answers, seeded};

#[test]
fn a_pile_goes_from_1_to_the_limit() {
    assert_eq!(nim::parse_pile("1"), Ok(1));
    assert_eq!(nim::parse_pile("1000000"), Ok(1_000_000));
    for answer in ["", "0", "-1", "1000001"] {
        let reason = nim::parse_pile(answer).unwrap_err().to_string();
        assert_eq!(reason, "Enter a whole number from 1 to 1000000");
    }
}

#[test]
fn a_name_is_plain_text_and_not_taken() {
    assert_eq!(nim::parse_name("Équipe 1", None).unwrap(), "Équipe 1");
    assert_eq!(nim::parse_name("Jack", Some("John")).unwrap(), "Jack");
    assert_eq!(nim::parse_name("", None), Err(Mistake::EmptyName));
    assert_eq!(nim::parse_name("é", Some("É")), Err(Mistake::NameTaken));
    for name in ["a\u{1b}[2J", "a\u{202e}", "a\u{2066}", "a\u{fffd}"] {
        assert_eq!(nim::parse_name(name, None), Err(Mistake::UnprintableName));
    }
}

#[test]
fn the_winning_move_agrees_with_the_game_tree() {
    // Whether the player to move wins. On an empty pile the other took the last coin.
    let mut wins = Vec::<bool>::new();
    for pile in 0..=10_000 {
        let mut good = vec![1, 2];
        good.retain(|&count| count <= pile && !wins[(pile - count) as usize]);
        wins.push(!good.is_empty());
        assert_eq!(Vec::from_iter(nim::winning_move(pile)), good, "{pile}");
    }
    assert_eq!(nim::winning_move(u64::MAX), None);
    assert_eq!(nim::winning_move(u64::MAX - 1), Some(2));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_answers_keep_the_invariants(
        mut pile in prop_oneof![4 => 1..20u64, 1 => Just(u64::MAX)],
        answers in answers(),
    ) {
        for (answer, number) in answers {
            let expected = match number {
                Some(count @ (1 | 2)) if count <= pile => Ok(count),
                Some(1 | 2) => Err(Mistake::TooMany),
                _ => Err(Mistake::NotAMove),
            };
            prop_assert_eq!(nim::parse_move(&answer, pile), expected);
            if let Some(count) = number {
                prop_assert_eq!(nim::take(pile, count), expected.map(|count| pile - count));
            }
            pile -= expected.unwrap_or(0);
            prop_assert_eq!(nim::is_won(pile), pile == 0);
        }
    }
}
