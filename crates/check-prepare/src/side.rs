//! The solution as functions to call, and as a main program. Each is built apart.

use std::collections::BTreeSet;

use anyhow::Result;
use check_languages::CompileError;
use check_transcripts::transcript;

use crate::data;
use crate::handout::{Handout, Sample, Shown};
use crate::job::Job;
use crate::settle::Settled;
use crate::solution::Solution;

pub struct Side {
    pub solution: Solution,
    /// Those that the handout calls. The main program's side has none.
    pub functions: BTreeSet<String>,
    pub settled: Settled,
}

impl Side {
    fn build(job: &Job, handout: &Handout, functions: BTreeSet<String>) -> Result<Self> {
        (job.progress)("Building the solution");
        let mut solution = Solution::build(job, &handout.words, &functions, None)?;
        solution.files = data::named_in([&solution.source.text, &handout.words], job)?;
        Ok(Self {
            solution,
            functions,
            settled: Settled::default(),
        })
    }

    /// There is none without a sample.
    fn of_calls(job: &Job, handout: &Handout, samples: &[&Sample]) -> Result<Option<Self>> {
        if samples.is_empty() {
            return Ok(None);
        }
        let functions = samples.iter().flat_map(|it| called_in(it)).collect();
        let mut side = Self::build(job, handout, functions)?;
        match side.solution.cannot_be_called()? {
            Some(why) => side.leave_out(samples, &why),
            None => side.try_out(job, samples)?,
        }
        Ok(Some(side))
    }

    fn leave_out(&mut self, samples: &[&Sample], why: &str) {
        let reasons = samples.iter().map(|it| (it.line, why.into()));
        self.settled.left_out.extend(reasons);
    }

    fn try_out(&mut self, job: &Job, samples: &[&Sample]) -> Result<()> {
        for sample in samples {
            // Each further run of a solution that hangs would take the whole time limit again.
            let mismatches = &self.settled.mismatches;
            if mismatches.iter().all(|it| !it.recording.state.is_stopped()) {
                (job.progress)(&format!("Trying line {} of the handout", sample.line));
                self.settled.add(&self.solution, sample)?;
            }
        }
        Ok(())
    }

    /// A pair that is no example shows no fault, and one that is replaces what was said of its two blocks.
    fn try_pairs(&mut self, job: &Job, pairs: &[Sample]) -> Result<()> {
        for pair in pairs {
            let (mismatches, examples) =
                (self.settled.mismatches.len(), self.settled.examples.len());
            self.try_out(job, &[pair])?;
            self.settled.mismatches.truncate(mismatches);
            if let Shown::InputAndOutput(_, output) = &pair.shown
                && self.settled.examples.len() > examples
            {
                self.settled
                    .forget(|line| (pair.line..=output.line).contains(&line));
            }
        }
        Ok(())
    }

    /// Whether it has an example, or a place at which the handout or the solution is wrong.
    fn has_a_finding(&self) -> bool {
        !self.settled.examples.is_empty() || self.settled.disagreement().is_some()
    }
}

/// The sides that the handout has a use for, each with what it makes of the handout.
pub fn both(job: &Job, handout: &Handout) -> Result<Vec<Side>> {
    let (with_calls, runs): (Vec<&Sample>, _) = handout
        .samples
        .iter()
        .partition(|it| !called_in(it).is_empty());
    let mut sides = Vec::from_iter(Side::of_calls(job, handout, &with_calls)?);
    let has_calls = sides.iter().any(Side::has_a_finding);
    match Side::build(job, handout, BTreeSet::new()) {
        Ok(mut side) => {
            side.try_out(job, &runs)?;
            if !has_calls && !side.has_a_finding() {
                side.try_out(job, &Vec::from_iter(&handout.prose))?;
            }
            if !has_calls && !side.has_a_finding() {
                side.try_pairs(job, &handout.doubtful_pairs)?;
            }
            sides.push(side);
        }
        // Functions need no main program.
        Err(_) if has_calls || (runs.is_empty() && !sides.is_empty()) => {}
        Err(error) if error.is::<CompileError>() => return Err(error),
        Err(error) => {
            let mut side = Side::build(job, handout, [String::new()].into()).or(Err(error))?;
            side.leave_out(
                &runs,
                "it is no call with plain values, and the solution has no main program",
            );
            sides.push(side);
        }
    }
    if !sides.iter().any(Side::has_a_finding)
        && let Some(side) = Side::of_calls(job, handout, &Vec::from_iter(&handout.doubtful_calls))?
        && side.has_a_finding()
    {
        let is_taken = |line| side.settled.examples.iter().any(|it| it.line == line);
        sides.iter_mut().for_each(|it| it.settled.forget(is_taken));
        sides.push(side);
    }
    Ok(sides)
}

/// The names that a sample calls.
fn called_in(sample: &Sample) -> BTreeSet<String> {
    match &sample.shown {
        Shown::Calls(calls) => calls
            .iter()
            .map(|it| {
                it.call
                    .as_ref()
                    .ok()
                    .and_then(|it| it.request.called())
                    .unwrap_or("")
                    .into()
            })
            .collect(),
        Shown::Transcript(text) => {
            transcript::read(text.as_bytes(), false).map_or(BTreeSet::new(), |it| it.asks_for)
        }
        _ => BTreeSet::new(),
    }
}
