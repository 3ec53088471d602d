//! Referees the bot's turn. What it took shows in the next pile; what it says is checked
//! against that.

use pencil_core::pencils::{MAX_MOVE, Player, winning_move};

use super::checks::{BOT_LEGAL, BOT_MOVES, BOT_WINS, END, TURNS};
use super::referee::Referee;
use super::style::{self, seat};
use crate::judge::CheckRef;

use crate::judge::reading::Strength;
use crate::judge::table::{Halt, Heard, Step, complaint};
use crate::visible::count;

impl Referee<'_, '_> {
    pub fn bot_turn(&mut self, heard: &Heard, turn_check: CheckRef) -> Step {
        let lines = &heard.lines[..];
        let before = self.game.pile().count();
        let piles = self.style.piles(lines);
        let turns = self.style.turns(lines);
        let calls_person_first = turns.clearly().first() == Some(&seat(Player::John));
        if calls_person_first
            && turns.strength == Strength::Exact
            && heard.mishap.is_none()
            && (turns.seats.len() > 1 || !heard.waits())
        {
            // The bot moved, but under the other player's name.
            self.wrong_player(turn_check, Player::John);
            return Err(Halt);
        }
        // The bot's part ends where the next pile is drawn or the next player is called.
        let skips_pile = piles.len() == 1
            && self.trusts_piles
            && (1..=MAX_MOVE).contains(&before.wrapping_sub(piles[0].1))
            && (turns.clearly().first() != Some(&seat(Player::Jack))
                || turns.lines[0] < piles[0].0);
        let next_pile = piles.get(usize::from(!skips_pile)).copied();
        let next_call = turns.lines.iter().copied().find(|&index| {
            self.style.turns(&lines[index..=index]).clearly() == [seat(Player::John)]
        });
        let split = next_pile
            .map(|(index, _)| index)
            .into_iter()
            .chain(next_call)
            .min()
            .unwrap_or(lines.len());
        let (own, rest) = lines.split_at(split);
        let shown = self.style.bot_moves(own, before);

        if let Some(&illegal) = shown.iter().find(|&&taken| !self.is_legal(taken)) {
            return Err(self.illegal(illegal));
        }
        if next_pile.is_none() && shown.is_empty() && heard.waits() {
            return self.bot_did_not_move(heard, turn_check);
        }
        let moves_again = next_call.is_none()
            && turns.lines.iter().any(|&index| index > split)
            && turns.clearly() == [seat(Player::Jack)];
        if moves_again && heard.mishap.is_none() && !heard.waits() {
            self.wrong_player(TURNS, Player::Jack);
            return Err(Halt);
        }
        let is_last = before == 1 && next_pile.is_none();
        if !heard.waits()
            && !(is_last && (heard.mishap.is_none() || !shown.is_empty()))
            && shown.last() != Some(&(before as i64))
        {
            let moved = shown
                .first()
                .is_some_and(|&taken| self.game.take(taken as u64).is_ok());
            let check = if moved || heard.mishap.is_none() {
                END
            } else {
                BOT_MOVES
            };
            return Err(self.ended_early(heard, check));
        }
        // A program that skips the bot's last turn altogether has one fault, not three.
        let skips_turn = is_last && shown.is_empty();
        if !skips_turn {
            self.check_pile(own)?;
            self.trusts_piles |= skips_pile;
            self.check_turn(own, turn_check)?;
            if self.game.player() != Player::Jack {
                return Err(Halt);
            }
        }

        let by_piles = next_pile
            .filter(|_| self.trusts_piles)
            .map(|(_, after)| before as i64 - after as i64);
        let taken = match (by_piles, shown.first()) {
            (Some(taken), _) if self.is_legal(taken) => taken,
            (_, Some(&taken)) => taken,
            (Some(taken), None) => return Err(self.illegal(taken)),
            (None, None) if is_last => 1,
            (None, None) => return Err(Halt),
        };
        self.check_shown(own, &shown, taken)?;
        self.check_strategy(taken as u64);
        self.game.take(taken as u64).map_err(|_| Halt)?;
        if self.game.is_over() {
            let after_pile = piles.first().map_or(0, |(index, _)| index + 1);
            return Err(self.finish(heard, &lines[after_pile..]));
        }
        if self.style.piles(rest).len() > 1 {
            self.wrong_player(TURNS, Player::Jack);
            return Err(Halt);
        }
        self.human_turn(heard, rest, TURNS)
    }

    fn is_legal(&self, taken: i64) -> bool {
        self.game.parse_move(&taken.to_string()).is_ok()
    }

    /// The start of each sentence about the bot's move.
    fn took(&self, taken: i64) -> String {
        format!(
            "With {} {} took {taken}",
            count(self.game.pile().count(), "pencil"),
            self.style.name(Player::Jack)
        )
    }

    fn illegal(&mut self, taken: i64) -> Halt {
        let expected = match self.game.pile().count() {
            1 => "The bot takes the last pencil, and loses.".into(),
            left => format!("The bot takes from 1 to {}.", left.min(MAX_MOVE)),
        };
        let hint = "Even a random move must be 1, 2 or 3, and at most what is left.";
        self.table
            .stop(BOT_LEGAL, complaint(self.took(taken) + ".", expected, hint))
    }

    /// The program waits where the bot should have moved. The judge plays on, for both.
    fn bot_did_not_move(&mut self, heard: &Heard, turn_check: CheckRef) -> Step {
        if self.style.turns(&heard.lines).clearly() == [seat(Player::John)] {
            self.wrong_player(turn_check, Player::John);
        } else {
            let name = self.style.name(Player::Jack);
            let summary = format!("The program waits for input on {name}'s turn.");
            let hint = format!("{name} is the bot: work out the move, and do not read it.");
            self.table.diverge(
                BOT_MOVES,
                complaint(summary, "The bot's move, on a line of its own.", hint),
            );
        }
        self.human_turn(heard, &heard.lines, turn_check)
    }

    fn check_shown(&mut self, own: &[String], shown: &[i64], taken: i64) -> Step {
        let expected = format!("A line with the number {taken}.");
        match shown.first() {
            Some(_) if shown.contains(&taken) => {
                self.table.uphold(BOT_MOVES);
                let is_bare = own.iter().any(|line| style::bare_number(line).is_some());
                self.style.bare_moves.get_or_insert(is_bare);
                if !is_bare {
                    self.table.note(
                        "bot's move",
                        "Wording: the exercise prints the bot's move as a number alone.",
                    );
                }
            }
            Some(said) => {
                let summary = format!("{}, but the program printed {said}.", self.took(taken));
                self.table.diverge(
                    BOT_MOVES,
                    complaint(summary, expected, "Print the same move that is subtracted."),
                );
            }
            None => {
                let names = &self.style.names;
                let may_show = |line: &String| {
                    names.mentions(line, seat(Player::Jack)) && names.numbers(line) == [taken]
                };
                let is_about_pile =
                    |line: &String| line.contains("left") || line.contains("remain");
                if self.style.bare_moves.is_none()
                    && own
                        .iter()
                        .any(|line| may_show(line) && !is_about_pile(line))
                {
                    return Err(self
                        .table
                        .doubt(BOT_MOVES, "whether the program shows the bot's move"));
                }
                let summary = format!("{}, but the move was not shown.", self.took(taken));
                self.table.fault(
                    BOT_MOVES,
                    complaint(
                        summary,
                        expected,
                        "Print every move of the bot, the last one too.",
                    ),
                );
            }
        }
        Ok(())
    }

    fn check_strategy(&mut self, taken: u64) {
        self.table.uphold(BOT_LEGAL);
        let pile = self.game.pile();
        match winning_move(pile) {
            Some(best) if best == taken => self.table.uphold(BOT_WINS),
            Some(best) => {
                let hint = format!(
                    "Taking {best} leaves {}, and wins: leave 1, 5, 9, ... pencils.",
                    pile.count() - best
                );
                self.table.fault(
                    BOT_WINS,
                    complaint(
                        self.took(taken as i64) + ".",
                        format!("The bot takes {best}."),
                        hint,
                    ),
                );
            }
            None => {}
        }
    }
}
