//! A language's classic traps. A hint names one only if the fault looks like it, and the source has it.

use check_model::{SourceFacts, Trap};

use crate::ruling::{FaultKind, Ruling};
use crate::session::Record;
use crate::topic::Topic;

/// The traps that could lead to this fault. It is `charged` to a topic that need not be its own.
pub fn that_explain(
    fault: FaultKind,
    charged: Topic,
    ruling: &Ruling,
    record: &Record,
) -> Vec<Trap> {
    let crash = record.replies[ruling.at]
        .failure
        .as_deref()
        .unwrap_or_default();
    let was_empty = record.answer_before(ruling.at) == Some("");
    let skips_a_read = match fault {
        FaultKind::NotAsked => ruling.topic != Topic::AsksPile,
        _ => crash.contains("For input string: \"\"") && !was_empty,
    };
    // Only a name or a word that was typed can fail to equal itself.
    let misses_a_match = match fault {
        FaultKind::WrongTurn(_)
        | FaultKind::WrongFirst(_)
        | FaultKind::BotWaits
        | FaultKind::NotObeyed => true,
        FaultKind::Refused => ruling.topic == Topic::AsksFirst,
        _ => false,
    };
    let misses_a_number =
        fault == FaultKind::Refused || (crash.contains("ParseIntError") && !charged.is_refusal());
    let has_no_input = ["NoSuchElementException", "Scanner closed", "Stream closed"]
        .iter()
        .any(|it| crash.contains(it));
    // The wrong answer was dealt with, and the game went wrong only after it.
    let loses_an_answer = charged.is_refusal() && charged != ruling.topic;
    let traps = [
        (Trap::ClosedInput, has_no_input),
        (Trap::DroppedResult, loses_an_answer),
        (Trap::LeftoverLine, skips_a_read),
        (Trap::StringEquality, misses_a_match),
        (Trap::UntrimmedLine, misses_a_match || misses_a_number),
    ];
    traps
        .into_iter()
        .filter_map(|(trap, fits)| fits.then_some(trap))
        .collect()
}

/// A sentence on the first of `traps` that the source has, or nothing.
#[rustfmt::skip]
pub fn hint(traps: &[Trap], source: &dyn SourceFacts) -> String {
    let Some((trap, place)) = traps.iter().find_map(|trap| Some((trap, source.find(*trap)?))) else {
        return String::new();
    };
    match trap {
        Trap::ClosedInput => format!("See {place}: closing a Scanner closes the input for good. Make one Scanner, and keep it open."),
        Trap::DroppedResult => format!("See {place}: the function calls itself, and drops the answer. Put return before that call."),
        Trap::LeftoverLine => format!("See {place}: nextLine after nextInt or next does not wait, and returns the rest of the old line."),
        Trap::StringEquality => format!("See {place}: compare strings with equals, since == is false for text that was typed."),
        Trap::UntrimmedLine => format!("See {place}: read_line keeps the newline, so trim the line before you parse or compare it."),
    }
}
