//! Checks a program against transcripts: its text, and that text's place between the inputs.
//!
//! `compare` follows one reply through a transcript, `line` by `line`. `explain` words a
//! difference, `causes` looks for one that lies in the transcript, and `settings` for one that
//! lies in a machine's. `like` works the other way round: it learns from a right program which
//! lines of a handout are answers.

mod causes;
mod compare;
mod explain;
pub mod like;
mod line;
mod loose;
mod settings;
#[cfg(test)]
mod tests;

use anyhow::Result;
use check_model::conversation::{Conversation, Exit, Launch, Pace, State, Timing};
use check_model::findings::{Check, Findings, Log, Method, Status};
use check_model::{Checker, Definition, SourceFacts, TranscriptText};
use check_util::{parallel, sanitize};
use compare::Comparison;
pub use line::Mode;

use crate::built_in::BuiltIn;
use crate::transcript::{NamedTranscript, Then};

const RERUNS: usize = 2;

/// How one transcript went.
struct TranscriptResult {
    status: Status,
    note: Option<String>,
    hung: bool,
    timing: Timing,
}

/// Has one check of one point for each transcript.
pub struct TranscriptChecker {
    pub transcripts: Vec<NamedTranscript>,
    pub mode: Mode,
}

impl Checker for TranscriptChecker {
    fn checks(&self) -> Vec<Check> {
        let names = self.transcripts.iter().map(|it| sanitize::escape(&it.name));
        names
            .map(|name| Check::not_run(&name, &name, 1.into()))
            .collect()
    }

    fn check(
        &self,
        program: &dyn Launch,
        source: &dyn SourceFacts,
        threads: usize,
    ) -> Result<Findings> {
        // Each further run of a program that hangs would take the whole time limit again.
        let results = parallel::map_until(
            &self.transcripts,
            threads,
            |named| attempt(named, self.mode, source, program),
            |result| result.as_ref().map_or(true, |result| result.hung),
        );
        let mut findings = Findings::new(Method::Diff, "", self.checks());
        let mut results = results.into_iter();
        for check in &mut findings.checks {
            let Some(result) = results.next().transpose()? else {
                check.status = Status::NotRun("the program hung on an earlier transcript".into());
                continue;
            };
            check.status = result.status;
            let note = result.note.map(|note| format!("{}: {note}", check.title));
            findings.notes.extend(note);
            findings.used_fallback |= result.timing != Timing::Seen;
        }
        let note = self.transcripts.iter().find_map(|it| it.exercise?.note());
        findings.notes.extend(note);
        Ok(findings)
    }

    fn define<'a>(&'a self, definition: &mut Definition<'a>) {
        for named in &self.transcripts {
            definition.exercise = definition.exercise.or(named.exercise.map(BuiltIn::name));
            definition.transcripts.push(TranscriptText {
                name: &named.name,
                file: &named.file,
                settings: format!("{:?}\n{}", self.mode, named.transcript.settings()),
                text: named.transcript.text(),
            });
        }
    }

    fn extra_output(&self) -> usize {
        let sizes = self.transcripts.iter().map(|it| it.transcript.text().len());
        2 * sizes.max().unwrap_or(0)
    }
}

/// Runs a transcript again if the fallback typed an answer during a pause, which can pass a wrong
/// program or fail a right one. The driver then knows how long the pause is, and waits longer.
fn attempt(
    named: &NamedTranscript,
    mode: Mode,
    source: &dyn SourceFacts,
    program: &dyn Launch,
) -> Result<TranscriptResult> {
    let run = || follow(named, mode, source, &mut *program.launch(Pace::Patient)?);
    let mut result = run()?;
    for _ in 0..RERUNS {
        if result.timing == Timing::Early && !result.hung {
            result = run()?;
        }
    }
    Ok(result)
}

/// Runs the program through one transcript, up to the first difference.
fn follow(
    named: &NamedTranscript,
    mode: Mode,
    source: &dyn SourceFacts,
    program: &mut dyn Conversation,
) -> Result<TranscriptResult> {
    let (mut log, mut from, mut answered) = (Log::default(), named.transcript.start(), None);
    let (mut status, mut note, mut hung) = (Status::Passed, None, false);
    let mut has_input = true;
    loop {
        let compare = |output: &[u8], waits| Comparison::new(named, &from, output, mode, waits);
        let mut reply = match has_input {
            true => program.listen(&|output| compare(output, true).needs_no_more(output))?,
            false => program.listen_to_the_end()?,
        };
        let comparison = compare(&reply.output, has_input && reply.state == State::Waiting);
        if comparison.then() == Some(&Then::Wait) {
            reply.confirm_wait(program)?;
        }
        let is_right = match comparison.then() {
            _ if comparison.has_left_example() => reply.failure().is_none(),
            None => false,
            Some(Then::End) => reply.state == State::Ended(Exit::Code(0)),
            Some(_) => reply.state == State::Waiting,
        };
        if !is_right || reply.unread {
            let failure = explain::Failure {
                named,
                from: &from,
                answered,
                mode,
                reply: &reply,
                comparison,
                source,
                inferred: program.timing() != Timing::Seen,
            };
            (status, note, hung) = (failure.explain(log), None, reply.state.is_hang());
            break;
        }
        if let Some(choice) = &comparison.choice {
            note = Some(choice.note.clone());
        }
        log.printed(reply.shown_lines());
        match comparison.then() {
            Some(Then::Type(answer)) => {
                log.typed(answer);
                program.type_line(answer)?;
                answered = Some((answer.clone(), comparison.place.number));
            }
            Some(Then::EndInput) => {
                log.typed(b"(the end of input)");
                has_input = false;
            }
            _ => break,
        }
        from = comparison.place.after;
    }
    Ok(TranscriptResult {
        status,
        note,
        hung,
        timing: program.timing(),
    })
}
