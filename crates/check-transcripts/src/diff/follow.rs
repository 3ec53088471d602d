//! Takes one run of a program through a transcript, up to the first difference.

use anyhow::Result;
use check_model::SourceFacts;
use check_model::conversation::{Conversation, Exit, Reply, State, Timing};
use check_model::findings::{Log, Status};

use super::compare::Comparison;
use super::explain::Failure;
use super::line::Mode;
use crate::transcript::{Cursor, NamedTranscript, Then};

/// How one transcript went.
pub struct TranscriptResult {
    pub status: Status,
    pub note: Option<String>,
    pub hung: bool,
    pub timing: Timing,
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
        }
    }

    pub fn follow_main_program(mut self) -> Result<TranscriptResult> {
        let last = self.converse(State::Ended(Exit::Code(0)))?;
        let hung = last.reply.state.is_hang();
        let status = match last.is_right {
            true => Status::Passed,
            false => self.explain(last),
        };
        Ok(self.result(status, hung))
    }

    /// Compares each reply and types each answer, until the program or its call should be in the
    /// state `end`, or something differs.
    pub fn converse(&mut self, end: State) -> Result<LastReply<'a>> {
        let (named, mode, mut has_input) = (self.named, self.mode, true);
        loop {
            let from = &self.from;
            let compare = |output: &[u8], waits| Comparison::new(named, from, output, mode, waits);
            let mut reply = match has_input {
                true => {
                    (self.program).listen(&|output| compare(output, true).needs_no_more(output))?
                }
                false => self.program.listen_to_the_end()?,
            };
            let comparison = compare(&reply.output, has_input && reply.state == State::Waiting);
            if comparison.then() == Some(&Then::Wait) {
                reply.confirm_wait(self.program)?;
            }
            let is_right = match comparison.then() {
                _ if reply.unread => false,
                _ if comparison.has_left_example() => reply.failure().is_none(),
                None => false,
                Some(then) if then.reads() => reply.state == State::Waiting,
                Some(_) => reply.state == end,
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
        }
    }
}
