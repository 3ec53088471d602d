//! The command line: `--help` and `--version`.

use clap::Command;

const ABOUT: &str = "\
Last Pencil, stage 5 of 5: play against a bot.

You are John, and Jack is the bot. Take 1, 2 or 3 pencils in turn.
Whoever takes the last pencil loses.";

/// Reads the command line.
pub fn parse() {
    pencil_console::read_flags(
        Command::new("stable-pencil-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT),
    );
}
