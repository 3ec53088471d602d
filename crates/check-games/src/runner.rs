//! Runs games in parallel, with results that do not depend on which finished first.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use check_model::conversation::{Launch, Pace, Timing};
use check_model::vocabulary::words_of;
use check_util::parallel;

use crate::session::{Record, Session};

/// How often a game is played again when an answer was typed too early in it.
const REPLAYS: usize = 3;

/// The threads for a program that pauses, and so leaves the cores idle.
const THREADS_FOR_PAUSES: usize = 8;

/// So many hangs are sat out for the whole time limit.
const MAX_HANGS: usize = 3;

/// The most bytes of a program's words that are kept.
const MAX_VOCABULARY: usize = 10_000;

pub struct Runner<'a> {
    program: &'a dyn Launch,
    threads: usize,
    runs: usize,
    hangs: usize,
    /// After a hang, the other games do not sit out the whole time limit.
    pace: Pace,
    pub timing: Timing,
    words: BTreeSet<String>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a dyn Launch, threads: usize) -> Self {
        Self {
            program,
            threads,
            runs: 0,
            hangs: 0,
            pace: Pace::Patient,
            timing: Timing::Seen,
            words: BTreeSet::new(),
        }
    }

    pub fn runs(&self) -> usize {
        self.runs
    }

    /// Each word that the program has printed, unless there are too many.
    pub fn vocabulary(&self) -> Option<String> {
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        Some(words.join(" ")).filter(|text| text.len() <= MAX_VOCABULARY)
    }

    pub fn is_hurried(&self) -> bool {
        self.pace == Pace::Hurried
    }

    /// Goes back to the whole time limit, unless too many hangs have taken it already.
    pub fn slow_down(&mut self) -> bool {
        if self.hangs < MAX_HANGS {
            self.pace = Pace::Patient;
        }
        !self.is_hurried()
    }

    pub fn run<R: Send>(&mut self, play: impl Fn(&mut Session) -> R + Sync) -> Result<(R, Record)> {
        let began = Instant::now();
        let played = self.run_all(&[()], |(), session| play(session))?.remove(0);
        if began.elapsed() > Duration::from_secs(2) && !played.1.hung() {
            self.threads = self.threads.max(THREADS_FOR_PAUSES);
        }
        Ok(played)
    }

    /// One result for each plan, in order.
    pub fn run_all<P: Sync, R: Send>(
        &mut self,
        plans: &[P],
        play: impl Fn(&P, &mut Session) -> R + Sync,
    ) -> Result<Vec<(R, Record)>> {
        let mut played = Vec::new();
        while played.len() < plans.len() {
            let (program, pace) = (self.program, self.pace);
            let is_first_hang = |record: &Record| record.hung() && pace == Pace::Patient;
            let run = |plan: &P| run_game(program, pace, |session| play(plan, session));
            let is_last = |result: &Result<(R, Record)>| match result {
                Ok((_, record)) => is_first_hang(record),
                Err(_) => true,
            };
            let batch = parallel::map_until(&plans[played.len()..], self.threads, run, is_last);
            for result in batch {
                let (result, record) = result?;
                if is_first_hang(&record) {
                    self.pace = Pace::Hurried;
                    self.hangs += 1;
                }
                self.runs += 1;
                self.timing = self.timing.max(record.timing);
                if self.words.len() <= MAX_VOCABULARY {
                    let lines = record.replies.iter().flat_map(|reply| &reply.lines);
                    self.words.extend(lines.flat_map(|line| words_of(line)));
                }
                played.push((result, record));
            }
        }
        Ok(played)
    }
}

fn run_game<R>(
    program: &dyn Launch,
    pace: Pace,
    play: impl Fn(&mut Session) -> R,
) -> Result<(R, Record)> {
    let mut replays = 0;
    loop {
        let mut session = Session::start(program.launch(pace)?, pace)?;
        let result = play(&mut session);
        let record = session.finish()?;
        // The driver has learnt from typing too early, and waits longer the next time.
        if record.timing != Timing::Early || record.hung() || replays == REPLAYS {
            return Ok((result, record));
        }
        replays += 1;
    }
}
