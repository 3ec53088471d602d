//! Finds answers that get a program from its start into a game, by trying them.

use anyhow::Result;

use super::trial::MOVE;
use super::{Guesses, Offers, Role, Trial};
use crate::ruling::Decision::{Fail, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::runner::Runner;
use crate::session::Record;
use crate::spec::Spec;
use crate::text::{Line, Names, PHRASES};
use crate::topic::Topic;

/// Piles that most programs allow, and that are far enough apart to be told apart.
const PILES: [&str; 6] = ["17", "13", "20", "10", "7", "25"];

/// Names that no program prints by chance.
pub const NAMES: [&str; 4] = ["Zelda", "Quinn", "Yusuf", "Xenia"];

const MAX_QUESTIONS: usize = 7;
const MAX_TRIALS: usize = 70;

pub struct Search<'a, 'b> {
    pub spec: &'a Spec,
    runner: &'a mut Runner<'b>,
    trials: Vec<Trial>,
}

/// The search found no way past a question: the ruling on that, and the run that shows it.
pub type Stuck = (Ruling, Record);

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(spec: &'a Spec, runner: &'a mut Runner<'b>) -> Self {
        Self {
            spec,
            runner,
            trials: Vec::new(),
        }
    }

    /// No script is run twice.
    pub fn trial(&mut self, script: &[String]) -> Result<Trial> {
        if let Some(known) = self.trials.iter().find(|known| known.script == script) {
            return Ok(known.clone());
        }
        let usual = self.spec.names.iter().map(String::as_str);
        let names = Names::any(NAMES.into_iter().chain(usual));
        let trial = Trial::run(script, self.spec, &names, self.runner)?;
        self.trials.push(trial.clone());
        Ok(trial)
    }

    /// The exercise's own questions in its own order, each with an answer.
    pub fn usual(&self) -> Vec<(Role, String)> {
        let ([one, two], pile) = (self.spec.names.clone(), (Role::Pile, PILES[0].into()));
        match self.spec.has(Topic::AsksNames) {
            true => vec![(Role::Name(0), one), (Role::Name(1), two), pile],
            false => vec![pile, (Role::First, one)],
        }
    }

    /// A trial that begins with `script` and reaches a game.
    pub fn find_game(&mut self, script: &[String]) -> Result<Result<Trial, Stuck>> {
        let answers: Vec<String> = self.usual().into_iter().map(|it| it.1).collect();
        let mut last = self.trial(&answers)?;
        if script.is_empty() && last.is_played && last.begin == Some(answers.len()) {
            return Ok(Ok(last));
        }
        // A game that begins and then breaks will do, if none is found that can be played.
        last.begin = self.begin_of_broken_game(&last);
        last.is_played = false;
        let mut broken = last.begin.map(|_| last.clone());
        if !last.waits(0) || (last.record.hung() && broken.is_some()) {
            return Ok(broken.ok_or(self.stuck(&last, 0, true)));
        }
        if !script.is_empty() {
            last = self.trial(script)?;
        }
        // One that has drawn its pile and then stops has no further question.
        let is_final =
            |it: &Trial| it.pile_at.is_some() && it.begin.is_some_and(|at| !it.waits(at + 1));
        // A question that took a move for its answer may be the one for the pile.
        let has_more = |it: &Trial| it.pile_at.is_none() && it.begin > Some(it.script.len());
        let mut at = script.len();
        while !last.is_played || has_more(&last) {
            if let Some(broken) = broken.take_if(|broken| is_final(broken)) {
                return Ok(Ok(broken));
            }
            last = match self.next_answer(&last, at)? {
                Ok(next) => next,
                Err(stuck) => return Ok(broken.ok_or(stuck)),
            };
            at += 1;
            if last.begin == Some(at) && at > 1 {
                broken.get_or_insert_with(|| last.clone());
            }
        }
        Ok(Ok(last))
    }

    /// A program that breaks at its first move shows a game only by a pile or by a name.
    fn begin_of_broken_game(&self, usual: &Trial) -> Option<usize> {
        let count = usual.script.len();
        if let Some(begin) = usual.begin {
            return (!usual.is_played && begin <= count).then_some(begin);
        }
        let is_read = |at: usize| usual.text(at) != usual.text(at - 1);
        let is_named = usual.mentions(count - 1..=count, &Names::new(&self.spec.names));
        (usual.len() > count && (1..count).all(is_read) && is_named).then_some(count)
    }

    /// Finds an answer to question `at` of `last`.
    fn next_answer(&mut self, last: &Trial, at: usize) -> Result<Result<Trial, Stuck>> {
        let script = &last.script[..at];
        let mut guesses = self.guesses(script, last.text(at));
        let mut refused: Vec<Trial> = Vec::new();
        let mut maybe: Option<Trial> = None;
        while at < MAX_QUESTIONS
            && self.trials.len() < MAX_TRIALS
            && let Some(answer) = guesses.next()
        {
            let is_empty = answer.is_empty();
            let trial = self.trial(&[script, &[answer]].concat())?;
            let (reply, next) = (trial.text(at + 1), trial.text(at + 2));
            // This answer was refused, and the move after it did what the earlier one did.
            if let Some(earlier) = maybe.take_if(|it| it.text(at + 1) == next && reply != next) {
                return Ok(Ok(earlier));
            }
            let is_skipped = is_empty && reply.is_empty();
            let asks_again = is_skipped || trial.question(at + 1) == trial.question(at);
            if trial.is_played || (trial.goes_on(at + 1) && !asks_again) {
                return Ok(Ok(trial));
            }
            if trial.waits(at + 1) {
                // A refusal may say what is wanted.
                guesses.add_first(Offers::of(reply).listed());
                // The next question may look like this one, or be one that refuses a move.
                let times_seen = (0..=at).filter(|at| trial.text(*at) == reply).count();
                let may_be_next = match asks_again {
                    true => !trial.repeats(at + 1) && times_seen <= 1,
                    false => times_seen == 0,
                };
                if may_be_next {
                    maybe.get_or_insert_with(|| trial.clone());
                }
            }
            refused.push(trial);
        }
        let always_fails = !refused.is_empty() && refused.iter().all(|it| it.fails(at + 1));
        let shown = refused.first().unwrap_or(last);
        Ok(maybe.ok_or(self.stuck(shown, at, always_fails)))
    }

    /// `always_fails` says that every answer to question `at` made the program crash or hang.
    fn stuck(&self, trial: &Trial, at: usize, always_fails: bool) -> Stuck {
        let topic = match self.usual()[0].0 {
            Role::Pile => Topic::AsksPile,
            _ => Topic::AsksNames,
        };
        let decision = match always_fails {
            true => Fail(FaultKind::Stopped),
            false => Unsure(Doubt::Question),
        };
        let at = (at + 1).min(trial.len() - 1);
        (Ruling::new(topic, at, decision), trial.record.clone())
    }

    /// What may answer a question, the likeliest first. A number comes early, since it is
    /// also taken as a name, and at a pause.
    fn guesses(&self, script: &[String], question: &[String]) -> Guesses {
        let is_unused = |answer: &&str| !script.iter().any(|it| it == answer);
        let mut piles = PILES.into_iter().filter(is_unused);
        let prompt = &question[question.len().saturating_sub(1)..];
        let (offers, in_prompt) = (Offers::of(question), Offers::of(prompt));
        let listed = offers.listed();
        let is_pause = |text: &String| PHRASES.pause.found_in(&Line::new(text, Names::NONE));
        let is_word = |answer: &&String| answer.starts_with(char::is_alphabetic);

        let mut guesses = Guesses::default();
        if prompt.iter().any(is_pause) {
            guesses.add([""]);
        }
        guesses.add(self.spec.names.iter().filter(|name| in_prompt.has(name)));
        // After the pile comes the choice of the first player.
        if self.spec.has(Topic::AsksFirst) && !PILES.iter().all(is_unused) {
            guesses.add(listed.iter().filter(is_word));
        }
        guesses.add(piles.next());
        guesses.add(listed);
        guesses.add(NAMES.into_iter().find(is_unused));
        guesses.add([&self.spec.names[0], "yes", "", MOVE]);
        guesses.add(piles);
        guesses.add(offers.all());
        guesses
    }
}
