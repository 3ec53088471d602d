//! Builds an entry point by its language's recipe.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use check_model::{Needs, conversation};
use check_run::Command;
use check_run::Containment;
use check_util::{log, sanitize};

use crate::builder::{Builder, CompileError};
use crate::by_language::{outline, profile};
use crate::calls::loading::Loading;
use crate::copy;
use crate::entry::EntryPoint;
use crate::functions::add_missing;
use crate::language::Language;
use crate::project::{Project, Source};
use crate::toolchain::Toolchain;
use crate::workspace::{self, Workspace};

/// A program that is ready to run, for as long as this is kept.
pub struct Build {
    pub command: Command,
    /// The command that starts its harness, and what that runs of it.
    pub harness: Option<(Command, Loading)>,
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
            harness: None,
            note: None,
            review_reason: None,
            tools: None,
            parts: Vec::new(),
            workspace,
        })
    }

    /// Builds the program with each toolchain that is worth trying, and returns the best first:
    /// the newest toolchain's build, unless only the machine's default one needs no review.
    pub fn all(
        project: &Project,
        entry: &EntryPoint,
        needs: &Needs,
        containment: Option<&Containment>,
    ) -> Result<Vec<Self>> {
        let main = &project.sources[entry.source];
        let mut parts = (profile(main.language).parts)(main, project);
        let rival = add_missing(&mut parts, project, &needs.functions);
        let cpp_part = parts.iter().find(|part| part.language == Language::Cpp);
        let language = cpp_part.unwrap_or(&main).language;
        let (mut builds, mut errors) = (Vec::new(), Vec::new());
        containment.inspect(|it| it.start_probing());
        for tools in profile(language).toolchains()? {
            match build(project, entry, &parts, needs, language, tools, containment) {
                Ok(build) if build.review_reason.is_none() && !profile(language).is_interpreted => {
                    builds = vec![build];
                    break;
                }
                Ok(build) => builds.push(build),
                Err(error) if error.is::<CompileError>() => {
                    errors.push(
                        self_test(language, tools, containment)
                            .err()
                            .unwrap_or(error),
                    );
                }
                Err(error) => errors.push(error),
            }
        }
        if builds.is_empty() {
            return Err(errors.remove(0));
        }
        builds.sort_by_key(|build| build.review_reason.is_some());
        for build in &mut builds {
            build.review_reason = build.review_reason.take().or(rival.clone());
        }
        Ok(builds)
    }

    /// The program's command, changed to start its harness by these `words`.
    fn for_harness(
        &self,
        words: Vec<OsString>,
        parts: &[&Source],
        needs: &Needs,
    ) -> (Command, Loading) {
        let recipes = || {
            parts
                .iter()
                .filter_map(|it| Some((it, profile(it.language).harness?)))
        };
        let files =
            recipes().map(|(part, recipe)| (part.copy_path(), (recipe.statements)(&part.text)));
        let loading = Loading::new(files.collect(), &needs.functions);
        let mut command = Command {
            words,
            has_channel: true,
            ..self.command.clone()
        };
        for (part, recipe) in recipes() {
            let path = part.copy_path();
            let text = (recipe.loadable)(&part.text, &Vec::from_iter(loading.of_file(&path)));
            (command.replaced)
                .extend(text.map(|text| (self.workspace.copy().join(&path), Some(text.into()))));
        }
        (command, loading)
    }

    pub fn is_contained(&self) -> bool {
        self.workspace.is_contained()
    }

    /// Fails if no program at all would work in its place.
    pub fn try_toolchain(&self) -> Result<()> {
        let containment = self.workspace.containment.as_ref();
        self.tools.map_or(Ok(()), |(language, tools)| {
            self_test(language, tools, containment)
        })
    }
}

fn build(
    project: &Project,
    entry: &EntryPoint,
    parts: &[&Source],
    needs: &Needs,
    language: Language,
    tools: &'static Toolchain,
    containment: Option<&Containment>,
) -> Result<Build> {
    let files: Vec<_> = parts.iter().map(|it| it.path.to_string_lossy()).collect();
    let heading = format!("Program: {}, with {}", files.join(", "), tools.name);
    log::add_if_on(&sanitize::escape(&heading));
    let mut readable = tools.readable.clone();
    readable.extend((profile(language).libraries)(project));
    let builder = Builder {
        project,
        parts: parts.to_vec(),
        class: entry.class.as_deref(),
        needs,
        language,
        tools,
        workspace: Workspace::new(containment, readable, tools.user_settings.clone())?,
    };
    let place = copy::copy(project, parts, &builder.workspace.copy())?;
    let commands = builder.write_stub_commands()?;
    let built = (profile(language).build)(&builder)?;
    let review_reason = builder
        .version_reason()
        .or_else(|| builder.obstacle_reason());
    let mut build = Build::new(builder.workspace, built.words, place)?;
    build.command.environment.extend(built.environment);
    build.command.announces_waits = built.announces_waits;
    build.command.first_on_path = Some(commands);
    build.harness = built
        .harness
        .map(|words| build.for_harness(words, parts, needs));
    build.note = built.note;
    build.review_reason = review_reason.or(built.review_reason);
    build.tools = Some((language, tools));
    build.parts = parts.iter().copied().cloned().collect();
    Ok(build)
}

/// Builds and runs the smallest right program, once. If that fails too, no fault is the student's.
fn self_test(
    language: Language,
    tools: &'static Toolchain,
    containment: Option<&Containment>,
) -> Result<()> {
    let attempt = || {
        log::add_if_on(
            "Nothing has passed, so the smallest right program is tried, to test the toolchain.",
        );
        let mut project = Project::new(PathBuf::new(), outline);
        let name = format!("main.{}", language.endings()[0]);
        project.add_source(name.into(), language, profile(language).smallest.into());
        let main = &project.sources[0];
        let class = main.outline.entry_points.first().cloned().flatten();
        let entry = EntryPoint { source: 0, class };
        let build = build(
            &project,
            &entry,
            &[main],
            &Needs::default(),
            language,
            tools,
            containment,
        )?;
        let reply = workspace::run(&build.command)?;
        let printed = conversation::text(&reply.output);
        match reply.failure() {
            None if printed.contains("ok") => Ok(()),
            None => bail!("it printed nothing:\n{printed}"),
            Some(failure) => bail!("it {failure}:\n{printed}"),
        }
    };
    let advice = "fails here even on the smallest program, so mend it or use another";
    let explained = || attempt().map_err(|error| format!("{} {advice}: {error:#}", tools.name));
    let health = tools.health.get_or_init(explained);
    health.clone().map_err(|reason| anyhow!(reason))
}
