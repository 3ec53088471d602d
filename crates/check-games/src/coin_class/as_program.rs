//! A class that the harness calls, as a program that reads its coins and its rounds and then plays.

use anyhow::{Result, bail};
use check_model::calls::{Action, Answer, Request, Value};
use check_model::conversation::{Conversation, Exit, Launch, Pace, Reply, State, Timing};
use check_model::{CannotCall, Harness};

/// The variables that hold the first two answers, and the object that the calls make.
pub const SETTINGS: [&str; 2] = ["coins", "rounds"];
pub const GAME: &str = "game";

pub struct ClassAsProgram<'a> {
    pub program: &'a dyn Launch,
    /// The last one plays the game.
    pub calls: &'a [Request],
}

struct ClassRun<'a> {
    run: Box<dyn Conversation + 'a>,
    calls: &'a [Request],
    settings: Vec<String>,
    has_begun: bool,
}

impl Launch for ClassAsProgram<'_> {
    fn launch(&self, pace: Pace) -> Result<Box<dyn Conversation + '_>> {
        // No code of the student's runs while Java's harness loads, so it fails only by our fault.
        match Harness::start(self.program, pace)? {
            Ok(harness) => Ok(Box::new(ClassRun {
                run: harness.run,
                calls: self.calls,
                settings: Vec::new(),
                has_begun: false,
            })),
            Err(CannotCall::NoHarness(reason) | CannotCall::NotLoaded(reason)) => bail!(reason),
        }
    }
}

/// The requests that start a game with these settings. The last one plays it.
pub fn requests(settings: &[String], calls: &[Request]) -> Vec<Request> {
    let set = |(name, number): (&&str, &String)| {
        Request::of(Action::Value(Value::Whole(number.clone()))).kept_in(name)
    };
    let settings = SETTINGS.iter().zip(settings).map(set);
    settings.chain(calls.iter().cloned()).collect()
}

impl Conversation for ClassRun<'_> {
    fn listen(&mut self, is_complete: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        if let Some(question) = ["Coins:\n", "Rounds:\n"].get(self.settings.len()) {
            return Ok(Reply::new(question.as_bytes().into(), State::Waiting));
        } else if std::mem::replace(&mut self.has_begun, true) {
            return as_programs_reply(self.run.listen(is_complete)?);
        }
        let mut last = Reply::new(Vec::new(), State::Waiting);
        for request in requests(&self.settings, self.calls) {
            self.run.send(&request)?;
            let earlier = last.output;
            last = self.run.listen(is_complete)?;
            last.output.splice(..0, earlier);
            if last.state == State::Waiting && request.variable.is_some() {
                bail!("the class reads input before playGame is called, so try it by hand");
            } else if !matches!(last.answer(), Some(Answer::Returned(_))) {
                break;
            }
        }
        as_programs_reply(last)
    }

    fn type_line(&mut self, line: &[u8]) -> Result<()> {
        if self.has_begun {
            return self.run.type_line(line);
        }
        self.settings.push(String::from_utf8_lossy(line).into());
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        self.run.end_input()
    }

    fn timing(&self) -> Timing {
        self.run.timing()
    }
}

/// The end of `playGame` as the end of a program, which prints any text that was returned.
fn as_programs_reply(mut reply: Reply) -> Result<Reply> {
    let (last_words, code) = match reply.answer() {
        None => return Ok(reply),
        Some(Answer::Returned(Value::Text(result))) => (format!("\n{result}\n"), 0),
        Some(Answer::Returned(_)) => (String::new(), 0),
        Some(Answer::Raised(exception)) => {
            let place = lazy_regex::regex!(r"line (\d+) of (.*)")
                .replace(&exception.place, "\tat ($2:$1)\n");
            (
                format!("Exception in thread \"main\" {}\n{place}", exception.text),
                1,
            )
        }
        Some(_) => {
            bail!("the judge could not make the class and call its playGame, so try it by hand")
        }
    };
    reply.output.extend(last_words.bytes());
    reply.state = State::Ended(Exit::Code(code));
    Ok(reply)
}
