//! The way to a harness: two named pipes, since every language can open a file by its name.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

pub struct Pipes {
    /// What the harness opens to read requests, and to append messages.
    pub paths: [PathBuf; 2],
    requests: File,
    /// Readable when the harness has said something.
    pub(super) messages: File,
}

impl Pipes {
    pub fn make(folder: &Path) -> io::Result<Self> {
        let paths = ["pencil-check.requests", "pencil-check.messages"].map(|it| folder.join(it));
        Ok(Self {
            requests: make_pipe(&paths[0])?,
            messages: make_pipe(&paths[1])?,
            paths,
        })
    }

    /// Writes as much as can be without waiting, and returns how much that was.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        or_nothing(self.requests.write(bytes))
    }

    /// Reads in the same way.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        or_nothing(self.messages.read(buffer))
    }
}

fn or_nothing(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(0),
        result => result,
    }
}

/// We open both of its ends, so that nobody has to wait for the other to open one.
#[allow(unsafe_code)]
fn make_pipe(path: &Path) -> io::Result<File> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the call only reads the name, which ends in a NUL and outlives it.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    let mut options = File::options();
    options.read(true).write(true);
    options.custom_flags(libc::O_NONBLOCK).open(path)
}
