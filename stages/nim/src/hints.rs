//! The wording of `--hints`. `nim::winning_move` in `pencil-core` does the thinking.

use std::sync::atomic::{AtomicBool, Ordering};

use pencil_console::say;
use pencil_core::nim;

const LOSING: &str = "a losing pile (3, 6, 9, ...)";

// Like a static field in Java. The rubric fixes the parameters of the functions in
// `main.rs`, so the flag cannot be passed down through them.
static ON: AtomicBool = AtomicBool::new(false);

/// Turns hints on for the rest of the program.
pub fn turn_on() {
    ON.store(true, Ordering::Relaxed);
}

/// Says which move is best on `pile`, and why, if hints are on.
pub fn show_if_on(pile: u64) {
    if !ON.load(Ordering::Relaxed) {
        return;
    }
    match nim::winning_move(pile) {
        Some(count) if count == pile => say!("Hint: take {count}. The last coin wins."),
        Some(count) => {
            let left = pile - count;
            say!("Hint: take {count}. That leaves {left}, {LOSING}.");
        }
        None => say!("Hint: nothing wins against perfect play. {pile} is {LOSING}."),
    }
}
