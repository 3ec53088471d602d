//! Short forms of what is often done with files and their names.

use std::borrow::Cow;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The last part of a path, as text.
pub fn name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// A path as text, with `/` between its names on every system. Ids and saved results hold these.
pub fn with_slashes(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The whole path, without any link in it, and in a form that other programs take.
pub fn real(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

pub fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.')
}

/// Whether its extension is one of these, in any letter case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    endings.iter().any(|it| own.eq_ignore_ascii_case(it))
}

/// The entries of a folder, as far as they can be read.
pub fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Up to `most` bytes from the start of a file.
pub fn read_start(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file, and makes the folders above it.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    fs::write(file, contents)
}
