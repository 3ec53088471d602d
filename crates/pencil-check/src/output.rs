//! Reports on stdout, messages on stderr, and the exit codes.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use check_model::findings::{Findings, Verdict};
use check_report::Format;
use check_util::sanitize;

pub const FAILS: u8 = 1;
pub const COULD_NOT_CHECK: u8 = 2;
pub const INTERRUPTED: u8 = 130;

/// Prints the report, and returns the exit code.
pub fn conclude(report: &str, findings: &Findings, format: Format) -> Result<u8> {
    if format == Format::Text && findings.verdict() == Verdict::CouldNotCheck {
        let _ = anstream::stderr().write_all(report.as_bytes());
    } else {
        print(report)?;
    }
    Ok(match findings.verdict() {
        Verdict::Pass => 0,
        Verdict::Fail | Verdict::BuildFailed => FAILS,
        Verdict::CouldNotCheck => COULD_NOT_CHECK,
    })
}

/// Writes to stdout. A reader that has left changes no verdict.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("could not write the output"),
    }
}

/// Writes a message to stderr, as plain text whatever it quotes.
pub fn tell(message: &str) {
    let _ = writeln!(
        std::io::stderr(),
        "{}",
        sanitize::wide_block(message, 200, 20_000)
    );
}
