//! Pauses that the setup's game did not meet. Such a pause takes the answer that was meant for the
//! next prompt, and so looks like a fault until the games are played again with it.

use std::collections::{BTreeMap, HashSet};
use std::iter::zip;

use anyhow::Result;

use super::Judge;
use super::learn::Lesson;
use super::play::Game;
use super::read::Reader;
use crate::judge::ruling::Topic;
use crate::judge::runner::Runner;
use crate::judge::session::Reply;

/// So many prompts are tried as a pause, with a round of games each.
const MAX_SUSPECTS: usize = 3;

fn is_faulty(game: &Game) -> bool {
    game.faults().next().is_some()
}

fn failed<'g>(games: impl IntoIterator<Item = &'g Game>) -> HashSet<Topic> {
    let faults = games.into_iter().flat_map(Game::faults);
    faults.map(|fault| fault.topic).collect()
}

/// Whether `games` bear out a pause that the `old` ones were played without: the empty line is
/// never refused or crashed on, and a new fault shows only where another has gone.
fn bear_out<'g>(
    games: &[Game],
    old: impl IntoIterator<Item = &'g Game>,
    [reader, old_reader]: [&Reader; 2],
) -> bool {
    let lines = |reply: &Reply| reader.setup.parse(&reply.lines);
    let is_pause = |reply: &Reply| reader.is_pause(&lines(reply));
    let objects = |reply: &Reply| {
        let events = old_reader.events(&lines(reply), reply);
        let is_in_game = events.asks_move || events.is_ending || is_pause(reply);
        !is_in_game && (events.failed || (events.waits && events.has_new_line))
    };
    let is_refused =
        |it: &[Reply]| is_pause(&it[0]) && (it[0].lines == it[1].lines || objects(&it[1]));
    let mut pairs = games.iter().flat_map(|it| it.record.replies.windows(2));
    let (faults, old_faults) = (failed(games), failed(old));
    let only_adds = faults.is_superset(&old_faults) && faults != old_faults;
    !only_adds && !pairs.any(is_refused)
}

impl Lesson<'_> {
    pub fn with_rare_pauses(mut self, runner: &mut Runner) -> Result<Self> {
        for pause in self.suspects() {
            if runner.is_hurried() || !self.games.iter().any(is_faulty) {
                break;
            }
            let mut setup = self.reader.setup.clone();
            setup.pauses.push(pause);
            let other = Self::new(self.reader.spec, &setup, runner)?;
            if bear_out(&other.games, &self.games, [&other.reader, &self.reader]) {
                self = other;
            }
        }
        Ok(self)
    }

    /// A reply for each unusual prompt that stands at a fault, or right before one.
    fn suspects(&self) -> Vec<Vec<String>> {
        let (reader, mut found) = (&self.reader, BTreeMap::new());
        for game in &self.games {
            let near = |at: usize| &game.record.replies[at.saturating_sub(1)..=at];
            for reply in game.faults().flat_map(|fault| near(fault.at)) {
                let lines = reader.setup.parse(&reply.lines);
                if reply.waits() && reader.may_be_pause(&lines) {
                    let key = reader.setup.pause_key(reader.spec, &lines);
                    found.insert(key, reply.lines.clone());
                }
            }
        }
        // An empty line also gets past the offer of another game, which a check is about.
        let has_offer =
            |game: &&Game| reader.spec.has(Topic::Replay) && game.has_passed(Topic::End);
        for game in self.games.iter().filter(has_offer) {
            let lines = reader
                .setup
                .parse(&game.record.replies[game.end.unwrap_or_default()].lines);
            found.remove(&reader.setup.pause_key(reader.spec, &lines));
        }
        found.into_values().take(MAX_SUSPECTS).collect()
    }
}

impl Judge<'_, '_> {
    /// A pause after a refusal does just what a program does that reads once too often there, so
    /// only its words tell the two apart.
    pub(super) fn try_pauses_after_refusals(&mut self, games: &mut [Game]) -> Result<()> {
        let (reader, mut suspects) = (&self.reader, Vec::from_iter(games));
        let pauses = |reply: &Reply| reader.reads_like_a_pause(&reader.setup.parse(&reply.lines));
        suspects.retain(|game| is_faulty(game) && game.record.replies.iter().any(pauses));
        if suspects.is_empty() || reader.trusts_pause_words {
            return Ok(());
        }
        self.reader.trusts_pause_words = true;
        let again = self.play_all(suspects.iter().map(|game| game.plan.clone()).collect())?;
        if bear_out(&again, suspects.iter().map(|it| &**it), [&self.reader; 2]) {
            zip(suspects, again).for_each(|(old, new)| *old = new);
        } else {
            self.reader.trusts_pause_words = false;
        }
        Ok(())
    }
}
