//! The solution as functions to call, and as a main program. Each is built apart.

use std::collections::BTreeSet;

use anyhow::Result;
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

/// The sides that the handout has a use for, each with what it makes of the handout.
pub fn both(job: &Job, handout: &Handout) -> Result<Vec<Side>> {
    let (with_calls, runs): (Vec<&Sample>, _) = handout
        .samples
        .iter()
        .partition(|it| !called_in(it).is_empty());
    let build = |functions: BTreeSet<String>| -> Result<Side> {
        (job.progress)("Building the solution");
        let mut solution = Solution::build(job, &handout.words, &functions, None)?;
        solution.files = data::named_in([&solution.source.text, &handout.words], job)?;
        Ok(Side {
            solution,
            functions,
            settled: Settled::default(),
        })
    };
    let try_out = |side: &mut Side, samples: &[&Sample]| {
        for sample in samples {
            // Each further run of a solution that hangs would take the whole time limit again.
            if side
                .settled
                .mismatches
                .iter()
                .all(|it| !it.recording.state.is_stopped())
            {
                (job.progress)(&format!("Trying line {} of the handout", sample.line));
                side.settled.add(&side.solution, sample)?;
            }
        }
        anyhow::Ok(())
    };
    let mut sides = Vec::new();
    if !with_calls.is_empty() {
        let mut side = build(with_calls.iter().flat_map(|it| called_in(it)).collect())?;
        match side.solution.cannot_be_called()? {
            Some(why) => side
                .settled
                .left_out
                .extend(with_calls.iter().map(|it| (it.line, why.clone()))),
            None => try_out(&mut side, &with_calls)?,
        }
        sides.push(side);
    }
    let has_calls = sides
        .iter()
        .any(|it| !it.settled.examples.is_empty() || it.settled.disagreement().is_some());
    let mut side = match build(BTreeSet::new()) {
        // Functions need no main program.
        Err(_) if has_calls || (runs.is_empty() && !sides.is_empty()) => return Ok(sides),
        side => side?,
    };
    try_out(&mut side, &runs)?;
    if !has_calls && side.settled.examples.is_empty() && side.settled.disagreement().is_none() {
        try_out(&mut side, &Vec::from_iter(&handout.prose))?;
    }
    sides.push(side);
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
