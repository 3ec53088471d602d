//! What to run, and within which limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::sandbox::Sandbox;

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
