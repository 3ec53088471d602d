//! Tars, plain or compressed with gzip.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, ensure};
use check_util::{encoding, interrupt};
use flate2::bufread::GzDecoder;
use tar::EntryType;

use super::member::{Damaged, Member, explain_io, start_of};

pub const GZIP: &[u8] = b"\x1f\x8b";

const BLOCK: u64 = 512;

/// The bytes that are read between two looks at Ctrl-C.
const STEP: u64 = 1 << 20;

pub struct Tar {
    file: File,
    /// Where each file's contents start, and their length.
    contents: Vec<(u64, u64)>,
}

/// Whether a file that starts with these bytes is a tar.
pub fn has_tar_header(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}

impl Tar {
    /// Opens a compressed tar by way of a nameless temporary file, since gzip can only be read
    /// from its start.
    pub fn expand(file: File, room: &mut u64) -> Result<(Self, Vec<(String, Member)>)> {
        let mut packed = BufReader::new(file);
        let mut plain = tempfile::tempfile().context("could not make a temporary file")?;
        let most = *room;
        // There may be several parts, and macOS may pad the last with zeros.
        while packed.fill_buf()?.first() == GZIP.first() {
            let mut part = GzDecoder::new(&mut packed);
            loop {
                interrupt::check()?;
                let step =
                    io::copy(&mut part.by_ref().take(STEP), &mut plain).map_err(explain_io)?;
                *room = (room.checked_sub(step))
                    .with_context(|| format!("it unpacks to over {} MiB", most >> 20))?;
                if step == 0 {
                    break;
                }
            }
        }
        // The oldest tars, and empty ones, do not say what they are.
        let is_tar = has_tar_header(&start_of(&mut plain)?);
        Self::open(plain).map_err(|error| match error.is::<Damaged>() && !is_tar {
            true => anyhow!("it is packed with gzip but holds no tar"),
            false => error,
        })
    }

    pub fn open(file: File) -> Result<(Self, Vec<(String, Member)>)> {
        // The `tar` crate gives its complaints no kind of their own.
        let explain = |error: io::Error| match error.raw_os_error() {
            Some(_) => explain_io(error),
            None => Damaged.into(),
        };
        let (mut contents, mut members, mut end) = (Vec::new(), Vec::new(), 0);
        let mut tar = tar::Archive::new(&file);
        for entry in tar.entries_with_seek().map_err(explain)? {
            interrupt::check()?;
            let entry = entry.map_err(explain)?;
            let (start, kind) = (entry.raw_file_position(), entry.header().entry_type());
            // A file with holes is longer than what is stored of it.
            let length = match kind {
                EntryType::GNUSparse => entry.header().entry_size().map_err(explain)?,
                _ => entry.size(),
            };
            end = start.saturating_add(length.div_ceil(BLOCK).saturating_mul(BLOCK));
            let member = match kind {
                // Git notes the commit in one.
                EntryType::XGlobalHeader => continue,
                EntryType::Regular | EntryType::Continuous => Member::File(contents.len()),
                EntryType::Directory => Member::Folder,
                EntryType::Link | EntryType::Symlink => Member::Link,
                _ => Member::Special,
            };
            contents.push((start, length));
            members.push((encoding::decode(&entry.path_bytes()).0, member));
        }
        check_end(&file, end)?;
        Ok((Self { file, contents }, members))
    }

    pub fn read(&mut self, index: usize) -> Result<impl Read> {
        let (start, length) = self.contents[index];
        self.file.seek(SeekFrom::Start(start))?;
        Ok((&self.file).take(length))
    }
}

/// A tar that is cut between two files is a good tar, but for the zeros that must end it.
fn check_end(mut file: &File, end: u64) -> Result<()> {
    ensure!(file.metadata()?.len().saturating_sub(end) >= BLOCK, Damaged);
    file.seek(SeekFrom::Start(end))?;
    let mut rest = Vec::new();
    while file.take(STEP).read_to_end(&mut rest)? > 0 {
        interrupt::check()?;
        ensure!(rest.drain(..).all(|byte| byte == 0), Damaged);
    }
    Ok(())
}
