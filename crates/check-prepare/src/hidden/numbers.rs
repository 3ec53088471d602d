//! Which numbers may stand where the examples have some: of the same kind, sign and rough size.

use lazy_regex::regex;

use super::parts::Part;
use crate::handout::Handout;
use crate::source::Source;

#[derive(Clone)]
pub struct Numbers {
    /// Those of the examples.
    values: Vec<f64>,
    /// Any positive number between these is surely an answer that a program has to take.
    low: f64,
    high: f64,
    /// No number outside these is tried.
    floor: f64,
    ceiling: f64,
    decimals: usize,
    /// The number of digits, if the examples fill them up with zeros.
    width: usize,
    pub is_binary: bool,
}

type Range = (f64, f64);

/// The ranges that a text names, as "from 1 to 10" does.
fn ranges(text: &str) -> Vec<Range> {
    let pattern = regex!(
        r"(?i)(-?\d+(?:\.\d+)?) ?(?:-|–|\.\.|to|and|through|(?:<=|≤) ?\w+ ?(?:<=|≤)) ?(\d+(?:\.\d+)?)\b"
    );
    let text = regex!(r"(\d),(\d{3})\b").replace_all(text, "$1$2");
    let found = pattern
        .captures_iter(&text)
        .filter_map(|it| it[1].parse().ok().zip(it[2].parse().ok()));
    found.filter(|(low, high)| low < high).collect()
}

/// What all the handout's ranges have in common that hold the most of these parts. Ranges that follow
/// each other, as those of grades do, count as one.
pub fn stated_range(parts: &[&Part], handout: &Handout) -> Option<Range> {
    let mut all = ranges(&handout.told);
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut joined: Vec<Range> = Vec::new();
    for (low, high) in all {
        match joined
            .iter_mut()
            .find(|it| (0.0..=1.0).contains(&(low - it.1)))
        {
            Some(before) => before.1 = high,
            None => joined.push((low, high)),
        }
    }
    let held = |(low, high): &Range| {
        let numbers = parts.iter().filter_map(|it| it.number());
        numbers.filter(|it| (*low..=*high).contains(it)).count()
    };
    let most = joined
        .iter()
        .map(held)
        .max()
        .filter(|it| 2 * it > parts.len())?;
    joined
        .into_iter()
        .filter(|it| held(it) == most)
        .reduce(|one, other| (one.0.max(other.0), one.1.min(other.1)))
}

/// What a prompt offers: a range, or the numbers of a menu.
fn offered(asked: &str) -> Option<Range> {
    let items = regex!(r"(?m)(?:^|\s)[(\[]?(\d)(?:[.):\]]| -| for| to) +\pL").captures_iter(asked);
    let items = Vec::from_iter(items.filter_map(|it| it[1].parse::<f64>().ok()));
    let menu = (items.len() > 1).then(|| (least(&items), greatest(&items)));
    ranges(asked.trim_end().lines().last()?).pop().or(menu)
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

impl Numbers {
    /// `parts` have one role. `ranges` has the stated range of every role.
    pub fn of(
        parts: &[&Part],
        ranges: &[Option<Range>],
        handout: &Handout,
        source: &Source,
    ) -> Self {
        let values = Vec::from_iter(parts.iter().filter_map(|it| it.number()));
        let sizes = Vec::from_iter(values.iter().map(|it| it.abs()).filter(|it| *it > 0.0));
        let (min, max) = if sizes.is_empty() {
            (0.0, 0.0)
        } else {
            (least(&sizes), greatest(&sizes))
        };
        let decimals = parts
            .iter()
            .filter_map(|it| Some(it.value.split_once('.')?.1.len()))
            .max()
            .unwrap_or(0);
        let padded = parts.iter().filter(|it| {
            regex!(r"^0\d+$").is_match(&it.value)
                || (it.value.len() == 2 && it.asked.contains("time"))
        });
        let mut numbers = Self {
            // A handout is often silent on 1, where right programs differ.
            low: match min {
                1000.0.. => min * 0.75,
                20.0.. => 10f64.powf(min.log10().floor()).min(min / 2.0),
                _ if decimals > 0 => min / 2.0,
                _ => min.min(2.0),
            },
            // A small number that the solution looks for may be one of a few choices.
            high: if values.iter().any(|it| source.limits().contains(it)) {
                max
            } else {
                max.max(5.0)
            },
            floor: if least(&values) > 0.0 {
                f64::MIN_POSITIVE
            } else {
                10.0 * least(&values)
            },
            ceiling: if greatest(&values) < 0.0 {
                -f64::MIN_POSITIVE
            } else {
                10.0 * max.max(10.0)
            },
            decimals: decimals.min(6),
            width: padded.map(|it| it.value.len()).max().unwrap_or(0),
            is_binary: parts.iter().all(|it| regex!("^[01]+$").is_match(&it.value))
                && parts
                    .iter()
                    .any(|it| regex!("^.+1.*.$|^.{2,}1$").is_match(&it.value)),
            values,
        };
        let (first, last) = (least(&numbers.values), greatest(&numbers.values));
        let stated = stated_range(parts, handout);
        if let Some((low, high)) = parts.iter().find_map(|it| offered(&it.asked)) {
            (numbers.low, numbers.high) = (low.max(0.0), high);
            (numbers.floor, numbers.ceiling) = (low.min(first), high.max(last));
        } else if let Some((low, high)) = stated {
            // One that fits two roles may be meant for the other, and so only narrows this one.
            if ranges.iter().filter(|it| **it == stated).count() == 1 {
                (numbers.low, numbers.high) = (low.max(0.0), high.min(numbers.ceiling));
                numbers.floor = numbers.floor.min(low.max(0.0));
            }
            (numbers.low, numbers.high) = (numbers.low.max(low), numbers.high.min(high));
        }
        let bounds = regex!(
            r"(?i)(?:at least|>=|≥|or equal to|(greater than|larger than|more than|>)) ?([1-9])\b"
        )
        .captures_iter(&handout.words);
        let bounds = bounds.filter_map(|it| {
            Some(it[2].parse::<f64>().ok()? + f64::from(u8::from(it.get(1).is_some())))
        });
        if let Some(bound) = bounds.filter(|it| *it <= first).reduce(f64::min) {
            (numbers.low, numbers.floor) = (numbers.low.max(bound), bound);
        }
        if let Some(most) = parts.iter().filter_map(|it| it.on_a_clock).reduce(f64::max) {
            numbers.ceiling = numbers.ceiling.min(most.max(last));
            numbers.high = numbers.high.min(numbers.ceiling);
        }
        numbers
    }

    /// Lets numbers as far down as this be tried, though they are not near.
    pub fn allow(&mut self, number: f64) {
        self.floor = self.floor.min(number);
    }

    /// The smallest difference between two of them.
    pub fn step(&self) -> f64 {
        0.1f64.powi(self.decimals as i32)
    }

    pub fn has_both_signs(&self) -> bool {
        least(&self.values) < 0.0 && greatest(&self.values) > 0.0
    }

    pub fn is_near(&self, number: f64) -> bool {
        self.allows(number)
            && (self.values.contains(&number)
                || (self.low..=self.high).contains(&number.abs())
                || (number == 0.0 && self.has_both_signs()))
    }

    pub fn allows(&self, number: f64) -> bool {
        let steps = number / self.step();
        (self.floor..=self.ceiling).contains(&number) && (steps - steps.round()).abs() < 1e-6
    }

    /// The near number at this fraction of the way from the least to the greatest, with the sign of `like`.
    pub fn at(&self, fraction: f64, like: f64) -> f64 {
        let (low, high) = (
            (self.low / self.step()).ceil().max(1.0),
            (self.high / self.step()).floor(),
        );
        let size = (low + ((high - low + 1.0) * fraction).floor()).min(high) * self.step();
        if like < 0.0 { -size } else { size }
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.low, self.high].map(|it| (it / self.step()).ceil() * self.step())
    }

    pub fn write(&self, number: f64) -> String {
        format!(
            "{:0width$.decimals$}",
            number + 0.0,
            width = self.width,
            decimals = self.decimals
        )
    }
}
