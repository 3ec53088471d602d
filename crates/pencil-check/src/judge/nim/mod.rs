//! Judges Nim by its rubric, which fixes no wording.

mod prompts;
mod referee;
mod replay;
mod setup;

use anyhow::Result;

use super::games::Games;
use super::table::Evidence;
use super::tally::Tally;
use super::{CheckRef, Spec, check};
use crate::findings::{Fault, Unseen};
use prompts::Question;
use referee::{Plan, Style};

const WRONG_MOVE: &Spec = &check(
    "wrong-move",
    1,
    "getNumber asks again unless the answer is 1 or 2",
);
const TOO_MANY: &Spec = &check(
    "too-many",
    1,
    "getNumber asks again if the answer is above the pile",
);
const TURN: &Spec = &check(
    "turn",
    1,
    "nextTurn tells the player, by name, that it is their turn",
);
const WINNER: &Spec = &check(
    "winner",
    1,
    "nextTurn tells whoever takes the last coin that they won",
);
const RULES: &Spec = &check("rules", 1, "playNim describes how to play");
const NAMES: &Spec = &check("names", 1, "playNim asks for both players' names");
const PILE: &Spec = &check("pile", 1, "playNim asks for the number of coins");
const LOOP: &Spec = &check(
    "loop",
    1,
    "playNim alternates turns until the pile is empty, and no longer",
);
const REPLAY: &Spec = &check(
    "replay",
    2,
    "The program plays again as often as the user says so",
);
const GOODBYE: &Spec = &check(
    "goodbye",
    1,
    "The program says that it is done when the user declines",
);

pub const CHECKS: [CheckRef; 10] = [
    WRONG_MOVE, TOO_MANY, TURN, WINNER, RULES, NAMES, PILE, LOOP, REPLAY, GOODBYE,
];

const fn unseen(title: &'static str) -> Unseen {
    Unseen { title, points: 1 }
}

pub const BY_READING: [Unseen; 7] = [
    unseen("getNumber takes a name and the pile"),
    unseen("getNumber returns an int"),
    unseen("getNumber returns the number that the player chose"),
    unseen("nextTurn takes a name and the pile"),
    unseen("nextTurn returns an int"),
    unseen("nextTurn returns the coins that are left"),
    unseen("nextTurn uses getNumber"),
];

/// Piles start at 10, since a program may well ask for at least so many.
const PILE_SIZE: u64 = 10;

pub fn judge(games: &mut Games, tally: &mut Tally) -> Result<()> {
    let (style, evidence) = scout(games)?;
    let can_go_on = style.has_played && evidence.doubts.is_empty();
    tally.add(evidence);
    if !can_go_on {
        return Ok(());
    }
    let play = |games: &mut Games, plans: &[Plan]| {
        games.play_all(plans, |plan, table| referee::play(plan, &style, table))
    };

    // Between them, each player wins by taking 1 and by taking 2.
    let clean = [
        Plan::new(PILE_SIZE, &[2]),
        Plan::new(PILE_SIZE + 1, &[2]),
        Plan::new(PILE_SIZE + 2, &[2]),
        Plan::new(PILE_SIZE + 3, &[2]),
    ];
    let mut styles = vec![style.clone()];
    for (learnt, evidence) in play(games, &clean)? {
        styles.push(learnt);
        tally.add(evidence);
    }

    let tries = wrong_moves();
    for (plan, (_, mut evidence)) in tries.iter().zip(play(games, &tries)?) {
        // These games differ from the clean ones only in their wrong answers.
        let check = if plan.at_last.is_empty() {
            WRONG_MOVE
        } else {
            TOO_MANY
        };
        for (found, fault) in evidence
            .faults
            .iter_mut()
            .filter(|(found, _)| [LOOP, WINNER].contains(found) && !tally.has_failed(found))
        {
            *fault = Fault {
                summary: format!(
                    "After a wrong answer, the game went wrong. {}",
                    fault.summary
                ),
                hint: Some(referee::RETRY_HINT.into()),
                ..fault.clone()
            };
            *found = check;
        }
        tally.add(evidence);
    }
    if let Some(style) = styles.iter().find(|style| style.ending.is_some()) {
        replay::judge(style, games, tally)?;
    }
    Ok(())
}

/// Plays a first game, answering each question by its words. If that goes wrong, the words
/// may have misled, so both usual orders are tried blindly.
fn scout(games: &mut Games) -> Result<(Style, Evidence)> {
    use Question::{Name, Pile};
    let plan = Plan::new(PILE_SIZE + 3, &[1, 2, 2, 1]);
    let mut best = games.scout(|table| referee::play(&plan, &Style::new(None), table))?;
    for order in [[Name, Name, Pile], [Pile, Name, Name]] {
        if best.1.is_clean() || games.has_hung() {
            break;
        }
        let other = games.play(|table| referee::play(&plan, &Style::new(Some(order)), table))?;
        if other.1.is_clean() || (other.0.has_played && !best.1.doubts.is_empty()) {
            best = other;
        }
    }
    Ok(best)
}

fn wrong_moves() -> Vec<Plan> {
    let at_first = |tries: &[&[&'static str]]| Plan {
        at_moves: tries.iter().map(|tries| tries.to_vec()).collect(),
        ..Plan::new(PILE_SIZE + 3, &[2])
    };
    let at_last = |pile, tries: &[&'static str]| Plan {
        at_last: tries.to_vec(),
        ..Plan::new(pile, &[2])
    };
    vec![
        at_first(&[&["3"], &["3"]]),
        at_first(&[&["0"], &["0"]]),
        at_first(&[&["-1"], &["12"]]),
        at_first(&[&["3", "3", "0", "-1", "3"], &["0", "3", "0", "0"]]),
        at_first(&[&[referee::TEXT]]),
        at_last(PILE_SIZE + 1, &["2"]),
        at_last(PILE_SIZE + 3, &["2", "2"]),
        at_last(PILE_SIZE + 1, &["3", "2"]),
        at_last(PILE_SIZE + 1, &["2", "0", "2"]),
    ]
}
