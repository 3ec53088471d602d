//! The private folder in which one program is built. Compilers run under the same driver as
//! programs do, so they are limited, contained and cleaned up after in the same way.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use check_model::conversation::{self, Exit, Launch, Pace, Reply, State};
use check_run::Containment;
use check_run::scratch::Scratch;
use check_run::{Command, Driver, Limits, os};
use check_util::files;
use walkdir::WalkDir;

use crate::obstacle::{self, Obstacle};
use crate::toolchain;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    output: 8 << 20,
    memory: 2 << 30,
};

pub struct Workspace {
    pub containment: Option<Containment>,
    /// What a contained program may read of its toolchain and its libraries.
    readable: Vec<PathBuf>,
    /// Variables that lead to those libraries.
    settings: Vec<(String, OsString)>,
    folder: Scratch,
}

impl Workspace {
    pub fn new(
        containment: Option<&Containment>,
        readable: Vec<PathBuf>,
        settings: Vec<(String, OsString)>,
    ) -> Result<Self> {
        Ok(Self {
            containment: containment.cloned(),
            readable,
            settings,
            folder: Scratch::new()?,
        })
    }

    pub fn is_contained(&self) -> bool {
        self.containment.is_some()
    }

    /// A path in the private folder. All runs of the program share it, and only read it.
    pub fn private(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    /// Where a compiler is to put a program of this name.
    pub fn program(&self, name: &str) -> PathBuf {
        self.private(toolchain::os_name(name))
    }

    /// The folder of which each run gets a copy of its own.
    pub fn home(&self) -> PathBuf {
        self.private("run")
    }

    /// Our copy of the project.
    pub fn copy(&self) -> PathBuf {
        self.home().join("project")
    }

    /// Writes a file in the private folder, and returns its whole path.
    pub fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
        let file = self.private(path);
        files::write(&file, text)?;
        Ok(file)
    }

    /// Lets every file be run. A linker does that with `chmod`, which does nothing in containment.
    pub fn make_executable(&self) -> Result<()> {
        for entry in WalkDir::new(self.folder.path()) {
            let entry = entry?;
            if entry.file_type().is_file() {
                os::make_executable(entry.path())?;
            }
        }
        Ok(())
    }

    /// Runs the compiler called `name` in `place`. What it printed is `Ok` if it succeeded.
    pub fn run(
        &self,
        name: &str,
        words: Vec<OsString>,
        place: &Path,
    ) -> Result<Result<String, String>> {
        let reply = run(&self.command(words, place)?)?;
        let printed = conversation::text(&reply.output);
        // A compiler quotes the source on lines that are indented.
        let own = Vec::from_iter(printed.lines().filter(|line| !line.starts_with(' ')));
        let bug = [("internal compiler error", Obstacle::OtherVersion)];
        let signs = obstacle::SIGNS.iter().chain(&bug);
        let reason = match reply.state {
            State::Ended(Exit::Code(0)) => return Ok(Ok(printed)),
            State::Ended(Exit::Code(_)) => {
                Obstacle::shown_in(&own.join("\n"), signs).or_else(obstacle::full_disk)
            }
            state => Some(format!("the compiler {}", state.describe(""))),
        };
        if let Some(reason) = reason {
            bail!("with {name}, {reason}");
        }
        Ok(Err(printed))
    }

    pub fn command(&self, words: Vec<OsString>, place: &Path) -> Result<Command> {
        let sandbox = (self.containment.as_ref())
            .map(|containment| containment.sandbox(self.folder.path(), &self.readable))
            .transpose()?;
        // No window can open, and the locale is the same for everyone.
        let settings = [
            ("DISPLAY", ""),
            ("WAYLAND_DISPLAY", ""),
            ("LANGUAGE", ""),
            ("LC_ALL", os::UTF_8),
        ];
        let settings = settings.map(|(name, value)| (name.into(), value.into()));
        Ok(Command {
            words,
            folder: Some(place.into()),
            environment: [&settings[..], &self.settings].concat(),
            sandbox,
            ..Command::default()
        })
    }
}

pub fn run(command: &Command) -> Result<Reply> {
    let mut driver = Driver::new(command, LIMITS);
    driver.title = "Build";
    driver.launch(Pace::Patient)?.listen(&|_| false)
}
