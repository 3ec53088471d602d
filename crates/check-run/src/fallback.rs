//! Where a wait for input is neither seen nor announced, a silence counts as one. All runs of a program share its length.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub struct Fallback {
    /// How long it waits after a complete reply. It grows with the pauses seen.
    quiet_time: Mutex<Duration>,
    /// The caller knows what output to expect, and so when it is complete.
    pub is_guided: bool,
    /// The program has read a line without its harness saying so.
    pub has_read_unannounced: AtomicBool,
}

impl Fallback {
    /// Longer than a program takes between two prints, and unlike any usual pause.
    pub const QUIET_TIME: Duration = Duration::from_millis(30);

    pub fn new(quiet_time: Duration, is_guided: bool) -> Self {
        Self {
            quiet_time: Mutex::new(quiet_time),
            is_guided,
            has_read_unannounced: AtomicBool::new(false),
        }
    }

    /// Makes the quiet time at least this long, and returns it.
    pub fn raise_quiet_time(&self, time: Duration) -> Duration {
        let mut quiet_time = self.quiet_time.lock().expect("no holder panics");
        *quiet_time = time.max(*quiet_time);
        *quiet_time
    }
}
