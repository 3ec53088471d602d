//! Differences that are likely to come from how a handout writes its examples, and not from the program.

use check_model::conversation::{Exit, State};
use check_util::sanitize;
use lazy_regex::regex;

use super::compare::Expected;
use super::explain::Failure;
use super::line::{Mode, USUAL};
use crate::transcript::{Cursor, Then};

/// The next few printed lines, up to an answer.
fn upcoming(from: &Cursor) -> Vec<String> {
    let printed = from.clone().next_printed_lines();
    let lines = printed.filter_map(|printed| USUAL.line(printed.parts()));
    lines.take(5).map(|line| line.text()).collect()
}

fn is_heading(text: &str) -> bool {
    regex!(r"(?i)^\W*(?:example|sample|stage|another|(?:run|test|case) ?#?\d)|^#|^[$%] ")
        .is_match(text)
}

impl Failure<'_> {
    /// Whether the transcript may have been pasted from one. Calls are written for the checker.
    fn is_of_a_handout(&self) -> bool {
        self.named.exercise.is_none() && !self.named.transcript.has_calls
    }

    /// A question for review, if the program is right so far but reads, in a transcript that marks
    /// no answers. The second text tells the transcript's author what to do.
    pub fn unmarked(&self) -> Option<(String, String)> {
        let is_own = self.is_of_a_handout() && !self.named.transcript.marks_answers;
        // A `>` that follows no `:` or `?` is printed, as in `3 > 2`.
        let is_printed = self.rest_of_line().is_some_and(|it| it.starts_with('>'));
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
        if !self.is_of_a_handout() {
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
        if !self.is_of_a_handout() || self.reply.state != State::Waiting {
            return None;
        }
        let (is_unmarked, how) = (!self.named.transcript.marks_answers, self.how_to_mark());
        let stops_early = "If the example stops before the program does";
        Some(match self.comparison.place.expected {
            _ if is_unmarked && self.named.title.is_some() => format!(
                "If this block is no example of a whole run, label its fence, as in ```note. \
                 If it is one, it marks no answers. {how}"
            ),
            Expected::Then(Then::End) if self.comparison.actual.is_none() => {
                format!("{stops_early}, end it with a line that holds only >.")
            }
            Expected::Then(Then::End) => format!(
                "{stops_early}, put @version 2 above it, and end it with the lines @skip and >."
            ),
            _ if is_unmarked => format!("The transcript marks no answers. {how}"),
            _ => return None,
        })
    }

    fn how_to_mark(&self) -> String {
        let file = sanitize::escape(&sanitize::shell_word(&check_util::files::with_slashes(
            &self.named.file,
        )));
        let ending = self.named.title.as_ref().map_or("txt", |_| "md");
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
        let expected = self.comparison.expected()?.text();
        let rest = expected.strip_prefix(&self.comparison.actual()?.text())?;
        self.stops_inside_text().then(|| rest.trim().into())
    }

    fn unmarked_answer(&self) -> Option<String> {
        let (rest, how) = (sanitize::line(&self.rest_of_line()?), self.how_to_mark());
        let is_on_prompts_line = !self.reply.output.ends_with(b"\n") || rest.starts_with('>');
        (is_on_prompts_line && self.mode != Mode::Exact && rest.contains(char::is_alphanumeric))
            .then(|| format!("\"{rest}\" is an answer that is not marked as one. {how}"))
    }

    /// A first line that the program does not print and that reads like a heading.
    fn title(&self) -> Option<String> {
        let expected = upcoming(self.from);
        let actual = USUAL.lines(&self.reply.output).next().map(|it| it.0.text());
        let is_printed = |line: &String| actual.as_ref().is_some_and(|it| line.starts_with(it));
        let first = expected.first()?;
        if self.answered.is_some() || is_printed(first) {
            return None;
        }
        let what = first.find("$ ").map_or("a title", |_| "a command");
        let shown = sanitize::line(first);
        (expected.iter().any(is_printed) || is_heading(first))
            .then(|| format!("\"{shown}\" is {what} in the transcript. If so, delete it there."))
    }

    /// The program has ended well, and the transcript starts over.
    fn second_example(&self) -> Option<String> {
        let place = &self.comparison.place;
        let mut rest = vec![self.comparison.expected()?.text()];
        rest.extend(upcoming(&place.after).into_iter().take(2));
        let first = upcoming(&self.named.transcript.start());
        let opening = |line: &String| line.split([':', '?']).next().map(String::from);
        let opens_alike = |first| rest.iter().any(|line| opening(line) == opening(first));
        let starts_over = first.first().is_some_and(opens_alike);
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
            let text = sanitize::line(text);
            format!("\"{text}\" at line {number} is a comment. If so, delete it there.")
        };
        if let Some((answer, number)) = &self.answered
            && let Some(found) = remark.captures(&String::from_utf8_lossy(answer))
        {
            return Some(delete(&found[1], *number));
        }
        let expected = self.comparison.expected()?.text();
        let number = self.comparison.place.number;
        let actual = self.comparison.actual().map_or("".into(), |it| it.text());
        let rest = expected.strip_prefix(&actual).unwrap_or(&expected).trim();
        if regex!(r"^[\[(<]?(?:\.\.\.|…|\. \. \.)").is_match(rest) && rest == expected {
            return Some(format!(
                "line {number} stands for lines that are left out. If so, write @skip there, and @version 2 above."
            ));
        }
        let is_bracketed = regex!(r"^(?:\(\pL.* .*\)|\[\pL.* .*\]|<\pL.*>)$").is_match(rest);
        let is_remark = remark.find(rest).is_some_and(|found| found.start() == 0);
        (is_bracketed || is_remark).then(|| delete(rest, number))
    }
}
