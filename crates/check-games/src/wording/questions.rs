//! What the judge cannot tell, as a question that a person answers at a glance.

use check_model::Trap;
use check_model::findings::{Question, UnknownEnding};
use check_util::sanitize;
use pencil_core::coins::Outcome;

use super::{Wording, quoted, traps};
use crate::checks::CheckRow;
use crate::coin_game::CoinPlan;
use crate::ruling::{Doubt, Ruling};
use crate::session::Record;
use crate::text::{BOT, Line, PERSON, Says, as_phrase};
use crate::topic::Topic;

impl Wording<'_> {
    #[rustfmt::skip]
    pub fn question(&self, doubt: Doubt, ruling: &Ruling, record: &Record) -> Question {
        let lines = &record.replies[ruling.at].lines;
        let line = |index: Option<usize>| index.and_then(|index| lines.get(index)).map_or("this".into(), |line| quoted(line));
        let (noun, moves) = (self.spec.noun, self.spec.moves());
        let [question, advice] = match doubt {
            Doubt::Question if ruling.topic == Topic::End => ["Does the program stop when it is told to, after the game?".into(), "End after the winner, or accept \"no\" there.".into()],
            Doubt::Question => {
                let wanted = if self.spec.has(Topic::AsksNames) { "two names and the pile" } else { "the pile and the first player" };
                let trap = traps::hint(&[Trap::UntrimmedLine], self.source);
                [
                    "Can a player get past the last question here, with each answer that it allows?".into(),
                    format!("Ask for {wanted}, one answer to a line, and list the choices as in (Ann, Bob). {trap}"),
                ]
            }
            Doubt::Pause => [
                format!("Is {} only a pause? What is typed there changes nothing.", line(lines.len().checked_sub(1))),
                "For a pause, print \"Press Enter\". If it asks for an answer, keep that answer.".into(),
            ],
            Doubt::Names => ["Does the program ask for the two players' names?".into(), "Print a player's name at each of their turns.".into()],
            Doubt::First(seat) => [format!("Does {} have the first turn here?", self.names[seat]), "Print a line that names only the player whose turn it is.".into()],
            Doubt::Description => ["Does the program describe how to play?".into(), format!("Say that each turn takes {moves}, and what the last {noun} decides.")],
            Doubt::YourTurn => ["Does the program say that it is your turn?".into(), "Print \"Your turn!\"".into()],
            Doubt::Winner(winner, from_end) => {
                let (line, name) = (line(lines.len().checked_sub(from_end + 1)), &self.names[winner]);
                [format!("Does {line} say that {name} won?"), format!("Print \"{name} won!\" as well.")]
            }
            Doubt::LastMove => [format!("Does the program show that {} took the last {noun}?", self.names[BOT]), "Print the number 1 for that move, as for the others.".into()],
            Doubt::Protocol => [
                "Does the program play the coin game rightly? It does not read player 1's moves.".into(),
                "Read the coins, the rounds and then one move a round, a line each. Or hand in a Java class with playGame.".into(),
            ],
            Doubt::Result => [
                format!("Does {} give the right result? {}", line(lines.len().checked_sub(1)), self.describe_coin_game(record, "")[1]),
                "End with \"player 1 wins\", \"player 2 wins\" or \"tie game\".".into(),
            ],
            Doubt::Rule => {
                let [happened, expected, _] = self.describe_coin_game(record, "");
                [format!("Which rule is broken? {happened} {expected}"), "Print both players' coins after each round, and check them by hand.".into()]
            }
        };
        let shown = record.log(ruling.at).fault(String::new());
        let [question, advice] = [question, advice].map(|text| sanitize::block(&text, 1));
        Question { advice: Some(advice), ..shown.as_question(question) }
    }

    /// The line that a doubt is about, if an assignment's ending can explain it.
    pub fn unknown_ending(
        &self,
        doubt: Doubt,
        ruling: &Ruling,
        record: &Record,
    ) -> Option<UnknownEnding> {
        let lines = Line::all(&record.replies[ruling.at].lines, &self.spellings);
        let (winner, line) = match doubt {
            Doubt::Winner(winner, from_end) => (winner, lines.iter().nth_back(from_end)?),
            Doubt::Result => {
                let seats = [Outcome::Player1Wins, Outcome::Player2Wins];
                let outcome = CoinPlan::of(record).0.played().outcome()?;
                let worded = lines.iter().filter(|line| line.has_words());
                let line: &Line = worded.max_by_key(|line| line.has_name())?;
                (seats.iter().position(|it| *it == outcome)?, line)
            }
            _ => return None,
        };
        let says = match line.names().next() {
            Some(seat) if seat == winner => Says::Won,
            Some(_) => Says::Lost,
            // "You" is whoever moved last.
            None if self.spec.has(Topic::AsksNames) && self.spec.rules.last_wins() => Says::Won,
            None if self.spec.has(Topic::AsksNames) => Says::Lost,
            None if winner == PERSON => Says::HumanWon,
            None => Says::BotWon,
        };
        let mut checks = self.spec.checks.iter();
        let check = checks.find(|check| check.topics.contains(&ruling.topic))?;
        let (shown, name) = (quoted(&line.text), sanitize::line(&self.names[winner]));
        let ending = UnknownEnding {
            check: check.id.into(),
            question: format!("Does {shown} say that {name} won?"),
            phrase: as_phrase(&line.text, &self.spellings),
            keys: [says, says.opposite()].map(|it| it.key().into()),
        };
        self.spec.can_say(says, line.has_name()).then_some(ending)
    }

    /// For a check that no game got to, though nothing that it needs went wrong.
    pub fn not_reached(&self, check: &CheckRow) -> Question {
        let title = self.spec.title(check);
        Question {
            question: format!("Does this hold: \"{title}\"? No game got far enough to show it."),
            ..Question::default()
        }
    }
}
