//! Checks a program against transcripts: its text, and that text's place between the inputs.
//!
//! `follow` takes a run through a transcript, and `compare` one reply, `line` by `line`. `explain` words a
//! difference, `causes` looks for one that lies in the transcript, and `settings` for one that
//! lies in a machine's. `like` works the other way round: it learns from a right program which
//! lines of a handout are answers.
//!
//! `calls` follows a transcript with calls. `values` compares what they return, and `slips` words that.

mod calls;
mod causes;
mod compare;
mod explain;
mod follow;
pub mod like;
mod line;
mod loose;
mod settings;
mod slips;
#[cfg(test)]
mod tests;
mod values;

use anyhow::Result;
use check_model::conversation::{Launch, Pace, Timing};
use check_model::findings::{Check, Findings, Method, Status};
use check_model::{Checker, Definition, Needs, SourceFacts, TranscriptText};
use check_util::{parallel, sanitize};
use follow::{Follower, TranscriptResult};
pub use line::Mode;

use crate::built_in::BuiltIn;
use crate::transcript::NamedTranscript;

const RERUNS: usize = 2;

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
        // Each further run of a main program that hangs would take the whole time limit again. Those
        // with calls come first, so that this costs them nothing.
        let mut order = Vec::from_iter(0..self.transcripts.len());
        order.sort_by_key(|at| !self.transcripts[*at].transcript.has_calls);
        let results = parallel::map_until(
            &order,
            threads,
            |at| attempt(&self.transcripts[*at], self.mode, source, program),
            |result| result.as_ref().map_or(true, |result| result.hung),
        );
        let mut findings = Findings::new(Method::Diff, "", self.checks());
        let mut results = results.into_iter();
        for at in order {
            let check = &mut findings.checks[at];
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

    fn need(&self, needs: &mut Needs) {
        for NamedTranscript { transcript, .. } in &self.transcripts {
            needs.main_program |= !transcript.has_calls;
            needs.functions.extend(transcript.asks_for.iter().cloned());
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
    let run = || match named.transcript.has_calls {
        true => calls::follow(named, mode, source, program),
        false => Follower::new(named, mode, source, &mut *program.launch(Pace::Patient)?)
            .follow_main_program(),
    };
    let mut result = run()?;
    for _ in 0..RERUNS {
        if result.timing == Timing::Early && !result.hung {
            result = run()?;
        }
    }
    Ok(result)
}
