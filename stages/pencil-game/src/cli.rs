//! The command line: `--help` and `--version`.

use clap::Command;

const ABOUT: &str = "\
Last Pencil, stage 3 of 5: take turns.

John and Jack take any number of pencils in turn, until none are left.
A wrong answer ends the game.";

/// Reads the command line.
pub fn parse() {
    pencil_console::read_flags(
        Command::new("pencil-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT),
    );
}
