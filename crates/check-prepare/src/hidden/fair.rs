//! Whether every right program does what the solution did in a run. In doubt, it does not.

use std::collections::{BTreeMap, BTreeSet};

use check_model::conversation::{self, State};
use lazy_regex::regex;

use super::shape::{GAP, Shapes, has_words, is_drawn, numbers};
use crate::handout::Handout;
use crate::recording::Recording;

/// A hidden test stays small enough to be read.
const MAX_PRINTED: usize = 20_000;

/// With more draws than this, and than any example, a right program is likely to be unsure.
const FEW_DRAWS: usize = 4;

/// A way of writing in which right programs differ, unless an example shows it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
enum Form {
    Negative,
    /// With so many decimals. Some programs drop a last zero.
    Rounded(usize),
    LastZero,
    Unrounded,
    Whole,
    Grouped,
    Exponent,
    /// It fits no `int`.
    Large,
    /// As in "1 apples", which some mend.
    OneOfMany,
    /// The widths of its gaps, which some programs fill up and some do not.
    Gaps(Vec<usize>),
}

/// What the examples show.
pub struct Shown<'a> {
    handout: &'a Handout,
    pub shapes: Shapes<'a>,
    /// The forms in each shape of line.
    forms: BTreeMap<String, BTreeSet<Form>>,
    kinds: BTreeSet<BTreeSet<String>>,
    /// The shape of each one's last line.
    ends: BTreeSet<String>,
    /// The last lines of each are all of one width. Right programs differ on what does not fit.
    is_a_table: bool,
    raised: BTreeSet<&'a String>,
    most_draws: usize,
}

impl<'a> Shown<'a> {
    pub fn new(examples: &[&'a Recording], handout: &'a Handout, shapes: Shapes<'a>) -> Self {
        let raised = examples.iter().flat_map(|it| &it.raised).collect();
        let mut shown = Self {
            handout,
            shapes,
            forms: BTreeMap::new(),
            kinds: BTreeSet::new(),
            ends: BTreeSet::new(),
            is_a_table: examples
                .iter()
                .map(|it| widths(it))
                .all(|it| it.len() > 2 && are_equal(&it)),
            raised,
            most_draws: examples
                .iter()
                .map(|it| it.plan.draws.len())
                .fold(FEW_DRAWS, usize::max),
        };
        let keeps_zeros =
            regex!(r"(?i)\b(?:exactly|always|with) (?:\w+ ){1,3}(?:decimal|digits after)")
                .is_match(&handout.told);
        for example in examples {
            shown.kinds.insert(shown.kind(example));
            let lines = shown.lines(example);
            shown
                .ends
                .insert(lines.last().map_or(String::new(), |it| it.0.clone()));
            for (shape, forms) in lines {
                let forms = forms
                    .into_iter()
                    .chain(keeps_zeros.then_some(Form::LastZero));
                shown.forms.entry(shape).or_default().extend(forms);
            }
        }
        shown
    }

    fn lines(&self, run: &Recording) -> Vec<(String, Vec<Form>)> {
        let given = run.plan.texts();
        let takes_negative = given
            .iter()
            .any(|text| numbers(text).any(|it| it.starts_with('-')));
        let describe = |(line, is_value): (String, bool)| {
            let shape = self.shapes.of(&line, &given);
            let mut forms = Vec::from_iter(numbers(&line).flat_map(forms));
            forms.retain(|it| {
                (!is_value || matches!(it, Form::Large | Form::Negative))
                    && !(takes_negative && *it == Form::Negative)
            });
            forms.extend(
                regex!(r"(?:^|[^\d.,])1 (?:\pL+ )?\pL{2,}[^\Wsui]s\b")
                    .is_match(&line)
                    .then_some(Form::OneOfMany),
            );
            forms.extend(has_words(&shape).then(|| {
                Form::Gaps(
                    regex!(r"\s{2,}")
                        .find_iter(&line)
                        .map(|it| it.len())
                        .collect(),
                )
            }));
            (shape, forms)
        };
        run.results().into_iter().map(describe).collect()
    }

    /// The shapes of all its lines.
    pub fn kind(&self, run: &Recording) -> BTreeSet<String> {
        let raised = run.raised.iter().cloned();
        self.lines(run)
            .into_iter()
            .map(|it| it.0)
            .chain(raised)
            .collect()
    }

    pub fn is_familiar(&self, run: &Recording) -> bool {
        self.kinds.contains(&self.kind(run))
    }

    /// The shapes with words that no example has.
    pub fn new_lines(&self, run: &Recording) -> BTreeSet<String> {
        let shapes = self.lines(run).into_iter().map(|it| it.0);
        shapes
            .filter(|it| has_words(it) && !self.forms.contains_key(it))
            .collect()
    }

    /// Whether each answer of `run` met the question that it was made for, which it has from `example`.
    /// `order` is that of the example's answers in it, if it is another.
    pub fn asks_the_same(
        &self,
        run: &Recording,
        example: &Recording,
        order: Option<&[usize]>,
    ) -> bool {
        let questions = |run: &Recording| {
            Vec::from_iter(
                run.prompts()
                    .iter()
                    .map(|it| self.shapes.of(it, &run.plan.texts())),
            )
        };
        let (own, due) = (questions(run), questions(example));
        let due = order.map_or(due.clone(), |order| {
            order.iter().map(|at| due[*at].clone()).collect()
        });
        let ends_alike = run.state != State::Waiting || example.state == State::Waiting;
        ends_alike
            && match run.plan.is_piped {
                true => own.len() == due.len() || !run.plan.draws.is_empty(),
                false => due.starts_with(&own),
            }
    }

    /// Whether the examples and the handout's words leave no other way to write its results.
    pub fn is_determined(&self, run: &Recording) -> bool {
        let size: usize = run
            .steps
            .iter()
            .map(|it| it.0.len())
            .chain(run.writes.iter().map(|it| it.1.len()))
            .sum();
        let is_sound = run.failure.is_none()
            && run.drawn.unsteered.is_none()
            && run.raised.iter().all(|it| self.raised.contains(it));
        if !is_sound || size > MAX_PRINTED || run.plan.draws.len() > self.most_draws {
            return false;
        }
        let lines = self.lines(run);
        let is_known = |(shape, forms): &(String, Vec<Form>)| match self.forms.get(shape) {
            Some(known) => forms.iter().all(|it| known.contains(it)),
            None => {
                let is_shown = |form: &Form| {
                    matches!(form, Form::Whole | Form::Gaps(_))
                        || self.forms.values().any(|it| it.contains(form))
                };
                self.is_in_handout(shape) && forms.iter().all(is_shown)
            }
        };
        let kind = self.kind(run);
        !kind.is_empty()
            && lines.iter().all(is_known)
            && self.draws_every_part(&kind)
            && self.has_an_end(run, &kind)
            && (!self.is_a_table || are_equal(&widths(run)))
    }

    /// Where the solution leaves out the line that ends every example, as when a search finds nothing, a
    /// right program may print a line of its own, unless the handout has one.
    fn has_an_end(&self, run: &Recording, kind: &BTreeSet<String>) -> bool {
        let is_missing = |end: &String| has_words(end) && !kind.contains(end);
        self.ends.len() > 1 || !self.ends.iter().any(is_missing) || !self.new_lines(run).is_empty()
    }

    /// Right programs differ on a drawing that has no room for one of its parts, as on a frame with no inside.
    fn draws_every_part(&self, own: &BTreeSet<String>) -> bool {
        let is_whole = |kind: &BTreeSet<String>| {
            let parts = Vec::from_iter(kind.iter().filter(|it| is_drawn(it)));
            parts.len() < 2 || parts.iter().all(|it| own.contains(*it))
        };
        !own.iter().any(|it| is_drawn(it)) || self.kinds.iter().any(is_whole)
    }

    /// Either the handout has all of its text, or it is an example's line with a few other words that the handout has.
    fn is_in_handout(&self, shape: &str) -> bool {
        let has_all = |text: &str| {
            text.split(GAP)
                .filter(|it| has_words(it))
                .all(|it| self.has(it))
        };
        let tokens = |text| Vec::from_iter(regex!(r"\pL+|\S").find_iter(text));
        let own = tokens(shape);
        let is_a_variant = |known: &'_ String| {
            let known = Vec::from_iter(regex!(r"\pL+|\S").find_iter(known).map(|it| it.as_str()));
            let is_same = |(one, other): &(&regex::Match, &&str)| one.as_str() == **other;
            let mut start = own.iter().zip(&known).take_while(is_same).count();
            let mut end = own[start..]
                .iter()
                .rev()
                .zip(known[start..].iter().rev())
                .take_while(is_same)
                .count();
            let is_related = start + end >= 2;
            if start + end == own.len().min(known.len()) {
                // A word more or less must stand in the handout between its neighbours.
                (start, end) = (start.saturating_sub(1), end.saturating_sub(1));
            }
            let changed = &own[start..own.len() - end];
            let text = changed
                .first()
                .zip(changed.last())
                .map(|(first, last)| &shape[first.start()..last.end()]);
            // Prose that has "odd" and not "even" does not say how the program puts it.
            let mut replaced = known[start..known.len() - end]
                .iter()
                .filter(|it| has_words(it));
            let is_paired = replaced.all(|it| self.handout.tells(it));
            is_related && is_paired && changed.len() <= 3 && text.is_some_and(has_all)
        };
        has_all(shape) || self.forms.keys().any(is_a_variant)
    }

    /// `True` in one language is `true` in another.
    fn has(&self, text: &str) -> bool {
        let text = text.trim();
        self.handout.has(text)
            || (regex!("^(?:true|false)$").is_match(text)
                && self.forms.keys().any(|it| it == "true" || it == "false"))
    }
}

/// Those of the lines that it prints after its last answer.
fn widths(run: &Recording) -> Vec<usize> {
    let last = run.steps.iter().rfind(|it| !it.0.is_empty());
    let lines = last
        .into_iter()
        .flat_map(|it| conversation::each_line(&it.0));
    lines.map(|it| it.chars().count()).collect()
}

fn are_equal(widths: &[usize]) -> bool {
    widths.windows(2).all(|two| two[0] == two[1])
}

fn forms(number: &str) -> Vec<Form> {
    let decimals = number.split_once('.').map(|it| it.1.len());
    let is_unrounded = decimals.is_some() && number.matches(char::is_numeric).count() >= 10;
    let size = number.replace(',', "").parse::<f64>().map_or(0.0, f64::abs);
    let others = [
        (number.starts_with('-'), Form::Negative),
        (
            decimals.is_some() && !is_unrounded && number.ends_with('0'),
            Form::LastZero,
        ),
        (number.contains(','), Form::Grouped),
        (number.contains(['e', 'E']), Form::Exponent),
        // Java writes a decimal of this size with an exponent.
        (
            size >= if decimals.is_some() {
                1e7
            } else {
                2f64.powi(31)
            },
            Form::Large,
        ),
    ];
    let own = if is_unrounded {
        Form::Unrounded
    } else {
        decimals.map_or(Form::Whole, Form::Rounded)
    };
    others
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1)
        .chain([own])
        .collect()
}
