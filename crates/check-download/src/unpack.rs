//! Copies one student's files to a private folder, opening the archives among them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use check_run::os;
use check_run::scratch::{NoScratch, Scratch};
use check_util::files;

use super::archive;
use super::entry::{Entry, escapes_folder, is_hidden, join};
use super::students::Student;

/// Of one student. Bytes are counted as they are written, since a zip can declare any size.
const MAX_BYTES: u64 = 200 << 20;
const MAX_FILES: usize = 10_000;
const MAX_ARCHIVES_DEEP: usize = 3;

pub struct Submission {
    /// Removed when the submission is dropped.
    folder: Scratch,
    /// Whether it holds a file that is not hidden. An archive has become a folder of the same name.
    has_work: bool,
    /// Each of the student's entries: its path in the folder, and its origin.
    entries: Vec<(String, String)>,
    bytes: u64,
    /// What is left for expanding compressed tars, whose files are then counted in `bytes`.
    room_to_expand: u64,
    count: usize,
    folders: usize,
}

/// Whether the machine, and not the work, made unpacking fail, as with a full disk. A file that is
/// missing or unreadable counts only if the student has earlier work that this `would_replace`.
pub fn is_machine_failure(error: &anyhow::Error, would_replace: bool) -> bool {
    let is_trouble = |cause: &io::Error| match cause.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound => would_replace,
        _ => os::is_trouble(cause),
    };
    let mut causes = error.chain().filter_map(|it| it.downcast_ref());
    error.is::<NoScratch>() || causes.any(is_trouble)
}

impl Student {
    /// Copies the student's files to a new folder. The error is the reason why they need review.
    pub fn unpack(&self) -> Result<Submission> {
        let mut submission = Submission {
            folder: Scratch::new()?,
            has_work: false,
            entries: Vec::new(),
            bytes: 0,
            room_to_expand: MAX_BYTES,
            count: 0,
            folders: 0,
        };
        for (name, entry) in &self.files {
            ensure!(
                !escapes_folder(name),
                "the path {} leaves the folder",
                entry.origin
            );
            submission
                .entries
                .push((os::storable_path(name), entry.origin.clone()));
            submission.add(entry, name, 0)?;
        }
        let why_empty = self.why_empty.as_deref().filter(|_| submission.count == 0);
        let why_empty = why_empty.unwrap_or("the submission is empty");
        ensure!(submission.has_work, "{why_empty}");
        Ok(submission)
    }

    /// Gives `visit` the bytes of their entries, as far as those can be read, so that work which
    /// cannot be unpacked still has a digest. Returns whether the download itself is damaged.
    pub fn read_raw_bytes(&self, visit: &mut dyn FnMut(&[u8])) -> bool {
        let (mut room, mut piece, mut is_damaged) = (MAX_BYTES, [0; 1 << 13], false);
        for entry in self.files.iter().map(|(_, it)| it).chain(&self.others) {
            let read = entry.read(&mut |_, contents| {
                let Some(contents) = contents else {
                    return Ok(());
                };
                let mut contents = contents.take(room);
                while let length @ 1.. = contents.read(&mut piece).map_err(archive::explain_io)? {
                    room -= length as u64;
                    visit(&piece[..length]);
                }
                Ok(())
            });
            is_damaged |= read.is_err_and(|error| error.is::<archive::Damaged>());
        }
        is_damaged
    }
}

impl Submission {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Where the instructor finds a file or folder of this submission: a path on the disk, or one
    /// that [`unpack_archive`](super::unpack_archive) follows. `inside` may begin with
    /// [`Self::folder`] or be relative to it.
    ///
    /// Where the student has no folder of their own, the whole goes by its first entry.
    pub fn origin(&self, inside: &Path) -> String {
        let inside = inside.strip_prefix(self.folder()).unwrap_or(inside);
        let pairs = self.entries.iter().map(|(name, origin)| (name, origin));
        translate(inside, pairs).unwrap_or_else(|| self.entries[0].1.clone())
    }

    /// The reverse of [`Self::origin`], if there is such a file or folder.
    pub(super) fn find(&self, origin: &Path) -> Option<PathBuf> {
        let pairs = self.entries.iter().map(|(name, origin)| (origin, name));
        let inside = translate(origin, pairs).filter(|inside| !escapes_folder(inside))?;
        Some(self.place_of(&inside)).filter(|path| path.exists())
    }

    fn place_of(&self, path: &str) -> PathBuf {
        self.folder().join(os::storable_path(path))
    }

    /// Adds `entry` as `path`. It lies inside `depth` of the student's archives.
    fn add(&mut self, entry: &Entry, path: &str, depth: usize) -> Result<()> {
        entry.read(&mut |rest, contents| {
            let (path, origin) = (join(path, rest), join(&entry.origin, rest));
            let Some(contents) = contents else {
                self.add_folder(&path);
                return Ok(());
            };
            self.count += 1;
            ensure!(
                self.count <= MAX_FILES,
                "the submission has over {MAX_FILES} files"
            );
            let is_hidden = is_hidden(rest.rsplit('/').next().unwrap_or(rest));
            if archive::stem(&path).is_some() && !is_hidden {
                let whole = self.open_archive(&origin, contents, depth + 1)?;
                return self.add(&whole, &path, depth + 1);
            }
            self.has_work |= !is_hidden;
            self.add_file(&path, &origin, contents)
        })
    }

    /// A program may write to a folder that is empty. If a file needs it, that will report any error.
    fn add_folder(&mut self, path: &str) {
        self.folders += 1;
        if self.folders <= MAX_FILES {
            let _ = fs::create_dir_all(self.place_of(path));
        }
    }

    fn open_archive(
        &mut self,
        origin: &str,
        contents: &mut dyn Read,
        depth: usize,
    ) -> Result<Entry> {
        ensure!(
            depth <= MAX_ARCHIVES_DEEP,
            "{origin} is an archive nested over {MAX_ARCHIVES_DEEP} deep"
        );
        let mut file = tempfile::tempfile_in(self.folder())?;
        self.copy(origin, contents, &mut file)?;
        Entry::archive(file, origin, &mut self.room_to_expand)
            .with_context(|| format!("could not open {origin}"))
    }

    fn add_file(&mut self, path: &str, origin: &str, contents: &mut dyn Read) -> Result<()> {
        let target = self.place_of(path);
        let mut file = fs::create_dir_all(target.parent().unwrap_or(&target))
            .and_then(|()| File::create_new(&target))
            .with_context(|| format!("could not unpack {origin}"))?;

        self.copy(origin, contents, &mut file)
    }

    fn copy(&mut self, origin: &str, contents: &mut dyn Read, file: &mut File) -> Result<()> {
        let room = MAX_BYTES - self.bytes;
        self.bytes += io::copy(&mut contents.take(room + 1), file)
            .map_err(archive::explain_io)
            .with_context(|| format!("could not unpack {origin}"))?;
        ensure!(
            self.bytes <= MAX_BYTES,
            "the submission unpacks to over {} MiB",
            MAX_BYTES >> 20
        );
        Ok(())
    }
}

/// `path` with its start replaced, by the pair `(from, to)` that fits the most of it.
fn translate<'a>(
    path: &Path,
    pairs: impl Iterator<Item = (&'a String, &'a String)>,
) -> Option<String> {
    let (rest, to) = pairs
        .filter_map(|(from, to)| Some((path.strip_prefix(from).ok()?, to)))
        .min_by_key(|(rest, _)| rest.as_os_str().len())?;
    Some(join(to, &files::with_slashes(rest)))
}
