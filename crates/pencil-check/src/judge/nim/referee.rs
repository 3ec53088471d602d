//! Referees the turns of one game of Nim. The pile need not be shown: that it was kept
//! rightly shows in when the game ends.

use pencil_core::nim;

use super::prompts::{self, Question};
use super::{LOOP, TOO_MANY, TURN, WINNER, WRONG_MOVE};
use crate::judge::reading::{self, Names, Routine, Seat, Strength, has_any};
use crate::judge::table::{Halt, Heard, Step, Table, complaint, quoted};
use crate::visible::count;

/// The one try whose crash is only a note.
pub const TEXT: &str = "two";

pub const RETRY_HINT: &str =
    "Loop until one answer is both 1 or 2 and at most the pile, and only then subtract it.";

#[derive(Debug, Clone)]
pub struct Plan {
    pub pile: u64,
    /// The moves to type, over and over.
    pub takes: Vec<u64>,
    /// Wrong answers before each of the first moves.
    pub at_moves: Vec<Vec<&'static str>>,
    /// Wrong answers when one coin is left.
    pub at_last: Vec<&'static str>,
}

impl Plan {
    pub fn new(pile: u64, takes: &[u64]) -> Self {
        Self {
            pile,
            takes: takes.to_vec(),
            at_moves: Vec::new(),
            at_last: Vec::new(),
        }
    }
}

/// How one program words its game.
#[derive(Debug, Clone)]
pub struct Style {
    pub names: Names,
    /// The order of the questions, if it is not to be told from their words.
    pub order: Option<[Question; 3]>,
    /// The shapes of the prompts seen so far, and what they ask for.
    pub prompts: Vec<(String, Question)>,
    pub routine: Routine,
    pub has_played: bool,
    /// A game that ended when it should, and what the program said then.
    pub ending: Option<(Plan, Vec<String>)>,
}

impl Style {
    pub fn new(order: Option<[Question; 3]>) -> Self {
        let names = Names(["Ada".into(), "Grace".into()]);
        Self {
            names,
            order,
            prompts: Vec::new(),
            routine: Routine::default(),
            has_played: false,
            ending: None,
        }
    }

    /// What a prompt that has been seen before asks for.
    pub fn known(&self, prompt: &str) -> Option<Question> {
        let shape = self.names.shape(prompt);
        self.prompts
            .iter()
            .find(|(known, _)| *known == shape)
            .map(|(_, question)| *question)
    }

    pub fn learn(&mut self, heard: &Heard, question: Question) {
        self.routine.learn(&self.names, &heard.lines);
        if self.known(heard.last()).is_none() {
            self.prompts
                .push((self.names.shape(heard.last()), question));
        }
    }
}

pub struct Referee<'a, 'b> {
    pub table: &'a mut Table<'b>,
    pub style: Style,
    /// Both names were asked for, so the program can use them.
    pub is_named: bool,
}

/// Plays one game, and returns what it has learnt of the program's style.
pub fn play(plan: &Plan, style: &Style, table: &mut Table) -> Style {
    let mut referee = Referee {
        table,
        style: style.clone(),
        is_named: false,
    };
    if let Ok(opening) = referee.open() {
        let _ = referee.game(plan, opening);
    }
    referee.style
}

impl Referee<'_, '_> {
    pub fn open(&mut self) -> Step<Heard> {
        self.table.listen(|lines| {
            lines
                .last()
                .is_some_and(|last| prompts::question(last).is_some())
        })
    }

    pub fn answer(&mut self, answer: &str) -> Step<Heard> {
        self.table.answer(answer, |lines| !lines.is_empty())
    }

    /// Plays from a game's first question to its last move, and returns the reply to that.
    pub fn game(&mut self, plan: &Plan, opening: Heard) -> Step<Heard> {
        let (mut heard, mut pile) = self.set_up(plan.pile, opening)?;
        // The rubric does not say who begins.
        let called = self.called(&heard.lines);
        let mut mover = called.unwrap_or(0);

        for turn in 0.. {
            self.check_turn(&heard, mover)?;
            self.style.learn(&heard, Question::Move);
            self.style.has_played |= turn > 0;
            let tries = if pile == 1 {
                Some(&plan.at_last)
            } else {
                plan.at_moves.get(turn)
            };
            for answer in tries.into_iter().flatten() {
                self.try_wrong(answer, pile, mover)?;
            }
            // Wrong answers for the last coin need a last coin.
            let most = if plan.at_last.is_empty() {
                pile
            } else {
                (pile - 1).max(1)
            };
            let taken = plan.takes[turn % plan.takes.len()].min(most);
            heard = self.answer(&taken.to_string())?;
            pile = nim::take(pile, taken).map_err(|_| Halt)?;
            if nim::is_won(pile) {
                break;
            }
            if self.is_over(&heard) {
                let happened = heard.mishap.as_deref().unwrap_or("ended the game");
                let summary = format!("With {} left, the program {happened}.", count(pile, "coin"));
                return Err(self.table.stop(
                    LOOP,
                    complaint(
                        summary,
                        "The other player moves.",
                        "Play until the pile is 0.",
                    ),
                ));
            }
            mover = 1 - mover;
        }
        self.check_ending(&heard, mover, called.is_some())?;
        self.style.ending = Some((
            Plan::new(plan.pile, &plan.takes),
            self.style.routine.news(&self.style.names, &heard.lines),
        ));
        Ok(heard)
    }

    /// The player whom a reply calls on last.
    fn called(&self, lines: &[String]) -> Option<Seat> {
        let said = self.style.names.turns(lines);
        said.clearly().last().copied().or_else(|| {
            // A prompt that names one player speaks to that player, in whatever words.
            let prompt = lines.last()?;
            let is_report = has_any(&reading::words(prompt), "took removed picked chose");
            let named = self.style.names.turns(std::slice::from_ref(prompt)).seats;
            (named.len() == 1 && !is_report).then(|| named[0])
        })
    }

    fn check_turn(&mut self, heard: &Heard, mover: Seat) -> Step {
        let [name, other] = [mover, 1 - mover].map(|seat| self.style.names.0[seat].clone());
        let named = self.style.names.turns(&heard.lines).seats;
        let mentioned = named.contains(&mover);
        match self.called(&heard.lines) {
            _ if !self.is_named => {}
            Some(called) if called == mover => self.table.uphold(TURN),
            Some(_) => {
                let summary = format!("{other} got the turn, but it is {name}'s.");
                self.table.diverge(
                    LOOP,
                    complaint(
                        summary,
                        format!("{name} moves."),
                        "Switch players exactly once after each move.",
                    ),
                );
            }
            None if mentioned && self.style.has_played => match named.last() {
                Some(&last) if last == mover => self.table.uphold(TURN),
                _ => return Err(self.table.doubt(TURN, "whose turn the program says it is")),
            },
            None if mentioned => {}
            None => {
                let hint = "Use the name that nextTurn is given.";
                self.table.fault(
                    TURN,
                    complaint(
                        format!("The program did not say that it is {name}'s turn."),
                        format!("A line such as \"{name}, it is your turn.\""),
                        hint,
                    ),
                );
            }
        }
        Ok(())
    }

    /// Whether a reply ends the game: it names a winner, offers another game, or stops.
    fn is_over(&self, heard: &Heard) -> bool {
        let news = self.style.routine.news(&self.style.names, &heard.lines);
        let asks_move = self.style.known(heard.last()) == Some(Question::Move)
            || prompts::question(heard.last()) == Some(Question::Move);
        let has_winner = self.style.names.winners(&news, Some(0)).strength > Strength::Mention;
        let offers_more = has_any(&reading::words(heard.last()), "play")
            && has_any(&reading::words(heard.last()), "again another");
        !heard.waits() || (!asks_move && (has_winner || offers_more))
    }

    fn try_wrong(&mut self, answer: &str, pile: u64, mover: Seat) -> Step {
        let check = if nim::parse_move(answer, pile) == Err(nim::Mistake::TooMany) {
            TOO_MANY
        } else {
            WRONG_MOVE
        };
        let heard = self.answer(answer)?;
        let role = format!("as a move with {} left", count(pile, "coin"));
        if answer == TEXT && !heard.waits() {
            self.table.note(
                "text",
                format!(
                    "Given {} {role}, the program {}.",
                    quoted(answer),
                    heard.instead()
                ),
            );
            return Err(Halt);
        }
        // A refusal may name anyone. Only the usual lines can pass the turn.
        let news = self.style.routine.news(&self.style.names, &heard.lines);
        let usual: Vec<String> = heard
            .lines
            .iter()
            .filter(|line| !news.contains(line))
            .cloned()
            .collect();
        let summary = match &heard.mishap {
            Some(mishap) => format!("Given {} {role}, the program {mishap}.", quoted(answer)),
            None if self.is_over(&heard) || self.called(&usual) == Some(1 - mover) => {
                format!(
                    "Given {} {role}, the program went on without asking again.",
                    quoted(answer)
                )
            }
            None => {
                self.table.uphold(check);
                return Ok(());
            }
        };
        Err(self.table.stop(
            check,
            complaint(summary, "The same player is asked again.", RETRY_HINT),
        ))
    }

    /// `is_known` says that the program told us who began.
    fn check_ending(&mut self, heard: &Heard, winner: Seat, is_known: bool) -> Step {
        let news = self.style.routine.news(&self.style.names, &heard.lines);
        let said = self.style.names.winners(&news, Some(winner));
        let [name, other] = [winner, 1 - winner].map(|seat| self.style.names.0[seat].clone());
        let plays_on = heard.waits()
            && !heard.lines.is_empty()
            && self.style.known(heard.last()) == Some(Question::Move);
        let (expected, hint) = (
            format!("A line such as \"{name} won!\""),
            format!("{name} took the last coin, and whoever takes it wins."),
        );
        let says_won = news
            .iter()
            .any(|line| has_any(&reading::words(line), "won wins win winner"));
        match said.clearly() {
            [named] if *named == winner => self.table.uphold(WINNER),
            [_] if !is_known => {}
            [_] => self.table.fault(
                WINNER,
                complaint(
                    format!("The program named {other} as the winner."),
                    expected,
                    hint,
                ),
            ),
            [] if plays_on || heard.mishap.is_some() => {}
            // Without the names, the winner cannot be followed.
            [] if says_won && !self.is_named => {}
            [] if said.seats.is_empty() && !says_won => self.table.fault(
                WINNER,
                complaint("The program named no winner.", expected, hint),
            ),
            _ => {
                return Err(self
                    .table
                    .doubt(WINNER, "whom the program names as the winner"));
            }
        }
        if plays_on {
            let hint = "Test for an empty pile after each turn, not after each pair of turns.";
            return Err(self.table.stop(
                LOOP,
                complaint(
                    "The last coin was taken, but the program gave another turn.",
                    "The game ends.",
                    hint,
                ),
            ));
        }
        if let Some(mishap) = heard.mishap.as_ref().filter(|_| said.clearly().is_empty()) {
            let summary = format!("When the last coin was taken, the program {mishap}.");
            return Err(self.table.stop(
                LOOP,
                complaint(
                    summary,
                    "The game ends.",
                    "Play until the pile is 0, and then stop.",
                ),
            ));
        }
        self.table.uphold(LOOP);
        Ok(())
    }
}
