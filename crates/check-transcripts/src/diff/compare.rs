//! One reply of a program against the transcript, from a place in it up to the next read.
//!
//! Both are read a line at a time. After `@skip` several places in the transcript may fit the
//! output so far, and all of them are followed together.

use std::rc::Rc;

use super::line::{ComparedLine, Leniency, Mode, TAB_WIDTHS, with_spaces};
use super::loose::Slope;
use crate::built_in::{BuiltIn, FreeChoice};
use crate::free_prompts::Step;
use crate::transcript::{Cursor, Item, NamedTranscript, Printed, Then};

/// A place in the transcript: a line that is expected, or what comes after the lines.
#[derive(Clone)]
pub struct Waypoint<'a> {
    pub expected: Expected,
    /// Its line in the transcript.
    pub number: usize,
    pub after: Cursor<'a>,
    follows_skip: bool,
}

impl Waypoint<'_> {
    /// Whether no more lines are expected here, but a read or the end.
    fn ends_reply(&self) -> bool {
        matches!(self.expected, Expected::Then(_))
    }

    fn slope(&self) -> Slope {
        match &self.expected {
            Expected::Line(line, _) => line.slope,
            Expected::Then(_) => Slope::default(),
        }
    }
}

#[derive(Clone)]
pub enum Expected {
    Line(ComparedLine, Printed),
    Then(Then),
}

pub struct Comparison<'a> {
    /// How far the output fits.
    pub place: Waypoint<'a>,
    /// The first line that does not fit, with the place at which it starts in the output.
    pub actual: Option<(ComparedLine, usize)>,
    /// A difference that the exercise allows.
    pub choice: Option<FreeChoice>,
}

impl<'a> Comparison<'a> {
    /// `waits` says that the program reads after this output.
    pub fn new(
        named: &NamedTranscript,
        from: &Cursor<'a>,
        output: &[u8],
        mode: Mode,
        waits: bool,
    ) -> Self {
        if let Some(free) = Self::with_free_prompt(named, from.clone(), output, mode) {
            return free;
        }
        let compare = |forgives_sign| {
            let leniency = Leniency::of(named, mode, forgives_sign);
            // An indent that may be the handout's is expected only of a program that indents too.
            let indent = named.transcript.doubtful_indent.as_bytes();
            let indents = indent.is_empty()
                || mode == Mode::Exact
                || leniency.lines(output).all(|(line, _)| {
                    let shown = |text| with_spaces(text, TAB_WIDTHS[0]);
                    shown(&line.bytes).starts_with(&shown(indent))
                });
            let walk = Walk {
                leniency,
                indent: if indents { indent } else { b"" },
                exercise: named.exercise,
            };
            walk.compare(from.clone(), output)
        };
        // A `>` before a read may be the program's prompt sign, or the end of its text: `Move ->`.
        let as_text = compare(false);
        if waits && mode != Mode::Exact && !as_text.then().is_some_and(Then::reads) {
            compare(true)
        } else {
            as_text
        }
    }

    /// Before a read whose prompt is free, the other lines must come, and any text may.
    fn with_free_prompt(
        named: &NamedTranscript,
        mut after: Cursor<'a>,
        output: &[u8],
        mode: Mode,
    ) -> Option<Self> {
        let prompts = named.free_prompts.as_ref()?;
        let step = Some(Step::read(&mut after)).filter(|step| step.then.0.reads())?;
        let leniency = Leniency::of(named, mode, false);
        let mut actual = leniency.lines(output);
        let mut due = step.lines.into_iter().filter(|it| !prompts.contains(&it.1));
        let missing = due.find_map(|(printed, number)| {
            let line = leniency.line(printed.parts())?;
            let is_there = actual.any(|it| leniency.matches(&line, &it.0));
            (!is_there).then_some((Expected::Line(line, printed), number))
        });
        let (expected, number) = missing.unwrap_or((Expected::Then(step.then.0), step.then.1));
        // A line that begins in the same way was meant for the one that is missing.
        let is_meant = |it: &(ComparedLine, usize)| matches!(&expected, Expected::Line(line, _) if it.0.bytes.starts_with(&line.bytes[..line.bytes.len().div_ceil(2)]));
        let actual = leniency.lines(output).find(is_meant);
        let place = Waypoint {
            expected,
            number,
            after,
            follows_skip: false,
        };
        Some(Self {
            place,
            actual,
            choice: None,
        })
    }

    /// What comes next, if the text is right.
    pub fn then(&self) -> Option<&Then> {
        match &self.place.expected {
            Expected::Then(then) if self.actual.is_none() => Some(then),
            _ => None,
        }
    }

    /// The line that should have been printed.
    pub fn expected(&self) -> Option<&ComparedLine> {
        match &self.place.expected {
            Expected::Line(line, _) => Some(line),
            Expected::Then(_) => None,
        }
    }

    /// The line that was printed in its place.
    pub fn actual(&self) -> Option<&ComparedLine> {
        self.actual.as_ref().map(|(line, _)| line)
    }

    /// Whether the program has made a choice after which the example is about another game.
    pub fn has_left_example(&self) -> bool {
        self.choice.as_ref().is_some_and(|it| it.ends_example)
    }

    /// Whether `output`, which is still arriving, has decided the step, rightly or wrongly.
    pub fn needs_no_more(&self, output: &[u8]) -> bool {
        match (self.then(), &self.actual) {
            (Some(then), _) => then.reads(),
            (None, Some((_, start))) => output[*start..].contains(&b'\n'),
            (None, None) => false,
        }
    }
}

struct Walk<'i> {
    leniency: Leniency,
    indent: &'i [u8],
    exercise: Option<&'static dyn BuiltIn>,
}

impl Walk<'_> {
    fn compare<'a>(&self, from: Cursor<'a>, output: &[u8]) -> Comparison<'a> {
        // The places that fit so far, the furthest first, and the one to which `@skip` leads.
        let mut places = vec![self.next(from, Slope::default())];
        let mut skip = Some(places[0].clone()).filter(|place| place.follows_skip);
        let (mut furthest, mut prompt, mut choice) = (None::<(Rc<Waypoint>, _)>, None, None);
        let mut matched = Vec::new();
        let mut lines = self.leniency.lines(output).peekable();
        while let Some((actual, start)) = lines.next() {
            // Before a read, a program may print its prompt sign as a line of its own.
            let is_sign = |line: &ComparedLine| {
                self.leniency.forgives_sign && line.bytes.trim_ascii() == b">"
            };
            let is_last = lines.peek().is_none();
            if is_last && is_sign(&actual) && places.iter().any(|it| it.ends_reply()) {
                break;
            }
            if prompt.is_none()
                && self.leniency.forgives_sign
                && lines.peek().is_none_or(|(next, _)| is_sign(next))
                && lines.clone().nth(1).is_none()
            {
                prompt = places.iter().find_map(|it| self.as_prompt(it, &actual));
            }
            let mut onward = Vec::new();
            for place in places {
                let fits = match &place.expected {
                    Expected::Line(expected, _) if self.leniency.matches(expected, &actual) => true,
                    Expected::Line(expected, _) => {
                        let free = self.free_choice(&matched, expected, &actual);
                        let goes_on = free.as_ref().is_some_and(|it| !it.ends_example);
                        choice = free.or(choice);
                        goes_on
                    }
                    Expected::Then(_) => false,
                };
                if fits {
                    onward.push(self.next(place.after.clone(), place.slope()));
                } else if furthest
                    .as_ref()
                    .is_none_or(|it| it.0.number < place.number)
                {
                    furthest = Some((place, (actual.clone(), start)));
                }
            }
            // Once a later `@skip` is reached, the places before it can do nothing that it cannot.
            match onward.iter().position(|place| place.follows_skip) {
                Some(at) => {
                    (onward, skip, furthest) =
                        (vec![onward[at].clone()], Some(onward[at].clone()), None)
                }
                None => onward.extend(skip.clone()),
            }
            matched.extend(self.exercise.map(|_| actual));
            places = onward;
            if places.is_empty() {
                break;
            }
        }

        let has_read_all = places.iter().find(|it| it.ends_reply());
        // A line that is not found after `@skip` is missing, and none was printed in its place.
        let skipped_to = skip.map(|place| place.number);
        let furthest = furthest.filter(|(dead, _)| Some(dead.number) != skipped_to);
        let (place, actual) = match (has_read_all, prompt, furthest) {
            (Some(place), ..) => ((**place).clone(), None),
            (None, Some(prompt), _) => (prompt, None),
            (None, None, Some((dead, actual)))
                if places.first().is_none_or(|it| it.number < dead.number) =>
            {
                ((*dead).clone(), Some(actual))
            }
            (None, None, _) => ((*places[0]).clone(), None),
        };
        Comparison {
            place,
            actual,
            choice,
        }
    }

    /// The next thing that the transcript expects, and the mode does not forgive.
    fn next<'a>(&self, mut after: Cursor<'a>, above: Slope) -> Rc<Waypoint<'a>> {
        let mut follows_skip = false;
        loop {
            let (item, number) = after.read();
            let expected = match item {
                Item::Then(then) => Some(Expected::Then(then)),
                Item::Printed(printed) => self.line(&printed).map(|mut line| {
                    if !follows_skip {
                        line.slope = line.slope.below(above);
                    }
                    Expected::Line(line, printed)
                }),
                Item::Skip => {
                    follows_skip = true;
                    None
                }
            };
            if let Some(expected) = expected {
                return Rc::new(Waypoint {
                    expected,
                    number,
                    after,
                    follows_skip,
                });
            }
        }
    }

    fn line(&self, printed: &Printed) -> Option<ComparedLine> {
        let mut parts = printed.parts();
        if printed.bytes != b"\n" {
            parts[0].splice(..0, self.indent.iter().copied());
        }
        self.leniency.line(parts)
    }

    /// The answer on the expected line, if `actual` is that line up to its `>`.
    fn as_prompt<'a>(&self, place: &Waypoint<'a>, actual: &ComparedLine) -> Option<Waypoint<'a>> {
        let Expected::Line(_, printed) = &place.expected else {
            return None;
        };
        let fits = |prompt: &Printed| {
            self.line(prompt)
                .is_some_and(|it| self.leniency.matches(&it, actual))
        };
        let prompts = place.after.prompts(printed, place.number);
        let (_, then) = prompts.into_iter().find(|(prompt, _)| fits(prompt))?;
        Some(Waypoint {
            expected: Expected::Then(then),
            ..place.clone()
        })
    }

    /// The choice that printing `actual` is, if the exercise leaves it free.
    fn free_choice(
        &self,
        matched: &[ComparedLine],
        expected: &ComparedLine,
        actual: &ComparedLine,
    ) -> Option<FreeChoice> {
        let exercise = self.exercise?;
        if expected.bytes.ends_with(b"\n") != actual.bytes.ends_with(b"\n") {
            return None;
        }
        let shown = matched.iter().chain([expected]);
        let shown: Option<Vec<&str>> = shown.map(|it| str::from_utf8(it.content()).ok()).collect();
        exercise.free_choice(&shown?, str::from_utf8(actual.content()).ok()?)
    }
}
