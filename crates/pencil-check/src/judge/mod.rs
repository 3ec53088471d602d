//! Plays real games against a program and checks it by the rules, whatever its wording.
//!
//! Each game's folder plans its games and referees them with `pencil-core`. `games` runs
//! them, each at a `table` that collects evidence; `tally` turns the evidence into findings.
//! `reading` finds names, turns and winners in a program's own words.

mod coins;
mod games;
mod nim;
mod pencils;
mod reading;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::conversation::Launch;
use crate::exercise::Exercise;
use crate::findings::{Check, Findings, Method, Status};
use games::Games;
use tally::Tally;

/// A check, before it has a result.
#[derive(Debug, PartialEq, Eq)]
struct Spec {
    id: &'static str,
    title: &'static str,
    points: u32,
}

type CheckRef = &'static Spec;

const fn check(id: &'static str, points: u32, title: &'static str) -> Spec {
    Spec { id, title, points }
}

/// The findings before anything has run.
pub fn blank(exercise: Exercise) -> Findings {
    let specs = match exercise.stage() {
        Some(stage) => pencils::checks::of_stage(stage),
        None if exercise == Exercise::Nim => nim::CHECKS.to_vec(),
        None => coins::CHECKS.to_vec(),
    };
    let not_run = |spec: CheckRef| Check {
        id: spec.id.into(),
        title: spec.title.into(),
        points: spec.points,
        status: Status::NotRun("the program was not run".into()),
    };
    let mut findings = Findings::new(
        Method::Judge,
        &exercise.to_string(),
        specs.into_iter().map(not_run).collect(),
    );
    if exercise == Exercise::Nim {
        findings.by_reading = nim::BY_READING.to_vec();
    }
    findings
}

/// Runs up to `threads` games at a time.
pub fn judge(exercise: Exercise, program: &dyn Launch, threads: usize) -> Result<Findings> {
    let mut games = Games::new(program, threads);
    let mut tally = Tally::default();
    match exercise.stage() {
        Some(stage) => pencils::judge(stage, &mut games, &mut tally)?,
        None if exercise == Exercise::Nim => nim::judge(&mut games, &mut tally)?,
        None => coins::judge(&mut games, &mut tally)?,
    }
    Ok(tally.fill(blank(exercise)))
}
