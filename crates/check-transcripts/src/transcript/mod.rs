//! Transcripts: what a program should print, and what is typed in between.
//!
//! `docs/transcripts.md` specifies the format. Users keep these files, so whatever
//! [`read()`] accepts today it must always read in the same way.
//!
//! `find` gathers them from files, folders and the examples in a `handout`. `read` makes sure
//! that each `row` is clear, and a `cursor` then walks through the rows as they are needed. A row
//! may be a `call`, and `call_order` says where. `conditions` are the rows about a whole run.

mod call;
mod call_order;
mod conditions;
mod cursor;
mod find;
mod handout;
mod quoted;
mod read;
mod row;
#[cfg(test)]
mod tests;
mod write;

pub use call::{Call, Outcome, call, returns};
pub use conditions::{Conditions, ExitCode, TextFile, path_below};
pub use cursor::{Cursor, Item, Printed, Then};
pub use find::{Markdown, NamedTranscript, Transcripts, find, is_markdown};
pub use handout::{as_example, is_code};
pub use read::{MAX_SIZE, Transcript, read};
pub use row::ANY_TEXT;
pub use write::{write, write_version_3};
