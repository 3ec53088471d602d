//! Referees wrong answers. Whether one was refused shows in what the program does next.

use pencil_core::pencils::{MAX_MOVE, Mistake, Pile};

use super::checks::{REASON, RETRY, TOO_MANY, TURNS, WRONG_NAME, WRONG_PILE};
use super::plan::Try;
use super::referee::{Moment, Referee};
use super::style::seat;
use crate::conversation::State;
use crate::judge::CheckRef;
use crate::judge::table::{Halt, Heard, Step, complaint, quoted};
use crate::visible::count;

/// How to mend a validation check.
pub fn hint(check: CheckRef) -> &'static str {
    match check {
        _ if check == WRONG_PILE => {
            "In one loop: read a line, test that it is all digits, convert it, test that it is above 0."
        }
        _ if check == WRONG_NAME => {
            "Compare the answer with each whole name, and play on with the name that matched."
        }
        _ if check == TOO_MANY => {
            "In one loop, compare every answer with the pile before subtracting it."
        }
        _ if check == RETRY => {
            "Change the pile and the player only after a move has passed every test."
        }
        _ => {
            "In one loop, test every answer: first that it is exactly 1, 2 or 3, then that enough is left."
        }
    }
}

impl Referee<'_, '_> {
    /// Types `tries` and then `count`. Returns the reply to the move, and how many tries were refused.
    pub fn make_move(&mut self, count: u64, tries: &[Try]) -> Step<(Heard, usize)> {
        let game = self.game;
        let moment = |tries: &[Try]| Moment::Move {
            game,
            count,
            tries: tries.to_vec(),
        };
        let mut refusals = 0;
        for (index, &attempt) in tries.iter().enumerate() {
            let answer = match attempt {
                Try::Wrong(answer) => answer.to_owned(),
                Try::TooMany if game.pile().count() >= MAX_MOVE => continue,
                Try::TooMany => (game.pile().count() + 1).to_string(),
                _ => format!(" {count}"),
            };
            self.moments.push(moment(&tries[..=index]));
            let (style, has_bot) = (&self.style, self.stage == 5);
            let heard = self.table.answer(&answer, |lines| {
                let bot_thinks = has_bot && style.turns(lines).clearly().last() == Some(&1);
                (answer.is_empty() || !lines.is_empty()) && !bot_thinks
            })?;
            let moved_on = self.has_moved_on(&heard);
            let same_pile = self
                .style
                .piles(&heard.lines)
                .first()
                .map(|(_, drawn)| *drawn)
                == self.drawn;
            if moved_on && attempt.is_lenient() && !same_pile {
                return Ok((heard, refusals));
            }
            // A program that gives a reason has seen that the move is wrong.
            let first_pile = self
                .style
                .piles(&heard.lines)
                .first()
                .map_or(0, |(index, _)| *index);
            let objects = !self.style.news(&heard.lines[..first_pile]).is_empty()
                || heard.lines.iter().any(|line| is_exercises_reason(line));
            if moved_on && objects && heard.mishap.is_none() {
                self.table.uphold(attempt.move_check());
                let summary = format!(
                    "The program refused {}, but changed the pile or the turn.",
                    quoted(&answer)
                );
                let expected = format!(
                    "{} moves again, with the same pile.",
                    self.style.name(game.player())
                );
                return Err(self
                    .table
                    .stop(RETRY, complaint(summary, expected, hint(RETRY))));
            }
            self.check_refusal(attempt.move_check(), attempt, &answer, &heard, moved_on)?;
            refusals += 1;
        }
        Ok((
            self.answer_in_play(&count.to_string(), moment(tries))?,
            refusals,
        ))
    }

    /// Checks that a legal move was not refused.
    pub fn check_taken(&mut self, heard: &Heard, taken: u64) -> Step {
        let left = self.game.pile().count();
        let objects = !self.style.news(&heard.lines).is_empty();
        if taken == left
            || !self.trusts_piles
            || !heard.waits()
            || !objects
            || self.has_moved_on(heard)
        {
            return Ok(());
        }
        let summary = format!(
            "With {} left, the program refused a move of {taken}.",
            count(left, "pencil")
        );
        let hint = match self.stage {
            3 => "In this stage a player may take any number, up to the whole pile.",
            _ => "A move of 1, 2 or 3 is right whenever that many are left.",
        };
        Err(self.table.stop(
            TURNS,
            complaint(summary, "The move is made, and the turn passes.", hint),
        ))
    }

    /// Whether the reply shows another pile, another player's turn or a winner.
    fn has_moved_on(&self, heard: &Heard) -> bool {
        let other = seat(self.game.player().other());
        self.style
            .piles(&heard.lines)
            .iter()
            .any(|(_, drawn)| Some(*drawn) != self.drawn)
            || self.style.turns(&heard.lines).clearly().contains(&other)
            || (!heard.waits()
                && !self
                    .style
                    .names
                    .winners(&heard.lines, Some(0))
                    .clearly()
                    .is_empty())
    }

    /// Checks that `answer` was refused, with a reason.
    pub fn check_refusal(
        &mut self,
        check: CheckRef,
        attempt: Try,
        answer: &str,
        heard: &Heard,
        accepted: bool,
    ) -> Step {
        let (role, reason) = match check {
            _ if check == WRONG_PILE => (
                "as the pile".into(),
                answer
                    .parse::<Pile>()
                    .err()
                    .map(|mistake| mistake.to_string()),
            ),
            _ if check == WRONG_NAME => {
                let [first, second] = &self.style.names.0;
                (
                    "as the first player".into(),
                    Some(format!("Choose between '{first}' and '{second}'")),
                )
            }
            _ => (
                format!(
                    "as a move with {} left",
                    count(self.game.pile().count(), "pencil")
                ),
                self.game
                    .parse_move(answer)
                    .err()
                    .map(|mistake| mistake.to_string()),
            ),
        };
        let reason = reason.filter(|_| !attempt.is_lenient());
        if accepted || !heard.waits() {
            let summary = match heard.mishap {
                None if accepted => format!("The program accepted {} {role}.", quoted(answer)),
                _ => format!(
                    "Given {} {role}, the program {}.",
                    quoted(answer),
                    heard.instead()
                ),
            };
            let expected = match &reason {
                Some(reason) => format!("It prints \"{reason}\", and reads again."),
                None => "It either accepts the answer or asks again.".into(),
            };
            if self.trusts_piles {
                // A wrong answer is wrong whoever has the turn.
                self.table.rejoin();
            }
            return Err(self
                .table
                .stop(check, complaint(summary, expected, hint(check))));
        }
        let Some(reason) = reason else { return Ok(()) };
        self.table.uphold(check);
        let mut given = self.style.news(&heard.lines);
        given.extend(
            heard
                .lines
                .iter()
                .filter(|line| is_exercises_reason(line))
                .cloned(),
        );
        if !given.is_empty() {
            self.table.uphold(REASON);
            if check == WRONG_PILE
                && answer.starts_with('-')
                && given.iter().any(|line| line.contains("positive"))
            {
                self.table.note(
                    "negative",
                    format!(
                        "{answer} is told to be positive. The exercise's tests expect \"{reason}\"."
                    ),
                );
            } else {
                self.table.wording(&reason, &reason, &given);
            }
        } else if !answer.is_empty() {
            let summary = format!(
                "The program refused {} {role}, but gave no reason.",
                quoted(answer)
            );
            self.table.fault(
                REASON,
                complaint(summary, reason, "Say what was wrong before reading again."),
            );
        }
        Ok(())
    }

    /// Notes how the program takes an unusual pile and, after the last, the end of its input.
    pub fn note_oddity(
        &mut self,
        answer: &str,
        heard: &Heard,
        accepted: bool,
        is_last: bool,
    ) -> Step {
        if let Some(mishap) = &heard.mishap {
            self.table.note(
                answer,
                format!(
                    "Given {} as the pile, the program {mishap}.",
                    quoted(answer)
                ),
            );
        } else if accepted && answer.parse::<Pile>() == Err(Mistake::PileNotPositive) {
            self.table
                .note(answer, format!("{} is accepted as a pile.", quoted(answer)));
        }
        if heard.waits() && !accepted && !is_last {
            return Ok(());
        }
        if heard.waits()
            && let Ok(end) = self.table.end_input()
            && (end.crashed || matches!(end.state, State::Stopped(_)))
        {
            self.table.note(
                "end of input",
                format!(
                    "At the end of input (Ctrl-D), the program {}.",
                    end.instead()
                ),
            );
        }
        Err(Halt)
    }
}

/// These are reasons even in a program that also prints them as its prompt.
fn is_exercises_reason(line: &str) -> bool {
    let mistakes = [
        Mistake::PileNotNumeric,
        Mistake::PileNotPositive,
        Mistake::NotAMove,
        Mistake::TooMany,
    ];
    line.starts_with("Choose between")
        || mistakes
            .iter()
            .any(|mistake| line.contains(&mistake.to_string()))
}
