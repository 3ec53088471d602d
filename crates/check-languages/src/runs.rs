//! Watches each run of a program, and sets apart what comes from its language's runtime or from this machine.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use check_model::calls::{Answer, Request};
use check_model::conversation::{
    self, Conversation, Exit, Launch, Pace, Reply, Signal, Start, State, Timing,
};
use check_run::{Command, Driver};

use crate::by_language::profile;
use crate::language::Language;
use crate::obstacle::{self, Obstacle};

/// How much of a run's first output, and of its last, is kept to be searched for signs of obstacle.
const KEPT: usize = 1 << 15;

type CommandFor<'a> = Box<dyn Fn(&Start) -> Result<Command, String> + Sync + 'a>;

pub struct Launcher<'a> {
    pub(crate) driver: Driver<'a>,
    /// The command that starts the program in a given way, or why none does.
    pub(crate) command_for: CommandFor<'a>,
    /// It gains one for each run that has ended.
    pub(crate) signs_seen: &'a Mutex<Vec<RunSigns>>,
}

struct WatchedRun<'a> {
    run: Box<dyn Conversation + 'a>,
    signs_seen: &'a Mutex<Vec<RunSigns>>,
    seen: RunSigns,
}

/// What one run has shown of this machine. It is searched only if the program does not pass.
#[derive(Default)]
pub(super) struct RunSigns {
    /// What was printed before the first answer, and the last of what came after it.
    start: Option<Vec<u8>>,
    later: Vec<u8>,
    /// Whether it has read, ended well or run into a limit, as a command that cannot start does not.
    pub has_started: bool,
    pub has_hung: bool,
    was_killed: bool,
    full_disk: Option<String>,
}

impl Launch for Launcher<'_> {
    fn launch(&self, pace: Pace) -> Result<Box<dyn Conversation + '_>> {
        Ok(self.watched(self.driver.launch(pace)?))
    }

    fn launch_as(
        &self,
        start: &Start,
        pace: Pace,
    ) -> Result<Result<Box<dyn Conversation + '_>, String>> {
        Ok(match (self.command_for)(start) {
            Ok(command) => Ok(self.watched(self.driver.launch_command(&command, pace)?)),
            Err(reason) => Err(reason),
        })
    }
}

impl Launcher<'_> {
    fn watched<'a>(&'a self, run: Box<dyn Conversation + 'a>) -> Box<dyn Conversation + 'a> {
        Box::new(WatchedRun {
            run,
            signs_seen: self.signs_seen,
            seen: RunSigns::default(),
        })
    }
}

impl Conversation for WatchedRun<'_> {
    fn listen(&mut self, is_complete: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        let is_complete = |output: &[u8]| is_complete(&without_notices(output));
        let mut reply = self.run.listen(&is_complete)?;
        if let Cow::Owned(output) = without_notices(&reply.output) {
            reply.output = output;
        }
        self.seen.add(&reply);
        Ok(reply)
    }

    fn type_line(&mut self, line: &[u8]) -> Result<()> {
        self.run.type_line(line)
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        self.run.send(request)
    }

    fn end_input(&mut self) -> Result<()> {
        self.run.end_input()
    }

    fn files_left(&mut self, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.run.files_left(is_wanted)
    }

    fn timing(&self) -> Timing {
        self.run.timing()
    }
}

/// The output without the lines that are a runtime's notices. A command may be a script that
/// starts any language's.
fn without_notices(output: &[u8]) -> Cow<'_, [u8]> {
    let has = |word: &str| memchr::memmem::find(output, word.as_bytes()).is_some();
    if !has("arning") && !has("Picked up") {
        return output.into();
    }
    let (mut own, mut notice_before) = (Vec::new(), String::new());
    for bytes in output.split_inclusive(|byte| *byte == b'\n') {
        let line = conversation::text(bytes);
        let is_notice = |language: &Language| (profile(*language).is_notice)(&line, &notice_before);
        if bytes.ends_with(b"\n") && Language::ALL.iter().any(is_notice) {
            notice_before = line;
        } else {
            notice_before.clear();
            own.extend(bytes);
        }
    }
    own.into()
}

impl Drop for WatchedRun<'_> {
    fn drop(&mut self) {
        self.seen.full_disk = obstacle::full_disk();
        let mut signs_seen = self.signs_seen.lock().expect("no holder panics");
        signs_seen.push(std::mem::take(&mut self.seen));
    }
}

impl RunSigns {
    fn add(&mut self, reply: &Reply) {
        let last = &reply.output[reply.output.len().saturating_sub(KEPT)..];
        if self.start.is_none() {
            self.start = Some(last.into());
        } else {
            self.later.extend(last.iter().chain(b"\n"));
            if self.later.len() > 2 * KEPT {
                self.later.drain(..self.later.len() - KEPT);
            }
        }
        if let Some(Answer::Raised(exception)) = reply.answer() {
            self.later.extend(exception.text.bytes().chain([b'\n']));
        }
        self.has_started |= !matches!(reply.state, State::Ended(exit) if exit != Exit::Code(0));
        self.has_hung |= reply.state.is_hang();
        // Our limits end a program in another way, so this is the system's doing.
        self.was_killed |= reply.state == State::Ended(Exit::Signal(Signal::Kill));
    }

    /// What it shows that this machine lacks.
    pub(super) fn obstacle(&self) -> Option<String> {
        let profiles = Language::ALL.map(profile);
        let signs = profiles.iter().flat_map(|profile| profile.signs);
        let signs = signs.chain(&obstacle::SIGNS);
        let at_start = profiles.iter().flat_map(|profile| profile.signs_at_start);
        let start = String::from_utf8_lossy(self.start.as_deref().unwrap_or_default());
        let killed = || Obstacle::Room.reason("it was killed");
        Obstacle::shown_in(&start, signs.clone().chain(at_start))
            .or_else(|| Obstacle::shown_in(&String::from_utf8_lossy(&self.later), signs))
            .or_else(|| self.was_killed.then(killed))
            .or_else(|| self.full_disk.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::without_notices;

    #[test]
    fn warnings_are_left_out_wherever_they_stand() {
        let python = "a b.py:3: SyntaxWarning: \"is\" with a literal\n  if x is 1:\n";
        let java = "NOTE: Picked up JDK_JAVA_OPTIONS: -ea\nPicked up _JAVA_OPTIONS: -ea\n";
        let output = format!("{java}{python}{python}  Hello\n{python}Name: ");
        assert_eq!(*without_notices(output.as_bytes()), *b"  Hello\nName: ");
    }

    #[test]
    fn a_programs_own_lines_stay() {
        let own = b"Picked up 3 pencils\nWarning: Jack is good\nNote: Warning: x\n";
        assert_eq!(*without_notices(own), *own);
    }
}
