//! Builds an entry point by its language's recipe.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::copy;
use super::entry::Entry;
use super::lack::Lack;
use super::language::{Language, Need};
use super::project::{Project, Source};
use super::toolchain::{self, Toolchain};
use super::workspace::{self, Workspace};
use crate::conversation;
use crate::driver::Command;
use crate::driver::sandbox::Containment;
use crate::pattern::regex;
use crate::{encoding, sanitize};

/// Commands that only clear, colour or hold a console, mostly that of Windows. They do nothing.
const IDLE_COMMANDS: [&str; 7] = ["chcp", "clear", "cls", "color", "mode", "pause", "title"];

/// Runs what follows `cmd /c`, so that those commands are found.
const CMD: &str = "shift\nexec sh -c \"$*\"";

macro_rules! arguments {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(super) use arguments as words;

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
    pub doubt: Option<String>,
}

impl Built {
    pub fn new(words: Vec<OsString>) -> Self {
        Self {
            words,
            environment: Vec::new(),
            note: None,
            doubt: None,
        }
    }
}

/// A program that is ready to run, for as long as this is kept.
pub struct Build {
    pub command: Command,
    pub note: Option<String>,
    pub doubt: Option<String>,
    /// An assignment's own commands have none.
    pub tools: Option<(Language, &'static Toolchain)>,
    /// That of all its parts, without comments and quoted text.
    pub code: String,
    /// Whether a part was saved in an older code page, and has been made UTF-8 by a guess.
    pub is_in_a_code_page: bool,
    workspace: Workspace,
}

impl Build {
    /// The program that `words` run in `place`, which is in the workspace's copy.
    pub fn new(workspace: Workspace, words: Vec<OsString>, place: PathBuf) -> Result<Self> {
        workspace.make_executable()?;
        let mut command = workspace.command(words, &place)?;
        // Every desktop has these, under one name or another.
        let user = ["USER", "LOGNAME", "USERNAME"].map(|name| (name.into(), "student".into()));
        let folders = ["USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"];
        let folders = folders.map(|name| (name.into(), workspace.home().into()));
        command.environment.extend(user.into_iter().chain(folders));
        command.template = Some(workspace.home());
        Ok(Self {
            command,
            note: None,
            doubt: None,
            tools: None,
            code: String::new(),
            is_in_a_code_page: false,
            workspace,
        })
    }

    /// The program as the newest toolchain builds it, unless the machine's usual one suits it
    /// better. Where only running it can show that, the other is second.
    pub fn all(
        project: &Project,
        entry: &Entry,
        containment: Option<&Containment>,
    ) -> Result<Vec<Self>> {
        let main = &project.sources[entry.source];
        let parts = (main.language.profile().parts)(main, project);
        let mut languages = parts.iter().map(|part| part.language);
        let language = languages
            .find(|it| *it == Language::Cpp)
            .unwrap_or(main.language);
        let mut results = Vec::new();
        containment.inspect(|it| it.look_ahead());
        for tools in toolchain::find(language)? {
            let result = match build(project, entry, &parts, language, tools, containment) {
                Err(error) if error.is::<CompileError>() => {
                    try_out(language, tools, containment).and(Err(error))
                }
                result => result,
            };
            let is_sure = result.as_ref().is_ok_and(|build| build.doubt.is_none());
            results.push(result);
            if is_sure && !language.profile().is_interpreted {
                break;
            }
        }
        results.sort_by_key(|result| {
            result
                .as_ref()
                .map_or(2, |build| u8::from(build.doubt.is_some()))
        });
        let mut results = results.into_iter();
        let best = results.next().context("there is no toolchain")??;
        Ok([best].into_iter().chain(results.flatten()).collect())
    }

    pub fn is_contained(&self) -> bool {
        self.workspace.is_contained()
    }

    /// Fails if no program at all would work in its place.
    pub fn try_toolchain(&self) -> Result<()> {
        let containment = self.workspace.containment.as_ref();
        self.tools.map_or(Ok(()), |(language, tools)| {
            try_out(language, tools, containment)
        })
    }
}

fn build(
    project: &Project,
    entry: &Entry,
    parts: &[&Source],
    language: Language,
    tools: &'static Toolchain,
    containment: Option<&Containment>,
) -> Result<Build> {
    let libraries = (language.profile().libraries)(project);
    let builder = Builder {
        project,
        parts: parts.to_vec(),
        class: entry.class.as_deref(),
        language,
        tools,
        workspace: Workspace::new(
            containment,
            [&tools.readable[..], libraries.as_slice()].concat(),
            tools.user_settings.clone(),
        )?,
    };
    let place = copy::copy(project, parts, &builder.workspace.copy())?;
    let commands = builder.write_idle_commands()?;
    let built = (language.profile().build)(&builder)?;
    let doubt = builder.newer_need().or_else(|| builder.other_need());
    let mut build = Build::new(builder.workspace, built.words, place)?;
    build.command.environment.extend(built.environment);
    build.command.first_on_path = Some(commands);
    Ok(Build {
        note: built.note,
        doubt: doubt.or(built.doubt),
        tools: Some((language, tools)),
        code: parts.iter().map(|part| &*part.outline.code).collect(),
        is_in_a_code_page: (parts
            .iter()
            .flat_map(|it| std::fs::read(project.root.join(&it.path))))
        .any(|bytes| encoding::guess(&bytes).output_encoding() != encoding_rs::UTF_8),
        ..build
    })
}

/// Builds and runs the smallest right program, once. If that fails too, no fault is the student's.
fn try_out(
    language: Language,
    tools: &'static Toolchain,
    containment: Option<&Containment>,
) -> Result<()> {
    let attempt = || {
        let profile = language.profile();
        let project = Project::of(&[(&format!("main.{}", profile.endings[0]), profile.smallest)]);
        let main = &project.sources[0];
        let entry = Entry {
            source: 0,
            class: main.outline.starts.first().cloned().flatten(),
        };
        let reply = workspace::run(
            &build(&project, &entry, &[main], language, tools, containment)?.command,
        )?;
        let printed = conversation::text(&reply.output);
        match reply.failure() {
            None if printed.contains("ok") => Ok(()),
            failure => bail!(
                "it {}:\n{printed}",
                failure.unwrap_or("printed nothing".into())
            ),
        }
    };
    let health = tools
        .health
        .get_or_init(|| attempt().map_err(|error| format!("{error:#}")));
    health.as_ref().copied().map_err(|error| {
        let name = &tools.name;
        anyhow!(
            "{name} fails here even on the smallest program, so mend it or use another: {error}"
        )
    })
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

    fn other_need(&self) -> Option<String> {
        let is_contained = self.workspace.is_contained();
        let named = self.needs().find_map(|need| match need {
            Need::Other(Lack::Permission, _) if !is_contained => None,
            Need::Other(lack, name) => Some(lack.reason(name)),
            Need::Version { .. } => None,
        });
        // A contained program has a temporary folder of its own, and may not write in the system's.
        let mut strings = self.parts.iter().flat_map(|part| &part.outline.strings);
        let shared = strings.find(|it| {
            is_contained && it.starts_with("/tmp/") && regex!(r"^/tmp/\w[^/]*$").is_match(it)
        });
        named.or(shared.map(|file| Lack::Permission.reason(file)))
    }

    fn needs(&self) -> impl Iterator<Item = &Need> {
        self.parts.iter().flat_map(|part| &part.outline.needs)
    }

    /// Returns their folder. Windows finds a command in any letter case.
    fn write_idle_commands(&self) -> Result<PathBuf> {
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
