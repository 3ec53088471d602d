//! A run that writes all that is typed and printed in it to the log, once it has ended.

use std::path::{Path, PathBuf};

use anyhow::Result;
use check_model::calls::{Answer, Message, Request};
use check_model::conversation::{Conversation, Reply, State, Timing};
use check_util::{log, sanitize};

use crate::os::Command;
use crate::run::Run;

/// Only a printing loop has more lines in one reply, or longer ones.
const MAX_LINES: usize = 200;
const WIDTH: usize = 2000;

pub struct Logged<'a> {
    run: Run<'a>,
    lines: Vec<String>,
    state: State,
    /// Whether the result of the latest call is looked at.
    wants_value: bool,
}

impl<'a> Logged<'a> {
    /// `title` says what the run is for.
    pub fn new(run: Run<'a>, title: &str, command: &Command) -> Self {
        let words = command.words.iter().map(|it| it.to_string_lossy());
        let words =
            words.map(|word| sanitize::escape(&sanitize::shell_word(&sanitize::clip(&word, 200))));
        let contained = command.sandbox.as_ref().map_or("", |_| ", contained");
        let heading = format!("{title}{contained}: {}", Vec::from_iter(words).join(" "));
        Self {
            run,
            lines: vec![heading],
            state: State::Waiting,
            wants_value: false,
        }
    }

    fn add(&mut self, label: &str, text: &[u8]) {
        let text = sanitize::clip(&sanitize::escape_bytes(text), WIDTH);
        self.lines.push(format!("  {label:<7} | {text}"));
    }
}

impl Conversation for Logged<'_> {
    fn listen(&mut self, is_complete: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        let reply = self.run.listen(is_complete)?;
        let mut lines = reply.output.split_inclusive(|byte| *byte == b'\n');
        for line in lines.by_ref().take(MAX_LINES) {
            self.add("printed", line.strip_suffix(b"\n").unwrap_or(line));
        }
        if let more @ 1.. = lines.count() {
            let more = sanitize::count(more, "line");
            self.lines.push(format!("  ... and {more} more"));
        }
        for message in &reply.messages {
            if let Message::Drew(_, range) = message {
                let range = range.map_or("a fraction".into(), |it| format!("one of {it}"));
                self.add("drew", range.as_bytes());
            }
        }
        match reply.answer() {
            Some(Answer::Returned(value)) if self.wants_value => {
                self.add("gave", value.to_string().as_bytes())
            }
            Some(Answer::Raised(exception)) => self.add("raised", exception.text.as_bytes()),
            None | Some(Answer::Loaded(_) | Answer::Returned(_)) => {}
            Some(_) => self.add("failed", b"nothing in the program takes this call"),
        }
        self.state = reply.state;
        Ok(reply)
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        self.add("called", request.to_string().as_bytes());
        self.wants_value = request.wants_value;
        self.run.send(request)
    }

    fn type_line(&mut self, line: &[u8]) -> Result<()> {
        self.add("typed", line);
        self.run.type_line(line)
    }

    fn end_input(&mut self) -> Result<()> {
        self.add("Ctrl-D", b"");
        self.run.end_input()
    }

    fn files_left(&mut self, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.run.files_left(is_wanted)
    }

    fn timing(&self) -> Timing {
        self.run.timing()
    }
}

impl Drop for Logged<'_> {
    fn drop(&mut self) {
        let end = match self.state {
            State::Waiting | State::Answered => {
                "was still waiting when the checker had seen enough".into()
            }
            state => state.describe(""),
        };
        log::add_if_on(&format!("{}\n  It {end}.", self.lines.join("\n")));
    }
}
