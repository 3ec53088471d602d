//! Running a program once, on input that is known beforehand.

use std::io::Write;
use std::process::{Command, Output};
use std::thread;

use super::programs::Program;

/// What a program printed, and how it ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub code: Option<i32>,
}

impl Program<'_> {
    /// Runs the program on exactly these bytes.
    pub fn feed(self, input: &[u8]) -> Run {
        feed(&mut self.piped(), input)
    }

    /// Runs the program on these answers, one a line.
    pub fn run(self, answers: &[&str]) -> Run {
        self.feed(lines(answers).as_bytes())
    }
}

/// The text with a newline after each answer.
pub fn lines(answers: &[&str]) -> String {
    answers.iter().flat_map(|answer| [answer, "\n"]).collect()
}

/// Runs a command whose stdin is a pipe.
pub fn feed(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The write fails if the program ends without reading it all, as it may.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            code: output.status.code(),
        }
    }
}

impl Run {
    /// The output of a run that must have ended with exit code 0 and no complaint.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Asserts exit code 1, and one line on stderr that holds `reason`.
    #[track_caller]
    pub fn assert_failure(&self, reason: &str) {
        assert_eq!(self.code, Some(1), "{self:?}");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
        assert!(self.stderr.contains(reason), "no {reason:?} in {self:?}");
    }
}
