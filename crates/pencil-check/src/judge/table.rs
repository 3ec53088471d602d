//! One game with a program: the conversation, and the evidence that it gives.

use anyhow::Result;

use super::CheckRef;
use crate::conversation::{self, Conversation, Pace, State, Timing};
use crate::findings::{Fault, Log};
use crate::visible;

/// The most lines of one reply that are read. Only a printing loop has more.
const MOST_LINES: usize = 500;

/// The game cannot go on. The table knows why.
pub struct Halt;

pub type Step<T = ()> = Result<T, Halt>;

/// A reply, as the judge reads it.
pub struct Heard {
    /// Trimmed, and without empty lines, a prompt sign or a stack trace.
    pub lines: Vec<String>,
    pub state: State,
    /// A crash, a broken limit or binary output, to complete "The program ...".
    pub mishap: Option<String>,
    pub crashed: bool,
}

impl Heard {
    pub fn waits(&self) -> bool {
        self.state == State::Waiting && self.mishap.is_none()
    }

    /// What a program that does not wait did instead.
    pub fn instead(&self) -> &str {
        self.mishap.as_deref().unwrap_or("ended")
    }

    pub fn last(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }
}

/// A fault in words: what happened, what should have, and how to mend it.
pub struct Complaint {
    summary: String,
    expected: String,
    hint: String,
}

pub fn complaint(
    summary: impl Into<String>,
    expected: impl Into<String>,
    hint: impl Into<String>,
) -> Complaint {
    Complaint {
        summary: summary.into(),
        expected: expected.into(),
        hint: hint.into(),
    }
}

/// An answer, as a sentence quotes it.
pub fn quoted(answer: &str) -> String {
    if answer.is_empty() {
        "an empty line".into()
    } else {
        format!("\"{}\"", visible::line(answer))
    }
}

#[derive(Debug, Default, Clone)]
pub struct Evidence {
    /// Checks that the program was seen to get right, at least once.
    pub upheld: Vec<CheckRef>,
    pub faults: Vec<(CheckRef, Fault)>,
    /// Replies that could not be understood.
    pub doubts: Vec<(CheckRef, Fault)>,
    /// Checks that ran into the shortened time limit, which proves nothing.
    pub cut_short: Vec<CheckRef>,
    /// By topic. One note of each topic is shown.
    pub notes: Vec<(String, String)>,
    pub hung: bool,
    pub timing: Timing,
}

impl Evidence {
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.doubts.is_empty() && self.cut_short.is_empty()
    }

    /// The fault or the doubt under `check`.
    pub fn against(&self, check: CheckRef) -> Option<&Fault> {
        self.faults
            .iter()
            .chain(&self.doubts)
            .find(|(found, _)| *found == check)
            .map(|(_, fault)| fault)
    }
}

pub struct Table<'a> {
    program: Box<dyn Conversation + 'a>,
    pace: Pace,
    log: Log,
    evidence: Evidence,
    /// The program's game is no longer ours, so further faults may be mere consequences.
    diverged: bool,
    error: Option<anyhow::Error>,
}

impl<'a> Table<'a> {
    pub fn new(program: Box<dyn Conversation + 'a>, pace: Pace) -> Self {
        Self {
            program,
            pace,
            log: Log::default(),
            evidence: Evidence::default(),
            diverged: false,
            error: None,
        }
    }

    /// `is_complete` tells the driver's fallback that the lines so far end in a prompt.
    pub fn listen(&mut self, is_complete: impl Fn(&[String]) -> bool) -> Step<Heard> {
        let reply = self
            .program
            .listen(&|output| is_complete(&readable(output)));
        let reply = self.attempt(reply)?;
        self.log.printed(&reply.output);
        self.evidence.hung |= reply.state.is_hang();
        let binary =
            conversation::is_binary(&reply.output).then(|| "printed binary data, not text".into());
        Ok(Heard {
            lines: readable(&reply.output),
            state: reply.state,
            mishap: reply.mishap().or(binary),
            crashed: reply.state.is_crash(&conversation::text(&reply.output)),
        })
    }

    pub fn answer(&mut self, answer: &str, is_complete: impl Fn(&[String]) -> bool) -> Step<Heard> {
        self.log.typed(answer.as_bytes());
        let typed = self.program.type_line(answer.as_bytes());
        self.attempt(typed)?;
        self.listen(is_complete)
    }

    pub fn end_input(&mut self) -> Step<Heard> {
        let ended = self.program.end_input();
        self.attempt(ended)?;
        self.listen(|lines| !lines.is_empty())
    }

    fn attempt<T>(&mut self, result: Result<T>) -> Step<T> {
        result.map_err(|error| {
            self.error = Some(error);
            Halt
        })
    }

    pub fn uphold(&mut self, check: CheckRef) {
        if !self.evidence.upheld.contains(&check) {
            self.evidence.upheld.push(check);
        }
    }

    /// Records a fault after which the game is still the same game.
    pub fn fault(&mut self, check: CheckRef, complaint: Complaint) {
        if self.diverged || self.evidence.against(check).is_some() {
            return;
        }
        if self.evidence.hung && self.pace == Pace::Hurried {
            return self.evidence.cut_short.push(check);
        }
        let [summary, expected, hint] = [complaint.summary, complaint.expected, complaint.hint]
            .map(|text| visible::block(&text, 1));
        let fault = Fault {
            expected: Some(expected),
            hint: Some(hint),
            ..self.log.fault(summary)
        };
        self.evidence.faults.push((check, fault));
    }

    /// The program's game is ours again, so faults count again.
    pub fn rejoin(&mut self) {
        self.diverged = false;
    }

    /// Records a fault after which the game can go on, but can only count in the program's favour.
    pub fn diverge(&mut self, check: CheckRef, complaint: Complaint) {
        self.fault(check, complaint);
        self.diverged = true;
    }

    pub fn stop(&mut self, check: CheckRef, complaint: Complaint) -> Halt {
        self.fault(check, complaint);
        Halt
    }

    /// The conversation so far, for a fault that can only be named later.
    pub fn account(&self, summary: String) -> Fault {
        self.log.fault(summary)
    }

    /// Records that the judge cannot tell `what`.
    pub fn doubt(&mut self, check: CheckRef, what: &str) -> Halt {
        if !self.diverged {
            self.evidence.doubts.push((
                check,
                self.log.fault(format!("the judge cannot tell {what}.")),
            ));
        }
        Halt
    }

    pub fn note(&mut self, topic: &str, text: impl AsRef<str>) {
        if !self.diverged && !self.evidence.notes.iter().any(|(noted, _)| noted == topic) {
            self.evidence
                .notes
                .push((topic.to_owned(), visible::block(text.as_ref(), 1)));
        }
    }

    /// Notes that the program says in other words what the exercise says as `theirs`.
    pub fn wording(&mut self, topic: &str, theirs: &str, lines: &[String]) {
        if let Some(line) = lines
            .first()
            .filter(|_| !lines.iter().any(|line| line == theirs))
        {
            self.note(
                topic,
                format!("Wording: {} for the exercise's \"{theirs}\".", quoted(line)),
            );
        }
    }

    /// Ends the program.
    pub fn leave(self) -> Result<Evidence> {
        let timing = self.program.timing();
        self.error.map_or(
            Ok(Evidence {
                timing,
                ..self.evidence
            }),
            Err,
        )
    }
}

fn readable(output: &[u8]) -> Vec<String> {
    let mut lines = conversation::lines(output);
    lines.truncate(MOST_LINES);
    let starts_trace = |line: &String| {
        line.contains("Traceback (most recent") || line.contains("Exception in thread")
    };
    lines.truncate(lines.iter().position(starts_trace).unwrap_or(lines.len()));
    if let Some(last) = lines.last_mut() {
        *last = conversation::without_prompt_sign(last)
            .trim_end_matches('>')
            .to_owned();
    }
    lines
        .iter()
        .map(|line| line.trim().to_owned())
        .filter(|line| !line.is_empty())
        .collect()
}
