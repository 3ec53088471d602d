//! Learns which text of a handout's example is typed, from where a right program waits.
//!
//! Only the instructor's own solution is played like this. If a student's program decided what is
//! an answer, one that only reads would pass.

use check_util::sanitize;
use lazy_regex::regex;

use super::line::{ComparedLine, USUAL};
use crate::transcript::{Item, Then, Transcript};

/// A prompt is looked for this many lines from where it should be.
const REACH: usize = 100;

/// A line of the example, with its number.
struct ExampleRow {
    what: What,
    number: usize,
}

enum What {
    Text(ComparedLine),
    Marked(Then),
    Skip,
}

/// The example, as far as it has not been played.
pub struct Example {
    rows: Vec<ExampleRow>,
    next: usize,
    /// Whether an answer has stood on its prompt's line.
    answers_in_line: bool,
    /// Where the solution and the example differ, in sentences.
    pub differences: Vec<String>,
}

impl Example {
    pub fn new(transcript: &Transcript) -> Self {
        let (mut rows, mut cursor) = (Vec::new(), transcript.start());
        loop {
            let (item, number) = cursor.read();
            let what = match item {
                Item::Then(Then::End | Then::Wait) => break,
                Item::Then(then) => Some(What::Marked(then)),
                Item::Skip => Some(What::Skip),
                Item::Printed(printed) => USUAL.line(printed.parts()).map(What::Text),
            };
            rows.extend(what.map(|what| ExampleRow { what, number }));
        }
        Self {
            rows,
            next: 0,
            answers_in_line: false,
            differences: Vec::new(),
        }
    }

    /// What the example does after `output`, at which the solution waits.
    pub fn answer(&mut self, output: &[u8]) -> Then {
        let mut lines: Vec<ComparedLine> = USUAL.lines(output).map(|(line, _)| line).collect();
        lines.pop_if(|line| line.bytes == b">");
        let Some(prompt) = lines.pop() else {
            return self.take_line();
        };
        let Some(at) = self.place_of(&prompt, lines.len()) else {
            // The example is over, or its next answer comes sooner.
            lines.push(prompt);
            let end = self.next + self.texts().count();
            self.compare(&lines, end, end == self.rows.len());
            return self.take_line();
        };
        self.compare(&lines, at, false);
        let (shown, own) = (self.text(at).unwrap_or_default(), prompt.text());
        let rest = rest_after(&shown, &own).unwrap_or_else(|| {
            // The prompts differ, so the example's ends where prompts do.
            let may_have_answer = !output.ends_with(b"\n") || own.ends_with([':', '?']);
            let end = shown.rfind([':', '?', '>']).filter(|_| may_have_answer);
            let end = end.map_or(shown.len(), |at| at + 1);
            if !matches!(&self.rows[at].what, What::Text(line) if USUAL.matches(line, &prompt)) {
                self.differ(at, Some(&shown[..end]), Some(&own));
            }
            &shown[end..]
        });
        self.next = at + 1;
        let answer = rest.trim().strip_prefix('>').unwrap_or(rest).trim();
        let is_marked = matches!(self.what(self.next), Some(What::Marked(_)));
        let is_pause = regex!(r"(?i)\b(?:press|hit) (?:the )?\W?(?:enter|return|any key)\W* to\b")
            .is_match(&own);
        let is_empty =
            rest.trim() == ">" || is_pause || (self.answers_in_line && !output.ends_with(b"\n"));
        if !answer.is_empty() {
            self.answers_in_line = true;
            typed(answer)
        } else if is_empty && !is_marked && self.next < self.rows.len() {
            Then::Type(Vec::new())
        } else {
            self.take_line()
        }
    }

    /// Compares the last output with the rest of the example.
    pub fn end(&mut self, output: &[u8]) {
        let lines: Vec<ComparedLine> = USUAL.lines(output).map(|(line, _)| line).collect();
        let end = self.next + self.texts().take(lines.len()).count();
        let skips = matches!(self.what(end), Some(What::Skip));
        self.compare(&lines, if skips { self.rows.len() } else { end }, false);
        if let Some(row) = self.rows.get(self.next) {
            self.differences.push(format!(
                "line {}: the solution has ended, and the example goes on. If a second example starts there, give it its own file",
                row.number
            ));
        }
    }

    /// The rows from here up to the next answer that is marked.
    fn texts(&self) -> impl Iterator<Item = &ExampleRow> {
        let rest = self.rows[self.next..].iter();
        rest.take_while(|row| !matches!(row.what, What::Marked(_)))
    }

    fn what(&self, at: usize) -> Option<&What> {
        self.rows.get(at).map(|row| &row.what)
    }

    fn text(&self, at: usize) -> Option<String> {
        match self.what(at)? {
            What::Text(line) => Some(line.text()),
            _ => None,
        }
    }

    /// The row of the example that has `prompt`, which the solution prints after so many lines.
    fn place_of(&self, prompt: &ComparedLine, lines_before: usize) -> Option<usize> {
        let (due, own) = (self.next + lines_before, prompt.text());
        let rows = self.next..self.next + self.texts().take(lines_before + REACH).count();
        let has_prompt = |at: &usize| {
            self.text(*at)
                .is_some_and(|it| rest_after(&it, &own).is_some())
        };
        // Where the wording differs, a third of the words may still be there.
        let words: Vec<&str> = own.split_whitespace().collect();
        let is_alike = |at: &usize| {
            let shown = self.text(*at).unwrap_or_default();
            let is_shown = |word: &&&str| shown.split_whitespace().any(|it| it == **word);
            words.len() > 2 && 3 * words.iter().filter(is_shown).count() >= words.len()
        };
        let distance = |at: &usize| at.abs_diff(due);
        let nearest = rows.clone().filter(has_prompt).min_by_key(distance);
        let nearest = nearest.or_else(|| rows.clone().filter(is_alike).min_by_key(distance));
        nearest.or(Some(due).filter(|due| rows.contains(due) && self.text(*due).is_some()))
    }

    /// The next row as an answer.
    fn take_line(&mut self) -> Then {
        let Some(row) = self.rows.get(self.next) else {
            return Then::Wait;
        };
        self.next += 1;
        match &row.what {
            What::Marked(then) => then.clone(),
            What::Text(line) => typed(&line.text()),
            What::Skip => self.take_line(),
        }
    }

    /// Notes the first difference between `lines` and the rows before `end`, and moves on to there.
    fn compare(&mut self, lines: &[ComparedLine], end: usize, may_stop_early: bool) {
        for index in 0..lines.len().max(end - self.next) {
            let at = self.next + index;
            match (self.what(at).filter(|_| at < end), lines.get(index)) {
                (Some(What::Text(shown)), Some(own)) if USUAL.matches(shown, own) => continue,
                (Some(What::Skip), _) => {}
                (None, _) if may_stop_early => {}
                (shown, own) => {
                    let shown = shown.and_then(|_| self.text(at));
                    self.differ(at, shown.as_deref(), own.map(ComparedLine::text).as_deref());
                }
            }
            break;
        }
        self.next = end;
    }

    fn differ(&mut self, at: usize, shown: Option<&str>, own: Option<&str>) {
        let row = self.rows.get(at).or(self.rows.last());
        let number = row.map_or(1, |row| row.number);
        let quoted = |text: Option<&str>| {
            text.map_or("nothing more".into(), |it| {
                format!("\"{}\"", sanitize::line(it))
            })
        };
        let (shown, own) = (quoted(shown), quoted(own));
        self.differences.push(format!(
            "line {number}: the example has {shown}, and the solution prints {own}"
        ));
    }
}

/// What follows `prompt` on a line that starts with it, however it is spaced.
fn rest_after<'a>(line: &'a str, prompt: &str) -> Option<&'a str> {
    let mut words = prompt.split_whitespace();
    let rest = words.try_fold(line, |rest, word| rest.trim_start().strip_prefix(word))?;
    let splits_a_word =
        prompt.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
    (!splits_a_word).then_some(rest)
}

fn typed(answer: &str) -> Then {
    let lower = answer.to_lowercase();
    match lower.replace(['<', '>', '[', ']', '(', ')'], "").as_str() {
        "^d" | "ctrl-d" | "ctrl+d" => Then::EndInput,
        _ => Then::Type(answer.into()),
    }
}
