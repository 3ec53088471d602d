//! Judges the coin game by how many moves a program reads and by the result that it prints.

mod mistakes;
mod plan;
mod referee;

use anyhow::Result;
use pencil_core::coins::MAX_MOVE;

use super::games::Games;
use super::table::Evidence;
use super::tally::Tally;
use super::{CheckRef, Spec, check};
use crate::findings::Fault;
use mistakes::Mistake;
use plan::{PLANS, Plan, Seen};

const RESULT: &Spec = &check("result", 4, "Ends with the result: the richer player wins");
const SPENDING: &Spec = &check("spending", 2, "What a player spends is deducted");
const PLAYER_2: &Spec = &check(
    "player-2",
    2,
    "Player 2 spends 3, 2 or 1 by the round's number",
);
const SAME: &Spec = &check("same", 2, "Same amount: player 2 gains 1");
const OFF_BY_ONE: &Spec = &check("off-by-one", 2, "Off by one: player 2 gains 1");
const OFF_BY_TWO: &Spec = &check("off-by-two", 2, "Off by two: player 1 gains 2");
const ROUNDS: &Spec = &check("rounds", 2, "Plays the given number of rounds");
const STOP: &Spec = &check("stop", 2, "Stops when a player has fewer than 3 coins");

pub const CHECKS: [CheckRef; 8] = [
    SPENDING, PLAYER_2, SAME, OFF_BY_ONE, OFF_BY_TWO, ROUNDS, STOP, RESULT,
];

/// A game that the program played to an end that could be read.
struct Played {
    plan: &'static Plan,
    seen: Seen,
    /// The conversation, and how it differs from the right one.
    account: Fault,
}

impl Played {
    /// Whether `mistakes` predict all that was seen. A missing result is a fault of its own.
    fn fits(&self, mistakes: &[Mistake]) -> bool {
        let (reads, outcome) = self.plan.with(mistakes);
        reads == self.seen.0 && (outcome == self.seen.1 || self.seen.1.is_none())
    }
}

pub fn judge(games: &mut Games, tally: &mut Tally) -> Result<()> {
    let (first, evidence) = games.scout(|table| referee::play(&PLANS[0], table).ok().flatten())?;
    let can_go_on = evidence.doubts.is_empty() && !evidence.hung;
    let mut results = vec![(first, evidence)];
    if can_go_on {
        results.extend(games.play_all(&PLANS[1..], |plan, table| {
            referee::play(plan, table).ok().flatten()
        })?);
    }
    let mut played = Vec::new();
    let mut is_whole = can_go_on;
    for (plan, (result, evidence)) in PLANS.iter().zip(results) {
        is_whole &= evidence.is_clean();
        played.extend(result.map(|(seen, account)| Played {
            plan,
            seen,
            account,
        }));
        tally.add(evidence);
    }
    played.sort_by_key(|game| game.seen.0);

    let broken: Vec<CheckRef> = match explain(&played) {
        Some(mistakes) => mistakes
            .iter()
            .map(|&mistake| charge(mistake, &mistakes, &played, tally))
            .collect(),
        None => {
            charge_unknown(&played, tally);
            return Ok(());
        }
    };
    // With games missing, a rule holds only if the games that are left would show its mistakes.
    let would_show = |mistake: &Mistake| played.iter().any(|game| !game.fits(&[*mistake]));
    let is_tested = |check: &CheckRef| {
        is_whole
            || mistakes::all()
                .iter()
                .filter(|mistake| mistake.explain().0 == *check)
                .all(would_show)
    };
    let upheld = CHECKS
        .into_iter()
        .filter(|check| !broken.contains(check))
        .filter(is_tested)
        .collect();
    tally.add(Evidence {
        upheld,
        ..Evidence::default()
    });
    Ok(())
}

/// The fewest usual mistakes, up to two, that predict every game.
fn explain(played: &[Played]) -> Option<Vec<Mistake>> {
    let all = mistakes::all();
    let pairs = all.iter().enumerate().flat_map(|(index, &first)| {
        all[index + 1..]
            .iter()
            .map(move |&second| vec![first, second])
    });
    let mut candidates = std::iter::once(Vec::new())
        .chain(all.iter().map(|&mistake| vec![mistake]))
        .chain(pairs);
    candidates.find(|mistakes| played.iter().all(|game| game.fits(mistakes)))
}

/// Records the shortest game that `mistake` spoils, under the check that it breaks.
fn charge(mistake: Mistake, all: &[Mistake], played: &[Played], tally: &mut Tally) -> CheckRef {
    let (check, hint) = mistake.explain();
    let others: Vec<Mistake> = all
        .iter()
        .copied()
        .filter(|other| *other != mistake)
        .collect();
    let wrong = || played.iter().filter(|game| !game.fits(&[]));
    if let Some(game) = wrong().find(|game| !game.fits(&others)).or(wrong().next()) {
        tally.add_fault(
            check,
            Fault {
                hint: Some(hint.into()),
                ..game.account.clone()
            },
        );
    }
    check
}

/// No usual mistake fits, so only what is plain is charged, and no rule is credited.
fn charge_unknown(played: &[Played], tally: &mut Tally) {
    let hint = "Print both players' coins after each round, and compare them with `coin-game`.";
    let mut upheld = vec![ROUNDS, STOP];
    for game in played.iter().rev() {
        let (reads, right) = (game.seen.0, game.plan.right());
        let end = game.plan.played();
        // With plenty of coins, only the count of rounds can end a game at the wrong time.
        let is_rich = end.player1_coins().min(end.player2_coins()) > 2 * MAX_MOVE;
        let check = match reads == right.0 {
            true if game.fits(&[]) => continue,
            true => RESULT,
            false if is_rich => ROUNDS,
            false => {
                upheld.retain(|check| *check != STOP);
                RESULT
            }
        };
        tally.add_fault(
            check,
            Fault {
                hint: Some(hint.into()),
                ..game.account.clone()
            },
        );
    }
    tally.add(Evidence {
        upheld,
        ..Evidence::default()
    });
}
