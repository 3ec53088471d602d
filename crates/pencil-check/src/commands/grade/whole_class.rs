//! Faults that a whole class shares, which are more likely the assignment's or ours.

use std::collections::HashSet;

use check_class::results::Saved;
use check_model::Rubric;
use check_model::findings::{Findings, Points, Status};

/// Of this many students, someone would get a thing right.
const ENOUGH_STUDENTS: usize = 5;

const NOBODY_EARNS: &str = "no program in the class earns a point, so the fault is likely the \
    assignment's or the checker's. Try your own solution on it";

pub struct SharedFaults<'a> {
    nobody_earns: bool,
    /// The ids of transcripts that nobody passes, mostly for a cause that may lie in the transcript.
    transcripts: HashSet<&'a str>,
}

impl<'a> SharedFaults<'a> {
    pub fn of(rubric: &'a Rubric, class: &[Saved]) -> Self {
        let earns = |saved: &Saved| {
            saved.bare_score.is_some_and(|it| it.points > Points::ZERO)
                || rubric.scored(saved.findings.clone()).earned() > Points::ZERO
        };
        let is_suspect = |id: &&str| {
            let checks = class.iter().flat_map(|saved| &saved.findings.checks);
            let (mut failed, mut with_a_cause) = (0, 0);
            for check in checks.filter(|check| check.id == *id) {
                match &check.status {
                    Status::Passed => return false,
                    Status::Failed(fault) => {
                        failed += 1;
                        with_a_cause += usize::from(fault.for_author.is_some());
                    }
                    _ => {}
                }
            }
            failed >= ENOUGH_STUDENTS && 2 * with_a_cause > failed
        };
        let ids = rubric.points().map(|(id, _)| id);
        Self {
            nobody_earns: class.len() >= ENOUGH_STUDENTS && !class.iter().any(earns),
            transcripts: ids.filter(is_suspect).collect(),
        }
    }

    /// One student's findings, with a question in place of each such fault.
    pub fn hold_for_review(&self, mut findings: Findings) -> Findings {
        if self.nobody_earns && findings.why_unchecked().is_none() {
            return findings.held_for_review(NOBODY_EARNS);
        }
        for check in &mut findings.checks {
            if let Status::Failed(fault) = &check.status
                && self.transcripts.contains(&*check.id)
            {
                let (title, summary) = (&check.title, &fault.summary);
                let question =
                    format!("Is {title} right? No program in the class passes it. {summary}");
                check.status = Status::Unsure(fault.as_question(question));
            }
        }
        findings
    }
}
