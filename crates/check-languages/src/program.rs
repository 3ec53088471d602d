//! A student's program, ready to be run and checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use check_model::calls::Request;
use check_model::conversation::Start;
use check_model::findings::{Findings, Points, Verdict};
use check_model::{Needs, SourceFacts, Trap};
use check_run::Containment;
use check_run::{Command, Driver, Limits};
use check_util::{encoding, files, sanitize};
use lazy_regex::regex;

use crate::build::Build;
use crate::builder::CompileError;
use crate::by_language::{outline, profile};
use crate::calls::loading::Loading;
use crate::commands::{self, Commands};
use crate::entry::{self, ChosenProgram, Wanted};
use crate::language::Language;
use crate::project::{self, Project, Source};
use crate::runs::{Launcher, RunSigns};
use crate::{neighbours, syntax, target};

#[derive(Default)]
pub struct Program {
    command: Command,
    harness: Option<Command>,
    /// Of a command, it is known only from the interpreter's name.
    language: Option<Language>,
    calls_that_run_it: Vec<Request>,
    /// Whether it was given as source in a language that we know.
    is_source: bool,
    /// The folder that the paths of its source files start in.
    root: PathBuf,
    /// Which entry point was taken, where there were several, and what had to be supplied.
    notes: Vec<String>,
    /// Why, by its source, it may fail here though it is right.
    review_reason: Option<String>,
    /// One for each run that has ended.
    signs_seen: Mutex<Vec<RunSigns>>,
    build: Option<Build>,
    /// The same program built with another toolchain, to try if this one needs review.
    spare: Option<Box<Program>>,
}

/// Makes a program out of sources that have no entry point, such as one class, if it knows them.
pub type Adapter = fn(&mut Project) -> Result<Option<ChosenProgram>>;

#[derive(Clone, Default)]
pub struct Options<'a> {
    pub needs: Needs,
    /// Those that lie in the folder of every run.
    pub given_files: &'a [(PathBuf, Vec<u8>)],
    /// Decides between stages that lie side by side.
    pub exercise: Option<&'a dyn Wanted>,
    pub adapter: Option<Adapter>,
    pub commands: Option<&'a Commands>,
    pub containment: Option<&'a Containment>,
}

impl Program {
    /// The words after `--`: a source file, a project folder or a command.
    pub fn from_words(words: &[OsString], options: Options) -> Result<Self> {
        if let Some(path) = target::source(words, options.commands.is_some())? {
            return Self::build(path, options, &|file| files::with_slashes(file));
        }
        ensure!(
            !options.containment.is_some_and(|it| it.is_required),
            "to be contained, the program must be given as a source file or a project folder"
        );
        let command = Command {
            words: words.to_vec(),
            ..Command::default()
        };
        let language = words.first().and_then(|word| Language::run_by(word));
        Ok(Self::new(command, language))
    }

    fn new(command: Command, language: Option<Language>) -> Self {
        Self {
            command: without_warnings(command),
            language,
            ..Self::default()
        }
    }

    /// Finds and builds the program in a source file or a project folder. `origin` tells where
    /// a file at or below `path` came from.
    pub fn build(path: &Path, options: Options, origin: &dyn Fn(&Path) -> String) -> Result<Self> {
        ensure!(path.exists(), "there is no file {}", path.display());
        let mut project = match path.is_dir() || options.commands.is_some() {
            true => Project::read(path, outline)?,
            false => neighbours::gather(path)?,
        };
        project.leave_out_secrets(options.containment);
        if let Some(commands) = options.commands {
            let build = commands.build(&project, options.containment)?;
            let mut program = Self::new(build.command.clone(), None);
            program.build = Some(build);
            return Ok(program.with_files(options.given_files));
        }
        let locate = |file: &Path| match path.is_dir() {
            true => sanitize::shell_word(&origin(&path.join(file))),
            false => sanitize::shell_word(&origin(path)),
        };
        let adapted = match options.adapter {
            Some(adapt) => adapt(&mut project)?,
            None => None,
        };
        let mut needs = options.needs;
        needs.main_program &= adapted.is_none();
        let chosen = match adapted {
            Some(chosen) => chosen,
            None => entry::choose(&project, options.exercise, &needs, &locate)?,
        };
        let language = project.sources[chosen.entry.source].language;
        if !needs.main_program && profile(language).harness.is_none() {
            // Nothing of it can be run, and with no main program it would not even link.
            let mut program = Self::new(Command::default(), Some(language));
            program.is_source = true;
            return Ok(program);
        }
        let builds = Build::all(&project, &chosen.entry, &needs, options.containment);
        let review = chosen.review_reason.as_ref();
        if let Some(review) = review.filter(|it| it.holds_if_unbuilt)
            && builds.as_ref().is_err_and(|it| it.is::<CompileError>())
        {
            bail!("{}", review.reason);
        }
        let mut best = None;
        for build in builds?.into_iter().rev() {
            let reason = review.map(|it| &it.reason).or(build.review_reason.as_ref());
            let mut program = Self::new(build.command.clone(), Some(language));
            program.is_source = true;
            program.calls_that_run_it = chosen.calls_that_run_it.clone();
            program.harness = (build.harness.as_ref()).map(|it| without_warnings(it.0.clone()));
            program.root = project.root.clone();
            program.notes = chosen.note.iter().chain(&build.note).cloned().collect();
            program.review_reason = reason.cloned();
            program.build = Some(build);
            program.spare = best.map(Box::new);
            best = Some(program.with_files(options.given_files));
        }
        best.context("nothing was built")
    }

    pub fn launcher(&self, limits: Limits) -> Launcher<'_> {
        Launcher {
            driver: Driver::new(&self.command, limits),
            command_for: Box::new(|start| self.command_for(start)),
            signs_seen: &self.signs_seen,
        }
    }

    /// For a caller that does not know what output to expect.
    pub fn unguided_launcher(&self, limits: Limits) -> Launcher<'_> {
        Launcher {
            driver: Driver::unguided(&self.command, limits),
            ..self.launcher(limits)
        }
    }

    /// The error says why this program cannot be started in that way.
    fn command_for(&self, start: &Start) -> Result<Command, String> {
        let language = self.language.filter(|_| self.is_source);
        let only = |what: &str, languages: &str| match language {
            Some(own) => format!(
                "The checker can {what} only in {languages}, and this is {}.",
                own.name()
            ),
            None => format!(
                "The checker can {what} only in a source file or folder in {languages}, and this program is run by a command."
            ),
        };
        let mut command = match start.is_harness {
            true => (self.harness.clone())
                .ok_or_else(|| only("call functions", "Python, Java and JavaScript"))?,
            false => self.command.clone(),
        };
        if !start.draws.is_empty() {
            if matches!(language, None | Some(Language::Rust)) {
                return Err(only(
                    "choose the outcomes of chance",
                    "Python, Java, JavaScript, C and C++",
                ));
            }
            let draws = start
                .draws
                .iter()
                .map(|it| format!("{} {}", it.outcome, it.of));
            (command.environment).push((
                "PENCIL_CHECK_DRAWS".into(),
                Vec::from_iter(draws).join(" ").into(),
            ));
            command.has_channel = true;
        }
        for (path, contents) in &start.files {
            let no_folder = "A program that is given as a command has no folder of its own for its files. Name its source file or its folder.";
            let folder = command.folder.as_ref().ok_or(no_folder)?;
            command.replaced.push((folder.join(path), contents.clone()));
        }
        if let ([_, _, script], true) = (
            &mut command.words[..],
            self.has_own_commands() && !start.arguments.is_empty(),
        ) {
            script.push(" \"$@\"");
            command.words.push("sh".into());
        }
        (command.words).extend(start.arguments.iter().map(OsString::from));
        Ok(command)
    }

    /// Whether an assignment's commands build and run it.
    fn has_own_commands(&self) -> bool {
        self.build.as_ref().is_some_and(|it| it.tools.is_none())
    }

    /// Puts these files in the folder of every run.
    fn with_files(mut self, files: &[(PathBuf, Vec<u8>)]) -> Self {
        for command in [&mut self.command].into_iter().chain(&mut self.harness) {
            let folder = command.folder.clone().unwrap_or_default();
            (command.replaced).extend(
                files
                    .iter()
                    .map(|it| (folder.join(&it.0), Some(it.1.clone()))),
            );
        }
        self
    }

    fn loading(&self) -> Option<&Loading> {
        Some(&self.build.as_ref()?.harness.as_ref()?.1)
    }

    fn names_any(&self, names: &[&str]) -> bool {
        let has_one = |it: &Source| syntax::words(&it.outline.code).any(|it| names.contains(&it));
        self.sources().iter().any(has_one)
    }

    /// The files that it is made of. Of a command, these are the source files that it names.
    pub fn sources(&self) -> Vec<Source> {
        let read = |word: &OsString| {
            let language = Language::of(word.as_ref())?;
            let text = project::read_text(word.as_ref()).ok()?;
            Some(Source::new(word.into(), language, text, outline))
        };
        match &self.build {
            Some(build) => build.parts.clone(),
            None => self.command.words.iter().filter_map(read).collect(),
        }
    }

    pub fn is_contained(&self) -> bool {
        self.build.as_ref().is_some_and(Build::is_contained)
    }

    /// Whether any run so far has looped or slept for ever.
    pub fn has_hung(&self) -> bool {
        let signs_seen = self.signs_seen.lock().expect("no holder panics");
        signs_seen.iter().any(|seen| seen.has_hung)
    }

    /// Why the program may have failed here though it is right.
    pub fn review_reason(&self) -> Option<String> {
        if self.review_reason.is_some() {
            return self.review_reason.clone();
        }
        let signs_seen = self.signs_seen.lock().expect("no holder panics");
        // Of several reasons, the one that is given does not depend on which run came first.
        let mut obstacle = signs_seen.iter().filter_map(RunSigns::obstacle).min();
        // A file or a variable that seems to be missing may only be out of its reach.
        if let Some(reason) = obstacle.as_mut().filter(|it| !it.contains("--contain"))
            && self.is_contained()
        {
            *reason += ". It ran contained, which --contain=no turns off";
        }
        let never_started =
            self.has_own_commands() && !signs_seen.iter().any(|seen| seen.has_started);
        obstacle.or_else(|| never_started.then(|| commands::NEVER_STARTED.into()))
    }

    /// What `check` finds. Faults stand only if they are surely the student's: otherwise the result
    /// is `blank`, with the reason.
    pub fn assess(
        &self,
        blank: &Findings,
        check: &dyn Fn(&Self) -> Result<Findings>,
    ) -> Result<Findings> {
        let findings = self.conclude(check(self)?, blank);
        if let Some(spare) = &self.spare
            && findings.incomplete.is_some()
        {
            let other = spare.assess(blank, check)?;
            if other.verdict() == Verdict::Pass {
                return Ok(other);
            }
        }
        Ok(findings)
    }

    fn conclude(&self, mut findings: Findings, blank: &Findings) -> Findings {
        let mut review_reason = None;
        if findings.verdict() != Verdict::Pass {
            review_reason = self.review_reason();
        }
        if findings.score() == Some(Points::ZERO)
            && let Some(Err(error)) = self.build.as_ref().map(Build::try_toolchain)
        {
            review_reason = Some(format!("{error:#}"));
        }
        if let Some(reason) = review_reason {
            let first = findings.faults().next().map(|(_, fault)| &fault.summary);
            let note = first.map(|summary| format!("Here, this went wrong first: {summary}"));
            findings = blank.clone().could_not_check(&reason);
            findings.notes.extend(note);
            findings.quotes_a_run = true;
        }
        let notes = self.notes.iter().map(|note| sanitize::block(note, 1));
        findings.notes.extend(notes);
        let tools = self.build.as_ref().and_then(|build| build.tools);
        findings.toolchain = tools.map(|(_, tools)| sanitize::line(&tools.name));
        findings
    }
}

/// A warning in the middle of a line could not be told from the program's own text.
fn without_warnings(mut command: Command) -> Command {
    let quiet = [("PYTHONWARNINGS", "ignore"), ("NODE_NO_WARNINGS", "1")];
    (command.environment).extend(quiet.map(|(name, value)| (name.into(), value.into())));
    command
}

impl SourceFacts for Program {
    fn uses_locale(&self) -> bool {
        let java = ["printf", "format", "formatted", "nextDouble", "nextFloat"];
        let is_java = self.language == Some(Language::Java);
        (is_java && (self.sources().is_empty() || self.names_any(&java)))
            || self.names_any(&["setlocale", "locale", "toLocaleString", "Intl"])
    }

    fn uses_chance(&self) -> bool {
        let is_chance = |it: &Source| {
            regex!(r"(?i)\brand\b|rand(?:om|int|48)|secrets|mt19937").is_match(&it.outline.code)
        };
        self.sources().iter().any(is_chance)
    }

    fn is_in_a_code_page(&self) -> bool {
        let parts = self.build.iter().flat_map(|build| &build.parts);
        let mut saved = parts.flat_map(|part| std::fs::read(self.root.join(&part.path)));
        saved.any(|bytes| encoding::guess(&bytes).output_encoding() != encoding_rs::UTF_8)
    }

    fn calls_that_run_it(&self) -> &[Request] {
        &self.calls_that_run_it
    }

    fn left_out(&self, called: &[&str]) -> Option<String> {
        self.loading()?.doubt(called)
    }

    fn functions_that_read(&self) -> Vec<String> {
        self.loading()
            .map_or(Vec::new(), Loading::functions_that_read)
    }

    fn find(&self, trap: Trap) -> Option<String> {
        self.sources().iter().find_map(|source| {
            let traps = (profile(source.language).traps)(&source.text);
            let (_, line) = traps.into_iter().find(|(kind, _)| *kind == trap)?;
            let file = sanitize::line(&files::name(&source.path));
            Some(format!("line {line} of {file}"))
        })
    }
}
