//! How the numbers of a plan relate. The first of two may have to be the smaller, and right programs
//! differ on equal ones.

use std::cmp::Ordering;
use std::collections::HashSet;

use lazy_regex::regex;

use super::parts;
use super::roles::Roles;
use super::shape::Shapes;
use super::trial::Variation;
use crate::recording::{Plan, Recording};

pub struct Order<'a> {
    roles: &'a Roles<'a>,
    /// Two roles, and how their numbers relate in some example.
    shown: HashSet<(String, String, Ordering)>,
    /// By the handout's words: its lists are sorted, its numbers may come in any order, and it says what
    /// equal ones give.
    is_sorted: bool,
    is_free: bool,
    has_equals: bool,
}

impl<'a> Order<'a> {
    pub fn of(roles: &'a Roles<'a>) -> Self {
        let told = &roles.handout.told;
        let compares = regex!(
            r"(?i)\b(?:larg|small|great|bigg|high|low)e(?:r|st)\b|\b(?:max|min)(?:imum)?\b|\b(?:sort|median|middle|any order|compar)"
        );
        let assumes = regex!(
            r"(?i)\b[a-z]\w* ?(?:<=?|≤|>=?|≥) ?[a-z]|\b(?:first|second)\b[^.]* than\b|\b(?:lower|upper) (?:and|bound|limit)"
        );
        let mut order = Self {
            roles,
            shown: HashSet::new(),
            is_sorted: regex!(r"(?i)\b(?:sorted|ascending|increasing|descending|decreasing)\b")
                .is_match(told)
                && !roles.solution.source.text.contains("sort"),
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
        let parts = parts::of(&run, &Shapes(&self.roles.solution.source), &|_| false);
        let numbers = Vec::from_iter(parts.iter().filter_map(|it| Some((it.number()?, &it.role))));
        let is_list = |role: &String| numbers.iter().filter(|it| it.1 == role).count() > 1;
        let mut pairs = Vec::new();
        for (at, (one, role)) in numbers.iter().enumerate() {
            let later = numbers[at + 1..]
                .iter()
                .map(|it| ((*role).clone(), it.1.clone(), one.total_cmp(&it.0)));
            pairs.extend(
                later.filter(|it| {
                    it.0 == it.1 || it.2.is_eq() || !(is_list(&it.0) || is_list(&it.1))
                }),
            );
        }
        pairs
    }

    pub fn holds_in(&self, variation: &Variation) -> bool {
        self.pairs(variation.example, &variation.plan)
            .iter()
            .all(|pair| match pair {
                _ if self.shown.contains(pair) => true,
                (one, other, Ordering::Equal) => {
                    self.has_equals && (one == other || self.is_free || !self.relates(one, other))
                }
                (one, other, _) if one == other => !self.is_sorted,
                _ => self.is_free,
            })
    }

    fn relates(&self, one: &str, other: &str) -> bool {
        self.shown.iter().any(|it| it.0 == one && it.1 == other)
    }
}
