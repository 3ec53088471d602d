//! Checks a program against transcripts: its text, and that text's place between the inputs.

mod compare;
mod explain;
mod free_choice;
mod loose;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::conversation::{Conversation, Exit, Launch, Pace, State, Timing};
use crate::findings::{Check, Findings, Log, Method, Status};
use crate::transcript::{Named, Then};
use crate::{parallel, visible};
use compare::Comparison;
pub use compare::Mode;

const RERUNS: usize = 2;

/// How one transcript went.
struct Outcome {
    status: Status,
    note: Option<String>,
    hung: bool,
    timing: Timing,
}

/// The findings before anything has run: one check of one point for each transcript.
pub fn blank(subject: &str, transcripts: &[Named]) -> Findings {
    let check = |named: &Named| {
        let name = visible::escape(&named.name);
        let status = Status::NotRun("the program was not run".into());
        Check {
            id: name.clone(),
            title: name,
            points: 1,
            status,
        }
    };
    Findings::new(
        Method::Diff,
        subject,
        transcripts.iter().map(check).collect(),
    )
}

pub fn diff(
    subject: &str,
    transcripts: &[Named],
    mode: Mode,
    program: &dyn Launch,
) -> Result<Findings> {
    // Each further run of a program that hangs would take the whole time limit again.
    let outcomes = parallel::map_until(
        transcripts,
        if transcripts.len() > 1 {
            parallel::cores()
        } else {
            1
        },
        |named| attempt(named, mode, program),
        |outcome| outcome.as_ref().map_or(true, |outcome| outcome.hung),
    );
    let mut findings = blank(subject, transcripts);
    let mut outcomes = outcomes.into_iter();
    for check in &mut findings.checks {
        let Some(outcome) = outcomes.next().transpose()? else {
            check.status = Status::NotRun("the program hung on an earlier transcript".into());
            continue;
        };
        check.status = outcome.status;
        findings
            .notes
            .extend(outcome.note.map(|note| format!("{}: {note}", check.title)));
        findings.used_fallback |= outcome.timing != Timing::Seen;
    }
    let mut unworded = transcripts.iter().filter_map(|named| named.exercise);
    if let Some(exercise) = unworded.find(|exercise| exercise.stage().is_none()) {
        findings.notes.push(format!(
            "This exercise fixes no prompts, so the wording is ours. \
             `pencil-check judge {exercise}` accepts any wording."
        ));
    }
    Ok(findings)
}

/// An answer typed during a pause puts what follows on its wrong side, which can pass a wrong
/// program or fail a right one. The driver has then learnt the pause, so another run is surer.
fn attempt(named: &Named, mode: Mode, program: &dyn Launch) -> Result<Outcome> {
    let run = || follow(named, mode, &mut *program.launch(Pace::Patient)?);
    let mut outcome = run()?;
    for _ in 0..RERUNS {
        if outcome.timing == Timing::Early && !outcome.hung {
            outcome = run()?;
        }
    }
    Ok(outcome)
}

/// Runs the program through one transcript, up to the first difference.
fn follow(named: &Named, mode: Mode, program: &mut dyn Conversation) -> Result<Outcome> {
    let mut log = Log::default();
    let mut outcome = Outcome {
        status: Status::Passed,
        note: None,
        hung: false,
        timing: Timing::Seen,
    };
    for (index, step) in named.transcript.steps.iter().enumerate() {
        let compare = |output: &[u8]| {
            let mut comparison = Comparison::new(&named.transcript, index, output, mode);
            let choice = named
                .exercise
                .and_then(|exercise| free_choice::find(exercise, &mut comparison));
            (comparison, choice)
        };
        let mut reply = program.listen(&|output| compare(output).0.needs_no_more(&step.then))?;
        let (comparison, choice) = compare(&reply.output);
        let diverged = choice.as_ref().is_some_and(|choice| choice.ends_example);
        outcome.note = choice.map(|choice| choice.note);

        let same_text = diverged || comparison.difference().is_none();
        if same_text && step.then == Then::Wait {
            reply.confirm_wait(program)?;
        }
        let right_state = match step.then {
            _ if diverged => reply.mishap().is_none(),
            Then::End => reply.state == State::Ended(Exit::Code(0)),
            Then::Type(_) | Then::Wait => reply.state == State::Waiting,
        };
        if !same_text || !right_state || reply.unread {
            let inferred = program.timing() != Timing::Seen;
            let failure = explain::Failure {
                named,
                index,
                mode,
                reply: &reply,
                comparison,
                same_text,
                inferred,
            };
            outcome.status = Status::Failed(failure.explain(log));
            outcome.hung = reply.state.is_hang();
            outcome.note = None;
            break;
        }
        log.printed(&reply.output);
        match &step.then {
            Then::Type(answer) if !diverged => {
                log.typed(answer);
                program.type_line(answer)?;
            }
            _ => break,
        }
    }
    Ok(Outcome {
        timing: program.timing(),
        ..outcome
    })
}
