//! Plays one coin game by the protocol: the coins, the rounds, and then player 1's moves.

use pencil_core::coins::{MAX_MOVE, Outcome};

use super::RESULT;
use super::plan::{Plan, Seen};
use crate::conversation::State;
use crate::findings::Fault;
use crate::judge::reading::{self, Names, has_any};
use crate::judge::table::{Heard, Step, Table, complaint};
use crate::visible::count;

/// What the game showed, and an account of it. `None` if the program refused a start under
/// 3 coins, as it may.
pub fn play(plan: &Plan, table: &mut Table) -> Step<Option<(Seen, Fault)>> {
    let (reads, outcome) = plan.right();
    let exact = outcome
        .map(|outcome| outcome.to_string())
        .unwrap_or_default();
    let may_refuse = u64::from(plan.coins) < MAX_MOVE;
    let is_prompt = |lines: &[String]| !lines.is_empty() && result(lines).is_none();

    let mut heard = table.listen(is_prompt)?;
    if heard.state != State::Waiting && heard.mishap.is_none() {
        return Err(table.doubt(RESULT, "how to play a program that reads nothing. It should read the coins, the rounds and then player 1's moves, a line each"));
    }
    let mut earlier = heard.lines.clone();
    let settings = [plan.coins, plan.rounds].map(u64::from);
    let mut typed = 0;
    for answer in settings
        .into_iter()
        .chain((0..plan.most()).map(|played| plan.spends(played)))
    {
        if !heard.waits() || (typed >= 2 && offers_more(&heard)) {
            break;
        }
        earlier.clone_from(&heard.lines);
        heard = table.answer(&answer.to_string(), is_prompt)?;
        typed += 1;
    }
    let said = result(&heard.lines);
    if may_refuse && said.is_none() && !matches!(heard.state, State::Stopped(_)) {
        return Ok(None);
    }
    if let Some(mishap) = &heard.mishap {
        let hint = "Type the same answers yourself, and follow the program step by step.";
        table.fault(
            RESULT,
            complaint(
                format!("The program {mishap}."),
                format!("It ends with \"{exact}\"."),
                hint,
            ),
        );
    }
    let moves = typed.max(2) - 2;
    let seen = match said {
        _ if heard.waits() && !offers_more(&heard) => (moves + 1, None),
        Some((outcome, line)) => {
            table.wording("result", &outcome.to_string(), std::slice::from_ref(line));
            (moves, Some(outcome))
        }
        None if heard.mishap.is_some() => return Ok(None),
        None if heard.lines.iter().any(|line| may_be_result(line, &earlier)) => {
            return Err(table.doubt(RESULT, "which result the program prints"));
        }
        None => {
            table.fault(
                RESULT,
                complaint(
                    "The program ended without a result.",
                    &exact,
                    "After the last round, print who has more coins.",
                ),
            );
            (moves, None)
        }
    };
    let happened = match seen {
        (moves, Some(outcome)) => {
            format!("read {} and ended with \"{outcome}\"", count(moves, "move"))
        }
        (moves, None) if heard.waits() => {
            format!("was still reading after {}", count(moves - 1, "move"))
        }
        (moves, None) => format!("read {}", count(moves, "move")),
    };
    let end = plan.played();
    let summary = format!(
        "With {} and {}, the program {happened}.",
        count(plan.coins, "coin"),
        count(plan.rounds, "round")
    );
    let expected = format!(
        "After {} the players have {} and {}: \"{exact}\".",
        count(reads, "move"),
        end.player1_coins(),
        end.player2_coins()
    );
    Ok(Some((
        seen,
        Fault {
            expected: Some(expected),
            ..table.account(summary)
        },
    )))
}

fn players() -> Names {
    Names(["player 1".into(), "player 2".into()])
}

fn offers_more(heard: &Heard) -> bool {
    result(&heard.lines).is_some()
        && has_any(
            &reading::words(heard.last()),
            "again replay exit quit another",
        )
}

/// Whether a line is more than numbers or what the round before printed too.
fn may_be_result(line: &str, earlier: &[String]) -> bool {
    let names = players();
    names.numbers(line).is_empty()
        && !earlier
            .iter()
            .any(|other| names.shape(other) == names.shape(line))
        && !names.shape(line).is_empty()
}

/// The last result that the lines state, and its line.
fn result(lines: &[String]) -> Option<(Outcome, &String)> {
    let names = players();
    let read = |line: &String| {
        let mut text = line.to_lowercase();
        for (other, name) in [
            ("player1", "player 1"),
            ("player2", "player 2"),
            ("player one", "player 1"),
            ("player two", "player 2"),
            ("p1", "player 1"),
            ("p2", "player 2"),
        ] {
            text = text.replace(other, name);
        }
        let words = reading::words(&text);
        // A round may be won or tied as well.
        if has_any(&words, "round gains coin if") {
            return None;
        }
        match names.winners(&[text], Some(0)).clearly() {
            [0] => Some(Outcome::Player1Wins),
            [1] => Some(Outcome::Player2Wins),
            _ => has_any(&words, "tie tied draw nobody neither").then_some(Outcome::Tie),
        }
    };
    let results = || {
        lines
            .iter()
            .rev()
            .filter_map(|line| Some((read(line)?, line)))
    };
    let is_exact = |(outcome, line): &(Outcome, &String)| {
        reading::words(line) == reading::words(&outcome.to_string())
    };
    results().find(is_exact).or_else(|| results().next())
}
