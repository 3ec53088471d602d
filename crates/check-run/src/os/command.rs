//! What to run, and within which limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, process};

use anyhow::anyhow;

#[cfg(not(target_os = "linux"))]
use super::no_sandbox::Sandbox;
#[cfg(target_os = "linux")]
use super::sandbox::Sandbox;

/// What to run, and where.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Command {
    pub words: Vec<OsString>,
    /// The working folder, if it is not ours.
    pub folder: Option<PathBuf>,
    /// Variables to add to its environment.
    pub environment: Vec<(String, OsString)>,
    pub sandbox: Option<Sandbox>,
    /// A folder of which each run gets its own copy, so that no run sees what another saved.
    pub template: Option<PathBuf>,
    /// A folder of commands that come before all others.
    pub first_on_path: Option<PathBuf>,
    /// Paths in the template, each with what it is to hold in a run's copy, or with nothing to be removed.
    #[serde(skip)]
    pub replaced: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// Whether it starts a harness. That takes a template.
    pub has_channel: bool,
    /// Whether a harness in it says when it waits for input. That takes a template too.
    pub announces_waits: bool,
}

impl Command {
    /// Gives `program` its arguments, its folder and its variables. `path` is its `PATH` so far.
    pub(super) fn apply_to(&self, program: &mut process::Command, path: OsString) {
        program.args(self.words.iter().skip(1));
        if let Some(folder) = &self.folder {
            program.current_dir(folder);
        }
        if let Some(first) = &self.first_on_path {
            let folders = [first.clone()].into_iter().chain(env::split_paths(&path));
            program.envs(env::join_paths(folders).map(|it| ("PATH", it)));
        }
        program.envs(self.environment.iter().cloned());
        program.env("TERM", "dumb");
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        let name = self.words[0].display();
        match error.kind() {
            io::ErrorKind::NotFound => anyhow!("there is no program called {name}"),
            _ => anyhow!("could not start {name}: {error}"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Time spent computing or sleeping, for each reply. Waiting for a free core is not counted.
    pub time: Duration,
    /// Bytes printed in the whole run.
    pub output: usize,
    /// Resident bytes of all its processes.
    pub memory: u64,
}

impl Limits {
    /// The most processes at once.
    pub(crate) const PROCESSES: usize = 64;

    /// What a person may give as the time limit.
    pub const SECONDS: &str = "a number of seconds from 0.1 to 3600";

    pub fn seconds(number: f64) -> Option<Duration> {
        let is_allowed = (0.1..=3600.0).contains(&number);
        is_allowed.then(|| Duration::from_secs_f64(number))
    }

    /// The limits of a student's program.
    pub fn with_time(time: Duration) -> Self {
        Self {
            time,
            output: 1 << 20,
            memory: 512 << 20,
        }
    }
}
