//! Makes an assignment out of a handout and a solution. `docs/prepare.md` says what it does.
//!
//! - `handout` finds all that may be an example, and `settle` lets the `solution` decide. Each run
//!   of that is a `recording`. `data` finds the files that it needs.
//! - `hidden` varies the examples, with leads from the solution's `source`.
//! - `confirm` turns the runs into transcripts, and has the checker confirm that the solution passes them.
//! - The result is a `lab`, or a `refusal`.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![cfg(unix)]
#![allow(missing_docs, reason = "an internal crate")]

mod confirm;
mod data;
mod handout;
mod hidden;
mod lab;
mod recording;
mod refusal;
mod settle;
mod solution;
mod source;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use check_run::sandbox::Containment;
use check_transcripts::transcript;
use check_util::sanitize;
use handout::{Handout, Sample, Shown};
pub use lab::{Lab, ensure_new};
pub use refusal::Disagreement;
use settle::Settled;
use solution::Solution;

const MAX_HIDDEN: usize = 12;

/// A call is quick, so one hidden test may make so many.
const CALLS_IN_ONE: usize = 3;

pub struct Job<'a> {
    pub handout: &'a Path,
    pub solution: &'a Path,
    pub has_free_prompts: bool,
    pub time: Duration,
    pub containment: Option<&'a Containment>,
    /// It is told of each step.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

/// The solution as a main program, or as functions to call, with what it makes of the handout.
struct Side {
    solution: Solution,
    functions: BTreeSet<String>,
    settled: Settled,
}

pub fn prepare(job: &Job) -> Result<Lab> {
    let handout = Handout::open(job.handout)?;
    let (mut sides, mut lab) = (sides(job, &handout)?, Lab::default());
    refuse_if_need_be(&sides, &handout)?;
    for Side {
        solution, settled, ..
    } in &mut sides
    {
        data::keep_the_needed(solution, &mut Vec::from_iter(&mut settled.examples))?;
        lab.files.extend(
            solution
                .files
                .iter()
                .filter_map(|(path, bytes)| Some((path.clone(), bytes.clone()?))),
        );
        lab.left_out.append(&mut settled.left_out);
        let why = |it: &settle::Mismatch| {
            format!(
                "it is no whole run of the solution, which here {}",
                it.difference.done
            )
        };
        lab.left_out
            .extend(settled.mismatches.iter().map(|it| (it.line, why(it))));
    }
    lab.left_out.sort();
    sides.retain(|it| !it.settled.examples.is_empty());
    choose_how_to_compare(&mut lab, &mut sides, job);

    for Side {
        solution,
        functions,
        settled,
    } in &sides
    {
        (job.progress)("Checking the solution against the examples");
        confirm::add_examples(&mut lab, &settled.examples, solution, &handout)?;
        let nudges = hidden::ties::NUDGES
            .into_iter()
            .filter(|_| hidden::ties::rounds(solution));
        let mut nudged = Vec::from_iter(
            nudges.flat_map(|it| Solution::build(job, &handout.words, functions, Some(it))),
        );
        nudged
            .iter_mut()
            .for_each(|it| it.files = solution.files.clone());

        // A file that one transcript brings would be missing in its variations.
        let examples = settled.examples.iter().filter(|it| {
            !it.as_written
                .as_ref()
                .is_some_and(|it| it.contains("@file"))
        });
        let mut runs = Vec::new();
        for example in examples {
            runs.extend(solution.one_call_at_a_time(&example.recording)?);
        }
        let examples = Vec::from_iter(&runs);
        let (room, progress) = (MAX_HIDDEN / sides.len(), |run: &str| {
            (job.progress)(&format!("Trying a hidden test: {run}"))
        });
        let most = if functions.is_empty() {
            room
        } else {
            room * CALLS_IN_ONE
        };
        if !examples.is_empty() {
            let found = hidden::find(&examples, &handout, solution, &nudged, most, &progress)?;
            (job.progress)("Checking the solution against the hidden tests");
            confirm::add_hidden(&mut lab, found, room, solution, &handout)?;
        }
    }
    if lab.hidden.is_empty() {
        lab.notes.push("There are no hidden tests: no other input was found that is surely fair. A program that only prints the examples will pass.".into());
    }
    Ok(lab)
}

fn sides(job: &Job, handout: &Handout) -> Result<Vec<Side>> {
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
                .all(|it| !it.recording.state.is_hang())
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
        Err(_) if has_calls => return Ok(sides),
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

fn refuse_if_need_be(sides: &[Side], handout: &Handout) -> Result<()> {
    let has_examples = sides.iter().any(|it| !it.settled.examples.is_empty());
    let mismatches = sides.iter().flat_map(|it| &it.settled.mismatches);
    let hang = mismatches.clone().find(|it| it.recording.state.is_hang());
    let nearest = mismatches
        .rev()
        .max_by_key(|it| it.difference.agreed)
        .filter(|_| !has_examples);
    if let Some(mismatch) = sides
        .iter()
        .find_map(|it| it.settled.disagreement())
        .or(hang)
        .or(nearest)
    {
        let review = sides
            .iter()
            .find_map(|it| it.solution.program.review_reason());
        match review.filter(|_| mismatch.recording.failure.is_some()) {
            Some(reason) => bail!("the solution does not run here: {reason}"),
            None => bail!(Disagreement::at(mismatch, &handout.name)),
        }
    } else if !has_examples {
        let left_out = sides.iter().flat_map(|it| &it.settled.left_out);
        let reasons = String::from_iter(left_out.map(|(line, why)| {
            format!(
                "\n  Line {line} is left out: {}",
                sanitize::wide_block(why, 1, 200)
            )
        }));
        bail!(
            "{} has no example of this solution. Paste a run of it between two lines of ```{reasons}",
            handout.name
        );
    }
    Ok(())
}

fn choose_how_to_compare(lab: &mut Lab, sides: &mut [Side], job: &Job) {
    let examples = || sides.iter().flat_map(|it| &it.settled.examples);
    if let Some(example) = examples().find(|it| it.has_other_spaces) {
        lab.is_loose = true;
        lab.notes.push(format!("The example at line {} has other spaces than the solution prints. So the assignment has compare = \"loose\", which also forgives letter case and punctuation.", example.line));
    }
    if let Some(example) = examples().find(|it| it.has_own_prompts && !job.has_free_prompts) {
        lab.notes.push(format!("The solution prints prompts that the example at line {} lacks. So the assignment has prompts = \"free\".", example.line));
    }
    lab.has_free_prompts = job.has_free_prompts || examples().any(|it| it.has_own_prompts);
    // A student's prompts need the places of the answers.
    for example in sides
        .iter_mut()
        .flat_map(|it| &mut it.settled.examples)
        .filter(|_| lab.has_free_prompts)
    {
        let recording = &mut example.recording;
        if std::mem::take(&mut recording.plan.is_piped) {
            recording.plan.script.truncate(recording.steps.len() - 1);
        }
    }
}
