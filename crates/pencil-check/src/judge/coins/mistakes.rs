//! The usual mistakes in the coin game, and what a program that makes them would do.
//!
//! From outside only the number of moves read and the result can be seen. The mistake that
//! predicts both in every game names the rule that is broken.

use pencil_core::coins::{MAX_MOVE, Outcome, Rule, get_player2_move};

use super::{OFF_BY_ONE, OFF_BY_TWO, PLAYER_2, RESULT, ROUNDS, SAME, SPENDING, STOP};
use crate::judge::CheckRef;
use Mistake::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// Whether player 1, and player 2, keep what they spend.
    NotDeducted(bool, bool),
    CountsFromZero,
    CountsDown,
    EvenBeforeThree,
    /// Plays so many rounds more.
    Rounds(i64),
    /// Stops when player 1, or player 2, has fewer coins than this.
    StopsBelow(i64, i64),
    StopsWhenBothAreShort,
    ChecksAfterTheRound,
    /// Under this rule, player 1 and player 2 gain this.
    Gains(Rule, i64, i64),
    /// The rule applies only if player 1 spent more, or only if less.
    OneWay(Rule, bool),
    /// As `OneWay`, and the other way counts as the other rule.
    OtherWayIsOtherRule(Rule, bool),
    /// Player 2 gains the 2 coins when it is player 2 who spent more, or less.
    TwoToPlayer2(bool),
    Swapped,
    TieIs(Outcome),
}

const NEVER: i64 = i64::MIN;

pub fn all() -> Vec<Mistake> {
    let mut all = vec![
        NotDeducted(true, true),
        NotDeducted(true, false),
        NotDeducted(false, true),
    ];
    all.extend([
        CountsFromZero,
        CountsDown,
        EvenBeforeThree,
        Rounds(1),
        Rounds(-1),
        ChecksAfterTheRound,
        StopsWhenBothAreShort,
    ]);
    let stops = [
        (4, 4),
        (2, 2),
        (1, 1),
        (NEVER, NEVER),
        (3, NEVER),
        (NEVER, 3),
        (3, 2),
        (2, 3),
        (3, 4),
        (4, 3),
    ];
    all.extend(stops.map(|(one, two)| StopsBelow(one, two)));
    for rule in [Rule::Same, Rule::OffByOne] {
        all.extend([
            Gains(rule, 0, 0),
            Gains(rule, 1, 0),
            Gains(rule, 0, 2),
            Gains(rule, 2, 0),
        ]);
    }
    all.extend(
        [(0, 0), (1, 0), (0, 2), (0, 1), (3, 0)].map(|(one, two)| Gains(Rule::OffByTwo, one, two)),
    );
    for more in [true, false] {
        all.extend(
            [Rule::OffByOne, Rule::OffByTwo]
                .into_iter()
                .flat_map(|rule| [OneWay(rule, more), OtherWayIsOtherRule(rule, more)]),
        );
        all.push(TwoToPlayer2(more));
    }
    all.extend([
        Swapped,
        TieIs(Outcome::Player1Wins),
        TieIs(Outcome::Player2Wins),
    ]);
    all
}

impl Mistake {
    /// The check that it breaks, and how to mend it.
    pub fn explain(self) -> (CheckRef, &'static str) {
        match self {
            NotDeducted(..) => (
                SPENDING,
                "Take what each player spends off that player's coins, every round.",
            ),
            CountsFromZero | CountsDown => (
                PLAYER_2,
                "Give getPlayer2Move the round's number: 1, 2, 3 and so on.",
            ),
            EvenBeforeThree => (
                PLAYER_2,
                "Test for a multiple of 3 first: in round 6 player 2 spends 3.",
            ),
            Rounds(_) => (ROUNDS, "Play rounds 1 to maxRounds, both included."),
            StopsBelow(..) | StopsWhenBothAreShort => (
                STOP,
                "Stop when either player has fewer than 3 coins. With exactly 3, play on.",
            ),
            ChecksAfterTheRound => (
                STOP,
                "Check the coins before each round, the first one too.",
            ),
            Gains(Rule::Same, ..) => (SAME, "When both spend the same, player 2 gains 1 coin."),
            Gains(Rule::OffByOne, ..)
            | OneWay(Rule::OffByOne, _)
            | OtherWayIsOtherRule(Rule::OffByOne, _) => (
                OFF_BY_ONE,
                "When the amounts differ by 1, whoever spent more, player 2 gains 1 coin.",
            ),
            Gains(..) | OneWay(..) | OtherWayIsOtherRule(..) | TwoToPlayer2(_) => (
                OFF_BY_TWO,
                "When the amounts differ by 2, whoever spent more, player 1 gains 2 coins.",
            ),
            Swapped | TieIs(_) => (
                RESULT,
                "The player with more coins wins, and equal coins are a tie.",
            ),
        }
    }
}

/// How many moves a program with `mistakes` reads, up to `most`, and its result if it ends.
pub fn predict(
    mistakes: &[Mistake],
    coins: u32,
    rounds: u32,
    moves: impl Fn(usize) -> u64,
    most: usize,
) -> (usize, Option<Outcome>) {
    let makes = |mistake| mistakes.contains(&mistake);
    let (mut last, mut least, mut keeps) = (
        i64::from(rounds),
        (MAX_MOVE as i64, MAX_MOVE as i64),
        (false, false),
    );
    for mistake in mistakes {
        match *mistake {
            Rounds(more) => last += more,
            StopsBelow(one, two) => least = (one, two),
            NotDeducted(one, two) => keeps = (one, two),
            _ => {}
        }
    }
    let (mut one, mut two, mut played) = (i64::from(coins), i64::from(coins), 0);
    while (played as i64) < last {
        let short = [one < least.0, two < least.1];
        let stops = if makes(StopsWhenBothAreShort) {
            short == [true; 2]
        } else {
            short.contains(&true)
        };
        if stops && !(played == 0 && makes(ChecksAfterTheRound)) {
            break;
        }
        if played == most {
            return (most + 1, None);
        }
        let round = match played as u64 {
            played if makes(CountsDown) => u64::from(rounds).saturating_sub(played),
            played => played + u64::from(!makes(CountsFromZero)),
        };
        let spent2 = if makes(EvenBeforeThree) && round.is_multiple_of(2) {
            2
        } else {
            get_player2_move(round)
        };
        let (gain1, gain2) = gains(mistakes, moves(played), spent2);
        one += gain1 - if keeps.0 { 0 } else { moves(played) as i64 };
        two += gain2 - if keeps.1 { 0 } else { spent2 as i64 };
        played += 1;
    }
    let outcome = match if makes(Swapped) { two - one } else { one - two } {
        1.. => Outcome::Player1Wins,
        ..0 => Outcome::Player2Wins,
        0 => mistakes
            .iter()
            .find_map(|mistake| {
                if let TieIs(outcome) = mistake {
                    Some(*outcome)
                } else {
                    None
                }
            })
            .unwrap_or(Outcome::Tie),
    };
    (played, Some(outcome))
}

fn gains(mistakes: &[Mistake], spent1: u64, spent2: u64) -> (i64, i64) {
    let right = |rule: Rule| (rule.gains().0 as i64, rule.gains().1 as i64);
    let (rule, more) = (Rule::between(spent1, spent2), spent1 > spent2);
    let wrong = mistakes.iter().find_map(|mistake| match *mistake {
        Gains(broken, one, two) if broken == rule => Some((one, two)),
        OneWay(broken, way) if broken == rule && way != more => Some((0, 0)),
        OtherWayIsOtherRule(broken, way) if broken == rule && way != more => {
            Some(right(if rule == Rule::OffByOne {
                Rule::OffByTwo
            } else {
                Rule::OffByOne
            }))
        }
        TwoToPlayer2(way) if rule == Rule::OffByTwo && way != more => Some((0, 2)),
        _ => None,
    });
    wrong.unwrap_or(right(rule))
}
