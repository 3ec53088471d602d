//! The command line: `--hints`, `--help` and `--version`.

use clap::{Command, arg};

const ABOUT: &str = "\
Nim, for two people.

Take 1 or 2 coins from the pile in turn.
Whoever takes the last coin wins.";

/// What the command line asked for.
pub struct Flags {
    /// Give a hint before each move.
    pub hints: bool,
}

/// Reads the command line.
pub fn parse() -> Flags {
    let flags = pencil_console::read_flags(
        Command::new("nim")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .arg(arg!(--hints "Before each move, say which is best and why")),
    );
    Flags {
        hints: flags.get_flag("hints"),
    }
}
