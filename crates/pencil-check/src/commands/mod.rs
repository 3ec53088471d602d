//! The subcommands. Each joins the steps from a command line to a report.

mod assess;
mod bundle;
mod diff;
mod grade;
mod judge;
mod keyboard;
mod record;
mod stage;
mod watch;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::assignment::Assignment;
use crate::cli::{self, Command, Contain};
use crate::driver::sandbox::Containment;
use crate::findings::{Findings, Incomplete, Verdict};
use crate::program::{CompileError, Options, Program};
use crate::report::{self, Format};
use crate::{interrupt, sanitize, scratch};

const FAILS: u8 = 1;
const COULD_NOT_CHECK: u8 = 2;
const INTERRUPTED: u8 = 130;

pub fn run() -> ExitCode {
    scratch::remove_leftovers();
    let result = cli::parse().and_then(|command| match command {
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
        Command::Record(arguments) => record::run(&arguments),
        Command::Handout { assignment } => handout(&assignment),
        Command::Bundle { assignment, folder } => bundle::run(&assignment, &folder),
    });
    ExitCode::from(result.unwrap_or_else(|error| {
        tell(&format!("pencil-check: {error:#}"));
        match error.is::<CompileError>() {
            _ if interrupt::happened() => INTERRUPTED,
            true => FAILS,
            false => COULD_NOT_CHECK,
        }
    }))
}

fn handout(name: &Path) -> Result<u8> {
    let assignment = Assignment::open(name)?;
    print(&crate::handout::render(&assignment))?;
    if assignment.game.is_none() {
        tell("Note: the assignment names no exercise, so add the task in your own words.");
    }
    if !assignment.transcripts.files().is_empty() {
        tell(
            "Note: your transcripts are not shown. For students to check their work, post a copy of the assignment with those that they may see.",
        );
    } else if assignment.file.is_some() {
        tell(&format!(
            "Note: post {} too, for students to check their work with.",
            assignment.subject
        ));
    }
    Ok(0)
}

/// The containment in which `secrets` cannot be read, unless the flags turn it off.
fn contain(flags: &Contain, secrets: &[&Path]) -> Result<Option<Containment>> {
    if flags.contain == Some(false) {
        ensure!(
            flags.user.is_none(),
            "--user is a part of containment, which --contain=no turns off"
        );
        return Ok(None);
    }
    let mut containment = Containment::new(flags.user.as_deref(), secrets)?;
    containment.is_required = flags.contain.is_some() || flags.user.is_some();
    Ok(Some(containment))
}

/// Finds and builds the one program of `judge` or `diff`.
fn one_program(
    words: &[OsString],
    options: Options,
    flags: &Contain,
    secrets: &[&Path],
) -> Result<Program> {
    let mut containment = contain(flags, secrets)?;
    if let Some(containment) = &mut containment {
        containment.allows_own_crates = true;
    }
    let program = Program::from_words(
        words,
        Options {
            containment: containment.as_ref(),
            ..options
        },
    )?;
    // A student who checks their own work need not hear of the small gaps each time.
    let is_worth_telling =
        |it: &Containment| it.is_required || (program.is_contained() && !it.guards_files());
    containment
        .filter(is_worth_telling)
        .and_then(|it| it.gaps())
        .inspect(|gaps| tell(gaps));
    Ok(program)
}

/// The findings of a check that may have failed to finish. `blank` holds its checks, not run.
fn or_incomplete(result: Result<Findings>, blank: Findings) -> Result<Findings> {
    interrupt::check()?;
    Ok(result.unwrap_or_else(|error| match error.downcast() {
        Ok(CompileError { toolchain, message }) => Findings {
            incomplete: Some(Incomplete::BuildFailed(message)),
            toolchain: Some(sanitize::line(&toolchain)),
            ..blank
        },
        Err(error) => blank.could_not_check(&format!("{error:#}")),
    }))
}

/// Prints the report, and returns the exit code.
fn conclude(findings: &Findings, format: Format) -> Result<u8> {
    conclude_with(&report::render(findings, format)?, findings, format)
}

fn conclude_with(report: &str, findings: &Findings, format: Format) -> Result<u8> {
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
fn print(text: &str) -> Result<()> {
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
fn tell(message: &str) {
    let _ = writeln!(
        std::io::stderr(),
        "{}",
        sanitize::wide_block(message, 200, 20_000)
    );
}
