//! The mistakes that predict every game name the broken rules. Where several sets of mistakes
//! do, further games are chosen to tell those rivals apart.

use anyhow::Result;

use super::{CoinJudge, PlayedGame};
use crate::coin_game::mistakes::{self, Mistake, predict};
use crate::coin_game::plan::{CoinPlan, Observed};
use crate::ruling::Decision::{self, Fail, Note, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind};
use crate::topic::Topic;

const MAX_MISTAKES: usize = 4;
const MAX_RUNS: usize = 60;

/// Mistakes can fit by chance, so they must also predict so many games that are new.
const CONFIRMATIONS: usize = 12;

/// Mistakes that together predict every game so far.
type Rival = Vec<Mistake>;

impl CoinJudge<'_, '_> {
    /// Rules on each rule. `known` is a mistake that was seen directly.
    pub(super) fn explain(&mut self, known: Option<Mistake>) -> Result<()> {
        let is_settled = |topic| {
            Some(topic) == known.map(Mistake::topic) || (topic == Topic::Rounds && self.reads_extra)
        };
        let mut lists = mistakes::all();
        lists.retain(|list| !is_settled(list[0].topic()));
        let is_right = |game: &PlayedGame| game.seen.outcome.is_some() && self.fits(game, &[]);
        let rivals = if known.is_none() && !self.reads_extra && self.games.iter().all(is_right) {
            vec![Rival::new()]
        } else {
            self.simplest_rivals(&lists, known)?
        };
        self.games.sort_by_key(|game| game.record.answers.len());
        let has_right_method = self.score.has_passed(Topic::Player2);
        for topic in lists.iter().map(|list| list[0].topic()) {
            let (decision, game) = self.decide(topic, &rivals);
            let record = game.record.clone();
            // Where `getPlayer2Move` is right, it is the game that misuses it.
            let topic = match decision {
                _ if topic != Topic::Player2 || !has_right_method => topic,
                Fail(FaultKind::Coins(
                    Mistake::CountsFrom(_)
                    | Mistake::CountsDown
                    | Mistake::Spends([1, 1, 1, 1, 1, 1]),
                )) => Topic::Rounds,
                Pass => topic,
                _ => Topic::Spending,
            };
            self.rule(topic, decision, &record);
        }
        let is_late = |rival: &Rival| rival.contains(&Mistake::ChecksAfterTheRound);
        if !rivals.is_empty() && rivals.iter().all(is_late) {
            let note = Note(FaultKind::Coins(Mistake::ChecksAfterTheRound));
            self.rule(Topic::Stop, note, &self.games[0].record.clone());
        }
        Ok(())
    }

    /// Plays on until one rival is left and confirmed, or the runs are used up.
    fn simplest_rivals(
        &mut self,
        lists: &[Vec<Mistake>],
        known: Option<Mistake>,
    ) -> Result<Vec<Rival>> {
        let mut further = self.further_games();
        let (mut rivals, mut confirmed) = (self.rivals(lists, known), 0);
        while let Some(fewest) = rivals.first().map(Vec::len) {
            let is_clear = confirmed >= CONFIRMATIONS && rivals.len() == 1;
            if is_clear || self.runner.runs() >= MAX_RUNS || self.runner.is_hurried() {
                rivals.retain(|rival| rival.len() == fewest);
                break;
            }
            let old = self.games.len();
            self.play(vec![further.remove(self.most_telling(&further, &rivals))])?;
            rivals.retain(|rival| self.games[old..].iter().all(|game| self.fits(game, rival)));
            confirmed += 1;
            if rivals.first().is_none_or(|first| first.len() > fewest) {
                (rivals, confirmed) = (self.rivals(lists, known), 0);
            }
        }
        Ok(rivals)
    }

    /// The fewest mistakes that fit every game, in each way, and then the ways with one more.
    fn rivals(&self, lists: &[Vec<Mistake>], known: Option<Mistake>) -> Vec<Rival> {
        let fits = |mistakes: &[Mistake]| self.games.iter().all(|game| self.fits(game, mistakes));
        let up_to = |most| mistakes::search(lists, &mut Vec::from_iter(known), most, &fits);
        let fewest = (0..MAX_MISTAKES - 1).find(|most| !up_to(*most).is_empty());
        let mut rivals = up_to(fewest.map_or(MAX_MISTAKES, |fewest| fewest + 1));
        if rivals.is_empty() {
            let mut others = lists.to_vec();
            others.retain(|list| !matches!(list[0], Mistake::Gains(..)));
            let mut omitted = Vec::from_iter(known.into_iter().chain(mistakes::NO_AWARDS));
            rivals = mistakes::search(&others, &mut omitted, MAX_MISTAKES - 1, &fits);
        }
        rivals.sort_by_key(Vec::len);
        rivals
    }

    /// The plan on which the simplest rivals disagree most.
    fn most_telling(&self, plans: &[CoinPlan], rivals: &[Rival]) -> usize {
        let has_outcome = self.games.iter().any(|game| game.seen.outcome.is_some());
        let largest_camp = |at: &usize| {
            let predicted = |rival: &Rival| self.visible(predict(rival, &plans[*at]), has_outcome);
            let seen: Vec<Observed> = rivals.iter().take(40).map(predicted).collect();
            let camp = |one: &Observed| seen.iter().filter(|other| *other == one).count();
            seen.iter().map(camp).max()
        };
        (0..plans.len()).min_by_key(largest_camp).unwrap_or(0)
    }

    /// A rule is decided where all rivals agree on it. Also returns the game that shows it.
    fn decide(&self, topic: Topic, rivals: &[Rival]) -> (Decision, &PlayedGame) {
        let wrong: Vec<&PlayedGame> = self.games.iter().filter(|it| !self.fits(it, &[])).collect();
        let any_game = wrong.first().copied().unwrap_or(&self.games[0]);
        let costs = |it: &Mistake| match it {
            Mistake::ChecksAfterTheRound => false,
            // No person is asked in vain, where the move comes from a method.
            Mistake::ReadsAhead if self.is_class => false,
            _ => it.topic() == topic,
        };
        let breach = |rival: &Rival| rival.iter().copied().find(costs);
        let breaches: Vec<Mistake> = rivals.iter().filter_map(breach).collect();
        if breaches.is_empty() && !rivals.is_empty() {
            return (Pass, any_game);
        } else if breaches.is_empty() || breaches.len() < rivals.len() {
            return (Unsure(Doubt::Rule), any_game);
        }
        // The game that shows it best would be right but for this mistake.
        let (own, mut others) = (breaches[0], rivals[0].clone());
        others.retain(|mistake| *mistake != own);
        let spoilt = wrong.into_iter().filter(|game| !self.fits(game, &others));
        let best = spoilt.min_by_key(|game| !self.fits(game, &[own]));
        (Fail(FaultKind::Coins(own)), best.unwrap_or(any_game))
    }

    fn fits(&self, game: &PlayedGame, mistakes: &[Mistake]) -> bool {
        let visible = |seen| self.visible(seen, game.seen.outcome.is_some());
        visible(predict(mistakes, &game.plan)) == visible(game.seen)
    }

    /// As much of a prediction as this program lets be seen.
    fn visible(&self, predicted: Observed, has_outcome: bool) -> Observed {
        Observed {
            moves: if self.reads_extra { 0 } else { predicted.moves },
            outcome: if has_outcome { predicted.outcome } else { None },
        }
    }
}
