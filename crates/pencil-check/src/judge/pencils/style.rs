//! How one program words Last Pencil: what the first game teaches, and how piles and the
//! bot's moves are read.

use pencil_core::pencils::Player;

use crate::judge::reading::{Names, Routine, Said, Seat, Strength, has_any};

#[derive(Debug, Clone)]
pub struct Style {
    pub names: Names,
    /// The bot is the name that is offered first.
    pub bot_first: bool,
    pub routine: Routine,
    /// The shapes of the two questions, once they have been seen.
    pub pile_question: Option<String>,
    pub name_question: Option<String>,
    /// The answers to its own questions before the first of the exercise.
    pub preamble: Vec<String>,
    /// Whose turns are announced in the exercise's form, so that other lines do not count.
    pub exact_turns: [bool; 2],
    /// Piles are lines of their own, so other bars do not count.
    pub bare_piles: bool,
    /// Whether the bot's move is a number on a line of its own, once one has been seen.
    pub bare_moves: Option<bool>,
}

pub fn seat(player: Player) -> Seat {
    usize::from(player == Player::Jack)
}

impl Style {
    pub fn new(bot_first: bool) -> Self {
        Self {
            names: Names([Player::John, Player::Jack].map(|player| player.to_string())),
            bot_first,
            routine: Routine::default(),
            pile_question: None,
            name_question: None,
            preamble: Vec::new(),
            exact_turns: [false; 2],
            bare_piles: false,
            bare_moves: None,
        }
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names.0[seat(player)]
    }

    pub fn learn(&mut self, lines: &[String]) {
        self.routine.learn(&self.names, lines);
        self.bare_piles |= lines.iter().any(|line| is_bare_pile(line));
    }

    /// The lines that are neither routine, nor a pile, a turn or a bare number.
    pub fn news(&self, lines: &[String]) -> Vec<String> {
        let mut news = self.routine.news(&self.names, lines);
        news.retain(|line| {
            bare_number(line).is_none()
                && self.names.turns(std::slice::from_ref(line)).strength != Strength::Exact
        });
        news
    }

    pub fn turns(&self, lines: &[String]) -> Said {
        self.names.turns_given(lines, self.exact_turns)
    }

    /// Each pile that is drawn, with the index of its line. Lines of bars alone outrank rows
    /// with a label, and a pile that is drawn twice running counts once.
    pub fn piles(&self, lines: &[String]) -> Vec<(usize, u64)> {
        let is_labelled = |line: &str| {
            let label = line.trim_matches(['|', ' ']);
            !label.is_empty()
                && !label.contains('|')
                && line.starts_with('|') != line.ends_with('|')
        };
        let only_bare = self.bare_piles || lines.iter().any(|line| is_bare_pile(line));
        let is_pile = if only_bare { is_bare_pile } else { is_labelled };
        let drawn = lines.iter().enumerate().filter(|(_, line)| is_pile(line));
        let mut piles: Vec<_> = drawn
            .map(|(index, line)| (index, line.matches('|').count() as u64))
            .collect();
        piles.dedup_by_key(|(_, count)| *count);
        piles
    }

    /// Whether one of the lines is this question.
    pub fn asks(&self, question: &Option<String>, lines: &[String]) -> bool {
        question.as_ref().is_some_and(|shape| {
            !shape.is_empty()
                && lines
                    .iter()
                    .any(|line| self.names.shape(line).ends_with(shape))
        })
    }

    /// The numbers that `lines`, which follow the bot's pile, give as its move.
    pub fn bot_moves(&self, lines: &[String], pile: u64) -> Vec<i64> {
        let turn = self.turns(lines);
        let from = turn
            .lines
            .first()
            .filter(|_| turn.clearly().first() == Some(&seat(Player::Jack)));
        let lines = &lines[from.copied().unwrap_or(0)..];
        let mut moves: Vec<i64> = lines.iter().filter_map(|line| bare_number(line)).collect();
        // The count of the pile before or after the move may stand beside it.
        if moves.len() > 1 && moves[0] == pile as i64 {
            moves.remove(0);
        }
        if moves.len() > 1 {
            moves.pop_if(|last| *last == 0);
        }
        if !moves.is_empty() || self.bare_moves == Some(true) {
            return moves;
        }
        let in_words = |line: &String| {
            const TAKES: &str =
                "takes took take taken removes removed picks picked chooses chose plays move turn";
            let words = self.names.words(line);
            let names = |player| self.names.mentions(line, seat(player));
            let is_bots =
                (names(Player::Jack) || !names(Player::John)) && !has_any(&words, "you or");
            // The move is the number that follows the verb, whatever other numbers there are.
            let verbs =
                (0..words.len()).filter(|&index| is_bots && has_any(&words[index..=index], TAKES));
            let mut objects = verbs.filter_map(|verb| {
                let mut rest = words[verb + 1..]
                    .iter()
                    .skip_while(|word| has_any(std::slice::from_ref(word), "is was the away"));
                let count = number(rest.next()?)?;
                (!rest
                    .take(3)
                    .any(|word| word == "left" || word.starts_with("remain"))
                    || words[verb] != "turn")
                    .then_some(count)
            });
            objects.next()
        };
        lines.iter().filter_map(in_words).take(1).collect()
    }
}

pub fn bare_number(line: &str) -> Option<i64> {
    line.parse().ok()
}

fn number(word: &str) -> Option<i64> {
    let spelled = ["one", "two", "three", "four"]
        .iter()
        .zip(1..)
        .find(|(spelled, _)| **spelled == word);
    spelled.map(|(_, count)| count).or(word.parse().ok())
}

fn is_bare_pile(line: &str) -> bool {
    line.chars().all(|c| c == '|' || c == ' ') && !line.contains("  ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_frame_is_no_pile() {
        let piles = |lines: &[String]| Style::new(false).piles(lines);
        assert_eq!(
            piles(&lines("|      |\n| Welcome |\nAnn | Bob\nPencils: |||")),
            [(3, 3)]
        );
        assert_eq!(piles(&lines("| a tip\n| | |\n|||\n|")), [(1, 3), (3, 1)]);
    }
}
