//! A fault or a question, with the conversation that shows it: repeats counted, and only its end kept.

use std::collections::VecDeque;

use check_util::sanitize;
use serde::{Deserialize, Serialize};

/// The most lines shown of a conversation, and of one reply.
const SHOWN: usize = 16;
const REPLY: usize = 10;

/// The most answers listed for replaying a fault.
const ANSWERS: usize = 200;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Fault {
    /// What happened, in a sentence.
    pub summary: String,
    /// The end of the conversation that shows it.
    pub conversation: Vec<LogLine>,
    /// The answers that replay it, from the start.
    pub answers: Vec<String>,
    /// What should have happened.
    pub expected: Option<String>,
    /// The line that was printed in place of `expected`.
    pub actual: Option<String>,
    pub hint: Option<String>,
    /// A hint for whoever wrote the transcript, which a student's report leaves out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_author: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub question: String,
    /// The end of the conversation that it is about, and the answers that replay it.
    pub conversation: Vec<LogLine>,
    pub answers: Vec<String>,
    /// What the student can do to be understood.
    pub advice: Option<String>,
    /// What whoever wrote the transcript can do, which a student's report leaves out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_author: Option<String>,
}

impl Fault {
    /// A question about the same conversation.
    pub fn as_question(&self, question: String) -> Question {
        Question {
            question,
            conversation: self.conversation.clone(),
            answers: self.answers.clone(),
            advice: None,
            for_author: self.for_author.clone(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    pub kind: LineKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineKind {
    Typed,
    Printed,
    /// A call of one of the program's functions.
    Call,
    /// Our words, for lines that were left out.
    Gap,
}

#[derive(Debug, Clone, Default)]
pub struct Log {
    /// The latest lines, and how many came before them.
    lines: VecDeque<LogLine>,
    earlier: usize,
    answers: Vec<String>,
}

impl Log {
    pub fn typed(&mut self, answer: &[u8]) {
        let text = sanitize::line(&String::from_utf8_lossy(answer));
        if self.answers.len() < ANSWERS {
            self.answers.push(text.clone());
        }
        self.push(LogLine {
            kind: LineKind::Typed,
            text,
        });
    }

    pub fn called(&mut self, call: &str) {
        self.push(LogLine {
            kind: LineKind::Call,
            text: sanitize::line(call),
        });
    }

    pub fn printed<T: AsRef<str> + PartialEq>(&mut self, lines: impl IntoIterator<Item = T>) {
        // Each line with how often it is repeated. Of a long reply, only the ends are kept.
        const FIRST: usize = REPLY - 4;
        let (mut runs, mut left_out): (Vec<(T, usize)>, usize) = (Vec::new(), 0);
        for line in lines {
            match runs.last_mut() {
                Some((last, times)) if *last == line => *times += 1,
                _ => runs.push((line, 1)),
            }
            while runs.len() > REPLY - usize::from(left_out > 0) {
                left_out += runs.remove(FIRST).1;
            }
        }
        for (index, (text, times)) in runs.into_iter().enumerate() {
            if index == FIRST && left_out > 0 {
                self.push(gap(format!("{left_out} more lines")));
            }
            let line = LogLine {
                kind: LineKind::Printed,
                text: sanitize::line(text.as_ref()),
            };
            self.push(line.clone());
            match times {
                1 => {}
                2 => self.push(line),
                _ => self.push(gap(format!("that line {times} times"))),
            }
        }
    }

    fn push(&mut self, line: LogLine) {
        self.lines.push_back(line);
        // A gap for one line would take as much room as the line.
        while self.lines.len() > SHOWN + usize::from(self.earlier == 0) {
            self.lines.pop_front();
            self.earlier += 1;
        }
    }

    /// A fault that this conversation shows.
    pub fn fault(&self, summary: String) -> Fault {
        let earlier = (self.earlier > 0).then(|| gap(format!("{} earlier lines", self.earlier)));
        Fault {
            summary,
            conversation: earlier
                .into_iter()
                .chain(self.lines.iter().cloned())
                .collect(),
            answers: self.answers.clone(),
            ..Fault::default()
        }
    }
}

fn gap(text: String) -> LogLine {
    LogLine {
        kind: LineKind::Gap,
        text,
    }
}

impl std::fmt::Display for LogLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.kind {
            LineKind::Typed if self.text.is_empty() => write!(f, "> (an empty line)"),
            LineKind::Typed => write!(f, "> {}", self.text),
            LineKind::Printed => f.write_str(&self.text),
            LineKind::Call => write!(f, ">>> {}", self.text),
            LineKind::Gap => write!(f, "[{}]", self.text),
        }
    }
}
