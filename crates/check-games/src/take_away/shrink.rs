//! Looks for a smaller game that shows the same fault: with fewer and plainer wrong answers, and
//! on a smaller pile.

use anyhow::Result;

use super::TakeAwayJudge;
use super::plan::{Place, Plan, Probe};
use super::play::Game;
use crate::ruling::Ruling;
use crate::text::BOT;

/// The most games that are played to make one fault smaller.
const MAX_SHRINKS: usize = 50;

/// How much a reader has to take in. Of two games, the smaller is shown.
pub fn size(game: &Game, fault: &Ruling) -> impl Ord + use<> {
    let probes = game.probes_until(fault.at);
    let odd = probes.iter().filter_map(|(_, probe)| probe.plainer());
    let bots_pile = if fault.topic.is_bots() { fault.pile } else { 0 };
    let moves = game.moves_before(fault.at).len();
    (probes.len(), odd.count(), bots_pile, moves, game.pile())
}

impl TakeAwayJudge<'_, '_> {
    /// The smallest game found that shows a fault of the same topic.
    pub(super) fn shrink(&mut self, game: &Game, mut fault: Ruling) -> Result<(Game, Ruling)> {
        let (mut game, mut tried) = (game.clone(), vec![game.plan.clone()]);
        while tried.len() < MAX_SHRINKS && !game.record.hung() {
            let mut plans = self.smaller(&game, &fault).into_iter();
            let Some(plan) = plans.find(|plan| !tried.contains(plan)) else {
                break;
            };
            tried.push(plan.clone());
            let other = self.play(plan)?;
            if other.record.hung() {
                break;
            } else if let Some(found) = other.fault(fault.topic)
                && size(&other, &found) < size(&game, &fault)
            {
                (game, fault) = (other, found);
            }
        }
        Ok((game, fault))
    }

    /// The plans to try, the boldest first.
    fn smaller(&self, game: &Game, fault: &Ruling) -> Vec<Plan> {
        let turns = game.moves_before(fault.at).len() + 1;
        let bare = game.plan.with_only(&[]).leaving_after(turns);
        let probes = game.probes_until(fault.at);
        let mut plans = vec![bare.clone()];
        if self.takes_small_piles {
            plans.extend(starting_at(game, fault));
        }
        plans.extend(fewer(&probes).iter().map(|fewer| bare.with_only(fewer)));
        if self.takes_small_piles {
            for pile in smaller_piles(bare.pile, self.spec.period()) {
                let plan = bare.with_only(&probes);
                plans.push(Plan { pile, ..plan });
            }
        }
        plans
    }
}

/// Games that start where the fault is: with the bot's move, or with the person's last.
fn starting_at(game: &Game, fault: &Ruling) -> Vec<Plan> {
    let mut plans = Vec::new();
    if fault.topic.is_bots() {
        plans.push(Plan::new(fault.pile, BOT, &[]).leaving_after(0));
    }
    if let [.., _, last] = game.moves_before(fault.at) {
        let mut plan = Plan::new(last.pile, last.mover, &[last.take]).leaving_after(2);
        let earlier = game.probes_until(last.at).len();
        for (place, probe) in game.probes_until(fault.at).split_off(earlier) {
            let is_few = place == Place::FewLeft;
            plan.add(if is_few { place } else { Place::Move(0) }, &[probe]);
        }
        plans.push(plan);
    }
    plans
}

/// The probes of one place alone. At one place: each alone, each left out, each made plainer.
fn fewer(probes: &[(Place, Probe)]) -> Vec<Vec<(Place, Probe)>> {
    let places = probes.chunk_by(|a, b| a.0 == b.0);
    if places.clone().count() > 1 {
        return places.rev().map(Vec::from).collect();
    }
    let replaced = |at: usize, new: &[_]| [&probes[..at], new, &probes[at + 1..]].concat();
    let mut choices: Vec<_> = probes.chunks(1).rev().map(Vec::from).collect();
    choices.extend((0..probes.len()).map(|at| replaced(at, &[])));
    for (at, (place, probe)) in probes.iter().enumerate() {
        choices.extend(probe.plainer().map(|it| replaced(at, &[(*place, it)])));
    }
    choices
}

fn smaller_piles(pile: u64, period: u64) -> impl Iterator<Item = u64> {
    // Steps of whole periods keep a winning pile a winning one.
    let steps = (1..period).chain((0..10).map(move |power| period << power));
    let less = steps.rev().map(move |step| pile.saturating_sub(step));
    (1..=5).chain(less).filter(move |it| (1..pile).contains(it))
}
