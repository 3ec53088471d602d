//! What a folder of results keeps from one run to the next.
//!
//! - `saved` holds what was found for each student, with the `work` that they handed in and the
//!   `basis` on which it was judged. `arrival` tells which of their attempts counts.
//! - `marks` reads what a person decided, and `roster` finds whose row of a sheet is whose.
//! - `ledger` knows what each mark was given for: the work, the maximum, and the `fingerprint` of
//!   the assignment.
//! - `migrate` loads all this, and alone knows how earlier releases saved it.
//! - `folder` puts the files that are rendered from all this in place, and loses no edit.

mod arrival;
mod basis;
mod fingerprint;
pub mod folder;
mod ledger;
pub mod marks;
mod migrate;
mod roster;
mod saved;
mod work;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use arrival::{Arrival, DownloadId};
pub use basis::Basis;
use check_util::interrupt;
pub use fingerprint::Fingerprint;
pub use ledger::Ledger;
pub use migrate::load;
pub use saved::{Saved, Store};
use serde_json::Value;
use sha2::{Digest, Sha256};
pub use work::{Work, WorkId};

/// Of all the JSON files. Users keep these: a field may be added, with a default, and any other
/// change needs a new version and a migration.
const VERSION: u64 = 2;

/// One of those files, of this version or an earlier one. `cure` is for one that is damaged.
fn read_json<T>(file: &Path, cure: &str, parse: impl FnOnce(Value) -> Option<T>) -> Result<T> {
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
const DRAFT: &str = ".pencil-check-";

/// A short text that only these bytes lead to.
fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The digest of a file, or of all the names and contents below a folder.
fn digest_of(path: &Path) -> Result<String> {
    let mut all = String::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        interrupt::check()?;
        let entry = entry?;
        // The Finder leaves one wherever it has been.
        if entry.file_name() != ".DS_Store" {
            all += &digest(
                entry
                    .path()
                    .strip_prefix(path)?
                    .as_os_str()
                    .as_encoded_bytes(),
            );
            if entry.file_type().is_file() {
                all += &digest_of_file(entry.path())?;
            }
        }
    }
    Ok(digest(all))
}

/// A piece at a time, since a file may be large.
fn digest_of_file(path: &Path) -> Result<String> {
    use std::io::{BufRead, BufReader};
    let file = File::open(path).with_context(|| format!("could not read {}", path.display()))?;
    let (mut file, mut hash) = (BufReader::new(file), Sha256::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(digest(hash.finalize()))
}

/// Writes a file that is never seen half-written, even after a power cut.
fn write_whole(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let attempt = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .permissions(PermissionsExt::from_mode(0o666))
            .tempfile_in(folder)?;
        let mut file = BufWriter::new(draft.as_file());
        write(&mut file)?;
        file.flush()?;
        drop(file);
        draft.as_file().sync_data()?;
        anyhow::Ok(draft.persist(path).map(drop)?)
    };
    attempt().with_context(|| format!("could not write {}", path.display()))
}

fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |file| Ok(file.write_all(bytes)?))
}

/// Moves a file or a folder, and makes the folder that it goes to.
fn move_to(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))
        .and_then(|()| fs::rename(from, to))
        .with_context(|| format!("could not move {}", from.display()))
}
