//! Referees the two questions before a game.

use super::checks::{SETUP, WRONG_NAME, WRONG_PILE};
use super::plan::{HUGE, Try};
use super::questions::{self, asks_how_many, asks_who};
use super::referee::{Moment, Referee, shows_otherwise};
use crate::judge::reading::{Names, Strength};
use crate::judge::table::{Halt, Heard, Step, complaint, quoted};

const PILE_QUESTION: &str = "How many pencils would you like to use:";

const MOST_OWN_QUESTIONS: usize = 2;

impl Referee<'_, '_> {
    /// Answers both questions, and returns the reply that opens the game.
    pub fn set_up(&mut self) -> Step<Heard> {
        let is_scout = self.style.pile_question.is_none();
        let opening = self.open(is_scout)?;
        if !opening.waits() {
            let summary = format!(
                "Before its first question, the program {}.",
                opening.instead()
            );
            return Err(self.table.stop(
                SETUP,
                complaint(
                    summary,
                    PILE_QUESTION,
                    "Ask for the pile, and read the answer.",
                ),
            ));
        }
        if is_scout {
            self.learn_pile_question(&opening);
        }
        let asked = self.give_pile()?;
        let known =
            opening.lines.is_empty() || opening.lines.iter().any(|line| asks_how_many(line));
        if is_scout {
            self.learn_name_question(&opening, &asked, known)?;
        } else if !self.took_pile(&asked) {
            return Err(self.pile_not_taken(&asked));
        }
        let mut opened = self.give_name()?;

        // The pile may be drawn as soon as it is known.
        let draws = |heard: &Heard| {
            self.style
                .piles(&heard.lines)
                .first()
                .is_some_and(|(_, drawn)| *drawn == self.plan.pile)
        };
        if draws(&asked) && !draws(&opened) {
            opened.lines.insert(0, self.game.pile().to_string());
        }
        let has_begun = self.has_begun(&opened)
            || opened
                .lines
                .iter()
                .any(|line| shows_otherwise(line, self.plan.pile));
        let known =
            known && (asked.lines.is_empty() || asked.lines.iter().any(|line| asks_who(line)));
        let name = self.style.name(self.plan.first);
        let asks_again = opened.waits() && !opened.lines.is_empty();
        if !has_begun
            && is_scout
            && (!known || (asks_again && !asked.lines.iter().any(|line| line.contains(name))))
        {
            return Err(self.unknown_questions());
        }
        if !has_begun && asks_again && self.style.names.turns(&opened.lines).seats.len() != 1 {
            if is_scout
                && !self.style.asks(&self.style.name_question, &opened.lines)
                && !opened.lines.iter().any(|line| line.contains(name))
            {
                return Err(self.unknown_questions());
            }
            let summary = format!(
                "The program did not accept {} as the first player.",
                quoted(name)
            );
            return Err(self.table.stop(
                SETUP,
                complaint(
                    summary,
                    "The game begins.",
                    "Accept both of the names that the question offers.",
                ),
            ));
        }
        self.table.uphold(SETUP);
        Ok(opened)
    }

    /// Returns the reply that should ask for the pile.
    fn open(&mut self, is_scout: bool) -> Step<Heard> {
        let mut heard = self.table.listen(|lines| !lines.is_empty())?;
        for index in 0..MOST_OWN_QUESTIONS {
            if is_scout && heard.waits() {
                self.style
                    .preamble
                    .extend(questions::way_past(heard.last(), self.stage == 5));
            }
            let Some(answer) = self
                .style
                .preamble
                .get(index)
                .filter(|_| heard.waits())
                .cloned()
            else {
                break;
            };
            let note = format!(
                "The program asks a question that the exercise does not have. The judge gave it {}.",
                quoted(&answer)
            );
            self.table.note("own question", note);
            self.moments.push(Moment::Pile(Vec::new()));
            heard = self.table.answer(&answer, |lines| !lines.is_empty())?;
        }
        Ok(heard)
    }

    fn unknown_questions(&mut self) -> Halt {
        self.table.doubt(SETUP, "what the program asks. It should ask for the pile, then for the first player, and nothing else")
    }

    fn has_begun(&self, heard: &Heard) -> bool {
        !self.style.piles(&heard.lines).is_empty()
            || self.style.names.turns(&heard.lines).strength == Strength::Exact
    }

    fn learn_pile_question(&mut self, opening: &Heard) {
        let question = opening
            .lines
            .iter()
            .rfind(|line| *line == PILE_QUESTION || line.to_lowercase().contains("how many"));
        let question = question
            .or(opening.lines.last())
            .cloned()
            .unwrap_or_default();
        self.style.pile_question = Some(self.style.names.shape(&question));
        if question.is_empty() {
            let hint = "Print the question, and flush it, before reading.";
            self.table.fault(
                SETUP,
                complaint("The program reads without asking.", PILE_QUESTION, hint),
            );
        } else {
            self.table
                .wording("pile question", PILE_QUESTION, &[question]);
        }
    }

    /// `known` says that the first question was recognised as being about the pile.
    fn learn_name_question(&mut self, opening: &Heard, asked: &Heard, known: bool) -> Step {
        let offer = questions::offered_names(&asked.lines);
        let question = offer
            .as_ref()
            .map(|(index, _)| *index)
            .or(asked.lines.iter().rposition(|line| asks_who(line)));
        if let Some((_, names)) = offer {
            self.style.names = Names(names);
        }
        let [first, second] = self.style.names.0.clone();
        if self.style.bot_first {
            self.style.names.0.swap(0, 1);
        }
        let exact = format!("Who will be the first ({first}, {second}):");
        if !asked.waits() || (question.is_none() && self.has_begun(asked)) {
            if !known {
                return Err(self.unknown_questions());
            }
            let happened = if asked.waits() {
                "began the game"
            } else {
                asked.instead()
            };
            let summary = format!("After the pile, the program {happened}.");
            return Err(self.table.stop(
                SETUP,
                complaint(summary, exact, "Ask who goes first, and read the answer."),
            ));
        }
        let question = question.map_or(asked.last(), |index| &asked.lines[index]);
        self.style.name_question = Some(self.style.names.shape(question));
        self.style.learn(&opening.lines);
        self.style.learn(&asked.lines);
        if !asked.lines.is_empty() {
            self.table
                .wording("name question", &exact, &[question.to_owned()]);
        } else {
            let hint = "Ask each question just before its answer is read.";
            self.table.fault(
                SETUP,
                complaint(
                    "The program reads the first player without asking.",
                    exact,
                    hint,
                ),
            );
        }
        if [&first, &second] != ["John", "Jack"] {
            self.table.note(
                "names",
                format!(
                    "The players are {first} and {second}, where the exercise has John and Jack."
                ),
            );
        }
        Ok(())
    }

    /// Whether the program went on to the second question.
    pub fn took_pile(&self, heard: &Heard) -> bool {
        let asks_in_silence =
            self.style.name_question.as_deref() == Some("") && heard.lines.is_empty();
        heard.waits()
            && (asks_in_silence || self.style.asks(&self.style.name_question, &heard.lines))
    }

    fn pile_not_taken(&mut self, heard: &Heard) -> Halt {
        if heard.waits() && self.plan.pile == HUGE {
            self.table
                .note("huge", format!("A pile of {HUGE} is refused."));
            return Halt;
        }
        let happened = if heard.waits() {
            "did not ask who goes first"
        } else {
            heard.instead()
        };
        let summary = format!(
            "Given a pile of {}, the program {happened}.",
            self.plan.pile
        );
        self.table.stop(
            SETUP,
            complaint(
                summary,
                "It asks who goes first.",
                "Accept any positive number of pencils.",
            ),
        )
    }

    fn answer_question(&mut self, answer: &str, moment: Moment) -> Step<Heard> {
        self.moments.push(moment);
        self.table
            .answer(answer, |lines| answer.is_empty() || !lines.is_empty())
    }

    /// Types the planned tries and then the pile. Returns the reply to the one that counts.
    fn give_pile(&mut self) -> Step<Heard> {
        let (right, tries) = (self.plan.pile.to_string(), &self.plan.at_pile);
        // Where the second question is not printed, acceptance and silence look alike.
        let tries = if self.style.name_question.as_deref() == Some("") {
            &[]
        } else {
            &tries[..]
        };
        for (index, &attempt) in tries.iter().enumerate() {
            let answer = match attempt {
                Try::Wrong(answer) | Try::Odd(answer) => answer.to_owned(),
                _ => format!(" {right}"),
            };
            let heard = self.answer_question(&answer, Moment::Pile(tries[..=index].to_vec()))?;
            let accepted = self.took_pile(&heard);
            match attempt {
                Try::Odd(_) => {
                    self.note_oddity(&answer, &heard, accepted, index + 1 == tries.len())?
                }
                _ if accepted && attempt.is_lenient() => return Ok(heard),
                _ => self.check_refusal(WRONG_PILE, attempt, &answer, &heard, accepted)?,
            }
        }
        self.answer_question(&right, Moment::Pile(tries.to_vec()))
    }

    /// The same for the first player.
    fn give_name(&mut self) -> Step<Heard> {
        let (right, tries) = (
            self.style.name(self.plan.first).to_owned(),
            &self.plan.at_name,
        );
        for (index, &attempt) in tries.iter().enumerate() {
            let answer = match attempt {
                Try::Wrong(answer) => answer.to_owned(),
                Try::Joined => self.style.names.0.concat(),
                Try::Clipped => right.chars().take(right.chars().count() - 1).collect(),
                _ => right.to_lowercase(),
            };
            let other = self.style.name(self.plan.first.other()).to_lowercase();
            let lower = answer.to_lowercase();
            if answer == right
                || lower == other
                || (attempt == Try::Clipped && other.starts_with(&lower))
            {
                continue;
            }
            let moment = Moment::Name(tries[..=index].to_vec());
            let heard = if attempt.is_lenient() {
                self.answer_in_play(&answer, moment)
            } else {
                self.answer_question(&answer, moment)
            }?;
            let accepted =
                self.has_begun(&heard) && !self.style.asks(&self.style.name_question, &heard.lines);
            if accepted && attempt.is_lenient() {
                return Ok(heard);
            }
            self.check_refusal(WRONG_NAME, attempt, &answer, &heard, accepted)?;
            if self.style.asks(&self.style.pile_question, &heard.lines) && !self.took_pile(&heard) {
                self.table.note(
                    "restart",
                    "After a wrong name the program asks for the pile again.",
                );
                self.answer_question(
                    &self.plan.pile.to_string(),
                    Moment::Name(tries[..=index].to_vec()),
                )?;
            }
        }
        let moment = Moment::Name(tries.clone());
        if self.stage > 2 {
            return self.answer_in_play(&right, moment);
        }
        self.moments.push(moment);
        self.table.answer(&right, |_| false)
    }
}
