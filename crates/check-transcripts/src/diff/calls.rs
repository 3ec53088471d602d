//! Takes a program's harness through a transcript with calls.

use anyhow::Result;
use check_model::calls::{Answer, Request, Signature};
use check_model::conversation::{Launch, Pace, Start, State};
use check_model::findings::{Fault, Status};
use check_model::{CannotCall, Harness, SourceFacts};
use check_util::sanitize;

use super::follow::{Follower, LastReply, TranscriptResult};
use super::line::Mode;
use super::slips::{Ended, Slip};
use super::values::Likeness;
use crate::transcript::{Call, Cursor, Item, NamedTranscript, Outcome, Then};

pub fn follow(
    named: &NamedTranscript,
    mode: Mode,
    source: &dyn SourceFacts,
    program: &dyn Launch,
    start: &Start,
) -> Result<TranscriptResult> {
    let mut harness = match Harness::start_as(program, start, Pace::Patient)? {
        Ok(harness) => harness,
        Err(CannotCall::NoHarness(reason) | CannotCall::NotLoaded(reason)) => {
            return Ok(TranscriptResult::unsure(format!(
                "Are the functions right? {reason}"
            )));
        }
    };
    let mut follower = Follower::new(named, mode, source, &mut *harness.run);
    let (mut status, mut asked_for) = (Status::Passed, Vec::new());
    let mut hung = false;
    let mut rest = named.transcript.start();
    while let (Status::Passed, Some((call, line))) = (&status, next_call(&mut rest)) {
        let outcome = outcome_of(rest.clone());
        follower.from = rest.clone();
        follower.log.called(&call.text);
        follower.program.send(&Request {
            // Where lines should be printed, the value shows if they are returned in their place.
            wants_value: outcome.is_some() || rest.clone().next_printed_lines().next().is_some(),
            exception: match &outcome {
                Some(Outcome::Raises(name)) => name.clone(),
                _ => None,
            },
            ..call.request.clone()
        })?;
        let last = follower.converse(&|state| state == State::Answered)?;
        hung = last.reply.state.is_hang();

        // What goes wrong with a variable may come from any call before.
        let variables = call.request.variables();
        let since = if variables.is_empty() {
            asked_for.len()
        } else {
            0
        };
        asked_for.extend(
            call.request
                .called()
                .into_iter()
                .chain(variables)
                .map(String::from),
        );
        let suspects = match last.reply.answer() {
            Some(Answer::WrongArguments(_)) => Vec::new(),
            Some(Answer::Missing(_)) => Vec::from_iter(call.request.called()),
            _ => Vec::from_iter(asked_for[since..].iter().map(String::as_str)),
        };
        status = match rule(
            &mut follower,
            last,
            (&call, line),
            outcome.as_ref(),
            &harness.functions,
        ) {
            Status::Failed(fault) => match source.left_out(&suspects) {
                Some(reason) => {
                    let question = format!(
                        "Is it right in the whole program? {} {reason}",
                        fault.summary
                    );
                    Status::Unsure(fault.as_question(question))
                }
                None => Status::Failed(fault),
            },
            status => status,
        };
    }
    if matches!(status, Status::Passed) {
        status = follower.check_files()?;
    }
    Ok(follower.result(status, hung))
}

/// Moves on to after the next call, and returns that with its line.
fn next_call(rest: &mut Cursor) -> Option<(Call, usize)> {
    loop {
        match rest.read() {
            (Item::Then(Then::Call(call)), line) => return Some((*call, line)),
            (Item::Then(Then::End), _) => return None,
            _ => {}
        }
    }
}

fn outcome_of(mut after_call: Cursor) -> Option<Outcome> {
    loop {
        match after_call.read().0 {
            Item::Then(Then::Outcome(outcome)) => return Some(outcome),
            Item::Then(Then::Call(_) | Then::End) => return None,
            _ => {}
        }
    }
}

fn rule<'a>(
    follower: &mut Follower<'a>,
    last: LastReply<'a>,
    (call, line): (&Call, usize),
    outcome: Option<&Outcome>,
    functions: &[Signature],
) -> Status {
    let missing_line = last
        .comparison
        .expected()
        .filter(|_| last.comparison.actual().is_none());
    let ended = last.reply.answer().map(|answer| Ended {
        call,
        outcome,
        answer,
        output: &last.reply.output,
        missing_line: missing_line.map(|line| line.text()),
        functions,
        likeness: Likeness {
            absolute: follower.named.tolerance,
            ..Likeness::USUAL
        },
    });
    let slip = ended.and_then(|ended| ended.slip());
    let slip = slip.filter(|slip| last.is_right || slip.explains_output);
    if slip.is_none() && !last.is_right {
        return follower.explain(last);
    }
    follower.log.printed(last.reply.shown_lines());
    slip.map_or(Status::Passed, |slip| as_status(slip, line, follower))
}

fn as_status(slip: Slip, line: usize, follower: &Follower) -> Status {
    let safe = |text: String| sanitize::block(&text, 1);
    let fault = Fault {
        expected: slip.expected,
        actual: slip.actual,
        hint: slip.hint.map(safe),
        for_author: slip.for_author.map(safe),
        ..(follower.log).fault(safe(format!("Line {line}: {}.", slip.happened)))
    };
    match slip.question {
        Some(question) => {
            Status::Unsure(fault.as_question(format!("{} {}", safe(question), fault.summary)))
        }
        None => Status::Failed(fault),
    }
}
