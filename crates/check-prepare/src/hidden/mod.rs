//! Finds further runs of the solution that are fair to every right program, and that catch faults.
//!
//! An example has `parts`, which are `numbers` or `words`. `vary` makes plans with other ones. A run is
//! kept if it is `fair`, as the `shape` of its lines shows, and if it rounds no `ties`. Of those,
//! `choose` takes the most telling.

mod choose;
mod fair;
mod numbers;
mod parts;
mod shape;
pub mod ties;
mod vary;
mod words;

use anyhow::Result;
use check_util::parallel;
pub use choose::Hidden;
use choose::Trial;
use fair::Shown;
use shape::Shapes;
use vary::{Around, Variation, Varier};

use crate::handout::Handout;
use crate::recording::Recording;
use crate::solution::Solution;

/// The most runs for one way of varying.
const MAX_RUNS: usize = 120;

struct Trials<'a> {
    examples: &'a [&'a Recording],
    solution: &'a Solution,
    shown: Shown<'a>,
    progress: &'a (dyn Fn(&str) + Sync),
}

/// Up to `most` of them. `nudged` are copies of the solution that show its ties.
pub fn find(
    examples: &[&Recording],
    handout: &Handout,
    solution: &Solution,
    nudged: &[Solution],
    most: usize,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Vec<Hidden>> {
    let shown = Shown::new(examples, handout, Shapes(&solution.source));
    let trials = Trials {
        examples,
        solution,
        shown,
        progress,
    };
    let mut varier = Varier::new(examples, handout, solution);

    // A part that decides which questions follow has to stay as it is.
    let mut found = trials.run(&varier.one_at_a_time())?;
    let mut is_free = found
        .iter()
        .map(|it| it.as_ref().is_some_and(|it| it.asks_the_same));
    let all_parts = varier.parts.clone();
    varier
        .parts
        .iter_mut()
        .for_each(|parts| parts.retain(|_| is_free.next().unwrap_or(false)));
    let mut plans = varier.all_at_once(if all_parts.iter().any(|it| it.len() > 2) {
        60
    } else {
        24
    });
    plans.extend([varier.other_lists(), varier.other_letters()].concat());
    varier.parts = all_parts;

    let words = varier.other_words();
    let ways = [
        plans,
        varier.special_numbers(),
        varier.other_draws(&words),
        words,
    ];
    for way in ways {
        found.extend(trials.run(&Vec::from_iter(way.into_iter().map(Some)))?);
    }
    let mut found = Vec::from_iter(found.into_iter().flatten());
    for trial in &mut found {
        trial.variation.is_far |=
            trial.variation.left_out.is_none() && !varier.keeps_order(&trial.variation);
    }
    let arounds = varier.around_the_solutions_numbers();
    let results = trials.run(&Vec::from_iter(
        arounds.iter().flat_map(|it| it.three.clone()),
    ))?;
    for (around, three) in arounds.iter().zip(results.chunks(3)) {
        found.extend(trials.at_a_limit(around, three));
    }

    let shown = &trials.shown;
    found.retain(|it| {
        it.asks_the_same
            && shown.is_determined(&it.run)
            && (!it.variation.is_far || !shown.new_lines(&it.run).is_empty())
    });
    let mut shows_a_tie = false;
    for example in examples {
        shows_a_tie |= ties::has_tie(nudged, example)?;
    }
    choose::best(found, examples, shown, most, &|run| {
        Ok(shows_a_tie || !ties::has_tie(nudged, run)?)
    })
}

impl Trials<'_> {
    /// One for each variation. A run that hangs takes long, so those after it get none.
    fn run(&self, variations: &[Option<Variation>]) -> Result<Vec<Option<Trial>>> {
        let run = |variation: &Option<Variation>| {
            let Some(variation) = variation.clone() else {
                return Ok(None);
            };
            (self.progress)(&variation.plan.describe());
            let run = self.solution.record(&variation.plan)?;
            let asks_the_same = run.failure.is_none()
                && self.shown.asks_the_same(
                    &run,
                    self.examples[variation.example],
                    variation.left_out,
                );
            Ok(Some(Trial {
                variation,
                run,
                asks_the_same,
            }))
        };
        let is_last = |result: &Result<Option<Trial>>| {
            result.as_ref().map_or(true, |it| {
                it.as_ref().is_some_and(|it| it.run.state.is_hang())
            })
        };
        let due = &variations[..variations.len().min(MAX_RUNS)];
        parallel::map_until(due, parallel::cores() + 1, run, is_last)
            .into_iter()
            .collect()
    }

    /// If the solution's result jumps or bends at the number, the runs on both sides of that.
    fn at_a_limit(&self, around: &Around, three: &[Option<Trial>]) -> Vec<Trial> {
        let [below, Some(at), above] = three else {
            return Vec::new();
        };
        let numbers = |trial: &Trial| {
            let results = trial.run.results();
            Vec::from_iter(
                results
                    .iter()
                    .flat_map(|it| shape::numbers(&it.0))
                    .filter_map(|it| it.parse::<f64>().ok()),
            )
        };
        let is_other_kind = |other: &Trial| {
            self.shown.kind(&other.run) != self.shown.kind(&at.run)
                || other.asks_the_same != at.asks_the_same
        };
        let mut sides = [below, above].map(|it| it.as_ref().is_some_and(is_other_kind));
        let is_compared = self.solution.source.limits().contains(&around.number);
        let weight = if is_compared && sides.contains(&true) {
            9
        } else if is_compared {
            7
        } else {
            4
        };
        if let (Some(below), Some(above), [false, false]) = (below, above, sides) {
            let [one, two, three] = [below, at, above].map(numbers);
            for ((one, two), three) in one.iter().zip(&two).zip(&three) {
                // Rounding to cents alone makes steps differ by up to two.
                let bend = (two - one).abs() - (three - two).abs();
                sides = [sides[0] || bend > 0.021, sides[1] || bend < -0.021];
            }
        }
        let is_limit = sides.contains(&true);
        let named = [
            (below.as_ref(), sides[0], "just below"),
            (Some(at), is_limit, "just at"),
            (above.as_ref(), sides[1], "just above"),
        ];
        let with_merit = |(trial, counts, side): (Option<&Trial>, bool, &str)| {
            let mut trial = trial.filter(|_| counts)?.clone();
            trial.variation.merits.push((
                weight + u32::from(side == "just at"),
                format!("{side} the solution's {}\t{}", around.number, around.role),
            ));
            trial.variation.is_far &= !self.shown.is_familiar(&trial.run);
            Some(trial)
        };
        named.into_iter().filter_map(with_merit).collect()
    }
}
