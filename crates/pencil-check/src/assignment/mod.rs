//! What an instructor sets: what is checked, what each check is worth, and how to build a program.
//!
//! Every command goes through one of these. `open` finds it by its name, and `keys` reads the format
//! that `docs/assignments.md` specifies. `game` reads a variant and its endings, `transcripts` the keys
//! about those, and `table` the TOML below them all. A built-in name stands for a file that only names its exercise.

mod game;
mod keys;
mod open;
mod table;
#[cfg(test)]
mod tests;
mod transcripts;

use std::path::{Path, PathBuf};
use std::time::Duration;

use check_games::{Exercise, Judge, Spec};
use check_languages::{Adapter, Commands, Options};
use check_model::findings::{ManualCheck, Method};
use check_model::{Checker, Rubric};
use check_run::Containment;
use check_transcripts::diff::{Mode, TranscriptChecker};
use check_transcripts::transcript::Transcripts;
use check_util::sanitize;

pub struct Assignment {
    pub rubric: Rubric,
    /// Where it is written down, unless it is built in or only a list of transcripts.
    pub file: Option<PathBuf>,
    pub transcript_files: Vec<PathBuf>,
    /// Those that every run is given.
    pub data_files: Vec<PathBuf>,
    /// Which blocks of its handouts are used, and which are left out.
    pub notes: Vec<String>,
    pub time: Option<Duration>,
    pub commands: Option<Commands>,
    /// The built-in exercise that a program should solve, if that is known.
    pub exercise: Option<Exercise>,
    adapter: Option<Adapter>,
}

impl Assignment {
    /// This is the one place that knows the kinds of checker. A `game` comes with whether its
    /// functions earn points.
    fn new(
        subject: &str,
        method: Method,
        game: Option<(Spec, bool)>,
        found: Transcripts,
        mode: Mode,
    ) -> Self {
        let mut transcripts = found.transcripts.iter();
        let built_in = transcripts.find_map(|it| Exercise::named(it.exercise?.name()));
        let judged = game.as_ref().map(|(spec, _)| spec.exercise);
        let transcript_files = found.files().into_iter().map(PathBuf::from).collect();
        let hidden = found.transcripts.iter().filter(|it| it.is_hidden);
        let hidden = hidden.map(|it| sanitize::escape(&it.name)).collect();
        let mut checkers: Vec<Box<dyn Checker>> = Vec::new();
        let mut unawarded = Vec::new();
        if let Some((spec, awards_functions)) = game {
            let judge = Judge(spec);
            let functions = judge.functions();
            checkers.push(Box::new(judge));
            match functions {
                Some(functions) if awards_functions => checkers.push(Box::new(functions)),
                functions => unawarded.extend(functions.iter().flat_map(Checker::checks)),
            }
        }
        checkers.push(Box::new(TranscriptChecker {
            transcripts: found.transcripts,
            mode,
        }));
        let mut rubric = Rubric::new(subject, method, checkers);
        rubric.hidden = hidden;
        rubric.unawarded = unawarded.into_iter().map(ManualCheck::from).collect();
        Self {
            rubric,
            file: None,
            transcript_files,
            data_files: Vec::new(),
            notes: found.notes,
            time: None,
            commands: None,
            exercise: judged.or(built_in),
            adapter: judged.and_then(check_games::adapter),
        }
    }

    /// The files that it is made of, which no student's program may read.
    pub fn files(&self) -> Vec<&Path> {
        let files = self.transcript_files.iter().chain(&self.file);
        files.map(PathBuf::as_path).collect()
    }

    /// How to find and build a solution.
    pub fn build_options<'a>(&'a self, containment: Option<&'a Containment>) -> Options<'a> {
        Options {
            needs: self.rubric.needs(),
            given_files: &self.rubric.given_files,
            exercise: self.exercise.as_ref().map(|it| it as _),
            adapter: self.adapter,
            commands: self.commands.as_ref(),
            containment,
        }
    }
}
