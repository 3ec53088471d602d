//! Nim: two people take 1 or 2 coins in turn, and the last coin wins.
//!
//! The rubric's steps are `get_number` (1), `next_turn` (2), `play_nim` (3) and
//! `main` (4). What makes a move legal is `nim::take` in `pencil-core`.

mod cli;
mod hints;

use pencil_console::{Result, read_line, read_line_or_end, say};
use pencil_core::nim;

fn main() -> Result<()> {
    if cli::parse().hints {
        hints::turn_on();
    }

    loop {
        play_nim()?;
        say!("Type yes to play again, or anything else to stop:");
        let answer = read_line_or_end()?.unwrap_or_default().to_lowercase();
        if answer != "yes" && answer != "y" {
            say!("Thanks for playing. Goodbye!");
            return Ok(());
        }
    }
}

/// Plays one game, from the rules to the winner (`playNim` in the rubric).
fn play_nim() -> Result<()> {
    say!("Welcome to Nim! Two players take turns taking 1 or 2 coins from a pile.");
    say!("Whoever takes the last coin wins.");
    say!("What is the first player's name?");
    let mut player = read_name(None)?;
    say!("What is the second player's name?");
    let mut opponent = read_name(Some(&player))?;
    say!("How many coins are in the pile?");
    let mut pile = read_pile()?;

    while !nim::is_won(pile) {
        pile = next_turn(&player, pile)?;
        (player, opponent) = (opponent, player);
    }
    Ok(())
}

/// Reads until the answer is a name, and not the one that is `taken`.
fn read_name(taken: Option<&str>) -> Result<String> {
    loop {
        match nim::parse_name(&read_line()?, taken) {
            Ok(name) => return Ok(name),
            Err(mistake) => say!("{mistake}"),
        }
    }
}

/// Reads until the answer is a positive number.
fn read_pile() -> Result<u64> {
    loop {
        match nim::parse_pile(&read_line()?) {
            Ok(pile) => return Ok(pile),
            Err(mistake) => say!("{mistake}"),
        }
    }
}

/// Plays one turn and returns the coins left (`nextTurn` in the rubric).
fn next_turn(name: &str, pile: u64) -> Result<u64> {
    say!("It is {name}'s turn. Coins left: {pile}");
    let count = get_number(name, pile)?;
    let left = nim::take(pile, count)?;
    if nim::is_won(left) {
        say!("{name} won!");
    }
    Ok(left)
}

/// Reads until the answer is 1 or 2, and no more than is left (`getNumber`,
/// also spelled `getNumbers`, in the rubric).
fn get_number(name: &str, pile: u64) -> Result<u64> {
    say!("{name}, will you take 1 or 2?");
    hints::show_if_on(pile);
    loop {
        match nim::parse_move(&read_line()?, pile) {
            Ok(count) => return Ok(count),
            Err(mistake) => say!("{mistake}"),
        }
    }
}
