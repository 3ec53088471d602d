//! The usual mistakes in the coin game, and what a program that makes them would do.

use Mistake::*;
use pencil_core::coins::{MAX_MOVE, Outcome, Rule, get_player2_move};

use super::plan::{CoinPlan, Observed};
use crate::topic::Topic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// Player 1 and player 2 each pay so many times what the one and the other spends.
    Pays([[i64; 2]; 2]),
    /// Player 2 is given the round's number plus this.
    CountsFrom(i64),
    CountsDown,
    /// Player 2 spends this in rounds 1 to 6, and so on.
    Spends([i64; 6]),
    /// Plays so many rounds more.
    Rounds(i64),
    /// Asks for each move at the end of the round before, and so for one that is never played.
    ReadsAhead,
    /// Stops when player 1, or player 2, has fewer coins than this.
    StopsBelow(i64, i64),
    StopsWhenBothAreShort(i64),
    /// Not before the first. The exercise can be read in that way, so it costs nothing.
    ChecksAfterTheRound,
    /// Whoever runs short loses, whatever the coins. This player is looked at first.
    ShortPlayerLoses(usize),
    /// Under this rule player 1 and player 2 gain the first if player 1 spent more, and
    /// otherwise the second.
    Gains(Rule, [i64; 2], [i64; 2]),
    /// The result where player 1 has more, as many, and fewer.
    Results([Outcome; 3]),
}

const NEVER: i64 = -1000;

fn gains(rule: Rule) -> [i64; 2] {
    [rule.gains().0 as i64, rule.gains().1 as i64]
}

/// An unfinished game has none of the three awards, which is one omission and no three slips.
pub const NO_AWARDS: [Mistake; 3] = [
    Gains(Rule::Same, [0; 2], [0; 2]),
    Gains(Rule::OffByOne, [0; 2], [0; 2]),
    Gains(Rule::OffByTwo, [0; 2], [0; 2]),
];

/// A program makes at most one mistake of each list.
#[rustfmt::skip]
pub fn all() -> Vec<Vec<Mistake>> {
    use Outcome::{Player1Wins as One, Player2Wins as Two, Tie};
    let pays = [[[0, 0], [0, 0]], [[0, 0], [0, 1]], [[1, 0], [0, 0]], [[0, 1], [1, 0]], [[1, 0], [1, 0]], [[0, 1], [0, 1]], [[-1, 0], [0, -1]]];
    let spends = [[1, 2, 3, 2, 1, 2], [1, 2, 3, 2, 1, 1], [2, 1, 3, 1, 2, 3], [1, 3, 2, 3, 1, 2], [1, 3, 2, 3, 1, 3], [1, 2, 1, 2, 1, 2], [1, 1, 3, 1, 1, 3], [1, 2, 3, 1, 2, 3], [1, 2, 1, 2, 1, 3], [1; 6], [2; 6], [3; 6]];
    let stops = [(4, 4), (2, 2), (1, 1), (0, 0), (NEVER, NEVER), (3, NEVER), (NEVER, 3), (3, 2), (2, 3), (3, 4), (4, 3)];
    let wrong_gains = |rule: Rule| -> Vec<Mistake> {
        let right = gains(rule);
        let wrong = [[0, 0], [1, 0], [0, 1], [2, 0], [0, 2], [1, 1], [3, 0], [0, -1]].into_iter().filter(|it| *it != right);
        // A difference that is not made positive goes wrong one way only.
        let one_way = wrong.clone().take(4).filter(|_| rule != Rule::Same).flat_map(|wrong| [(wrong, right), (right, wrong)]);
        wrong.map(|wrong| (wrong, wrong)).chain(one_way).map(|(more, less)| Gains(rule, more, less)).collect()
    };
    vec![
        pays.map(Pays).to_vec(),
        [CountsFrom(-1), CountsFrom(1), CountsDown].into_iter().chain(spends.map(Spends)).collect(),
        wrong_gains(Rule::Same),
        wrong_gains(Rule::OffByOne),
        wrong_gains(Rule::OffByTwo),
        [1, -1, -2, -NEVER].map(Rounds).into_iter().chain([ReadsAhead]).collect(),
        stops.map(|(one, two)| StopsBelow(one, two)).into_iter().chain([StopsWhenBothAreShort(3), StopsWhenBothAreShort(4)]).collect(),
        vec![ChecksAfterTheRound],
        [[Two, Tie, One], [One, One, Two], [One, Two, Two], [One, Tie, Tie], [Tie, Tie, Two], [One, Tie, One], [Two, Tie, Two]].map(Results).into_iter().chain([0, 1].map(ShortPlayerLoses)).collect(),
    ]
}

impl Mistake {
    pub fn topic(self) -> Topic {
        match self {
            Pays(_) => Topic::Spending,
            CountsFrom(_) | CountsDown | Spends(_) => Topic::Player2,
            Rounds(_) | ReadsAhead => Topic::Rounds,
            StopsBelow(..) | StopsWhenBothAreShort(_) | ChecksAfterTheRound => Topic::Stop,
            Gains(Rule::Same, ..) => Topic::Same,
            Gains(Rule::OffByOne, ..) => Topic::OffByOne,
            Gains(..) => Topic::OffByTwo,
            Results(_) | ShortPlayerLoses(_) => Topic::Outcome,
        }
    }
}

/// What a program with `mistakes` does in a game.
pub fn predict(mistakes: &[Mistake], plan: &CoinPlan) -> Observed {
    let (mut last, mut least) = (i64::from(plan.rounds), [MAX_MOVE as i64; 2]);
    let (mut pays, mut needs_both, mut checks_first) = ([[1, 0], [0, 1]], false, true);
    let mut loses_first = None;
    let mut results = [Outcome::Player1Wins, Outcome::Tie, Outcome::Player2Wins];
    for mistake in mistakes {
        match *mistake {
            Pays(wrong) => pays = wrong,
            Rounds(more) => last += more,
            StopsBelow(one, two) => least = [one, two],
            StopsWhenBothAreShort(coins) => (least, needs_both) = ([coins; 2], true),
            ChecksAfterTheRound => checks_first = false,
            Results(wrong) => results = wrong,
            ShortPlayerLoses(player) => loses_first = Some(player),
            _ => {}
        }
    }
    let (mut coins, mut moves) = ([i64::from(plan.coins); 2], 0);
    for round in 1..=last {
        let (one, two) = (coins[0] < least[0], coins[1] < least[1]);
        let is_short = if needs_both { one && two } else { one || two };
        if is_short && (round > 1 || checks_first) {
            if let Some(first) = loses_first {
                let loser = if [one, two][first] { first } else { 1 - first };
                results = [[Outcome::Player2Wins, Outcome::Player1Wins][loser]; 3];
            }
            break;
        }
        if moves == plan.max_moves() {
            return Observed {
                moves: moves + 1,
                outcome: None,
            };
        }
        let (one, two) = (plan.spends(moves) as i64, player2(mistakes, plan, round));
        let gained = gained(mistakes, one, two);
        for player in 0..2 {
            coins[player] += gained[player] - pays[player][0] * one - pays[player][1] * two;
        }
        moves += 1;
    }
    let outcome = Some(results[(1 + (coins[1] - coins[0]).signum()) as usize]);
    moves += usize::from(mistakes.contains(&ReadsAhead));
    Observed { moves, outcome }
}

/// What player 2 spends.
fn player2(mistakes: &[Mistake], plan: &CoinPlan, mut round: i64) -> i64 {
    for mistake in mistakes {
        match *mistake {
            CountsFrom(more) => round += more,
            CountsDown => round = i64::from(plan.rounds) + 1 - round,
            Spends(table) => return table[(round as usize - 1) % 6],
            _ => {}
        }
    }
    get_player2_move(round.unsigned_abs()) as i64
}

/// What the players gain when they have spent `one` and `two`.
fn gained(mistakes: &[Mistake], one: i64, two: i64) -> [i64; 2] {
    let rule = Rule::between(one.unsigned_abs(), two.unsigned_abs());
    let wrong = mistakes.iter().find_map(|mistake| match *mistake {
        Gains(broken, more, less) if broken == rule => Some(if one > two { more } else { less }),
        _ => None,
    });
    wrong.unwrap_or(gains(rule))
}

/// Every choice of up to `most` mistakes from `lists` that, with `known`, makes `fits` hold.
pub fn search(
    lists: &[Vec<Mistake>],
    known: &mut Vec<Mistake>,
    most: usize,
    fits: &impl Fn(&[Mistake]) -> bool,
) -> Vec<Vec<Mistake>> {
    let mut found = Vec::from_iter(fits(known).then(|| known.clone()));
    for (index, list) in lists.iter().enumerate().filter(|_| most > 0) {
        for mistake in list {
            known.push(*mistake);
            found.extend(search(&lists[index + 1..], known, most - 1, fits));
            known.pop();
        }
    }
    found
}
