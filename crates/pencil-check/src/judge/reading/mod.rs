//! Finds whose turn it is and who won in a program's own words.
//!
//! A line in the exercise's form outranks one in other words, so that chatter around it
//! changes nothing. Lines that contradict each other give no answer.

mod clause;

use std::collections::HashSet;

use crate::pattern::regex;
use clause::{CONDITIONS, Clause};

/// The player who was offered first, or second.
pub type Seat = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Names(pub [String; 2]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// The name is there, in words that we do not know.
    Mention,
    Worded,
    Exact,
}

/// What the strongest lines of a reply say, in order and without repeats.
#[derive(Debug, PartialEq, Eq)]
pub struct Said {
    pub strength: Strength,
    pub seats: Vec<Seat>,
    /// The indices of those lines.
    pub lines: Vec<usize>,
}

impl Said {
    /// The seats, if the words around them are known.
    pub fn clearly(&self) -> &[Seat] {
        if self.strength == Strength::Mention {
            &[]
        } else {
            &self.seats
        }
    }

    fn strongest(found: Vec<(Strength, Seat, usize)>) -> Self {
        let strength = found
            .iter()
            .map(|(strength, ..)| *strength)
            .max()
            .unwrap_or(Strength::Mention);
        let strongest = found.iter().filter(|found| found.0 == strength);
        let (mut seats, lines): (Vec<_>, _) =
            strongest.map(|(_, seat, line)| (*seat, *line)).unzip();
        seats.dedup();
        Self {
            strength,
            seats,
            lines,
        }
    }
}

pub fn has_any(words: &[String], list: &str) -> bool {
    list.split(' ')
        .any(|listed| words.iter().any(|word| word == listed))
}

/// The words of a line, in lower case.
pub fn words(line: &str) -> Vec<String> {
    let line = line.to_lowercase();
    let words = line.split(|c: char| !c.is_alphanumeric() && !MARKS.contains(&c));
    words
        .filter(|word| !word.is_empty() && *word != "s")
        .map(str::to_owned)
        .collect()
}

/// Private-use characters that stand for the two names.
const MARKS: [char; 2] = ['\u{e000}', '\u{e001}'];

fn seat_of(word: &str) -> Option<Seat> {
    MARKS.iter().position(|mark| word.starts_with(*mark))
}

impl Names {
    /// The line in lower case, with a mark for each name. One name may be part of the other.
    fn mark(&self, line: &str) -> String {
        let mut names = [0, 1].map(|seat| (self.0[seat].to_lowercase(), MARKS[seat]));
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        let line = line.to_lowercase();
        let (mut marked, mut rest) = (String::new(), &line[..]);
        while let Some(c) = rest.chars().next() {
            let starts_word = !marked.ends_with(char::is_alphabetic);
            let name = names
                .iter()
                .filter(|_| starts_word)
                .find_map(|(name, mark)| {
                    let after = rest.strip_prefix(name.as_str())?;
                    // A forgotten apostrophe or space still leaves the name.
                    let joined = after.split(|c: char| !c.is_alphanumeric()).next()?;
                    ["", "s", "won", "wins", "turn", "is"]
                        .contains(&joined)
                        .then_some((after, mark))
                });
            match name {
                Some((after, mark)) => {
                    marked.extend([' ', *mark, ' ']);
                    rest = after;
                }
                None => {
                    marked.push(c);
                    rest = &rest[c.len_utf8()..];
                }
            }
        }
        marked
    }

    /// The line's words, with all names alike and all numbers alike.
    pub fn shape(&self, line: &str) -> String {
        let alike = |word: String| match word {
            _ if seat_of(&word).is_some() => "@".into(),
            _ if word.chars().all(|c| c.is_ascii_digit()) => "#".into(),
            // "1 pencil" and "2 pencils" are the same remark.
            _ => word.trim_end_matches('s').to_owned(),
        };
        self.words(line)
            .into_iter()
            .map(alike)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The numbers in a line, apart from any in the names.
    pub fn numbers(&self, line: &str) -> Vec<i64> {
        self.words(line)
            .iter()
            .filter_map(|word| word.parse().ok())
            .collect()
    }

    pub fn mentions(&self, line: &str, seat: Seat) -> bool {
        self.mark(line).contains(MARKS[seat])
    }

    /// The words of a line, with a mark for each name.
    pub fn words(&self, line: &str) -> Vec<String> {
        words(&self.mark(line))
    }

    /// The clauses of a line. A name that is called out, as in "Ann, your turn", stays with
    /// what is said to it. Two names side by side, as in "Ann and Bob", say nothing of either.
    fn clauses(&self, line: &str) -> Vec<Clause> {
        let mut marked = self.mark(line);
        if MARKS.iter().all(|mark| marked.contains(*mark)) {
            let pair = regex!(
                r"[\x{e000}\x{e001}][\s'\x22*]*(?:and|or|vs\.?|versus|&|/)[\s'\x22*]*[\x{e000}\x{e001}]"
            );
            marked = pair
                .replace_all(&marked, "")
                .replace(" and ", ",")
                .replace(" but ", ",")
                .replace(" while ", ",");
        }
        let mut clauses: Vec<Clause> = Vec::new();
        for sentence in marked.split(['.', '!', '?', ';']) {
            let is_condition = has_any(&words(sentence), CONDITIONS);
            let first = clauses.len();
            for words in sentence
                .split(',')
                .map(words)
                .filter(|words| !words.is_empty())
            {
                let clause = Clause {
                    words,
                    is_condition,
                };
                let same_sentence = clauses.len() > first;
                match clauses.last_mut() {
                    Some(last) if last.goes_on_with(&clause, same_sentence) => {
                        last.words.extend(clause.words);
                        last.is_condition |= is_condition;
                    }
                    _ => clauses.push(clause),
                }
            }
        }
        clauses
    }

    /// Whose turn the lines announce.
    pub fn turns(&self, lines: &[String]) -> Said {
        self.turns_given(lines, [false; 2])
    }

    /// The same, where `exact` says whose turns are known to come in the exercise's form.
    pub fn turns_given(&self, lines: &[String], mut exact: [bool; 2]) -> Said {
        let mut found = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            for clause in self.clauses(line) {
                if let Some((strength, seat)) = clause.turn() {
                    exact[seat] |= strength == Strength::Exact;
                    found.push((strength, seat, index));
                }
            }
        }
        // The bot's line and the person's need not be worded alike, so each has its own rank.
        for (strength, seat, _) in &mut found {
            if *strength == Strength::Worded && exact[*seat] {
                *strength = Strength::Mention;
            }
        }
        Said::strongest(found)
    }

    /// Whom the lines name as the winner. `you` is the player whom "you won" would mean.
    pub fn winners(&self, lines: &[String], you: Option<Seat>) -> Said {
        let mut found = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let winners = self
                .clauses(line)
                .into_iter()
                .filter_map(|clause| clause.winner(you));
            found.extend(winners.map(|(strength, seat)| (strength, seat, index)));
        }
        Said::strongest(found)
    }
}

/// The shapes of the lines that a program prints while a game goes well. A line of another
/// shape is news: a reason, or a result.
#[derive(Debug, Clone, Default)]
pub struct Routine(HashSet<String>);

impl Routine {
    pub fn learn(&mut self, names: &Names, lines: &[String]) {
        self.0.extend(lines.iter().map(|line| names.shape(line)));
    }

    pub fn news(&self, names: &Names, lines: &[String]) -> Vec<String> {
        let is_news = |line: &&String| {
            let shape = names.shape(line);
            !shape.is_empty() && !self.0.contains(&shape)
        };
        lines.iter().filter(is_news).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Names, Vec<String>) {
        (
            Names(["Ann".into(), "Anna".into()]),
            text.lines().map(str::to_owned).collect(),
        )
    }

    #[test]
    fn turns_are_read_in_many_wordings() {
        let cases: [(&str, &[Seat]); 12] = [
            ("ANNA's turn", &[1]),
            ("Anns turn!", &[0]),
            ("|||Ann 's turn:", &[0]),
            ("Anna took 2. Ann, how many will you take?", &[0]),
            ("It is Anna's move\nAnn goes next", &[1]),
            ("Ann, your move is soon\nAnna's turn:\nAnn's turn!", &[1, 0]),
            ("Ann's turn (take 1, 2 or 3): ", &[0]),
            ("Choose between 'Ann' and 'Anna'", &[]),
            ("Annabel's turn", &[]),
            ("Your move, Anna. You may take 1, 2 or 3.", &[1]),
            ("Ann waits while Anna goes first", &[1]),
            ("Ann vs Anna: take 1 or 2", &[]),
        ];
        for (text, seats) in cases {
            let (names, lines) = read(text);
            assert_eq!(names.turns(&lines).clearly(), seats, "{text}");
        }
    }

    #[test]
    fn winners_are_read_in_many_wordings() {
        let cases: [(&str, &[Seat]); 18] = [
            ("Annwon!", &[0]),
            ("Anna's won!", &[1]),
            ("Winner: Anna", &[1]),
            ("Ann took the last pencil, so Anna wins the game", &[1]),
            ("Ann loses", &[1]),
            ("You lose!", &[1]),
            (
                "Ann was so close to a win\nAnna won!\nAnn won 2 games before",
                &[1],
            ),
            ("Ann wins if Anna takes it", &[]),
            ("Ann is the winner\nAnna is the winner", &[0, 1]),
            ("Ann gewinnt", &[]),
            ("Ann wins! Better luck next time, Anna.", &[0]),
            ("Anna wins, better luck next time, Ann", &[1]),
            ("Congratulations Ann! You beat Anna.", &[0]),
            ("Ann loses to Anna", &[1]),
            ("Ann took it so Anna wins 3 to 2", &[1]),
            ("Ann was beaten by Anna", &[1]),
            ("Ann, you took the last one, you lose", &[1]),
            ("Ann needs 1 to win", &[]),
        ];
        for (text, seats) in cases {
            let (names, lines) = read(text);
            assert_eq!(names.winners(&lines, Some(0)).clearly(), seats, "{text}");
        }
    }
}
