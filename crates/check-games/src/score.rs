//! The rulings of all games, added up into a result for each check.

use std::collections::{BTreeMap, HashSet, VecDeque};

use check_model::conversation::Pace;
use check_model::findings::{Findings, Status, UnknownEnding};

use crate::checks::CheckRow;
use crate::ruling::{Decision, FaultKind, Ruling};
use crate::session::Record;
use crate::topic::Topic;
use crate::wording::{SAME_CRASH, Wording};

/// A program whose last line keeps changing would have no end of them.
const MAX_UNKNOWN_ENDINGS: usize = 6;

pub struct Score<'a> {
    pub wording: Wording<'a>,
    /// The worst that is known of each topic. `NotRun` is for trouble that proves nothing.
    statuses: BTreeMap<Topic, Status>,
    crashes: Vec<(Topic, String)>,
    notes: Vec<String>,
    unknown_endings: Vec<UnknownEnding>,
}

/// The worst comes first. `None` is a topic that no game has reached.
fn rank(status: Option<&Status>) -> u8 {
    match status {
        Some(Status::Failed(_)) => 0,
        Some(Status::Unsure(_) | Status::Manual) => 1,
        Some(Status::NotRun(_)) => 2,
        None => 3,
        Some(Status::Passed) => 4,
    }
}

impl<'a> Score<'a> {
    pub fn new(wording: Wording<'a>) -> Self {
        Self {
            wording,
            statuses: BTreeMap::new(),
            crashes: Vec::new(),
            notes: Vec::new(),
            unknown_endings: Vec::new(),
        }
    }

    pub fn has_failed(&self, topic: Topic) -> bool {
        let status = self.statuses.get(&topic);
        matches!(status, Some(Status::Failed(_) | Status::NotRun(_)))
    }

    pub fn has_passed(&self, topic: Topic) -> bool {
        matches!(self.statuses.get(&topic), Some(Status::Passed))
    }

    pub fn add(&mut self, ruling: Ruling, record: &Record) {
        match ruling.decision {
            Decision::Pass => self.set(ruling.topic, Status::Passed),
            Decision::Fail(_) => self.fail(ruling.topic, &ruling, record),
            Decision::Unsure(doubt) => {
                let question = self.wording.question(doubt, &ruling, record);
                self.set(ruling.topic, Status::Unsure(question));
                let known = &mut self.unknown_endings;
                if let Some(ending) = self.wording.unknown_ending(doubt, &ruling, record)
                    && known.len() < MAX_UNKNOWN_ENDINGS
                    && known.iter().all(|it| it.phrase != ending.phrase)
                {
                    known.push(ending);
                }
            }
            Decision::Note(fault) => {
                let note = self.wording.summary(fault, &ruling, record);
                if !self.notes.contains(&note) {
                    self.notes.push(note);
                }
            }
            Decision::Blocked => {}
        }
    }

    /// Adds the rulings of one game but for its faults, which have to be blamed on a check first.
    pub fn add_all_but_faults(&mut self, rulings: &[Ruling], record: &Record) {
        for ruling in rulings {
            let blocks = |it: &Ruling| it.topic == ruling.topic && it.decision == Decision::Blocked;
            match ruling.decision {
                Decision::Fail(_) => {}
                Decision::Pass if rulings.iter().any(blocks) => {}
                _ => self.add(*ruling, record),
            }
        }
    }

    /// Charges a fault to `topic`, which is not its own where a wrong answer led to it.
    pub fn fail(&mut self, topic: Topic, ruling: &Ruling, record: &Record) {
        let (Some(fault), false) = (ruling.fault(), self.has_failed(topic)) else {
            return;
        };
        let reply = &record.replies[ruling.at];
        if fault == FaultKind::Stopped && reply.state.is_hang() && record.pace == Pace::Hurried {
            // A shortened time limit proves nothing.
            if topic.is_refusal() || !self.has_passed(topic) {
                self.set(topic, Status::NotRun("the program hangs".into()));
            }
            return;
        }
        if let (FaultKind::Stopped, true, Some(crash)) = (fault, reply.crashed, &reply.failure) {
            let earlier = self.crashes.iter().find(|(_, known)| known == crash);
            if earlier.is_some_and(|(first, _)| !first.is_refusal()) {
                // It crashes there on right answers too, so this is no fault of its own.
                if topic.is_refusal() {
                    self.set(topic, Status::NotRun("the program crashes".into()));
                }
                return;
            }
            self.crashes.push((topic, crash.clone()));
        }
        let explained = self.wording.fault(topic, fault, ruling, record);
        self.set(topic, Status::Failed(explained));
    }

    /// Of two that are as bad, the first is the one shown.
    pub fn set(&mut self, topic: Topic, status: Status) {
        let known = self.statuses.get(&topic);
        if known.is_none() || rank(Some(&status)) < rank(known) {
            self.statuses.insert(topic, status);
        }
    }

    pub fn fill(self, mut findings: Findings) -> Findings {
        for (found, check) in findings.checks.iter_mut().zip(&self.wording.spec.checks) {
            found.status = match (self.decided(check), self.blocker(check)) {
                (Some(status), _) => status.clone(),
                (None, Some(blocker)) => {
                    found.blocked_by = Some(blocker.id.into());
                    Status::NotRun(self.wording.blocked_by(blocker))
                }
                (None, None) => Status::Unsure(self.wording.not_reached(check)),
            };
        }
        findings.notes = self.notes;
        findings.unknown_endings = self.unknown_endings;
        for (_, crash) in &self.crashes {
            name_once(crash, &mut findings);
        }
        findings
    }

    fn decided(&self, check: &CheckRow) -> Option<&Status> {
        let statuses = check.topics.iter().map(|topic| self.statuses.get(topic));
        statuses.min_by_key(|status| rank(*status))?
    }

    /// The first check that `check` needs, itself or through others, and that went wrong.
    fn blocker(&self, check: &CheckRow) -> Option<&CheckRow> {
        let mut needed = VecDeque::from_iter(check.needs);
        let mut seen = HashSet::new();
        while let Some(id) = needed.pop_front() {
            let Some(other) = self.wording.spec.checks.iter().find(|it| it.id == *id) else {
                continue;
            };
            match self.decided(other) {
                None if seen.insert(id) => needed.extend(other.needs),
                None | Some(Status::Passed) => {}
                Some(_) => return Some(other),
            }
        }
        None
    }
}

/// A crash is named once, where the reader first meets it.
fn name_once(crash: &str, findings: &mut Findings) {
    findings.notes.retain(|note| !note.contains(crash));
    let mut is_named = false;
    for check in &mut findings.checks {
        if let Status::Failed(fault) = &mut check.status {
            if is_named {
                fault.summary = fault.summary.replace(crash, SAME_CRASH);
            }
            is_named |= fault.summary.contains(crash);
        }
    }
}
