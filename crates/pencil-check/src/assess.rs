//! Builds one program, and checks it by an assignment. `diff`, `judge` and `grade` all do it here,
//! so they agree.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use check_languages::{CompileError, Options, Program};
use check_model::Rubric;
use check_model::findings::{Findings, Incomplete};
use check_run::Containment;
use check_run::Limits;
use check_util::{interrupt, sanitize};

use crate::cli::Contain;
use crate::output::tell;

/// Why no class is graded unasked on macOS or Windows, and what to do.
pub const CANNOT_CONTAIN: &str = "\
only Linux can keep a student's program from reading and changing your files. These ways are safe:
  - On Windows, run pencil-check inside WSL.
  - Grade on Gradescope.
  - With Docker, run `docker build --tag pencil-check .` once in the checker's source folder. Then, in
    the folder with your lab and your class:
      docker run --rm --network none --volume .:/work pencil-check grade lab/assignment.toml class.zip --out grades --user nobody
To run the programs here with your own rights, add --contain=no";

/// What the checkers find, before the assignment's points are put on it.
pub fn assess(
    rubric: &Rubric,
    program: &Program,
    time: Duration,
    threads: usize,
) -> Result<Findings> {
    program.assess(&rubric.blank(), &|program| {
        let mut findings = Findings {
            checks: Vec::new(),
            ..rubric.blank()
        };
        for checker in &rubric.checkers {
            let mut limits = Limits::with_time(time);
            limits.output += checker.extra_output();
            findings.append(checker.check(&program.launcher(limits), program, threads)?);
        }
        Ok(findings)
    })
}

/// The words after `--`: a source file, a project folder, an archive or a command.
pub fn open_program(words: &[OsString], options: Options) -> Result<Program> {
    if let [word] = words
        && !check_languages::is_program(word.as_ref())
        && let Some((submission, path)) = check_download::unpack_archive(word.as_ref())?
    {
        return Program::build(&path, options, &|file| submission.origin(file));
    }
    Program::from_words(words, options)
}

/// The containment in which `secrets` cannot be read, unless the flags turn it off or this system has none.
pub fn contain(flags: &Contain, secrets: &[&Path]) -> Result<Option<Containment>> {
    if flags.contain == Some(false) {
        ensure!(
            flags.user.is_none(),
            "--user is a part of containment, which --contain=no turns off"
        );
        return Ok(None);
    }
    let mut containment = Containment::new(flags.user.as_deref(), secrets)?;
    let is_required = flags.contain.is_some() || flags.user.is_some();
    match &mut containment {
        Some(containment) => containment.is_required = is_required,
        None => ensure!(!is_required, CANNOT_CONTAIN),
    }
    Ok(containment)
}

/// Finds and builds the one program of `judge` or `diff`.
pub fn find_and_build(
    words: &[OsString],
    options: Options,
    flags: &Contain,
    secrets: &[&Path],
) -> Result<Program> {
    let mut containment = contain(flags, secrets)?;
    if let Some(containment) = &mut containment {
        containment.allows_own_crates = true;
    }
    let mut options = options;
    options.containment = containment.as_ref();
    let program = open_program(words, options)?;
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
pub fn or_incomplete(result: Result<Findings>, blank: Findings) -> Result<Findings> {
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
