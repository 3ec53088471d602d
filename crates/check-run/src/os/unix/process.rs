//! A running program, with all that it starts.

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use check_model::conversation::Exit;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::pipes::Pipes;
use super::supervisor::Supervisor;
use super::terminal::{MAX_LINE, Terminal};
use crate::os::command::{Command, Limits};
use crate::os::tree::Tree;

/// Dropping it ends the program.
pub struct Process {
    supervisor: Supervisor,
    terminal: Terminal,
    pub tree: Tree,
}

impl Process {
    pub fn start(command: &Command, _limits: Limits) -> Result<Self> {
        let terminal = Terminal::open().context("could not open a terminal")?;
        let supervisor = Supervisor::start(command, &terminal.slave)?;
        Ok(Self {
            tree: Tree::new(supervisor.pid(), terminal.device, command),
            supervisor,
            terminal,
        })
    }

    /// Sleeps for `nap`, or until there is output or a message. Returns how the program has ended, if it has.
    pub fn rest(&mut self, nap: Duration, pipes: Option<&Pipes>) -> Result<Option<Exit>> {
        let mut files = vec![
            PollFd::new(&self.supervisor.socket, PollFlags::IN),
            PollFd::new(&self.terminal.master, PollFlags::IN),
        ];
        files.extend(pipes.map(|it| PollFd::new(&it.messages, PollFlags::IN)));
        let timeout = Timespec::try_from(nap)?;
        rustix::io::retry_on_intr(|| poll(&mut files, Some(&timeout)))?;
        // macOS cannot poll every kind of file.
        let cannot_poll = PollFlags::NVAL | PollFlags::HUP;
        if files[1].revents().intersects(cannot_poll) {
            std::thread::sleep(nap);
        }
        let has_ended = !files[0].revents().is_empty();
        has_ended.then(|| self.supervisor.exit()).transpose()
    }

    /// Appends what has been printed to `output`, stopping once that holds over `most` bytes.
    /// Returns whether there was anything.
    pub fn drain(&mut self, output: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        self.terminal.drain(output, most)
    }

    /// Types a line and Enter. Returns what the program will echo of it.
    pub fn type_line(&mut self, line: &[u8]) -> Result<Vec<u8>> {
        ensure!(
            line.len() <= MAX_LINE,
            "a terminal on this system takes at most {MAX_LINE} bytes"
        );
        let echo = self.terminal.is_raw().then(|| [line, b"\r\n"].concat());
        self.terminal.write(&[line, b"\n"].concat())?;
        Ok(echo.unwrap_or_default())
    }

    /// Ends the input for one read.
    pub fn end_input(&mut self, _is_announced: bool) -> Result<()> {
        Ok(self.terminal.write(b"\x04")?)
    }

    pub fn has_unread_input(&mut self) -> bool {
        self.terminal.has_unread_input()
    }

    /// Returns once the program and all that it started have ended.
    pub fn stop(&mut self) {
        self.supervisor.dismiss();
        // On macOS a process cannot finish dying until its output has been read.
        while cfg!(not(target_os = "linux")) && !self.supervisor.has_left() {
            let _ = self.terminal.drain(&mut Vec::new(), 1 << 16);
            std::thread::sleep(Duration::from_millis(1));
        }
        self.supervisor.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
