//! The subcommands. Each joins the steps from a command line to a report.

mod bundle;
mod diff;
mod grade;
mod handout;
mod judge;
mod keyboard;
mod prepare;
mod record;
mod stage;
mod watch;

use std::process::ExitCode;

use check_languages::CompileError;
use check_prepare::Disagreement;
use check_run::scratch;
use check_util::interrupt;

use crate::cli::{self, Action};
use crate::output::{COULD_NOT_CHECK, FAILS, INTERRUPTED, tell};

pub fn run() -> ExitCode {
    scratch::remove_leftovers();
    let result = cli::parse().and_then(|command| match command {
        Action::Diff(arguments) => diff::run(&arguments),
        Action::Judge(arguments) => judge::run(&arguments),
        Action::Prepare(arguments) => prepare::run(&arguments),
        Action::Grade(arguments) => grade::run(&arguments),
        Action::Record(arguments) => record::run(&arguments),
        Action::Handout { assignment } => handout::run(&assignment),
        Action::Bundle { assignment, folder } => bundle::run(&assignment, &folder),
    });
    ExitCode::from(result.unwrap_or_else(|error| {
        tell(&format!("pencil-check: {error:#}"));
        match error.is::<CompileError>() || error.is::<Disagreement>() {
            _ if interrupt::happened() => INTERRUPTED,
            true => FAILS,
            false => COULD_NOT_CHECK,
        }
    }))
}
