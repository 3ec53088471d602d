// Tells the checker when the program waits for a line. `words.rs` gives the rule. The file for
// this kind of system follows, and both become a module of our copy of the program.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

const END: u8 = 4;

static IS_ANNOUNCED: AtomicBool = AtomicBool::new(false);

fn announce() {
    if !IS_ANNOUNCED.swap(true, Ordering::SeqCst) {
        let path = std::env::var_os("PENCIL_CHECK_MESSAGES").unwrap_or_default();
        let messages = std::fs::OpenOptions::new().append(true).open(path);
        let _ = messages.and_then(|mut it| it.write_all(b"waits\n"));
    }
}

/// Returns how many of the bytes that were read are the program's.
fn after_reading(bytes: &[u8]) -> usize {
    let last = bytes.last().map_or(END, |it| *it);
    IS_ANNOUNCED.store(last != b'\n' && last != END, Ordering::SeqCst);
    if last == END {
        0
    } else {
        bytes.len()
    }
}
