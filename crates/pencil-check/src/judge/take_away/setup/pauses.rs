//! The prompts, during the game or after it, at which an empty line does as well as a move.

use anyhow::Result;

use super::{Offers, Search, Setup, Trial};
use crate::judge::checks::Spec;
use crate::judge::ruling::Topic;
use crate::judge::text::{Line, Routine, prompt};

/// So many prompts are tried with an empty line.
const MAX_TRIES: usize = 4;

impl Setup {
    /// What tells a pause from other prompts. Against a bot that may be only the name.
    pub fn pause_key(&self, spec: &Spec, lines: &[Line]) -> String {
        match prompt(lines) {
            Some(line) if spec.has_bot() => line.named_shape(),
            Some(line) => line.shape.clone(),
            None => String::new(),
        }
    }

    /// Whether each line of a reply is printed in the trial or later on too, as no refusal is.
    fn is_routine(&self, other: &Trial, at: usize) -> bool {
        let (mut known, lines) = (Routine::default(), |at| self.parse(other.text(at)));
        (0..self.trial.len()).for_each(|at| known.learn(&self.lines(at)));
        (at + 1..other.len()).for_each(|at| known.learn(&lines(at)));
        lines(at).iter().all(|line| known.has(line))
    }
}

impl Search<'_, '_> {
    pub fn pauses(&mut self, setup: &Setup) -> Result<Vec<Vec<String>>> {
        let (spec, trial) = (self.spec, &setup.trial);
        let key = |trial: &Trial, at| setup.pause_key(spec, &trial.lines(at, &setup.spellings));
        let keys: Vec<String> = (0..trial.len()).map(|at| key(trial, at)).collect();
        let begin = trial.begin.unwrap_or_default();
        let may_pause = |&at: &usize| {
            let is_new = !keys[begin..at].contains(&keys[at]);
            let follows_itself = keys.windows(2).any(|pair| pair == [&*keys[at]; 2]);
            let starts_over = keys[..begin].contains(&keys[at + 1]) && keys[begin] != keys[at + 1];
            is_new && !follows_itself && !starts_over && trial.goes_on(at + 1)
        };
        let mut pauses = Vec::new();
        for at in (begin..trial.len() - 1).filter(may_pause).take(MAX_TRIES) {
            // An empty line and a move both decline another game, where a word for yes does not.
            let mut answers = vec![String::new()];
            if spec.has(Topic::Replay) && !trial.waits(at + 2) {
                answers.extend(Offers::of(trial.text(at)).listed().into_iter().take(2));
                answers.push("yes".into());
            }
            let mut is_pause = true;
            for answer in answers {
                let other = self.trial(&trial.script_until(at, &answer))?;
                // The next prompt may be any of several, where the bot's move shows the way on.
                let is_new = |row| other.rows(at).all(|old| old != row);
                let has_moved = spec.has_bot() && other.rows(at + 1).any(is_new);
                let is_next = has_moved || key(&other, at + 1) == keys[at + 1];
                is_pause &= is_next && other.waits(at + 1) && setup.is_routine(&other, at + 1);
                if !is_pause {
                    break;
                }
            }
            pauses.extend(is_pause.then(|| trial.text(at).to_vec()));
        }
        Ok(pauses)
    }
}
