//! Decides which check a fault costs: its own, that of the wrong answer that led to it, or none.

use anyhow::Result;
use check_model::conversation::Pace;

use super::plan::{HUGE, LARGE, Place, Plan, Probe};
use super::play::Game;
use super::{TakeAwayJudge, shrink};
use crate::ruling::Decision::{Fail, Note, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::topic::Topic;

/// A wrong answer is blamed for a later fault if that follows it this many more times.
const CONFIRMATIONS: usize = 2;

impl TakeAwayJudge<'_, '_> {
    /// Adds the rulings of the games of right answers, with the smallest fault of each topic.
    pub(super) fn blame_right_answers(&mut self, games: &[Game]) -> Result<()> {
        let mut faults = Vec::new();
        for game in games {
            faults.extend(game.faults().map(|fault| (game, fault)));
        }
        // A hang is shown by the game that had the whole time limit.
        faults.sort_by_key(|(game, fault)| {
            let (is_large, size) = (game.plan.pile > LARGE, shrink::size(game, fault));
            (game.record.pace, is_large, fault.topic, size)
        });
        let mut noted = Vec::new();
        for (game, fault) in faults {
            if self.score.has_failed(fault.topic) || noted.contains(&fault.topic) {
                continue;
            }
            let (game, mut ruling) = self.shrink(game, fault)?;
            let is_beyond = match ruling.topic.is_bots() {
                true => game.plan.pile >= HUGE,
                false => game.plan.pile > LARGE,
            };
            if is_beyond && let Fail(fault) = ruling.decision {
                ruling.decision = Note(fault);
                noted.push(ruling.topic);
            }
            self.score.add(ruling, &game.record);
        }
        for game in games {
            self.score.add_all_but_faults(&game.rulings, &game.record);
        }
        Ok(())
    }

    /// Adds the rulings of a game with wrong answers, up to its first fault that is new.
    pub(super) fn blame_wrong_answers(&mut self, game: &Game) -> Result<()> {
        let mut rulings = game.rulings.clone();
        // Only an ending or a pause can be new here. Any other doubt may be a wrong answer's doing.
        rulings.retain(|it| match it.decision {
            Unsure(doubt) => matches!(doubt, Doubt::Winner(..) | Doubt::Pause),
            _ => true,
        });
        for fault in game.faults() {
            if self.score.has_failed(fault.topic) {
                continue;
            }
            let mut earlier = game.probes_until(fault.at);
            earlier.pop_if(|_| fault.topic.is_refusal());
            // The game is played again without a culprit, and a fault of its own will show there.
            if !earlier.iter().any(|probe| self.is_culprit(*probe)) {
                self.blame(game, fault)?;
            }
            if fault.topic != Topic::Reason {
                rulings.retain(|it| it.at < fault.at || it.topic.is_refusal() && it.at == fault.at);
                break;
            }
        }
        self.score.add_all_but_faults(&rulings, &game.record);
        Ok(())
    }

    fn blame(&mut self, game: &Game, fault: Ruling) -> Result<()> {
        if game.record.hung() && game.record.pace == Pace::Hurried && self.runner.slow_down() {
            let patient = self.play(game.plan.clone())?;
            return self.blame_wrong_answers(&patient);
        }
        let (game, fault) = self.shrink(game, fault)?;
        let mut topic = fault.topic;
        if let Some((place, probe)) = suspect(&game, &fault)
            && self.happens_again(&game.plan)?
        {
            // A crash shows no change of the pile or the turn: the answer was not dealt with.
            let is_change = place.is_move() && fault.decision != Fail(FaultKind::Stopped);
            topic = match is_change && !probe.is_lenient() && self.spec.has(Topic::Retry) {
                true => Topic::Retry,
                false => probe.topic(place),
            };
        }
        self.score.fail(topic, &fault, &game.record);
        Ok(())
    }

    /// Where words are picked at random, one fault may show in more than one way.
    fn happens_again(&mut self, plan: &Plan) -> Result<bool> {
        for _ in 0..CONFIRMATIONS {
            if self.runner.is_hurried() {
                break;
            }
            let game = self.play(plan.clone())?;
            if game.faults().all(|it| self.score.has_failed(it.topic)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether wrong answers of this kind are known to make the program go wrong.
    fn is_culprit(&self, (place, probe): (Place, Probe)) -> bool {
        let (score, topic) = (&self.score, probe.topic(place));
        score.has_failed(topic)
            || (place.is_move() && score.has_failed(Topic::Retry) && score.has_passed(topic))
    }

    /// What a fault has kept a game from trying, if anything.
    pub(super) fn untried_rest(&self, game: &Game) -> Option<Plan> {
        let (mut plan, typed) = (game.plan.clone(), game.probes.len());
        if let Some((Place::Pile, Probe::Odd(_))) = plan.probes.first() {
            plan.probes.drain(..typed.max(1));
            return (!plan.probes.is_empty()).then_some(plan);
        }
        let spoils = |fault: Ruling| fault.topic.is_refusal() && fault.topic != Topic::Reason;
        let is_spoilt =
            game.faults().any(spoils) || typed < plan.probes.len() || game.sample.ending.is_none();
        plan.probes.retain(|probe| !self.is_culprit(*probe));
        (is_spoilt && plan != game.plan).then_some(plan)
    }
}

/// The wrong answer that may have led to a fault, in a game that is as small as it gets.
fn suspect(game: &Game, fault: &Ruling) -> Option<(Place, Probe)> {
    // A bot's choice of move may go wrong by chance.
    if fault.topic.is_bots()
        && !matches!(
            fault.decision,
            Fail(FaultKind::BotWaits | FaultKind::Stopped)
        )
    {
        return None;
    }
    let mut probes = game.probes_until(fault.at);
    if fault.topic.is_refusal() {
        // A game that hangs was not made smaller, so it does not need all that was typed.
        if game.record.hung() {
            return None;
        }
        // A wrong answer that is mistreated is its own fault, unless it takes one to another question.
        let (own, _) = probes.pop()?;
        probes.retain(|(place, _)| *place != own);
    }
    probes.pop()
}
