//! The checker's end of the channel to a harness.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use check_model::calls::{Message, Request};

use crate::os::Pipes;

/// The variables that hold the paths of its two directions.
const VARIABLES: [&str; 2] = ["PENCIL_CHECK_REQUESTS", "PENCIL_CHECK_MESSAGES"];

/// A harness sends this line before the first read of each line of input.
const WAITS: &[u8] = b"waits";

/// The most bytes of messages in one reply. No one message is as long, so more come from a loop.
pub const MAX_RECEIVED: usize = 64 << 20;

pub struct Channel {
    pub pipes: Pipes,
    /// What the pipe had no room for yet.
    unsent: Vec<u8>,
    /// The start of a line, whose end is still to come.
    unfinished: Vec<u8>,
    heard: Vec<Message>,
    /// The bytes since the messages were last taken.
    pub received: usize,
    /// How many lines of input the program has asked for.
    pub waits: usize,
}

impl Channel {
    pub fn make(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            pipes: Pipes::make(folder)?,
            unsent: Vec::new(),
            unfinished: Vec::new(),
            heard: Vec::new(),
            received: 0,
            waits: 0,
        })
    }

    /// What a harness finds it by.
    pub fn environment(&self) -> impl Iterator<Item = (String, OsString)> {
        let paths = self.pipes.paths.iter().map(OsString::from);
        VARIABLES.map(String::from).into_iter().zip(paths)
    }

    pub fn send(&mut self, request: &Request) -> Result<()> {
        self.unsent.extend(request.to_line().bytes());
        self.exchange()
    }

    /// Writes and reads as much as can be without waiting.
    pub fn exchange(&mut self) -> Result<()> {
        if !self.unsent.is_empty() {
            let count = self.pipes.write(&self.unsent)?;
            self.unsent.drain(..count);
        }
        let mut buffer = [0; 1 << 14];
        while self.received <= MAX_RECEIVED
            && let count @ 1.. = self.pipes.read(&mut buffer)?
        {
            self.received += count;
            for piece in buffer[..count].split_inclusive(|byte| *byte == b'\n') {
                self.unfinished.extend(piece);
                if self.unfinished.pop_if(|byte| *byte == b'\n').is_some() {
                    let line = std::mem::take(&mut self.unfinished);
                    self.hear(&line)?;
                }
            }
        }
        Ok(())
    }

    fn hear(&mut self, line: &[u8]) -> Result<()> {
        if line == WAITS {
            self.waits += 1;
            return Ok(());
        }
        let message = Message::from_line(&String::from_utf8_lossy(line));
        let message = message.context("the program wrote on the checker's channel")?;
        // A loop that reads at the end of its input says the same for ever.
        if self.heard.last() != Some(&message) {
            self.heard.push(message);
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
