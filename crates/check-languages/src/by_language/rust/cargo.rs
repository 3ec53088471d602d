//! Builds a Rust project that uses other crates, its own library or its manifest.
//!
//! A contained `cargo` has no network and none of the user's files. So the crates are gathered in
//! the workspace first, by commands that compile and run nothing.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Message, MetadataCommand};
use check_model::conversation::{self, Exit, State};
use check_run::Command;
use check_util::files;

use super::errors::classify;
use crate::builder::{Builder, Built, arguments};
use crate::outline::Outline;
use crate::project::Project;
use crate::{copy, workspace};

pub const MANIFEST: &str = "Cargo.toml";

/// `manifest` is a path in the project. `has_neighbours` says that it names other folders.
pub fn build(builder: &Builder, manifest: &Path, has_neighbours: bool) -> Result<Built> {
    let workspace = &builder.workspace;
    let may_gather = (workspace.containment.as_ref()).is_none_or(|it| it.allows_own_crates);
    let manifest = match may_gather && has_neighbours {
        true => copy_with_neighbours(builder, &builder.project.root.join(manifest))?,
        false => workspace.copy().join(manifest),
    };
    let mut cargo = cargo(builder, "build", &manifest);
    cargo.push("--quiet".into());
    cargo.push("--message-format=json-render-diagnostics".into());
    cargo.extend(arguments!["--target-dir", workspace.private("target")]);
    if workspace.is_contained() {
        cargo.push("--offline".into());
        if may_gather {
            let printed = ask(builder, "vendor", &manifest, &[])?;
            let sources = printed.find("[source.").map_or("", |at| &printed[at..]);
            workspace.write(".cargo/config.toml", sources)?;
        }
    }
    let messages = builder.compile(cargo)?.map_err(|printed| {
        let lines = printed.lines().filter(|it| !it.starts_with("{\"reason\""));
        let errors = Vec::from_iter(lines).join("\n");
        let failure = match may_gather {
            _ if errors.contains("could not compile") => return classify(builder, &errors),
            true => "cargo failed",
            false => "`grade` fetches no crates, so try it with `judge`",
        };
        builder.cannot_build(format!("{failure}:\n{errors}"))
    })?;
    let is_main = |source: &Path| source.ends_with(&builder.main().path);
    let mut messages = Message::parse_stream(messages.as_bytes()).flatten();
    let program = messages.find_map(|message| match message {
        Message::CompilerArtifact(it) if is_main(it.target.src_path.as_ref()) => it.executable,
        _ => None,
    });
    let program = program.context("cargo built no program from it")?;
    Ok(Built::new(arguments![program]))
}

/// Copies the package, its workspace and the packages that those name by a path, so that they lie
/// to each other as before. Returns the copy of `manifest`.
fn copy_with_neighbours(builder: &Builder, manifest: &Path) -> Result<PathBuf> {
    let workspace = &builder.workspace;
    let packages = workspace.private("packages");
    let copy_of = |path: &Path| {
        let is_name = |part: &Component| matches!(part, Component::Normal(_));
        packages.join(PathBuf::from_iter(path.components().filter(is_name)))
    };
    let (mut waiting, mut copied) = (vec![manifest.to_owned()], BTreeSet::new());
    while let Some(next) = waiting.pop() {
        if copied.contains(&next) {
            continue;
        }
        let flags = ["--no-deps", "--format-version=1"];
        let printed = ask(builder, "metadata", &next, &flags)?;
        let json = printed.lines().find(|line| line.starts_with('{'));
        let metadata = MetadataCommand::parse(json.unwrap_or_default())?;
        for name in [MANIFEST, "Cargo.lock"] {
            let file = PathBuf::from(metadata.workspace_root.join(name));
            if file.is_file() && !file.is_symlink() {
                files::write(&copy_of(&file), std::fs::read(&file)?)?;
            }
        }
        for package in metadata.packages {
            let manifest = PathBuf::from(package.manifest_path);
            let folder = manifest.with_file_name("");
            let mut project = Project::read(&folder, |_, _| Outline::default())?;
            project.leave_out_secrets(workspace.containment.as_ref());
            copy::copy(&project, &[], &copy_of(&folder))?;
            let folders = package.dependencies.into_iter().filter_map(|it| it.path);
            waiting.extend(folders.map(|it| PathBuf::from(it.join(MANIFEST))));
            copied.insert(manifest);
        }
        copied.insert(next);
    }
    Ok(copy_of(manifest))
}

fn cargo(builder: &Builder, subcommand: &str, manifest: &Path) -> Vec<OsString> {
    let beside = builder.tools.program.with_file_name("cargo");
    let cargo = which::which(beside).unwrap_or("cargo".into());
    arguments![cargo, subcommand, "--manifest-path", manifest]
}

/// What `cargo` prints, run with the user's own settings and none of the student's.
fn ask(builder: &Builder, subcommand: &str, manifest: &Path, flags: &[&str]) -> Result<String> {
    let mut words = cargo(builder, subcommand, manifest);
    words.extend(flags.iter().map(OsString::from));
    let reply = workspace::run(&Command {
        words,
        folder: Some(builder.workspace.private("")),
        environment: vec![("RUSTC".into(), builder.tools.program.clone().into())],
        ..Command::default()
    })?;
    let printed = conversation::text(&reply.output);
    match reply.state {
        State::Ended(Exit::Code(0)) => Ok(printed),
        _ => Err(builder.cannot_build(format!(
            "cargo failed before it compiled anything:\n{printed}"
        ))),
    }
}
