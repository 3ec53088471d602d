//! Makes an assignment out of a handout and a solution. `docs/prepare.md` says what it does.
//!
//! - A `job` names the two. `handout` finds all that may be an example, and `settle` lets the `solution`
//!   decide, on the `side` of its main program and on that of its functions.
//! - Each run of the solution is a `recording`. `data` finds the files that it needs.
//! - `hidden` varies the examples, with leads from the solution's `source`.
//! - `confirm` turns the runs into transcripts, and has the checker confirm that the solution passes them.
//! - The result is a `lab`, or a `refusal`.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod confirm;
mod data;
mod handout;
mod hidden;
mod job;
mod lab;
mod recording;
mod refusal;
mod settle;
mod side;
mod solution;
mod source;

use anyhow::Result;
use handout::Handout;
pub use job::Job;
pub use lab::{Lab, ensure_new};
pub use refusal::Disagreement;
use side::Side;
use solution::Solution;

const MAX_HIDDEN: usize = 12;

/// A call is quick, so one hidden test may make so many.
const CALLS_IN_ONE: usize = 3;

pub fn prepare(job: &Job) -> Result<Lab> {
    let handout = Handout::open(job.handout)?;
    let (mut sides, mut lab) = (side::both(job, &handout)?, Lab::default());
    refusal::if_need_be(&sides, &handout)?;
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
        lab.left_out.extend(settled.not_taken());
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
        let copy = |change| {
            let mut copy = Solution::build(job, &handout.words, functions, Some(change)).ok()?;
            copy.files = solution.files.clone();
            Some(copy)
        };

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
            let found = hidden::find(&examples, &handout, solution, &copy, most, &progress)?;
            (job.progress)("Checking the solution against the hidden tests");
            confirm::add_hidden(&mut lab, found, room, solution, &handout)?;
        }
    }
    if lab.hidden.is_empty() {
        lab.notes.push("There are no hidden tests: no other input was found that is surely fair. A program that only prints the examples will pass.".into());
    }
    Ok(lab)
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
