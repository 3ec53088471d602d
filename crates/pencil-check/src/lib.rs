//! Checks students' versions of the Pencil Games. The command line and the files are
//! the interface; the modules are private.
//!
//! Data flows one way, and no step knows of a later one:
//!
//! ```text
//! download -> program -> driver -> conversation -> diff, judge -> findings -> results -> report, gradebook
//! ```
//!
//! - `assignment` says what is checked, and what each check is worth.
//! - `download` finds each student's files in a class's download.
//! - `program` finds a student's entry point, builds it, and knows what this machine lacks.
//! - `driver` runs it on a terminal, within limits and, if asked, contained.
//! - `conversation` is all that `diff` and `judge` know of a running program.
//! - `diff` compares it with a `transcript` from a file or a handout, and `judge` plays games against it.
//! - `findings` is the one result from which `report` renders every format.
//! - `results` keeps a class's findings and a person's marks from one run to the next.
//! - `gradebook` fills in a course system's export.
//! - `handout` writes an assignment's task for the class.
//! - `commands` joins the steps, one file a subcommand, and `cli` reads the command line.
//!
//! Only `judge`, `assignment`, `handout` and `exercise`, the built-in exercises, know about pencils,
//! coins or Nim. The rest serves any console program.
//!
//! Any step may use these: `sanitize` makes a stranger's text fit to show, `encoding` decodes
//! files, `sheet` reads and writes CSV, `parallel` shares work among threads, `pattern` compiles
//! regular expressions, `scratch` makes temporary folders, and `interrupt` notices Ctrl-C.
#![cfg(unix)]

mod assignment;
mod cli;
mod commands;
mod conversation;
mod diff;
mod download;
mod driver;
mod encoding;
mod exercise;
mod findings;
mod gradebook;
mod handout;
mod interrupt;
mod judge;
mod parallel;
mod pattern;
mod program;
mod report;
mod results;
mod sanitize;
mod scratch;
mod sheet;
mod transcript;

use std::process::ExitCode;

/// Runs the command line.
#[doc(hidden)]
pub fn run() -> ExitCode {
    interrupt::watch();
    driver::supervisor::run_if_asked().unwrap_or_else(commands::run)
}
