//! `pencil-check judge`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use check_games::Exercise;
use check_languages::Commands;
use check_model::findings::Verdict;
use check_report::{Format, text};
use check_util::{interrupt, parallel};

use super::stage::{Judged, Stages};
use super::watch;
use crate::assess::{find_and_build, or_incomplete};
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
            let report = text::render_brief(&findings, height.saturating_sub(below));
            Ok(with(report, place))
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
    let (rubric, commands) = (&assignment.rubric, &assignment.commands);
    let has_tools = commands.iter().try_for_each(Commands::check_tools);
    let judged = has_tools.and_then(|()| {
        let program = find_and_build(words, options, flags, &assignment.files())?;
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
        let findings = rubric.for_student(stages.judge_by(rubric)?);
        let stage = assignment.exercise.filter(|it| it.stage().is_some());
        match stage.filter(|_| assignment.file.is_none()) {
            Some(stage) => stages.place(stage, findings),
            None => Ok((findings, None)),
        }
    });
    interrupt::check()?;
    judged.or_else(|error| {
        let unfinished = or_incomplete(Err(error), rubric.blank())?;
        Ok((rubric.for_student(rubric.scored(unfinished)), None))
    })
}
