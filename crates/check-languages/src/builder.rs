//! What a language's build step works with, and what it returns.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use check_util::sanitize;
use lazy_regex::regex;

use crate::language::Language;
use crate::obstacle::Obstacle;
use crate::outline::Need;
use crate::project::{Project, Source};
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

/// Commands that only clear, colour or hold a console, mostly that of Windows. They do nothing.
const IDLE_COMMANDS: [&str; 7] = ["chcp", "clear", "cls", "color", "mode", "pause", "title"];

/// Runs what follows `cmd /c`, so that those commands are found.
const CMD: &str = "shift\nexec sh -c \"$*\"";

macro_rules! arguments {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(crate) use arguments;

/// The one error of building that is the student's fault.
#[derive(Debug)]
pub struct CompileError {
    pub toolchain: String,
    pub message: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { toolchain, message } = self;
        write!(
            f,
            "the program does not compile with {toolchain}:\n{message}"
        )
    }
}

impl std::error::Error for CompileError {}

/// What a language's recipe comes to.
pub struct Built {
    /// The command that runs the program.
    pub words: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub note: Option<String>,
    /// Why it may fail here though it is right.
    pub review_reason: Option<String>,
}

impl Built {
    pub fn new(words: Vec<OsString>) -> Self {
        Self {
            words,
            environment: Vec::new(),
            note: None,
            review_reason: None,
        }
    }
}

/// What a language's recipe works with.
pub struct Builder<'a> {
    pub project: &'a Project,
    /// The first has the entry point.
    pub parts: Vec<&'a Source>,
    pub class: Option<&'a str>,
    pub language: Language,
    pub tools: &'a Toolchain,
    pub workspace: Workspace,
}

impl Builder<'_> {
    pub fn main(&self) -> &Source {
        self.parts[0]
    }

    /// Runs a compiler in the copy. What it printed is `Ok` if it succeeded.
    pub fn run(&self, words: Vec<OsString>) -> Result<Result<String, String>> {
        self.workspace
            .run(&self.tools.name, words, &self.workspace.copy())
    }

    /// The error for a program that no machine would build.
    pub fn rejection(&self, errors: &str) -> Error {
        Error::new(CompileError {
            toolchain: self.tools.name.clone(),
            message: sanitize::block(
                &errors.replace(&format!("{}/", self.workspace.copy().display()), ""),
                25,
            ),
        })
    }

    /// The error for a program that another machine may build.
    pub fn cannot_build(&self, reason: String) -> Error {
        anyhow!("with {}, {reason}", self.tools.name)
    }

    /// The error for syntax that the compiler refuses, first at `line`. Where the program uses
    /// a later version, it is the student's only if a parser of that version stumbles there too,
    /// and the line holds nothing new.
    pub fn blame(&self, errors: &str, line: Option<usize>) -> Error {
        let is_plain_mistake = |line: usize| {
            let is_newer = |need: &Need| {
                matches!(need, Need::Version { version, lines, .. }
                    if *version > self.tools.version && lines.contains(&line))
            };
            let mut mistakes = self.parts.iter().flat_map(|part| &part.outline.mistakes);
            mistakes.any(|lines| lines.contains(&line)) && !self.needs().any(is_newer)
        };
        match self.newer_need() {
            Some(reason) if !line.is_some_and(is_plain_mistake) => anyhow!(reason),
            _ => self.rejection(errors),
        }
    }

    /// The reason for review, if the program uses a later version than the toolchain's.
    pub fn newer_need(&self) -> Option<String> {
        let versions = self.needs().filter_map(|need| match need {
            Need::Version {
                version, feature, ..
            } => Some((*version, feature)),
            Need::Other(..) => None,
        });
        let (version, feature) = versions.max()?;
        (version > self.tools.version).then(|| self.tools.too_old_for(feature, version))
    }

    /// The reason for review, if the source shows any other obstacle.
    pub fn other_need(&self) -> Option<String> {
        let is_contained = self.workspace.is_contained();
        let named = self.needs().find_map(|need| match need {
            Need::Other(Obstacle::Permission, _) if !is_contained => None,
            Need::Other(obstacle, name) => Some(obstacle.reason(name)),
            Need::Version { .. } => None,
        });
        // A contained program has a temporary folder of its own, and may not write in the system's.
        let mut strings = self.parts.iter().flat_map(|part| &part.outline.strings);
        let shared = strings.find(|it| {
            is_contained && it.starts_with("/tmp/") && regex!(r"^/tmp/\w[^/]*$").is_match(it)
        });
        named.or(shared.map(|file| Obstacle::Permission.reason(file)))
    }

    fn needs(&self) -> impl Iterator<Item = &Need> {
        self.parts.iter().flat_map(|part| &part.outline.needs)
    }

    /// Returns their folder. Windows finds a command in any letter case.
    pub fn write_idle_commands(&self) -> Result<PathBuf> {
        let strings = self.parts.iter().flat_map(|part| &part.outline.strings);
        let spellings = strings.flat_map(|string| string.split([' ', '>', '&', '@']));
        for name in spellings.chain(IDLE_COMMANDS) {
            let script = match name
                .to_lowercase()
                .trim_end_matches(".exe")
                .trim_end_matches(".com")
            {
                "cmd" => CMD,
                known if IDLE_COMMANDS.contains(&known) => "",
                _ => continue,
            };
            (self.workspace).write(
                format!("commands/{name}"),
                &format!("#!/bin/sh\n{script}\n"),
            )?;
        }
        Ok(self.workspace.private("commands"))
    }
}

/// A file's name as an argument that no compiler takes for a flag or a file of flags.
pub fn operand(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}
