//! The coin game (`playGame` and `getPlayer2Move` in the exercise).
//!
//! Each round both players spend 1, 2 or 3 coins, and the richer one wins in
//! the end. You are player 1. Player 2 spends 3 if the round divides by 3, else
//! 2 if it is even, else 1: that is `get_player2_move` in `pencil-core`.

mod cli;
mod hints;
mod odds;

use pencil_console::{Result, read_line, say};
use pencil_core::coins::{self, Game};

fn main() -> Result<()> {
    let flags = cli::parse();

    let coins = match flags.coins {
        Some(coins) => coins,
        None => read_setting("How many coins does each player start with?")?,
    };
    flags.check_limit(coins)?;
    let rounds = match flags.rounds {
        Some(rounds) => rounds,
        None => read_setting("How many rounds will you play?")?,
    };
    flags.check_limit(rounds)?;

    if flags.odds {
        return odds::show(Game::new(coins, rounds));
    }
    play_game(Game::new(coins, rounds), flags.hints)
}

/// Asks a question, and reads until the answer is a number within the limit.
fn read_setting(question: &str) -> Result<u32> {
    say!("{question}");
    loop {
        match coins::parse_setting(&read_line()?) {
            Ok(setting) => return Ok(setting),
            Err(mistake) => say!("{mistake}"),
        }
    }
}

/// Plays until the rounds run out or a player has fewer than 3 coins, and
/// prints the result (`playGame` in the exercise).
fn play_game(mut game: Game, with_hints: bool) -> Result<()> {
    while !game.is_over() {
        say!("Round {}: will you spend 1, 2 or 3 coins?", game.round());
        if with_hints {
            hints::show(game)?;
        }
        let round = game.play_round(get_player1_move()?)?;

        let spent1 = round.player1_spent();
        let spent2 = round.player2_spent();
        say!("Player 1 spends {spent1}, player 2 spends {spent2}.");
        say!("{}", round.rule());

        let coins1 = game.player1_coins();
        let coins2 = game.player2_coins();
        say!("Player 1 has {coins1}, player 2 has {coins2}.");
    }
    if let Some(outcome) = game.outcome() {
        say!("{outcome}");
    }
    Ok(())
}

/// Reads until the answer is 1, 2 or 3 (`getPlayer1Move` in the exercise).
fn get_player1_move() -> Result<u64> {
    loop {
        match coins::parse_move(&read_line()?) {
            Ok(spent) => return Ok(spent),
            Err(mistake) => say!("{mistake}"),
        }
    }
}
