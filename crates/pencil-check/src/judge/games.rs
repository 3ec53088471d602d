//! Runs games in parallel, with results that do not depend on which finished first.

use std::time::Duration;

use anyhow::Result;

use super::table::{Evidence, Table};
use crate::conversation::{Launch, Pace, Timing};
use crate::parallel;

/// How often a game is played again when the fallback typed too early in it.
const REPLAYS: usize = 3;

/// The threads for a program that pauses, and so leaves the cores idle.
const THREADS_FOR_PAUSES: usize = 8;

pub struct Games<'a> {
    program: &'a dyn Launch,
    threads: usize,
    /// Once one hang is on record, the other games do not sit out the whole time limit.
    pace: Pace,
}

impl<'a> Games<'a> {
    pub fn new(program: &'a dyn Launch, threads: usize) -> Self {
        Self {
            program,
            threads,
            pace: Pace::Patient,
        }
    }

    pub fn has_hung(&self) -> bool {
        self.pace == Pace::Hurried
    }

    /// Plays the first game, whose length tells whether the program pauses.
    pub fn scout<R: Send>(
        &mut self,
        play: impl Fn(&mut Table) -> R + Sync,
    ) -> Result<(R, Evidence)> {
        let began = std::time::Instant::now();
        let played = self.play(play)?;
        if began.elapsed() > Duration::from_secs(2) && !self.has_hung() {
            self.threads = self.threads.max(THREADS_FOR_PAUSES);
        }
        Ok(played)
    }

    pub fn play<R: Send>(
        &mut self,
        play: impl Fn(&mut Table) -> R + Sync,
    ) -> Result<(R, Evidence)> {
        Ok(self.play_all(&[()], |(), table| play(table))?.remove(0))
    }

    /// One result for each plan, in order.
    pub fn play_all<P: Sync, R: Send>(
        &mut self,
        plans: &[P],
        play: impl Fn(&P, &mut Table) -> R + Sync,
    ) -> Result<Vec<(R, Evidence)>> {
        let mut played = Vec::new();
        while played.len() < plans.len() {
            let (program, pace) = (self.program, self.pace);
            let batch = parallel::map_until(
                &plans[played.len()..],
                self.threads,
                |plan| sit(program, pace, |table| play(plan, table)),
                |result| {
                    result
                        .as_ref()
                        .map_or(true, |(_, seen)| seen.hung && pace == Pace::Patient)
                },
            );
            for result in batch {
                let (outcome, evidence) = result?;
                if evidence.hung {
                    self.pace = Pace::Hurried;
                }
                played.push((outcome, evidence));
            }
        }
        Ok(played)
    }
}

fn sit<R>(
    program: &dyn Launch,
    pace: Pace,
    play: impl Fn(&mut Table) -> R,
) -> Result<(R, Evidence)> {
    let mut replays = 0;
    loop {
        let mut table = Table::new(program.launch(pace)?, pace);
        let outcome = play(&mut table);
        let evidence = table.leave()?;
        // The driver has learnt from typing too early, and waits longer the next time.
        if evidence.is_clean()
            || evidence.timing != Timing::Early
            || evidence.hung
            || replays == REPLAYS
        {
            return Ok((outcome, evidence));
        }
        replays += 1;
    }
}
