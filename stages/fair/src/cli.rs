//! The command line: `--help` and `--version`.

use clap::Command;

const ABOUT: &str = "\
Last Pencil, stage 4 of 5: check every answer.

John and Jack take 1, 2 or 3 pencils in turn.
Whoever takes the last pencil loses.";

/// Reads the command line.
pub fn parse() {
    pencil_console::read_flags(
        Command::new("fair-pencil-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT),
    );
}
