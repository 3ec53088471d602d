//! Games of right answers, from which the wording is learnt.

use super::{HUGE, LARGE, Plan, losing_pile};
use crate::spec::Spec;
use crate::text::{BOT, PERSON};

/// `pile` is one that the program is known to take.
pub fn right_answers(spec: &Spec, pile: u64) -> Vec<Plan> {
    match spec.limit() {
        Some(most) if !spec.takes_any_input => near_one_pile(pile, most),
        Some(most) if spec.has_bot() => against_a_bot(spec, most),
        Some(most) if spec.has_moves() => vec![
            Plan::new(1, 0, &[1]),
            Plan::new(1, 1, &[1]),
            Plan::new(most + 2, 0, &[most]),
            Plan::new(2 * most, 1, &[most]),
            Plan::new(7, 0, &[1]),
            Plan::new(25, 1, &each_size(most)),
            Plan::new(LARGE, 0, &[most]),
        ],
        _ => vec![
            Plan::new(5, 0, &[2, 1]),
            Plan::new(20, 1, &[2, 1, 3, 8]),
            Plan::new(1, 1, &[1]),
            Plan::new(6, 0, &[6]),
            Plan::new(9, 0, &[1]),
            Plan::new(LARGE, 1, &[100, 12, 4]),
        ],
    }
}

fn each_size(most: u64) -> Vec<u64> {
    (1..=most).collect()
}

/// Between them, each player ends a game with a small move and with a large one.
fn near_one_pile(pile: u64, most: u64) -> Vec<Plan> {
    let mut games = Vec::new();
    for (first, last) in [(1, 1), (2, 1), (1, most), (2, most)] {
        let ones = vec![1; pile.saturating_sub(first + last) as usize];
        let takes = [vec![first], ones, vec![last]].concat();
        games.push(Plan::new(pile, 0, &takes));
    }
    games.push(Plan::new(pile - u64::from(pile > 10), 0, &each_size(most)));
    games
}

fn against_a_bot(spec: &Spec, most: u64) -> Vec<Plan> {
    let lost_from = |least| losing_pile(spec, least);
    // Against perfect play the bot meets the losing piles, down to the last.
    let mut games = vec![
        Plan::new(1, BOT, &[]),
        Plan::new(1, PERSON, &[]),
        Plan::new(lost_from(25), BOT, &[]),
        Plan::new(lost_from(25) + 1, PERSON, &[]),
    ];
    // A bot that plays to win meets every other pile as its opponent keeps to one size of move.
    // The first of those moves throws a win away.
    for take in 2..=most {
        let pile = lost_from(if take == most { 102 } else { 26 }) + take - 1;
        games.push(Plan::new(pile, PERSON, &[take]));
    }
    // This is beyond any table of moves that was written out by hand.
    let huge = lost_from(HUGE + 3 * most * most) + 1;
    games.push(Plan::new(huge, BOT, &each_size(most)).leaving_after(most as usize));
    games
}
