//! What an assignment checks, and what each check is worth.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use check_util::sanitize;

use crate::checker::{Checker, Definition, Needs};
use crate::findings::{Check, Findings, ManualCheck, Method, Points, Status};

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
    /// The ids of the hidden tests, and whether students are shown them all the same.
    pub hidden: Vec<String>,
    pub shows_hidden: bool,
    /// The files that lie in the folder of every run, each with its contents.
    pub given_files: Vec<(PathBuf, Vec<u8>)>,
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
            hidden: Vec::new(),
            shows_hidden: false,
            given_files: Vec::new(),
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

    pub fn needs(&self) -> Needs {
        let mut needs = Needs {
            main_program: false,
            ..Needs::default()
        };
        self.checkers.iter().for_each(|it| it.need(&mut needs));
        needs
    }

    fn sometimes_manual(&self) -> impl Iterator<Item = &str> {
        self.checkers.iter().flat_map(|it| it.sometimes_manual())
    }

    /// The ids of the checks that a person marks, for everyone or for some.
    pub fn marked_by_hand(&self) -> Vec<&str> {
        let counts = |id: &&str| self.points().any(|(other, _)| other == *id);
        let always = self.manual.iter().map(|it| &*it.id);
        self.sometimes_manual()
            .filter(counts)
            .chain(always)
            .collect()
    }

    /// `found`, as far as a student may see it.
    pub fn for_student(&self, found: Findings) -> Findings {
        found.without_hidden(if self.shows_hidden { &[] } else { &self.hidden })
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
        // A saved result may be of a release in which a person always marked such a check.
        let unknown = |blank: &Check| match self.sometimes_manual().any(|id| id == blank.id) {
            true => Check {
                status: Status::Manual,
                ..blank.clone()
            },
            false => blank.clone(),
        };
        let check = |blank: &Check| Check {
            title: blank.title.clone(),
            points: self.scaled(blank.points),
            ..results.remove(&blank.id).unwrap_or_else(|| unknown(blank))
        };
        let checks = self.checks.iter().filter(counts).map(check);
        let (by_hand, checks): (Vec<_>, _) =
            checks.partition(|it| matches!(it.status, Status::Manual));
        let by_hand = by_hand.into_iter().map(ManualCheck::from);
        let manual = |check: &ManualCheck| ManualCheck {
            points: self.scaled(check.points),
            ..check.clone()
        };
        Findings {
            method: self.method,
            subject: self.subject.clone(),
            checks,
            manual_checks: by_hand
                .chain(self.manual.iter().chain(&self.unawarded).map(manual))
                .collect(),
            ..found
        }
    }
}
