//! What a zip and a tar have in common: their members, and how damage shows.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    /// With its index in the archive.
    File(usize),
    Folder,
    Link,
    /// A pipe or a device.
    Special,
}

/// The error of an archive that is not as it was made.
#[derive(Debug)]
pub struct Damaged;

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it is cut short or damaged")
    }
}

impl std::error::Error for Damaged {}

/// [`Damaged`] if the file's bytes are at fault. An error of the disk stays as it is.
pub fn explain_io(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            Damaged.into()
        }
        _ => error.into(),
    }
}

pub fn start_of(file: &mut File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(512).read_to_end(&mut start)?;
    file.rewind()?;
    Ok(start)
}
