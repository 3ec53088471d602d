//! Judges a program that only prints a pile and says that it is your turn.

use anyhow::Result;

use crate::ruling::Decision::{self, Fail, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::runner::Runner;
use crate::score::Score;
use crate::spec::Spec;
use crate::text::{Line, Names, PHRASES, runs};
use crate::topic::Topic;

pub fn judge(spec: &Spec, runner: &mut Runner, score: &mut Score) -> Result<()> {
    // A program that seems to wait may only be slow to end, or pause before it does.
    let ((), record) = runner.run(|session| _ = session.say_until("", |_| false))?;
    let (first, last) = (&record.replies[0], record.last());
    let lines = Line::all(&first.lines, Names::NONE);
    let symbol = spec.symbol.unwrap_or('|');
    let is_row = |line: &&Line| runs(&line.text, symbol, true).len() == 1;
    let rows: Vec<&Line> = lines.iter().filter(is_row).collect();
    let (pile, call) = (rule_on_pile(&lines, &rows, symbol), rule_on_call(&lines));

    let is_pause = |line: &Line| line.has_words() && !is_call(line);
    if last.failure.is_some() {
        let stopped = Ruling::at_end(Topic::End, &record, Fail(FaultKind::Stopped));
        score.add(stopped, &record);
    } else if first.waits() && (last.waits() || !lines.last().is_some_and(is_pause)) {
        score.add(
            Ruling::new(Topic::End, 0, Fail(FaultKind::PlaysOn)),
            &record,
        );
    } else if !rows.is_empty() || call == Pass {
        score.add(Ruling::new(Topic::End, 0, Pass), &record);
    }
    for (topic, decision) in [(Topic::Pile, pile), (Topic::YourTurn, call)] {
        // A crash explains whatever is missing.
        if decision == Pass || first.failure.is_none() {
            score.add(Ruling::new(topic, 0, decision), &record);
        }
    }
    Ok(())
}

fn rule_on_pile(lines: &[Line], rows: &[&Line], symbol: char) -> Decision {
    if rows.is_empty() {
        let other = lines.iter().find_map(only_symbol);
        return Fail(other.map_or(FaultKind::NotDrawn, FaultKind::WrongSymbol));
    }
    let is_single = |row: &&Line| runs(&row.text, symbol, true)[0].count == 1;
    let is_column = rows.len() > 1 && rows.iter().all(is_single);
    let is_on_the_call = rows.iter().all(|row| is_call(row));
    Decision::of(!is_column && !is_on_the_call, FaultKind::NotOneRow)
}

/// The symbol of a line that has no other.
fn only_symbol(line: &Line) -> Option<char> {
    let symbol = line.text.chars().next()?;
    let is_alone = line.text.chars().all(|c| c == symbol || c == ' ');
    is_alone.then_some(symbol)
}

fn rule_on_call(lines: &[Line]) -> Decision {
    if lines.iter().any(is_call) {
        Pass
    } else if lines.iter().any(Line::has_words) {
        Unsure(Doubt::YourTurn)
    } else {
        Fail(FaultKind::Unnamed(0))
    }
}

fn is_call(line: &Line) -> bool {
    PHRASES.turn.found_in(line)
}
