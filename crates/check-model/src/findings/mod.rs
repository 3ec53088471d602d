//! The result of checking one program. Every report is rendered from it.
//!
//! Its parts serialise as those of the JSON report, and the whole as a saved result. Users keep
//! both, so a field may be added, with a default, and never changed. Points and marks are not saved.
//!
//! All text in here has been through `sanitize`: it is bounded and has no control characters
//! but newlines.

mod check;
mod log;
mod points;

pub use check::{Check, Status};
use check_util::sanitize;
pub use log::{Fault, LineKind, Log, LogLine, Question};
pub use points::Points;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Findings {
    pub method: Method,
    /// The exercise, the assignment or the transcripts.
    pub subject: String,
    pub checks: Vec<Check>,
    /// Remarks that cost nothing.
    pub notes: Vec<String>,
    /// Lines of a rubric that are only listed, outside the score.
    #[serde(skip)]
    pub manual_checks: Vec<ManualCheck>,
    pub used_fallback: bool,
    /// What the program was built with, as in "Python 3.11.7". A command has none.
    pub toolchain: Option<String>,
    pub incomplete: Option<Incomplete>,
    /// Whether its reason for review, or a note beside that, holds text from one of the runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub quotes_a_run: bool,
    pub unknown_endings: Vec<UnknownEnding>,
    /// Each word that the judge saw printed, unless there were too many.
    pub vocabulary: Option<String>,
    /// The score that a person gave, whatever the checks say, and their comment.
    #[serde(skip)]
    pub final_mark: Option<Points>,
    #[serde(skip)]
    pub comment: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Diff,
    Judge,
}

/// Why the checks did not all come to a result.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Incomplete {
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

/// A question that an assignment can answer for the whole class.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownEnding {
    /// The check that waits for the answer.
    pub check: String,
    pub question: String,
    /// The line, with `{name}` for each player.
    pub phrase: String,
    /// The key that takes the phrase if the answer is yes, and if the line says the opposite.
    pub keys: [String; 2],
}

#[derive(Debug, Clone, Serialize)]
pub struct ManualCheck {
    #[serde(skip)]
    pub id: String,
    pub title: String,
    pub points: Points,
}

impl From<Check> for ManualCheck {
    fn from(check: Check) -> Self {
        Self {
            id: check.id,
            title: check.title,
            points: check.points,
        }
    }
}

impl Findings {
    pub fn new(method: Method, subject: &str, checks: Vec<Check>) -> Self {
        Self {
            method,
            subject: sanitize::line(subject),
            checks,
            notes: Vec::new(),
            manual_checks: Vec::new(),
            used_fallback: false,
            toolchain: None,
            incomplete: None,
            quotes_a_run: false,
            unknown_endings: Vec::new(),
            vocabulary: None,
            final_mark: None,
            comment: String::new(),
        }
    }

    /// Adds what another checker found in the same program.
    pub fn append(&mut self, other: Self) {
        self.checks.extend(other.checks);
        self.notes.extend(other.notes);
        self.unknown_endings.extend(other.unknown_endings);
        self.used_fallback |= other.used_fallback;
        self.vocabulary = self.vocabulary.take().or(other.vocabulary);
        self.incomplete = self.incomplete.take().or(other.incomplete);
    }

    /// The same, with the reason why there is no score.
    pub fn could_not_check(self, reason: &str) -> Self {
        Self {
            incomplete: Some(Incomplete::could_not_check(reason)),
            ..self
        }
    }

    /// The same with no score, for one more reason. All that was found can still be read.
    pub fn held_for_review(mut self, reason: &str) -> Self {
        match self.incomplete.take() {
            Some(Incomplete::CouldNotCheck(other)) => {
                return self.could_not_check(&format!("{reason}\n{other}"));
            }
            Some(Incomplete::BuildFailed(message)) => {
                let note = format!("The program {}:\n{message}", self.does_not_compile());
                self.notes.push(note);
            }
            None => {}
        }
        self.could_not_check(reason)
    }

    /// The same for whoever wrote the transcripts, with the hints that are for them.
    pub fn for_author(mut self) -> Self {
        for check in &mut self.checks {
            match &mut check.status {
                Status::Failed(fault) => fault.hint = fault.for_author.take().or(fault.hint.take()),
                Status::Unsure(unsure) => {
                    let cure = unsure.for_author.take();
                    unsure.question.extend(cure.map(|cure| format!(" {cure}")));
                }
                _ => {}
            }
        }
        self
    }

    /// "does not compile with Java 17.0.15".
    pub fn does_not_compile(&self) -> String {
        let toolchain = self.toolchain.as_deref().unwrap_or("this compiler");
        format!("does not compile with {toolchain}")
    }

    pub fn verdict(&self) -> Verdict {
        let is_full = match self.final_mark {
            Some(mark) => mark == self.max_score(),
            None if self.why_unchecked().is_some() || self.checks.iter().any(Check::is_open) => {
                return Verdict::CouldNotCheck;
            }
            None => self.checks.iter().all(Check::passed),
        };
        match self.incomplete {
            _ if is_full => Verdict::Pass,
            Some(Incomplete::BuildFailed(_)) => Verdict::BuildFailed,
            _ => Verdict::Fail,
        }
    }

    /// Why the program could not be checked, unless a person has settled that.
    pub fn why_unchecked(&self) -> Option<&str> {
        let is_marked = !self.checks.is_empty() && self.checks.iter().all(|it| it.mark.is_some());
        match &self.incomplete {
            Some(Incomplete::CouldNotCheck(reason)) if !is_marked && self.final_mark.is_none() => {
                Some(reason)
            }
            _ => None,
        }
    }

    pub fn score(&self) -> Option<Points> {
        (self.verdict() != Verdict::CouldNotCheck)
            .then(|| self.final_mark.unwrap_or_else(|| self.earned()))
    }

    /// The points of the checks that passed or were marked.
    pub fn earned(&self) -> Points {
        self.checks.iter().map(Check::score).sum()
    }

    /// What one of its checks has earned, if that is known.
    pub fn points_of(&self, check: &Check) -> Option<Points> {
        let is_unchecked = matches!(self.incomplete, Some(Incomplete::CouldNotCheck(_)));
        check
            .mark
            .or((!check.is_open() && !is_unchecked).then(|| check.score()))
    }

    /// The checks that keep it from having a score.
    pub fn open_checks(&self) -> impl Iterator<Item = &Check> {
        let checks = self.checks.iter();
        checks.filter(|check| check.is_open() && self.final_mark.is_none())
    }

    /// The manual checks that keep it from having a score.
    pub fn unmarked(&self) -> impl Iterator<Item = &Check> {
        self.open_checks()
            .filter(|check| matches!(check.status, Status::Manual))
    }

    /// Whether a person set any of its numbers.
    pub fn has_marks(&self) -> bool {
        self.final_mark.is_some() || self.checks.iter().any(|check| check.mark.is_some())
    }

    /// Each question once, with the checks that wait for its answer.
    pub fn questions(&self) -> Vec<(&Question, Vec<&Check>)> {
        let mut questions: Vec<(&Question, Vec<&Check>)> = Vec::new();
        for check in self.open_checks() {
            if let Status::Unsure(question) = &check.status {
                match questions.iter_mut().find(|(known, _)| *known == question) {
                    Some((_, checks)) => checks.push(check),
                    None => questions.push((question, vec![check])),
                }
            }
        }
        questions
    }

    /// The compiler's message, or why there is no score.
    pub fn message(&self) -> Option<String> {
        let questions: Vec<&str> = self
            .questions()
            .iter()
            .map(|(it, _)| &*it.question)
            .collect();
        let unsure = (!questions.is_empty()).then(|| questions.join("\n"));
        self.incomplete
            .as_ref()
            .map(|it| it.message().into())
            .or(unsure)
    }

    pub fn max_score(&self) -> Points {
        self.checks.iter().map(|check| check.points).sum()
    }

    /// Whether the checks have anything to show.
    pub fn any_ran(&self) -> bool {
        let ran = |check: &Check| !matches!(check.status, Status::NotRun(_) | Status::Manual);
        self.checks
            .iter()
            .any(|check| ran(check) || check.mark.is_some())
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Check, &Fault)> {
        self.checks.iter().filter_map(|check| match &check.status {
            Status::Failed(fault) if !check.passed() => Some((check, fault)),
            _ => None,
        })
    }
}

impl Incomplete {
    pub fn could_not_check(reason: &str) -> Self {
        // A reason may hold long paths, which are of no use once they are cut.
        Self::CouldNotCheck(sanitize::wide_block(reason, 25, 2000))
    }

    pub fn message(&self) -> &str {
        match self {
            Self::BuildFailed(message) | Self::CouldNotCheck(message) => message,
        }
    }
}
