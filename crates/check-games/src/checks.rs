//! Each exercise's table of checks.
//!
//! A check is a row here: it names the topics that must all be seen to hold, and the checks
//! without which it cannot be run. The games that are played follow from the topics.

use crate::topic::Topic::{self, *};

#[derive(Debug, Clone)]
pub struct CheckRow {
    pub id: &'static str,
    pub points: u32,
    /// `{moves}` stands for "1, 2 or 3", `{bar}` for the symbol, and `{winner}` for who wins.
    pub title: &'static str,
    pub topics: &'static [Topic],
    pub needs: &'static [&'static str],
}

const fn check(
    id: &'static str,
    points: u32,
    title: &'static str,
    topics: &'static [Topic],
    needs: &'static [&'static str],
) -> CheckRow {
    CheckRow {
        id,
        points,
        title,
        topics,
        needs,
    }
}

#[rustfmt::skip]
const PLAY: &[&str] = &["setup", "turns", "end", "pile", "bot-moves", "bot-legal", "first-player"];

/// The outcome of a game weighs most, and a slip in checking answers least.
#[rustfmt::skip]
pub const LAST_PENCIL: [(&str, CheckRow); 16] = [
    // The first column lists the stages that have the check.
    ("2345",  check("setup",        2, "Asks for the pile, then for the first player", &[AsksPile, AsksFirst], &[])),
    ("2345",  check("first-player", 2, "The chosen player goes first", &[First], PLAY)),
    ("12345", check("pile",         2, "Draws the pile, one {bar} a pencil", &[Pile], PLAY)),
    ("1",     check("your-turn",    2, "Says that it is your turn", &[YourTurn], &["pile", "end"])),
    ("345",   check("turns",        2, "The players take turns", &[Turn, Alternation], PLAY)),
    ("12345", check("end",          2, "Runs to the end, and stops there", &[End], PLAY)),
    ("45",    check("winner",       4, "Names the winner", &[Winner], PLAY)),
    ("5",     check("bot-moves",    2, "The bot moves by itself and shows its move", &[BotMoves], PLAY)),
    ("5",     check("bot-legal",    4, "The bot takes {moves}, and no more than is left", &[BotLegal], PLAY)),
    ("5",     check("bot-wins",     4, "The bot makes the winning move when there is one", &[BotWins], PLAY)),
    ("45",    check("wrong-pile",   1, "Refuses a pile that is not a positive number", &[WrongPile], PLAY)),
    ("45",    check("wrong-name",   1, "Refuses an unknown first player", &[WrongName], PLAY)),
    ("45",    check("wrong-move",   1, "Refuses a move other than {moves}", &[WrongMove], PLAY)),
    ("45",    check("too-many",     1, "Refuses a move of more than is left", &[TooMany], PLAY)),
    ("45",    check("retry",        1, "A refused move changes neither pile nor turn", &[Retry], &["wrong-move", "too-many"])),
    ("45",    check("reason",       1, "Gives a reason for each refusal", &[Reason], &["wrong-pile", "wrong-name", "wrong-move"])),
];

const NIM_PLAY: &[&str] = &["names", "pile", "loop", "turn"];

#[rustfmt::skip]
pub const NIM: &[CheckRow] = &[
    check("wrong-move", 1, "Asks again unless the move is {moves}", &[WrongMove], NIM_PLAY),
    check("too-many",   1, "Asks again if the move is above the pile", &[TooMany], NIM_PLAY),
    check("turn",       1, "Tells the player, by name, that it is their turn", &[Turn], NIM_PLAY),
    check("winner",     1, "Tells {winner} that they won", &[Winner], NIM_PLAY),
    check("rules",      1, "Describes how to play", &[Description], NIM_PLAY),
    check("names",      1, "Asks for both players' names", &[AsksNames], NIM_PLAY),
    check("pile",       1, "Asks for the number of coins", &[AsksPile], NIM_PLAY),
    check("loop",       1, "Alternates turns until the pile is empty, and no longer", &[Alternation, End], NIM_PLAY),
    check("replay",     2, "Plays again as often as the user says so", &[Replay], NIM_PLAY),
    check("goodbye",    1, "Says that it is done when the user declines", &[Goodbye], &["replay"]),
];

#[rustfmt::skip]
pub const COIN_GAME: &[CheckRow] = &[
    check("spending",   2, "What a player spends is deducted", &[Spending], &["result"]),
    check("player-2",   2, "Player 2 spends 3, 2 or 1 by the round's number", &[Player2], &["result"]),
    check("same",       2, "Same amount: player 2 gains 1", &[Same], &["result"]),
    check("off-by-one", 2, "Off by one: player 2 gains 1", &[OffByOne], &["result"]),
    check("off-by-two", 2, "Off by two: player 1 gains 2", &[OffByTwo], &["result"]),
    check("rounds",     2, "Plays the given number of rounds", &[Rounds], &["result"]),
    check("stop",       2, "Stops when a player has fewer than 3 coins", &[Stop], &["result"]),
    check("result",     4, "Ends with the result: the richer player wins", &[Outcome], &[]),
];
