//! `pencil-check diff`.

use std::path::PathBuf;

use anyhow::Result;
use check_games::Exercise;
use check_model::SourceFacts;
use check_model::findings::{Findings, Method, Verdict};
use check_report::{Format, text};
use check_transcripts::transcript::{self, Markdown};
use check_util::parallel;

use super::watch;
use crate::assess::{assess, find_and_build, or_incomplete};
use crate::assignment::Assignment;
use crate::cli::DiffFlags;
use crate::output::conclude;

const CHANCE: &str = "The program uses chance. If an example shows only one of its outcomes, \
    `pencil-check prepare` finds the draws that give it. Or put @version 2 above it, and write [..] \
    for text and @skip for lines that may differ.";

pub fn run(arguments: &DiffFlags) -> Result<u8> {
    if arguments.report.watch {
        let report = |height| Ok(text::render_brief(&find(arguments)?, height));
        let files = || arguments.transcripts.clone();
        return watch::run(&arguments.target.words, &files, &report);
    }
    let (findings, format) = (find(arguments)?, arguments.report.format);
    conclude(&check_report::render(&findings, format)?, &findings, format)
}

fn find(arguments: &DiffFlags) -> Result<Findings> {
    let mut findings = check(arguments, Markdown::Handout)?;
    // A `.md` file may also be one transcript, of a program that prints Markdown.
    let is_markdown = |name: &PathBuf| transcript::is_markdown(name) && name.is_file();
    if !matches!(findings.verdict(), Verdict::Pass | Verdict::BuildFailed)
        && arguments.transcripts.iter().any(is_markdown)
    {
        let plain = check(arguments, Markdown::Plain)?;
        let ids = |it: &Findings| Vec::from_iter(it.checks.iter().map(|check| check.id.clone()));
        if plain.verdict() == Verdict::Pass && ids(&plain) != ids(&findings) {
            findings = plain;
        }
    }
    let shadowed = arguments.transcripts.iter().filter(|name| name.exists());
    for name in shadowed.filter_map(|name| name.to_str().and_then(Exercise::named)) {
        findings.notes.push(format!(
            "{name} means the built-in transcripts. For your own, write ./{name}"
        ));
    }
    Ok(findings)
}

/// It fails only on Ctrl-C: all else is in the findings.
fn check(arguments: &DiffFlags, markdown: Markdown) -> Result<Findings> {
    let (names, target) = (&arguments.transcripts, &arguments.target);
    let mode = arguments.forgiveness.mode();
    let assignment = match Assignment::of_transcripts(names, mode, markdown) {
        Ok(assignment) => assignment,
        Err(error) => {
            let blank = Findings::new(Method::Diff, &Assignment::subject_of(names), Vec::new());
            return or_incomplete(Err(error), blank);
        }
    };
    let (rubric, files) = (&assignment.rubric, assignment.files());
    let (flags, options) = (&arguments.containment, assignment.build_options(None));
    let checked = find_and_build(&target.words, options, flags, &files).and_then(|program| {
        let threads = parallel::cores();
        let mut findings = assess(rubric, &program, target.time.limit(None), threads)?;
        // On Gradescope the reader is a student.
        if arguments.report.format == Format::Gradescope {
            return Ok(findings);
        }
        if findings.verdict() == Verdict::Fail
            && !files.is_empty()
            && !rubric.needs().chance
            && program.uses_chance()
        {
            findings.notes.push(CHANCE.into());
        }
        Ok(findings.for_author())
    });
    let mut findings = or_incomplete(checked, rubric.blank())?;
    findings.notes.splice(..0, assignment.notes.iter().cloned());
    Ok(findings)
}
