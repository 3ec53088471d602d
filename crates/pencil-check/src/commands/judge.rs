//! `pencil-check judge`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use check_games::Exercise;
use check_languages::Commands;
use check_model::findings::Verdict;
use check_report::{Format, text};
use check_util::parallel;

use super::stage::{Judged, Stages};
use super::watch;
use crate::assess::{assess, one_program, or_incomplete};
use crate::assignment::Assignment;
use crate::cli::JudgeFlags;
use crate::output::conclude;

pub fn run(arguments: &JudgeFlags) -> Result<u8> {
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
            check_report::render(&findings, format)?
        }
    };
    conclude(&report, &findings, format)
}

fn files_of(name: &Path) -> Vec<PathBuf> {
    let opened = Assignment::open(name);
    opened.map_or(vec![name.into()], |it| {
        it.files().into_iter().map(PathBuf::from).collect()
    })
}

fn judge(arguments: &JudgeFlags) -> Result<Judged> {
    let named = arguments.exercise().map(Assignment::open).transpose()?;
    let is_named = named.is_some();
    let assignment = named.map_or_else(|| Assignment::of(Exercise::Simple), Ok)?;
    let mut options = assignment.build_options(None);
    options.exercise = options.exercise.filter(|_| is_named);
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
        let findings =
            assignment
                .rubric
                .scored(assess(&assignment.rubric, &program, time, threads)?);
        match assignment
            .exercise
            .filter(|it| it.stage().is_some() && assignment.file.is_none())
        {
            Some(stage) => stages.place(stage, findings),
            None => Ok((findings, None)),
        }
    });
    match judged {
        Ok(judged) => check_util::interrupt::check().map(|()| judged),
        Err(error) => Ok((
            assignment
                .rubric
                .scored(or_incomplete(Err(error), assignment.rubric.blank())?),
            None,
        )),
    }
}
