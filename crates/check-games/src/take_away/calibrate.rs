//! Plays the games of right answers, and learns from them how to read the program.

use std::collections::HashSet;

use anyhow::Result;

use super::description;
use super::pauses::PauseFinder;
use super::plan::{self, Plan};
use super::play::{Game, play_all, reread};
use super::read::{Reader, Sample};
use super::setup::Setup;
use crate::ruling::Decision::{self, Fail, Pass, Unsure};
use crate::runner::Runner;
use crate::spec::Spec;
use crate::topic::Topic;

/// The games of one setup, and the reader that they have taught.
pub struct Calibration<'a> {
    pub reader: Reader<'a>,
    pub games: Vec<Game>,
}

impl<'a> Calibration<'a> {
    /// A fault may mean that a question was misunderstood, so each other way gets its chance.
    pub fn best(
        spec: &'a Spec,
        setup: Setup,
        pauses: &mut PauseFinder,
        runner: &mut Runner,
    ) -> Result<Self> {
        let mut best = Self::with_pauses(spec, setup, pauses, runner)?;
        let setup = best.reader.setup.clone();
        let may_be_misread = |game: &Game| {
            game.fault(Topic::First).is_some() || game.fault(Topic::BotMoves).is_some()
        };
        if best.games.iter().any(may_be_misread) {
            for reading in setup.other_readings(spec) {
                if best.count_problems() > 0 && !runner.is_hurried() {
                    best = best.or_better(Self::new(spec, &reading, runner)?);
                }
            }
        }
        for script in setup.other_scripts() {
            if best.count_problems() > 0
                && !runner.is_hurried()
                && let Ok(other) = Setup::find(spec, runner, &script)?
            {
                let mut pauses = PauseFinder::default();
                best = best.or_better(Self::with_pauses(spec, other, &mut pauses, runner)?);
            }
        }
        Ok(best)
    }

    fn with_pauses(
        spec: &'a Spec,
        mut setup: Setup,
        pauses: &mut PauseFinder,
        runner: &mut Runner,
    ) -> Result<Self> {
        loop {
            let calibration = Self::new(spec, &setup, runner)?;
            match pauses.find(&calibration.games, &calibration.reader, runner)? {
                Some(pause) => setup.pauses.push(pause),
                None => return Ok(calibration),
            }
        }
    }

    fn new(spec: &'a Spec, setup: &Setup, runner: &mut Runner) -> Result<Self> {
        let taught_by = |games: &[Game]| {
            let samples: Vec<&Sample> = games.iter().map(|game| &game.sample).collect();
            Reader::learn(spec, setup.clone(), &samples)
        };
        let plans = plan::right_answers(spec, setup.pile);
        let first_games = play_all(plans, &taught_by(&[]), runner)?;
        let reader = taught_by(&first_games);

        let mut games = Vec::new();
        // Of a program that hangs, only the first game had the whole time limit.
        if setup.trial.record.hung() {
            let plan = Plan::new(setup.pile, 0, &[1]);
            games.push(reread(&plan, &reader, &setup.trial.record).0);
        }
        // Each game is read again, and played again if it would now go another way.
        let mut again = Vec::new();
        for old in first_games {
            match reread(&old.plan, &reader, &old.record) {
                (game, true) => games.push(game),
                (_, false) => again.push(old.plan),
            }
        }
        games.extend(play_all(again, &reader, runner)?);
        let reader = taught_by(&games);
        Ok(Self { reader, games })
    }

    fn or_better(self, other: Self) -> Self {
        let passes = |it: &Self| it.count_topics(|decision| decision == Pass);
        let is_better =
            other.count_problems() < self.count_problems() && passes(&other) >= passes(&self);
        if is_better { other } else { self }
    }

    fn count_problems(&self) -> usize {
        let description = description::rule(self.reader.spec, &self.reader.setup);
        let lacks_rules = description.is_some_and(|ruling| ruling.decision != Pass);
        self.count_topics(|it| matches!(it, Fail(_) | Unsure(_))) + usize::from(lacks_rules)
    }

    /// How many topics have a ruling of this kind.
    fn count_topics(&self, is_counted: impl Fn(Decision) -> bool) -> usize {
        let rulings = self.games.iter().flat_map(|game| &game.rulings);
        let counted = rulings.filter(|it| is_counted(it.decision));
        counted.map(|it| it.topic).collect::<HashSet<_>>().len()
    }
}
