//! A game as a transcript, with each answer at the place where it was read.
//!
//! Finding those places needs no pause and no terminal. A game is repeatable, and an
//! overlong line stops it without a word on stdout. So a run on the first few answers
//! and such a line prints just what comes before the next read.

use std::fmt;

use super::programs::Program;
use super::run::{Run, lines};

/// A game, as far as its answers took it.
pub struct Conversation {
    /// Stdout, with `> x` where `x` was typed and a last `>` if the program waits.
    pub transcript: String,
    /// What was printed after the last answer.
    pub reply: String,
    /// The whole run, unless the program still waits.
    pub end: Option<Run>,
}

impl Program<'_> {
    /// Types each answer when it is asked for, until they run out or the program ends.
    pub fn talk(self, answers: &[&str]) -> Conversation {
        let mut transcript = String::new();
        let mut printed = String::new();
        let mut typed = 0;
        loop {
            let run = self.feed((lines(&answers[..typed]) + &"x".repeat(5000)).as_bytes());
            let reply = run.stdout.strip_prefix(&printed);
            let reply = reply.expect("a game should be repeatable").to_owned();
            transcript += &reply;

            let waits = run.stderr.contains("4096 bytes");
            if waits {
                transcript += &match answers.get(typed) {
                    None | Some(&"") => ">\n".to_owned(),
                    Some(answer) => format!("> {answer}\n"),
                };
            }
            if !waits || typed == answers.len() {
                return Conversation {
                    transcript,
                    reply,
                    end: (!waits).then_some(run),
                };
            }
            printed = run.stdout;
            typed += 1;
        }
    }
}

/// What is typed in a transcript. A last line `>` is a wait, and no answer.
pub fn answers_in(transcript: &str) -> Vec<&str> {
    let transcript = transcript.strip_suffix("\n>\n").unwrap_or(transcript);
    transcript.lines().filter_map(answer_in).collect()
}

/// The answer, if this line of a transcript is typed.
pub fn answer_in(line: &str) -> Option<&str> {
    line.strip_prefix("> ").or((line == ">").then_some(""))
}

impl fmt::Display for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.transcript)?;
        let Some(run) = &self.end else {
            return writeln!(f, "[waits]");
        };
        for line in run.stderr.lines() {
            writeln!(f, "{}", format!("[stderr] {line}").trim_end())?;
        }
        writeln!(f, "[exit {}]", run.code.expect("no signal should end it"))
    }
}
