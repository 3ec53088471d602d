//! Takes one run of a program through a transcript, up to the first difference.

use std::iter::zip;

use anyhow::Result;
use check_model::SourceFacts;
use check_model::conversation::{Conversation, Reply, State, Timing};
use check_model::findings::{Fault, Log, Status};

use super::compare::Comparison;
use super::explain::Failure;
use super::line::{Leniency, Mode};
use super::written;
use crate::chance::Drawn;
use crate::free_prompts::Step;
use crate::transcript::{Cursor, NamedTranscript, Then};

/// How one transcript went.
pub struct TranscriptResult {
    pub status: Status,
    pub note: Option<String>,
    pub hung: bool,
    pub timing: Timing,
    pub drawn: Drawn,
    pub has_ended: bool,
    /// The line of the first difference, and how much of that line is right.
    pub progress: (usize, usize),
}

impl TranscriptResult {
    /// For a program that could not be started as the transcript says.
    pub fn unsure(question: String) -> Self {
        Self {
            status: Status::Unsure(Fault::default().as_question(question)),
            note: None,
            hung: false,
            timing: Timing::Seen,
            drawn: Drawn::default(),
            has_ended: false,
            progress: (0, 0),
        }
    }
}

pub struct Follower<'a> {
    pub named: &'a NamedTranscript,
    mode: Mode,
    pub source: &'a dyn SourceFacts,
    pub program: &'a mut dyn Conversation,
    /// The conversation before the latest reply, and where that reply begins in the transcript.
    pub log: Log,
    pub from: Cursor<'a>,
    /// The latest answer, with its line.
    answered: Option<(Vec<u8>, usize)>,
    note: Option<String>,
    drawn: Drawn,
    has_ended: bool,
    progress: (usize, usize),
}

/// The reply after which nothing more is typed.
pub struct LastReply<'a> {
    pub reply: Reply,
    pub comparison: Comparison<'a>,
    pub is_right: bool,
}

impl<'a> Follower<'a> {
    pub fn new(
        named: &'a NamedTranscript,
        mode: Mode,
        source: &'a dyn SourceFacts,
        program: &'a mut dyn Conversation,
    ) -> Self {
        Self {
            named,
            mode,
            source,
            program,
            log: Log::default(),
            from: named.transcript.start(),
            answered: None,
            note: None,
            drawn: Drawn::default(),
            has_ended: false,
            progress: (0, 0),
        }
    }

    pub fn follow_main_program(mut self) -> Result<TranscriptResult> {
        let exit = self.named.transcript.conditions.exit;
        let last = self.converse(&|state| exit.allows(state))?;
        let hung = last.reply.state.is_hang();
        let status = match last.is_right {
            true => {
                self.log.printed(last.reply.shown_lines());
                self.check_files()?
            }
            false => {
                let state = last.reply.state;
                let status = self.explain(last);
                self.look_for_a_draw(state)?;
                status
            }
        };
        Ok(self.result(status, hung))
    }

    /// Ends the program, if it should have written any.
    pub fn check_files(&mut self) -> Result<Status> {
        let (files, leniency) = (
            &self.named.transcript.conditions.writes,
            Leniency::of(self.named, self.mode, false),
        );
        written::check(files, leniency, self.program, &self.log)
    }

    /// A program that has gone wrong before any draw may have made one that we cannot see. It is
    /// given the rest of its answers, to find out.
    fn look_for_a_draw(&mut self, mut state: State) -> Result<()> {
        while !self.named.transcript.conditions.draws.is_empty()
            && self.drawn.ranges.is_empty()
            && state == State::Waiting
            && let (Then::Type(answer), _) = Step::read(&mut self.from).then
        {
            self.program.type_line(&answer)?;
            let reply = self.program.listen(&|_| true)?;
            self.drawn.add(&reply.messages);
            self.drawn.ranges.truncate(1);
            state = reply.state;
        }
        Ok(())
    }

    /// Compares each reply and types each answer, until the program or its call should be in a state
    /// that `is_end`, or something differs.
    pub fn converse(&mut self, is_end: &dyn Fn(State) -> bool) -> Result<LastReply<'a>> {
        let (named, mode, mut has_input) = (self.named, self.mode, true);
        loop {
            let from = &self.from;
            let compare = |output: &[u8], waits| Comparison::new(named, from, output, mode, waits);
            let mut reply = match &named.transcript.conditions.input {
                Some(lines) => {
                    (lines.split_inclusive(|it| *it == b'\n'))
                        .for_each(|line| self.log.typed(line.trim_ascii_end()));
                    self.program.listen_with_input(lines)?
                }
                None if has_input => {
                    (self.program).listen(&|output| compare(output, true).needs_no_more(output))?
                }
                None => self.program.listen_to_the_end()?,
            };
            let comparison = compare(&reply.output, has_input && reply.state == State::Waiting);
            self.drawn.add(&reply.messages);
            self.has_ended = reply.state != State::Waiting;
            let texts = comparison.expected().zip(comparison.actual());
            let same = texts.map(|(one, other)| {
                zip(&one.bytes, &other.bytes)
                    .take_while(|it| it.0 == it.1)
                    .count()
            });
            self.progress = (comparison.place.number, same.unwrap_or(0));
            if comparison.then() == Some(&Then::Wait) {
                reply.confirm_wait(self.program)?;
            }
            let is_right = match comparison.then() {
                _ if reply.unread => false,
                _ if comparison.has_left_example() => reply.failure().is_none(),
                None => false,
                Some(then) if then.reads() => reply.state == State::Waiting,
                Some(_) => is_end(reply.state),
            };
            if let Some(choice) = &comparison.choice {
                self.note = Some(choice.note.clone());
            }
            match comparison.then().filter(|_| is_right) {
                Some(Then::Type(answer)) => {
                    self.log.printed(reply.shown_lines());
                    self.log.typed(answer);
                    self.program.type_line(answer)?;
                    self.answered = Some((answer.clone(), comparison.place.number));
                }
                Some(Then::EndInput) => {
                    self.log.printed(reply.shown_lines());
                    self.log.typed(b"(the end of input)");
                    has_input = false;
                }
                _ => {
                    return Ok(LastReply {
                        reply,
                        comparison,
                        is_right,
                    });
                }
            }
            self.from = comparison.place.after;
        }
    }

    /// For a reply that is not right.
    pub fn explain(&mut self, last: LastReply) -> Status {
        self.note = None;
        let failure = Failure {
            named: self.named,
            from: &self.from,
            answered: self.answered.take(),
            mode: self.mode,
            reply: &last.reply,
            comparison: last.comparison,
            source: self.source,
            inferred: self.program.timing() != Timing::Seen,
        };
        failure.explain(self.log.clone())
    }

    pub fn result(self, status: Status, hung: bool) -> TranscriptResult {
        TranscriptResult {
            status,
            note: self.note,
            hung,
            timing: self.program.timing(),
            drawn: self.drawn,
            has_ended: self.has_ended,
            progress: self.progress,
        }
    }
}
