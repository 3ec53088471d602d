//! Pipes that never keep us waiting.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use check_util::files;
use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_OUTBOUND,
};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};

use super::files::wide;
use super::job::succeeded;

/// The way to a harness.
pub struct Pipes {
    /// What the harness opens to read requests, and to append messages.
    pub paths: [PathBuf; 2],
    requests: Writer,
    /// A plain file, since a named pipe could be opened only once.
    messages: File,
}

impl Pipes {
    pub fn make(folder: &Path) -> io::Result<Self> {
        let requests = PathBuf::from(format!(r"\\.\pipe\{}", files::name(folder)));
        let messages = folder.join("pencil-check.messages");
        File::create_new(&messages)?;
        let name = wide(&requests);
        let access = PIPE_ACCESS_OUTBOUND | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let mode = PIPE_REJECT_REMOTE_CLIENTS;
        // SAFETY: the name ends in a NUL, and no attributes are given.
        let pipe = unsafe { CreateNamedPipeW(name.as_ptr(), access, mode, 1, 4096, 0, 0, null()) };
        succeeded((pipe != INVALID_HANDLE_VALUE).into())?;
        Ok(Self {
            // SAFETY: the handle is new, and ours alone.
            requests: Writer::new(unsafe { OwnedHandle::from_raw_handle(pipe) }),
            messages: File::open(&messages)?,
            paths: [requests, messages],
        })
    }

    /// A harness has opened its end before it gives its first answer.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.requests.write(bytes);
        Ok(bytes.len())
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.messages.read(buffer)
    }

    pub(super) fn has_messages(&self) -> bool {
        let read = io::Seek::stream_position(&mut &self.messages).ok();
        read < self.messages.metadata().ok().map(|it| it.len())
    }
}

/// Writes in a thread of its own, and learns there when the other end has read. Dropping it closes the pipe.
pub(super) struct Writer {
    to_write: Sender<Vec<u8>>,
    was_read: Receiver<()>,
    unread: usize,
}

impl Writer {
    pub fn new(pipe: OwnedHandle) -> Self {
        let (to_write, pieces) = mpsc::channel::<Vec<u8>>();
        let (tell, was_read) = mpsc::channel();
        let mut pipe = File::from(pipe);
        thread::spawn(move || {
            // A pipe is flushed when all of it has been read.
            let mut pass_on = |piece: &[u8]| pipe.write_all(piece).and_then(|()| pipe.sync_all());
            (pieces.iter()).all(|piece| pass_on(&piece).is_ok() && tell.send(()).is_ok())
        });
        Self {
            to_write,
            was_read,
            unread: 0,
        }
    }

    /// If nobody reads the pipe any more, the bytes stay unread.
    pub fn write(&mut self, bytes: &[u8]) {
        self.unread += 1;
        let _ = self.to_write.send(bytes.into());
    }

    /// The thread hears of a read a moment late, so it is given that long.
    pub fn has_unread(&mut self) -> bool {
        while self.unread > 0
            && self
                .was_read
                .recv_timeout(Duration::from_millis(10))
                .is_ok()
        {
            self.unread -= 1;
        }
        self.unread > 0
    }
}

/// How much can be read without waiting.
pub(super) fn available(pipe: &PipeReader) -> usize {
    let (pipe, mut count) = (pipe.as_raw_handle(), 0);
    // SAFETY: with no buffer, the call writes only the count. It leaves that at 0 for a closed pipe.
    unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut()) };
    count as usize
}
