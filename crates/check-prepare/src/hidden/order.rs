//! How the numbers of a plan relate. The first of two may have to be the smaller, and right programs
//! differ on equal ones.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use lazy_regex::regex;

use super::fair::Shown;
use super::parts::{self, Part};
use super::roles::Roles;
use super::shape::Shapes;
use super::trial::{Merit, Trial, Variation};
use crate::recording::{Plan, Recording};

pub struct Order<'a> {
    roles: &'a Roles<'a>,
    choices: Vec<BTreeSet<String>>,
    /// Two roles, and how their numbers relate in some example.
    shown: HashSet<(String, String, Ordering)>,
    /// By the handout's words: its lists are sorted, its numbers may come in any order, and it says what
    /// equal ones give.
    is_sorted: bool,
    is_free: bool,
    has_equals: bool,
    /// It says that one number is not above another.
    assumes: bool,
}

impl<'a> Order<'a> {
    pub fn of(roles: &'a Roles<'a>) -> Self {
        let told = &roles.handout.told;
        let compares = regex!(
            r"(?i)\b(?:larg|small|great|bigg|high|low)e(?:r|st)\b|\b(?:max|min)(?:imum)?\b|\b(?:sort|median|middle (?:one|number|value)|any order|compar)"
        );
        let assumes = regex!(
            r"(?i)\b[a-z]\w* ?(?:<=?|≤|>=?|≥) ?[a-z]|\b(?:first|second)\b[^.]* than\b|\b(?:lower|upper) (?:and|bound|limit)"
        );
        let mut order = Self {
            roles,
            choices: roles.solution.source.choices(),
            shown: HashSet::new(),
            is_sorted: regex!(r"(?i)\b(?:sorted|ascending|increasing|descending|decreasing)\b")
                .is_match(told)
                && !roles.solution.source.text.contains("sort"),
            assumes: assumes.is_match(told),
            is_free: compares.is_match(told) && !assumes.is_match(told),
            has_equals: regex!(
                r"(?i)\b(?:includ|inclusive|equal|ties?\b|the same|at least|at most|duplicate)"
            )
            .is_match(told),
        };
        for (example, run) in roles.examples.iter().enumerate() {
            order.shown.extend(order.pairs(example, &run.plan));
        }
        order
    }

    /// Every two numbers of a plan that is made from this example. An item of a list and a single
    /// number relate only by being equal.
    fn pairs(&self, example: usize, plan: &Plan) -> Vec<(String, String, Ordering)> {
        let run = Recording {
            plan: plan.clone(),
            ..self.roles.examples[example].clone()
        };
        let (source, choices) = (&self.roles.solution.source, &self.choices);
        let parts = parts::of(&run, &Shapes(source), &|word| {
            choices.iter().any(|it| it.contains(word))
        });
        let numbers = Vec::from_iter(parts.iter().filter_map(|it| Some((it.number()?, it))));
        let count = |part: &Part, is_within: bool| {
            let alike = numbers.iter().filter(|it| it.1.role == part.role);
            alike
                .filter(|it| !is_within || it.1.group == part.group)
                .count()
        };
        let mut pairs = Vec::new();
        for (at, (size, one)) in numbers.iter().enumerate() {
            for (other_size, other) in &numbers[at + 1..] {
                let (order, is_within) = (size.total_cmp(other_size), one.group == other.group);
                let are_single = count(one, is_within) == 1 && count(other, is_within) == 1;
                if one.role == other.role || order.is_eq() || are_single {
                    pairs.push((one.role.clone(), other.role.clone(), order));
                }
            }
        }
        pairs
    }

    /// Lets numbers come in any order, if that made no difference in the `turned` examples. Where the
    /// examples are of several kinds, it is enough that each stayed of its own.
    pub fn learn_from(&mut self, turned: &[Option<Trial>], shown: &Shown) {
        let examples = self.roles.examples;
        let has_kinds = examples
            .iter()
            .any(|it| shown.kind(it) != shown.kind(examples[0]));
        let is_alike = |trial: &Trial| {
            let example = examples[trial.variation.example];
            trial.run.results() == example.results()
                || (has_kinds && shown.kind(&trial.run) == shown.kind(example))
        };
        self.is_free |= !turned.is_empty()
            && turned
                .iter()
                .flatten()
                .all(|it| it.asks_the_same && is_alike(it));
    }

    /// How its single numbers relate, if they are few.
    pub fn merit(&self, variation: &Variation) -> Option<Merit> {
        let single = |example, plan| {
            Vec::from_iter(
                self.pairs(example, plan)
                    .into_iter()
                    .filter(|it| it.0 != it.1),
            )
        };
        let pairs = single(variation.example, &variation.plan);
        let is_new = |example| single(example, &self.roles.examples[example].plan) != pairs;
        let counts = (1..=6).contains(&pairs.len()) && (0..self.roles.examples.len()).all(is_new);
        let weight = if pairs.iter().any(|it| it.2.is_eq()) {
            6
        } else {
            5
        };
        counts.then(|| (weight, format!("its numbers in another order\t{pairs:?}")))
    }

    pub fn holds_in(&self, variation: &Variation) -> bool {
        self.pairs(variation.example, &variation.plan)
            .iter()
            .all(|pair| match pair {
                _ if self.shown.contains(pair) => true,
                // The exercise is about how these two relate.
                (one, other, _)
                    if one != other && self.ways_shown(one, other) > 1 && !self.assumes =>
                {
                    true
                }
                (one, other, Ordering::Equal) => {
                    self.has_equals
                        && (one == other || self.is_free || self.ways_shown(one, other) == 0)
                }
                (one, other, _) if one == other => !self.is_sorted,
                _ => self.is_free,
            })
    }

    fn ways_shown(&self, one: &str, other: &str) -> usize {
        self.shown
            .iter()
            .filter(|it| it.0 == one && it.1 == other)
            .count()
    }
}

impl Roles<'_> {
    /// Each example of a few single numbers of one size, with those in each other's places.
    pub fn turned(&self) -> Vec<Option<Variation>> {
        let mut found = Vec::new();
        for (example, parts) in self.parts.iter().enumerate().take(4) {
            let roles = HashSet::<_>::from_iter(parts.iter().map(|it| &it.role));
            let fits = |part: &Part| {
                parts.iter().all(|it| {
                    it.number()
                        .is_some_and(|it| self.numbers[&part.role].allows(it))
                })
            };
            if (2..=4).contains(&parts.len())
                && roles.len() == parts.len()
                && parts.iter().all(|it| it.is_number && fits(it))
            {
                let mut values = Vec::from_iter(parts.iter().map(|it| it.value.clone()));
                for step in 1..2 * parts.len() {
                    if step == parts.len() {
                        values.reverse()
                    } else {
                        values.rotate_left(1)
                    }
                    found.push(self.with(example, parts.iter().zip(values.clone()), Vec::new()));
                }
            }
        }
        found
    }
}
