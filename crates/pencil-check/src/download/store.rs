//! A folder and a zip, read in the same way. Litter is left out, and links are refused.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::{encoding, interrupt};

/// What operating systems leave behind, besides hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// Inside a submission these hold links and thousands of files, none of them the student's work.
const INSTALLED: [&str; 3] = ["node_modules", "target", "venv"];

/// The open zip, if it is one.
pub struct Store(Option<Mutex<ZipArchive<BufReader<File>>>>);

/// A file, or a folder with all that it holds.
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
    place: Place,
}

enum Place {
    Disk(PathBuf),
    /// Members of the zip: the rest of each one's path, and its index unless it is a folder.
    Zip(Vec<(String, Option<usize>)>),
}

/// Takes a file's path and its contents.
type Visit<'a> = dyn FnMut(&str, &mut dyn Read) -> Result<()> + 'a;

impl Store {
    /// The store, and the whole of it as one folder.
    pub fn open(path: &Path) -> Result<(Self, Entry)> {
        let whole = |place| Entry {
            name: String::new(),
            is_folder: true,
            place,
        };
        if path.is_dir() {
            return Ok((Self(None), whole(Place::Disk(path.to_owned()))));
        }
        ensure!(path.metadata()?.is_file(), "it is not a regular file");
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            interrupt::check()?;
            // macOS writes UTF-8 without saying so, and Windows may write backslashes.
            let utf8 = zip
                .by_index_raw(index)
                .ok()
                .and_then(|file| String::from_utf8(file.name_raw().to_vec()).ok());
            let name = utf8.as_deref().or(zip.name_for_index(index));
            let name = name.unwrap_or_default().replace('\\', "/");
            let index = (!name.ends_with('/')).then_some(index);
            members.push((name, index));
        }
        Ok((Self(Some(Mutex::new(zip))), whole(Place::Zip(members))))
    }

    /// Visits each file of `entry`, which goes by the name `path`.
    pub fn read(&self, entry: &Entry, path: &str, visit: &mut Visit) -> Result<()> {
        interrupt::check()?;
        let unreadable = |path: &str| format!("could not read {path}");
        match &entry.place {
            Place::Disk(_) if entry.is_folder => {
                for inner in entry.entries().with_context(|| unreadable(path))? {
                    if is_wanted(&inner.name) {
                        self.read(&inner, &join(path, &inner.name), visit)?;
                    }
                }
            }
            Place::Disk(file) => {
                refuse_link(file.is_symlink(), path)?;
                ensure!(file.is_file(), "{path} is not a regular file");
                let mut file = File::open(file).with_context(|| unreadable(path))?;
                visit(path, &mut file)?;
            }
            Place::Zip(members) => {
                let zip = self.0.as_ref().context("no zip is open")?;
                for (rest, index) in members {
                    let path = join(path, rest);
                    ensure!(!leaves(rest), "the path {path} leaves the folder");
                    let Some(index) = index.filter(|_| rest.split('/').all(is_wanted)) else {
                        continue;
                    };
                    // One student's panic leaves the zip fit for the others to read.
                    let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                    let mut file = zip.by_index(index).with_context(|| unreadable(&path))?;
                    refuse_link(file.is_symlink(), &path)?;
                    visit(&path, &mut file)?;
                }
            }
        }
        Ok(())
    }
}

impl Entry {
    pub fn is_zipped(&self) -> bool {
        matches!(self.place, Place::Zip(_))
    }

    /// What lies directly in this folder, by name.
    pub fn entries(&self) -> Result<Vec<Self>> {
        let mut entries = match &self.place {
            Place::Disk(folder) => on_disk(folder)?,
            Place::Zip(members) => in_zip(members),
        };
        entries.retain(|entry| leaves(&entry.name) || !is_litter(&entry.name));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }
}

fn on_disk(folder: &Path) -> Result<Vec<Entry>> {
    let entry = |found: std::io::Result<fs::DirEntry>| {
        let found = found?;
        Ok(Entry {
            name: encoding::decode(found.file_name().as_encoded_bytes()).0,
            is_folder: found.file_type()?.is_dir(),
            place: Place::Disk(found.path()),
        })
    };
    fs::read_dir(folder)?.map(entry).collect()
}

fn in_zip(members: &[(String, Option<usize>)]) -> Vec<Entry> {
    let mut found: BTreeMap<(&str, bool), Vec<_>> = BTreeMap::new();
    for (path, index) in members {
        let path = path.trim_start_matches("./");
        let (key, rest) = match path.split_once('/') {
            _ if matches!(path, "" | "/") => continue,
            Some((first, rest)) if !matches!(first, "" | "..") => ((first, true), rest),
            // A path that leaves at once is an entry of its own, to be refused by name.
            _ => ((path, false), ""),
        };
        found.entry(key).or_default().push((rest.into(), *index));
    }
    let entry = |((name, is_folder), members): ((&str, bool), _)| Entry {
        name: name.into(),
        is_folder,
        place: Place::Zip(members),
    };
    found.into_iter().map(entry).collect()
}

/// Whether a path is absolute, or climbs.
pub fn leaves(path: &str) -> bool {
    path.starts_with('/') || path.split('/').any(|part| part == "..")
}

fn is_litter(name: &str) -> bool {
    // Someone with one name may be enrolled with a full stop for the other.
    let is_hidden = name.starts_with('.') && name != "." && !name.starts_with(". ");
    is_hidden || LITTER.contains(&name)
}

fn is_wanted(name: &str) -> bool {
    !is_litter(name) && !INSTALLED.contains(&name)
}

fn refuse_link(is_link: bool, path: &str) -> Result<()> {
    ensure!(!is_link, "{path} is a link, which could point anywhere");
    Ok(())
}

fn join(folder: &str, rest: &str) -> String {
    match (folder, rest) {
        ("", path) | (path, "") => path.into(),
        _ => format!("{folder}/{rest}"),
    }
}
