//! How a program draws its pile: the run whose length follows the pile that was typed.

use std::collections::BTreeSet;

use super::Sample;
use crate::text::{Line, rows, runs};

/// A pile that goes on in the next line has filled at least this much of its own.
const MIN_WIDTH: u64 = 10;

const MAX_PLACES: usize = 40;
const FIRST_TURNS: usize = 3;

/// The default finds no pile anywhere.
#[derive(Debug, Clone, Default)]
pub struct Drawing {
    pub symbol: char,
    loose: bool,
    wraps: bool,
    /// Whether the words before a run are needed to tell it from other runs.
    by_label: bool,
    /// The places in a line that hold the pile.
    places: Vec<Surroundings>,
    /// How many too many it draws. It is `None` if the drawing does not follow the moves.
    pub surplus: Option<i64>,
}

/// The sides of a run, and its label.
type Surroundings = ([char; 2], String);

/// The piles that rows stand for. Without a surplus, that is not known.
pub fn stand_for(rows: &[u64], surplus: Option<i64>) -> Vec<i64> {
    let pile = |row: &u64| Some(*row as i64 - surplus?);
    rows.iter().filter_map(pile).collect()
}

impl Drawing {
    /// The best of all ways to read `samples`. `usual` is the exercise's symbol.
    pub fn learn(samples: &[Sample], usual: char) -> Option<Self> {
        let ways = Self::ways(samples, usual).into_iter();
        let fitting = ways.filter_map(|mut way| Some((way.fit(samples, usual)?, way)));
        let (_, mut best) = fitting.max_by_key(|(fit, _)| *fit)?;
        best.add_places(samples);
        let played = samples.iter().filter(|sample| sample.turns.len() > 1);
        if 2 * played.clone().filter(|it| best.follows_move(it)).count() < played.count() {
            best.surplus = None;
        }
        Some(best)
    }

    /// Each place in the openings, read in each way. The plainest way comes last, to win a tie.
    fn ways(samples: &[Sample], usual: char) -> Vec<Self> {
        let openings = samples.iter().flat_map(Sample::opening);
        let rows = openings.clone().flat_map(|line| rows(&line.text));
        let symbols: BTreeSet<char> = rows.map(|(symbol, _)| symbol).chain([usual]).collect();
        let (mut ways, mut way) = (Vec::new(), Self::default());
        for symbol in symbols {
            way.symbol = symbol;
            for switches in (0..8).rev() {
                [way.loose, way.by_label, way.wraps] = [1, 2, 4].map(|bit| switches & bit != 0);
                for place in way.places_in(openings.clone()).into_iter().take(MAX_PLACES) {
                    way.places = vec![place];
                    ways.push(way.clone());
                }
            }
        }
        ways
    }

    /// How well the first drawing of each game follows its pile. It also sets the surplus.
    fn fit(&mut self, samples: &[Sample], usual: char) -> Option<impl Ord + Copy + use<>> {
        let (mut surpluses, mut is_long) = (Vec::new(), false);
        for sample in samples {
            let rows = self.rows(sample.opening());
            surpluses.extend(rows.first().map(|row| *row as i64 - sample.pile as i64));
            is_long |= rows.iter().any(|row| *row > 3);
        }
        let times = |surplus: i64| surpluses.iter().filter(|it| **it == surplus).count();
        let surplus = *surpluses.iter().max_by_key(|it| (times(**it), -it.abs()))?;
        let follows = surplus.abs() <= 2 && 2 * times(surplus) > samples.len();
        let is_usual = self.symbol == usual;
        if !(follows || (is_usual && is_long)) {
            return None;
        }
        self.surplus = Some(if follows { surplus } else { 0 });
        let rises = self.rises(samples, FIRST_TURNS);
        Some((follows, is_usual, surplus == 0, times(surplus), -rises))
    }

    /// "1 pencil: |" has another label, and "||.." another side.
    fn add_places(&mut self, samples: &[Sample]) {
        let turns = samples.iter().flat_map(|sample| &sample.turns);
        let mut others = BTreeSet::new();
        for line in turns.flat_map(|turn| &turn.lines) {
            let mut runs = self.runs(line);
            // A lone symbol beside the pile may be its frame.
            if runs.iter().any(|(place, _)| self.places.contains(place)) {
                runs.retain(|(_, count)| *count > 1);
            }
            others.extend(runs.into_iter().map(|(place, _)| place));
        }
        others.remove(&self.places[0]);
        let rises = self.rises(samples, usize::MAX);
        for place in others.into_iter().take(MAX_PLACES) {
            self.places.push(place);
            if self.rises(samples, usize::MAX) > rises {
                self.places.pop();
            }
        }
    }

    /// How often the drawing grows in so many turns of each game, which no pile does.
    fn rises(&self, samples: &[Sample], turns: usize) -> i64 {
        let mut rises = 0;
        for sample in samples {
            let turns = sample.turns.iter().take(turns);
            let rows: Vec<u64> = turns.flat_map(|turn| self.rows(&turn.lines)).collect();
            rises += rows.windows(2).filter(|pair| pair[1] > pair[0]).count() as i64;
        }
        rises
    }

    /// Whether the first move takes its size off the drawing.
    fn follows_move(&self, sample: &Sample) -> bool {
        let (mut before, next) = (self.rows(sample.opening()), &sample.turns[1]);
        let left = before.pop().and_then(|row| row.checked_sub(next.typed));
        left.is_some_and(|left| self.rows(&next.lines).contains(&left))
    }

    fn runs(&self, line: &Line) -> Vec<(Surroundings, u64)> {
        let mut found = Vec::new();
        for run in runs(&line.text, self.symbol, self.loose) {
            let label = if self.by_label { run.label } else { "".into() };
            found.push(((run.sides, label), run.count));
        }
        found
    }

    fn places_in<'l>(&self, lines: impl Iterator<Item = &'l Line>) -> BTreeSet<Surroundings> {
        let runs = lines.flat_map(|line| self.runs(line));
        runs.map(|(place, _)| place).collect()
    }

    pub fn is_in(&self, line: &Line) -> bool {
        !self.rows(std::slice::from_ref(line)).is_empty()
    }

    /// The length of each pile that is drawn, in order.
    pub fn rows(&self, lines: &[Line]) -> Vec<u64> {
        let (mut rows, mut width) = (Vec::new(), 0);
        for line in lines {
            let runs = self.runs(line).into_iter();
            let mut counts = runs.filter(|it| self.places.contains(&it.0)).map(|it| it.1);
            let Some(count) = counts.next() else {
                width = 0;
                continue;
            };
            match rows.last_mut() {
                Some(row) if self.wraps && width >= MIN_WIDTH && count <= width => *row += count,
                _ => rows.push(count),
            }
            rows.extend(counts);
            width = if count < width { 0 } else { count };
        }
        rows
    }

    pub fn piles(&self, lines: &[Line]) -> Vec<i64> {
        stand_for(&self.rows(lines), self.surplus)
    }
}
