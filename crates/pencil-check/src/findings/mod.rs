//! The result of checking one program. Every report is rendered from it, and it serialises
//! as the JSON format's parts.
//!
//! All text in here has been through `visible`: it is bounded and has no control characters
//! but the newlines of a [`Setback`].

mod log;

use serde::Serialize;

use crate::visible;
pub use log::{Line, Log, Speaker};

#[derive(Debug, Clone)]
pub struct Findings {
    pub method: Method,
    /// The exercise, or the transcripts.
    pub subject: String,
    pub checks: Vec<Check>,
    /// Remarks that cost nothing.
    pub notes: Vec<String>,
    /// Lines of a rubric that cannot be seen from outside. They are never awarded.
    pub by_reading: Vec<Unseen>,
    pub used_fallback: bool,
    pub setback: Option<Setback>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Diff,
    Judge,
}

/// Why the checks did not all come to a result.
#[derive(Debug, Clone)]
pub enum Setback {
    /// The compiler's message.
    BuildFailed(String),
    /// Not the student's fault, or not known to be. There is no score.
    CouldNotCheck(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Fail,
    BuildFailed,
    CouldNotCheck,
}

#[derive(Debug, Clone)]
pub struct Check {
    /// Unique among the checks, and the same in every release.
    pub id: String,
    pub title: String,
    pub points: u32,
    pub status: Status,
}

#[derive(Debug, Clone)]
pub enum Status {
    Passed,
    Failed(Fault),
    /// With the reason. It earns no points.
    NotRun(String),
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Fault {
    /// What happened, in a sentence.
    pub summary: String,
    /// The end of the conversation that shows it.
    pub conversation: Vec<Line>,
    /// The answers that replay it, from the start.
    pub answers: Vec<String>,
    /// What should have happened.
    pub expected: Option<String>,
    /// The line that was printed in place of `expected`.
    pub actual: Option<String>,
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Unseen {
    pub title: &'static str,
    pub points: u32,
}

impl Findings {
    pub fn new(method: Method, subject: &str, checks: Vec<Check>) -> Self {
        Self {
            method,
            subject: visible::line(subject),
            checks,
            notes: Vec::new(),
            by_reading: Vec::new(),
            used_fallback: false,
            setback: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.setback {
            Some(Setback::BuildFailed(_)) => Verdict::BuildFailed,
            Some(Setback::CouldNotCheck(_)) => Verdict::CouldNotCheck,
            None if self.checks.iter().all(Check::passed) => Verdict::Pass,
            None => Verdict::Fail,
        }
    }

    pub fn score(&self) -> Option<u32> {
        (self.verdict() != Verdict::CouldNotCheck)
            .then(|| self.checks.iter().map(Check::score).sum())
    }

    pub fn max_score(&self) -> u32 {
        self.checks.iter().map(|check| check.points).sum()
    }

    pub fn any_ran(&self) -> bool {
        let ran = |check: &Check| !matches!(check.status, Status::NotRun(_));
        self.checks.iter().any(ran)
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Check, &Fault)> {
        self.checks.iter().filter_map(|check| match &check.status {
            Status::Failed(fault) => Some((check, fault)),
            _ => None,
        })
    }
}

impl Setback {
    pub fn could_not_check(reason: &str) -> Self {
        Self::CouldNotCheck(visible::block(reason, 25))
    }

    pub fn message(&self) -> &str {
        match self {
            Self::BuildFailed(message) | Self::CouldNotCheck(message) => message,
        }
    }
}

impl Check {
    pub fn passed(&self) -> bool {
        matches!(self.status, Status::Passed)
    }

    pub fn score(&self) -> u32 {
        if self.passed() { self.points } else { 0 }
    }
}
