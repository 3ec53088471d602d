//! Referees one game: follows the plan, keeps the true state, and checks each reply.
//!
//! `setup` has the two questions, `refusals` the wrong answers, `bot` the bot's turns and
//! `ending` the winner.

use pencil_core::pencils::{Game, Pile, Player};

use super::checks::{END, FIRST, PILE, RETRY, TURNS};
use super::plan::{Plan, Try};
use super::style::{Style, seat};

use crate::judge::CheckRef;
use crate::judge::reading::{self, Strength, has_any};
use crate::judge::table::{Halt, Heard, Step, Table, complaint};
use crate::visible::count;

pub struct Referee<'a, 'b> {
    pub stage: u8,
    pub plan: &'a Plan,
    pub table: &'a mut Table<'b>,
    pub style: Style,
    pub game: Game,
    /// The last pile that the program drew, rightly or not.
    pub drawn: Option<u64>,
    /// Every pile so far was drawn rightly, so piles can tell what the bot took.
    pub trusts_piles: bool,
    /// The judge has had to move for the bot, so what follows may not be the program's routine.
    plays_both: bool,
    /// For each answer typed, where the game stood.
    pub moments: Vec<Moment>,
}

/// The place of an answer in a game, from which a shorter game can be planned.
#[derive(Debug, Clone)]
pub enum Moment {
    /// With the tries at this question so far.
    Pile(Vec<Try>),
    Name(Vec<Try>),
    Move {
        game: Game,
        count: u64,
        tries: Vec<Try>,
    },
}

/// Plays `plan`. Returns what it has learnt of the program's style, and the moments.
pub fn play(stage: u8, plan: &Plan, style: &Style, table: &mut Table) -> (Style, Vec<Moment>) {
    let game = start(stage, Pile::new(plan.pile), plan.first);
    let mut referee = Referee {
        stage,
        plan,
        table,
        style: style.clone(),
        game,
        drawn: None,
        trusts_piles: true,
        plays_both: false,
        moments: Vec::new(),
    };
    let _ = referee.run();
    (referee.style, referee.moments)
}

fn start(stage: u8, pile: Pile, first: Player) -> Game {
    if stage == 3 {
        Game::with_free_moves(pile, first)
    } else {
        Game::new(pile, first)
    }
}

impl Referee<'_, '_> {
    fn run(&mut self) -> Step {
        let mut heard = self.set_up()?;
        self.follow(&heard, FIRST)?;
        for turn in 0..self.plan.turns {
            let count = self.plan.take(turn, self.game.pile());
            let tries = self.plan.at_moves.get(turn).map_or(&[][..], Vec::as_slice);
            // What is typed for a bot that does not move by itself proves nothing.
            self.plays_both |= self.is_bots_turn();
            let tries = if self.is_bots_turn() { &[] } else { tries };
            let refusals;
            (heard, refusals) = self.make_move(count, tries)?;
            self.check_taken(&heard, count)?;
            self.game.take(count).map_err(|_| Halt)?;
            let followed = self.follow(&heard, TURNS);
            if refusals > 0 {
                // If the game went wrong here, `blame` finds out whether the refusal did it.
                self.table.uphold(RETRY);
            }
            followed?;
        }
        Ok(())
    }

    /// Types an answer that lets the game go on.
    pub fn answer_in_play(&mut self, answer: &str, moment: Moment) -> Step<Heard> {
        self.moments.push(moment);
        let (style, has_bot) = (&self.style, self.stage == 5);
        self.table.answer(answer, |lines| {
            let last_line = &lines[lines.len().saturating_sub(1)..];
            let last = [last_line, lines]
                .iter()
                .find_map(|lines| style.turns(lines).clearly().last().copied());
            last.is_some_and(|last| !has_bot || last == seat(Player::John))
        })
    }

    /// Checks the reply to a right answer, up to the next move that the judge types.
    /// `turn_check` is what it costs if the wrong player is to move.
    fn follow(&mut self, heard: &Heard, turn_check: CheckRef) -> Step {
        if self.game.is_over() {
            return Err(self.finish(heard, &heard.lines));
        }
        if self.stage == 2 {
            return Err(self.announce_only(heard));
        }
        let piles = self.style.piles(&heard.lines);
        if self.stage == 5 && self.game.player() == Player::John && piles.len() > 1 && heard.waits()
        {
            self.wrong_player(turn_check, Player::Jack);
        }
        if self.is_bots_turn() {
            self.bot_turn(heard, turn_check)?;
        } else {
            self.human_turn(heard, &heard.lines, turn_check)?;
        }
        if !self.plays_both {
            self.style.learn(&heard.lines);
        }
        Ok(())
    }

    /// Checks that `lines` draw the pile and call the right player, and that the program waits.
    pub fn human_turn(&mut self, heard: &Heard, lines: &[String], turn_check: CheckRef) -> Step {
        if !heard.waits() {
            let bot_moved =
                self.stage == 5 && self.style.turns(lines).clearly() == [seat(Player::Jack)];
            if bot_moved && heard.mishap.is_none() {
                self.wrong_player(turn_check, Player::Jack);
            }
            return Err(self.ended_early(heard, END));
        }
        self.check_pile(lines)?;
        self.check_turn(lines, turn_check)
    }

    pub fn ended_early(&mut self, heard: &Heard, check: CheckRef) -> Halt {
        let (left, player) = (
            count(self.game.pile().count(), "pencil"),
            self.style.name(self.game.player()),
        );
        let hint = match heard.mishap {
            Some(_) => "Type the same answers yourself, and follow the program step by step.",
            None => "The game goes on until the last pencil has been taken.",
        };
        let summary = format!("With {left} left, the program {}.", heard.instead());
        self.table
            .stop(check, complaint(summary, format!("{player} moves."), hint))
    }

    /// Checks the first pile in `lines`.
    pub fn check_pile(&mut self, lines: &[String]) -> Step {
        let left = self.game.pile().count();
        self.drawn = self.style.piles(lines).first().map(|(_, drawn)| *drawn);
        let expected = format!("A line of {}.", count(left, "bar"));
        let hint = "Before each turn, print one | for each pencil that is left.";
        match self.drawn {
            Some(drawn) if drawn == left => self.table.uphold(PILE),
            Some(drawn) => {
                let summary = format!(
                    "The program drew {}, expected {left}.",
                    count(drawn, "pencil")
                );
                self.table.diverge(PILE, complaint(summary, expected, hint));
                self.trusts_piles = false;
            }
            None if self.trusts_piles
                && self.moments.len() <= 2
                && lines.iter().any(|line| shows_otherwise(line, left)) =>
            {
                return Err(self
                    .table
                    .doubt(PILE, "how the program draws its pile: it uses no bars"));
            }
            None => {
                let summary = format!(
                    "With {} left, the program drew no pile.",
                    count(left, "pencil")
                );
                self.table.diverge(PILE, complaint(summary, expected, hint));
                self.trusts_piles = false;
            }
        }
        Ok(())
    }

    /// Checks that `lines` call the player whose turn it is.
    pub fn check_turn(&mut self, lines: &[String], check: CheckRef) -> Step {
        let player = self.game.player();
        let said = match self.style.names.turns(lines) {
            // A first turn may be worded unlike the others.
            said if said.clearly() == [seat(player)] => said,
            _ => self.style.turns(lines),
        };
        let name = self.style.name(player).to_owned();
        let exact = match self.stage {
            2 => format!("{name} is going first!"),
            3 => format!("{name}'s turn:"),
            _ if self.is_bots_turn() => format!("{name}'s turn:"),
            _ => format!("{name}'s turn!"),
        };
        let may_call = |line: &String| {
            has_any(
                &reading::words(line),
                "you your player first turn move start starts",
            )
        };
        let is_silent = said.seats.is_empty() && !lines.iter().any(may_call);
        match (said.strength, &said.seats[..]) {
            (Strength::Exact | Strength::Worded, [only]) if *only != seat(player) => {
                self.wrong_player(check, player.other())
            }
            (Strength::Exact, [.., last]) if *last != seat(player) => {
                self.wrong_player(check, player.other())
            }
            (Strength::Mention, _)
                if is_silent
                    || (self.style.exact_turns[seat(player)]
                        && self.style.news(lines).is_empty()) =>
            {
                let hint = "Print the player's name before each move.";
                self.table.fault(
                    if self.stage == 2 { FIRST } else { TURNS },
                    complaint("The program did not say whose turn it is.", exact, hint),
                );
            }
            (strength, seats) => {
                // With a bot, who moves shows in what happens, whatever the words.
                let agrees = seats == [seat(player)]
                    || (strength != Strength::Mention && seats.last() == Some(&seat(player)));
                if !agrees && self.stage != 5 {
                    return Err(self.table.doubt(check, "whose turn the program says it is"));
                }
                self.style.exact_turns[seat(player)] |= strength == Strength::Exact;
                self.table.uphold(check);
                let shown: Vec<String> = said
                    .lines
                    .iter()
                    .map(|&index| lines[index].clone())
                    .collect();
                self.table
                    .wording(&format!("turn {}", self.is_bots_turn()), &exact, &shown);
            }
        }
        Ok(())
    }

    /// Records that `mover` has the turn out of order, and plays on as the program would.
    pub fn wrong_player(&mut self, check: CheckRef, mover: Player) {
        let (wrong, right) = (self.style.name(mover), self.style.name(mover.other()));
        let (summary, hint) = if check == FIRST {
            (
                format!("{right} was chosen, but {wrong} went first."),
                "Start with the player whose name was typed.",
            )
        } else {
            (
                format!("{wrong} got the turn, but it is {right}'s."),
                "Switch players exactly once after each move.",
            )
        };
        self.table
            .diverge(check, complaint(summary, format!("{right} moves."), hint));
        self.game = start(self.stage, self.game.pile(), mover);
    }

    fn is_bots_turn(&self) -> bool {
        self.stage == 5 && self.game.player() == Player::Jack
    }
}

/// Whether a line may show `left` pencils as a row of some other symbol.
pub fn shows_otherwise(line: &str, left: u64) -> bool {
    let symbols: Vec<char> = line
        .chars()
        .filter(|c| !c.is_whitespace() && *c != '\u{fe0f}')
        .collect();
    symbols.len() as u64 == left && symbols.windows(2).all(|pair| pair[0] == pair[1])
}
