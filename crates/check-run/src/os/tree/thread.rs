//! What is seen of a thread, and of a whole tree.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum ThreadState {
    Running,
    /// Blocked until our terminal has input.
    Reading,
    /// The same, but with a short timer.
    Polling,
    /// Asleep on a short timer.
    Napping,
    /// Asleep on anything else.
    Asleep,
    /// Asleep, and we cannot see on what.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Thread {
    pub id: u32,
    pub state: ThreadState,
    /// Changes whenever the thread has run.
    pub wakes: u64,
}

#[derive(Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
}
