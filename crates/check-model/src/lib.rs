//! The types that the checker's other crates pass to each other.
//!
//! - `conversation` is a running program: type a line, and hear its reply.
//! - `source` is what is known of that program's source code.
//! - `checker` has the [`Checker`] trait, which turns those two into `findings`.
//! - `rubric` is a list of checkers, with the points of each check.
//! - `vocabulary` tells whether a new ending could change a saved result.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![cfg(unix)]
#![allow(missing_docs, reason = "an internal crate")]

mod checker;
pub mod conversation;
pub mod findings;
mod rubric;
mod source;
pub mod vocabulary;

pub use checker::{Checker, Definition, Task, TranscriptText};
pub use rubric::Rubric;
pub use source::{SourceFacts, Trap};
