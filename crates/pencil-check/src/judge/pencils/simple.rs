//! Referees stage 1, which only prints.

use super::checks::{END, PILE, YOUR_TURN};
use super::referee::shows_otherwise;
use super::style::Style;
use crate::conversation::State;
use crate::judge::reading::{self, has_any};
use crate::judge::table::{Step, Table, complaint};

const EXACT: &str = "Your turn!";

pub fn play(table: &mut Table) -> Step {
    let heard = table.listen(|_| false)?;
    let waits = (heard.state == State::Waiting).then_some("waits for input");
    match heard.mishap.as_deref().or(waits) {
        Some(happened) => {
            let hint = "This stage prints two lines, and reads nothing.";
            table.fault(
                END,
                complaint(
                    format!("The program {happened}."),
                    "The program ends, with exit code 0.",
                    hint,
                ),
            );
        }
        None => table.uphold(END),
    }
    if heard.mishap.is_some() && heard.lines.is_empty() {
        return Ok(());
    }

    let is_row = |line: &String| shows_otherwise(line, line.chars().count() as u64);
    if Style::new(false).piles(&heard.lines).is_empty() {
        let summary = if heard.lines.iter().any(is_row) {
            "The row is not made of bars."
        } else {
            "The program drew no pencils."
        };
        table.fault(
            PILE,
            complaint(
                summary,
                "A line such as |||",
                "Print one | for each pencil.",
            ),
        );
    } else {
        table.uphold(PILE);
    }

    let sentences: Vec<String> = heard
        .lines
        .iter()
        .filter(|line| !reading::words(line).is_empty() && !is_row(line))
        .cloned()
        .collect();
    let calls: Vec<String> = sentences
        .iter()
        .filter(|line| has_any(&reading::words(line), "turn move go play up"))
        .cloned()
        .collect();
    if !calls.is_empty() {
        table.uphold(YOUR_TURN);
        table.wording("turn", EXACT, &calls);
    } else if sentences.is_empty() {
        table.fault(
            YOUR_TURN,
            complaint(
                "The program did not say whose turn it is.",
                EXACT,
                "Print it below the pencils.",
            ),
        );
    } else {
        return Err(table.doubt(YOUR_TURN, "whether the program says that it is your turn"));
    }
    Ok(())
}
