//! The seven exercises, by name.

use std::fmt;

use clap::ValueEnum;

/// The words that stand before a stage's number in a file's name, as part of a pattern.
pub const STAGE_WORDS: &str = "(?:stage|step|part|task|level|phase)";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Exercise {
    Simple,
    Counted,
    PencilGame,
    Fair,
    Stable,
    CoinGame,
    Nim,
}

impl Exercise {
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, false).ok()
    }

    pub fn names() -> Vec<String> {
        Self::value_variants().iter().map(Self::to_string).collect()
    }

    /// Which stage of Last Pencil this is.
    pub fn stage(self) -> Option<u8> {
        match self {
            Self::Simple => Some(1),
            Self::Counted => Some(2),
            Self::PencilGame => Some(3),
            Self::Fair => Some(4),
            Self::Stable => Some(5),
            Self::CoinGame | Self::Nim => None,
        }
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            self.to_possible_value()
                .expect("no variant is hidden")
                .get_name(),
        )
    }
}
