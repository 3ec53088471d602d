//! One try at making the solution do what an example shows, and the search for the chance that helps.

use anyhow::Result;
use check_model::conversation::Draw;
use check_transcripts::chance::{self, Drawn, Search};
use lazy_regex::regex;

use super::place::{Difference, Place};
use crate::recording::Recording;
use crate::solution::Solution;

/// Up to so many outcomes are all tried.
const FEW: u64 = 100;
const MAX_RUNS: usize = 300;

pub struct Attempt<'a> {
    pub recording: Recording,
    /// The place after the run, if it is as the example shows.
    pub result: Result<Place<'a>, Difference>,
    /// The solution prints prompts that the example lacks.
    pub has_own_prompts: bool,
}

impl chance::Attempt for Attempt<'_> {
    fn is_right(&self) -> bool {
        self.result.is_ok()
    }

    fn progress(&self) -> (usize, usize) {
        self.result
            .as_ref()
            .map_or_else(|it| (0, it.agreed), |it| (1, it.agreed))
    }

    fn drawn(&self) -> &Drawn {
        &self.recording.drawn
    }

    fn is_last(&self) -> bool {
        self.recording.state.is_stopped() || self.recording.drawn.unsteered.is_some()
    }
}

impl<'a> Attempt<'a> {
    /// A run that went wrong differs from any example, wherever its text stopped agreeing.
    pub fn new(recording: Recording, result: Result<Place<'a>, Difference>) -> Self {
        let result = match (&recording.failure, result) {
            (Some(failure), Ok(place)) => Err(place.difference(failure.clone())),
            (Some(failure), Err(difference)) => Err(Difference {
                done: failure.clone(),
                ..difference
            }),
            (None, result) => result,
        };
        Self {
            recording,
            result,
            has_own_prompts: false,
        }
    }
}

/// The best of `attempt` under any outcomes of chance. `example` may show the numbers that were drawn.
pub fn with_chance<'a>(
    solution: &Solution,
    example: &str,
    attempt: &dyn Fn(&[Draw]) -> Result<Attempt<'a>>,
) -> Result<Attempt<'a>> {
    let mut best = attempt(&[])?;
    let shown = Vec::from_iter(
        regex!(r"\d+")
            .find_iter(example)
            .filter_map(|it| it.as_str().parse::<u64>().ok()),
    );
    let mut lowest = vec![1, 0];
    lowest.extend(
        solution
            .source
            .numbers()
            .iter()
            .map(|it| *it as u64)
            .take(6),
    );
    let guesses = solution.source.ranges_of_chance();
    let outcomes = |of: u64| {
        let named = lowest.iter().flat_map(|low| {
            shown
                .iter()
                .rev()
                .filter_map(move |it| it.checked_sub(*low)?.checked_add(1))
        });
        let named = named
            .filter(move |it| *it <= of)
            .map(move |outcome| Draw { outcome, of });
        named
            .take(FEW as usize)
            .chain(Draw::all(of.min(FEW)).map(move |it| it.among(of)))
    };
    let others = |_, range: Option<u64>| {
        let ranges = range.map_or(guesses.clone(), |it| vec![it.clamp(1, Draw::MAX_OUTCOMES)]);
        let mut draws = Vec::new();
        for draw in ranges.into_iter().flat_map(outcomes) {
            if !draws.contains(&draw) {
                draws.push(draw);
            }
        }
        draws
    };
    let mut search = Search {
        others: &others,
        run: attempt,
        runs_left: MAX_RUNS,
    };
    search.improve(&mut solution.padded(&[]), &mut best)?;
    Ok(best)
}
