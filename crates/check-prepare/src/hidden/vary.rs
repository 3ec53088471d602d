//! The ways to vary the examples. Each gives plans to try, with what they would be good for.

use std::collections::BTreeMap;

use check_model::conversation::Draw;
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::numbers::Numbers;
use super::parts::{self, Part};
use super::shape::Shapes;
use super::words::{SAME_PATTERN, Words, other_text};
use crate::handout::Handout;
use crate::recording::{Plan, Recording};
use crate::solution::Solution;

/// What a test is good for, and how much that counts. No two tests are chosen for the same text.
pub type Merit = (u32, String);

#[derive(Clone)]
pub struct Variation {
    pub example: usize,
    pub plan: Plan,
    pub merits: Vec<Merit>,
    /// It goes beyond the examples, and so is fair only if the handout has a line for just that.
    pub is_far: bool,
    /// The answer of the example's that it lacks.
    pub left_out: Option<usize>,
}

/// Three that differ in one number only: just below one of the solution's, at it and just above.
pub struct Around {
    pub number: f64,
    pub role: String,
    pub three: [Option<Variation>; 3],
}

pub struct Varier<'a> {
    examples: &'a [&'a Recording],
    /// The parts of each that may change.
    pub parts: Vec<Vec<Part>>,
    numbers: BTreeMap<String, Numbers>,
    words: BTreeMap<String, Words>,
    handout: &'a Handout,
    solution: &'a Solution,
}

/// The same on every machine, and well spread between 0 and 1.
fn fraction(turn: usize, part: usize) -> f64 {
    ((1 + turn) as f64 * 0.618_034
        + (part * (turn + 2)) as f64 * 0.414_214
        + (part * part) as f64 * 0.732_051)
        .fract()
}

impl<'a> Varier<'a> {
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
        for (parts, example) in parts.iter_mut().zip(examples) {
            // The number that ends a list is none of it.
            let is_end = |last: &Part| {
                last.number()
                    .is_some_and(|it| it <= 0.0 || source.limits().contains(&it))
                    && !example.plan.has_calls()
            };
            let repeats = parts.last().is_some_and(|last| {
                parts
                    .iter()
                    .filter(|it| it.role == last.role && it.number() > Some(0.0))
                    .count()
                    + 1
                    == parts.len()
                    && parts.len() > 2
            });
            parts.pop_if(|last| repeats && is_end(last));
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
        let is_alone = roles.keys().filter(|it| it.0).count() == 1;
        let (mut numbers, mut words) = (BTreeMap::new(), BTreeMap::new());
        let typed = Vec::from_iter(typed.iter().map(String::as_str));
        for ((is_number, role), parts) in &roles {
            if *is_number {
                numbers.insert(
                    (*role).clone(),
                    Numbers::of(parts, is_alone, handout, source),
                );
            } else if !roles.contains_key(&(true, *role)) {
                // Where numbers are asked for, a word is only there to be refused.
                words.insert((*role).clone(), Words::of(parts, &typed, handout, solution));
            }
        }
        Self {
            examples,
            parts,
            numbers,
            words,
            handout,
            solution,
        }
    }

    fn with<'p>(
        &self,
        example: usize,
        changes: impl IntoIterator<Item = (&'p Part, String)>,
        merits: Vec<Merit>,
    ) -> Option<Variation> {
        let plan = parts::changed(&self.examples[example].plan, changes)?;
        Some(Variation {
            example,
            plan,
            merits,
            is_far: false,
            left_out: None,
        })
    }

    fn with_number(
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
            ..variation
        })
    }

    /// Another value of the same kind.
    fn other(&self, part: &Part, turn: usize, at: usize) -> String {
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
    fn each_part(&self) -> impl Iterator<Item = (usize, &Part)> {
        let parts = self.parts.iter().enumerate();
        parts.flat_map(|(example, parts)| parts.iter().map(move |it| (example, it)))
    }

    /// The first part of each role, in the first two examples that have one.
    fn leading_parts(&self) -> Vec<(usize, &Part)> {
        let mut found: Vec<(usize, &Part)> = Vec::new();
        for (example, part) in self.each_part() {
            let same = Vec::from_iter(
                found
                    .iter()
                    .filter(|it| it.1.role == part.role && it.1.is_number == part.is_number),
            );
            if same.len() < 2 && same.iter().all(|it| it.0 != example) {
                found.push((example, part));
            }
        }
        found
    }

    /// For each part in turn, a plan in which only that is another.
    pub fn one_at_a_time(&self) -> Vec<Option<Variation>> {
        let changed = |(at, (example, part))| {
            self.with(example, [(part, self.other(part, 0, at))], Vec::new())
        };
        self.each_part().enumerate().map(changed).collect()
    }

    /// Plans in which all parts are others.
    pub fn all_at_once(&self, turns: usize) -> Vec<Variation> {
        let one = |turn: usize| {
            let example = turn % self.parts.len();
            let parts = &self.parts[example];
            let values = Vec::from_iter(
                parts
                    .iter()
                    .enumerate()
                    .map(|(at, it)| self.other(it, turn, at)),
            );
            let merit = (
                if turn < 3 * self.parts.len() { 7 } else { 2 },
                format!("other values than in example {}", example + 1),
            );
            self.with(example, parts.iter().zip(values), vec![merit])
        };
        (0..turns).filter_map(one).collect()
    }

    /// Whether the numbers of a plan still relate as its example's do, as far as that may matter.
    /// The first of two may have to be the smaller, and right programs differ on equal ones.
    pub fn keeps_order(&self, variation: &Variation) -> bool {
        let numbers = |plan: &Plan| {
            let parts = parts::of(
                &Recording {
                    plan: plan.clone(),
                    ..self.examples[variation.example].clone()
                },
                &Shapes(&self.solution.source),
                &|_| false,
            );
            Vec::from_iter(
                parts
                    .into_iter()
                    .filter_map(|it| Some((it.number()?, it.role))),
            )
        };
        let (old, new) = (
            numbers(&self.examples[variation.example].plan),
            numbers(&variation.plan),
        );
        let is_sorted = regex!(r"(?i)\b(?:sorted|ascending|increasing|descending|decreasing)\b")
            .is_match(&self.handout.words)
            && !self.solution.source.text.contains("sort");
        let is_free = self.solution.source.handles_any_order();
        let pairs =
            (0..old.len().min(new.len())).flat_map(|one| (0..one).map(move |other| (one, other)));
        pairs.into_iter().all(|(one, other)| {
            let (before, after) = (
                old[one].0.total_cmp(&old[other].0),
                new[one].0.total_cmp(&new[other].0),
            );
            let may_turn = if old[one].1 == old[other].1 {
                !is_sorted
            } else {
                is_free
            };
            before == after || (after.is_ne() && may_turn)
        })
    }

    /// Around each number in the solution's source, those that it compares with first.
    pub fn around_the_solutions_numbers(&self) -> Vec<Around> {
        let limits = self.solution.source.limits();
        let others = self
            .solution
            .source
            .numbers()
            .into_iter()
            .filter(|it| !limits.contains(it));
        let mut found = Vec::new();
        for number in limits.iter().copied().chain(others) {
            for (example, part) in self.leading_parts() {
                let Some(numbers) = self
                    .numbers
                    .get(&part.role)
                    .filter(|it| part.is_number && it.allows(number))
                else {
                    continue;
                };
                if numbers.is_near(number) || (limits.contains(&number) && self.names(number)) {
                    let three = [-1.0, 0.0, 1.0].map(|side| {
                        self.with_number(example, part, number + side * numbers.step(), Vec::new())
                    });
                    found.push(Around {
                        number,
                        role: part.role.clone(),
                        three,
                    });
                }
            }
        }
        found
    }

    /// Whether the handout has this number, or one next to it.
    fn names(&self, number: f64) -> bool {
        let words = self.handout.words.replace(',', "");
        let found = regex!(r"\d+(?:\.\d+)?")
            .find_iter(&words)
            .filter_map(|it| it.as_str().parse::<f64>().ok());
        found.into_iter().any(|it| (it - number.abs()).abs() <= 1.0)
    }

    pub fn special_numbers(&self) -> Vec<Variation> {
        let (mut found, divisors) = (Vec::new(), self.solution.source.divisors());
        for (example, part) in self.leading_parts() {
            let (Some(own), Some(numbers)) = (part.number(), self.numbers.get(&part.role)) else {
                continue;
            };
            let mut add =
                |number, merits| found.extend(self.with_number(example, part, number, merits));
            let role = &part.role;
            for (end, name) in numbers.ends().into_iter().zip(["small", "large"]) {
                add(end, vec![(3, format!("a {name} number\t{role}"))]);
            }
            let products = divisors
                .iter()
                .zip(divisors.iter().skip(1))
                .map(|(one, other)| one * other);
            for divisor in divisors.iter().copied().chain(products) {
                let multiple = (own / divisor).floor().max(1.0) * divisor;
                for number in [multiple, multiple - divisor, multiple + 1.0, multiple - 1.0] {
                    let dividing = Vec::from_iter(
                        divisors
                            .iter()
                            .filter(|it| number % **it == 0.0)
                            .map(f64::to_string),
                    );
                    let text = if dividing.is_empty() {
                        format!("next to a multiple of {divisor}")
                    } else {
                        format!("a multiple of {}", dividing.join(" and "))
                    };
                    add(
                        number,
                        vec![(
                            if dividing.is_empty() { 3 } else { 6 },
                            format!("{text}\t{role}"),
                        )],
                    );
                }
            }
            for factor in [0.3, 0.6, 1.3, 1.6, 2.0] {
                add(
                    (own * factor / numbers.step()).round() * numbers.step(),
                    Vec::new(),
                );
            }
            let others = self.parts[example]
                .iter()
                .filter_map(Part::number)
                .filter(|it| *it != own);
            others.take(2).for_each(|other| add(other, Vec::new()));
        }
        found
    }

    pub fn other_words(&self) -> Vec<Variation> {
        let mut found = Vec::new();
        for (example, part) in self.leading_parts() {
            let Some(words) = self.words.get(&part.role) else {
                continue;
            };
            for word in words
                .on_offer
                .iter()
                .take(16)
                .chain(words.possible.iter().take(8))
            {
                let is_shown = self
                    .each_part()
                    .any(|it| it.1.role == part.role && it.1.value == *word);
                let merit = (
                    if is_shown { 1 } else { 8 },
                    format!("the answer {word}\t{}", part.role),
                );
                let variation = self.with(example, [(part, word.clone())], vec![merit]);
                found.extend(variation.map(|it| Variation {
                    is_far: !words.on_offer.contains(word),
                    ..it
                }));
            }
        }
        found
    }

    /// Each example with other letters in its free text.
    pub fn other_letters(&self) -> Vec<Variation> {
        let changed = |(example, parts): (usize, &Vec<Part>)| {
            let free = parts
                .iter()
                .filter(|it| self.words.get(&it.role).is_some_and(|it| it.is_free));
            let merit = (7, format!("example {} with other letters", example + 1));
            self.with(
                example,
                free.map(|it| (it, other_text(&it.value, SAME_PATTERN))),
                vec![merit],
            )
        };
        self.parts.iter().enumerate().filter_map(changed).collect()
    }

    /// The items of a list in another order, with one sign, or one fewer.
    pub fn other_lists(&self) -> Vec<Variation> {
        let mut found = Vec::new();
        for (example, first) in self.leading_parts() {
            let list = Vec::from_iter(
                self.parts[example]
                    .iter()
                    .filter(|it| it.role == first.role && it.is_number),
            );
            let Some(numbers) = self
                .numbers
                .get(&first.role)
                .filter(|it| list.len() > 1 && !it.is_binary)
            else {
                continue;
            };
            let mut values = Vec::from_iter(list.iter().filter_map(|it| it.number()));
            values.sort_by(f64::total_cmp);
            let mut lists = vec![
                ("the smallest first", values.clone()),
                ("the largest first", values.iter().rev().copied().collect()),
            ];
            if numbers.has_both_signs() {
                let sizes = |sign: f64| {
                    Vec::from_iter((0..list.len()).map(|at| numbers.at(fraction(1, at), sign)))
                };
                lists.extend([
                    ("only negative numbers", sizes(-1.0)),
                    ("only positive numbers", sizes(1.0)),
                ]);
            }
            for (name, values) in lists {
                let values = values.into_iter().map(|it| numbers.write(it));
                found.extend(self.with(
                    example,
                    list.iter().copied().zip(values),
                    vec![(6, name.into())],
                ));
            }
        }
        for (example, Recording { plan, .. }) in self.examples.iter().enumerate() {
            let prompts = self.examples[example].prompts();
            let repeated = (2..prompts.len()).find(|at| {
                !prompts[*at].is_empty()
                    && prompts[*at - 2..*at].iter().all(|it| *it == prompts[*at])
            });
            if let Some(at) = repeated.filter(|_| !plan.is_piped) {
                let plan = Plan {
                    script: [&plan.script[..at - 2], &plan.script[at - 1..]].concat(),
                    ..plan.clone()
                };
                found.push(Variation {
                    example,
                    plan,
                    merits: vec![(4, "one answer fewer".into())],
                    is_far: false,
                    left_out: Some(at - 2),
                });
            }
        }
        found
    }

    /// `plans` under other outcomes of chance.
    pub fn other_draws(&self, plans: &[Variation]) -> Vec<Variation> {
        let unchanged =
            (0..self.examples.len()).filter_map(|example| self.with(example, [], Vec::new()));
        let mut found = Vec::new();
        for (place, base) in unchanged.chain(plans.iter().cloned()).enumerate() {
            let draws = &base.plan.draws;
            for (at, Draw { of, .. }) in draws
                .iter()
                .copied()
                .enumerate()
                .take(if place < self.examples.len() { 4 } else { 1 })
            {
                let outcomes = if of <= 6 {
                    Vec::from_iter(1..=of)
                } else {
                    vec![1, of / 2, of]
                };
                for outcome in outcomes {
                    let mut variation = base.clone();
                    variation.plan.draws[at] = Draw { outcome, of };
                    let end = [(1, "lowest"), (of, "highest")]
                        .into_iter()
                        .find(|it| it.0 == outcome);
                    variation.merits = Vec::from_iter(
                        end.map(|(_, end)| (12, format!("the {end} outcome of draw {}", at + 1))),
                    );
                    variation
                        .merits
                        .push((3, format!("another outcome\t{}", variation.plan.describe())));
                    // A game of guessing ends only with the number that was drawn.
                    if let Some(Then::Type(last)) =
                        base.plan.script.iter().rfind(|it| **it != Then::EndInput)
                        && *last == draws[at].outcome.to_string().as_bytes()
                    {
                        let mut guessed = variation.clone();
                        let same = guessed
                            .plan
                            .script
                            .iter_mut()
                            .filter(|it| matches!(it, Then::Type(own) if own == last));
                        same.for_each(|it| *it = Then::Type(outcome.to_string().into()));
                        found.push(guessed);
                    }
                    found.push(variation);
                }
            }
        }
        found
    }
}
