//! Starts a program's harness, and waits until that has loaded the program.

use anyhow::Result;

use crate::calls::{Answer, Signature};
use crate::conversation::{Conversation, Launch, Pace, Start, State, text};

/// A running harness, which waits for its first request.
pub struct Harness<'a> {
    pub run: Box<dyn Conversation + 'a>,
    pub functions: Vec<Signature>,
}

/// Why no function of a program can be called. Neither is known to be the student's fault.
pub enum CannotCall {
    /// It is a command, or in a language that has no harness. This says which.
    NoHarness(String),
    /// This happened while it was being loaded.
    NotLoaded(String),
}

impl<'a> Harness<'a> {
    pub fn start(program: &'a dyn Launch, pace: Pace) -> Result<Result<Self, CannotCall>> {
        Self::start_as(program, &Start::default(), pace)
    }

    pub fn start_as(
        program: &'a dyn Launch,
        start: &Start,
        pace: Pace,
    ) -> Result<Result<Self, CannotCall>> {
        let start = Start {
            is_harness: true,
            ..start.clone()
        };
        let mut run = match program.launch_as(&start, pace)? {
            Ok(run) => run,
            Err(reason) => return Ok(Err(CannotCall::NoHarness(reason))),
        };
        let reply = run.listen(&|_| false)?;
        let happened = match (reply.answer(), reply.state) {
            (Some(Answer::Loaded(functions)), _) => {
                let functions = functions.clone();
                return Ok(Ok(Self { run, functions }));
            }
            (Some(Answer::Raised(exception)), _) => exception.describe(),
            (_, State::Waiting) => "read input".into(),
            (_, state) => state.describe(&text(&reply.output)),
        };
        Ok(Err(CannotCall::NotLoaded(format!(
            "The program {happened} while it was being loaded without its main part."
        ))))
    }
}
