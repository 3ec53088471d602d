//! What a language's build step works with, and what it returns.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use check_model::Needs;
use check_run::os;
use check_util::sanitize;
use lazy_regex::regex;
use regex::Regex;

use crate::language::Language;
use crate::obstacle::Obstacle;
use crate::outline::{Feature, Outline};
use crate::project::{Project, Source};
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

/// Commands that only clear, colour or hold a console, mostly that of Windows. They do nothing.
const STUB_COMMANDS: [&str; 7] = ["chcp", "clear", "cls", "color", "mode", "pause", "title"];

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
        writeln!(f, "the program does not compile with {toolchain}:")?;
        f.write_str(message)
    }
}

impl std::error::Error for CompileError {}

/// What a language's build step returns.
#[derive(Default)]
pub struct Built {
    /// The command that runs the program.
    pub words: Vec<OsString>,
    /// The one that runs its harness, if functions are called.
    pub harness: Option<Vec<OsString>>,
    /// Whether it has the harness that tells of its waits.
    pub announces_waits: bool,
    pub environment: Vec<(String, OsString)>,
    pub note: Option<String>,
    /// Why it may fail here though it is right.
    pub review_reason: Option<String>,
}

impl Built {
    pub fn new(words: Vec<OsString>) -> Self {
        Self {
            words,
            ..Self::default()
        }
    }
}

/// What a language's build step works with.
pub struct Builder<'a> {
    pub project: &'a Project,
    /// The first has the entry point.
    pub parts: Vec<&'a Source>,
    pub class: Option<&'a str>,
    pub needs: &'a Needs,
    pub language: Language,
    pub tools: &'a Toolchain,
    pub workspace: Workspace,
}

impl Builder<'_> {
    pub fn main(&self) -> &Source {
        self.parts[0]
    }

    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.parts.iter().map(|part| &part.outline)
    }

    pub fn needs_harness(&self) -> bool {
        !self.needs.functions.is_empty()
    }

    /// Whether the program is to have the harness that tells of its waits.
    pub fn needs_keyboard(&self) -> bool {
        !os::shows_waits()
    }

    /// If a harness is needed: writes this one, and returns the command that runs it on the program's files.
    pub fn script_harness(&self, name: &str, text: &str) -> Result<Option<Vec<OsString>>> {
        if !self.needs_harness() {
            return Ok(None);
        }
        let mut words = arguments![&self.tools.program, self.workspace.write(name, text)?];
        words.extend(
            self.parts
                .iter()
                .map(|it| self.in_copy(it.copy_path()).into()),
        );
        Ok(Some(words))
    }

    /// The first match in the program's code, outside comments and quoted text.
    pub fn find_in_code(&self, pattern: &Regex) -> Option<&str> {
        let found = self.outlines().find_map(|it| pattern.find(&it.code))?;
        Some(found.as_str())
    }

    /// Where a path of the project lies in our copy.
    pub fn in_copy(&self, path: impl AsRef<Path>) -> PathBuf {
        self.workspace.copy().join(path)
    }

    /// Runs a compiler in the copy. What it printed is `Ok` if it succeeded.
    pub fn compile(&self, words: Vec<OsString>) -> Result<Result<String, String>> {
        let copy = self.workspace.copy();
        self.workspace.run(&self.tools.name, words, &copy)
    }

    /// The error for a program that no machine would build.
    pub fn rejection(&self, errors: &str) -> Error {
        let copy = self.workspace.copy().join("").display().to_string();
        Error::new(CompileError {
            toolchain: self.tools.name.clone(),
            message: sanitize::block(&errors.replace(&copy, ""), 25),
        })
    }

    /// The error for a program that another machine may build.
    pub fn cannot_build(&self, reason: String) -> Error {
        anyhow!("with {}, {reason}", self.tools.name)
    }

    /// The error for syntax that the compiler refuses, first at `line`. If the program uses features
    /// that are too new for the compiler, it is a [`CompileError`] only if none of them is on that
    /// line, and our own parser finds a mistake there too.
    pub fn syntax_error(&self, errors: &str, line: Option<usize>) -> Error {
        let is_plain_mistake = |line: usize| {
            let mut mistakes = self.outlines().flat_map(|it| &it.mistakes);
            mistakes.any(|lines| lines.contains(&line))
                && !self.too_new().any(|it| it.lines.contains(&line))
        };
        match self.version_reason() {
            Some(reason) if !line.is_some_and(is_plain_mistake) => anyhow!(reason),
            _ => self.rejection(errors),
        }
    }

    /// The program's features that need a later version than the toolchain's.
    fn too_new(&self) -> impl Iterator<Item = &Feature> {
        let features = self.outlines().flat_map(|it| &it.features);
        features.filter(|it| it.version > self.tools.version)
    }

    /// The reason for review, if there is such a feature.
    pub fn version_reason(&self) -> Option<String> {
        let newest = self.too_new().max_by_key(|it| (it.version, &it.name))?;
        Some(self.tools.too_old_for(&newest.name, newest.version))
    }

    /// The reason for review, if the source shows any other obstacle.
    pub fn obstacle_reason(&self) -> Option<String> {
        let is_contained = self.workspace.is_contained();
        for (obstacle, name) in self.outlines().flat_map(|it| &it.obstacles) {
            if is_contained || *obstacle != Obstacle::Permission {
                return Some(obstacle.reason(name));
            }
        }
        if let Some(name) = self.use_of_a_terminal().filter(|_| !os::HAS_TERMINAL) {
            return Some(Obstacle::Terminal.reason(name));
        }
        // A contained program has a temporary folder of its own, and may not write in the system's.
        let is_shared =
            |it: &str| it.starts_with("/tmp/") && regex!(r"^/tmp/\w[^/]*$").is_match(it);
        let mut strings = self.outlines().flat_map(|it| &it.strings);
        let file = strings.find(|it| is_contained && is_shared(it))?;
        Some(Obstacle::Permission.reason(file))
    }

    /// What the program uses that does not work on a pipe.
    fn use_of_a_terminal(&self) -> Option<&str> {
        let code = regex!(
            r"\bSystem\.console\b|\b(?:get_terminal_size|isatty|isTTY|is_terminal|setRawMode)\b|\bstdout\.(?:clear|cursor|move|columns)\w*|\bterminal:\s*true"
        );
        // The harness of C and C++ skips `pause` itself.
        let is_c = matches!(self.language, Language::C | Language::Cpp);
        let text = regex!(r"^(?:/dev/tty|readline-sync|prompt-sync|(?i:pause\s*(?:>.*)?))$");
        let mut strings = self.outlines().flat_map(|it| &it.strings);
        let string = strings.find(|it| !is_c && text.is_match(it));
        self.find_in_code(code).or(string.map(String::as_str))
    }

    /// Writes a script for each such command, in each letter case in which the program spells it,
    /// since Windows takes any. Returns their folder.
    pub fn write_stub_commands(&self) -> Result<PathBuf> {
        let strings = self.outlines().flat_map(|it| &it.strings);
        let spellings = strings.flat_map(|string| string.split([' ', '>', '&', '@']));
        for name in spellings.chain(STUB_COMMANDS) {
            let lower = name.to_lowercase();
            let plain = lower.trim_end_matches(".exe").trim_end_matches(".com");
            if (plain == "cmd" || STUB_COMMANDS.contains(&plain))
                && let Some((file, script)) = os::stub_command(name, plain == "cmd")
            {
                self.workspace.write(format!("commands/{file}"), script)?;
            }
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
