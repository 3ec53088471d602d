//! Builds and runs a program by an assignment's own commands, in a language that we know nothing of.
//!
//! Only two things are then surely the student's fault: a build error at a line of one of their
//! files, and a failure of a program that has been seen to start.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use check_run::Containment;
use check_util::{files, sanitize};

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
        let separators = [' ', '\t', '\n', ';', '&', '|', '(', ')', '"', '\''];
        let commands = self.build.iter().chain([&self.run]);
        commands.flat_map(move |command| command.split(separators))
    }

    /// Fails if a command starts with the name of a tool that this machine does not have.
    pub fn check_tools(&self) -> Result<()> {
        let no_shell =
            "an assignment's own commands need sh on the PATH. On Windows, run this in Git Bash";
        ensure!(which::which("sh").is_ok(), no_shell);
        for command in self.build.iter().chain([&self.run]) {
            let tool = command.split_whitespace().next().unwrap_or_default();
            let is_name = !tool.contains(|c: char| !c.is_alphanumeric() && !"-+._".contains(c));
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
        let mut files = project.data.clone();
        files.extend(project.sources.iter().map(|it| it.copy_path()));
        // A command such as `go run src/main.go` must start above the folder `src`.
        let is_named = |folder: &&Path| {
            let words = self.words().map(|word| word.trim_start_matches("./"));
            let mut paths = words.filter_map(|word| word.split_once('/'));
            paths.any(|(start, _)| !start.is_empty() && folder.ends_with(start))
        };
        let top = top_folder(&files);
        let named = top.ancestors().filter(is_named).last();
        let top = named.and_then(Path::parent).unwrap_or(top);
        let place: PathBuf = workspace.copy().join(top).components().collect();
        if let Some(build) = &self.build {
            workspace.make_executable()?;
            let toolchain = build.split_whitespace().next().unwrap_or_default();
            if let Err(errors) = workspace.run(toolchain, arguments!["sh", "-c", build], &place)? {
                let message =
                    sanitize::block(&errors.replace(&format!("{}/", place.display()), ""), 20);
                if files.iter().any(|file| names_a_line_of(file, &errors)) {
                    let toolchain = toolchain.into();
                    bail!(CompileError { toolchain, message });
                }
                bail!(
                    "the assignment's build command failed, but at no line of the student's, so \
                     see whether it fits their files:\n{message}"
                );
            }
        }
        Build::new(workspace, arguments!["sh", "-c", &self.run], place)
    }
}

/// The deepest folder that holds all the files. A zip often wraps them in one or two.
fn top_folder(paths: &[PathBuf]) -> &Path {
    let visible = || paths.iter().filter(|file| !files::is_hidden(file));
    let mut folders = visible().take(1).flat_map(|it| it.ancestors().skip(1));
    let top = folders.find(|folder| visible().all(|file| file.starts_with(folder)));
    top.unwrap_or(Path::new(""))
}

/// Whether a compiler points into `file`, as in `main.go:7`, `Main.cs(7,1)` or `main.pl line 7`.
fn names_a_line_of(file: &Path, errors: &str) -> bool {
    errors.split(&*files::name(file)).skip(1).any(|after| {
        let number = after.trim_start_matches([':', '(', '"', ',', ' ']);
        let number = number.trim_start_matches("line ");
        number.len() < after.len() && number.starts_with(|c: char| c.is_ascii_digit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_at_a_line_is_the_students() {
        for (errors, is_at_a_line) in [
            ("./a.go:3:1: oh", true),
            ("a.go(3,1): oh", true),
            ("File \"a.go\", line 3", true),
            ("oh at a.go line 3", true),
            ("a.go: no such file", false),
            ("b.go:3: oh", false),
            ("malformed import path \"*.go\"", false),
        ] {
            let found = names_a_line_of("x/a.go".as_ref(), errors);
            assert_eq!(found, is_at_a_line, "{errors}");
        }
    }

    #[test]
    fn folders_that_only_wrap_are_entered() {
        let wrapped = ["a.zip/lab/a.go", "a.zip/lab/x/b.go", ".hidden"].map(PathBuf::from);
        assert_eq!(top_folder(&wrapped), "a.zip/lab");
        assert_eq!(top_folder(&["a/a.go".into(), "b/b.go".into()]), "");
    }
}
