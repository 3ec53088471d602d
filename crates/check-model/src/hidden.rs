//! What a student is told of a hidden test: its number and its result.

use crate::findings::{Fault, Findings, Incomplete, Question, Status};

const FAILED: &str = "The program fails this test, which is not shown.";
const UNSURE: &str = "The instructor needs to look at this test, which is not shown.";
const NEEDS_REVIEW: &str = "something went wrong in a run that may not be the program's fault, so it needs the instructor's review";

impl Findings {
    /// The same, with nothing that tells of the checks that have these ids.
    pub fn without_hidden(mut self, hidden: &[String]) -> Self {
        if hidden.is_empty() {
            return self;
        }
        for check in &mut self.checks {
            let Some(at) = hidden.iter().position(|id| *id == check.id) else {
                continue;
            };
            // Even a file's name may tell what it tests.
            (check.id, check.title) = (
                format!("hidden-{}", at + 1),
                format!("Hidden test {}", at + 1),
            );
            match &mut check.status {
                Status::Failed(fault) => {
                    *fault = Fault {
                        summary: FAILED.into(),
                        ..Fault::default()
                    }
                }
                Status::Unsure(question) => {
                    *question = Question {
                        question: UNSURE.into(),
                        ..Question::default()
                    }
                }
                _ => {}
            }
        }
        // A reason for review may quote any run.
        if self.quotes_a_run {
            self.notes.clear();
            if let Some(Incomplete::CouldNotCheck(reason)) = &mut self.incomplete {
                *reason = NEEDS_REVIEW.into();
            }
        }
        self
    }
}
