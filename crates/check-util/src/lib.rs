//! Small tools that any part of the checker may use. None knows what is being checked.
//!
//! - `sanitize` makes a stranger's text safe to show.
//! - `encoding` turns a file's bytes into text.
//! - `files` has short forms for files and their names.
//! - `interrupt` notices Ctrl-C.
//! - `log` is where `--log` writes.
//! - `parallel` shares work among threads.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

pub mod encoding;
pub mod files;
pub mod interrupt;
pub mod log;
pub mod parallel;
pub mod sanitize;
