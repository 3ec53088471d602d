//! Digests of bytes, files and folders. Saved results hold them, so none may ever change.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use check_util::{files, interrupt};
use sha2::{Digest, Sha256};

/// The first half of the bytes' SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = Sha256::digest(bytes);
    String::from_iter(hash[..16].iter().map(|byte| format!("{byte:02x}")))
}

/// The digest of a file, or of all the names and contents below a folder.
pub fn digest_of(path: &Path) -> Result<String> {
    let mut all = String::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        interrupt::check()?;
        let entry = entry?;
        // The Finder leaves one wherever it has been.
        if entry.file_name() != ".DS_Store" {
            let name = entry.path().strip_prefix(path)?;
            all += &digest(files::with_slashes(name));
            if entry.file_type().is_file() {
                all += &digest_of_file(entry.path())?;
            }
        }
    }
    Ok(digest(all))
}

/// A piece at a time, since a file may be large.
pub fn digest_of_file(path: &Path) -> Result<String> {
    let file = File::open(path).with_context(|| format!("could not read {}", path.display()))?;
    let (mut file, mut hash) = (BufReader::new(file), Sha256::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(digest(hash.finalize()))
}
