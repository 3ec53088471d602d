//! The `pencil-check` command. The command line and the files are its interface, and all of its
//! crates are internal. This one joins the others, which `ARCHITECTURE.md` maps.
//!
//! - `cli` reads the command line, and `commands` has a file for each subcommand.
//! - `assignment` reads what an instructor sets: the checkers, their points, and how to build.
//! - `assess` builds one program, and checks it by an assignment.
//! - `output` prints reports and messages, and knows the exit codes.

mod assess;
mod assignment;
mod cli;
mod commands;
mod output;

use std::process::ExitCode;

/// Runs the command line.
#[doc(hidden)]
pub fn run() -> ExitCode {
    check_run::os::watch_for_interrupts();
    check_run::os::supervise_if_asked().unwrap_or_else(commands::run)
}
