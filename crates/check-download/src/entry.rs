//! What lies in a folder or an archive, read in the same way. Litter is left out, and links are
//! refused.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use check_util::{encoding, files, interrupt};
use lazy_regex::regex;

use super::archive::{self, Archive, Member, Members};

/// What operating systems leave behind, besides hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// Inside a submission these hold links and thousands of files, none of them the student's work.
const INSTALLED: [&str; 2] = ["node_modules", "venv"];

/// What a download that is a compressed tar may take up in the temporary folder.
const MAX_EXPANDED: u64 = 4 << 30;

/// A file, or a folder with all that it holds.
pub struct Entry {
    pub name: String,
    /// Where the instructor finds it. The path goes through archives as if they were folders.
    pub origin: String,
    pub is_folder: bool,
    place: Location,
}

enum Location {
    Disk(PathBuf),
    /// The members that make up the entry, by the rest of their paths.
    Packed(Arc<Archive>, Members),
}

/// Takes a file's path within an entry, which is empty for the entry itself, and its contents.
/// A folder has none.
type Visit<'a> = dyn FnMut(&str, Option<&mut dyn Read>) -> Result<()> + 'a;

impl Entry {
    /// A folder, or the whole of an archive as one.
    pub fn open(path: &Path) -> Result<Self> {
        if path.metadata()?.is_dir() {
            return Ok(Self::folder(path));
        }
        ensure!(path.is_file(), "it is not a regular file");
        let mut room = MAX_EXPANDED;
        Self::archive(File::open(path)?, &files::with_slashes(path), &mut room)
    }

    /// The empty path is the working folder.
    pub fn folder(path: &Path) -> Self {
        Self {
            name: String::new(),
            origin: files::with_slashes(path),
            is_folder: true,
            place: Location::Disk(Path::new(".").join(path)),
        }
    }

    /// `room` is as for [`Archive::open`].
    pub fn archive(file: File, origin: &str, room: &mut u64) -> Result<Self> {
        let (archive, members) = Archive::open(file, room)?;
        Ok(Self {
            name: String::new(),
            origin: origin.into(),
            is_folder: true,
            place: Location::Packed(Arc::new(archive), members),
        })
    }

    /// One file on the disk.
    pub fn file(path: &Path) -> Result<Self> {
        Ok(Self {
            name: (path.file_name().unwrap_or_default().to_string_lossy()).into(),
            origin: files::with_slashes(path),
            is_folder: false,
            // A link that the user names is the user's own.
            place: Location::Disk(files::real(path)?),
        })
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.place, Location::Packed(..))
    }

    /// What lies directly in this folder, by name.
    pub fn entries(&self) -> Result<Vec<Self>> {
        let mut entries = match &self.place {
            Location::Disk(folder) => self.on_disk(folder)?,
            Location::Packed(archive, members) => self.in_archive(archive, members),
        };
        entries.retain(|entry| escapes_folder(&entry.name) || !is_litter(&entry.name));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Visits each of its files and folders that [`is_wanted`].
    pub fn read(&self, visit: &mut Visit) -> Result<()> {
        interrupt::check()?;
        let unreadable = |origin: &str| format!("could not read {origin}");
        match &self.place {
            Location::Disk(folder) if self.is_folder => {
                visit("", None)?;
                let entries = self.on_disk(folder);
                let mut entries = entries.with_context(|| unreadable(&self.origin))?;
                entries.sort_by(|a, b| a.name.cmp(&b.name));
                for inner in entries.iter().filter(|it| it.is_wanted_on_disk()) {
                    inner.read(&mut |rest, file| visit(&join(&inner.name, rest), file))?;
                }
            }
            Location::Disk(file) if file.is_symlink() => return refuse_link(&self.origin),
            Location::Disk(file) if !file.is_file() => return refuse_special(&self.origin),
            Location::Disk(file) => {
                let mut file = File::open(file).with_context(|| unreadable(&self.origin))?;
                visit("", Some(&mut file))?;
            }
            Location::Packed(archive, members) => {
                let packages: HashSet<&str> = members.keys().filter_map(|it| package(it)).collect();
                // The member must be wanted, and so must each folder on the way to it.
                let is_reached = |path: &str, is_file: bool| {
                    let mut end = 0;
                    path.split('/').all(|name| {
                        end += name.len() + 1;
                        let is_package = || packages.contains(&path[..end - 1]);
                        is_wanted(name, is_file && end > path.len(), is_package)
                    })
                };
                for (rest, member) in members {
                    interrupt::check()?;
                    let origin = join(&self.origin, rest);
                    ensure!(!escapes_folder(rest), "the path {origin} leaves the folder");
                    match *member {
                        _ if !is_reached(rest, matches!(member, Member::File(_))) => {}
                        Member::Folder => visit(rest, None)?,
                        Member::Link => return refuse_link(&origin),
                        Member::Special => return refuse_special(&origin),
                        Member::File(index) => archive
                            .read(index, |file| visit(rest, Some(file)))
                            .with_context(|| unreadable(&origin))??,
                    }
                }
            }
        }
        Ok(())
    }

    /// The text of a file that a course system wrote, if it has at most `most` bytes.
    pub fn text(&self, most: u64) -> Result<String> {
        let mut bytes = Vec::new();
        self.read(&mut |_, file| {
            let Some(file) = file else { return Ok(()) };
            let room = most + 1 - bytes.len() as u64;
            (file.take(room).read_to_end(&mut bytes)).map_err(archive::explain_io)?;
            ensure!(bytes.len() as u64 <= most, "it has over {} MiB", most >> 20);
            Ok(())
        })?;
        Ok(encoding::decode(&bytes).0)
    }

    fn is_wanted_on_disk(&self) -> bool {
        let Location::Disk(path) = &self.place else {
            return false;
        };
        let is_file = path.symlink_metadata().is_ok_and(|it| it.is_file());
        let shows_package = |file: walkdir::DirEntry| {
            let from_here = file.path().iter().skip(path.iter().count() - 1);
            package(&files::with_slashes(PathBuf::from_iter(from_here))).is_some()
        };
        let below = walkdir::WalkDir::new(path).max_depth(4);
        let is_package = || below.into_iter().flatten().any(shows_package);
        is_wanted(&self.name, is_file, is_package)
    }

    fn child(&self, name: &str, is_folder: bool, place: Location) -> Self {
        Self {
            name: name.into(),
            origin: join(&self.origin, name),
            is_folder,
            place,
        }
    }

    fn on_disk(&self, folder: &Path) -> Result<Vec<Self>> {
        let entry = |found: std::io::Result<fs::DirEntry>| {
            let found = found?;
            let name = encoding::decode(found.file_name().as_encoded_bytes()).0;
            let is_folder = found.file_type()?.is_dir();
            Ok(self.child(&name, is_folder, Location::Disk(found.path())))
        };
        fs::read_dir(folder)?.map(entry).collect()
    }

    fn in_archive(&self, archive: &Arc<Archive>, members: &Members) -> Vec<Self> {
        let mut found: BTreeMap<(&str, bool), Members> = BTreeMap::new();
        for (path, member) in members {
            let (key, rest) = match path.split_once('/') {
                None if path.is_empty() => continue,
                None => ((&**path, *member == Member::Folder), ""),
                // A path that leaves at once is an entry of its own, to be refused by name.
                Some(("" | "..", _)) => ((&**path, false), ""),
                Some((first, rest)) => ((first, true), rest),
            };
            found.entry(key).or_default().insert(rest.into(), *member);
        }
        let entry = |((name, is_folder), members)| {
            self.child(name, is_folder, Location::Packed(archive.clone(), members))
        };
        found.into_iter().map(entry).collect()
    }
}

/// Whether a path could lead out of its folder: it is absolute, or has a `..`.
pub fn escapes_folder(path: &str) -> bool {
    path.starts_with('/') || path.split('/').any(|part| part == "..")
}

pub fn join(folder: &str, rest: &str) -> String {
    match (folder, rest) {
        ("", path) | (path, "") => path.into(),
        _ => format!("{}/{rest}", folder.trim_end_matches('/')),
    }
}

pub fn is_hidden(name: &str) -> bool {
    // Someone with one name may be enrolled with a full stop for the other.
    name.starts_with('.') && !name.starts_with(". ")
}

fn is_litter(name: &str) -> bool {
    is_hidden(name) || LITTER.contains(&name)
}

/// Whether a file or folder is part of a submission, on the disk and in an archive alike. A hidden
/// file is, as a program may open it, and so is a `target` that is a package and no build output.
fn is_wanted(name: &str, is_file: bool, is_package: impl FnOnce() -> bool) -> bool {
    match name {
        "target" => is_package(),
        _ if is_hidden(name) => is_file,
        _ => !LITTER.contains(&name) && !INSTALLED.contains(&name),
    }
}

/// The path up to a folder called `target`, if this file shows that to be a package of the
/// student's. The sources that Maven makes lie below `target/generated-sources`.
fn package(file: &str) -> Option<&str> {
    let pattern =
        regex!(r"^((?:.*/)?target)/(?:(?:[^/-]+/)*[^/]+\.java|mod\.rs|[^/]+\.(?:py|h|hpp))$");
    Some(pattern.captures(file)?.get(1)?.as_str())
}

fn refuse_link(origin: &str) -> Result<()> {
    bail!("{origin} is a link, which could point anywhere")
}

fn refuse_special(origin: &str) -> Result<()> {
    bail!("{origin} is not a regular file")
}
