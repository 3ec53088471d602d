//! Differences that are likely to come from how a handout writes its examples, and not from the program.

use check_model::conversation::{Exit, State};
use check_util::sanitize;
use lazy_regex::regex;

use super::compare::Expected;
use super::explain::Failure;
use super::line::{ComparedLine, Mode, USUAL};
use crate::transcript::{Cursor, Then};

/// The next few printed lines, up to an answer.
fn upcoming(from: &Cursor) -> Vec<String> {
    let printed = from.clone().printed();
    let lines = printed.filter_map(|printed| USUAL.line(printed.parts()));
    lines.take(5).map(|line| line.text()).collect()
}

fn is_heading(text: &str) -> bool {
    regex!(r"(?i)^\W*(?:example|sample|stage|another|(?:run|test|case) ?#?\d)|^#|^[$%] ")
        .is_match(text)
}

impl Failure<'_> {
    /// What to ask, if the program is right so far and reads in a transcript that marks no answer.
    /// With it comes what the transcript's author can do.
    pub fn unmarked(&self) -> Option<(String, String)> {
        let is_own = self.named.exercise.is_none() && !self.named.transcript.marks_answers;
        // A `>` that follows no `:` or `?` is printed, as in `3 > 2`.
        let is_printed = self
            .rest_of_line()
            .is_some_and(|rest| rest.starts_with('>'));
        (is_own && self.stops_inside_text() && !is_printed).then(|| {
            let line = self.comparison.place.number;
            (
                format!("Is the program meant to read at line {line}?"),
                format!("The transcript marks no answers. {}", self.how_to_mark()),
            )
        })
    }

    /// A hint for the transcript's author.
    pub fn cause(&self) -> Option<String> {
        if self.named.exercise.is_some() {
            return None;
        }
        let cause = (self.title())
            .or_else(|| self.second_example())
            .or_else(|| self.comment())
            .or_else(|| self.unmarked_answer())?;
        Some(format!("The likely cause: {cause}"))
    }

    /// A hint for the transcript's author, where the program may just as well be at fault.
    pub fn possible_cause(&self) -> Option<String> {
        let waits = self.reply.state == State::Waiting;
        let hint = match self.comparison.place.expected {
            _ if self.named.exercise.is_some() => return None,
            _ if self.named.title.is_some() && !self.named.transcript.marks_answers && waits => {
                let label =
                    "If this block is no example of a whole run, label its fence, as in ```note.";
                return Some(format!(
                    "{label} If it is one, it marks no answers. {}",
                    self.how_to_mark()
                ));
            }
            Expected::Then(Then::End) if waits && self.comparison.actual.is_none() => {
                "If the example stops before the program does, end it with a line that holds only >."
            }
            Expected::Then(Then::End) if waits => {
                "If the example stops before the program does, put @version 2 above it, and end it with the lines @skip and >."
            }
            _ if waits && !self.named.transcript.marks_answers => {
                return Some(format!(
                    "The transcript marks no answers. {}",
                    self.how_to_mark()
                ));
            }
            _ => return None,
        };
        Some(hint.into())
    }

    fn how_to_mark(&self) -> String {
        let file = sanitize::escape(&sanitize::shell_word(&self.named.file.to_string_lossy()));
        let ending = if self.named.title.is_some() {
            "md"
        } else {
            "txt"
        };
        format!(
            "To mark them, run: pencil-check record --like {file} -- YOUR_SOLUTION > marked.{ending}"
        )
    }

    /// Whether the program waits before a line of the transcript, or in the middle of one.
    fn stops_inside_text(&self) -> bool {
        let is_inside = match (self.comparison.expected(), &self.comparison.actual) {
            (Some(_), None) => true,
            (Some(expected), Some((actual, start))) => {
                expected.text().starts_with(&actual.text())
                    && USUAL.lines(&self.reply.output[*start..]).nth(1).is_none()
            }
            (None, _) => false,
        };
        is_inside && self.reply.state == State::Waiting
    }

    /// What the expected line has after the prompt at which the program waits.
    fn rest_of_line(&self) -> Option<String> {
        let (actual, _) = self
            .comparison
            .actual
            .as_ref()
            .filter(|_| self.stops_inside_text())?;
        Some(
            self.comparison
                .expected()?
                .text()
                .strip_prefix(&actual.text())?
                .trim()
                .into(),
        )
    }

    fn unmarked_answer(&self) -> Option<String> {
        let rest = sanitize::line(&self.rest_of_line()?);
        let is_on_prompts_line = !self.reply.output.ends_with(b"\n") || rest.starts_with('>');
        (is_on_prompts_line && self.mode != Mode::Exact && rest.contains(char::is_alphanumeric))
            .then(|| {
                format!(
                    "\"{rest}\" is an answer that is not marked as one. {}",
                    self.how_to_mark()
                )
            })
    }

    /// A first line that the program does not print and that reads like a heading.
    fn title(&self) -> Option<String> {
        let expected = upcoming(self.from);
        let actual = USUAL
            .lines(&self.reply.output)
            .next()
            .map(|(line, _)| line.text());
        let is_printed = |line: &String| {
            actual
                .as_ref()
                .is_some_and(|actual| line.starts_with(actual))
        };
        let first = expected
            .first()
            .filter(|first| self.answered.is_none() && !is_printed(first))?;
        (expected.iter().any(is_printed) || is_heading(first)).then(|| {
            let what = if first.contains("$ ") {
                "a command"
            } else {
                "a title"
            };
            format!(
                "\"{}\" is {what} in the transcript. If so, delete it there.",
                sanitize::line(first)
            )
        })
    }

    /// The program has ended well, and the transcript starts over.
    fn second_example(&self) -> Option<String> {
        let place = &self.comparison.place;
        let mut rest = vec![self.comparison.expected()?.text()];
        rest.extend(upcoming(&place.after).into_iter().take(2));
        let first = upcoming(&self.named.transcript.start());
        let opening = |line: &String| line.split([':', '?']).next().map(String::from);
        let starts_over = first
            .first()
            .is_some_and(|first| rest.iter().any(|line| opening(line) == opening(first)));
        let has_ended =
            self.reply.state == State::Ended(Exit::Code(0)) && self.comparison.actual.is_none();
        let has_begun = self.answered.is_some() || !self.reply.output.is_empty();
        (has_ended && has_begun && (starts_over || is_heading(&rest[0]))).then(|| {
            format!("a second example starts at line {}. If so, give each its own file or fenced block.", place.number)
        })
    }

    fn comment(&self) -> Option<String> {
        let remark = regex!(r"(?:^|\s)((?:#|//|<-+|←|/\*)\s*\pL.*)");
        let delete = |text: &str, number| {
            format!(
                "\"{}\" at line {number} is a comment. If so, delete it there.",
                sanitize::line(text)
            )
        };
        if let Some((answer, number)) = &self.answered
            && let Some(found) = remark.captures(&String::from_utf8_lossy(answer))
        {
            return Some(delete(&found[1], *number));
        }
        let (expected, number) = (
            self.comparison.expected()?.text(),
            self.comparison.place.number,
        );
        let actual = self
            .comparison
            .actual
            .as_ref()
            .map(|(line, _)| ComparedLine::text(line))
            .unwrap_or_default();
        let rest = expected.strip_prefix(&actual).unwrap_or(&expected).trim();
        if regex!(r"^[\[(<]?(?:\.\.\.|…|\. \. \.)").is_match(rest) && rest == expected {
            return Some(format!(
                "line {number} stands for lines that are left out. If so, write @skip there, and @version 2 above."
            ));
        }
        let is_aside = regex!(r"^(?:\(\pL.* .*\)|\[\pL.* .*\]|<\pL.*>)$").is_match(rest);
        let is_remark = remark.find(rest).is_some_and(|found| found.start() == 0);
        (is_aside || is_remark).then(|| delete(rest, number))
    }
}
