//! Temporary folders that outlive a killed checker only until the next one starts.
//!
//! Each is locked while it is in use. The system takes a lock away when its process ends, so a
//! folder of ours that can be locked has been left behind.

use std::fs::{self, File, Permissions, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fmt, io};

use tempfile::TempDir;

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
            "could not make a temporary folder in {}: {}. Make room there, or set TMPDIR to another folder",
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
            let folder = tempfile::Builder::new()
                .prefix(PREFIX)
                .suffix(SUFFIX)
                .permissions(Permissions::from_mode(0o700))
                .tempdir()?;
            let lock = File::open(&folder);
            // Another checker may have taken it for a leftover, before we could lock it.
            let is_taken = |lock: &File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            if !lock.as_ref().is_ok_and(is_taken) && folder.path().exists() {
                return Ok(Self {
                    path: folder.path().canonicalize()?,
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
    for entry in crate::files::entries(env::temp_dir()) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|it| it.is_dir())
            && let Ok(folder) = File::open(entry.path())
            && folder.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
