//! One run of a program, as a [`Conversation`].

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use check_model::calls::Request;
use check_model::conversation::{
    Conversation, Exit, LimitExceeded, Reply, State, Timing, untypable,
};
use check_util::interrupt;

use crate::channel::{Channel, MAX_RECEIVED};
use crate::fallback::Fallback;
use crate::fresh::{MAX_WRITTEN, RunFolder};
use crate::left;
use crate::os::{Command, Limits, Process};
use crate::watch::{Patience, Sign, Watch};

/// The time between two looks at the program, which doubles. Output and the program's end
/// cut it short. A read mostly follows a prompt at once, and seldom comes without one.
const FIRST_NAP: Duration = Duration::from_millis(2);
const NAP_AFTER_OUTPUT: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(8);

/// Once a reply has come in this many pieces, we sleep after each small one, so that more gathers.
/// Waking for each would take time from a printing loop, and so delay its verdict.
const PIECES: usize = 100;
const SMALL: usize = 1024;
const GATHERING: Duration = Duration::from_micros(500);

/// A program that is waiting reads a line sooner than this.
const PROMPTLY: Duration = Duration::from_millis(5);

pub struct Run<'a> {
    fallback: &'a Fallback,
    limits: Limits,
    process: Process,
    printed: usize,
    /// Whether a harness says when the program waits.
    announces_waits: bool,
    /// How many lines have been typed. An end of the input counts as one.
    typed: usize,

    timing: Timing,
    /// How long the last line that was typed too early had to wait.
    lay_unread: Duration,
    /// What a program that edits its own lines will echo.
    echo: Vec<u8>,
    /// The program's working folder, if it is not ours.
    place: Option<PathBuf>,
    /// Last, so that it is removed only after the program has ended.
    folder: Option<RunFolder>,
}

impl<'a> Run<'a> {
    pub fn start(command: &Command, fallback: &'a Fallback, limits: Limits) -> Result<Self> {
        interrupt::check()?;
        let mut command = command.clone();
        let folder =
            RunFolder::prepare(&mut command).context("could not make a folder to run in")?;
        Ok(Self {
            fallback,
            limits,
            process: Process::start(&command, limits)?,
            printed: 0,
            announces_waits: command.announces_waits,
            typed: 0,
            timing: Timing::Seen,
            lay_unread: Duration::ZERO,
            echo: Vec::new(),
            place: command.folder,
            folder,
        })
    }

    fn follow(
        &mut self,
        output: &mut Vec<u8>,
        is_complete: &dyn Fn(&[u8]) -> bool,
    ) -> Result<State> {
        let room = self.limits.output.saturating_sub(self.printed);
        let began = Instant::now();
        let quiet_time = self.fallback.raise_quiet_time(Duration::ZERO);
        let patience = match (self.timing, self.fallback.is_guided) {
            (Timing::Seen, true) => Patience::Brief,
            (Timing::Seen, false) => Patience::ToTheLimit,
            _ => Patience::None,
        };
        let trusts_harness = self.announces_waits
            && self.timing == Timing::Seen
            && !self.fallback.has_read_unannounced.load(Relaxed);
        let mut watch = Watch::new(self.limits, quiet_time, patience, trusts_harness);
        let mut nap = FIRST_NAP;
        let mut pieces = 0;
        loop {
            interrupt::check()?;
            let channel = self.folder.as_ref().and_then(|it| it.channel.as_ref());
            let exit = self.process.rest(nap, channel.map(|it| &it.pipes))?;
            nap = (nap * 2).min(LONGEST_NAP);
            // What is drained after the harness has answered, or has announced a wait, is the last.
            let has_answered = self.hear_harness()?;
            let before = output.len();
            if self.process.drain(output, room)? {
                watch.heard();
                nap = NAP_AFTER_OUTPUT;
                pieces += 1;
                if pieces > PIECES && output.len() - before < SMALL {
                    std::thread::sleep(GATHERING);
                }
            }
            if output.len() > room || self.channel().is_some_and(|it| it.received > MAX_RECEIVED) {
                return Ok(State::Stopped(LimitExceeded::Flood(self.limits.output)));
            }
            if self.folder.as_mut().is_some_and(RunFolder::is_too_large) {
                return Ok(State::Stopped(LimitExceeded::Disk(MAX_WRITTEN)));
            }
            if has_answered {
                return Ok(State::Answered);
            } else if let Some(exit) = exit {
                return Ok(State::Ended(exit));
            } else if self.is_wait_announced() {
                return Ok(State::Waiting);
            }
            let unread = !trusts_harness && self.process.has_unread_input();
            if unread && self.timing != Timing::Seen && began.elapsed() > PROMPTLY {
                self.timing = Timing::Early;
                self.lay_unread = began.elapsed();
            }
            let sign = watch.look(&mut self.process.tree, unread)?;
            // The program cannot print while it waits, so what is drained now is the last.
            let printed = sign.is_some() && self.process.drain(output, room)?;
            match sign {
                Some(Sign::Broke(limit)) => return Ok(State::Stopped(limit)),
                _ if output.len() > room => {}
                Some(_) if self.hear_harness()? || self.is_wait_announced() => {}
                Some(Sign::Waits) => return Ok(State::Waiting),
                _ if printed => watch.heard(),
                Some(Sign::MayWait) if !is_complete(self.own_part(output)) => {}
                Some(Sign::MayWait | Sign::StayedIdle) => {
                    self.timing = self.timing.max(Timing::Inferred);
                    return Ok(State::Waiting);
                }
                None => {}
            }
        }
    }

    fn channel(&mut self) -> Option<&mut Channel> {
        self.folder.as_mut()?.channel.as_mut()
    }

    /// Returns whether the harness has answered.
    fn hear_harness(&mut self) -> Result<bool> {
        let hear = |channel: &mut Channel| channel.exchange().map(|()| channel.has_answer());
        self.channel().map_or(Ok(false), hear)
    }

    fn waits_announced(&mut self) -> usize {
        self.channel().map_or(0, |it| it.waits)
    }

    /// Whether the program has asked for a line that is yet to be typed.
    fn is_wait_announced(&mut self) -> bool {
        self.waits_announced() > self.typed
    }

    /// The output without the echo of the last answer.
    fn own_part<'b>(&self, output: &'b [u8]) -> &'b [u8] {
        output.strip_prefix(&self.echo[..]).unwrap_or(output)
    }
}

impl Conversation for Run<'_> {
    fn listen(&mut self, is_complete: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        let mut output = Vec::new();
        let state = self.follow(&mut output, is_complete)?;
        self.printed += output.len();
        output.drain(..output.len() - self.own_part(&output).len());
        // A stack trace should name the student's file, not our temporary copy of it.
        if matches!(state, State::Ended(exit) if exit != Exit::Code(0))
            && let (Some(place), Ok(text)) = (&self.place, str::from_utf8(&output))
        {
            output = text
                .replace(&format!("{}{MAIN_SEPARATOR}", place.display()), "")
                .into();
        }

        let unread = self.timing != Timing::Seen && self.process.has_unread_input();
        if !unread {
            // A line that is never read shows a hang, and says nothing of the program's pauses.
            let needed = Fallback::QUIET_TIME + 2 * self.lay_unread;
            self.fallback.raise_quiet_time(needed);
            if self.typed > self.waits_announced() {
                self.fallback.has_read_unannounced.store(true, Relaxed);
            }
        }
        Ok(Reply {
            output,
            state,
            unread,
            messages: self.channel().map_or(Vec::new(), Channel::take_messages),
        })
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        self.echo.clear();
        self.channel().context("there is no harness")?.send(request)
    }

    fn type_line(&mut self, line: &[u8]) -> Result<()> {
        if let Some(reason) = untypable(line) {
            bail!(reason);
        }
        self.typed += 1;
        self.echo = (self.process.type_line(line)).context("could not type an answer")?;
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        let is_announced = self.is_wait_announced();
        self.typed += 1;
        (self.process.end_input(is_announced)).context("could not end the input")
    }

    fn files_left(&mut self, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.process.stop();
        let folders = self.folder.as_ref().zip(self.place.as_ref());
        Ok(folders.map_or(Vec::new(), |(home, place)| {
            left::read(home.path(), place, is_wanted)
        }))
    }

    fn timing(&self) -> Timing {
        self.timing
    }
}
