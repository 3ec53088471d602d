//! What a program is given when it starts, besides its terminal.

use std::path::PathBuf;

use crate::calls::Message;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Start {
    /// The harness runs in place of the main program.
    pub is_harness: bool,
    pub arguments: Vec<String>,
    /// Paths below its folder, each with its contents, or with none if it is not to be there.
    pub files: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// What its draws of chance give, over and over. With none, chance is left alone.
    pub draws: Vec<Draw>,
}

/// One of so many outcomes, counted from 1. A draw with another number of them gets the one at the
/// same fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Draw {
    pub outcome: u64,
    pub of: u64,
}

impl Draw {
    pub const MAX_OUTCOMES: u64 = Message::MAX_OUTCOMES;

    /// What it gives in a draw with so many outcomes.
    pub fn among(self, of: u64) -> Self {
        let outcome = 1 + (2 * self.outcome - 1) * of / (2 * self.of);
        Self { outcome, of }
    }

    pub fn all(of: u64) -> impl Iterator<Item = Self> {
        (1..=of).map(move |outcome| Self { outcome, of })
    }
}
