//! The command line: `--large`, `--help` and `--version`.

use clap::{Command, arg};

const ABOUT: &str = "\
Last Pencil, stage 1 of 5: draw some pencils.

Prints a row of pencils, one bar each, and says that it is your turn.";

/// What the command line asked for.
pub struct Flags {
    /// Draw the large row.
    pub large: bool,
}

/// Reads the command line.
pub fn parse() -> Flags {
    let flags = pencil_console::read_flags(
        Command::new("simple-pencil")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .arg(arg!(--large "Draw 7 pencils instead of 3")),
    );
    Flags {
        large: flags.get_flag("large"),
    }
}
