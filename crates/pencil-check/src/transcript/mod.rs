//! Transcripts: what a program should print, and what is typed in between.
//!
//! `docs/transcripts.md` specifies the format. Users keep these files, so whatever
//! [`read()`] accepts today it must always read in the same way.

mod find;
mod quoted;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use find::{Named, find};
pub use read::{MAX_SIZE, read};
pub use write::write;

/// At least one step. Every step but the last is followed by an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transcript {
    pub steps: Vec<Step>,
    /// The indent that all lines had, in a file with no typed line to show whose it is: the
    /// handout's or the program's. It has been taken off them.
    pub doubtful_indent: String,
}

/// All that is printed between two reads, and what comes then.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub printed: Vec<Printed>,
    pub then: Then,
    /// The line of the file that says what comes then, or the file's last.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Printed {
    /// With its newline, if it has one.
    pub bytes: Vec<u8>,
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Then {
    Type(Vec<u8>),
    Wait,
    End,
}

impl Step {
    pub fn output(&self) -> Vec<u8> {
        self.printed
            .iter()
            .flat_map(|printed| &printed.bytes)
            .copied()
            .collect()
    }
}
