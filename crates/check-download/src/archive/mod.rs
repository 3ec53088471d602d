//! A zip and a tar, read in the same way. Each opens only if it is whole.

mod member;
mod tar;
#[cfg(test)]
pub mod tests;
mod zip;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use lazy_regex::regex;
use member::start_of;
pub use member::{Damaged, Member, explain_io};

/// How the archives that we do not open begin.
const OTHERS: [(&[u8], &str); 4] = [
    (b"Rar!", "RAR"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"BZh", "bzip2"),
    (b"\xfd7zXZ", "xz"),
];

pub struct Archive(Mutex<Packing>);

enum Packing {
    Zip(zip::Zip),
    Tar(tar::Tar),
}

/// Members by their paths.
pub type Members = BTreeMap<String, Member>;

/// The name without its ending, if that is an archive's, whether or not we open its kind.
pub fn stem(name: &str) -> Option<&str> {
    let ending = regex!(r"(?i)\.(?:zip|rar|7z|tar|tgz|(?:tar\.)?(?:gz|bz2|xz))$");
    Some(&name[..ending.find(name)?.start()])
}

impl Archive {
    /// Goes by the contents, since people rename archives. A compressed tar must be expanded
    /// to be listed, and those bytes are taken from `room`.
    pub fn open(mut file: File, room: &mut u64) -> Result<(Self, Members)> {
        let start = start_of(&mut file)?;
        let as_zip = |(zip, listed)| (Packing::Zip(zip), listed);
        let as_tar = |(tar, listed)| (Packing::Tar(tar), listed);
        let (format, listed) = if start.starts_with(b"PK\x03\x04") {
            as_zip(zip::Zip::open(file)?)
        } else if start.starts_with(tar::GZIP) {
            as_tar(tar::Tar::expand(file, room)?)
        } else if tar::has_tar_header(&start) {
            as_tar(tar::Tar::open(file)?)
        } else if let Some((_, kind)) = OTHERS.iter().find(|(mark, _)| start.starts_with(mark)) {
            bail!("it is packed with {kind}, and only .zip, .tar and .tar.gz are opened");
        } else {
            match zip::Zip::open(file) {
                Err(error) if error.is::<Damaged>() => bail!("{Damaged}, or is no zip or tar"),
                opened => as_zip(opened?),
            }
        };
        // Where a path comes twice, the second is an update of the first.
        let members = (listed.into_iter()).map(|(path, member)| (tidy(&path), member));
        Ok((Self(Mutex::new(format)), members.collect()))
    }

    /// Lends out the contents of a [`Member::File`]. The outer error is the archive's own.
    pub fn read<T>(&self, index: usize, take: impl FnOnce(&mut dyn Read) -> T) -> Result<T> {
        // One student's panic leaves the archive fit for the others to read.
        let mut format = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match &mut *format {
            Packing::Zip(zip) => take(&mut zip.read(index)?),
            Packing::Tar(tar) => take(&mut tar.read(index)?),
        })
    }
}

/// A member's path without `.` or empty parts. Windows may write backslashes.
fn tidy(path: &str) -> String {
    let mut parts: Vec<&str> = path.split(['/', '\\']).collect();
    parts.retain(|part| !matches!(*part, "" | "."));
    let is_absolute = path.starts_with(['/', '\\']) && !parts.is_empty();
    format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/"))
}
