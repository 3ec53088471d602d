//! Zips.
//!
//! A zip's list of files is at its end. Where that is lost, the `zip` crate searches backwards
//! for another, and finds that of a zip inside. So what it found is checked here.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use anyhow::{Result, anyhow, ensure};
use check_util::{encoding, interrupt};
use zip::ZipArchive;
use zip::result::ZipError;

use super::member::{Damaged, Member, explain_io};

/// A server may print a warning before the zip that it sends.
const MAX_TEXT_BEFORE: u64 = 1 << 20;

pub struct Zip(ZipArchive<BufReader<File>>);

impl Zip {
    pub fn open(file: File) -> Result<(Self, Vec<(String, Member)>)> {
        let mut zip = ZipArchive::new(BufReader::new(file.try_clone()?)).map_err(explain)?;
        ensure!(
            zip.offset() <= MAX_TEXT_BEFORE
                && !bytes(&file, 0, zip.offset())
                    .map_err(explain_io)?
                    .contains(&0),
            Damaged
        );
        let names = listed_names(&file, zip.central_directory_start(), zip.offset())?;
        ensure!(names.len() <= zip.len(), Damaged);
        let code_page = code_page(&names);
        let mut members = Vec::new();
        for index in 0..zip.len() {
            interrupt::check()?;
            // A damaged member stays listed, and fails for its own student alone.
            let (raw, is_link) = (zip.by_index_raw(index))
                .map(|file| (Some(file.name_raw().to_vec()), file.is_symlink()))
                .unwrap_or_default();
            // macOS writes UTF-8 without saying so.
            let own = raw.and_then(|raw| match str::from_utf8(&raw) {
                Ok(name) => Some(name.to_owned()),
                Err(_) => Some(code_page?.decode(&raw).0.into_owned()),
            });
            let name = own.unwrap_or_else(|| zip.name_for_index(index).unwrap_or_default().into());
            let member = match () {
                () if name.ends_with(['/', '\\']) => Member::Folder,
                () if is_link => Member::Link,
                () => Member::File(index),
            };
            members.push((name, member));
        }
        Ok((Self(zip), members))
    }

    pub fn read(&mut self, index: usize) -> Result<impl Read> {
        self.0.by_index(index).map_err(explain)
    }
}

/// The encoding of the names that are not UTF-8. There is none for Western names, which have at
/// most two accented letters in a row: the `zip` crate reads those, in code page 437.
fn code_page(names: &HashSet<Vec<u8>>) -> Option<&'static encoding_rs::Encoding> {
    let older = names.iter().filter(|name| str::from_utf8(name).is_err());
    let mut older: Vec<&[u8]> = older.map(Vec::as_slice).collect();
    older.sort();
    let all = older.join(&b'\n');
    let is_western = all.split(u8::is_ascii).all(|letters| letters.len() < 3);
    (!is_western).then(|| encoding::guess(&all))
}

/// The names in the list at `at`. Neither they nor their count have a checksum, so
/// each is compared with its copy before the file's contents, in a zip that begins at `start`.
fn listed_names(file: &File, mut at: u64, start: u64) -> Result<HashSet<Vec<u8>>> {
    let number = |bytes: &[u8]| (bytes.iter().rev()).fold(0, |sum, &b| sum << 8 | u64::from(b));
    let header = |at, length, mark: &[u8]| {
        (bytes(file, at, length).ok()).filter(|header| header.starts_with(mark))
    };
    let mut names = HashSet::new();
    while let Some(listed) = header(at, 46, b"PK\x01\x02") {
        interrupt::check()?;
        let [name_length, extra, comment] = [28, 30, 32].map(|at| number(&listed[at..][..2]));
        let name = bytes(file, at + 46, name_length).map_err(explain_io)?;
        let local_at = start + number(&listed[42..]);
        if let Some(local) = header(local_at, 30, b"PK\x03\x04") {
            let copy = bytes(file, local_at + 30, number(&local[26..28])).map_err(explain_io)?;
            ensure!(name == copy, Damaged);
        }
        names.insert(name);
        at += 46 + name_length + extra + comment;
    }
    Ok(names)
}

fn bytes(mut file: &File, at: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn explain(error: ZipError) -> anyhow::Error {
    match error {
        ZipError::Io(error) => explain_io(error),
        ZipError::InvalidArchive(_) => Damaged.into(),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => anyhow!("it has a password"),
        error => error.into(),
    }
}
