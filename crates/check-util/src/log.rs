//! What `--log` shows. It goes to stderr, so that a report on stdout stays whole.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_ON: AtomicBool = AtomicBool::new(false);

pub fn turn_on() {
    IS_ON.store(true, Ordering::Relaxed);
}

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

/// Writes a paragraph, which no other thread's can break into. It must be safe to show.
pub fn add_if_on(paragraph: &str) {
    if is_on() {
        let _ = writeln!(std::io::stderr().lock(), "{paragraph}\n");
    }
}
