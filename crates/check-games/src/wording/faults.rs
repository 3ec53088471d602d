//! The sentences for each fault.

use check_util::sanitize::{self, count};

use super::{Wording, quoted};
use crate::coin_game::{self, Mistake};
use crate::ruling::{FaultKind, Ruling};
use crate::session::Record;
use crate::text::BOT;
use crate::topic::Topic;

const ASKS_AGAIN: &str = "It says what is wrong, and reads again.";
const FOLLOW_IT: &str = "Run it yourself in the same way, and follow the program step by step.";

/// Three sentences, each of which may name variables.
macro_rules! say {
    ($($text:literal),*) => { [$(format!($text)),*] };
}

impl Wording<'_> {
    /// What happened, what should have, and a hint.
    #[rustfmt::skip]
    pub(super) fn describe(&self, fault: FaultKind, ruling: &Ruling, record: &Record) -> [String; 3] {
        use FaultKind::*;
        let (topic, noun, rules, moves) = (ruling.topic, self.spec.noun, self.spec.rules, self.spec.moves());
        let seat = match fault {
            WrongFirst(seat) | Unnamed(seat) | WrongTurn(seat) | NoWinner(seat) | WrongWinner(seat) => seat,
            _ => BOT,
        };
        let (player, other, [first, second]) = (&self.names[seat], &self.names[seat ^ 1], &self.spec.names);
        let (took_last, then) = if rules.last_wins() { (player, "wins") } else { (other, "loses") };
        let (left, mend) = (count(ruling.pile, noun), self.how_to_mend(topic));
        let answer = quoted(record.answer_before(ruling.at).unwrap_or_default());
        let did = record.replies[ruling.at].failure.as_deref().unwrap_or("ended");
        let symbol = self.spec.symbol.unwrap_or('|');
        let row = match ruling.pile {
            0 => format!("A line such as {symbol}{symbol}{symbol}"),
            pile => sanitize::line(&symbol.to_string().repeat(pile as usize)),
        };
        let role = match topic {
            Topic::WrongPile => " as the pile".into(),
            Topic::WrongName | Topic::AsksFirst => " as the first player".into(),
            _ if topic.is_refusal() && ruling.pile > 0 => format!(" as a move with {left} left"),
            _ => String::new(),
        };
        let when = match ruling.at {
            0 if topic == Topic::End => String::new(),
            0 => " It had not read anything yet.".into(),
            _ => format!(" It had just been given {answer}{role}."),
        };
        match fault {
            Stopped if topic.is_refusal() => say!("The program {did}.{when}", "{ASKS_AGAIN}", "{mend}"),
            Stopped if matches!(topic, Topic::End | Topic::Goodbye) => say!("The program {did}.{when}", "It ends, with exit code 0.", "{FOLLOW_IT}"),
            Stopped if ruling.at == 0 && did == "ended" => say!("The program {did}.{when}", "Its first question.", "{mend}"),
            Stopped => say!("The program {did}.{when}", "The game goes on.", "{FOLLOW_IT}"),
            StoppedAtEndOfInput => say!("At the end of input (Ctrl-D), the program {did}.", "", ""),
            NoPrompt => say!("The program reads an answer without asking for it.", "A question.", "Print the question before reading its answer."),
            NotAsked => {
                let (when, what) = match topic {
                    Topic::AsksPile => ("The game began", "the pile"),
                    Topic::AsksFirst => ("The program went on", "who goes first"),
                    Topic::AsksNames => ("The game began", "two names"),
                    _ => ("After the game the program went on or ended", "whether to play again"),
                };
                say!("{when} without reading {what}.", "It asks, and waits for the answer.", "{mend}")
            }
            AskedTwice => say!("The program asks the same question again after {answer}, which is a right answer.", "It asks once.", "Read the answer once, and keep it in a variable."),
            OtherNames => say!("The players are {other} and {player}.", "They are {first} and {second}.", "Use the names that the task gives."),
            NoDescription => say!("The game began with no description of how to play.", "A line or two of rules.", "{mend}"),
            Refused if topic == Topic::Alternation => say!("With {left} left, the program refused a move of {answer}.", "The move is made.", "A move may take {moves}, whenever that many are left."),
            Refused if topic == Topic::AsksPile => say!("The program did not accept {answer} as the pile.", "The game goes on.", "Accept any positive number."),
            Refused => say!("The program did not accept {answer}{role}.", "The game begins.", "Accept both players' names."),
            Accepted => say!("The program accepted {answer}{role}.", "{ASKS_AGAIN}", "{mend}"),
            Changed => say!("Given {answer}{role}, the program objected, but changed the pile or the turn.", "The same player moves again, from the same pile.", "Change the pile and the player only after a move has passed every test."),
            NoReason => say!("The program refused {answer}, but gave no reason.", "{ASKS_AGAIN}", "{mend}"),
            WrongFirst(_) => say!("{player} was chosen, but the first turn went to {other}.", "{player} goes first.", "{mend}"),
            NotDrawn if ruling.pile == 0 => say!("The program drew no {noun}s.", "{row}", "{mend}"),
            NotDrawn => say!("With {left} left, the program drew no row of that many.", "{row}", "{mend}"),
            Miscounted(drawn) => say!("With {left} left, the program drew {drawn}.", "{row}", "{mend}"),
            WrongSymbol(used) => say!("The pile is drawn with {used}, not with {symbol}.", "{row}", "{mend}"),
            NotOneRow => say!("The {noun}s are not on one line of their own.", "{row}", "Print all the {noun}s with no line break between them, and then end the line."),
            Unnamed(_) if topic == Topic::YourTurn => say!("The program did not say that it is your turn.", "Your turn!", "Print it below the {noun}s."),
            Unnamed(_) if !self.spec.has_moves() => say!("{player} was chosen, but the program did not say so by name.", "A line such as \"{player} is going first!\"", "After the two questions, draw the pile, and print the name that was typed."),
            Unnamed(_) => say!("It is {player}'s turn, but the program did not say so by name.", "A line such as \"{player}'s turn\".", "Before each move, print the name of the player who is to make it."),
            WrongTurn(_) => say!("On {player}'s turn the program named {other}.", "A line such as \"{player}'s turn\".", "After each move, switch to the other player."),
            EndsEarly => say!("The game ended with {left} left.", "It goes on until the last {noun} is taken.", "Keep playing while the pile is above 0, and subtract each move once."),
            PlaysOn if !self.spec.has_moves() => say!("At the end, the program waits for more input.", "It ends, with exit code 0.", "This stage has no moves yet."),
            PlaysOn => say!("After the last {noun}, the program waits for more input.", "The game is over.", "Subtract each move, and leave the game's loop as soon as the pile is empty."),
            NoWinner(_) => say!("The program named no winner: it ends in the same words whoever wins.", "A line such as \"{player} won!\"", "{took_last} took the last {noun}, and whoever takes it {then}."),
            WrongWinner(_) => say!("By the program's ending, the winner is {other}.", "A line such as \"{player} won!\"", "{took_last} took the last {noun}, and whoever takes it {then}."),
            BotWaits => say!("With {left} left, the program waits for input on {player}'s turn.", "{player} moves without any input.", "{mend}"),
            BotMovesAgain => say!("{player} moved twice in a row.", "The turn passes after each move.", "Switch to the other player after the bot's move too."),
            WrongBot => say!("The program plays for {player}, and waits for {second}'s moves.", "{second} is the bot.", "{mend}"),
            NotShown(0) => say!("With {left} left, the program showed no move by {player}.", "A line with the number that {player} takes.", "{mend}"),
            NotShown(took) => say!("With {left} left {player} took {took}, but the program did not show that move.", "A line with the number {took}.", "Print the number that is subtracted, in every branch of the bot."),
            Illegal(took) => {
                let took = if took == 0 { "nothing off the pile".into() } else { took.to_string() };
                say!("With {left} left {player} took {took}.", "A move of {moves}, and at most {left}.", "Try the bot on each small pile, and see that every branch of it gives such a move.")
            }
            MissedWin(took) => {
                let best = rules.winning_move(ruling.pile).unwrap_or_default();
                let rest = ruling.pile - best;
                let [a, b, c] = [0, 1, 2].map(|times| u64::from(!rules.last_wins()) + times * self.spec.period());
                say!("With {left} left {player} took {took}.", "{player} takes {best}.", "Taking {best} leaves {rest}, and wins: leave {a}, {b}, {c}, ... {noun}s.")
            }
            NotObeyed if topic == Topic::Replay => say!("Given {answer} after a game, the program began no new one.", "A new game begins.", "{mend}"),
            NotObeyed => say!("Given {answer} after a game, the program did not end.", "A last line, and the end.", "Play again only if the answer asks for it."),
            NoGoodbye => say!("Given {answer} after a game, the program ended without a word.", "A line such as \"Goodbye!\"", "{mend}"),
            Coins(Mistake::ChecksAfterTheRound) => say!("A game that starts with fewer than 3 coins still plays its first round. Check the coins before that one too.", "", ""),
            Coins(mistake) => self.describe_coin_game(record, hint(mistake)),
            ExtraMoves => self.describe_coin_game(record, "Ask for player 1's move once in each round: call getPlayer1Move once, and keep the answer in a variable."),
            NoResult => self.describe_coin_game(record, "After the last round, print who has more coins."),
        }
    }

    /// How a coin game went, how it should have, and the hint.
    pub(super) fn describe_coin_game(&self, record: &Record, hint: &str) -> [String; 3] {
        let (plan, moves) = coin_game::CoinPlan::of(record);
        let (end, moves) = (plan.played(), count(moves, "move"));
        let happened =
            match coin_game::CoinReader::new(&self.spec.endings).result_line(record.last()) {
                None if record.last().waits() => format!("was still reading after {moves}"),
                None => format!("read {moves} and ended without a result"),
                Some(line) => format!("read {moves} and printed {}", quoted(line)),
            };
        let (coins, rounds) = (count(plan.coins, "coin"), count(plan.rounds, "round"));
        let right_moves = count(end.round() - 1, "move");
        let (one, two) = (end.player1_coins(), end.player2_coins());
        let result = end.outcome().map(|it| it.to_string()).unwrap_or_default();
        say!(
            "With {coins} and {rounds}, the program {happened}.",
            "After {right_moves} the players have {one} and {two}: \"{result}\".",
            "{hint}"
        )
    }

    #[rustfmt::skip]
    pub(super) fn how_to_mend(&self, topic: Topic) -> String {
        let (moves, noun, symbol) = (self.spec.moves(), self.spec.noun, self.spec.symbol.unwrap_or('|'));
        match topic {
            Topic::AsksPile => format!("Ask how many {noun}s there are, and read the answer."),
            Topic::AsksFirst => "Ask who goes first, and read the answer.".into(),
            Topic::AsksNames => "Ask for each player's name, and read it.".into(),
            Topic::Description => format!("Say that each turn takes {moves}, and what the last {noun} decides."),
            Topic::First => "Start with the player whose name was typed.".into(),
            Topic::Pile if self.spec.has_moves() => format!("Subtract each move, and before each turn print one {symbol} for each {noun} that is left."),
            Topic::Pile => format!("Print one {symbol} for each {noun}."),
            Topic::BotMoves => "On the second player's turn, work out the move and print it, and read nothing.".into(),
            Topic::WrongPile => "In one loop, test every answer: first that it is all digits, then that it is above 0.".into(),
            Topic::WrongName => "Compare the answer with each whole name, and play on with the name that matched.".into(),
            Topic::WrongMove => format!("In one loop, test every answer: first that it is exactly {moves}, then that enough is left."),
            Topic::TooMany => "In one loop, compare every answer with the pile before subtracting it.".into(),
            Topic::Retry => "Change the pile and the player only after a move has passed every test.".into(),
            Topic::Reason => "Say what was wrong before reading again.".into(),
            Topic::Replay => "In a loop: play a game from its start, ask whether to play again, and read the answer.".into(),
            Topic::Goodbye => "After the loop that plays again, print a last line.".into(),
            _ => FOLLOW_IT.into(),
        }
    }
}

#[rustfmt::skip]
fn hint(mistake: Mistake) -> &'static str {
    match (mistake, mistake.topic()) {
        (Mistake::CountsFrom(_) | Mistake::CountsDown, _) => "Work out player 2's move from the round's number: 1, 2, 3 and so on.",
        (Mistake::ReadsAhead, _) => "Ask for a move only when another round will be played.",
        (Mistake::ShortPlayerLoses(_), _) => "When a player runs short, the game only stops. The player with more coins still wins.",
        (_, Topic::Spending) => "Take what each player spends off that player's coins, every round.",
        (_, Topic::Player2) => "Player 2 spends 3 if the round divides by 3, else 2 if it is even, else 1. In round 6 that is 3.",
        (_, Topic::Rounds) => "Play from round 1 to the last round, both included.",
        (_, Topic::Stop) => "Stop when either player has fewer than 3 coins. With exactly 3, play on.",
        (_, Topic::Same) => "When both spend the same, player 2 gains 1 coin.",
        (_, Topic::OffByOne) => "When the amounts differ by 1, whoever spent more, player 2 gains 1 coin.",
        (_, Topic::OffByTwo) => "When the amounts differ by 2, whoever spent more, player 1 gains 2 coins.",
        _ => "The player with more coins wins, and equal coins are a tie.",
    }
}
