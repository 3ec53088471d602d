//! From the names on the command line to transcripts: built-in ones, files, folders and handouts.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use check_util::files::{self, has_ending};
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
    pub is_hidden: bool,
    /// How far any decimal may be off.
    pub tolerance: f64,
    /// If prompts may be any text, the numbers of the lines that are one.
    pub free_prompts: Option<HashSet<usize>>,
}

impl NamedTranscript {
    pub fn new(name: String, file: &Path, transcript: Transcript) -> Self {
        Self {
            name,
            exercise: None,
            file: file.into(),
            title: None,
            transcript,
            is_hidden: false,
            tolerance: 0.0,
            free_prompts: None,
        }
    }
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
                    let transcript =
                        read::read(bytes, exact).map_err(|refusal| anyhow!("{name}:{refusal}"))?;
                    found.transcripts.push(NamedTranscript {
                        exercise: Some(exercise),
                        ..NamedTranscript::new(name, Path::new(""), transcript)
                    });
                }
            }
            continue;
        }
        let path = base.join(name);
        if !path.exists() {
            let known = Vec::from_iter(exercises.iter().map(|it| it.name())).join(", ");
            bail!(
                "{} is no file, folder or exercise. The exercises are {known}",
                path.display()
            );
        }
        for file in transcript_files(&path)? {
            let name = file.strip_prefix(base).unwrap_or(&file);
            let name = check_util::files::with_slashes(name);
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
        let bytes = files::read_start(file, MAX_SIZE as u64 + 1)
            .with_context(|| format!("could not read {}", file.display()))?;
        let text = read::decode(&bytes).map_err(refused)?;
        drop(bytes);
        // Parsing Markdown takes much memory, so a text without a fence is not parsed.
        let has_fence = || text.contains("```") || text.contains("~~~");
        let is_handout = markdown == Markdown::Handout && is_markdown(file) && has_fence();
        let blocks = match is_handout {
            true => handout::blocks(&text),
            false => Vec::new(),
        };
        let named = |name: String, title, transcript| NamedTranscript {
            title,
            ..NamedTranscript::new(name, file, transcript)
        };
        if blocks.is_empty() {
            let transcript = read::parse(text, 1, exact).map_err(refused)?;
            self.transcripts.push(named(name.into(), None, transcript));
            return Ok(());
        }
        let (mut used, mut left_out) = (Vec::new(), Vec::new());
        for (title, Block { line, example, .. }) in titles(&blocks).into_iter().zip(blocks) {
            match example {
                Ok(text) => {
                    let transcript = read::parse(text, line, exact).map_err(refused)?;
                    used.push(format!("{title} (line {line})"));
                    let name = format!("{name}: {title}");
                    self.transcripts.push(named(name, Some(title), transcript));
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
        let summary = format!("{name}: the examples are {}.", used.join(", "));
        for note in [summary].iter().chain(&left_out) {
            self.notes.push(sanitize::wide_block(note, 1, 2000));
        }
        Ok(())
    }
}

/// A name for each block that no other example has: its heading, and a number if need be.
fn titles(blocks: &[Block]) -> Vec<String> {
    let (mut taken, mut counts) = (HashSet::new(), HashMap::new());
    let title = |block: &Block| {
        let mut title = match &*block.heading {
            "" => "Example".into(),
            heading => sanitize::clip(heading, 80),
        };
        let (stem, count) = (title.clone(), counts.entry(title.clone()).or_insert(1));
        while block.example.is_ok() && !taken.insert(title.clone()) {
            *count += 1;
            title = format!("{stem} #{count}");
        }
        title
    };
    blocks.iter().map(title).collect()
}

pub fn is_markdown(file: &Path) -> bool {
    has_ending(file, &["md", "markdown"])
}

/// The file itself, or every `.txt` file below a folder.
fn transcript_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    let walk = WalkDir::new(path).min_depth(1).sort_by_file_name();
    for entry in walk
        .into_iter()
        .filter_entry(|it| !files::is_hidden(it.path()))
    {
        let file = entry?.into_path();
        if file.is_file() && has_ending(&file, &["txt"]) {
            found.push(file);
        }
    }
    if found.is_empty() {
        bail!("there is no transcript (a .txt file) in {}", path.display());
    }
    Ok(found)
}
