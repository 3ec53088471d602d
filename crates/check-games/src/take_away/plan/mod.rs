//! The games that the judge plays. They follow from the rules and the checks, and are the
//! same every time.

mod right;
mod wrong;

use Probe::{Clipped, Joined, LowerCase, Number, Padded, Text, TooMany};
pub use right::right_answers;
pub use wrong::{single_wrong_moves, wrong_answers};

use crate::spec::Spec;
use crate::text::Seat;
use crate::topic::Topic;

/// From this pile up, a bot's fault is only a note.
pub const HUGE: u64 = 1000;

/// Up to this pile, a program must take and draw whatever it is given.
pub const LARGE: u64 = 137;

/// The first pile from `least` up at which the player to move has no winning move.
fn losing_pile(spec: &Spec, least: u64) -> u64 {
    let is_lost = |pile: &u64| spec.rules.winning_move(*pile).is_none();
    (least..).find(is_lost).unwrap_or(least)
}

/// Something that is typed before, or in place of, the right answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Text(&'static str),
    Number(i64),
    /// Both names as one word.
    Joined,
    /// One more than is left.
    TooMany,
    /// The right answer in another form. It may be refused, or taken for what it means.
    Padded,
    LowerCase,
    Clipped,
    /// An answer whose treatment is only worth a note. After the last comes the end of input.
    Odd(&'static str),
}

const PLAIN_TEXT: Probe = Text("abc");
const ZERO: Probe = Number(0);

impl Probe {
    pub fn is_lenient(self) -> bool {
        matches!(self, Padded | LowerCase | Clipped)
    }

    /// What it tests when it is typed at `place`.
    pub fn topic(self, place: Place) -> Topic {
        match place {
            Place::Pile => Topic::WrongPile,
            Place::First => Topic::WrongName,
            _ if self == TooMany => Topic::TooMany,
            _ => Topic::WrongMove,
        }
    }

    /// A wrong answer of the same kind that is easier to read.
    pub fn plainer(self) -> Option<Self> {
        match self {
            Text("00") | Number(..0) => Some(ZERO),
            Text(_) | Joined if self != PLAIN_TEXT => Some(PLAIN_TEXT),
            _ => None,
        }
    }
}

/// Where probes are typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Pile,
    First,
    /// Before the judge's first move, second move and so on, from 0.
    Move(usize),
    /// Before the first move at which fewer are left than a move can take.
    FewLeft,
}

impl Place {
    pub fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::FewLeft)
    }
}

/// What the judge does when a game is over.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Afterwards {
    Leave,
    PlayAgain(String),
    Decline(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub pile: u64,
    pub first: Seat,
    /// The moves to type, over and over. With none, the judge plays to win.
    pub takes: Vec<u64>,
    /// The judge leaves the game after so many moves.
    pub turns: usize,
    pub probes: Vec<(Place, Probe)>,
    pub then: Afterwards,
}

impl Plan {
    pub fn new(pile: u64, first: Seat, takes: &[u64]) -> Self {
        Self {
            pile,
            first,
            takes: takes.to_vec(),
            turns: usize::MAX,
            probes: Vec::new(),
            then: Afterwards::Leave,
        }
    }

    pub fn add(&mut self, place: Place, probes: &[Probe]) {
        self.probes.extend(probes.iter().map(|it| (place, *it)));
    }

    pub fn leaving_after(self, turns: usize) -> Self {
        Self { turns, ..self }
    }

    pub fn with_only(&self, probes: &[(Place, Probe)]) -> Self {
        let mut plan = self.clone();
        plan.probes = probes.to_vec();
        plan
    }

    pub fn and(&self, then: Afterwards) -> Self {
        let plan = self.clone();
        Self { then, ..plan }
    }
}
