//! Plans with other numbers and words, each with what it would be good for.

use lazy_regex::regex;

use super::parts::Part;
use super::roles::Roles;
use super::trial::Variation;
use super::words::{SAME_PATTERN, other_text, with_other_letter};

impl Roles<'_> {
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
            add(0.0, vec![(5, format!("a zero\t{role}"))]);
            add(
                10f64.powf(numbers.ends()[1].log10().floor() + 1.0),
                Vec::new(),
            );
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
                .filter(|it| {
                    !part.needs_other_words(&self.examples[example].plan, it, self.examples)
                })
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

    /// A word in another letter case, if both the handout and the solution deal with that.
    pub fn other_case(&self) -> Vec<Variation> {
        let is_told = regex!(r"(?i)case[- ]insensitive|(?:upper|lower)[- ]?(?:case)? (?:or|and) (?:upper|lower)|(?:ignor\w+|regardless of|any|either) (?:\w+ )?case|upper-?case.*lower-?case|lower-?case.*upper-?case").is_match(&self.handout.told);
        let is_done = regex!(r"(?i)(?:\.|to|is)(?:lower|upper)(?:case)?\(|IgnoreCase|casefold")
            .is_match(&self.solution.source.text);
        let mut found = Vec::new();
        for (example, part) in self
            .leading_parts()
            .into_iter()
            .filter(|it| is_told && is_done && self.words.contains_key(&it.1.role))
        {
            for (name, value) in [
                ("upper", part.value.to_uppercase()),
                ("lower", part.value.to_lowercase()),
            ] {
                let merit = (8, format!("only {name} case\t{}", part.role));
                found.extend(self.with(example, [(part, value)], vec![merit]));
            }
        }
        found
    }

    /// Free text that is only just another, such as a word that is nearly a palindrome.
    pub fn one_other_letter(&self) -> Vec<Variation> {
        let changed = |(example, part): (usize, &Part)| {
            self.words.get(&part.role).filter(|it| it.is_free)?;
            let value = with_other_letter(&part.value)?;
            let merit = (3, format!("example {} with one other letter", example + 1));
            self.with(example, [(part, value)], vec![merit])
        };
        self.leading_parts()
            .into_iter()
            .filter_map(changed)
            .collect()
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
}
