//! Referees the start of a game of Nim: the rules, and three questions in any order.

use super::prompts::{self, Question};
use super::referee::Referee;
use super::{NAMES, PILE, RULES};
use crate::judge::reading::{has_any, words};
use crate::judge::table::{Halt, Heard, Step, complaint};

impl Referee<'_, '_> {
    /// Answers the questions. Returns the reply that asks for the first move, and the pile.
    pub fn set_up(&mut self, mut pile: u64, mut heard: Heard) -> Step<(Heard, u64)> {
        let is_first_game = !self.style.has_played;
        let mut said = Vec::new();
        let (mut names, mut has_pile) = (0, false);
        while heard.waits() && (names < 2 || !has_pile) {
            let step = names + usize::from(has_pile);
            let by_words = || {
                self.style
                    .known(heard.last())
                    .filter(|_| !is_first_game)
                    .or(prompts::question(heard.last()))
            };
            let question = match self.style.order.map(|order| order[step]).or_else(by_words) {
                Some(Question::Move) if step > 0 => break,
                Some(question @ Question::Name) if names < 2 => question,
                Some(question @ Question::Pile) if !has_pile => question,
                _ => return Err(self.unknown_question()),
            };
            // One prompt may ask for both names.
            let asked_both = question == Question::Name
                && said
                    .last()
                    .is_some_and(|last: &String| has_any(&words(last), "names both"));
            if !asked_both {
                self.check_asked(&heard, question);
            }
            self.style.learn(&heard, question);
            said.append(&mut heard.lines);
            let answer = if question == Question::Pile {
                pile.to_string()
            } else {
                self.style.names.0[names].clone()
            };
            names += usize::from(question == Question::Name);
            has_pile |= question == Question::Pile;
            heard = self.answer(&answer)?;
        }
        if !heard.waits() {
            let check = if names < 2 { NAMES } else { PILE };
            let summary = format!("Before the first move, the program {}.", heard.instead());
            let hint = "Read each answer as a whole line, and convert the pile afterwards.";
            return Err(self.table.stop(
                check,
                complaint(
                    summary,
                    "It asks for two names and the pile, and the game begins.",
                    hint,
                ),
            ));
        }
        let prompt = words(heard.last());
        let asks_who_begins =
            has_any(&prompt, "who") && has_any(&prompt, "first start starts begin");
        let asks_again = self
            .style
            .known(heard.last())
            .is_some_and(|question| question != Question::Move)
            && !prompt.is_empty();
        if asks_who_begins || asks_again {
            return Err(self.unknown_question());
        }

        // A later game may keep the names of the first.
        self.is_named = names == 2 || (names == 0 && self.is_named);
        if self.is_named {
            self.table.uphold(NAMES);
        } else {
            let summary = format!(
                "The program read {} before the first move.",
                crate::visible::count(names, "name")
            );
            let hint = "Read both names. In Java, nextLine after nextInt or next returns the rest of the old line.";
            self.table.fault(
                NAMES,
                complaint(summary, "It asks for two names, and reads both.", hint),
            );
        }
        if has_pile {
            self.table.uphold(PILE);
        } else {
            let hint = "Let the players choose the starting pile.";
            self.table.fault(
                PILE,
                complaint(
                    "The game began without a question about the pile.",
                    "It asks how many coins there are.",
                    hint,
                ),
            );
            // The game can still be followed if the program says what its own pile is.
            let numbers = heard
                .lines
                .iter()
                .flat_map(|line| self.style.names.numbers(line));
            pile = numbers
                .max()
                .filter(|pile| (3..=100).contains(pile))
                .ok_or(Halt)? as u64;
        }
        if is_first_game {
            // The first turn's own prompt says what to type, not how to play.
            said.extend(
                heard
                    .lines
                    .iter()
                    .filter(|line| has_any(&words(line), "last final wins turns"))
                    .cloned(),
            );
            self.check_rules(&said)?;
        }
        Ok((heard, pile))
    }

    /// Checks that a read has a prompt. The last line of the rules is none.
    fn check_asked(&mut self, heard: &Heard, question: Question) {
        let prompt = &heard.lines[heard.lines.len().saturating_sub(1)..];
        let is_rule = prompts::describes_rules(prompt) == Some(true)
            && prompts::question(heard.last()) != Some(question)
            && heard.last().ends_with('.');
        if prompt.is_empty() || is_rule {
            let (check, what) = if question == Question::Pile {
                (PILE, "the pile")
            } else {
                (NAMES, "a name")
            };
            let summary = format!("The program reads {what} without asking for it.");
            self.table.fault(
                check,
                complaint(summary, "A question.", "Print a prompt before each read."),
            );
        }
    }

    fn unknown_question(&mut self) -> Halt {
        self.table.doubt(
            NAMES,
            "what the program asks. It should ask for two names and the pile, and nothing else",
        )
    }

    fn check_rules(&mut self, said: &[String]) -> Step {
        match prompts::describes_rules(said) {
            Some(true) => self.table.uphold(RULES),
            Some(false) => {
                let hint = "Say that each turn takes 1 or 2 coins, and that the last coin wins.";
                self.table.fault(
                    RULES,
                    complaint(
                        "The game began with no description of how to play.",
                        "A line or two of rules.",
                        hint,
                    ),
                );
            }
            None => {
                return Err(self
                    .table
                    .doubt(RULES, "whether the program describes the rules"));
            }
        }
        Ok(())
    }
}
