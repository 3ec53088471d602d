//! One command line of `pencil-check`, and what came of it.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::process::{Command, Output, Stdio};

pub struct Check {
    pub command: Command,
}

impl Check {
    pub(super) fn new(mut command: Command) -> Self {
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Self { command }
    }

    /// Appends `--` and one word: a program, a source file or a folder.
    pub fn on(mut self, program: impl AsRef<OsStr>) -> Self {
        self.command.arg("--").arg(program);
        self
    }

    /// Appends `--` and a shell script.
    pub fn on_script(mut self, script: &str) -> Self {
        self.command.args(["--", "/bin/sh", "-c", script]);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn stdin(mut self, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        self.command.stdin(file);
        self
    }

    pub fn run(mut self) -> Run {
        self.command.output().unwrap().into()
    }

    /// Runs it, and asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        let command = format!("{:?}", self.command);
        let run = self.run();
        assert_eq!(run.code, Some(code), "{command}\n{}", run.text());
        run
    }

    #[track_caller]
    pub fn passes(self) -> Run {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails(self) -> Run {
        self.exits(1)
    }

    #[track_caller]
    pub fn cannot_check(self) -> Run {
        self.exits(2)
    }
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
        }
    }
}

impl Run {
    /// Both streams.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("stdout is JSON")
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in:\n{text}");
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} in:\n{text}");
        self
    }

    /// Asserts that the fallback was not needed.
    #[track_caller]
    pub fn saw_every_wait(self) -> Self {
        self.never_says("fallback")
    }
}
