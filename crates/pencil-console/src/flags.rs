//! Reading the command line.

use std::io::{self, Write};
use std::process;

use clap::{ArgMatches, Command};

/// Reads the flags that `command` describes.
///
/// `--help` and `--version` print and exit with 0; a wrong flag exits with 2.
pub fn read_flags(command: Command) -> ArgMatches {
    // Otherwise the usage line would name the file, which ends in `.exe` on Windows.
    let name = command.get_name().to_owned();
    command
        .bin_name(name)
        .try_get_matches()
        .unwrap_or_else(|error| {
            // The message may quote an argument, which must not steer the terminal.
            let text = error
                .to_string()
                .replace(|c: char| c.is_control() && c != '\n', "?");
            if error.use_stderr() {
                let _ = write!(io::stderr(), "{text}");
            } else {
                crate::say!("{}", text.trim_end());
            }
            process::exit(error.exit_code())
        })
}
