//! Finds the words that start another game and that decline one, by trying them.

use anyhow::Result;

use super::TakeAwayJudge;
use super::plan::{Afterwards, Plan};
use super::play::Game;
use super::setup::{Guesses, Offers};
use crate::ruling::Decision::Fail;
use crate::ruling::{FaultKind, Ruling};
use crate::text::{PHRASES, Words};
use crate::topic::Topic;

/// A word that no question offers.
const CONTROL: &str = "xyzzy";

impl TakeAwayJudge<'_, '_> {
    /// `game` has ended well.
    pub(super) fn replay(&mut self, game: &Game) -> Result<()> {
        let plan = &game.plan;
        let control = self.play(plan.and(Afterwards::PlayAgain(CONTROL.into())))?;
        let offers = Offers::of(&control.record.replies[control.end.unwrap_or_default()].lines);
        let mut accepts = words(&offers, "yes", &PHRASES.yes, &PHRASES.no);
        // Where any word at all plays again, only the likeliest shows that the user is obeyed.
        if control.has_passed(Topic::Replay) {
            accepts.truncate(1);
        }
        let again = self.first_that_works(Topic::Replay, accepts, plan, Afterwards::PlayAgain)?;
        let mut declines = words(&offers, "no", &PHRASES.no, &PHRASES.yes);
        declines.retain(|word| Some(word) != again.as_ref());
        self.first_that_works(Topic::Goodbye, declines, plan, Afterwards::Decline)?;
        Ok(())
    }

    /// Tries each word until one has the effect. If none has, the likeliest shows the fault.
    fn first_that_works(
        &mut self,
        topic: Topic,
        words: Vec<String>,
        plan: &Plan,
        then: fn(String) -> Afterwards,
    ) -> Result<Option<String>> {
        let shows_effect = |it: &Ruling| {
            it.topic == topic
                && !matches!(it.decision, Fail(FaultKind::NotAsked | FaultKind::NoPrompt))
        };
        let mut likeliest = None;
        for word in words {
            let game = self.play(plan.and(then(word.clone())))?;
            if game.has_passed(topic) {
                self.rule_on_sequel(topic, &game);
                return Ok(Some(word));
            }
            let was_typed = game.rulings.iter().any(shows_effect);
            likeliest.get_or_insert(game);
            if !was_typed {
                break;
            }
        }
        if let Some(game) = likeliest {
            self.rule_on_sequel(topic, &game);
        }
        Ok(None)
    }

    /// What goes wrong only after the first game is the fault of `topic`.
    fn rule_on_sequel(&mut self, topic: Topic, game: &Game) {
        for ruling in &game.rulings {
            if ruling.topic == topic {
                self.score.add(*ruling, &game.record);
            } else if Some(ruling.at) > game.end && !self.score.has_failed(ruling.topic) {
                self.score.fail(topic, ruling, &game.record);
            }
        }
    }
}

/// What may mean the same as `usual`, the likeliest first.
fn words(offers: &Offers, usual: &str, alike: &Words, opposite: &Words) -> Vec<String> {
    // "(Y/N)" is mostly meant in either case.
    let either_case = |word: String| [word.clone(), word.to_lowercase()];
    let offered = offers.all().into_iter().flat_map(either_case);
    let (plain, others): (Vec<_>, _) = offered.partition(|word| alike.has_in_any_case(word));
    let mut guesses = Guesses::of(&plain);
    guesses.add([usual]);
    // Where the question has a word for yes, that word must work, and likewise for no.
    if plain.is_empty() {
        guesses.add(others.iter().filter(|word| !opposite.has_in_any_case(word)));
        guesses.add([""]);
    }
    guesses.collect()
}
