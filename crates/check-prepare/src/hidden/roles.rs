//! The parts of all the examples, and what may stand in the place of each.

use std::collections::BTreeMap;

use super::numbers::{Numbers, stated_range};
use super::parts::{self, Part};
use super::shape::Shapes;
use super::trial::{Merit, Variation};
use super::words::{Words, other_text};
use crate::handout::Handout;
use crate::recording::Recording;
use crate::solution::Solution;

/// So many examples lend a part to each role.
const LEADING: usize = 3;

#[derive(Clone)]
pub struct Roles<'a> {
    pub examples: &'a [&'a Recording],
    /// The parts of each that may change.
    pub parts: Vec<Vec<Part>>,
    /// The numbers that end a list, each with its example.
    pub ends: Vec<(usize, Part)>,
    pub numbers: BTreeMap<String, Numbers>,
    pub words: BTreeMap<String, Words>,
    pub handout: &'a Handout,
    pub solution: &'a Solution,
}

/// The same on every machine, and well spread between 0 and 1.
pub fn fraction(turn: usize, part: usize) -> f64 {
    ((1 + turn) as f64 * 0.618_034
        + (part * (turn + 2)) as f64 * 0.414_214
        + (part * part) as f64 * 0.732_051)
        .fract()
}

impl<'a> Roles<'a> {
    pub fn new(
        examples: &'a [&'a Recording],
        handout: &'a Handout,
        solution: &'a Solution,
    ) -> Self {
        let (source, choices) = (&solution.source, solution.source.choices());
        let is_choice = |word: &str| choices.iter().any(|it| it.contains(word));
        let mut parts = Vec::from_iter(
            examples
                .iter()
                .map(|it| parts::of(it, &Shapes(source), &is_choice)),
        );
        let typed = Vec::from_iter(parts.iter().flatten().map(|it| it.value.clone()));
        let mut ends = Vec::new();
        for (at, (parts, example)) in parts.iter_mut().zip(examples).enumerate() {
            // The number that ends a list is none of it.
            let is_end = |last: &Part| {
                let items = parts
                    .iter()
                    .filter(|it| it.role == last.role && it.value != last.value);
                let sizes = Vec::from_iter(items.filter_map(Part::number));
                let stands_out = |it: f64| it <= 0.0 || source.limits().contains(&it);
                sizes.len() > 1
                    && sizes.iter().all(|it| *it >= 0.0)
                    && last.number().is_some_and(stands_out)
            };
            if parts.last().is_some_and(is_end) && !example.plan.has_calls() {
                ends.extend(parts.pop().map(|it| (at, it)));
            }
            parts.retain(|it| {
                !it.is_a_count(&example.plan)
                    && it.value.len() < 200
                    && it.number().is_none_or(|it| it.abs() < 1e15)
            });
        }
        let mut roles: BTreeMap<(bool, &String), Vec<&Part>> = BTreeMap::new();
        parts
            .iter()
            .flatten()
            .for_each(|it| roles.entry((it.is_number, &it.role)).or_default().push(it));
        let ranges = Vec::from_iter(
            roles
                .iter()
                .filter(|it| it.0.0)
                .map(|it| stated_range(it.1, handout)),
        );
        let (mut numbers, mut words) = (BTreeMap::new(), BTreeMap::new());
        let typed = Vec::from_iter(typed.iter().map(String::as_str));
        for ((is_number, role), parts) in &roles {
            if *is_number {
                numbers.insert(
                    (*role).clone(),
                    Numbers::of(parts, &ranges, handout, source),
                );
            } else if !roles.contains_key(&(true, *role)) {
                // Where numbers are asked for, a word is only there to be refused.
                words.insert((*role).clone(), Words::of(parts, &typed, handout, solution));
            }
        }
        for (_, end) in &ends {
            numbers
                .entry(end.role.clone())
                .and_modify(|it| it.allow(end.number().unwrap_or(1.0)));
        }
        Self {
            examples,
            ends,
            parts,
            numbers,
            words,
            handout,
            solution,
        }
    }

    pub fn with<'p>(
        &self,
        example: usize,
        changes: impl IntoIterator<Item = (&'p Part, String)>,
        merits: Vec<Merit>,
    ) -> Option<Variation> {
        let plan = parts::changed(&self.examples[example].plan, changes)?;
        Some(Variation::new(example, plan, merits))
    }

    pub fn with_number(
        &self,
        example: usize,
        part: &Part,
        number: f64,
        merits: Vec<Merit>,
    ) -> Option<Variation> {
        let numbers = self
            .numbers
            .get(&part.role)
            .filter(|it| it.allows(number) && !it.is_binary)?;
        let variation = self.with(example, [(part, numbers.write(number))], merits)?;
        Some(Variation {
            is_far: !numbers.is_near(number),
            role: Some(part.role.clone()),
            ..variation
        })
    }

    /// Another value of the same kind.
    pub fn other(&self, part: &Part, turn: usize, at: usize) -> String {
        match (
            part.number(),
            self.numbers.get(&part.role),
            self.words.get(&part.role),
        ) {
            (Some(_), Some(numbers), _) if numbers.is_binary => {
                let bit = |place| {
                    if place == 0 || fraction(turn, at + place) < 0.5 {
                        '1'
                    } else {
                        '0'
                    }
                };
                (0..part.value.len()).map(bit).collect()
            }
            (Some(own), Some(numbers), _) => {
                let mut near = (0..3).map(|again| numbers.at(fraction(turn + again * 7, at), own));
                near.find(|it| *it != own && numbers.is_near(*it))
                    .map_or(part.value.clone(), |it| numbers.write(it))
            }
            (None, _, Some(words)) if words.is_free => other_text(&part.value, turn + at),
            _ => part.value.clone(),
        }
    }

    /// Each part with its example.
    pub fn each_part(&self) -> impl Iterator<Item = (usize, &Part)> {
        let parts = self.parts.iter().enumerate();
        parts.flat_map(|(example, parts)| parts.iter().map(move |it| (example, it)))
    }

    /// The first part of each role, in the first few examples that have one.
    pub fn leading_parts(&self) -> Vec<(usize, &Part)> {
        let mut found: Vec<(usize, &Part)> = Vec::new();
        for (example, part) in self.each_part() {
            let same = Vec::from_iter(
                found
                    .iter()
                    .filter(|it| it.1.role == part.role && it.1.is_number == part.is_number),
            );
            if same.len() < LEADING && same.iter().all(|it| it.0 != example) {
                found.push((example, part));
            }
        }
        found
    }
}
