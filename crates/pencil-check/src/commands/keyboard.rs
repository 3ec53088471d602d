//! Our own stdin, a line at a time.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use check_model::conversation::MAX_ANSWER;
use check_util::interrupt;

#[derive(Default)]
pub struct Keyboard {
    pending: Vec<u8>,
    ended: bool,
    pieces: Option<Receiver<io::Result<Vec<u8>>>>,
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

    /// Returns soon even if nothing is typed, since Ctrl-C would not end a plain `read`.
    fn read_some(&mut self) -> io::Result<()> {
        let pieces = self.pieces.get_or_insert_with(read_in_a_thread);
        match pieces.recv_timeout(Duration::from_millis(200)) {
            Ok(piece) => self.pending.extend(piece?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => self.ended = true,
        }
        Ok(())
    }
}

fn read_in_a_thread() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, pieces) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        loop {
            let piece = io::stdin()
                .read(&mut buffer)
                .map(|count| buffer[..count].to_vec());
            if piece.as_ref().is_ok_and(Vec::is_empty) || sender.send(piece).is_err() {
                break;
            }
        }
    });
    pieces
}
