//! Looks for the outcomes of chance under which a program has a given conversation.

use std::collections::HashSet;

use anyhow::Result;
use check_model::calls::Message;
use check_model::conversation::Draw;

/// What a run has told of its draws.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawn {
    /// The number of outcomes of each. That of a fraction, or of C's `rand`, is not known.
    pub ranges: Vec<Option<u64>>,
    /// A source of chance that it used, and that cannot be steered.
    pub unsteered: Option<String>,
}

impl Drawn {
    pub fn add(&mut self, messages: &[Message]) {
        for message in messages {
            match message {
                Message::Drew(_, range) => self.ranges.push(*range),
                Message::Unsteered(name) => self.unsteered = Some(name.clone()),
                _ => {}
            }
        }
    }
}

/// One run, under some outcomes.
pub trait Attempt {
    fn is_right(&self) -> bool;

    /// How far it got before its first difference: the line, and the place in that.
    fn progress(&self) -> (usize, usize);

    fn drawn(&self) -> &Drawn;

    /// Whether no further run is worth its time.
    fn is_last(&self) -> bool;
}

pub struct Search<'a, A> {
    /// The outcomes to try in place of one, given the number that the program draws from.
    pub others: &'a dyn Fn(Draw, Option<u64>) -> Vec<Draw>,
    pub run: &'a dyn Fn(&[Draw]) -> Result<A>,
    pub runs_left: usize,
}

impl<A: Attempt> Search<'_, A> {
    /// Changes one of `draws` at a time, and keeps each change that gets further than the `best` run
    /// so far. Where that leads nowhere it tries every mix, if there are few.
    pub fn improve(&mut self, draws: &mut Vec<Draw>, best: &mut A) -> Result<()> {
        let mut tried = HashSet::from([draws.clone()]);
        let (mut at, mut in_vain) = (0, 0);
        while in_vain < best.drawn().ranges.len().min(draws.len()) {
            at %= best.drawn().ranges.len().min(draws.len());
            in_vain += 1;
            for other in (self.others)(draws[at], best.drawn().ranges[at]) {
                let changed = [&draws[..at], &[other], &draws[at + 1..]].concat();
                if tried.insert(changed.clone()) && self.try_out(changed, draws, best)? {
                    in_vain = 0;
                }
            }
            at += 1;
        }
        let mut mixes = vec![draws.clone()];
        for (at, range) in best
            .drawn()
            .ranges
            .clone()
            .into_iter()
            .enumerate()
            .take(draws.len())
        {
            let others = (self.others)(draws[at], range);
            if mixes.len() * others.len() > self.runs_left {
                return Ok(());
            }
            let with = |mix: &Vec<Draw>, other| [&mix[..at], &[other], &mix[at + 1..]].concat();
            mixes = mixes
                .iter()
                .flat_map(|mix| others.iter().map(|it| with(mix, *it)))
                .collect();
        }
        for mix in mixes.into_iter().filter(|mix| !tried.contains(mix)) {
            self.try_out(mix, draws, best)?;
        }
        Ok(())
    }

    /// Returns whether `changed` is now the best.
    fn try_out(&mut self, changed: Vec<Draw>, draws: &mut Vec<Draw>, best: &mut A) -> Result<bool> {
        if best.is_right() || best.is_last() || self.runs_left == 0 {
            return Ok(false);
        }
        let attempt = (self.run)(&changed)?;
        self.runs_left = if attempt.is_last() {
            0
        } else {
            self.runs_left - 1
        };
        let is_better = attempt.is_right() || attempt.progress() > best.progress();
        if is_better {
            (*draws, *best) = (changed, attempt);
        }
        Ok(is_better)
    }
}

/// `draws`, and after them outcomes that are all over the range, so that a loop which draws until
/// it gets a new one comes to an end.
pub fn padded(draws: &[Draw]) -> Vec<Draw> {
    let further = (0..200).map(|at| Draw {
        outcome: 1 + (300 + 617 * at) % 1000,
        of: 1000,
    });
    draws.iter().copied().chain(further).collect()
}
