//! From what a student handed in to a program that runs, and that loses no point to this machine.
//!
//! - `words` tells a command from something to build.
//! - `project` reads a folder's files, and `neighbours` those around a single file.
//! - `entry` picks the program among them.
//! - `build` compiles it once, with a `toolchain`, in a `copy` in a private `workspace`. The
//!   student's own files are never written to.
//! - `commands` does both steps for any other language, as an assignment says.
//! - `language` has a file for each language, with all that those steps need to know of it.
//! - `runtime` runs it.
//!
//! Any step may find that the program needs something that this machine has a `lack` of. That is
//! a doubt. The program is checked all the same, and if it does not pass, it needs review.

mod build;
mod commands;
mod copy;
pub mod entry;
mod lack;
pub mod language;
mod neighbours;
pub mod project;
mod runtime;
mod toolchain;
mod words;
mod workspace;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};

use crate::driver::sandbox::Containment;
use crate::driver::{Command, Driver, Limits};
use crate::exercise::Exercise;
use crate::findings::{Findings, Points, Verdict};
use crate::{download, sanitize};
use build::Build;
pub use build::CompileError;
pub use commands::Commands;
use entry::Choice;
pub use language::Language;
use project::Project;
use runtime::{Runtime, Trace};
pub use toolchain::state_of_path;

pub struct Program {
    command: Command,
    /// Of a command, it is known only from the interpreter's name.
    pub language: Option<Language>,
    pub is_adapted: bool,
    /// Its source, as far as that can be seen.
    code: String,
    /// Which entry point was taken, where there were several, and what had to be supplied.
    notes: Vec<String>,
    /// Why, by its source, it may fail here though it is right.
    doubt: Option<String>,
    /// One for each run that has ended.
    traces: Mutex<Vec<Trace>>,
    build: Option<Build>,
    /// The same with another toolchain, to try if it fails with a doubt.
    spare: Option<Box<Program>>,
}

/// Makes a program of sources that are none by themselves, if they are of its kind.
pub type Adapter = fn(&mut Project) -> Result<Option<Choice>>;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Decides between stages that lie side by side.
    pub exercise: Option<Exercise>,
    pub adapter: Option<Adapter>,
    pub commands: Option<&'a Commands>,
    pub containment: Option<&'a Containment>,
}

impl Program {
    /// The words after `--`: a source file, a project folder, an archive or a command.
    pub fn from_words(words: &[OsString], options: Options) -> Result<Self> {
        if let [word] = words
            && !words::is_program(word.as_ref())
            && let Some((submission, path)) = download::unpack_archive(word.as_ref())?
        {
            return Self::build(&path, options, &|file| submission.origin(file));
        }
        if let Some(path) = words::source(words, options.commands.is_some())? {
            return Self::build(path, options, &|file| file.display().to_string());
        }
        ensure!(
            !options.containment.is_some_and(|it| it.is_required),
            "to be contained, the program must be given as a source file or a project folder"
        );
        let command = Command {
            words: words.to_vec(),
            ..Command::default()
        };
        let files = words.iter().map(Path::new);
        let sources = files.filter(|word| Language::of(word).is_some());
        Ok(Self {
            code: sources.flat_map(project::read_text).collect(),
            ..Self::new(
                command,
                words.first().and_then(|word| Language::run_by(word)),
            )
        })
    }

    fn new(mut command: Command, language: Option<Language>) -> Self {
        // A warning in the middle of a line could not be told from the program's own text.
        let quiet = [("PYTHONWARNINGS", "ignore"), ("NODE_NO_WARNINGS", "1")];
        (command.environment).extend(quiet.map(|(name, value)| (name.into(), value.into())));
        Self {
            command,
            language,
            is_adapted: false,
            code: String::new(),
            notes: Vec::new(),
            doubt: None,
            traces: Mutex::default(),
            build: None,
            spare: None,
        }
    }

    /// Finds and builds the program in a source file or a project folder. `origin` tells where
    /// a file at or below `path` came from.
    pub fn build(path: &Path, options: Options, origin: &dyn Fn(&Path) -> String) -> Result<Self> {
        ensure!(path.exists(), "there is no file {}", path.display());
        let mut project = match options.commands {
            Some(_) if !path.is_dir() => Project::of_file(path)?,
            _ => Project::read(path)?,
        };
        project.leave_out_secrets(options.containment);
        if let Some(commands) = options.commands {
            let build = commands.build(&project, options.containment)?;
            let command = build.command.clone();
            return Ok(Self {
                build: Some(build),
                ..Self::new(command, None)
            });
        }
        let locate = |file: &Path| match path.is_dir() {
            true => sanitize::shell_word(&origin(&path.join(file))),
            false => sanitize::shell_word(&origin(path)),
        };
        let adapted = options
            .adapter
            .map_or(Ok(None), |adapt| adapt(&mut project))?;
        let is_adapted = adapted.is_some();
        let Choice { entry, note, doubt } = match adapted {
            Some(choice) => choice,
            None => entry::choose(&project, options.exercise, &locate)?,
        };
        let builds =
            Build::all(&project, &entry, options.containment).map_err(|error| match &doubt {
                Some(doubt) if doubt.is_strong && error.is::<CompileError>() => {
                    anyhow!("{}", doubt.reason)
                }
                _ => error,
            })?;
        let with_spare = |spare: Option<Self>, build: Build| {
            let language = project.sources[entry.source].language;
            let program = Self::new(build.command.clone(), Some(language));
            Some(Self {
                is_adapted,
                code: build.code.clone(),
                notes: note.iter().chain(&build.note).cloned().collect(),
                doubt: doubt
                    .as_ref()
                    .map(|it| it.reason.clone())
                    .or(build.doubt.clone()),
                build: Some(build),
                spare: spare.map(Box::new),
                ..program
            })
        };
        builds
            .into_iter()
            .rfold(None, with_spare)
            .context("nothing was built")
    }

    pub fn runtime(&self, limits: Limits) -> Runtime<'_> {
        Runtime {
            driver: Driver::new(&self.command, limits),
            program: self,
        }
    }

    /// For a caller that does not know what output to expect.
    pub fn unguided_runtime(&self, limits: Limits) -> Runtime<'_> {
        Runtime {
            driver: Driver::unguided(&self.command, limits),
            program: self,
        }
    }

    /// Whether its source names a source of random numbers.
    pub fn uses_chance(&self) -> bool {
        self.names_any(&["rand", "random", "Random", "random_device"])
    }

    /// Whether the way in which it prints or reads numbers may follow its machine's locale.
    pub fn uses_locale(&self) -> bool {
        let java = ["printf", "format", "formatted", "nextDouble", "nextFloat"];
        let is_hidden = self.code.is_empty();
        (self.language == Some(Language::Java) && (is_hidden || self.names_any(&java)))
            || self.names_any(&["setlocale", "locale", "toLocaleString", "Intl"])
    }

    pub fn is_in_a_code_page(&self) -> bool {
        self.build.as_ref().is_some_and(|it| it.is_in_a_code_page)
    }

    fn names_any(&self, names: &[&str]) -> bool {
        language::words(&self.code).any(|word| names.contains(&word))
    }

    pub fn is_contained(&self) -> bool {
        self.build.as_ref().is_some_and(Build::is_contained)
    }

    /// Whether any run so far has looped or slept for ever.
    pub fn has_hung(&self) -> bool {
        self.traces
            .lock()
            .expect("no holder panics")
            .iter()
            .any(|trace| trace.has_hung)
    }

    /// Why the program may have failed here though it is right.
    pub fn doubt(&self) -> Option<String> {
        if self.doubt.is_some() {
            return self.doubt.clone();
        }
        let traces = self.traces.lock().expect("no holder panics");
        // Of several reasons, the one that is given does not depend on which run came first.
        let mut trouble = traces.iter().filter_map(Trace::trouble).min();
        // A file or a variable that seems to be missing may only be out of its reach.
        if let Some(reason) = trouble.as_mut().filter(|it| !it.contains("--contain"))
            && self.is_contained()
        {
            *reason += ". It ran contained, which --contain=no turns off";
        }
        let is_unknown = self
            .build
            .as_ref()
            .is_some_and(|build| build.tools.is_none());
        let never_started = is_unknown && !traces.iter().any(|trace| trace.has_started);
        trouble.or_else(|| never_started.then(|| commands::NEVER_STARTED.into()))
    }

    /// What `check` finds. Faults stand only if they are surely the student's: otherwise the result
    /// is `blank`, with the reason.
    pub fn assess(
        &self,
        blank: &Findings,
        check: &dyn Fn(&Self) -> Result<Findings>,
    ) -> Result<Findings> {
        let findings = self.conclude(check(self)?, blank);
        match &self.spare {
            Some(spare) if findings.incomplete.is_some() => {
                let other = spare.assess(blank, check)?;
                Ok(if other.verdict() == Verdict::Pass {
                    other
                } else {
                    findings
                })
            }
            _ => Ok(findings),
        }
    }

    fn conclude(&self, mut findings: Findings, blank: &Findings) -> Findings {
        let mut doubt = (findings.verdict() != Verdict::Pass)
            .then(|| self.doubt())
            .flatten();
        if let Some(build) = self
            .build
            .as_ref()
            .filter(|_| findings.score() == Some(Points::ZERO))
        {
            doubt = build
                .try_toolchain()
                .err()
                .map(|error| format!("{error:#}"))
                .or(doubt);
        }
        if let Some(reason) = doubt {
            let seen = findings
                .faults()
                .next()
                .map(|(_, fault)| format!("Here, this went wrong first: {}", fault.summary));
            findings = blank.clone().could_not_check(&reason);
            findings.notes.extend(seen);
        }
        findings
            .notes
            .extend(self.notes.iter().map(|note| sanitize::block(note, 1)));
        let tools = self.build.as_ref().and_then(|build| build.tools);
        findings.toolchain = tools.map(|(_, tools)| sanitize::line(&tools.name));
        findings
    }
}
