//! The command line: `--hints`, `--help` and `--version`.

use clap::{Command, arg};

const ABOUT: &str = "\
Last Pencil, stage 5 of 5: play against a bot.

You are John, and Jack is the bot. Take 1, 2 or 3 pencils in turn.
Whoever takes the last pencil loses.";

/// What the command line asked for.
pub struct Flags {
    /// Give a hint before each of John's moves.
    pub hints: bool,
}

/// Reads the command line.
pub fn parse() -> Flags {
    let flags = pencil_console::read_flags(
        Command::new("stable-pencil-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .arg(arg!(--hints "Before each of your moves, say which is best and why")),
    );
    Flags {
        hints: flags.get_flag("hints"),
    }
}
