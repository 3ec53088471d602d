//! `pencil-check diff`.

use std::path::PathBuf;

use anyhow::Result;

use super::assess::{assess, options};
use super::{conclude, one_program, or_incomplete, watch};
use crate::assignment::Assignment;
use crate::cli::Diff;
use crate::exercise::Exercise;
use crate::findings::{Findings, Method, Verdict};
use crate::parallel;
use crate::report::{Format, text};
use crate::transcript::{self, Markdown};

const CHANCE: &str = "The program uses chance. If an example shows only one of its outcomes, put \
    @version 2 above it, and write [..] for text and @skip for lines that may differ.";

pub fn run(arguments: &Diff) -> Result<u8> {
    if arguments.report.watch {
        let report = |height| Ok(text::render_brief(&find(arguments)?, height));
        return watch::run(
            &arguments.target.words,
            &|| arguments.transcripts.clone(),
            &report,
        );
    }
    conclude(&find(arguments)?, arguments.report.format)
}

fn find(arguments: &Diff) -> Result<Findings> {
    let mut findings = check(arguments, Markdown::Handout)?;
    // A `.md` file may also be one transcript, of a program that prints Markdown.
    let is_markdown = |name: &PathBuf| transcript::is_markdown(name) && name.is_file();
    if !matches!(findings.verdict(), Verdict::Pass | Verdict::BuildFailed)
        && arguments.transcripts.iter().any(is_markdown)
    {
        let plain = check(arguments, Markdown::Plain)?;
        if plain.verdict() == Verdict::Pass
            && plain
                .checks
                .iter()
                .map(|it| &it.id)
                .ne(findings.checks.iter().map(|it| &it.id))
        {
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
fn check(arguments: &Diff, markdown: Markdown) -> Result<Findings> {
    let (names, target) = (&arguments.transcripts, &arguments.target);
    let assignment = match Assignment::of_transcripts(names, arguments.forgiveness.mode(), markdown)
    {
        Ok(assignment) => assignment,
        Err(error) => {
            return or_incomplete(
                Err(error),
                Findings::new(Method::Diff, &Assignment::subject_of(names), Vec::new()),
            );
        }
    };
    let (found, files) = (&assignment.transcripts, assignment.files());
    let (flags, options) = (&arguments.containment, options(&assignment, None));
    let checked = one_program(&target.words, options, flags, &files).and_then(|program| {
        let threads = if found.transcripts.len() > 1 {
            parallel::cores()
        } else {
            1
        };
        let mut findings = assess(&assignment, &program, target.time.limit(None), threads)?;
        // On Gradescope the reader is a student.
        if arguments.report.format == Format::Gradescope {
            return Ok(findings);
        }
        if findings.verdict() == Verdict::Fail && !files.is_empty() && program.uses_chance() {
            findings.notes.push(CHANCE.into());
        }
        Ok(findings.for_author())
    });
    let mut findings = or_incomplete(checked, assignment.blank())?;
    findings.notes.splice(..0, found.notes.iter().cloned());
    Ok(findings)
}
