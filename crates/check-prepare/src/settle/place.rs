//! A place in an example, which moves on as the solution prints what the example shows.

use check_model::conversation;
use check_transcripts::diff::as_expected;
use check_transcripts::transcript::Then;
use check_util::encoding;
use lazy_regex::{regex, regex_captures};

use crate::handout::Excerpt;

#[derive(Clone)]
pub struct Place<'a> {
    pub rest: &'a str,
    pub line: usize,
    /// The line at which the run begins.
    pub first_line: usize,
    /// Whether some of that line has been taken.
    is_within_line: bool,
    /// How many signs have been found as the solution printed them.
    pub agreed: usize,
    /// By how much the example's lines are indented more than the solution's.
    indent: Option<isize>,
    pub has_other_spaces: bool,
    pub is_after_an_answer: bool,
}

/// Where an example and the solution part.
#[derive(Debug, Clone, Default)]
pub struct Difference {
    pub line: usize,
    /// The handout's line, unless the example is over.
    pub shown: Option<String>,
    /// What the solution does, as in `prints: Hello`.
    pub done: String,
    pub printed: String,
    /// How much had agreed, with the start of this line.
    pub agreed: usize,
    pub is_after_an_answer: bool,
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

impl<'a> Place<'a> {
    pub fn start(excerpt: &'a Excerpt) -> Self {
        Self {
            rest: &excerpt.text,
            line: excerpt.line,
            first_line: excerpt.line,
            is_within_line: false,
            agreed: 0,
            indent: None,
            has_other_spaces: false,
            is_after_an_answer: false,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim().is_empty()
    }

    /// What is left of the line that it is in.
    pub fn current(&self) -> &'a str {
        self.rest.lines().next().unwrap_or("")
    }

    pub fn next_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |it| it.1);
        (self.line, self.is_within_line) = (self.line + 1, false);
    }

    pub fn skip_blanks(&mut self) {
        while !self.rest.is_empty() && self.current().trim().is_empty() {
            self.next_line();
        }
    }

    /// The solution has `done` something else than what comes next.
    pub fn difference(&self, done: String) -> Difference {
        let mut place = self.clone();
        place.skip_blanks();
        let shown = (!place.is_at_end()).then(|| place.current().trim_end().into());
        Difference {
            line: if shown.is_some() {
                place.line
            } else {
                self.line.saturating_sub(1).max(1)
            },
            shown,
            done,
            printed: String::new(),
            agreed: self.agreed,
            is_after_an_answer: self.is_after_an_answer,
        }
    }

    /// Moves past `output`. If the solution then `waits`, an answer may follow its last line.
    pub fn take(&mut self, output: &[u8], waits: bool) -> Result<(), Difference> {
        let mut lines = conversation::each_line(output).peekable();
        while let Some(printed) = lines.next() {
            self.skip_blanks();
            let shown = self.current();
            let near =
                String::from_utf8_lossy(&as_expected(printed.as_bytes(), shown.as_bytes(), 0.0))
                    .into_owned();
            let signs = squeezed(&near).chars().count();
            let mut ends = shown
                .char_indices()
                .filter(|it| !it.1.is_whitespace())
                .map(|(at, c)| at + c.len_utf8());
            let end = ends
                .nth(signs.saturating_sub(1))
                .filter(|_| waits && lines.peek().is_none())
                .unwrap_or(shown.len());
            if !self.agrees(&shown[..end], &near) {
                let same = squeezed(shown)
                    .chars()
                    .zip(squeezed(&near).chars())
                    .take_while(|it| it.0 == it.1)
                    .count();
                let done = format!("prints: {printed}");
                return Err(Difference {
                    printed,
                    agreed: self.agreed + same,
                    ..self.difference(done)
                });
            }
            (self.rest, self.is_within_line) = (&self.rest[end..], true);
            self.agreed += signs;
        }
        Ok(())
    }

    /// More or fewer spaces are no difference, but in a drawing.
    fn agrees(&mut self, shown: &str, printed: &str) -> bool {
        let indent = |text: &str| (text.len() - text.trim_start().len()) as isize;
        let shift = indent(shown) - indent(printed);
        let is_in_place = self.is_within_line || *self.indent.get_or_insert(shift) == shift;
        let is_same = is_in_place && shown.trim() == printed.trim();
        let is_text = printed.contains(char::is_alphanumeric);
        let agrees =
            is_same || (is_text && shown.split_whitespace().eq(printed.split_whitespace()));
        self.has_other_spaces |= agrees && !is_same;
        agrees
    }

    /// What may be typed here, the likeliest first, each with the place after it.
    pub fn answers(&self) -> Vec<(Then, Self)> {
        let mut below = self.clone();
        if self.is_within_line && self.current().trim().is_empty() {
            below.next_line();
        }
        let mut filled = below.clone();
        filled.skip_blanks();
        let mut after = filled.clone();
        after.next_line();
        after.is_after_an_answer = true;
        let written = filled.current().trim();
        if regex!(r"(?i)^[<\[(]?(?:\^[DZ]|ctrl[-+ ]?[dz]|eof)[>\])]?$").is_match(written) {
            return vec![(Then::EndInput, after)];
        }
        let typed = |text: &str| Then::Type(encoding::plain(text).into());
        let mut ways = vec![unmarked(written), written.into()];
        ways.dedup();
        ways.retain(|it| !written.is_empty() && conversation::untypable(it.as_bytes()).is_none());
        let mut answers = Vec::from_iter(ways.iter().map(|it| (typed(it), after.clone())));
        // An empty answer leaves a prompt with nothing after it, or an empty line.
        let mut after_empty = self.clone();
        after_empty.next_line();
        if self.current().trim().is_empty() && !self.rest.is_empty() {
            let is_likely = below.current().trim().is_empty();
            answers.insert(
                if is_likely { 0 } else { answers.len() },
                (typed(""), after_empty),
            );
        }
        if !below.is_within_line && self.is_after_an_answer {
            answers.push((Then::EndInput, below));
        }
        answers
    }
}

/// An answer without the signs and remarks by which its handout shows that it is typed.
fn unmarked(answer: &str) -> String {
    let remark = regex!(
        r"(?i)\s*(?:[\[<(](?:press )?(?:enter|return)[\]>)]|[↵⏎])$|\s+(?:<-+|←|(?:#|//) ).*$|\s*\((?:user|typed|input).*\)$"
    );
    let answer = remark.replace(answer, "");
    let answer = regex!(r"^>+\s*").replace(&answer, "");
    let inner = regex_captures!(
        r"^(?:\*\*(.+)\*\*|__(.+)__|`(.+)`|<[biu]>(.+)</[biu]>|<(-?[\d. ]+)>)$",
        &answer
    );
    inner.map_or(answer.to_string(), |(_, a, b, c, d, e)| {
        [a, b, c, d, e].concat()
    })
}
