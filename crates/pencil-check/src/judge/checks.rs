//! Each exercise as its rules and its list of checks.
//!
//! A check is a row here: it names the topics that must all be seen to hold, and the checks
//! without which it cannot be run. The games that are played follow from the topics.

use pencil_core::pencils::Player;
use pencil_core::take_away::Rules;

use super::ruling::Topic::{self, *};
use super::text::Says;
use crate::exercise::Exercise;

#[derive(Debug, Clone)]
pub struct Check {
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
) -> Check {
    Check {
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
const LAST_PENCIL: [(&str, Check); 16] = [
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
const NIM: [Check; 10] = [
    check("wrong-move", 1, "getNumber asks again unless the answer is {moves}", &[WrongMove], NIM_PLAY),
    check("too-many",   1, "getNumber asks again if the answer is above the pile", &[TooMany], NIM_PLAY),
    check("turn",       1, "nextTurn tells the player, by name, that it is their turn", &[Turn], NIM_PLAY),
    check("winner",     1, "nextTurn tells {winner} that they won", &[Winner], NIM_PLAY),
    check("rules",      1, "playNim describes how to play", &[Description], NIM_PLAY),
    check("names",      1, "playNim asks for both players' names", &[AsksNames], NIM_PLAY),
    check("pile",       1, "playNim asks for the number of coins", &[AsksPile], NIM_PLAY),
    check("loop",       1, "playNim alternates turns until the pile is empty, and no longer", &[Alternation, End], NIM_PLAY),
    check("replay",     2, "The program plays again as often as the user says so", &[Replay], NIM_PLAY),
    check("goodbye",    1, "The program says that it is done when the user declines", &[Goodbye], &["replay"]),
];

#[rustfmt::skip]
const COIN_GAME: [Check; 8] = [
    check("spending",   2, "What a player spends is deducted", &[Spending], &["result"]),
    check("player-2",   2, "Player 2 spends 3, 2 or 1 by the round's number", &[Player2], &["result"]),
    check("same",       2, "Same amount: player 2 gains 1", &[Same], &["result"]),
    check("off-by-one", 2, "Off by one: player 2 gains 1", &[OffByOne], &["result"]),
    check("off-by-two", 2, "Off by two: player 1 gains 2", &[OffByTwo], &["result"]),
    check("rounds",     2, "Plays the given number of rounds", &[Rounds], &["result"]),
    check("stop",       2, "Stops when a player has fewer than 3 coins", &[Stop], &["result"]),
    check("result",     4, "Ends with the result: the richer player wins", &[Outcome], &[]),
];

/// What a program is judged by.
#[derive(Debug, Clone)]
pub struct Spec {
    pub exercise: Exercise,
    pub checks: Vec<Check>,
    /// What the endings that are not known say.
    pub endings: Vec<(Says, String)>,
    /// The rest is for Last Pencil and Nim.
    pub rules: Rules,
    /// What the pile is drawn with, if it has to be drawn.
    pub symbol: Option<char>,
    /// What the pile is made of.
    pub noun: &'static str,
    /// The players. Where there is a bot, it is the second.
    pub names: [String; 2],
    /// Whether a program may offer two other names instead.
    pub allows_other_names: bool,
    /// Whether it must take any pile, and refuse any text. If not, it may limit the pile, and
    /// may count on being given numbers.
    pub takes_any_input: bool,
}

impl Spec {
    pub fn of(exercise: Exercise) -> Self {
        let mut spec = Self {
            exercise,
            checks: Vec::new(),
            endings: Vec::new(),
            rules: Rules::LAST_PENCIL,
            symbol: Some('|'),
            noun: "pencil",
            names: [Player::John, Player::Jack].map(|player| player.to_string()),
            allows_other_names: true,
            takes_any_input: true,
        };
        if let Some(stage) = exercise.stage() {
            for (stages, check) in LAST_PENCIL {
                if stages.contains(&stage.to_string()) {
                    spec.checks.push(check);
                }
            }
            if stage == 3 {
                spec.rules = Rules::new(u64::MAX, false).expect("the limit is not 0");
            }
        } else if exercise == Exercise::Nim {
            spec.checks = NIM.to_vec();

            (spec.rules, spec.symbol, spec.noun) = (Rules::NIM, None, "coin");
            // The judge's own answers, which no program prints by chance.
            spec.names = ["Zelda", "Quinn"].map(String::from);
            spec.takes_any_input = false;
        } else {
            spec.checks = COIN_GAME.to_vec();
        }
        spec
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.checks.iter().any(|it| it.topics.contains(&topic))
    }

    pub fn has_moves(&self) -> bool {
        self.has(Alternation)
    }

    pub fn has_bot(&self) -> bool {
        self.has(BotMoves)
    }

    /// Whether an ending can say this of a player whom it names, or of one whom it does not.
    pub fn can_say(&self, says: Says, has_name: bool) -> bool {
        match says {
            Says::Won | Says::Lost if has_name => self.has(Winner) || self.has(Outcome),
            Says::Won | Says::Lost => self.has(AsksNames),
            Says::HumanWon | Says::BotWon => self.has_bot() || self.has(Outcome),
        }
    }

    /// The rules, the symbol and the names, in words that a saved result keeps.
    pub fn variant(&self) -> String {
        let (most, last_wins) = (self.rules.max_take(), self.rules.last_wins());
        let (symbol, [one, two]) = (self.symbol.unwrap_or(' '), &self.names);
        let others = if self.allows_other_names { ", any" } else { "" };
        format!("{most}, {last_wins}, {symbol}, {one}, {two}{others}")
    }

    /// The most that a move takes, unless that is the whole pile.
    pub fn limit(&self) -> Option<u64> {
        Some(self.rules.max_take()).filter(|most| *most != u64::MAX)
    }

    /// The sizes of a move, in words.
    pub fn moves(&self) -> String {
        match self.limit() {
            Some(2) => "1 or 2".into(),
            Some(3) => "1, 2 or 3".into(),
            Some(most) => format!("1 to {most}"),
            None => "any number from 1".into(),
        }
    }

    pub fn names_a_winner(&self) -> bool {
        self.has(Winner)
    }

    /// Piles that differ by so many call for the same move.
    pub fn period(&self) -> u64 {
        self.limit().map_or(1, |most| most + 1)
    }
}
