//! From a class's download to each student's files.
//!
//! `store` reads a folder or a zip, `names` tells which course system named its entries,
//! and `students` groups them. All that only lists. `unpack` copies one student's files when
//! their turn comes, so a limit or a damaged file hits that student alone.

mod names;
mod receipt;
mod renames;
mod store;
mod students;
mod unpack;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use names::System;
use store::{Entry, Store};
pub use students::Student;
pub use unpack::Submission;

pub struct Download {
    /// `None` is a plain folder, with one entry a student.
    pub system: Option<System>,
    /// Every entry is some student's, even if only to say that it is nobody's.
    pub students: Vec<Student>,
    store: Store,
}

impl Download {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = || format!("could not read {} as a zip or a folder", path.display());
        let (store, whole) = Store::open(path).with_context(unreadable)?;
        let entries = unwrapped(&whole).with_context(unreadable)?;
        ensure!(!entries.is_empty(), "{} is empty", path.display());
        let system = system_of(&entries);
        Ok(Self {
            students: students::group(system, entries, &store)?,
            system,
            store,
        })
    }

    /// The error is the reason why this student needs review.
    pub fn unpack(&self, student: &Student) -> Result<Submission> {
        unpack::unpack(student, &self.store)
    }
}

/// The download's entries, without a folder that only wraps them.
///
/// A lone folder may also be a class of one. It is a wrapper if a course system named what
/// it holds, or if it is the top of a zip, as when a folder has been compressed.
fn unwrapped(whole: &Entry) -> Result<Vec<Entry>> {
    let (outside, mut entries): (Vec<_>, Vec<_>) = whole
        .entries()?
        .into_iter()
        .partition(|entry| store::leaves(&entry.name));
    if let [only] = &entries[..]
        && only.is_folder
        && system_of(&entries).is_none()
    {
        let inside = only.entries()?;
        if system_of(&inside).is_some() || (only.is_zipped() && !inside.is_empty()) {
            entries = inside;
        }
    }
    entries.extend(outside);
    Ok(entries)
}

fn system_of(entries: &[Entry]) -> Option<System> {
    let names: Vec<&str> = entries.iter().map(|entry| &*entry.name).collect();
    System::of(&names)
}
