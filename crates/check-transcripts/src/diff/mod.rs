//! Checks a program against transcripts: its text, and that text's place between the inputs.
//!
//! `follow` takes a run through a transcript, and `compare` one reply, `line` by `line`. `explain` words a
//! difference, `causes` looks for one that lies in the transcript, and `settings` for one that
//! lies in a machine's. `like` works the other way round: it learns from a right program which
//! lines of a handout are answers.
//!
//! `calls` follows a transcript with calls. `values` compares what they return, and `slips` words that.
//! `draws` follows one with chance, `written` compares its files, and `numbers` its decimals.

mod calls;
mod causes;
mod compare;
mod draws;
mod explain;
mod follow;
pub mod like;
mod line;
mod loose;
mod numbers;
mod settings;
mod slips;
#[cfg(test)]
mod tests;
mod values;
mod written;

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use check_model::conversation::{Draw, Launch, Pace, Start, Timing};
use check_model::findings::{Check, Findings, Method, Status};
use check_model::{Checker, Definition, Needs, SourceFacts, TranscriptText};
use check_util::{parallel, sanitize};
use follow::{Follower, TranscriptResult};
pub use line::Mode;
pub use numbers::as_expected;
pub use values::{Likeness, bare};

use crate::built_in::BuiltIn;
use crate::chance;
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
        let (mut results, mut has_hung) = (HashMap::new(), false);
        // The hidden ones come last, so that no run which a student sees can have learnt of them.
        for (is_hidden, has_calls) in [(false, true), (false, false), (true, true), (true, false)] {
            let kind = |at: &usize| {
                (
                    self.transcripts[*at].is_hidden,
                    self.transcripts[*at].transcript.has_calls,
                )
            };
            // Each further run of a main program that hangs would take the whole time limit again.
            let is_due =
                |at: &usize| kind(at) == (is_hidden, has_calls) && (has_calls || !has_hung);
            let due = Vec::from_iter((0..self.transcripts.len()).filter(is_due));
            let is_last = |result: &Result<TranscriptResult>| {
                result.as_ref().map_or(true, |it| it.hung && !has_calls)
            };
            let attempt = |at: &usize| attempt(&self.transcripts[*at], self.mode, source, program);
            for (at, result) in due
                .iter()
                .zip(parallel::map_until(&due, threads, attempt, is_last))
            {
                has_hung |= is_last(&result);
                results.insert(*at, result?);
            }
        }
        let mut findings = Findings::new(Method::Diff, "", self.checks());
        for (at, check) in findings.checks.iter_mut().enumerate() {
            let Some(result) = results.remove(&at) else {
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
            let prompts = named.free_prompts.as_ref().map(BTreeSet::from_iter);
            let further = match named.tolerance > 0.0 || prompts.is_some() {
                true => format!("\n{} {prompts:?}", named.tolerance),
                false => String::new(),
            };
            definition.transcripts.push(TranscriptText {
                name: &named.name,
                file: &named.file,
                settings: format!("{:?}\n{}{further}", self.mode, named.transcript.settings()),
                text: named.transcript.text(),
            });
        }
    }

    fn need(&self, needs: &mut Needs) {
        for NamedTranscript { transcript, .. } in &self.transcripts {
            needs.chance |= !transcript.conditions.draws.is_empty();
            needs.main_program |= !transcript.has_calls;
            needs.functions.extend(transcript.asks_for.iter().cloned());
        }
    }

    fn extra_output(&self) -> usize {
        let sizes = self.transcripts.iter().map(|it| it.transcript.text().len());
        2 * sizes.max().unwrap_or(0)
    }
}

fn attempt(
    named: &NamedTranscript,
    mode: Mode,
    source: &dyn SourceFacts,
    program: &dyn Launch,
) -> Result<TranscriptResult> {
    let start = named.transcript.conditions.start();
    let run = |draws: &[Draw]| {
        let draws = if draws.is_empty() {
            Vec::new()
        } else {
            chance::padded(draws)
        };
        run_once(
            named,
            mode,
            source,
            program,
            &Start {
                draws,
                ..start.clone()
            },
        )
    };
    match start.draws.is_empty() {
        true => run(&[]),
        false => draws::follow(&start.draws, source, &run),
    }
}

/// It runs again if the fallback typed an answer during a pause, which can pass a wrong program or
/// fail a right one. The driver then knows how long the pause is, and waits longer.
fn run_once(
    named: &NamedTranscript,
    mode: Mode,
    source: &dyn SourceFacts,
    program: &dyn Launch,
    start: &Start,
) -> Result<TranscriptResult> {
    let run = || {
        if named.transcript.has_calls {
            return calls::follow(named, mode, source, program, start);
        }
        match program.launch_as(start, Pace::Patient)? {
            Ok(mut run) => Follower::new(named, mode, source, &mut *run).follow_main_program(),
            Err(reason) => Ok(TranscriptResult::unsure(format!(
                "Is the program right? {reason}"
            ))),
        }
    };
    let mut result = run()?;
    for _ in 0..RERUNS {
        if result.timing == Timing::Early && !result.hung {
            result = run()?;
        }
    }
    Ok(result)
}
