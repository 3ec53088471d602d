//! Builds an entry point by its language's recipe.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use check_model::conversation;
use check_run::Command;
use check_run::sandbox::Containment;
use check_util::{log, sanitize};

use crate::builder::{Builder, CompileError};
use crate::by_language::{outline, profile};
use crate::copy;
use crate::entry::EntryPoint;
use crate::language::Language;
use crate::project::{Project, Source};
use crate::toolchain::Toolchain;
use crate::workspace::{self, Workspace};

/// A program that is ready to run, for as long as this is kept.
pub struct Build {
    pub command: Command,
    pub note: Option<String>,
    pub review_reason: Option<String>,
    /// An assignment's own commands have none.
    pub tools: Option<(Language, &'static Toolchain)>,
    /// The files that it is made of.
    pub parts: Vec<Source>,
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
            review_reason: None,
            tools: None,
            parts: Vec::new(),
            workspace,
        })
    }

    /// The program as the newest toolchain builds it, unless the machine's usual one suits it
    /// better. Where only running it can show that, the other is second.
    pub fn all(
        project: &Project,
        entry: &EntryPoint,
        containment: Option<&Containment>,
    ) -> Result<Vec<Self>> {
        let main = &project.sources[entry.source];
        let parts = (profile(main.language).parts)(main, project);
        let mut languages = parts.iter().map(|part| part.language);
        let language = languages
            .find(|it| *it == Language::Cpp)
            .unwrap_or(main.language);
        let mut results = Vec::new();
        containment.inspect(|it| it.look_ahead());
        for tools in profile(language).toolchains()? {
            let result = match build(project, entry, &parts, language, tools, containment) {
                Err(error) if error.is::<CompileError>() => {
                    try_out(language, tools, containment).and(Err(error))
                }
                result => result,
            };
            let is_sure = result
                .as_ref()
                .is_ok_and(|build| build.review_reason.is_none());
            results.push(result);
            if is_sure && !profile(language).is_interpreted {
                break;
            }
        }
        results.sort_by_key(|result| {
            result
                .as_ref()
                .map_or(2, |build| u8::from(build.review_reason.is_some()))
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
    entry: &EntryPoint,
    parts: &[&Source],
    language: Language,
    tools: &'static Toolchain,
    containment: Option<&Containment>,
) -> Result<Build> {
    let files = Vec::from_iter(parts.iter().map(|part| part.path.to_string_lossy())).join(", ");
    log::write(&sanitize::escape(&format!(
        "Program: {files}, with {}",
        tools.name
    )));
    let libraries = (profile(language).libraries)(project);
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
    let built = (profile(language).build)(&builder)?;
    let review_reason = builder.newer_need().or_else(|| builder.other_need());
    let mut build = Build::new(builder.workspace, built.words, place)?;
    build.command.environment.extend(built.environment);
    build.command.first_on_path = Some(commands);
    Ok(Build {
        note: built.note,
        review_reason: review_reason.or(built.review_reason),
        tools: Some((language, tools)),
        parts: parts.iter().copied().cloned().collect(),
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
        let mut project = Project::new(PathBuf::new(), outline);
        let name = format!("main.{}", language.endings()[0]);
        project.add_source(name.into(), language, profile(language).smallest.into());
        let main = &project.sources[0];
        let entry = EntryPoint {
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
