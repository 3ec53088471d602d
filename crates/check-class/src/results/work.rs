//! What a student handed in. It is kept as a zip, to be shown and judged again without the download.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::Result;
use check_download::Student;
use check_languages::{has_source_ending, project};
use check_util::{encoding, files, interrupt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use super::digest::{digest, digest_of};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Work {
    /// Of all its files. It is empty if there were none to unpack.
    pub digest: String,
    /// The paths of the source files.
    pub sources: Vec<String>,
    /// The digest of those files without their names and white space, unless that leaves nothing.
    pub likeness: Option<String>,
    /// The digest of what was handed in, where that could not be unpacked.
    pub unopened: Option<String>,
}

/// Enough to tell one piece of work from another.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkId {
    pub digest: String,
    pub unopened: Option<String>,
}

impl WorkId {
    /// An id with neither digest, as older results have, matches any work that cannot be unpacked.
    pub fn is_same(&self, other: &Self) -> bool {
        let unopened = self.unopened.as_ref().zip(other.unopened.as_ref());
        self.digest == other.digest && unopened.is_none_or(|(one, other)| one == other)
    }
}

impl Work {
    pub fn id(&self) -> WorkId {
        WorkId {
            digest: self.digest.clone(),
            unopened: self.unopened.clone(),
        }
    }

    /// For a student whose files could not be unpacked. The flag says if the download is damaged.
    pub fn unopened(student: &Student) -> (Self, bool) {
        let mut hash = Sha256::new();
        let is_damaged = student.read_raw_bytes(&mut |piece| hash.update(piece));
        let work = Self {
            unopened: Some(digest(hash.finalize())),
            ..Self::default()
        };
        (work, is_damaged)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        // Each text file, with whether it is known to be source, and its digest unless it is blank.
        let mut texts = Vec::new();
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(project::is_own) {
            let entry = entry?;
            if entry.file_type().is_file() && entry.metadata()?.len() <= project::LARGEST_SOURCE {
                let (mut text, _) = encoding::decode(&std::fs::read(entry.path())?);
                let is_source = has_source_ending(entry.path());
                if is_source || !text.contains('\0') {
                    text.retain(|c| !c.is_whitespace());
                    let path = files::with_slashes(entry.path().strip_prefix(folder)?);
                    texts.push((path, is_source, (!text.is_empty()).then(|| digest(text))));
                }
            }
        }
        // In a language that we do not know, any text may be the source.
        if texts.iter().any(|(_, is_source, _)| *is_source) {
            texts.retain(|(_, is_source, _)| *is_source);
        }
        let mut digests = Vec::from_iter(texts.iter().filter_map(|(.., it)| it.clone()));
        digests.sort();
        Ok(Self {
            digest: digest_of(folder)?,
            sources: texts.into_iter().map(|(path, ..)| path).collect(),
            likeness: (!digests.is_empty()).then(|| digest(digests.concat())),
            unopened: None,
        })
    }
}

pub fn pack(folder: &Path, to: impl Write + Seek) -> Result<()> {
    let mut zip = zip::ZipWriter::new(to);
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        interrupt::check()?;
        let entry = entry?;
        let path = files::with_slashes(entry.path().strip_prefix(folder)?);
        if entry.file_type().is_dir() {
            zip.add_directory(path, options)?;
        } else {
            zip.start_file(path, options)?;
            io::copy(&mut File::open(entry.path())?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(())
}
