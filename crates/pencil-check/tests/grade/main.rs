//! `pencil-check grade`, from outside: a download goes in, and the results are read.
//!
//! The class's exercise is `counted`. Tests that need more than Rust are marked `ignore`.
//! They lean on Linux. `packaging/same_results.py` tries the checker on every system.
#![cfg(target_os = "linux")]

mod archives;
mod assignments;
mod choosing;
mod containment;
mod downloads;
mod everyday;
mod functions;
mod gradebooks;
mod hidden;
mod languages;
mod machines;
mod marks;
mod moodle;
mod page;
mod refusals;
mod releases;
mod results;
mod rules;
mod support;
mod term;
mod transcripts;
mod updates;
