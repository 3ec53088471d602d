//! The seven built-in exercises. `names` tells them by a file's name, `transcripts` supplies
//! their examples, and `assignments` the names that an instructor can give in place of a file.

mod assignments;
mod names;
mod transcripts;

use std::fmt;

use lazy_regex::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    pub const ALL: [Self; 7] = [
        Self::Simple,
        Self::Counted,
        Self::PencilGame,
        Self::Fair,
        Self::Stable,
        Self::CoinGame,
        Self::Nim,
    ];
    pub const NAMES: [&str; 7] = [
        "simple",
        "counted",
        "pencil-game",
        "fair",
        "stable",
        "coin-game",
        "nim",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// Also by its number, as in `3` and `stage3`, or by the name of our package.
    pub fn named_loosely(name: &str) -> Option<Self> {
        if let Some(number) = regex!(r"^(?i:stage[-_ ]?)?([1-5])$").captures(name) {
            return Self::of_stage(number[1].parse().ok()?);
        }
        Self::named(match name {
            "simple-pencil" => "simple",
            "counted-pencils" => "counted",
            "fair-pencil-game" => "fair",
            "stable-pencil-game" => "stable",
            name => name,
        })
    }

    fn of_stage(stage: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.stage() == Some(stage))
    }

    /// What it adds to the stage before.
    pub fn title(self) -> &'static str {
        match self {
            Self::Simple => "draw some pencils",
            Self::Counted => "set up a game",
            Self::PencilGame => "take turns",
            Self::Fair => "check every answer",
            Self::Stable => "play against a bot",
            Self::CoinGame => "the coin game",
            Self::Nim => "Nim",
        }
    }

    /// As in "stage 3 (pencil-game): take turns".
    pub fn heading(self) -> String {
        let number = self.stage().unwrap_or_default();
        format!("stage {number} ({self}): {}", self.title())
    }

    /// What to tell a student who has passed this stage. The step is one that no such program can
    /// have taken, and the one by which `attempted_stage` knows the next stage.
    pub fn whats_next(self) -> String {
        let Some(next) = self.stage().and_then(|stage| Self::of_stage(stage + 1)) else {
            return "That was the last stage of Last Pencil.".into();
        };
        let step = match next {
            Self::Counted => "Ask how many pencils there are, and then who goes first.",
            Self::PencilGame => {
                "After the two questions, let the players take turns: read each move."
            }
            Self::Fair => "Refuse a move other than 1, 2 or 3: print a reason, and read again.",
            _ => "Make Jack a bot: on his turn, read nothing, and print his own move.",
        };
        let next = next.heading();
        format!("Next is {next}. The first thing that it needs:\n  {step}")
    }

    /// Which stage of Last Pencil this is. The five stages come first among the exercises.
    pub fn stage(self) -> Option<u8> {
        Some(self as u8 + 1).filter(|number| *number <= 5)
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
