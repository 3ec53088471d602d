//! Printing a line.

use std::io::{self, ErrorKind, Write};
use std::{fmt, process};

/// What a shell reports for a program whose reader went away: 128 + `SIGPIPE`.
const OUTPUT_CLOSED: i32 = 141;

/// Prints a line, like `println!`, but never panics.
///
/// If the output was closed, the program stops silently with exit code 141. After any
/// other write error it says why on stderr and exits with 1.
#[macro_export]
macro_rules! say {
    ($($format:tt)+) => {
        $crate::print_line(::std::format_args!($($format)+))
    };
}

/// The body of [`say!`].
pub fn print_line(line: fmt::Arguments<'_>) {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{line}").and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(OUTPUT_CLOSED),
        Err(error) => {
            let _ = writeln!(io::stderr(), "Error: Could not write the output: {error}");
            process::exit(1)
        }
    }
}
