//! `pencil-check judge`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::assess::{assess, options};
use super::stage::Stages;
use super::{conclude_with, one_program, or_incomplete, watch};
use crate::assignment::Assignment;
use crate::cli::Judge;
use crate::exercise::Exercise;
use crate::findings::{Findings, Verdict};
use crate::parallel;
use crate::program::{Commands, Options};
use crate::report::{self, Format, text};

/// With a paragraph on what they mean on the way through the stages, where the program is one.
pub type Judged = (Findings, Option<String>);

pub fn run(arguments: &Judge) -> Result<u8> {
    let with = |report: String, place: Option<String>| {
        report + &place.map_or(String::new(), |it| format!("\n{it}\n"))
    };
    if arguments.report.watch {
        // A misspelt name would never mend itself.
        arguments.exercise().map(Assignment::open).transpose()?;
        let files = || arguments.exercise().map_or(Vec::new(), files_of);
        return watch::run(&arguments.target.words, &files, &|height| {
            let (findings, place) = judge(arguments)?;
            let below = place.as_ref().map_or(0, |it| 1 + it.lines().count());
            Ok(with(
                text::render_brief(&findings, height.saturating_sub(below)),
                place,
            ))
        });
    }
    let ((mut findings, place), format) = (judge(arguments)?, arguments.report.format);
    let report = match arguments.exercise() {
        None if format == Format::Text => with(text::render_brief(&findings, usize::MAX), place),
        Some(_) if format == Format::Text => with(text::render(&findings), place),
        named => {
            // The next stage is no remark on this one.
            let is_remark = named.is_none() || findings.verdict() != Verdict::Pass;
            findings.notes.extend(place.filter(|_| is_remark));
            report::render(&findings, format)?
        }
    };
    conclude_with(&report, &findings, format)
}

fn files_of(name: &Path) -> Vec<PathBuf> {
    let opened = Assignment::open(name);
    opened.map_or(vec![name.into()], |it| {
        it.files().into_iter().map(PathBuf::from).collect()
    })
}

fn judge(arguments: &Judge) -> Result<Judged> {
    let named = arguments.exercise().map(Assignment::open).transpose()?;
    let is_named = named.is_some();
    let assignment = named.map_or_else(|| Assignment::of(Exercise::Simple), Ok)?;
    let options = Options {
        exercise: assignment.exercise().filter(|_| is_named),
        ..options(&assignment, None)
    };
    let (words, flags) = (&arguments.target.words, &arguments.containment);
    let has_tools = assignment
        .commands
        .iter()
        .try_for_each(Commands::check_tools);
    let judged = has_tools.and_then(|()| {
        let program = one_program(words, options, flags, &assignment.files())?;
        let time = arguments.target.time.limit(assignment.time);
        // A run leaves its core idle while it starts and ends, so one more fills the gaps.
        let threads = parallel::cores().min(8) + 1;
        let stages = Stages {
            program: &program,
            time,
            threads,
        };
        if !is_named {
            return stages.find();
        }
        let findings = assignment.scored(assess(&assignment, &program, time, threads)?);
        match assignment
            .exercise()
            .filter(|it| it.stage().is_some() && assignment.file.is_none())
        {
            Some(stage) => stages.place(stage, findings),
            None => Ok((findings, None)),
        }
    });
    match judged {
        Ok(judged) => crate::interrupt::check().map(|()| judged),
        Err(error) => Ok((
            assignment.scored(or_incomplete(Err(error), assignment.blank())?),
            None,
        )),
    }
}
