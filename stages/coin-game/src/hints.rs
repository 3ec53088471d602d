//! The wording of `--hints`. `search::best_plan` in `pencil-core` does the thinking.

use pencil_console::{Result, say};
use pencil_core::coins::{Game, get_player2_move, search};

/// Says which move is best in this round, and why.
pub fn show(game: Game) -> Result<()> {
    let plan = search::best_plan(game)?;
    let Some(spend) = plan.moves().first() else {
        return Ok(());
    };
    let lead = plan.lead();
    let ending = match lead {
        1.. => format!("a win by {lead}"),
        0 => "a tie, as nothing wins".to_owned(),
        ..0 => format!("a loss by {}, as nothing wins", -lead),
    };
    let other = get_player2_move(game.round());
    say!("Hint: spend {spend} against player 2's {other}. Your best ending is {ending}.");
    Ok(())
}
