//! One call of `getNumber` or `nextTurn`, in which a player chooses a move.

use anyhow::Result;
use check_model::Harness;
use check_model::calls::{Answer, Message, Request, Signature, Value};
use check_model::conversation::{Launch, Pace, State, Timing, text};
use check_model::findings::Log;

use super::function::Argument;

const PLAYER: &str = "Zelda";

/// The move is typed again for each read, since some are only pauses. After so many it is given up.
const MAX_READS: usize = 5;

#[derive(Clone, Copy)]
pub struct Trial {
    pub pile: u64,
    pub take: u64,
    /// A wrong move, and how often it is typed before the right one.
    pub wrong: (u64, usize),
}

pub struct Seen {
    pub trial: Trial,
    /// As in `getNumber("Zelda", 9)`.
    pub call: String,
    pub end: End,
    pub reads: usize,
    /// The functions that were on the stack at any read, unless the harness saw no read.
    pub readers: Option<Vec<String>>,
    pub log: Log,
}

pub enum End {
    Returned(Value),
    /// The function ended the whole program.
    Exited,
    /// Anything else, to follow the call in a sentence.
    Other {
        happened: String,
        hung: bool,
    },
}

/// Makes all calls in one process, for as long as each comes back.
pub struct Caller<'a> {
    program: &'a dyn Launch,
    harness: Option<Harness<'a>>,
    pub functions: Vec<Signature>,
    pub used_fallback: bool,
}

impl<'a> Caller<'a> {
    pub fn new(program: &'a dyn Launch, harness: Harness<'a>) -> Self {
        Self {
            program,
            functions: harness.functions.clone(),
            harness: Some(harness),
            used_fallback: false,
        }
    }

    pub fn call(&mut self, name: &str, arguments: &[Argument], trial: Trial) -> Result<Seen> {
        let value = |argument: &Argument| match argument {
            Argument::Name => Value::Text(PLAYER.into()),
            Argument::Pile => Value::whole(trial.pile),
            Argument::One => Value::whole(1),
        };
        let request = Request::call(None, name, arguments.iter().map(value).collect());
        let other = |happened: &str, hung| End::Other {
            happened: happened.into(),
            hung,
        };
        let mut seen = Seen {
            trial,
            call: request.to_string(),
            end: other("could not be called", false),
            reads: 0,
            readers: None,
            log: Log::default(),
        };
        let harness = match self.harness.take() {
            Some(harness) => Ok(harness),
            None => Harness::start(self.program, Pace::Patient)?,
        };
        let Ok(mut harness) = harness else {
            return Ok(seen);
        };
        seen.log.called(&seen.call);
        harness.run.send(&request)?;
        let reply = loop {
            let reply = harness.run.listen(&|_| true)?;
            seen.log.printed(reply.shown_lines());
            for message in &reply.messages {
                if let Message::Reading(stack) = message {
                    seen.readers.get_or_insert_default().extend(stack.clone());
                }
            }
            let (wrong, times) = trial.wrong;
            if reply.state != State::Waiting || seen.reads == times + MAX_READS {
                break reply;
            }
            let answer = if seen.reads < times {
                wrong
            } else {
                trial.take
            }
            .to_string();
            seen.log.typed(answer.as_bytes());
            harness.run.type_line(answer.as_bytes())?;
            seen.reads += 1;
        };
        let timing = harness.run.timing();
        self.used_fallback |= timing != Timing::Seen;
        seen.end = match (reply.answer(), reply.state) {
            _ if timing == Timing::Early => other("paused, and was given a move too early", false),
            (Some(Answer::Returned(value)), _) => End::Returned(value.clone()),
            (Some(Answer::Raised(exception)), _) => other(&exception.describe(), false),
            (Some(Answer::NeedsObject(class)), _) => other(
                &format!("needs a {class}, which cannot be made without arguments"),
                false,
            ),
            (Some(_), _) => seen.end,
            (None, State::Waiting) => other(&format!("does not accept {}", trial.take), false),
            (None, State::Ended(_)) if reply.failure().is_none() => End::Exited,
            (None, state) => other(&state.describe(&text(&reply.output)), state.is_stopped()),
        };
        self.harness = Some(harness).filter(|_| matches!(seen.end, End::Returned(_)));
        Ok(seen)
    }
}

impl Seen {
    /// What it returned, as a number, whatever its type.
    pub fn number(&self) -> Option<f64> {
        match &self.end {
            End::Returned(Value::Text(text)) => text.trim().parse().ok(),
            End::Returned(value) => value.number(),
            _ => None,
        }
    }

    pub fn hung(&self) -> bool {
        matches!(self.end, End::Other { hung: true, .. })
    }

    /// What the call did, as a sentence.
    pub fn summary(&self) -> String {
        let happened = match &self.end {
            End::Returned(Value::Null) => "returned nothing".into(),
            End::Returned(value) => format!("returned {value}"),
            End::Exited => "ended the whole program".into(),
            End::Other { happened, .. } => happened.clone(),
        };
        check_util::sanitize::block(&format!("{} {happened}.", self.call), 1)
    }
}
