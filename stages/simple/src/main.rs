//! Stage 1 of 5: Empty the pencil case (`SimplePencil.java` in the exercise).
//!
//! Draws a row of pencils, one bar each, and says that it is your turn.

mod cli;

use pencil_console::say;
use pencil_core::pencils::Pile;

fn main() {
    let flags = cli::parse();

    say!("{}", get_pencil(flags.large));
    say!("Your turn!");
}

/// Draws the large or the small row of pencils (`getPencil` in the exercise).
fn get_pencil(large_pencil: bool) -> String {
    let count = if large_pencil { 7 } else { 3 };
    Pile::new(count).to_string()
}
