//! What an assignment checks, and what each check is worth.

use std::collections::{HashMap, HashSet};

use check_util::sanitize;

use crate::checker::{Checker, Definition};
use crate::findings::{Check, Findings, ManualCheck, Method, Points};

pub struct Rubric {
    /// The assignment, as reports call it.
    pub subject: String,
    pub checkers: Vec<Box<dyn Checker>>,
    /// The checks of all the checkers, not run, with their points as written.
    pub checks: Vec<Check>,
    /// The checks that a person marks, with their points as written.
    pub manual: Vec<ManualCheck>,
    /// Lines of the exercise's own rubric that this one gives no points for.
    pub unawarded: Vec<ManualCheck>,
    /// What the points are scaled to.
    pub total: Option<Points>,
    method: Method,
}

impl Rubric {
    pub fn new(subject: &str, method: Method, checkers: Vec<Box<dyn Checker>>) -> Self {
        Self {
            subject: sanitize::line(subject),
            checks: checkers.iter().flat_map(|it| it.checks()).collect(),
            checkers,
            manual: Vec::new(),
            unawarded: Vec::new(),
            total: None,
            method,
        }
    }

    pub fn definition(&self) -> Definition<'_> {
        let mut definition = Definition::default();
        for checker in &self.checkers {
            checker.define(&mut definition);
        }
        definition
    }

    /// The findings before anything has run.
    pub fn blank(&self) -> Findings {
        Findings::new(self.method, &self.subject, self.checks.clone())
    }

    /// The id of each check that counts, with its points as written.
    pub fn points(&self) -> impl Iterator<Item = (&str, Points)> {
        let automatic = self.checks.iter().map(|it| (&*it.id, it.points));
        let manual = self.manual.iter().map(|it| (&*it.id, it.points));
        automatic
            .chain(manual)
            .filter(|(_, points)| *points > Points::ZERO)
    }

    /// Points as written, scaled to the total.
    pub fn scaled(&self, points: Points) -> Points {
        match self.total {
            Some(total) => points.scaled(self.points().map(|(_, points)| points).sum(), total),
            None => points,
        }
    }

    /// The most that a student can get, with the manual checks.
    pub fn max_score(&self) -> Points {
        self.scaled(self.points().map(|(_, points)| points).sum())
    }

    /// `found` with this rubric's checks and points. The manual checks are only listed.
    pub fn scored(&self, found: Findings) -> Findings {
        let mut results: HashMap<String, Check> = (found.checks.into_iter())
            .map(|check| (check.id.clone(), check))
            .collect();
        let blockers: HashSet<String> = (results.values())
            .filter_map(|check| check.blocked_by.clone())
            .collect();
        // A check that was left out comes back where it is why others were not run.
        let counts = |check: &&Check| check.points > Points::ZERO || blockers.contains(&check.id);
        let check = |blank: &Check| Check {
            title: blank.title.clone(),
            points: self.scaled(blank.points),
            ..results.remove(&blank.id).unwrap_or_else(|| blank.clone())
        };
        let manual = |check: &ManualCheck| ManualCheck {
            points: self.scaled(check.points),
            ..check.clone()
        };
        Findings {
            method: self.method,
            subject: self.subject.clone(),
            checks: self.checks.iter().filter(counts).map(check).collect(),
            manual_checks: self
                .manual
                .iter()
                .chain(&self.unawarded)
                .map(manual)
                .collect(),
            ..found
        }
    }
}
