//! From a name on the command line to an assignment.

use std::fs::File;
use std::io::Read;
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
        Ok(Self::new(
            &Self::subject_of(names),
            Method::Diff,
            None,
            found,
            mode,
        ))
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
    let mut bytes = Vec::new();
    ensure!(path.is_file(), "there is no file {}", path.display());
    File::open(path)
        .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
        .with_context(|| format!("could not read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= LARGEST,
        "{} has over 1 MiB, so it is no assignment",
        path.display()
    );
    let (mut text, damaged) = encoding::decode(&bytes);
    if let Some(line) = damaged {
        anyhow::bail!(
            "{}, line {line}: a character is damaged. Save the file as UTF-8",
            path.display()
        );
    }
    ensure!(
        !text.starts_with("{\\rtf"),
        "{} is rich text. Save it as plain text",
        path.display()
    );
    if toml::de::DeTable::parse(&text).is_err() {
        text = encoding::plain(&text);
    }
    Ok(Assignment {
        file: Some(path.into()),
        ..keys::parse(&text, path)?
    })
}
