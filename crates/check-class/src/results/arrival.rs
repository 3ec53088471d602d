//! Which of a student's attempts counts: the newest, as far as the downloads tell.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use check_download::{Attempt, System};
use check_util::files;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::WorkId;
use super::digest::{digest, digest_of_file};

/// A download.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DownloadId {
    pub path: String,
    /// Identifies the download even after it is renamed. Older results have none.
    pub digest: Option<String>,
    pub is_folder: bool,
}

/// That a download was read, and what it held for one student.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub source: DownloadId,
    /// There is none for work that came by hand.
    pub system: Option<System>,
    pub attempt: Option<Attempt>,
    pub work: WorkId,
}

impl DownloadId {
    pub fn of(download: &Path) -> Result<Self> {
        let path = files::real(download)?;
        let is_folder = path.is_dir();
        let digest = match is_folder {
            true => digest_of_listing(&path),
            false => digest_of_file(&path)?,
        };
        Ok(Self {
            digest: Some(digest),
            is_folder,
            path: path.display().to_string(),
        })
    }
}

/// The files' times tell a folder that was moved from a new one with the same files, as the times
/// inside a zip do. They never decide which is the later.
fn digest_of_listing(folder: &Path) -> String {
    let line = |entry: walkdir::DirEntry| {
        let file = entry.metadata().ok().filter(|it| it.is_file())?;
        let name = files::with_slashes(entry.path().strip_prefix(folder).ok()?);
        let time = file
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let (size, seconds, nanoseconds) = (file.len(), time.as_secs(), time.subsec_nanos());
        Some(format!("{name} {size} {seconds}.{nanoseconds}\n"))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let own = entries.filter_entry(|it| it.file_name() != ".DS_Store");
    digest(own.flatten().filter_map(line).collect::<String>())
}

impl Arrival {
    /// Whether it takes the place of the saved `work`, which came with the `download` of this path.
    pub fn replaces(&self, earlier: &[Self], work: &WorkId, download: &str) -> bool {
        let known = || earlier.iter();
        let attempts = || known().filter_map(|it| it.attempt.as_ref());
        if let Some(own) = &self.attempt {
            if attempts().any(|other| other.is_later_than(own)) {
                return false;
            }
            if attempts().count() > 0 && attempts().all(|other| own.is_later_than(other)) {
                return true;
            }
        }
        if self.work.is_same(work) {
            // It can still bring a new name.
            return !known().any(|other| self.has_the_source_of(other));
        }
        // A person may change a file in a folder, and then change it back.
        let is_edit = self.source.is_folder && self.source.path == download;
        // What came by hand is newer than work that has lain unchanged in the course system.
        let came_by_hand = known().any(|it| it.system.is_none() && it.source.path == download);
        let last = known().rfind(|it| it.system.is_some());
        let is_unchanged =
            self.system.is_some() && last.is_some_and(|it| it.work.is_same(&self.work));
        is_edit || !(known().any(|other| self.repeats(other)) || came_by_hand && is_unchanged)
    }

    /// Takes from `arrivals` those that came after this one, so that they can count again.
    pub fn forget_later(&self, arrivals: &mut Vec<Self>) {
        if let Some(own) = arrivals.iter().position(|it| self.repeats(it)) {
            arrivals.truncate(own);
        }
        let is_later = |other: &Self| {
            let attempts = other.attempt.as_ref().zip(self.attempt.as_ref());
            attempts.is_some_and(|(other, own)| other.is_later_than(own))
        };
        arrivals.retain(|it| !is_later(it));
    }

    fn has_the_source_of(&self, other: &Self) -> bool {
        self.source.digest.is_some() && self.source.digest == other.source.digest
    }

    /// Whether it is the `other` once more, and not the same files handed in again.
    fn repeats(&self, other: &Self) -> bool {
        // A folder stays the same download when someone else's work is put into it.
        let is_same_folder = self.source.is_folder && self.source.path == other.source.path;
        self.work.is_same(&other.work)
            && (self.has_the_source_of(other)
                || is_same_folder
                || other.source.digest.is_none()
                || (self.attempt.is_some() && self.attempt == other.attempt))
    }
}
