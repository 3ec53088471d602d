//! The evidence of all games, added up into findings.

use super::CheckRef;
use super::table::Evidence;
use crate::conversation::Timing;
use crate::findings::{Fault, Findings, Setback, Status};

#[derive(Default)]
pub struct Tally {
    all: Evidence,
}

impl Tally {
    pub fn add(&mut self, evidence: Evidence) {
        let all = &mut self.all;
        all.upheld.extend(evidence.upheld);
        all.faults.extend(evidence.faults);
        all.doubts.extend(evidence.doubts);
        all.cut_short.extend(evidence.cut_short);
        all.timing = all.timing.max(evidence.timing);
        for note in evidence.notes {
            if !all.notes.iter().any(|(topic, _)| *topic == note.0) {
                all.notes.push(note);
            }
        }
    }

    /// Adds a fault that is preferred to others of its length.
    pub fn add_fault(&mut self, check: CheckRef, fault: Fault) {
        self.all.faults.insert(0, (check, fault));
    }

    pub fn has_failed(&self, check: CheckRef) -> bool {
        self.shortest(check.id).is_some()
    }

    /// The fault of this check that takes the fewest answers to show.
    pub fn shortest(&self, id: &str) -> Option<&Fault> {
        let faults = self.all.faults.iter().filter(|(check, _)| check.id == id);
        faults
            .map(|(_, fault)| fault)
            .min_by_key(|fault| fault.answers.len())
    }

    /// A check passes if it was upheld, and never broken or in doubt.
    pub fn fill(self, mut findings: Findings) -> Findings {
        let lists = |checks: &[CheckRef], id: &str| checks.iter().any(|check| check.id == id);
        // A reply that made no sense matters only if its check has not failed elsewhere.
        let doubts: Vec<_> = self
            .all
            .doubts
            .iter()
            .filter(|(check, _)| !self.has_failed(check))
            .collect();
        for check in &mut findings.checks {
            check.status = match self.shortest(&check.id) {
                Some(fault) => Status::Failed(fault.clone()),
                None if doubts.iter().any(|(doubted, _)| doubted.id == check.id) => {
                    Status::NotRun("the judge could not tell".into())
                }
                None if lists(&self.all.cut_short, &check.id) => {
                    Status::NotRun("the program hangs".into())
                }
                None if lists(&self.all.upheld, &check.id) => Status::Passed,
                None if self.all.faults.is_empty() => {
                    Status::NotRun("the judge stopped before it".into())
                }
                None => Status::NotRun("a crash or another fault kept it from running".into()),
            };
        }
        if let Some((_, doubt)) = doubts.iter().min_by_key(|(_, doubt)| doubt.answers.len()) {
            let lines: String = doubt
                .conversation
                .iter()
                .map(|line| format!("\n    {line}"))
                .collect();
            findings.setback = Some(Setback::could_not_check(&format!(
                "{}{lines}",
                doubt.summary
            )));
        } else if self.all.faults.is_empty() && !findings.checks.iter().all(|check| check.passed())
        {
            findings.setback = Some(Setback::could_not_check(
                "no fault was seen, but not every check could be run.",
            ));
        }
        findings.notes = self.all.notes.into_iter().map(|(_, text)| text).collect();
        findings.used_fallback = self.all.timing != Timing::Seen;
        findings
    }
}
