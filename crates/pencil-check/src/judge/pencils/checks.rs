//! The checks of Last Pencil. The outcome of a game weighs most, a slip in validation least.

use crate::judge::{CheckRef, Spec, check};

pub const SETUP: &Spec = &check("setup", 2, "Asks for the pile, then for the first player");
pub const FIRST: &Spec = &check("first-player", 2, "The chosen player goes first");
pub const PILE: &Spec = &check("pile", 2, "Draws the pile, one bar a pencil");
pub const YOUR_TURN: &Spec = &check("your-turn", 2, "Says that it is your turn");
pub const TURNS: &Spec = &check("turns", 2, "The players take turns");
pub const END: &Spec = &check("end", 2, "Runs to the end, and stops there");
pub const WINNER: &Spec = &check("winner", 4, "Names the winner");
pub const BOT_MOVES: &Spec = &check("bot-moves", 2, "The bot moves by itself and shows its move");
pub const BOT_LEGAL: &Spec = &check(
    "bot-legal",
    4,
    "The bot takes 1 to 3, and no more than is left",
);
pub const BOT_WINS: &Spec = &check(
    "bot-wins",
    4,
    "The bot makes the winning move when there is one",
);
pub const WRONG_PILE: &Spec = &check(
    "wrong-pile",
    1,
    "Refuses a pile that is not a positive number",
);
pub const WRONG_NAME: &Spec = &check("wrong-name", 1, "Refuses an unknown first player");
pub const WRONG_MOVE: &Spec = &check("wrong-move", 1, "Refuses a move other than 1, 2 or 3");
pub const TOO_MANY: &Spec = &check("too-many", 1, "Refuses a move of more than is left");
pub const RETRY: &Spec = &check("retry", 1, "A refused move changes neither pile nor turn");
pub const REASON: &Spec = &check("reason", 1, "Gives a reason for each refusal");

pub const VALIDATION: [CheckRef; 6] = [WRONG_PILE, WRONG_NAME, WRONG_MOVE, TOO_MANY, RETRY, REASON];

pub fn of_stage(stage: u8) -> Vec<CheckRef> {
    let game = [SETUP, FIRST, PILE, TURNS, END];
    match stage {
        1 => vec![PILE, YOUR_TURN, END],
        2 => vec![SETUP, FIRST, PILE, END],
        3 => game.to_vec(),
        4 => [&game[..], &[WINNER], &VALIDATION].concat(),
        _ => [
            &game[..],
            &[WINNER, BOT_MOVES, BOT_LEGAL, BOT_WINS],
            &VALIDATION,
        ]
        .concat(),
    }
}
