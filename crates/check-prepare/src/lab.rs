//! The prepared assignment, and the files that it is written as.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use check_util::{files, sanitize};

#[derive(Default)]
pub struct Lab {
    pub examples: Vec<Test>,
    pub hidden: Vec<Test>,
    /// The parts of the handout that are not used, each with its line and the reason.
    pub left_out: Vec<(usize, String)>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub is_loose: bool,
    pub has_free_prompts: bool,
    /// If it is not the usual, in seconds.
    pub time_limit: Option<f64>,
    pub notes: Vec<String>,
}

pub struct Test {
    pub transcript: String,
    /// Where it comes from, and what the program is given.
    pub description: String,
}

/// Each test with its file.
fn named<'a>(folder: &'a str, tests: &'a [Test]) -> impl Iterator<Item = (String, &'a Test)> {
    tests
        .iter()
        .zip(1..)
        .map(move |(test, number)| (format!("{folder}/{number:02}.txt"), test))
}

impl Lab {
    fn assignment(&self, has_hidden: bool) -> String {
        let files = Vec::from_iter(
            self.files
                .keys()
                .map(|it| serde_json::Value::from(files::with_slashes(it)).to_string()),
        );
        let lines = [
            Some("transcripts = [\"examples\"]".into()),
            has_hidden.then(|| "hidden = [\"hidden\"]".into()),
            (!files.is_empty()).then(|| format!("files = [{}]", files.join(", "))),
            self.is_loose.then(|| "compare = \"loose\"".into()),
            self.has_free_prompts.then(|| "prompts = \"free\"".into()),
            self.time_limit.map(|it| format!("time-limit = {it}")),
        ];
        lines
            .into_iter()
            .flatten()
            .map(|line| line + "\n")
            .collect()
    }

    /// `folder` is not there, or is empty. It gets all of the files or none.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let mut all: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        for (below, has_hidden) in [("", !self.hidden.is_empty()), ("post", false)] {
            let hidden = named("hidden", &self.hidden).filter(|_| has_hidden);
            let tests = named("examples", &self.examples)
                .chain(hidden)
                .map(|(name, test)| (name, test.transcript.clone()));
            let texts = tests.chain([("assignment.toml".into(), self.assignment(has_hidden))]);
            all.extend(texts.map(|(name, text)| (Path::new(below).join(name), text.into())));
            all.extend(
                self.files
                    .iter()
                    .map(|(path, bytes)| (Path::new(below).join(path), bytes.clone())),
            );
        }
        let ours = ["assignment.toml", "examples", "hidden", "post"];
        if let Some(path) = self
            .files
            .keys()
            .find(|path| ours.iter().any(|it| path.starts_with(it)))
        {
            anyhow::bail!(
                "the solution reads {}, and the assignment needs that name itself. Rename it",
                path.display()
            );
        }
        let folder = std::path::absolute(folder)?;
        let partial =
            folder.with_file_name(format!(".{}.{}", files::name(&folder), std::process::id()));
        let written = all
            .iter()
            .try_for_each(|(path, bytes)| files::write(&partial.join(path), bytes));
        // Windows moves nothing onto an empty folder.
        let _ = written.as_ref().map(|()| std::fs::remove_dir(&folder));
        let moved = written.and_then(|()| std::fs::rename(&partial, &folder));
        let _ = std::fs::remove_dir_all(&partial);
        moved.with_context(|| format!("could not write {}", folder.display()))
    }

    /// What was taken, and what was not.
    pub fn summary(&self, handout: &str) -> String {
        let mut text = String::new();
        let tests = |folder, tests| {
            Vec::from_iter(
                named(folder, tests).map(|(name, it)| format!("{name}  {}", it.description)),
            )
        };
        let left_out = self
            .left_out
            .iter()
            .map(|(line, why)| format!("line {line}: {}", sanitize::wide_block(why, 1, 200)));
        let files = self
            .files
            .keys()
            .map(|it| sanitize::line(&files::with_slashes(it)));
        let sections = [
            (
                format!("Examples from {}", sanitize::line(handout)),
                tests("examples", &self.examples),
            ),
            ("Left out".into(), left_out.collect()),
            ("Files that every run is given".into(), files.collect()),
            ("Hidden tests".into(), tests("hidden", &self.hidden)),
        ];
        for (heading, lines) in sections.iter().filter(|it| !it.1.is_empty()) {
            let _ = writeln!(text, "{heading}:\n  {}\n", lines.join("\n  "));
        }
        self.notes
            .iter()
            .fold(text, |text, note| text + note + "\n\n")
    }
}

/// An instructor's own changes to a folder are never overwritten.
pub fn ensure_new(folder: &Path) -> Result<()> {
    let is_empty = || {
        folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_none())
    };
    ensure!(
        folder.symlink_metadata().is_err() || is_empty(),
        "{} is there already, and prepare overwrites nothing. Name a new folder",
        folder.display()
    );
    Ok(())
}
