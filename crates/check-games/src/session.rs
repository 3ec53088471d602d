//! One run of a program, with a record of all that was said. A record can stand in for the
//! program, so that a game can be read again once more is known of its wording.

use anyhow::Result;
use check_model::conversation::{self, Conversation, Crash, Pace, State, Timing};
use check_model::findings::Log;

/// The most lines of one reply that are read. Only a printing loop has more.
const MAX_LINES: usize = 500;

/// In a record, the answer that stands for the end of input.
pub const END_OF_INPUT: &str = "\u{4}";

#[derive(Debug, Clone)]
pub struct ReplyLines {
    /// Trimmed, and without empty lines, a prompt sign or a stack trace.
    pub lines: Vec<String>,
    pub state: State,
    /// A crash, a broken limit or binary output, to complete "The program ...".
    pub failure: Option<String>,
    pub crashed: bool,
    /// Its last line is finished, as a reason is and a prompt need not be.
    pub ends_its_line: bool,
    /// The lines with the readable part of the trace, for a report.
    shown: Vec<String>,
}

impl ReplyLines {
    fn new(reply: &conversation::Reply) -> Self {
        let text = conversation::text(&reply.output);
        let crashed = reply.state.is_crash(&text);
        let crash = crashed.then(|| Crash::read(&text)).flatten();
        let own = crash.map_or(&*text, |crash| &text[..crash.start]);
        let is_binary = conversation::is_binary(&reply.output);
        let binary = is_binary.then(|| "printed binary data, not text".into());
        Self {
            lines: readable(own.as_bytes()),
            state: reply.state,
            failure: reply.failure().or(binary),
            crashed,
            ends_its_line: own.ends_with('\n'),
            shown: reply.shown_lines().collect(),
        }
    }

    pub fn waits(&self) -> bool {
        self.state == State::Waiting && self.failure.is_none()
    }
}

fn readable(output: &[u8]) -> Vec<String> {
    let mut lines = conversation::lines(output);
    lines.truncate(MAX_LINES);
    if let Some(last) = lines.last_mut() {
        last.truncate(last.trim_end_matches(['>', ' ']).len());
    }
    let lines = lines.iter().map(|line| line.trim().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

#[derive(Debug, Clone)]
pub struct Record {
    /// Answer `i` stands between replies `i` and `i + 1`.
    pub answers: Vec<String>,
    pub replies: Vec<ReplyLines>,
    pub pace: Pace,
    pub timing: Timing,
}

impl Record {
    pub fn last(&self) -> &ReplyLines {
        &self.replies[self.answers.len()]
    }

    pub fn hung(&self) -> bool {
        self.last().state.is_hang()
    }

    /// The answer to which reply `at` replies.
    pub fn answer_before(&self, at: usize) -> Option<&str> {
        Some(self.answers.get(at.checked_sub(1)?)?)
    }

    /// The conversation up to reply `at`.
    pub fn log(&self, at: usize) -> Log {
        let mut log = Log::default();
        for (index, reply) in self.replies[..=at].iter().enumerate() {
            if let Some(answer) = self.answer_before(index) {
                log.typed(answer.as_bytes());
            }
            log.printed(&reply.shown);
        }
        log
    }
}

pub struct Session<'a> {
    source: Replier<'a>,
    record: Record,
    error: Option<anyhow::Error>,
}

enum Replier<'a> {
    Program(Box<dyn Conversation + 'a>),
    Record(&'a Record),
    /// The record was given an answer that it has no reply to.
    Left,
}

impl<'a> Session<'a> {
    pub fn start(mut program: Box<dyn Conversation + 'a>, pace: Pace) -> Result<Self> {
        let first = program.listen(&|output| !readable(output).is_empty())?;
        let (first, timing) = (ReplyLines::new(&first), program.timing());
        Ok(Self::new(Replier::Program(program), first, pace, timing))
    }

    pub fn replay(old: &'a Record) -> Self {
        let first = old.replies[0].clone();
        Self::new(Replier::Record(old), first, old.pace, old.timing)
    }

    fn new(source: Replier<'a>, first: ReplyLines, pace: Pace, timing: Timing) -> Self {
        let record = Record {
            answers: Vec::new(),
            replies: vec![first],
            pace,
            timing,
        };
        Self {
            source,
            record,
            error: None,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The index of the latest reply.
    pub fn at(&self) -> usize {
        self.record.answers.len()
    }

    pub fn reply(&self) -> &ReplyLines {
        self.record.last()
    }

    /// Types an answer and waits for the reply. There is none if the program does not wait.
    pub fn say(&mut self, answer: &str) -> Option<&ReplyLines> {
        self.say_until(answer, |lines| answer.is_empty() || !lines.is_empty())
    }

    /// Where waiting cannot be seen, `is_complete` tells whether some lines end in a prompt.
    pub fn say_until(
        &mut self,
        answer: &str,
        is_complete: impl Fn(&[String]) -> bool,
    ) -> Option<&ReplyLines> {
        if !self.reply().waits() || self.error.is_some() {
            return None;
        }
        let at = self.at();
        let reply = match &mut self.source {
            Replier::Program(program) => {
                let typed = match answer {
                    END_OF_INPUT => program.end_input(),
                    _ => program.type_line(answer.as_bytes()),
                };
                let reply =
                    typed.and_then(|()| program.listen(&|output| is_complete(&readable(output))));
                self.record.timing = program.timing();
                ReplyLines::new(&reply.map_err(|error| self.error = Some(error)).ok()?)
            }
            Replier::Record(old) if old.answers.get(at).is_some_and(|old| old == answer) => {
                old.replies[at + 1].clone()
            }
            Replier::Record(_) | Replier::Left => {
                self.source = Replier::Left;
                return None;
            }
        };
        self.record.answers.push(answer.into());
        self.record.replies.push(reply);
        Some(self.reply())
    }

    /// Whether a replay has gone another way than its record.
    pub fn has_left_record(&self) -> bool {
        matches!(self.source, Replier::Left)
    }

    /// Ends the program.
    pub fn finish(self) -> Result<Record> {
        self.error.map_or(Ok(self.record), Err)
    }
}
