//! Our own stdin, a line at a time.

use std::io;

use anyhow::Result;
use check_model::conversation::MAX_ANSWER;
use check_util::interrupt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

#[derive(Default)]
pub struct Keyboard {
    pending: Vec<u8>,
    ended: bool,
}

impl Keyboard {
    pub fn has_unread_answers(&self) -> bool {
        !self.pending.trim_ascii().is_empty()
    }

    /// The next line, or `None` at the end of input or on Ctrl-C.
    pub fn line(&mut self) -> Result<Option<Vec<u8>>> {
        while !self.ended && !self.pending.contains(&b'\n') && self.pending.len() <= MAX_ANSWER + 1
        {
            if interrupt::happened() {
                return Ok(None);
            }
            self.read_some()?;
        }
        if self.pending.is_empty() {
            return Ok(None);
        }
        let newline = self.pending.iter().position(|byte| *byte == b'\n');
        let end = newline.map_or(self.pending.len(), |at| at + 1);
        let line: Vec<u8> = self.pending.drain(..end).collect();
        let line = line.strip_suffix(b"\n").unwrap_or(&line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        Ok(Some(line.to_vec()))
    }

    /// Returns soon even if nothing is typed, since a signal would not end a plain `read`.
    fn read_some(&mut self) -> io::Result<()> {
        let stdin = io::stdin();
        let soon = Timespec {
            tv_sec: 0,
            tv_nsec: 200_000_000,
        };
        match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&soon)) {
            Ok(0) | Err(Errno::INTR) => return Ok(()),
            result => result?,
        };
        let mut buffer = [0; 4096];
        let count = rustix::io::read(&stdin, &mut buffer)?;
        self.pending.extend(&buffer[..count]);
        self.ended = count == 0;
        Ok(())
    }
}
