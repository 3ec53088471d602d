//! Turns runs into transcripts, and has the checker itself confirm that the solution passes them.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use check_model::Checker;
use check_model::findings::Status;
use check_transcripts::diff::{Mode, TranscriptChecker};
use check_transcripts::transcript::{self, NamedTranscript, Then};
use check_util::{parallel, sanitize};

use crate::handout::Handout;
use crate::hidden::Hidden;
use crate::lab::{Lab, Test};
use crate::recording::Recording;
use crate::refusal::Disagreement;
use crate::settle::Example;
use crate::solution::Solution;

/// A solution that does not repeat itself may still do so once.
const RUNS: usize = 2;

/// For each test, why the solution does not pass it every time.
fn faults(tests: &[Test], solution: &Solution) -> Result<Vec<Option<String>>> {
    let read = |test: &Test| {
        let read = transcript::read(test.transcript.as_bytes(), false);
        let read = read.map_err(|it| {
            anyhow!(
                "no transcript can hold this run ({}): {}",
                test.description,
                it.reason
            )
        })?;
        Ok(NamedTranscript::new(String::new(), Path::new(""), read))
    };
    let checker = TranscriptChecker {
        transcripts: tests.iter().map(read).collect::<Result<_>>()?,
        mode: Mode::Normal,
    };
    let mut faults = vec![None; tests.len()];
    for _ in 0..RUNS {
        let findings = checker.check(
            &solution.launcher(),
            &solution.program,
            parallel::cores() + 1,
        )?;
        for (fault, check) in faults.iter_mut().zip(findings.checks) {
            match check.status {
                Status::Passed => {}
                Status::Failed(found) => {
                    let lines = found
                        .expected
                        .zip(found.actual)
                        .map(|(one, other)| format!("\n  Expected: {one}\n  Printed:  {other}"));
                    *fault = Some(found.summary + &lines.unwrap_or_default());
                }
                Status::Unsure(question) => *fault = Some(question.question),
                _ => *fault = Some("It hung.".into()),
            }
        }
    }
    Ok(faults)
}

pub fn add_examples(
    lab: &mut Lab,
    examples: &[Example],
    solution: &Solution,
    handout: &Handout,
) -> Result<()> {
    let test = |example: &Example| Test {
        transcript: example.as_written.clone().unwrap_or_else(|| {
            example
                .recording
                .transcript(&|code| handout.exit_code(code))
        }),
        description: format!(
            "line {}: {}",
            example.line,
            example.recording.plan.describe()
        ),
    };
    let tests = Vec::from_iter(examples.iter().map(test));
    for (example, fault) in examples.iter().zip(faults(&tests, solution)?) {
        let cause = match (&example.as_written, &example.recording.drawn.unsteered) {
            (Some(_), _) => "does not pass this transcript".into(),
            (_, Some(name)) => format!(
                "does not repeat itself, since it uses {}",
                sanitize::line(name)
            ),
            _ => "does not repeat itself: it gave this example once, and then did not".into(),
        };
        if let Some(fault) = fault {
            bail!(Disagreement(format!(
                "{}:{}: the solution {cause}.\n  {fault}",
                handout.name, example.line
            )));
        }
    }
    lab.examples.extend(tests);
    Ok(())
}

/// Adds at most `room` tests. Where there are more runs, some that only call functions share one.
pub fn add_hidden(
    lab: &mut Lab,
    found: Vec<Hidden>,
    room: usize,
    solution: &Solution,
    handout: &Handout,
) -> Result<()> {
    let can_share = |run: &Recording| {
        run.plan.has_calls() && run.plan.draws.is_empty() && run.writes.is_empty()
    };
    let mut tests: Vec<(Recording, Vec<String>)> = Vec::new();
    for Hidden { run, reason } in found {
        let description = format!("{} ({})", run.plan.describe(), sanitize::line(&reason));
        let first_call = |run: &Recording| match run.plan.script.first() {
            Some(Then::Call(call)) => call.request.called().map(String::from),
            _ => None,
        };
        let is_full = tests.len() == room;
        let alike = tests.iter_mut().filter(|it| {
            can_share(&it.0) && can_share(&run) && first_call(&it.0) == first_call(&run)
        });
        match alike.min_by_key(|it| it.1.len()) {
            _ if !is_full => tests.push((run, vec![description])),
            Some((shared, descriptions)) => {
                shared.steps.extend(run.steps);
                descriptions.push(description);
            }
            None => {}
        }
    }
    let test = |(run, descriptions): (Recording, Vec<String>)| Test {
        transcript: run.transcript(&|code| handout.exit_code(code)),
        description: match descriptions.len() - 1 {
            0 => descriptions[0].clone(),
            more => format!("{}, and {more} more", descriptions[0]),
        },
    };
    let mut tests = Vec::from_iter(tests.into_iter().map(test));
    tests.retain(|it| transcript::read(it.transcript.as_bytes(), false).is_ok());
    let mut faults = faults(&tests, solution)?.into_iter();
    tests.retain(|_| faults.next() == Some(None));
    lab.hidden.extend(tests);
    Ok(())
}
