//! The wording of `--hints`. `winning_move` in `pencil-core` does the thinking.

use pencil_console::say;
use pencil_core::pencils::{Pile, winning_move};

const LOSING: &str = "a losing pile (1, 5, 9, ...)";

/// Says which move is best on `pile`, and why.
pub fn show(pile: Pile) {
    let now = pile.count();
    match winning_move(pile) {
        Some(count) => {
            let left = now - count;
            say!("Hint: take {count}. That leaves {left}, {LOSING}.");
        }
        None => say!("Hint: nothing wins against perfect play. {now} is {LOSING}."),
    }
}
