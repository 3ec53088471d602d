//! Where a program stands after it has replied, and how to say so to its author.

use std::fmt;
use std::time::Duration;

use crate::visible;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Waiting,
    Ended(Exit),
    Stopped(Accident),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// A limit that the program broke, with the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Accident {
    Flood(usize),
    SlowFlood(Duration),
    Loop(Duration),
    Sleep(Duration),
    Memory(u64),
    Processes(usize),
}

impl State {
    /// Whether it took the whole time limit to get here, and would again.
    pub fn is_hang(self) -> bool {
        use Accident::{Loop, Sleep, SlowFlood};
        matches!(self, Self::Stopped(Loop(_) | Sleep(_) | SlowFlood(_)))
    }

    /// Whether the program died, as opposed to ending itself with a message.
    pub fn is_crash(self, printed: &str) -> bool {
        match self {
            Self::Ended(Exit::Signal(_)) => true,
            Self::Ended(Exit::Code(code)) => code != 0 && exception(printed).is_some(),
            Self::Waiting | Self::Stopped(_) => false,
        }
    }

    /// Completes "The program ...".
    pub fn describe(self, printed: &str) -> String {
        match self {
            Self::Waiting => "waits for input".into(),
            Self::Ended(Exit::Code(0)) => "ended".into(),
            Self::Ended(Exit::Code(code)) => match exception(printed) {
                Some(line) if line.contains("MemoryError") => {
                    format!("ran out of memory and crashed ({})", visible::line(line))
                }
                Some(line) => format!("crashed ({})", visible::line(line)),
                None => format!("crashed or gave up, with exit code {code}"),
            },
            Self::Ended(Exit::Signal(signal)) => match signal {
                libc::SIGSEGV | libc::SIGBUS => "crashed (segmentation fault)".into(),
                libc::SIGABRT => "crashed (aborted)".into(),
                libc::SIGFPE => "crashed (arithmetic error, such as division by zero)".into(),
                libc::SIGXFSZ => "was stopped for writing too large a file".into(),
                _ => format!("crashed (signal {signal})"),
            },
            Self::Stopped(accident) => accident.to_string(),
        }
    }
}

/// The line of a stack trace that names the error, in Python, Java, Rust or JavaScript.
fn exception(printed: &str) -> Option<&str> {
    let mut lines = printed.lines();
    let is_error = |line: &&str| {
        let first = line.split([':', ' ']).next().unwrap_or_default();
        first.ends_with("Error") || first.ends_with("Exception")
    };
    if printed.contains("Traceback (most recent call last)") {
        printed
            .lines()
            .rfind(is_error)
            .or(printed.trim_end().lines().next_back())
    } else if let Some((_, rest)) = printed.split_once("Exception in thread \"") {
        rest.split_once("\" ")?.1.lines().next()
    } else if printed.contains("\n    at ") {
        lines.find(is_error)
    } else if let Some(at) = printed.find(" panicked at ") {
        // What stands before it has a thread's number, which differs from run to run.
        Some(printed[at + 1..].lines().next()?.trim_end_matches(':'))
    } else {
        lines.find(|line| line.starts_with("SyntaxError"))
    }
}

impl fmt::Display for Accident {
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
            Self::Processes(most) => write!(f, "started over {most} processes"),
        }
    }
}
