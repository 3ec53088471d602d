//! Runs a command, and knows when it waits for input.
//!
//! - A `driver` starts a command any number of times. Each `run` is a conversation, which may
//!   be `logged`.
//! - A run has a `fresh` folder, which is a `scratch` one, with the files that are `left` there.
//! - A program's harness has a `channel` beside its input and output.
//! - `watch` decides whether the program waits or has broken a limit. `fallback` is for a wait that
//!   neither the system nor a harness shows.
//! - `os` has all that differs between systems, also for the other crates.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod channel;
mod driver;
mod fallback;
mod fresh;
mod left;
mod logged;
pub mod os;
mod run;
pub mod scratch;
mod watch;

pub use driver::Driver;
pub use os::{Command, Containment, Limits};
