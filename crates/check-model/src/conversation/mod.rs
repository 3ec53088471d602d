//! All that `diff` and `judge` know of a running program: type a line, and hear what it
//! printed and whether it now waits, ended or broke a limit.

mod crash;
mod output;
#[cfg(any(test, feature = "testing"))]
pub mod scripted;
mod start;
mod state;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
pub use crash::Crash;
pub use output::{each_line, is_binary, lines, text, without_prompt_sign};
pub use start::{Draw, Start};
pub use state::{Exit, LimitExceeded, Signal, State};

use crate::calls::{Answer, Message, Request};

/// The longest line that a terminal takes, in bytes, without its newline.
pub const MAX_ANSWER: usize = 4095;

/// A program that can be started any number of times, from any thread.
pub trait Launch: Sync {
    fn launch(&self, pace: Pace) -> Result<Box<dyn Conversation + '_>>;

    /// Starts it in another way than the usual, or says why this program cannot be.
    fn launch_as(
        &self,
        start: &Start,
        pace: Pace,
    ) -> Result<Result<Box<dyn Conversation + '_>, String>> {
        match *start == Start::default() {
            true => self.launch(pace).map(Ok),
            false => Ok(Err("This program can only be started as it is.".into())),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Patient,
    /// With a tenth of the time limit, for a program that is already known to hang.
    Hurried,
}

/// One run of a program. Dropping it ends the program.
///
/// An error is the checker's failure, never the student's.
pub trait Conversation {
    /// Waits until the program waits for input, ends or breaks a limit.
    ///
    /// Where waiting cannot be seen, `is_complete` says whether the output so far is all
    /// that the caller expects. That lets the driver go on early.
    fn listen(&mut self, is_complete: &dyn Fn(&[u8]) -> bool) -> Result<Reply>;

    /// Types a line and Enter.
    fn type_line(&mut self, line: &[u8]) -> Result<()>;

    /// Gives the harness its next request.
    fn send(&mut self, _request: &Request) -> Result<()> {
        bail!("the program runs without a harness")
    }

    /// Types Ctrl-D.
    fn end_input(&mut self) -> Result<()>;

    /// Ends the input, and waits for all that follows. A terminal ends it for one read only, so
    /// that is repeated for a program that reads again.
    fn listen_to_the_end(&mut self) -> Result<Reply> {
        const MAX_READS: usize = 20;
        let mut all = Reply::new(Vec::new(), State::Waiting);
        for _ in 0..MAX_READS {
            self.end_input()?;
            all.append(self.listen(&|_| false)?);
            if all.state != State::Waiting || self.timing() != Timing::Seen {
                break;
            }
        }
        Ok(all)
    }

    /// Types each of `lines` when the program waits, and then ends its input. Returns all that it said.
    fn listen_with_input(&mut self, lines: &[u8]) -> Result<Reply> {
        let mut all = self.listen(&|_| true)?;
        for line in lines.split_inclusive(|byte| *byte == b'\n') {
            if all.state == State::Waiting {
                self.type_line(line.strip_suffix(b"\n").unwrap_or(line))?;
                all.append(self.listen(&|_| true)?);
            }
        }
        if all.state == State::Waiting {
            all.append(self.listen_to_the_end()?);
        }
        all.unread = false;
        Ok(all)
    }

    /// Ends the program, and reads those files in its folder whose path `is_wanted`.
    fn files_left(
        &mut self,
        _is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        Ok(Vec::new())
    }

    /// How well the driver has known, so far, when the program waited.
    fn timing(&self) -> Timing;
}

/// What a program did after a line was typed, or after it started.
#[derive(Debug, Clone)]
pub struct Reply {
    pub output: Vec<u8>,
    pub state: State,
    /// The program never read the line, so it had not been waiting after all.
    pub unread: bool,
    /// What its harness said meanwhile. Any answer is the last.
    pub messages: Vec<Message>,
}

impl Reply {
    pub fn new(output: Vec<u8>, state: State) -> Self {
        Self {
            output,
            state,
            unread: false,
            messages: Vec::new(),
        }
    }

    /// Adds what came after it.
    fn append(&mut self, later: Self) {
        self.output.extend(later.output);
        self.messages.extend(later.messages);
        self.state = later.state;
    }

    pub fn answer(&self) -> Option<&Answer> {
        match self.messages.last()? {
            Message::Answer(answer) if self.state == State::Answered => Some(answer),
            _ => None,
        }
    }

    /// How the program went wrong, whatever it was asked, as in "crashed: ...".
    pub fn failure(&self) -> Option<String> {
        match self.state {
            State::Waiting | State::Answered | State::Ended(Exit::Code(0)) => None,
            _ => Some(self.state.describe(&text(&self.output))),
        }
    }

    /// Its lines as a report shows them, with only the readable part of a stack trace.
    pub fn shown_lines(&self) -> impl Iterator<Item = String> + use<> {
        let text = text(&self.output);
        let crash = self
            .state
            .is_crash(&text)
            .then(|| Crash::read(&text))
            .flatten();
        let (end, trace) =
            crash.map_or((text.len(), Vec::new()), |crash| (crash.start, crash.trace));
        each_line(&text.as_bytes()[..end]).chain(trace)
    }

    /// For the last reply of a run. A wait that was only inferred could be a hang, so it
    /// stands only if the program reads a line.
    pub fn confirm_wait(&mut self, program: &mut dyn Conversation) -> Result<()> {
        if self.state == State::Waiting && program.timing() != Timing::Seen {
            program.type_line(b"")?;
            let next = program.listen(&|_| true)?;
            if next.unread {
                self.state = next.state;
            }
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    /// Every wait was seen.
    #[default]
    Seen,
    /// The fallback inferred a wait.
    Inferred,
    /// A line was typed on such an inference and lay unread: the program was only pausing.
    Early,
}

/// Why a terminal cannot pass `line` on as one answer.
pub fn untypable(line: &[u8]) -> Option<String> {
    if line.len() > MAX_ANSWER {
        Some(format!(
            "the answer has {} bytes, and a terminal takes at most {MAX_ANSWER}",
            line.len()
        ))
    } else if line.contains(&b'\n') || line.contains(&4) {
        Some("an answer cannot hold a newline or Ctrl-D".into())
    } else {
        None
    }
}
