//! Decides, during one reply, whether the program waits for input or has broken a limit.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use check_model::conversation::LimitExceeded;

use crate::os::{Limits, Thread, ThreadState, Tree};

/// How often time and memory are added up.
const METERING: Duration = Duration::from_millis(20);

/// The wall clock allows this many times the time limit before the machine is blamed.
const WALL_CLOCK: u32 = 30;

/// Where looking is slow and a harness tells of waits, only a reply that takes longer is looked at.
const UNWATCHED: Duration = Duration::from_millis(250);

const BRIEF_PATIENCE: Duration = Duration::from_millis(500);

/// A silent program may be polling for input after this many naps, or this much computing.
const POLLING_NAPS: u32 = 5;
const POLLING_CPU: Duration = Duration::from_millis(500);

pub enum Sign {
    /// It is blocked on our terminal, and nothing else in it is about to happen.
    Waits,
    /// It is quiet, and may be waiting. The caller decides by what it has printed.
    MayWait,
    /// It may have been waiting for the whole time limit.
    StayedIdle,
    Broke(LimitExceeded),
}

/// How long we go on looking for a blocked read, where one could be seen, before the fallback is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The fallback has been needed in this run already.
    None,
    Brief,
    /// Nothing else tells a slow start or a pause from polling.
    ToTheLimit,
}

pub struct Watch {
    limits: Limits,
    quiet_time: Duration,
    patience: Patience,
    /// A harness would have told of a read, so a thread that sleeps is taken to pause.
    trusts_harness: bool,
    began: Instant,
    looked: Instant,
    metered: Instant,
    last_cpu: Option<Duration>,
    computed: Duration,
    slept: Duration,
    silence: Silence,
    /// The longest of the earlier silences.
    longest_silence: Duration,
}

/// What has happened since the last output.
#[derive(Default)]
struct Silence {
    /// The time charged to the reply when the silence began.
    from: Duration,
    computed: Duration,
    naps: u32,
    last_nap: Vec<Thread>,
    may_wait_since: Option<Instant>,
}

impl Watch {
    pub fn new(
        limits: Limits,
        quiet_time: Duration,
        patience: Patience,
        trusts_harness: bool,
    ) -> Self {
        let now = Instant::now();
        Self {
            limits,
            quiet_time,
            patience,
            trusts_harness,
            began: now,
            looked: now,
            metered: now,
            last_cpu: None,
            computed: Duration::ZERO,
            slept: Duration::ZERO,
            silence: Silence::default(),
            longest_silence: Duration::ZERO,
        }
    }

    /// Notes that the program has just printed.
    pub fn heard(&mut self) {
        self.longest_silence = self.longest_silence();
        self.silence = Silence {
            from: self.computed + self.slept,
            ..Silence::default()
        };
    }

    fn longest_silence(&self) -> Duration {
        let present = self.computed + self.slept - self.silence.from;
        self.longest_silence.max(present)
    }

    /// Looks at the program once. `unread` says that the typed line was still there just before.
    pub fn look(&mut self, tree: &mut Tree, unread: bool) -> Result<Option<Sign>> {
        if self.trusts_harness && tree.is_slow() && self.began.elapsed() < UNWATCHED {
            return Ok(None);
        }
        let threads = tree.threads();
        let any = |state| threads.iter().any(|thread| thread.state == state);
        let running = threads.is_empty() || any(ThreadState::Running);
        let napping = any(ThreadState::Napping) || any(ThreadState::Polling);
        // The threads are seen one after another. If none has woken by a second look, there
        // was a moment at which all of them slept. A lone thread needs no second look.
        let is_blocked = !unread && any(ThreadState::Reading) && !running && !napping;
        if is_blocked && (tree.is_one_thread(&threads) || tree.threads() == threads) {
            return Ok(Some(Sign::Waits));
        }

        let blind = any(ThreadState::Unknown) && !running;
        let may_read = !unread && (any(ThreadState::Reading) || any(ThreadState::Polling) || blind);
        if let Some(limit) = self.meter(tree, running)? {
            return Ok(Some(Sign::Broke(limit)));
        }
        let silence = &mut self.silence;
        if napping && !running && silence.last_nap != threads {
            silence.naps += 1;
            silence.last_nap = threads;
        }
        let polls = !unread && (silence.naps >= POLLING_NAPS || silence.computed >= POLLING_CPU);

        if self.computed + self.slept >= self.limits.time {
            let printing = self.longest_silence() < self.limits.time / 2;
            let may_read = may_read || (polls && self.patience == Patience::ToTheLimit);
            return Ok(Some(match self.limits.time {
                time if printing => Sign::Broke(LimitExceeded::SlowFlood(time)),
                _ if may_read => Sign::StayedIdle,
                time if self.computed > self.slept => Sign::Broke(LimitExceeded::Loop(time)),
                time => Sign::Broke(LimitExceeded::Sleep(time)),
            }));
        }

        let silence = &mut self.silence;
        if !may_read && !polls {
            silence.may_wait_since = None;
            return Ok(None);
        }
        let needed = match self.patience {
            Patience::Brief if !blind => self.quiet_time.max(BRIEF_PATIENCE),
            Patience::ToTheLimit if !blind => Duration::MAX,
            _ if self.trusts_harness => Duration::MAX,
            _ => self.quiet_time,
        };
        let since = silence.may_wait_since.get_or_insert_with(Instant::now);
        Ok((since.elapsed() >= needed).then_some(Sign::MayWait))
    }

    /// Charges the time since the last look, and checks the other limits.
    fn meter(&mut self, tree: &Tree, running: bool) -> Result<Option<LimitExceeded>> {
        let now = Instant::now();
        if !running {
            // If we were held up ourselves, we do not know what the program did meanwhile.
            self.slept += (now - self.looked).min(Duration::from_millis(250));
        }
        self.looked = now;
        if now - self.metered < METERING {
            return Ok(None);
        }
        self.metered = now;
        ensure!(
            now - self.began < self.limits.time * WALL_CLOCK + Duration::from_secs(30),
            "the machine is too busy: the program got almost no time to run"
        );
        let usage = tree.usage();
        let before = self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu);
        let spent = usage.cpu.saturating_sub(before);
        self.computed += spent;
        self.silence.computed += spent;
        Ok(if usage.processes > Limits::PROCESSES {
            Some(LimitExceeded::Processes(Limits::PROCESSES))
        } else if usage.memory > self.limits.memory {
            Some(LimitExceeded::Memory(self.limits.memory))
        } else {
            None
        })
    }
}
