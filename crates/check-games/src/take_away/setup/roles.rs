//! What each answer before the game is for. That shows when it alone is changed.

use anyhow::Result;

use super::search::NAMES;
use super::trial::{MOVE, as_pile};
use super::{Role, Search, Trial};
use crate::spec::Spec;
use crate::text::Names;
use crate::topic::Topic;

impl Search<'_, '_> {
    /// `trial` is made as plain as it can be. Its first `settled` answers stay as they are.
    pub fn roles(&mut self, trial: &mut Trial, settled: usize) -> Result<Vec<Role>> {
        if trial.is_played && trial.begin < Some(trial.script.len()) {
            // The last answers were wrong moves.
            let other = self.trial(&trial.opening())?;
            if other.begin == trial.begin {
                *trial = other;
            }
        }
        let (mut usual, script): (Vec<Role>, Vec<String>) = self.usual().into_iter().unzip();
        // A row shows that the usual answers were understood. So does a pile that counts down.
        let shows_pile = self.spec.symbol.is_some() || trial.pile_at.is_some();
        let is_understood = trial.begin == Some(usual.len()) && shows_pile;
        if trial.script == script && (is_understood || !trial.is_played) {
            usual.truncate(trial.begin.unwrap_or_default());
            return Ok(usual);
        }
        self.drop_refused_answers(trial)?;
        self.confirm_pile(trial)?;
        let open = self.open_questions(trial, settled)?;
        let mut roles = assign(self.spec, trial, &open);

        // An open question that asks for no name only pauses.
        let mut plain = trial.opening();
        for at in open {
            if matches!(roles[at], Role::Other(_)) {
                plain[at].clear();
            }
        }
        if plain != trial.opening() {
            self.adopt(trial, &plain)?;
        }
        for (role, answer) in roles.iter_mut().zip(trial.opening()) {
            if let Role::Other(own) = role {
                *own = answer;
            }
        }
        Ok(roles)
    }

    /// An answer that the game begins without was refused.
    fn drop_refused_answers(&mut self, trial: &mut Trial) -> Result<()> {
        for at in (0..trial.opening().len().saturating_sub(1)).rev() {
            let mut script = trial.opening();
            if Some(at) != trial.pile_at && script.remove(at) != MOVE {
                self.adopt(trial, &script)?;
            }
        }
        Ok(())
    }

    /// A number that is printed may be the program's own pile, and the same only by chance.
    fn confirm_pile(&mut self, trial: &mut Trial) -> Result<()> {
        if let (Some(at), None) = (trial.pile_at, self.spec.symbol) {
            let larger = trial.shown_pile().unwrap_or_default() + 1;
            let other = self.trial(&trial.opening_with(at, &larger.to_string()))?;
            if other.begin == trial.begin && other.shown_pile() == trial.shown_pile() {
                trial.pile_at = None;
            }
        }
        Ok(())
    }

    /// The questions that take any text. In `trial` each is then answered with a name of its own.
    fn open_questions(&mut self, trial: &mut Trial, settled: usize) -> Result<Vec<usize>> {
        let mut open = Vec::new();
        for at in settled..trial.opening().len() {
            let mut script = trial.opening();
            let old = script[at].clone();
            let is_free = |name: &&str| *name == old || !script.iter().any(|it| it == name);
            let Some(name) = NAMES.into_iter().find(is_free) else {
                break;
            };
            let is_choice = self.spec.has(Topic::AsksFirst) && self.spec.names.contains(&old);
            let is_repeated = NAMES.contains(&&*old) && script[..at].contains(&old);
            if Some(at) == trial.pile_at || is_choice || is_repeated {
                continue;
            }
            script[at] = name.into();
            // A later question may offer the old answer as a name.
            for later in &mut script[at..] {
                if *later == old && as_pile(later).is_some() {
                    *later = name.into();
                }
            }
            if self.adopt(trial, &script)? {
                open.push(at);
            }
        }
        Ok(open)
    }

    /// Makes `trial` the one with `script`, if that is the same game.
    fn adopt(&mut self, trial: &mut Trial, script: &[String]) -> Result<bool> {
        let other = self.same_game(trial, script)?;
        Ok(other.map(|other| *trial = other).is_some())
    }

    /// The trial of `script`, if that begins the same game as `trial`, right after its last answer.
    pub fn same_game(&mut self, trial: &Trial, script: &[String]) -> Result<Option<Trial>> {
        let (mut other, has_bot) = (self.trial(script)?, self.spec.has_bot());
        let moves = |trial: &Trial| trial.len() - trial.begin.unwrap_or_default();
        let pile = |trial: &Trial| trial.script.get(trial.pile_at?).cloned();
        let is_as_played = other.is_played == trial.is_played;
        let is_same = if trial.pile_at.is_some() {
            pile(&other) == pile(trial) && (is_as_played || has_bot)
        } else {
            other.pile_at = None;
            is_as_played
                && (has_bot || trial.shown_pile().is_some() || moves(&other) == moves(trial))
        };
        Ok((is_same && other.begin == Some(script.len())).then_some(other))
    }
}

/// `open` are the questions that take any text.
fn assign(spec: &Spec, trial: &Trial, open: &[usize]) -> Vec<Role> {
    let script = trial.opening();
    let comes_back = |at: usize| trial.mentions(at + 1.., &Names::any([&script[at]]));
    let may_be_pile = |at: &usize| !open.contains(at) && as_pile(&script[*at]).is_some();
    let pile = trial.pile_at.or((0..script.len()).find(may_be_pile));

    // The choice of the first player is no pause, and offers the most names.
    let known = Names::any(open.iter().map(|at| &script[*at]).chain(&spec.names));
    let is_name =
        |it: &&String| known.has(it) || trial.mentions(script.len().., &Names::any([*it]));
    let likelihood = |&at: &usize| {
        let offers = trial.offers(at);
        let listed = offers.listed();
        let is_no_pause = !open.contains(&at) || comes_back(at) || listed.len() > 1;
        let names: Vec<&String> = offers.capitalised().filter(is_name).collect();
        let in_list = names.iter().filter(|name| listed.contains(name)).count();
        (is_no_pause, in_list.min(2), names.len().min(2))
    };
    let may_be_first = |at: &usize| Some(*at) != pile && spec.has(Topic::AsksFirst);
    let first = (0..script.len())
        .filter(may_be_first)
        .max_by_key(likelihood);

    let rest = open.iter().copied().filter(|at| Some(*at) != first);
    let (mut named, unseen): (Vec<usize>, _) = rest.partition(|at| comes_back(*at));
    // Where two names are due, one that is never printed may still have been read.
    if spec.has(Topic::AsksNames) && named.len() + unseen.len() > 1 {
        named.extend(unseen.iter().rev());
    }
    named.truncate(2);
    named.sort_unstable();

    let role = |at| match named.iter().position(|it| *it == at) {
        Some(seat) => Role::Name(seat),
        None if Some(at) == pile => Role::Pile,
        None if Some(at) == first => Role::First,
        None => Role::Other(script[at].clone()),
    };
    (0..script.len()).map(role).collect()
}
