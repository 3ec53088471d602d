//! From the names on the command line to transcripts: built-in ones, files, folders and handouts.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use check_util::sanitize;
use walkdir::WalkDir;

use super::handout::{self, Block};
use super::read::{self, Refusal};
use super::{MAX_SIZE, Transcript};
use crate::built_in::BuiltIn;

pub struct NamedTranscript {
    pub name: String,
    /// The exercise, if the transcript is built in.
    pub exercise: Option<&'static dyn BuiltIn>,
    /// The file that it is in, if it is not.
    pub file: PathBuf,
    /// Its title, if it is one example of a handout.
    pub title: Option<String>,
    pub transcript: Transcript,
}

/// How a `.md` file with fenced blocks is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markdown {
    Handout,
    /// As one transcript, of a program that prints those fences.
    Plain,
}

#[derive(Default)]
pub struct Transcripts {
    pub transcripts: Vec<NamedTranscript>,
    /// Which blocks of the handouts are used, and which are left out.
    pub notes: Vec<String>,
}

/// The paths start at `base`, which is no part of a transcript's name. An exercise's name means
/// its built-in transcripts, even beside a folder of that name.
pub fn find(
    names: &[PathBuf],
    base: &Path,
    exact: bool,
    markdown: Markdown,
    exercises: &[&'static dyn BuiltIn],
) -> Result<Transcripts> {
    let (mut found, mut seen) = (Transcripts::default(), HashSet::new());
    for name in names {
        if let Some(&exercise) = exercises.iter().find(|it| name.as_os_str() == it.name()) {
            for (file, bytes) in exercise.transcripts() {
                let name = format!("{}/{file}", exercise.name());
                if seen.insert(name.clone()) {
                    found.transcripts.push(NamedTranscript {
                        transcript: read::read(bytes, exact)
                            .map_err(|refusal| anyhow!("{name}:{refusal}"))?,
                        name,
                        exercise: Some(exercise),
                        file: PathBuf::new(),
                        title: None,
                    });
                }
            }
            continue;
        }
        let (path, known) = (base.join(name), exercises.iter().map(|it| it.name()));
        ensure!(
            path.exists(),
            "{} is no file, folder or exercise. The exercises are {}",
            path.display(),
            Vec::from_iter(known).join(", ")
        );
        for file in files(&path)? {
            let name = file
                .strip_prefix(base)
                .unwrap_or(&file)
                .display()
                .to_string();
            if seen.insert(name.clone()) {
                found.add_file(&file, &name, exact, markdown)?;
            }
        }
    }
    Ok(found)
}

impl Transcripts {
    /// The files that the transcripts are in.
    pub fn files(&self) -> Vec<&Path> {
        let own = self.transcripts.iter().filter(|it| it.exercise.is_none());
        own.map(|named| &*named.file).collect()
    }

    fn add_file(&mut self, file: &Path, name: &str, exact: bool, markdown: Markdown) -> Result<()> {
        let refused = |refusal: Refusal| anyhow!("{name}:{refusal}");
        let text = read::decode(&contents(file)?).map_err(refused)?;
        // Reading Markdown takes much memory, which a long text without a fence is spared.
        let has_fence = || text.contains("```") || text.contains("~~~");
        let is_handout = markdown == Markdown::Handout && is_markdown(file) && has_fence();
        let blocks = if is_handout {
            handout::blocks(&text)
        } else {
            Vec::new()
        };
        let named = |title: Option<String>, transcript| NamedTranscript {
            name: title
                .as_ref()
                .map_or(name.into(), |title| format!("{name}: {title}")),
            exercise: None,
            file: file.to_owned(),
            title,
            transcript,
        };
        if blocks.is_empty() {
            self.transcripts
                .push(named(None, read::parse(text, 1, exact).map_err(refused)?));
            return Ok(());
        }
        let (mut used, mut left_out) = (Vec::new(), Vec::new());
        for (title, Block { line, example, .. }) in titles(&blocks).into_iter().zip(blocks) {
            match example {
                Ok(text) => {
                    let transcript = read::parse(text, line, exact).map_err(refused)?;
                    used.push(format!("{title} (line {line})"));
                    self.transcripts.push(named(Some(title), transcript));
                }
                Err(why) => left_out.push(format!(
                    "{name}: the block at line {line} is left out, since {why}."
                )),
            }
        }
        ensure!(
            !used.is_empty(),
            "{name} has no example in a fenced block:\n{}",
            left_out.join("\n")
        );
        let notes = [format!("{name}: the examples are {}.", used.join(", "))]
            .into_iter()
            .chain(left_out);
        self.notes
            .extend(notes.map(|note| sanitize::wide_block(&note, 1, 2000)));
        Ok(())
    }
}

/// A name for each block that no other example has: its heading, and a number if need be.
fn titles(blocks: &[Block]) -> Vec<String> {
    let (mut taken, mut counts) = (HashSet::new(), HashMap::new());
    let title = |block: &Block| {
        let heading = if block.heading.is_empty() {
            "Example"
        } else {
            &block.heading
        };
        let mut title = sanitize::clip(heading, 80);
        let (stem, count) = (title.clone(), counts.entry(title.clone()).or_insert(1));
        while block.example.is_ok() && !taken.insert(title.clone()) {
            *count += 1;
            title = format!("{stem} #{count}");
        }
        title
    };
    blocks.iter().map(title).collect()
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("could not read {}", path.display()))?;
    Ok(bytes)
}

pub fn is_markdown(file: &Path) -> bool {
    has_ending(file, "md") || has_ending(file, "markdown")
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

/// The file itself, or every `.txt` file below a folder.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    let walk = WalkDir::new(path)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let file = entry?.into_path();
        if file.is_file() && has_ending(&file, "txt") {
            files.push(file);
        }
    }
    ensure!(
        !files.is_empty(),
        "there is no transcript (a .txt file) in {}",
        path.display()
    );
    Ok(files)
}
