//! The command line: `--help` and `--version`.

use clap::Command;

const ABOUT: &str = "\
Last Pencil, stage 2 of 5: set up a game.

Say how many pencils there are (1 to 1000000) and who goes first.
The program draws the pile. A wrong answer ends it.";

/// Reads the command line.
pub fn parse() {
    pencil_console::read_flags(
        Command::new("counted-pencils")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT),
    );
}
