//! What an instructor sets: what is checked, and what each check is worth.
//!
//! Every command goes through one of these. A built-in name stands for a file that only names its
//! exercise, or for `nim-rubric.toml`. `file` reads the format, which `docs/assignments.md`
//! specifies, `game` its variant and endings, and `table` the TOML below both.

mod file;
mod game;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::diff::{self, Mode};
use crate::exercise::Exercise;
use crate::findings::{Check, Findings, ManualCheck, Method, Points};
use crate::judge::{self, Spec};
use crate::program::{Commands, language};
use crate::sanitize;
use crate::transcript::{self, Found, Markdown};

const NIM_RUBRIC: &str = "nim-rubric";

/// The columns that every sheet of marks has, which no check may be named after.
pub const MARK_COLUMNS: [&str; 5] = ["student", "id", "program", "score", "comment"];

pub struct Assignment {
    /// As reports call it.
    pub subject: String,
    /// Where it is written down, unless it is built in or only a list of transcripts.
    pub file: Option<PathBuf>,
    pub game: Option<Spec>,
    pub transcripts: Found,
    pub mode: Mode,
    pub time: Option<Duration>,
    pub commands: Option<Commands>,
    /// The checks that a person marks, with their points as written.
    pub manual: Vec<ManualCheck>,
    /// Lines of the exercise's rubric that the assignment gives no points for.
    unawarded: Vec<ManualCheck>,
    /// Each automatic check, not run, with its points as written.
    checks: Vec<Check>,
    total: Option<Points>,
    method: Method,
}

impl Assignment {
    /// The one that `name` stands for, if it is a built-in name or an assignment file's.
    pub fn named(name: &Path) -> Result<Option<Self>> {
        if let Some(text) = name.to_str().and_then(built_in) {
            return file::parse(&text, name).map(Some);
        }
        is_file(name).then(|| file::read(name)).transpose()
    }

    /// Like [`Self::named`], where nothing else will do.
    pub fn open(name: &Path) -> Result<Self> {
        if let Some(assignment) = Self::named(name)? {
            return Ok(assignment);
        }
        if let Some(exercise) = name.to_str().and_then(Exercise::called) {
            return Self::of(exercise);
        }
        let (name, names) = (name.to_string_lossy(), built_in_names());
        bail!(
            "{name} is no exercise, and no assignment file (.toml). {}",
            table::suggest(&name, &names)
        )
    }

    pub fn of(exercise: Exercise) -> Result<Self> {
        Self::open(exercise.to_string().as_ref())
    }

    /// Whether `name` surely means an assignment, and no program.
    pub fn is_meant_by(name: &Path) -> bool {
        let text = name.to_string_lossy();
        is_file(name)
            || (!name.exists() && (text == NIM_RUBRIC || Exercise::called(&text).is_some()))
    }

    /// Transcripts alone, of a point each.
    pub fn of_transcripts(names: &[PathBuf], mode: Mode, markdown: Markdown) -> Result<Self> {
        let mut assignment = Self::new(&Self::subject_of(names), Method::Diff);
        let found = transcript::find(names, Path::new(""), mode == Mode::Exact, markdown)?;
        assignment.mode = mode;
        assignment.set_checks(None, found);
        Ok(assignment)
    }

    pub fn subject_of(names: &[PathBuf]) -> String {
        let names: Vec<_> = names.iter().map(|name| name.to_string_lossy()).collect();
        names.join(" ")
    }

    fn new(subject: &str, method: Method) -> Self {
        Self {
            subject: sanitize::line(subject),
            file: None,
            game: None,
            transcripts: Found::default(),
            mode: Mode::Normal,
            time: None,
            commands: None,
            manual: Vec::new(),
            unawarded: Vec::new(),
            checks: Vec::new(),
            total: None,
            method,
        }
    }

    fn set_checks(&mut self, game: Option<Spec>, transcripts: Found) {
        self.checks = game
            .iter()
            .flat_map(|spec| judge::blank(spec).checks)
            .collect();
        self.checks
            .extend(diff::blank(&transcripts.transcripts).checks);
        (self.game, self.transcripts) = (game, transcripts);
    }

    /// The exercise that a program should solve, if that is known.
    pub fn exercise(&self) -> Option<Exercise> {
        let mut built_in = self
            .transcripts
            .transcripts
            .iter()
            .filter_map(|it| it.exercise);
        self.game
            .as_ref()
            .map(|spec| spec.exercise)
            .or(built_in.next())
    }

    /// The files that it is made of, which no student's program may read.
    pub fn files(&self) -> Vec<&Path> {
        let mut files = self.transcripts.files();
        files.extend(self.file.as_deref());
        files
    }

    /// The findings before anything has run.
    pub fn blank(&self) -> Findings {
        Findings::new(self.method, &self.subject, self.checks.clone())
    }

    /// The id of each check that counts, with its points as written.
    pub fn points(&self) -> impl Iterator<Item = (&str, Points)> {
        let automatic = self.checks.iter().map(|it| (&*it.id, it.points));
        let manual = self.manual.iter().map(|it| (&*it.id, it.points));
        automatic
            .chain(manual)
            .filter(|(_, points)| *points > Points::ZERO)
    }

    /// Points as written, scaled to the total.
    pub fn scaled(&self, points: Points) -> Points {
        match self.total {
            Some(total) => points.scaled(self.points().map(|(_, points)| points).sum(), total),
            None => points,
        }
    }

    /// The most that a student can get, with the manual checks.
    pub fn max_score(&self) -> Points {
        self.scaled(self.points().map(|(_, points)| points).sum())
    }

    /// `found` with this assignment's checks and points. The manual checks are only listed.
    pub fn scored(&self, found: Findings) -> Findings {
        let mut results: HashMap<String, Check> = (found.checks.into_iter())
            .map(|check| (check.id.clone(), check))
            .collect();
        let blockers: HashSet<String> = (results.values())
            .filter_map(|check| check.blocked_by.clone())
            .collect();
        // A check that was left out comes back where it is why others were not run.
        let counts = |check: &&Check| check.points > Points::ZERO || blockers.contains(&check.id);
        let check = |blank: &Check| Check {
            title: blank.title.clone(),
            points: self.scaled(blank.points),
            ..results.remove(&blank.id).unwrap_or_else(|| blank.clone())
        };
        let manual = |check: &ManualCheck| ManualCheck {
            points: self.scaled(check.points),
            ..check.clone()
        };
        Findings {
            method: self.method,
            subject: self.subject.clone(),
            checks: self.checks.iter().filter(counts).map(check).collect(),
            manual_checks: self
                .manual
                .iter()
                .chain(&self.unawarded)
                .map(manual)
                .collect(),
            ..found
        }
    }
}

fn is_file(name: &Path) -> bool {
    // Notepad may have added `.txt`.
    language::proper_name(name).extension() == Some("toml".as_ref())
}

/// The text of the file that a built-in name stands for.
fn built_in(name: &str) -> Option<String> {
    match name {
        NIM_RUBRIC => Some(include_str!("nim-rubric.toml").into()),
        _ => Exercise::named(name).map(|exercise| format!("exercise = \"{exercise}\"")),
    }
}

fn built_in_names() -> Vec<String> {
    [Exercise::names(), vec![NIM_RUBRIC.into()]].concat()
}
