//! Stage 3 of 5: Working on the gameplay (`PencilGame.java` in the exercise).
//!
//! New here: the players take any number of pencils in turn, until none are
//! left. A `?` passes an error on, so a wrong answer ends the program.

mod cli;

use pencil_console::{Result, read_line, say};
use pencil_core::pencils::{Game, Pile, Player};

fn main() -> Result<()> {
    cli::parse();

    say!("How many pencils would you like to use:");
    let pile: Pile = read_line()?.parse()?;
    say!("Who will be the first (John, Jack):");
    let first: Player = read_line()?.parse()?;

    let mut game = Game::with_free_moves(pile, first);
    while !game.is_over() {
        say!("{}", game.pile());
        say!("{}'s turn:", game.player());
        let count = game.parse_move(&read_line()?)?;
        game.take(count)?;
    }
    Ok(())
}
