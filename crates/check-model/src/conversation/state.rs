//! Where a program stands after it has replied, and how to say so to its author.

use std::fmt;
use std::time::Duration;

use super::Crash;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Waiting,
    /// A call is over, and the harness waits for the next.
    Answered,
    Ended(Exit),
    Stopped(LimitExceeded),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(Signal),
}

/// Why the system ended a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// It used an address that is not its own.
    Memory,
    Abort,
    Arithmetic,
    FileSize,
    Kill,
    Other(i32),
}

/// A limit that the program broke, with the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LimitExceeded {
    Flood(usize),
    SlowFlood(Duration),
    Loop(Duration),
    Sleep(Duration),
    Memory(u64),
    Processes(usize),
    Disk(u64),
}

impl State {
    /// Whether it took the whole time limit to get here, and would again.
    pub fn is_hang(self) -> bool {
        use LimitExceeded::{Loop, Sleep, SlowFlood};
        matches!(self, Self::Stopped(Loop(_) | Sleep(_) | SlowFlood(_)))
    }

    pub fn is_stopped(self) -> bool {
        matches!(self, Self::Stopped(_))
    }

    /// Whether the program died, as opposed to ending itself with a message.
    pub fn is_crash(self, printed: &str) -> bool {
        match self {
            Self::Ended(Exit::Signal(_)) => true,
            Self::Ended(Exit::Code(code)) => code != 0 && Crash::read(printed).is_some(),
            Self::Waiting | Self::Answered | Self::Stopped(_) => false,
        }
    }

    /// Completes "The program ...".
    pub fn describe(self, printed: &str) -> String {
        match self {
            Self::Waiting => "waits for input".into(),
            Self::Answered => "returned".into(),
            Self::Ended(Exit::Code(0)) => "ended".into(),
            Self::Ended(Exit::Code(code)) => match Crash::read(printed) {
                Some(crash) if crash.error.contains("MemoryError") => {
                    format!("ran out of memory and {crash}")
                }
                Some(crash) => crash.to_string(),
                None => format!("crashed or gave up, with exit code {code}"),
            },
            Self::Ended(Exit::Signal(signal)) => match signal {
                Signal::Memory => "crashed (segmentation fault)".into(),
                Signal::Abort => "crashed (aborted)".into(),
                Signal::Arithmetic => "crashed (arithmetic error, such as division by zero)".into(),
                Signal::FileSize => "was stopped for writing too large a file".into(),
                Signal::Kill => "crashed (signal 9)".into(),
                Signal::Other(number) => format!("crashed (signal {number})"),
            },
            Self::Stopped(limit) => limit.to_string(),
        }
    }
}

impl fmt::Display for LimitExceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Flood(bytes) => {
                write!(
                    f,
                    "is stuck in a printing loop: it printed over {} MiB",
                    bytes >> 20
                )
            }
            Self::SlowFlood(time) => {
                write!(
                    f,
                    "is stuck in a printing loop: it was still printing after {time:?}"
                )
            }
            Self::Loop(time) => {
                write!(
                    f,
                    "is stuck in a loop: it computed for {time:?} without reading or ending"
                )
            }
            Self::Sleep(time) => {
                write!(f, "hangs: it slept for {time:?} without reading or ending")
            }
            Self::Memory(bytes) => write!(f, "used over {} MiB of memory", bytes >> 20),
            Self::Disk(bytes) => write!(f, "wrote over {} MiB of files", bytes >> 20),
            Self::Processes(most) => write!(f, "started over {most} processes"),
        }
    }
}
