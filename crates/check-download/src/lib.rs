//! From a class's download to each student's files.
//!
//! `entry` reads a folder or an `archive`, `names` tells which course system named its entries,
//! and `students` groups them. All that only lists. `unpack` copies one student's files when
//! their turn comes, so a limit or a damaged file hits that student alone. `follow` does the
//! same for the one student to whom a path leads.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod archive;
mod dates;
mod entry;
mod follow;
mod names;
mod receipt;
mod renames;
mod students;
mod submitters;
mod unpack;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use archive::Damaged;
use entry::Entry;
pub use entry::escapes_folder;
pub use follow::unpack_archive;
use lazy_regex::regex;
pub use names::{Attempt, NameReading, System};
pub use students::{Identity, Student, pair_students};
pub use unpack::{Submission, is_machine_failure};

/// In `class.zip/./ann`, this says that the archive holds a class, one entry a student. Without a
/// course system's names, it could not be told from one student's own archive.
const CLASS_MARK: &str = "/./";

pub struct Download {
    /// `None` is a plain folder, with one entry a student.
    pub system: Option<System>,
    /// Every entry is some student's, even if only to say that it is nobody's.
    pub students: Vec<Student>,
}

impl Download {
    /// `known` are the students of the class so far, which may tell what a lone folder is.
    pub fn open(path: &Path, known: &[&Identity]) -> Result<Self> {
        let unreadable = || format!("could not read {}", path.display());
        let mut whole = Entry::open(path)
            .map_err(|error| match error.is::<Damaged>() {
                true => anyhow!("{error}. Download it again"),
                false => error,
            })
            .with_context(unreadable)?;
        let mut entries = unwrapped(&whole, known).with_context(unreadable)?;
        ensure!(!entries.is_empty(), "{} is empty", path.display());
        let system = system_of(&entries);
        if system.is_none() && whole.is_packed() {
            whole.origin += CLASS_MARK;
            entries = unwrapped(&whole, known)?;
        }
        let mut students = students::group(system, entries)?;
        // Without a receipt or classmates, `Lab_a_lee` is taken for `lee`, even if `a_lee` is known.
        for Student { who, .. } in &mut students {
            let is_known = |id: &&String| known.iter().any(|other| other.id == **id);
            if let Some(id) = who.other_ids.iter().rfind(is_known).cloned() {
                (who.name, who.id, who.other_ids) = (id.clone(), id, Vec::new());
            }
        }
        Ok(Self { students, system })
    }
}

/// The download's entries, without a folder that only wraps them.
///
/// A lone folder may also be a class of one. It is a wrapper if a course system named what
/// it holds, or if it is the top of an archive, as when a folder has been compressed.
fn unwrapped(whole: &Entry, known: &[&Identity]) -> Result<Vec<Entry>> {
    let mut entries = whole.entries()?;
    let outside = Vec::from_iter(entries.extract_if(.., |entry| escapes_folder(&entry.name)));
    if let [only] = &entries[..]
        && only.is_folder
        && system_of(&entries).is_none()
    {
        let inside = only.entries()?;
        let is_wrapper =
            only.is_packed() && !inside.is_empty() && !is_student(only, &inside, known);
        if system_of(&inside).is_some() || is_wrapper {
            entries = inside;
        }
    }
    entries.extend(outside);
    Ok(entries)
}

/// Whether a lone folder is one more student of a class that is known, and no wrapper.
fn is_student(folder: &Entry, inside: &[Entry], known: &[&Identity]) -> bool {
    let is_known = |entry: &Entry| known.iter().any(|who| who.name == students::stem(entry));
    let is_work = |entry: &Entry| !entry.is_folder && archive::stem(&entry.name).is_none();
    let is_no_name = |entry: &Entry| {
        regex!(r"(?i)^(?:main|src|game|program|solution)$").is_match(&students::stem(entry))
    };
    let has_folders = known.iter().any(|who| who.is_folder);
    !known.is_empty()
        && !inside.iter().any(is_known)
        && (is_known(folder)
            || inside.iter().any(is_no_name)
            || has_folders && inside.iter().any(is_work))
}

/// One student's files, from an archive that holds just those.
pub fn unpack_whole(archive: &Path) -> Result<Submission> {
    let whole =
        Entry::open(archive).with_context(|| format!("could not open {}", archive.display()))?;
    students::of_entry(whole).unpack()
}

fn system_of(entries: &[Entry]) -> Option<System> {
    let names: Vec<&str> = entries.iter().map(|entry| &*entry.name).collect();
    System::of(&names)
}
