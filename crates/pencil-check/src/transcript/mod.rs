//! Transcripts: what a program should print, and what is typed in between.
//!
//! `docs/transcripts.md` specifies the format. Users keep these files, so whatever
//! [`read()`] accepts today it must always read in the same way.
//!
//! `find` gathers them from files, folders and the examples in a `handout`. `read` makes sure
//! that each `row` is clear, and a `cursor` then walks through the rows as they are needed.

mod cursor;
mod find;
mod handout;
mod quoted;
mod read;
mod row;
#[cfg(test)]
mod tests;
mod write;

pub use cursor::{Cursor, Item, Printed};
pub use find::{Found, Markdown, Named, find, is_markdown};
pub use handout::as_example;
pub use read::{MAX_SIZE, read};
pub use row::ANY_TEXT;
pub use write::write;

/// It is kept as its text, which takes far less room than its lines would one by one.
#[derive(Debug, Clone)]
pub struct Transcript {
    text: String,
    notation: row::Notation,
    /// The numbers, in its file, of its first line and of the last that holds something.
    first_line: usize,
    last_line: usize,
    /// The indent that all lines had, in a file with no typed line to show whose it is: the
    /// handout's or the program's. It has been taken off them.
    pub doubtful_indent: String,
    /// Whether anything in it is marked as typed.
    pub marks_answers: bool,
}

/// What follows all that is printed between two reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Then {
    Type(Vec<u8>),
    EndInput,
    Wait,
    End,
}

impl Transcript {
    /// All that decides what matches it.
    pub fn text(&self) -> String {
        format!(
            "{:?}\n{}\n{}",
            self.notation, self.doubtful_indent, self.text
        )
    }

    /// The lines that hold something, as they are written.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .map(str::trim_end)
            .filter(|it| !it.is_empty())
    }

    /// No program that matches it prints much more than this.
    pub fn size(&self) -> usize {
        self.text.len()
    }
}
