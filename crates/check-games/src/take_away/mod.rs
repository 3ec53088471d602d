//! Judges Last Pencil, Nim and their variants.
//!
//! 1. `setup` finds out what the program asks before a game.
//! 2. In `calibrate`, games of right answers teach `read` how it says each fact.
//! 3. Games with wrong answers follow. `plan` lists both kinds, `play` plays them, and the
//!    `referee` rules on them. What looks like a fault may be one of the `pauses`.
//! 4. A game with a fault is made smaller by `shrink`, and `blame` finds the check that it costs.
//!
//! `description` and `replay` are for the checks that only Nim has. `stage` tells the stages apart.

mod blame;
mod calibrate;
mod description;
mod pauses;
mod plan;
mod play;
mod read;
mod referee;
mod replay;
mod setup;
mod shrink;
mod stage;

use std::iter::zip;

use anyhow::Result;
use calibrate::Calibration;
use pauses::PauseFinder;
use plan::Plan;
use play::Game;
use read::Reader;
use setup::Setup;
pub use stage::attempted_stage;

use crate::ruling::Decision::Fail;
use crate::ruling::{FaultKind, Ruling};
use crate::runner::Runner;
use crate::score::Score;
use crate::spec::Spec;
use crate::text::BOT;
use crate::topic::Topic;
use crate::wording::THE_BOT;

struct TakeAwayJudge<'a, 'b> {
    spec: &'a Spec,
    reader: Reader<'a>,
    pauses: PauseFinder,
    runner: &'a mut Runner<'b>,
    score: &'a mut Score<'b>,
    /// Whether a fault can be shown on a small pile.
    takes_small_piles: bool,
}

pub fn judge<'b>(spec: &Spec, runner: &mut Runner<'b>, score: &mut Score<'b>) -> Result<()> {
    let setup = match Setup::find(spec, runner, &[])? {
        Ok(setup) => setup,
        Err((ruling, record)) => {
            score.add(ruling, &record);
            return Ok(());
        }
    };
    if !setup.trial.record.hung() {
        runner.slow_down();
    }
    let mut pauses = PauseFinder::default();
    let Calibration { reader, mut games } = Calibration::best(spec, setup, &mut pauses, runner)?;
    score.wording.names.clone_from(&reader.setup.names);
    if spec.has_bot() && !reader.setup.knows(BOT) {
        score.wording.names[BOT] = THE_BOT.into();
    }
    score.wording.spellings.clone_from(&reader.setup.spellings);
    let mut judge = TakeAwayJudge {
        spec,
        reader,
        pauses,
        runner,
        score,
        takes_small_piles: true,
    };
    if !spec.takes_any_input {
        games.splice(..0, judge.small_games()?);
    }
    judge.blame_right_answers(&games)?;
    judge.rule_on_setup();
    if spec.has(Topic::Replay)
        && let Some(game) = games.iter().find(|game| game.has_passed(Topic::End))
    {
        judge.replay(game)?;
    }
    if games.iter().any(|game| !game.positions.is_empty()) {
        judge.wrong_answers()?;
    }
    Ok(())
}

impl TakeAwayJudge<'_, '_> {
    /// Once a pause is found, the games with a fault are played again.
    fn play_all(&mut self, plans: Vec<Plan>) -> Result<Vec<Game>> {
        let mut games = play::play_all(plans, &self.reader, self.runner)?;
        while let Some(pause) = self.pauses.find(&games, &self.reader, self.runner)? {
            self.reader.add_pause(pause);
            let faulty = Vec::from_iter(games.iter_mut().filter(|it| it.faults().next().is_some()));
            let plans = faulty.iter().map(|game| game.plan.clone()).collect();
            let again = play::play_all(plans, &self.reader, self.runner)?;
            zip(faulty, again).for_each(|(old, new)| *old = new);
        }
        Ok(games)
    }

    fn play(&mut self, plan: Plan) -> Result<Game> {
        Ok(self.play_all(vec![plan])?.remove(0))
    }

    /// Games on the smallest piles, or none if the program limits its pile.
    fn small_games(&mut self) -> Result<Vec<Game>> {
        let mut games = self.play_all(vec![Plan::new(3, 0, &[1]), Plan::new(1, 0, &[1])])?;
        let is_taken = |it: &Game| it.has_passed(Topic::End) && it.pile() == it.plan.pile;
        self.takes_small_piles = games.iter().all(is_taken);
        if !self.takes_small_piles {
            games.clear();
        }
        Ok(games)
    }

    /// Rules on what the setup's own trial shows.
    fn rule_on_setup(&mut self) {
        let (spec, setup) = (self.spec, &self.reader.setup);
        // The bot may have either name, but not the one that the exercise and the question put first.
        let is_swapped = setup.names.iter().rev().eq(&spec.names);
        if spec.has_bot() && is_swapped && setup.offers_in_order() == Some(false) {
            let ruling = Ruling::new(
                Topic::BotMoves,
                setup.roles.len(),
                Fail(FaultKind::WrongBot),
            );
            self.score.add(ruling, &setup.trial.record);
        }
        if let Some(ruling) = description::rule(spec, setup) {
            self.score.add(ruling, &setup.trial.record);
        }
    }

    /// A game that a fault has cut short is played again without the probes of failed checks,
    /// so that one fault hides no other.
    fn wrong_answers(&mut self) -> Result<()> {
        let mut plans = plan::wrong_answers(self.spec, self.reader.setup.pile);
        while !plans.is_empty() {
            let games = self.play_and_blame(plans)?;
            plans = games
                .iter()
                .filter_map(|it| self.untried_rest(it))
                .collect();
        }
        // Where any refusal spoils the game, each kind of wrong move needs a game of its own.
        if self.score.has_failed(Topic::Retry) {
            self.play_and_blame(plan::single_wrong_moves(self.spec))?;
        }
        Ok(())
    }

    fn play_and_blame(&mut self, plans: Vec<Plan>) -> Result<Vec<Game>> {
        let games = self.play_all(plans)?;
        for game in &games {
            self.blame_wrong_answers(game)?;
        }
        Ok(games)
    }
}
