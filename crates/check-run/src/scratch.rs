//! Temporary folders that outlive a killed checker only until the next one starts.
//!
//! Each is locked while it is in use. The system takes a lock away when its process ends, so a
//! folder of ours that can be locked has been left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, fmt, io};

use check_util::files;
use tempfile::TempDir;

use crate::os;

const PREFIX: &str = "pencil-check-";
const SUFFIX: &str = ".scratch";

/// A private folder, which is removed when this is dropped.
pub struct Scratch {
    /// Without any link in it.
    path: PathBuf,
    _folder: TempDir,
    _lock: File,
}

/// The error of a machine on which no temporary folder can be made.
#[derive(Debug)]
pub struct NoScratch(io::Error);

impl fmt::Display for NoScratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "could not make a temporary folder in {}: {}. Make room there, or set TMPDIR to another folder (on Windows, TMP)",
            env::temp_dir().display(),
            self.0
        )
    }
}

impl std::error::Error for NoScratch {}

impl Scratch {
    pub fn new() -> Result<Self, NoScratch> {
        Self::make().map_err(NoScratch)
    }

    fn make() -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            os::make_private(builder.prefix(PREFIX).suffix(SUFFIX));
            let folder = builder.tempdir()?;
            // Another checker may have taken it for a leftover, before we could lock it.
            if let Some(lock) = os::lock_folder(folder.path()).transpose()
                && folder.path().exists()
            {
                return Ok(Self {
                    path: files::real(folder.path())?,
                    _folder: folder,
                    _lock: lock?,
                });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Removes the folders that killed checkers have left.
pub fn remove_leftovers() {
    for entry in files::entries(env::temp_dir()) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|it| it.is_dir())
            && let Ok(Some(_lock)) = os::lock_folder(&entry.path())
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
