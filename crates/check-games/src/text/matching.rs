//! Finds the known phrases in a line.

use super::Token::{self, Name, Number, Sign, Word};
use super::phrases::{List, PHRASES, Phrases, Words};
use super::{BOT, Line, PERSON, Seat};

impl List {
    pub fn found_in(&self, line: &Line) -> bool {
        let items = PHRASES.items(line, Pronouns::default());
        (0..items.len()).any(|start| self.at(&items[start..]).is_some())
    }

    fn has_word(&self, word: &str) -> bool {
        let mut places = self.0.iter().flat_map(|phrase| &phrase.0);
        places.any(|words| words.has(word))
    }

    /// The length of the first phrase with which `items` start.
    pub(super) fn at(&self, items: &[Term]) -> Option<usize> {
        self.0.iter().find_map(|phrase| length(&phrase.0, items))
    }
}

fn length(phrase: &[Words], items: &[Term]) -> Option<usize> {
    let Some((words, rest)) = phrase.split_first() else {
        return Some(0);
    };
    let after = |skipped: usize| Some(skipped + length(rest, &items[skipped..])?);
    if words.0[0] == ".." {
        let is_inside = |item: &&Term| !matches!(item, Term::Player(_) | Term::Text("." | "?"));
        return (0..=items.iter().take(20).take_while(is_inside).count()).find_map(after);
    }
    match items.first()? {
        Term::Player(_) if words.has("{name}") => after(1),
        Term::Text(text) if words.has(text) => after(1),
        _ => None,
    }
}

/// A token as phrases see it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term<'a> {
    Player(Seat),
    Number,
    /// A word, or one of `. ? , :`.
    Text(&'a str),
}

/// Who "you" and "the computer" are, where that is clear.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pronouns {
    pub you: Option<Seat>,
    pub bot: Option<Seat>,
}

impl Pronouns {
    pub const AGAINST_A_BOT: Self = Self {
        you: Some(PERSON),
        bot: Some(BOT),
    };
}

impl Phrases {
    pub(super) fn items<'a>(&self, line: &'a Line, pronouns: Pronouns) -> Vec<Term<'a>> {
        use Term::{Player, Text};
        let you = self.addressed(&line.tokens).or(pronouns.you);
        let mut items = Vec::new();
        for (at, token) in line.tokens.iter().enumerate() {
            items.push(match (line.tokens[..at].last(), token) {
                (_, Name(seat)) => Player(*seat),
                (_, Number(_)) => Term::Number,
                (_, Word(word)) => match word.as_str() {
                    "a" | "ve" => continue,
                    // As in "won't".
                    "t" => Text("not"),
                    word if self.ignored.has(word) => continue,
                    word if self.you.has(word) => you.map_or(Text(word), Player),
                    word if self.bot.has(word) => pronouns.bot.map_or(Text(word), Player),
                    word => Text(word),
                },
                (_, Sign('.' | '!' | ';')) => Text("."),
                (_, Sign('?')) => Text("?"),
                (Some(Word(_)), Sign(':' | '=' | '>' | '→')) => Text(":"),
                (Some(Name(_)), Sign('-' | '–' | '—' | '|')) | (_, Sign(',' | ':')) => {
                    Text(",")
                }
                (_, Sign(_)) => continue,
            });
        }
        items
    }

    /// The player whom a line addresses, as in "Well done, Ann! You win" and "You win, Ann!".
    fn addressed(&self, tokens: &[Token]) -> Option<Seat> {
        let is_you = |token: &Token| token.word().is_some_and(|word| self.you.has(word));
        (0..tokens.len()).find_map(|at| match &tokens[at..] {
            [Name(seat), Sign(_), you, ..] | [Name(seat), you, ..] if is_you(you) => {
                self.ends_in_greeting(&tokens[..at]).then_some(*seat)
            }
            [_, _, Sign(','), Name(_), Word(_), ..] => None,
            [you, _, Sign(','), Name(seat), ..] if is_you(you) => Some(*seat),
            _ => None,
        })
    }

    /// Whether the last sentence is short, and has nothing to say of the result.
    fn ends_in_greeting(&self, tokens: &[Token]) -> bool {
        let mut sentences = tokens.rsplit(|token| matches!(token, Sign('.' | '!' | '?')));
        let sentence = sentences.next().unwrap_or_default();
        let tells = |token: &Token| match token {
            Word(word) => self.you.has(word) || self.won.has_word(word) || self.lost.has_word(word),
            Name(_) | Number(_) => true,
            Sign(_) => false,
        };
        sentence.len() < 6 && !sentence.iter().any(tells)
    }
}
