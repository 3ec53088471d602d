//! Referees the end of a game: the winner is named, and the program stops.

use pencil_core::pencils::Player;

use super::checks::{END, FIRST, PILE, WINNER};
use super::referee::Referee;
use super::style::seat;
use crate::conversation::State;
use crate::judge::reading::{self, Strength, has_any};
use crate::judge::table::{Halt, Heard, complaint};

impl Referee<'_, '_> {
    /// Stage 2 draws the pile, says who goes first, and ends.
    pub fn announce_only(&mut self, heard: &Heard) -> Halt {
        if heard.mishap.is_none() || !self.style.piles(&heard.lines).is_empty() {
            let checked = self.check_pile(&heard.lines);
            if checked
                .and_then(|()| self.check_turn(&heard.lines, FIRST))
                .is_err()
            {
                return Halt;
            }
        }
        self.check_end(heard, heard.state == State::Waiting)
    }

    /// Checks the end of a game. `lines` follow the last move.
    pub fn finish(&mut self, heard: &Heard, lines: &[String]) -> Halt {
        let news = self.style.news(lines);
        let has_piles = !self.style.piles(lines).is_empty();
        // A program may offer another game. One that plays on asks what it always asks.
        let offers_more = news.last().is_some_and(|last| {
            last == heard.last()
                && (last.ends_with('?')
                    || has_any(
                        &reading::words(last),
                        "again replay continue another exit quit enter y yes",
                    ))
        });
        let plays_on = heard.state == State::Waiting && !offers_more;
        if has_piles && self.trusts_piles && !offers_more {
            let hint = "Subtract each move from the pile, and draw no pile when it is empty.";
            self.table.diverge(
                PILE,
                complaint(
                    "The last pencil was taken, but the program drew more.",
                    "No more pencils.",
                    hint,
                ),
            );
        }
        if self.stage >= 4 {
            self.check_winner(&news, plays_on || heard.mishap.is_some());
        }
        if heard.waits() && offers_more {
            self.table.note(
                "replay",
                "The program waits after the game, where the exercise ends.",
            );
        }
        self.check_end(heard, plays_on)
    }

    /// `excused` says that another fault explains a missing winner.
    fn check_winner(&mut self, news: &[String], excused: bool) {
        let Some(winner) = self.game.winner() else {
            return;
        };
        let said = self
            .style
            .names
            .winners(news, (self.stage == 5).then_some(seat(Player::John)));
        let (name, loser) = (self.style.name(winner), self.style.name(winner.other()));
        let exact = format!("{name} won!");
        let hint = format!("{loser} took the last pencil, and whoever takes it loses.");
        match (said.clearly(), said.seats.is_empty()) {
            ([named], _) if *named == seat(winner) => {
                self.table.uphold(WINNER);
                self.table
                    .wording("winner", &exact, &[news[said.lines[0]].clone()]);
            }
            ([_], _) => self.table.fault(
                WINNER,
                complaint(
                    format!("The program named {loser} as the winner."),
                    exact,
                    hint,
                ),
            ),
            ([_, ..], _) if said.strength == Strength::Exact => {
                self.table.fault(
                    WINNER,
                    complaint("The program named both players as the winner.", exact, hint),
                );
            }
            _ if excused => {}
            (_, true) => self.table.fault(
                WINNER,
                complaint("The program named no winner.", exact, hint),
            ),
            (_, false) => {
                _ = self
                    .table
                    .doubt(WINNER, "whom the program names as the winner")
            }
        }
    }

    fn check_end(&mut self, heard: &Heard, plays_on: bool) -> Halt {
        let (when, hint) = match self.stage {
            2 => (
                "At the end",
                "This stage stops once it has said who goes first.",
            ),
            _ => (
                "After the last pencil",
                "Leave the game's loop as soon as the pile is empty, and let the program end.",
            ),
        };
        let happened = heard
            .mishap
            .as_deref()
            .or(plays_on.then_some("waits for more input"));
        match happened {
            Some(happened) => {
                let summary = format!("{when}, the program {happened}.");
                self.table.fault(
                    END,
                    complaint(summary, "The program ends, with exit code 0.", hint),
                );
            }
            None => self.table.uphold(END),
        }
        Halt
    }
}
