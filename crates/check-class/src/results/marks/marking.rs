//! What a person decided for one student, put on what the checker found.

use std::collections::HashSet;

use check_model::Rubric;
use check_model::findings::{Check, Findings, Points, Question, Status};

use super::columns::earlier_title;
use crate::files::MARKS;

#[derive(Debug, Clone, Default)]
pub struct Marking {
    pub program: String,
    pub score: Option<Points>,
    pub comment: String,
    /// By the check's id, in its points as the assignment writes them.
    pub checks: Vec<(String, Points)>,
    /// The row's marks were for earlier work.
    pub needs_review: bool,
}

impl Marking {
    pub fn has_points(&self) -> bool {
        self.score.is_some() || !self.checks.is_empty()
    }

    /// `found`, with the assignment's points, its manual checks and these marks.
    pub fn apply(&self, rubric: &Rubric, found: Findings) -> Findings {
        let mut findings = rubric.scored(found);
        let awarded = findings.manual_checks.len() - rubric.unawarded.len();
        let manual = findings.manual_checks.drain(..awarded);
        let manual = manual.map(|it| Check {
            status: Status::Manual,
            ..Check::not_run(&it.id, &it.title, it.points)
        });
        findings.checks.extend(manual);
        let mut settled = HashSet::new();
        for check in &mut findings.checks {
            let mark = self.checks.iter().find(|(id, _)| *id == check.id);
            check.mark = mark.map(|(_, points)| rubric.scaled(*points));
            if check.mark.is_some() && matches!(check.status, Status::Unsure(_)) {
                settled.insert(check.id.clone());
            }
        }
        // A check that was skipped only because an unsure one came first has not failed. Once
        // that one is marked, this one needs a person too.
        for check in &mut findings.checks {
            if check.blocked_by.iter().any(|id| settled.contains(id)) {
                let question = format!(
                    "Does this hold: \"{}\"? The judge did not get as far as trying it.",
                    check.title
                );
                check.status = Status::Unsure(Question {
                    question,
                    ..Question::default()
                });
            }
        }
        if self.needs_review {
            let (earned, most) = (findings.earned(), findings.max_score());
            findings = findings.held_for_review(&format!(
                "new work has replaced the work that was marked. Its checks earn {earned} of {most}. \
                 In {MARKS}, mark it again, or empty its cell under {}",
                earlier_title(rubric)
            ));
        }
        Findings {
            final_mark: self.score.or(findings.final_mark),
            comment: self.comment.clone(),
            ..findings
        }
    }
}
