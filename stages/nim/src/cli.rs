//! The command line: `--help` and `--version`.

use clap::Command;

const ABOUT: &str = "\
Nim, for two people.

Take 1 or 2 coins from the pile in turn.
Whoever takes the last coin wins.";

/// Reads the command line.
pub fn parse() {
    pencil_console::read_flags(
        Command::new("nim")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT),
    );
}
