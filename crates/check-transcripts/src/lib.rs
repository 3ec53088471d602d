//! Transcripts: what a program should print, and what is typed in between.
//!
//! - `transcript` reads and writes the format, and finds transcripts in files and in handouts.
//! - `diff` compares a program with them. Its [`diff::TranscriptChecker`] is a `Checker`.
//! - `chance` looks for the outcomes that give a conversation, and `free_prompts` finds its prompts.
//! - `built_in` is what an exercise supplies that brings its own transcripts.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod built_in;
pub mod chance;
pub mod diff;
pub mod free_prompts;
pub mod transcript;

pub use built_in::{BuiltIn, FreeChoice};
