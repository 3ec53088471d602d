//! From a name on the command line to an assignment.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use check_games::Exercise;
use check_model::findings::Method;
use check_transcripts::diff::Mode;
use check_transcripts::transcript::{self, Markdown};
use check_util::encoding;

use super::{Assignment, keys, table};

const LARGEST: u64 = 1 << 20;

impl Assignment {
    /// The one that `name` stands for, if it is a built-in name or an assignment file's.
    pub fn named(name: &Path) -> Result<Option<Self>> {
        if let Some(text) = name.to_str().and_then(Exercise::assignment_text) {
            return keys::parse(&text, name).map(Some);
        }
        is_file(name).then(|| read(name)).transpose()
    }

    /// Like [`Self::named`], where nothing else will do.
    pub fn open(name: &Path) -> Result<Self> {
        if let Some(assignment) = Self::named(name)? {
            return Ok(assignment);
        }
        let name = name.to_string_lossy();
        match Exercise::named_loosely(&name) {
            Some(exercise) => Self::of(exercise),
            None => bail!(
                "{name} is no exercise, and no assignment file (.toml). {}",
                table::suggest(&name, &Exercise::assignment_names())
            ),
        }
    }

    pub fn of(exercise: Exercise) -> Result<Self> {
        Self::open(exercise.name().as_ref())
    }

    /// Whether `name` surely means an assignment, and no program.
    pub fn is_meant_by(name: &Path) -> bool {
        is_file(name)
            || (!name.exists() && name.to_str().and_then(Exercise::of_assignment).is_some())
    }

    /// Transcripts alone, of a point each.
    pub fn of_transcripts(names: &[PathBuf], mode: Mode, markdown: Markdown) -> Result<Self> {
        let (exact, built_in) = (mode == Mode::Exact, Exercise::with_transcripts());
        let found = transcript::find(names, Path::new(""), exact, markdown, &built_in)?;
        let subject = Self::subject_of(names);
        Ok(Self::new(&subject, Method::Diff, None, found, mode))
    }

    pub fn subject_of(names: &[PathBuf]) -> String {
        let names: Vec<_> = names.iter().map(|name| name.to_string_lossy()).collect();
        names.join(" ")
    }
}

fn is_file(name: &Path) -> bool {
    // Notepad may have added `.txt`.
    check_languages::proper_name(name).extension() == Some("toml".as_ref())
}

fn read(path: &Path) -> Result<Assignment> {
    let name = path.display();
    ensure!(path.is_file(), "there is no file {name}");
    let is_small = path.metadata()?.len() <= LARGEST;
    ensure!(is_small, "{name} has over 1 MiB, so it is no assignment");
    let bytes = std::fs::read(path).with_context(|| format!("could not read {name}"))?;
    let (mut text, damaged) = encoding::decode(&bytes);
    if let Some(line) = damaged {
        bail!("{name}, line {line}: a character is damaged. Save the file as UTF-8");
    }
    let is_rich_text = text.starts_with("{\\rtf");
    ensure!(!is_rich_text, "{name} is rich text. Save it as plain text");
    if toml::de::DeTable::parse(&text).is_err() {
        text = encoding::plain(&text);
    }
    Ok(Assignment {
        file: Some(path.into()),
        ..keys::parse(&text, path)?
    })
}
