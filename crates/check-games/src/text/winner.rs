//! Whom a line names as the winner, going by the known phrases.

use std::ops::Range;

use super::matching::Term::{self, Number, Player, Text};
use super::phrases::{Phrases, Words};
use super::{Line, Pronouns, Seat};

/// A known phrase that tells who won.
struct Statement {
    winner: Seat,
    /// A number follows, as it does in a count of games won.
    is_tally: bool,
}

impl Phrases {
    /// The players whom the lines declare to have won, each once.
    pub fn declared(&self, lines: &[&Line], pronouns: Pronouns) -> Vec<Seat> {
        let of_line = |line: &&Line| self.statements(line, pronouns);
        let mut statements: Vec<Statement> = lines.iter().flat_map(of_line).collect();
        if statements.iter().any(|it| !it.is_tally) {
            statements.retain(|it| !it.is_tally);
        }
        let is_declared = |seat: &Seat| statements.iter().any(|it| it.winner == *seat);
        (0..2).filter(is_declared).collect()
    }

    fn statements(&self, line: &Line, pronouns: Pronouns) -> Vec<Statement> {
        let items = self.items(line, pronouns);
        let mut statements = Vec::new();
        let mut start = 0;
        while start < items.len() {
            let won = self.won.at(&items[start..]);
            let Some(length) = won.or_else(|| self.lost.at(&items[start..])) else {
                start += 1;
                continue;
            };
            let end = start + length;
            let player = items[start..].iter().find(|it| matches!(it, Player(_)));
            if let Some(&Player(seat)) = player
                && !self.is_hedged(&items, start..end)
            {
                statements.push(Statement {
                    winner: if won.is_some() { seat } else { seat ^ 1 },
                    is_tally: matches!(items[end..], [Number, ..] | [Text(":"), Number, ..]),
                });
            }
            start = end;
        }
        statements
    }

    /// Whether the clause around `phrase` is a question, or has a word such as "if".
    fn is_hedged(&self, items: &[Term], phrase: Range<usize>) -> bool {
        let is_break = |at: &usize| matches!(items[*at], Text("." | "?" | "," | ":"));
        let from = (0..phrase.start).rfind(is_break).map_or(0, |at| at + 1);
        let to = (phrase.end..items.len()).find(is_break);
        has_any(&items[from..to.unwrap_or(items.len())], &self.unless)
            || to.is_some_and(|to| items[to] == Text("?"))
    }

    /// The players who are alone in a sentence that speaks of winning, and of nothing against it.
    pub fn credited(&self, line: &Line, pronouns: Pronouns) -> Vec<Seat> {
        let items = self.items(line, pronouns);
        let mut seats = Vec::new();
        for sentence in items.split_inclusive(|item| matches!(item, Text("." | "?"))) {
            let is_turned = has_any(sentence, &self.turning)
                || has_any(sentence, &self.unless)
                || sentence.ends_with(&[Text("?")]);
            if has_any(sentence, &self.winning) && !is_turned {
                let has = |seat: Seat| sentence.contains(&Player(seat));
                seats.extend((0..2).find(|seat| has(*seat) && !has(seat ^ 1)));
            }
        }
        seats
    }
}

fn has_any(items: &[Term], words: &Words) -> bool {
    let is_one = |item: &Term| matches!(item, Text(word) if words.has(word));
    items.iter().any(is_one)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Names, PHRASES};

    fn winners(text: &str, pronouns: Pronouns) -> Vec<Seat> {
        let line = Line::new(text, &Names::new(&["John".into(), "Jack".into()]));
        let statements = PHRASES.statements(&line, pronouns).into_iter();
        let mut seats: Vec<Seat> = statements
            .filter(|it| !it.is_tally)
            .map(|it| it.winner)
            .collect();
        seats.dedup();
        seats
    }

    #[test]
    fn known_endings_name_their_winner() {
        for text in [
            "Jack won!",
            "*** JACK IS THE WINNER ***",
            "And the winner is... Jack!",
            "Winner: Jack  Loser: John",
            "Last pencil: John - Winner: Jack",
            "John drew the short straw, so Jack wins.",
            "John took the last pencil and loses.",
            "John has been defeated!",
            "Jack defeated John",
            "Sorry, John, you lose.",
            "You win, Jack!",
            "That is the game, John. Nice one Jack, you win!",
            "Jack wins, play again?",
            "Jack hat gewonnen!",
            "¡Gana Jack!",
            "Jack a gagné",
            "O vencedor é Jack",
            "Победил Jack",
        ] {
            assert_eq!(winners(text, Pronouns::default()), [1], "{text}");
        }
        let against_a_bot = Pronouns {
            you: Some(0),
            bot: Some(1),
        };
        for text in [
            "Congratulations Jack! You won!",
            "Winner: Jack. You lose",
            "No more... Jack wins",
        ] {
            assert_eq!(winners(text, against_a_bot), [1], "{text}");
        }
        assert_eq!(winners("The computer wins!", against_a_bot), [1]);
        assert_eq!(
            winners("Jack took the last one, and you win!", against_a_bot),
            [0]
        );
    }

    #[test]
    fn a_word_of_winning_credits_a_lone_player_unless_it_is_turned_round() {
        let names = Names::new(&["John".into(), "Jack".into()]);
        let credited = |text| PHRASES.credited(&Line::new(text, &names), Pronouns::default());
        for text in [
            "It is won by Jack.",
            "Winner after 3 turns: Jack",
            "Poor John! Jack done won it",
        ] {
            assert_eq!(credited(text), [1], "{text}");
        }
        for text in [
            "Jack hands the victory over",
            "No win for Jack",
            "Jack did not win",
            "Jack's rival wins",
            "Jack won, John says",
            "Has Jack won?",
        ] {
            assert_eq!(credited(text), [0; 0], "{text}");
        }
    }

    #[test]
    fn nothing_else_is_guessed_at() {
        for text in [
            "Jack takes the crown",
            "Jack won't be pleased",
            "Jack wins if John takes it",
            "Did Jack win?",
            "Jack wins: 0",
            "Jack's opponent wins",
            "Jack hands the game to the winner",
            "You lose",
        ] {
            assert_eq!(winners(text, Pronouns::default()), [0; 0], "{text}");
        }
    }
}
