//! Turns a student's files into a [`Program`] that runs, and that loses no point to this machine.
//!
//! - `target` tells a command from something to build.
//! - `project` reads a folder's files, and `neighbours` those around a single file. An `outline`
//!   says what one source file holds, and `other_file` knows the files that we do not build.
//! - `entry` picks the file that starts the program, and `functions` those whose functions are called.
//! - `build` compiles it with a `toolchain`, in a `copy` in a private `workspace`. The student's
//!   own files are never written to. `commands` does that with an assignment's own commands.
//! - `by_language` has a folder for each `language`. Each fills in a `profile`, reads source with
//!   `syntax`, and compiles with a `builder`.
//! - `calls` prepares a program for the harness of its language, which calls its functions.
//! - `program` is the result, and `runs` watches it for signs of an `obstacle`: something that
//!   this machine lacks. A program that meets one, and does not pass, needs review.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod build;
mod builder;
mod by_language;
mod calls;
mod commands;
mod copy;
pub mod entry;
mod functions;
mod language;
mod neighbours;
mod obstacle;
mod other_file;
mod outline;
mod profile;
mod program;
pub mod project;
mod runs;
pub mod syntax;
mod target;
mod toolchain;
mod version;
mod workspace;

pub use builder::CompileError;
pub use by_language::java;
pub use commands::Commands;
pub use language::{Language, proper_name};
pub use other_file::has_source_ending;
pub use program::{Adapter, Options, Program};
pub use target::is_program;
pub use toolchain::state_of_path;
