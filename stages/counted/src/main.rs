//! Stage 2 of 5: New rules (`CountedPencils.java` in the exercise).
//!
//! New here: the player chooses the pile and who goes first. A `?` passes an
//! error on, so a wrong answer ends the program with its reason.

mod cli;

use pencil_console::{Result, read_line, say};
use pencil_core::pencils::{Pile, Player};

fn main() -> Result<()> {
    cli::parse();

    say!("How many pencils would you like to use:");
    let pile: Pile = read_line()?.parse()?;
    say!("Who will be the first (John, Jack):");
    let first: Player = read_line()?.parse()?;

    say!("{pile}");
    say!("{first} is going first!");
    Ok(())
}
