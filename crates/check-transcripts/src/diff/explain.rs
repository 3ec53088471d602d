//! Puts the first difference into words for a first-year student.

use check_model::SourceFacts;
use check_model::calls::Answer;
use check_model::conversation::{self, Exit, LimitExceeded, Reply, State};
use check_model::findings::{Fault, Log, Question, Status};
use check_util::sanitize;

use super::compare::{Comparison, Expected};
use super::line::{ComparedLine, Mode};
use crate::built_in::BuiltIn;
use crate::transcript::{Cursor, ExitCode, NamedTranscript, Outcome, Then};

/// How much of a long line is shown before and after the difference.
const BEFORE: usize = 45;
const AFTER: usize = 40;

pub struct Failure<'a> {
    pub named: &'a NamedTranscript,
    /// Where the step at which it failed begins, and the answer before it with its line.
    pub from: &'a Cursor<'a>,
    pub answered: Option<(Vec<u8>, usize)>,
    pub mode: Mode,
    pub reply: &'a Reply,
    pub comparison: Comparison<'a>,
    /// The program's waiting was inferred, not seen.
    pub inferred: bool,
    pub source: &'a dyn SourceFacts,
}

impl Failure<'_> {
    /// `log` holds the conversation before this step.
    pub fn explain(&self, mut log: Log) -> Status {
        let settings = || self.other_settings().map(|it| (it.0.into(), it.1.into()));
        let Some((question, cure)) = self.unmarked().or_else(settings) else {
            return Status::Failed(self.fault(log));
        };
        log.printed(self.reply.shown_lines());
        Status::Unsure(Question {
            for_author: Some(cure),
            ..log.fault(String::new()).as_question(question)
        })
    }

    fn fault(&self, mut log: Log) -> Fault {
        let comparison = &self.comparison;
        let (expected, number) = (comparison.expected(), comparison.place.number);
        let actual = comparison.actual();
        let should_end =
            matches!(&comparison.place.expected, Expected::Then(then) if !then.reads());
        let (subject, end, call_ending) = match self.named.transcript.has_calls {
            true if matches!(
                comparison.place.expected,
                Expected::Then(Then::Outcome(Outcome::Raises(_)))
            ) =>
            {
                ("call", "raise an exception", "(an exception)")
            }
            true => ("call", "return", "(the call returns)"),
            false => ("program", "end", ""),
        };
        let binary = actual.is_some() && conversation::is_binary(&self.reply.output);
        let (exit, state) = (self.named.transcript.conditions.exit, self.reply.state);
        // Where another exit code than 0 is due, only a stack trace shows a crash.
        let has_given_up = exit != ExitCode::default()
            && !state.is_stopped()
            && !state.is_crash(&conversation::text(&self.reply.output));
        let ending = match exit {
            ExitCode::Is(code) => format!("(the program ends, with exit code {code})"),
            ExitCode::NotZero => "(the program ends, with an exit code other than 0)".into(),
            ExitCode::Any => "(the program ends)".into(),
        };
        let failure = match (self.reply.failure().filter(|_| !has_given_up), binary) {
            (Some(failure), true) => Some(format!("printed binary data, not text, and {failure}")),
            (None, true) => Some("printed binary data, not text".into()),
            (failure, false) => failure,
        };

        match comparison.actual {
            Some((_, start)) if failure.is_none() => {
                log.printed(conversation::each_line(&self.reply.output[..start]))
            }
            _ => log.printed(self.reply.shown_lines()),
        }
        let should = if should_end { end } else { "read an answer" };
        let own_code = match state {
            State::Ended(Exit::Code(code)) if should_end && has_given_up => Some(code),
            _ => None,
        };
        let happened = match (failure, expected, actual) {
            (Some(failure), ..) => failure,
            (None, Some(expected), Some(actual)) => match counted(expected, actual) {
                Some((expected, actual)) => {
                    let bar = self.named.exercise.map_or("bar", BuiltIn::bar);
                    format!("drew {}, expected {expected}", sanitize::count(actual, bar))
                }
                None => "printed something else".into(),
            },
            (None, None, Some(_)) => format!("printed more, where it should {should}"),
            (None, Some(_), None) => format!("{}, where it should print a line", self.state()),
            _ => match own_code {
                Some(code) => format!("ended with exit code {code}"),
                None if self.reply.unread => "ended without reading the last answer".into(),
                None => format!("{}, where it should {should}", self.state()),
            },
        };
        let no_line = match should_end {
            true if call_ending.is_empty() => &ending,
            true => call_ending,
            false => "(the program waits for input)",
        };
        let (expected, actual) = match (expected, actual) {
            (Some(expected), Some(actual)) => {
                let (expected, actual) = side_by_side(expected, actual, self.mode);
                (expected, Some(actual))
            }
            _ => (expected.map_or(no_line.into(), alone), actual.map(alone)),
        };
        Fault {
            expected: Some(expected),
            actual,
            hint: self.misplaced(),
            for_author: self.hint_for_author(),
            ..log.fault(format!("Line {number}: the {subject} {happened}."))
        }
    }

    fn state(&self) -> String {
        let state = self.reply.state.describe("");
        if let Some(Answer::Raised(exception)) = self.reply.answer() {
            exception.describe()
        } else if self.inferred && self.reply.state == State::Waiting {
            state + " or hangs asleep"
        } else if self.named.transcript.has_calls && matches!(self.reply.state, State::Ended(_)) {
            state + " the whole program"
        } else {
            state
        }
    }

    /// What may be wrong with the transcript, or with the way in which it is compared.
    fn hint_for_author(&self) -> Option<String> {
        if let State::Stopped(LimitExceeded::Loop(_) | LimitExceeded::Sleep(_)) = self.reply.state {
            return Some("If it is only slow, raise --time-limit.".into());
        }
        (self.forgiving_flag())
            .or_else(|| self.cause())
            .or_else(|| self.possible_cause().filter(|_| self.misplaced().is_none()))
    }

    fn forgiving_flag(&self) -> Option<String> {
        let comparison = &self.comparison;
        if comparison.then().is_some() {
            return None;
        }
        let is_blank = |line: &ComparedLine| line.bytes.trim_ascii().is_empty();
        let forgives = |mode| {
            let waits = self.reply.state == State::Waiting;
            let other = Comparison::new(self.named, self.from, &self.reply.output, mode, waits);
            comparison.expected().is_some_and(is_blank)
                || comparison.actual().is_some_and(is_blank)
                || other.then().is_some()
                || (other.place.number > comparison.place.number && comparison.expected().is_some())
        };
        match self.mode {
            Mode::Exact if forgives(Mode::Normal) => {
                Some("Without --exact, this difference is forgiven.".into())
            }
            Mode::Exact | Mode::Normal if forgives(Mode::Loose) => {
                Some("--loose forgives this difference.".into())
            }
            _ => None,
        }
    }

    /// Explains text that is on the wrong side of a read.
    fn misplaced(&self) -> Option<String> {
        let comes_next = |line: &ComparedLine| {
            let printed = self.comparison.place.after.clone().next_printed_lines();
            let mut lines = printed.map(|printed| conversation::lines(&printed.bytes));
            lines.find(|lines| !lines.is_empty()) == Some(conversation::lines(&line.bytes))
        };
        match (self.comparison.expected(), &self.comparison.actual) {
            (Some(_), None) if self.reply.state == State::Waiting => {
                Some("Print this line, and flush it, before reading.".into())
            }
            (None, Some((line, _))) if comes_next(line) => {
                Some("This line belongs after the answer: read first, then print it.".into())
            }
            _ => None,
        }
    }
}

/// Two rows of bars, by their lengths.
fn counted(expected: &ComparedLine, actual: &ComparedLine) -> Option<(usize, usize)> {
    let bars = |line: &ComparedLine| sanitize::bars(str::from_utf8(&line.bytes).ok()?.trim_end());
    let (expected, actual) = (bars(expected)?, bars(actual)?);
    (expected != actual).then_some((expected, actual))
}

pub fn alone(line: &ComparedLine) -> String {
    let bytes = line.content();
    match sanitize::escape_bytes(&bytes[..bytes.len().min(1 << 21)]) {
        text if text.is_empty() => "(an empty line)".into(),
        text => sanitize::line(&mark_trailing_spaces(&text)),
    }
}

/// Both lines with their invisible characters shown, and cut around their first difference.
pub fn side_by_side(
    expected: &ComparedLine,
    actual: &ComparedLine,
    mode: Mode,
) -> (String, String) {
    let is_blank = |line: &ComparedLine| line.bytes == b"\n";
    if counted(expected, actual).is_some() || is_blank(expected) || is_blank(actual) {
        return (alone(expected), alone(actual));
    }
    let both_end =
        mode == Mode::Exact && expected.bytes.ends_with(b"\n") && actual.bytes.ends_with(b"\n");
    let [expected, actual] = [expected, actual].map(|line| {
        let bytes = &line.bytes[..line.bytes.len() - usize::from(both_end)];
        mark_trailing_spaces(&sanitize::escape_bytes(bytes))
    });
    let pairs = expected.chars().zip(actual.chars());
    let same = pairs.take_while(|(a, b)| a == b).count();
    // Letters of two alphabets can look alike, as can an accent and its combining form.
    let is_ascii_there = |text: &str| text.chars().nth(same).is_none_or(|c| c.is_ascii());
    let differs_in_ascii = is_ascii_there(&expected) && is_ascii_there(&actual);
    let window = |text: &str| {
        let skipped = same.saturating_sub(BEFORE);
        let rest = String::from_iter(text.chars().skip(skipped).take(BEFORE + AFTER + 1));
        let dots = if skipped > 0 { "..." } else { "" };
        let shown = format!("{dots}{}", sanitize::clip(&rest, BEFORE + AFTER));
        match text.chars().nth(same) {
            Some(c) if !differs_in_ascii => format!("{shown}  ({c} is U+{:04X})", c as u32),
            _ => shown,
        }
    };
    (window(&expected), window(&actual))
}

fn mark_trailing_spaces(text: &str) -> String {
    let content = text.trim_end_matches(' ');
    format!("{content}{}", "·".repeat(text.len() - content.len()))
}
