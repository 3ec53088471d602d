//! Builds and runs a program by an assignment's own commands, in a language that we know nothing of.
//!
//! So little is surely the student's fault: an error at a line of one of their files, or a program
//! that has been seen to start.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use check_run::sandbox::Containment;
use check_util::sanitize;

use crate::build::Build;
use crate::builder::{CompileError, arguments};
use crate::project::Project;
use crate::workspace::Workspace;
use crate::{copy, toolchain};

#[derive(Debug, Clone)]
pub struct Commands {
    pub build: Option<String>,
    pub run: String,
}

pub const NEVER_STARTED: &str = "the assignment's run command never got as far as reading or ending well, \
    so see whether it fits this submission's files";

impl Commands {
    /// The words of both commands, any of which may name a tool.
    fn words(&self) -> impl Iterator<Item = &str> {
        let commands = self.build.iter().chain([&self.run]);
        commands.flat_map(|command| {
            command.split([' ', '\t', '\n', ';', '&', '|', '(', ')', '"', '\''])
        })
    }

    /// Fails if a command starts with the name of a tool that this machine does not have.
    pub fn check_tools(&self) -> Result<()> {
        for command in self.build.iter().chain([&self.run]) {
            let tool = command.split_whitespace().next().unwrap_or_default();
            let is_name = tool
                .chars()
                .all(|c| c.is_alphanumeric() || "-+._".contains(c));
            let look_up = ["-c", "command -v -- \"$0\"", tool];
            if is_name && toolchain::ask("sh".as_ref(), &look_up).is_err() {
                bail!(
                    "the assignment's command starts with {tool}, which is not installed, or not on the \
                     PATH. For a file in the student's folder, write ./{tool}"
                );
            }
        }
        Ok(())
    }

    pub fn build(&self, project: &Project, containment: Option<&Containment>) -> Result<Build> {
        let readable = self.words().flat_map(toolchain::installation).collect();
        let workspace = Workspace::new(containment, readable, Vec::new())?;
        copy::copy(project, &[], &workspace.copy())?;
        let files: Vec<PathBuf> = (project.sources.iter().map(|it| it.copy_path()))
            .chain(project.data.clone())
            .collect();
        // A command such as `go run src/main.go` expects that folder below it.
        let is_named = |folder: &&Path| {
            let mut paths = self
                .words()
                .filter_map(|word| word.trim_start_matches("./").split_once('/'));
            paths.any(|(start, _)| !start.is_empty() && folder.ends_with(start))
        };
        let top = top_folder(&files);
        let top = top
            .ancestors()
            .filter(is_named)
            .last()
            .and_then(Path::parent)
            .unwrap_or(top);
        let place: PathBuf = workspace.copy().join(top).components().collect();
        if let Some(build) = &self.build {
            workspace.make_executable()?;
            let toolchain = build.split_whitespace().next().unwrap_or_default();
            if let Err(errors) = workspace.run(toolchain, arguments!["sh", "-c", build], &place)? {
                let message =
                    sanitize::block(&errors.replace(&format!("{}/", place.display()), ""), 20);
                return Err(
                    match files.iter().any(|file| names_a_line_of(file, &errors)) {
                        true => CompileError {
                            toolchain: toolchain.into(),
                            message,
                        }
                        .into(),
                        false => anyhow!(
                            "the assignment's build command failed, but at no line of the student's, so \
                         see whether it fits their files:\n{message}"
                        ),
                    },
                );
            }
        }
        Build::new(workspace, arguments!["sh", "-c", &self.run], place)
    }
}

/// The deepest folder that holds all the files. A zip often wraps them in one or two.
fn top_folder(files: &[PathBuf]) -> &Path {
    let is_hidden = |file: &&PathBuf| {
        file.file_name()
            .is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
    };
    let files: Vec<&PathBuf> = files.iter().filter(|file| !is_hidden(file)).collect();
    let mut folders = files
        .first()
        .into_iter()
        .flat_map(|file| file.ancestors().skip(1));
    let top = folders.find(|folder| files.iter().all(|file| file.starts_with(folder)));
    top.unwrap_or(Path::new(""))
}

/// Whether a compiler points into `file`, as in `main.go:7`, `Main.cs(7,1)` or `main.pl line 7`.
fn names_a_line_of(file: &Path, errors: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    errors.split(&*name).skip(1).any(|after| {
        let number = after
            .trim_start_matches([':', '(', '"', ',', ' '])
            .trim_start_matches("line ");
        number.len() < after.len() && number.starts_with(|c: char| c.is_ascii_digit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_at_a_line_is_the_students() {
        for errors in [
            "./a.go:3:1: oh",
            "a.go(3,1): oh",
            "File \"a.go\", line 3",
            "oh at a.go line 3",
        ] {
            assert!(names_a_line_of("x/a.go".as_ref(), errors), "{errors}");
        }
        for errors in [
            "a.go: no such file",
            "b.go:3: oh",
            "malformed import path \"*.go\"",
        ] {
            assert!(!names_a_line_of("x/a.go".as_ref(), errors), "{errors}");
        }
    }

    #[test]
    fn folders_that_only_wrap_are_entered() {
        let top = |files: &[&str]| {
            top_folder(&files.iter().map(PathBuf::from).collect::<Vec<_>>()).to_owned()
        };
        assert_eq!(
            top(&["a.zip/lab/a.go", "a.zip/lab/x/b.go", ".hidden"]),
            Path::new("a.zip/lab")
        );
        assert_eq!(top(&["a/a.go", "b/b.go"]), Path::new(""));
    }
}
