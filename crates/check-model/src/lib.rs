//! The types that the checker's other crates pass to each other.
//!
//! - `conversation` is a running program: type a line, and hear its reply.
//! - `calls` is what is said to a `harness`, which calls the program's functions.
//! - `source` is what is known of that program's source code.
//! - `checker` has the [`Checker`] trait, which turns those into `findings`.
//! - `rubric` is a list of checkers, with the points of each check. Some may be `hidden`.
//! - `vocabulary` tells whether a new ending could change a saved result.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

pub mod calls;
mod checker;
pub mod conversation;
pub mod findings;
mod harness;
mod hidden;
mod rubric;
mod source;
pub mod vocabulary;

pub use checker::{Checker, Definition, Needs, Task, TranscriptText};
pub use harness::{CannotCall, Harness};
pub use rubric::Rubric;
pub use source::{SourceFacts, Trap};
