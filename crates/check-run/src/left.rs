//! The files in a run's folder: those that are put there for it, and those that it leaves.
//!
//! A program may make links that lead anywhere, so none is ever followed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use check_util::files;
use walkdir::WalkDir;

/// The most that is read of one file, and of how many.
const MAX_SIZE: u64 = 4 << 20;
const MAX_FILES: usize = 1000;

/// Puts `contents` in the place of `path` below `home`, or with none removes it. A name in other
/// letter case is the same file on its author's machine, and is replaced too.
pub fn replace(home: &Path, path: &Path, contents: Option<&[u8]>) -> Result<()> {
    let mut file = home.to_owned();
    for part in path {
        if !file.symlink_metadata().is_ok_and(|it| it.is_dir()) {
            let _ = fs::remove_file(&file);
            fs::create_dir(&file)?;
        }
        file.push(part);
    }
    let name = files::name(&file).to_lowercase();
    let beside = files::entries(file.with_file_name("")).map(|entry| entry.path());
    let is_same = |other: &PathBuf| files::name(other).to_lowercase() == name && *other != file;
    for file in beside.filter(is_same).chain([file.clone()]) {
        let _ = fs::remove_file(&file).or_else(|_| fs::remove_dir_all(&file));
        contents.map(|bytes| fs::write(&file, bytes)).transpose()?;
    }
    Ok(())
}

/// The regular files below `place`, which is in `home`, if `is_wanted` holds for their path from there.
pub fn read(
    home: &Path,
    place: &Path,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = WalkDir::new(home)
        .follow_root_links(false)
        .sort_by_file_name();
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(place).ok()?;
        let counts = entry.file_type().is_file() && is_wanted(path);
        let bytes = counts.then(|| files::read_start(entry.path(), MAX_SIZE).ok())??;
        Some((path.to_owned(), bytes))
    };
    entries
        .into_iter()
        .flatten()
        .filter_map(read)
        .take(MAX_FILES)
        .collect()
}
