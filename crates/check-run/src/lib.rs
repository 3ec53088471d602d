//! Runs a command on a terminal, and knows when it waits for input.
//!
//! - A `driver` starts a `command` any number of times. Each `run` is a conversation, which may
//!   be `logged`.
//! - A run has a `terminal`, a `fresh` folder with the files that are `left` there, and a `supervisor`: a process that ends all that the
//!   program leaves behind. `spawn` starts the program, in a `sandbox` and with a `locale`.
//! - A program's harness has a `channel` beside the terminal.
//! - `tree` reports what the program's threads are doing. From that, `watch` decides whether it
//!   waits or has broken a limit. `fallback` is for systems that do not show this.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![cfg(unix)]
#![allow(missing_docs, reason = "an internal crate")]

mod channel;
mod command;
mod driver;
mod fallback;
mod fresh;
mod left;
mod locale;
mod logged;
mod run;
pub mod sandbox;
mod spawn;
mod supervisor;
mod terminal;
mod tree;
mod watch;

pub use command::{Command, Limits};
pub use driver::Driver;
pub use locale::UTF_8;
pub use supervisor::supervise_if_asked;
