//! The endings that an assignment explains, beside the known phrases.
//!
//! A class shares them, and one student's words may mean something else inside another's sentence.
//! So the more of a line a phrase covers, the more it counts.

use check_model::vocabulary::NAME;

use super::{BOT, Line, Names, PERSON, PHRASES, Pronouns, Seat, Token, is_blank, tokenize};

/// The longest phrase that is made of a line.
const LONGEST: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Says {
    /// Of the first player that it names, or else of "you".
    Won,
    Lost,
    HumanWon,
    BotWon,
}

impl Says {
    pub const ALL: [Self; 4] = [Self::Won, Self::Lost, Self::HumanWon, Self::BotWon];

    /// As an assignment writes it.
    pub fn key(self) -> &'static str {
        ["won", "lost", "human-won", "bot-won"][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cover {
    Words,
    Clause,
    Line,
}

struct PhraseMatch {
    winner: Seat,
    cover: Cover,
    has_name: bool,
}

/// The phrases, with the names by which one program calls the players.
#[derive(Clone, Copy)]
pub struct OwnEndings<'a> {
    pub phrases: &'a [(Says, String)],
    pub names: &'a Names,
}

impl OwnEndings<'_> {
    /// The players whom the lines declare to have won, by these phrases and the known ones.
    pub fn declared(self, lines: &[&Line], pronouns: Pronouns) -> Vec<Seat> {
        let (mut unexplained, mut named, mut nameless) = (Vec::new(), Vec::new(), Vec::new());
        for line in lines {
            let mut fits = self.fits(line, pronouns);
            if fits.iter().any(|fit| fit.cover == Cover::Line) {
                fits.retain(|fit| fit.cover == Cover::Line);
            } else {
                fits.retain(|fit| fit.cover == Cover::Clause && fit.has_name);
                unexplained.push(*line);
            }
            named.extend(fits.iter().filter(|it| it.has_name).map(|it| it.winner));
            nameless.extend(fits.iter().filter(|it| !it.has_name).map(|it| it.winner));
        }
        named.extend(PHRASES.declared(&unexplained, pronouns));
        let mut seats = if named.is_empty() { nameless } else { named };
        seats.sort_unstable();
        seats.dedup();
        seats
    }

    /// The players whom a line may confirm as the winner.
    pub fn credited(self, line: &Line, pronouns: Pronouns) -> Vec<Seat> {
        let own = self.fits(line, pronouns).into_iter().map(|fit| fit.winner);
        own.chain(PHRASES.credited(line, pronouns)).collect()
    }

    fn fits(self, line: &Line, pronouns: Pronouns) -> Vec<PhraseMatch> {
        let tokens = &line.tokens;
        let words: Vec<usize> = (0..tokens.len())
            .filter(|at| !is_sign(&tokens[*at]))
            .collect();
        let is_break = |token: Option<&Token>| match token {
            Some(Token::Sign('\'' | '’')) => false,
            token => token.is_none_or(is_sign),
        };
        let mut fits = Vec::new();
        for (says, phrase) in self.phrases {
            let parts = parts(phrase, self.names);
            for places in words.windows(parts.len().max(1)) {
                let mut pairs = parts.iter().zip(places.iter().map(|at| &tokens[*at]));
                if parts.is_empty() || !pairs.clone().all(|(part, token)| is_alike(part, token)) {
                    continue;
                }
                let named = pairs.find_map(|pair| match pair {
                    (None, Token::Name(seat)) => Some(*seat),
                    _ => None,
                });
                let winner = match says {
                    Says::Won => named.or(pronouns.you),
                    Says::Lost => named.or(pronouns.you).map(|seat| seat ^ 1),
                    Says::HumanWon => Some(PERSON),
                    Says::BotWon => Some(BOT),
                };
                let (first, last) = (places[0], places[places.len() - 1]);
                let cover = match is_break(tokens[..first].last()) && is_break(tokens.get(last + 1))
                {
                    _ if places.len() == words.len() => Cover::Line,
                    true => Cover::Clause,
                    false => Cover::Words,
                };
                let has_name = named.is_some();
                fits.extend(winner.map(|winner| PhraseMatch {
                    winner,
                    cover,
                    has_name,
                }));
            }
        }
        fits
    }
}

fn is_sign(token: &Token) -> bool {
    matches!(token, Token::Sign(_))
}

/// A phrase without its signs. `None` is any player.
fn parts(phrase: &str, names: &Names) -> Vec<Option<Token>> {
    let piece = |text: &str| {
        let tokens = tokenize(text, names).into_iter().filter(|it| !is_sign(it));
        [None].into_iter().chain(tokens.map(Some))
    };
    phrase.split(NAME).flat_map(piece).skip(1).collect()
}

fn is_alike(part: &Option<Token>, token: &Token) -> bool {
    match (part, token) {
        (None, Token::Name(_)) | (Some(Token::Number(_)), Token::Number(_)) => true,
        (part, token) => part.as_ref() == Some(token),
    }
}

/// The phrase that fits all of `text`, and can stand between an assignment's quotes.
pub fn as_phrase(text: &str, names: &Names) -> String {
    let (mut phrase, mut rest, mut before) = (String::new(), text, ' ');
    while let Some(c) = rest.chars().next().filter(|_| phrase.len() < LONGEST) {
        let name = names.at(rest, !before.is_alphanumeric());
        match name {
            Some(_) => phrase += NAME,
            None if is_blank(c) || "\"\\{}".contains(c) => phrase.push(' '),
            None => phrase.push(c),
        }
        let length = name.map_or(c.len_utf8(), |(_, length)| length);
        before = rest[..length].chars().next_back().unwrap_or(c);
        rest = &rest[length..];
    }
    let phrase = phrase.trim_matches(|c: char| !c.is_alphanumeric() && !"{}".contains(c));
    phrase.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use check_model::vocabulary::{could_fit, words_of};

    use super::*;

    /// Whom a line declares the winner, and whom it only credits.
    fn read(phrases: &[(Says, &str)], text: &str) -> (Vec<Seat>, Vec<Seat>) {
        let phrases: Vec<_> = phrases
            .iter()
            .map(|(says, it)| (*says, it.to_string()))
            .collect();
        let names = &Names::new(&["John".into(), "Jack".into()]);
        let (own, line) = (
            OwnEndings {
                phrases: &phrases,
                names,
            },
            Line::new(text, names),
        );
        let pronouns = Pronouns::AGAINST_A_BOT;
        (
            own.declared(&[&line], pronouns),
            own.credited(&line, pronouns),
        )
    }

    #[test]
    fn a_phrase_counts_by_how_much_of_a_line_it_covers() {
        let phrases = [
            (Says::Lost, "{name} is out"),
            (Says::Lost, "{name} wins the wooden spoon"),
            (Says::Won, "{name} pips {name} after 3 moves"),
            (Says::HumanWon, "Well played"),
            (Says::BotWon, "Jack rules"),
        ];
        for (text, declared) in [
            ("** JOHN is out! **", &[1][..]),
            ("Oh dear, Jack is out. Again?", &[0]),
            ("Jack wins the wooden spoon", &[0]),
            ("Jack pips John after 12 moves", &[1]),
            ("Well played!", &[0]),
            ("Jack rules", &[1]),
            ("Well played! Jack won.", &[1]),
            ("John is out. John wins", &[0, 1]),
            ("John is out in front", &[]),
            ("Well played, Jack", &[]),
        ] {
            assert_eq!(read(&phrases, text).0, declared, "{text}");
        }
        assert_eq!(read(&phrases, "John is out of pencils").1, [1]);
    }

    #[test]
    fn the_phrase_that_is_offered_for_a_line_fits_it() {
        let names = Names::new(&["John".into(), "Jack".into()]);
        for (text, phrase) in [
            (
                "*** Jack takes the \"crown\"! ***",
                "{name} takes the crown",
            ),
            (
                "Jacks\tday \\o/ (3-0), not John's",
                "{name}s day o/ (3-0), not {name}'s",
            ),
            ("Jack获胜", "{name}获胜"),
        ] {
            assert_eq!(as_phrase(text, &names), phrase);
            assert_eq!(read(&[(Says::Won, phrase)], text).0, [1], "{text}");
            assert!(could_fit(
                phrase,
                &words_of(text).collect::<Vec<_>>().join(" ")
            ));
        }
        assert!(!could_fit("{name} takes the crown", "jack takes the last"));
    }
}
