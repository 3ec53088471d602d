//! The bot, against a search of the game tree that knows no formula.

use pencil_core::pencils::{Pile, bot_move, winning_move};

#[test]
fn it_agrees_with_the_game_tree_up_to_10000() {
    // Whether the player to move wins. On an empty pile the other took the last pencil.
    let mut wins = vec![true];
    for pile in 1..=10_000 {
        let good: Vec<u64> = (1..=pile.min(3))
            .filter(|count| !wins[(pile - count) as usize])
            .collect();
        wins.push(!good.is_empty());

        assert_eq!(Vec::from_iter(winning_move(Pile::new(pile))), good);
        let otherwise = if pile == 1 { 1 } else { 2 };
        let expected = good.first().unwrap_or(&otherwise);
        assert_eq!(bot_move(Pile::new(pile)), *expected, "{pile}");
    }
}

#[test]
fn it_keeps_its_period_of_4_up_to_the_largest_pile() {
    for pile in u64::MAX - 100..=u64::MAX {
        let (large, small) = (Pile::new(pile), Pile::new(pile % 4 + 4));
        assert_eq!(winning_move(large), winning_move(small));
        assert_eq!(bot_move(large), bot_move(small));
    }
}

#[test]
fn it_takes_nothing_from_an_empty_pile() {
    assert_eq!(winning_move(Pile::new(0)), None);
    assert_eq!(bot_move(Pile::new(0)), 0);
}
