//! Reading and writing the files of a results folder.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The version of all the JSON files. Users keep these: a field may be added, with a default, and
/// any other change needs a new version and a migration.
pub const VERSION: u64 = 2;

/// Reads a JSON file of this version or an earlier one. `cure` says what to do if it is damaged.
pub fn read_json<T>(file: &Path, cure: &str, parse: impl FnOnce(Value) -> Option<T>) -> Result<T> {
    let name = file.display();
    let bytes = fs::read(file).with_context(|| format!("could not read {name}"))?;
    let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let version = json["version"].as_u64().unwrap_or(0);
    ensure!(
        version <= VERSION,
        "{name} is of version {version}, which needs a newer pencil-check"
    );
    parse(json).with_context(|| format!("{name} is damaged. {cure}"))
}

/// How the name of a file or a folder begins while it is being written.
pub const DRAFT: &str = ".pencil-check-";

/// Writes a file that is never seen half-written, even after a power cut.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let attempt = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder, |path| File::create_new(path))?;
        let mut file = BufWriter::new(draft.as_file());
        write(&mut file)?;
        file.flush()?;
        drop(file);
        draft.as_file().sync_data()?;
        anyhow::Ok(draft.persist(path).map(drop)?)
    };
    attempt().with_context(|| format!("could not write {}", path.display()))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |file| Ok(file.write_all(bytes)?))
}

/// Moves a file or a folder, and makes the folder that it goes to.
pub fn move_to(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))
        .and_then(|()| fs::rename(from, to))
        .with_context(|| format!("could not move {}", from.display()))
}

/// The names in a folder. One that cannot be read has none.
pub fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    Vec::from_iter(entries.map(|entry| entry.file_name().to_string_lossy().into()))
}
