//! A terminal for the checker itself to run on.

use std::fs::File;
use std::io::{Read, Write};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use super::eventually;

pub struct Terminal {
    master: File,
    slave: File,
    screen: Vec<u8>,
}

impl Terminal {
    pub fn new() -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        Self {
            master: master.into(),
            slave: slave.into(),
            screen: Vec::new(),
        }
    }

    /// The end that a process is given.
    pub fn stream(&self) -> File {
        self.slave.try_clone().unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until `words` have appeared, and returns all that has.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        let mut text = String::new();
        eventually(&format!("the terminal showed {words:?}"), || {
            // It ends in "would block", with all that there was read.
            let _ = self.master.read_to_end(&mut self.screen);
            text = String::from_utf8_lossy(&self.screen).replace("\r\n", "\n");
            text.contains(words)
        });
        text
    }
}
