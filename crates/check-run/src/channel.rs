//! The checker's end of the channel to a harness: two named pipes in the run's folder, since every
//! language can open a file by its name.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use check_model::calls::{Message, Request};

/// The variable that holds the pipes' path, up to `.requests` and `.messages`.
pub const VARIABLE: &str = "PENCIL_CHECK_CHANNEL";

/// The most bytes of messages in one reply. No one message is as long, so more come from a loop.
pub const MAX_RECEIVED: usize = 64 << 20;

pub struct Channel {
    requests: File,
    /// Readable when the harness has said something.
    pub messages: File,
    /// What the pipe had no room for yet.
    unsent: Vec<u8>,
    /// The start of a line, whose end is still to come.
    unfinished: Vec<u8>,
    heard: Vec<Message>,
    /// The bytes since the messages were last taken.
    pub received: usize,
}

impl Channel {
    pub fn make(stem: &Path) -> io::Result<Self> {
        Ok(Self {
            requests: make_pipe(&stem.with_extension("requests"))?,
            messages: make_pipe(&stem.with_extension("messages"))?,
            unsent: Vec::new(),
            unfinished: Vec::new(),
            heard: Vec::new(),
            received: 0,
        })
    }

    pub fn send(&mut self, request: &Request) -> Result<()> {
        self.unsent.extend(request.to_line().bytes());
        self.exchange()
    }

    /// Writes and reads as much as can be without waiting.
    pub fn exchange(&mut self) -> Result<()> {
        if !self.unsent.is_empty() {
            let count = or_nothing(self.requests.write(&self.unsent))?;
            self.unsent.drain(..count);
        }
        let mut buffer = [0; 1 << 14];
        while self.received <= MAX_RECEIVED
            && let count @ 1.. = or_nothing(self.messages.read(&mut buffer))?
        {
            self.received += count;
            for piece in buffer[..count].split_inclusive(|byte| *byte == b'\n') {
                self.unfinished.extend(piece);
                if self.unfinished.pop_if(|byte| *byte == b'\n').is_some() {
                    let line = std::mem::take(&mut self.unfinished);
                    let message = Message::from_line(&String::from_utf8_lossy(&line));
                    let message = message.context("the program wrote on the checker's channel")?;
                    // A loop that reads at the end of its input says the same for ever.
                    if self.heard.last() != Some(&message) {
                        self.heard.push(message);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn has_answer(&self) -> bool {
        matches!(self.heard.last(), Some(Message::Answer(_)))
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        self.received = 0;
        std::mem::take(&mut self.heard)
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
