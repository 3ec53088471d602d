//! The wording of `--odds`. `search` in `pencil-core` does the arithmetic.

use pencil_console::{Result, say};
use pencil_core::coins::{Game, Outcome, search};

/// Prints how a random player 1 fares, and then how well a perfect one can do.
pub fn show(game: Game) -> Result<()> {
    let odds = search::odds(game)?;
    say!("If player 1 spends 1, 2 or 3 at random:");
    for outcome in [Outcome::Player1Wins, Outcome::Tie, Outcome::Player2Wins] {
        say!("  {outcome:<13} {:6.2}%", 100.0 * odds.of(outcome));
    }

    let plan = search::best_plan(game)?;
    match plan.lead() {
        0 => say!("Best final lead for player 1: 0"),
        lead => say!("Best final lead for player 1: {lead:+}"),
    }
    let moves: Vec<String> = plan.moves().iter().map(u64::to_string).collect();
    if moves.is_empty() {
        say!("Moves that reach it: none, as no round is played");
    } else {
        say!("Moves that reach it: {}", moves.join(", "));
    }
    Ok(())
}
