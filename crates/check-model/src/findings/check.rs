//! One check, and what became of it.

use serde::{Deserialize, Serialize};

use super::log::{Fault, Question};
use super::points::Points;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    /// Unique among the checks, and the same in every release.
    pub id: String,
    pub title: String,
    #[serde(skip)]
    pub points: Points,
    pub status: Status,
    /// The id of the check that kept it from being run.
    pub blocked_by: Option<String>,
    /// The points that a person gave, whatever its status.
    #[serde(skip)]
    pub mark: Option<Points>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed(Fault),
    /// The judge cannot tell. There is no score until a person has answered.
    Unsure(Question),
    /// With the reason. It earns no points.
    NotRun(String),
    /// It is for a person to mark. There is no score until they have.
    Manual,
}

impl Check {
    pub fn not_run(id: &str, title: &str, points: Points) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            points,
            status: Status::NotRun("the program was not run".into()),
            blocked_by: None,
            mark: None,
        }
    }

    pub fn passed(&self) -> bool {
        match self.mark {
            Some(mark) => mark == self.points,
            None => matches!(self.status, Status::Passed),
        }
    }

    /// Whether it waits for a person.
    pub fn is_open(&self) -> bool {
        self.mark.is_none() && matches!(self.status, Status::Unsure(_) | Status::Manual)
    }

    pub fn score(&self) -> Points {
        let earned = if self.passed() {
            self.points
        } else {
            Points::ZERO
        };
        self.mark.unwrap_or(earned)
    }
}
