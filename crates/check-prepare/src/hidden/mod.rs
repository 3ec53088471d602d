//! Finds further runs of the solution that are fair to every right program, and that catch faults.
//!
//! - An example has `parts`, whose `roles` take certain `numbers` or `words`.
//! - `vary`, `lists`, `draws` and `limits` make plans with other ones. Each is run as a `trial`.
//! - A run is kept if it is `fair`, as the `shape` of its lines shows, if its numbers keep their
//!   `order`, if its `dates` exist, if it rounds no `ties` and if it has no two `winners`. Of those, `choose` takes the most telling.

mod choose;
mod dates;
mod draws;
mod fair;
mod limits;
mod lists;
mod numbers;
mod order;
mod parts;
mod roles;
mod shape;
mod ties;
mod trial;
mod vary;
mod winners;
mod words;

use std::collections::HashSet;

use anyhow::Result;
use check_languages::Adapter;
pub use choose::Hidden;
use fair::Shown;
use order::Order;
use roles::Roles;
use shape::Shapes;
use trial::{Trial, Trials};

use crate::handout::Handout;
use crate::recording::Recording;
use crate::solution::Solution;

/// Up to `most` of them. `copy` builds the solution with a change to its source.
pub fn find(
    examples: &[&Recording],
    handout: &Handout,
    solution: &Solution,
    copy: &dyn Fn(Adapter) -> Option<Solution>,
    most: usize,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Vec<Hidden>> {
    let shown = Shown::new(examples, handout, Shapes(&solution.source));
    let trials = Trials {
        examples,
        solution,
        shown,
        progress,
        runs: Default::default(),
    };
    let roles = Roles::new(examples, handout, solution);

    // A part that decides which questions follow can only be changed alone.
    let (mut found, mut free) = (trials.run_all(&roles.one_at_a_time())?, roles.clone());
    let mut is_free = found
        .iter()
        .map(|it| it.as_ref().is_some_and(|it| it.asks_the_same));
    (free.parts.iter_mut()).for_each(|parts| parts.retain(|_| is_free.next().unwrap_or(false)));

    let (shown, mut order) = (&trials.shown, Order::of(&roles));
    let turned = trials.run_all(&free.turned())?;
    order.learn_from(&turned, shown);
    found.extend(turned);

    let has_many = free.parts.iter().any(|it| it.len() > 2);
    let words = roles.other_words();
    let ways = [
        [
            free.other_lists(),
            free.other_sizes(),
            roles.other_lengths(),
            roles.other_ends(),
        ]
        .concat(),
        [
            free.other_letters(),
            free.one_other_letter(),
            roles.other_case(),
            free.all_at_once(if has_many { 60 } else { 24 }),
        ]
        .concat(),
        roles.special_numbers(),
        roles.other_draws(&words),
        words,
    ];
    for way in ways {
        found.extend(trials.run_all(&Vec::from_iter(way.into_iter().map(Some)))?);
    }
    let mut found = Vec::from_iter(found.into_iter().flatten());
    forget_merits_without_effect(&mut found, examples);
    if found.iter().all(|it| !it.run.state.is_hang()) {
        found.extend(limits::where_the_kind_changes(&free, &trials)?);
    }
    found.extend(limits::at_the_solutions_numbers(&roles, &trials)?);

    found.retain(|trial| is_fair(trial, shown, &order));
    if dates::must_exist(handout, examples) {
        found.retain(|Trial { variation, run, .. }| {
            dates::exist(&run.plan, &examples[variation.example].plan)
                || !shown.new_lines(run).is_empty()
        });
    }
    for Trial { variation, .. } in found.iter_mut().filter(|it| it.variation.order.is_none()) {
        variation.merits.extend(order.merit(variation));
    }
    let nudges = ties::NUDGES.into_iter().filter(|_| ties::rounds(solution));
    let nudged = &Vec::from_iter(nudges.filter_map(copy));
    let other = winners::are_left_open(solution, handout).then(|| copy(winners::OTHER_WINNER));
    let other = other.flatten();
    let has_two_winners = |run: &Recording| {
        other
            .as_ref()
            .map_or(Ok(false), |it| winners::are_two(it, run))
    };
    // If every example has two winners, they show which one counts.
    let (mut shows_a_tie, mut shows_the_winner) = (false, true);
    for example in examples {
        shows_a_tie |= ties::has_tie(nudged, example)?;
        shows_the_winner &= has_two_winners(example)?;
    }
    choose::best(found, examples, shown, most, &|run| {
        let is_open = (!shows_a_tie && ties::has_tie(nudged, run)?)
            || (!shows_the_winner && has_two_winners(run)?);
        Ok(!is_open && !ties::is_on_an_edge(solution, run, shown)?)
    })
}

fn is_fair(trial: &Trial, shown: &Shown, order: &Order) -> bool {
    let (variation, run) = (&trial.variation, &trial.run);
    let is_at_a_limit = variation.is_at_a_change && shown.is_familiar(run);
    let is_in_order = variation.order.is_some() || is_at_a_limit || order.holds_in(variation);
    let is_provided_for = (is_in_order && !variation.is_far) || !shown.new_lines(run).is_empty();
    trial.asks_the_same && shown.is_determined(run) && is_provided_for
}

/// A leap year tells nothing in an example about March.
fn forget_merits_without_effect(found: &mut [Trial], examples: &[&Recording]) {
    let changed = |trial: &Trial| Some((trial.variation.example, trial.variation.role.clone()?));
    let with_effect = found
        .iter()
        .filter(|it| it.run.results() != examples[it.variation.example].results());
    let telling: HashSet<_> = with_effect.filter_map(changed).collect();
    for trial in found
        .iter_mut()
        .filter(|it| changed(it).is_some_and(|it| !telling.contains(&it)))
    {
        trial.variation.merits.clear();
    }
}
