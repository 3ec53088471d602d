//! A temporary working folder, with the files that a test puts there.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Check, sample};

/// Settings of whoever runs the tests, which would change what the checker or a sample does.
const UNSET: [&str; 7] = [
    "CI",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "FAULT",
    "NO_COLOR",
    "PENCIL_CHECK_FALLBACK",
    "RUST_BACKTRACE",
];

pub struct Desk {
    folder: TempDir,
    /// The checker's `TMPDIR`.
    scratch: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            scratch: TempDir::new().unwrap(),
        }
    }

    /// Adds a file, and the folders above it.
    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// How many temporary files and folders the checker has now.
    pub fn litter(&self) -> usize {
        fs::read_dir(&self.scratch).unwrap().count()
    }

    /// `pencil-check` in this folder, with `arguments` split at spaces. A program finds the
    /// right stage 3, in shell, at `$GAME`.
    pub fn check(&self, arguments: &str) -> Check {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pencil-check"));
        for name in UNSET {
            command.env_remove(name);
        }
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("TMPDIR", self.scratch.path())
            .env("GAME", sample("game.sh"));
        Check::new(command)
    }
}
