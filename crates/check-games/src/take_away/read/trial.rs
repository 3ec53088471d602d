//! The setup's own trial, as one more game to learn from.

use super::{Reader, Sample, Turn};
use crate::take_away::setup::Role;
use crate::text::{Line, rows};

impl Reader<'_> {
    /// As much of the setup's trial as is sure to be a game.
    pub(super) fn trials_sample(&self) -> Sample {
        let (spec, setup) = (self.spec, &self.setup);
        let most = if !setup.trial.is_played || !spec.has_moves() {
            1
        } else if spec.has_bot() {
            setup.pile / spec.period()
        } else {
            setup.pile.saturating_sub(2)
        };
        let mut turns = self.trials_turns();
        // A faulty game may end sooner than it should.
        let is_new = |line: &Line| turns[0].lines.iter().all(|it| it.shape != line.shape);
        let is_end = |line: &Line| is_new(line) && self.declares_winner(line);
        let end = turns.iter().position(|turn| turn.lines.iter().any(is_end));
        turns.truncate(end.unwrap_or(usize::MAX).min(most as usize));
        let chosen = setup.answer(&Role::First);
        let first = setup.first_answers.iter().position(|it| Some(it) == chosen);
        Sample {
            pile: setup.pile,
            first: first.unwrap_or(0),
            turns,
            ending: None,
        }
    }

    fn trials_turns(&self) -> Vec<Turn> {
        let (setup, trial, begin) = (&self.setup, &self.setup.trial, self.setup.roles.len());
        let is_near = |(_, count): &(char, u64)| count.abs_diff(setup.pile) <= 1;
        let is_pile = |line: &Line| rows(&line.text).iter().any(is_near);
        let drawn_at = (1..=begin).rfind(|at| setup.lines(*at).iter().any(is_pile));
        let (mut turns, mut lines) = (Vec::new(), Vec::new());
        // The pile may be drawn as soon as it is known.
        if let Some(at) = drawn_at.filter(|at| *at < begin) {
            lines.extend(setup.lines(at).into_iter().filter(is_pile));
        }
        for at in begin..trial.len() {
            if !(trial.goes_on(at) || (at == begin && drawn_at.is_some())) {
                break;
            }
            let latest = lines.len();
            lines.extend(setup.lines(at));
            if self.pause(&lines[latest..]).is_none() {
                let (typed, lines) = (u64::from(!turns.is_empty()), std::mem::take(&mut lines));
                turns.push(Turn { typed, lines });
            }
        }
        turns
    }
}
