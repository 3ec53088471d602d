//! Stage 5 of 5: The right strategy (`StablePencilGame.java` in the exercise).
//!
//! New here: Jack is a bot. Whenever he can, he leaves 1, 5, 9, ... pencils, and
//! from there every move loses. `bot_move` in `pencil-core` works out his move.

mod cli;
mod hints;

use pencil_console::{Result, read_line, say};
use pencil_core::pencils::{Game, Pile, Player, bot_move};

fn main() -> Result<()> {
    let flags = cli::parse();

    say!("How many pencils would you like to use:");
    let pile = read_pile()?;
    say!("Who will be the first (John, Jack):");
    let first = read_player()?;

    let mut game = Game::new(pile, first);
    while !game.is_over() {
        say!("{}", game.pile());
        if game.player() == Player::Jack {
            say!("{}'s turn:", game.player());
            let count = bot_move(game.pile());
            say!("{count}");
            game.take(count)?;
        } else {
            say!("{}'s turn!", game.player());
            if flags.hints {
                hints::show(game.pile());
            }
            let count = read_move(&game)?;
            game.take(count)?;
        }
    }
    if let Some(winner) = game.winner() {
        say!("{winner} won!");
    }
    Ok(())
}

/// Reads until the answer is a positive number.
fn read_pile() -> Result<Pile> {
    loop {
        match read_line()?.parse() {
            Ok(pile) => return Ok(pile),
            Err(mistake) => say!("{mistake}"),
        }
    }
}

/// Reads until the answer is John or Jack.
fn read_player() -> Result<Player> {
    loop {
        match read_line()?.parse() {
            Ok(player) => return Ok(player),
            Err(mistake) => say!("{mistake}"),
        }
    }
}

/// Reads until the answer is 1, 2 or 3, and no more than is left.
fn read_move(game: &Game) -> Result<u64> {
    loop {
        match game.parse_move(&read_line()?) {
            Ok(count) => return Ok(count),
            Err(mistake) => say!("{mistake}"),
        }
    }
}
