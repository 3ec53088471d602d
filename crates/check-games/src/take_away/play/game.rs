//! A game that was played, with all that was found in it.

use crate::ruling::{Decision, Ruling};
use crate::session::Record;
use crate::take_away::plan::{Place, Plan, Probe};
use crate::take_away::read::Sample;
use crate::text::Seat;
use crate::topic::Topic;

#[derive(Clone)]
pub struct Game {
    pub plan: Plan,
    pub record: Record,
    pub rulings: Vec<Ruling>,
    pub positions: Vec<Position>,
    /// The probes that were typed, each with the index of its reply.
    pub probes: Vec<(usize, (Place, Probe))>,
    pub sample: Sample,
    /// The reply that first asked the last question before the game.
    pub last_question: Option<usize>,
    /// The reply that ended the first game.
    pub end: Option<usize>,
}

/// A move that the judge was about to make.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    /// The reply that asked for it.
    pub at: usize,
    pub pile: u64,
    pub mover: Seat,
    pub take: u64,
}

impl Game {
    /// A game that is about to be played. `record` is replaced once it is over.
    pub(super) fn new(plan: &Plan, record: &Record) -> Self {
        Self {
            plan: plan.clone(),
            record: record.clone(),
            rulings: Vec::new(),
            positions: Vec::new(),
            probes: Vec::new(),
            sample: Sample::default(),
            last_question: None,
            end: None,
        }
    }

    /// The pile that it began with, or was to begin with.
    pub fn pile(&self) -> u64 {
        match self.sample.pile {
            0 => self.plan.pile,
            pile => pile,
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = Ruling> + '_ {
        let rulings = self.rulings.iter().copied();
        rulings.filter(|ruling| ruling.fault().is_some())
    }

    pub fn fault(&self, topic: Topic) -> Option<Ruling> {
        self.faults().find(|fault| fault.topic == topic)
    }

    pub fn has_passed(&self, topic: Topic) -> bool {
        let is_pass = |it: &Ruling| it.topic == topic && it.decision == Decision::Pass;
        self.rulings.iter().any(is_pass)
    }

    /// The probes that were typed before reply `at`.
    pub fn probes_until(&self, at: usize) -> Vec<(Place, Probe)> {
        let typed = self.probes.iter().filter(|(reply, _)| *reply <= at);
        typed.map(|(_, probe)| *probe).collect()
    }

    pub fn moves_before(&self, at: usize) -> &[Position] {
        let positions = &self.positions;
        &positions[..positions.partition_point(|position| position.at < at)]
    }
}
