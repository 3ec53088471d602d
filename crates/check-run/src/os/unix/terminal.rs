//! The pseudo-terminal that is a program's stdin, stdout and stderr.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Winsize,
};

/// The longest line that it takes, in bytes, without its newline.
pub const MAX_LINE: usize = if cfg!(target_os = "linux") {
    4095
} else {
    1023
};

pub struct Terminal {
    pub master: OwnedFd,
    /// Held open so that the last lines outlive the program, and to see unread input.
    pub slave: OwnedFd,
    /// The slave's device number, by which it is known among the program's files.
    pub device: u64,
}

impl Terminal {
    /// Opens a terminal that hands over whole lines, and changes and echoes nothing.
    pub fn open() -> io::Result<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
        #[cfg(target_os = "linux")]
        let flags = flags | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags)?;
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let name = pty::ptsname(&master, Vec::new())?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = std::fs::File::from(rustix::fs::open(name, flags, Mode::empty())?);
        rustix::io::ioctl_fionbio(&master, true)?;

        let mut modes = termios::tcgetattr(&slave)?;
        modes.input_modes = InputModes::empty();
        modes.output_modes = OutputModes::empty();
        modes.local_modes = LocalModes::ICANON;
        modes.special_codes[SpecialCodeIndex::VERASE] = libc::_POSIX_VDISABLE;
        modes.special_codes[SpecialCodeIndex::VKILL] = libc::_POSIX_VDISABLE;
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;

        // A program may fit its lines to the width, which would otherwise be 0.
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&slave, size)?;

        let device = std::os::unix::fs::MetadataExt::rdev(&slave.metadata()?);
        Ok(Self {
            master,
            slave: slave.into(),
            device,
        })
    }

    pub fn drain(&self, output: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        let before = output.len();
        let mut buffer = [0; 4096];
        while output.len() <= most {
            match rustix::io::read(&self.master, &mut buffer) {
                Ok(0) | Err(Errno::AGAIN | Errno::IO) => break,
                Ok(count) => output.extend_from_slice(&buffer[..count]),
                Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(output.len() > before)
    }

    /// Types `bytes`. They fit at once, since the line before them has been read.
    pub fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            bytes = &bytes[rustix::io::retry_on_intr(|| rustix::io::write(&self.master, bytes))?..];
        }
        Ok(())
    }

    /// Whether typed input is still there to be read.
    #[cfg(target_os = "linux")]
    pub fn has_unread_input(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        // `poll` waits for a line that is still on its way; `FIONREAD` would say 0.
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        let polled = rustix::io::retry_on_intr(|| poll(&mut slave, Some(&Timespec::default())));
        polled.is_ok() && slave[0].revents().contains(PollFlags::IN)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn has_unread_input(&self) -> bool {
        rustix::io::ioctl_fionread(&self.slave).is_ok_and(|count| count > 0)
    }

    /// Whether the program has taken over line editing, as Node's readline does.
    pub fn is_raw(&self) -> bool {
        termios::tcgetattr(&self.slave).is_ok_and(|m| !m.local_modes.contains(LocalModes::ICANON))
    }
}
