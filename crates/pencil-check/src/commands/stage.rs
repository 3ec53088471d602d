//! Where a program is on the way through the five stages, and what comes next.

use check_model::Rubric;
use std::time::Duration;

use anyhow::Result;
use check_games::Exercise;
use check_languages::Program;
use check_model::findings::{Findings, Verdict};
use check_run::Limits;

use crate::assess::assess;
use crate::assignment::Assignment;

/// Findings, with a paragraph on what they mean on the way through the stages, where the program is one.
pub type Judged = (Findings, Option<String>);

pub struct Stages<'a> {
    pub program: &'a Program,
    pub time: Duration,
    pub threads: usize,
}

impl Stages<'_> {
    /// Judges the program as the stage that it is an attempt at.
    pub fn find(&self) -> Result<Judged> {
        let stage = self.attempted()?;
        let findings = self.judge(stage)?;
        let heading = stage.heading();
        let place = match findings.verdict() {
            Verdict::Pass => format!(
                "This program has reached {heading}.\n{}",
                stage.whats_next()
            ),
            _ => format!(
                "This looks like work on {heading}.\nFor another stage or game, name that before the program."
            ),
        };
        Ok((findings, Some(place)))
    }

    /// For a program that was judged as `stage`: the next one, or another one that it passes.
    pub fn place(&self, stage: Exercise, findings: Findings) -> Result<Judged> {
        let after = match findings.verdict() {
            Verdict::Pass => Some(stage.whats_next()),
            _ if findings.incomplete.is_some() || self.program.has_hung() => None,
            // Trouble in these further runs is no reason to lose the verdict.
            _ => self.other_than(stage).ok().flatten().map(|other| {
                let number = other.stage().unwrap_or_default();
                format!(
                    "This program passes {}. If that is what you meant, judge it as {number}.",
                    other.heading()
                )
            }),
        };
        Ok((findings, after))
    }

    fn other_than(&self, stage: Exercise) -> Result<Option<Exercise>> {
        let other = self.attempted()?;
        Ok((other != stage && self.judge(other)?.verdict() == Verdict::Pass).then_some(other))
    }

    fn attempted(&self) -> Result<Exercise> {
        let launcher = self.program.launcher(Limits::with_time(self.time));
        check_games::attempted_stage(&launcher, self.threads)
    }

    fn judge(&self, stage: Exercise) -> Result<Findings> {
        self.judge_by(&Assignment::of(stage)?.rubric)
    }

    pub fn judge_by(&self, rubric: &Rubric) -> Result<Findings> {
        Ok(rubric.scored(assess(rubric, self.program, self.time, self.threads)?))
    }
}
