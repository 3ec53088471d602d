//! Compares the events of one game with the rules. It sees no text, and knows no exercise.
//!
//! After a fault it follows the program's game as far as it can, so that one slip costs one check.

mod bot;

use std::mem::discriminant;

use super::read::{Ending, Events};
use crate::ruling::Decision::{self, Blocked, Fail, Note, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::spec::Spec;
use crate::text::{BOT, PERSON, Seat};
use crate::topic::Topic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameState {
    /// The program waits for a person's move.
    Move,
    /// The last one has been taken.
    Over,
    /// The game cannot be followed further.
    Stop,
}

pub struct Referee<'a> {
    spec: &'a Spec,
    pub rulings: Vec<Ruling>,
    /// The reply that is being ruled on.
    pub at: usize,
    pub pile: u64,
    pub mover: Seat,
    /// The program's pile, or its player, may no longer be ours.
    pub lost_pile: bool,
    lost_turn: bool,
    /// An empty line was typed at a read that may have been no pause.
    pub is_in_doubt: bool,
    /// What the program showed when it asked for the move.
    drawn: Option<u64>,
    called: Option<Seat>,
    /// The last reply, if it read like an ending though some were left.
    pub early_end: Option<usize>,
}

impl<'a> Referee<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self {
            spec,
            rulings: Vec::new(),
            at: 0,
            pile: 0,
            mover: 0,
            lost_pile: false,
            lost_turn: false,
            is_in_doubt: false,
            drawn: None,
            called: None,
            early_end: None,
        }
    }

    pub fn rule(&mut self, topic: Topic, decision: Decision) {
        self.rule_at(self.at, topic, decision);
    }

    /// Rules on an earlier reply.
    pub fn rule_at(&mut self, at: usize, topic: Topic, mut decision: Decision) {
        use Topic::*;
        let is_consequence = match (topic, decision) {
            (_, Pass | Unsure(Doubt::Pause)) => false,
            (_, Fail(_)) if self.is_in_doubt => true,
            (Winner, _) | (Alternation, Fail(FaultKind::WrongTurn(_))) => !self.is_in_step(),
            (Pile | Alternation | End | BotMoves | BotLegal | BotWins, _) => self.lost_pile,
            _ => false,
        };
        if is_consequence {
            decision = Blocked;
        }
        // The first of a kind will do, but a crash is never left out.
        let kind = discriminant(&decision);
        let is_alike = |it: &Ruling| it.topic == topic && discriminant(&it.decision) == kind;
        let is_kept = matches!(decision, Note(_) | Fail(FaultKind::Stopped));
        if self.spec.has(topic) && (is_kept || !self.rulings.iter().any(is_alike)) {
            let (pile, ruling) = (self.pile, Ruling::new(topic, at, decision));
            self.rulings.push(Ruling { pile, ..ruling });
        }
    }

    fn check(&mut self, topic: Topic, holds: bool, fault: FaultKind) {
        self.rule(topic, Decision::of(holds, fault));
    }

    fn stop(&mut self, topic: Topic, fault: FaultKind) -> GameState {
        self.rule(topic, Fail(fault));
        GameState::Stop
    }

    /// The winner, once the pile is empty.
    pub fn winner(&self) -> Seat {
        self.mover ^ usize::from(self.spec.rules.last_wins())
    }

    /// Whether the program's game is sure to be ours.
    pub fn is_in_step(&self) -> bool {
        !self.lost_pile && !self.lost_turn
    }

    /// Rules on the reply that opens a game. With no player `chosen`, either may begin.
    pub fn open(&mut self, pile: u64, chosen: Option<Seat>, events: &Events) -> GameState {
        (self.pile, self.drawn, self.called) = (pile, None, None);
        let first = match self.spec.has_bot() {
            _ if events.only_ends() => None,
            true => self.who_began(chosen, events),
            false => events.last_called(),
        };
        self.mover = first.or(chosen).unwrap_or(0);
        self.lost_turn = first.or(chosen).is_none();
        if let Some(chosen) = chosen {
            if events.is_call_disputed {
                self.rule(Topic::First, Unsure(Doubt::First(chosen)));
                self.lost_turn = true;
            } else if let Some(first) = first {
                self.check(Topic::First, first == chosen, FaultKind::WrongFirst(chosen));
            } else if !self.spec.has_moves() && !events.failed {
                self.rule(Topic::First, Fail(FaultKind::Unnamed(chosen)));
            }
        }
        self.turn(events)
    }

    /// Whether a reply shows another pile, another player or an ending.
    fn has_moved_on(&self, events: &Events) -> bool {
        // Against a bot the person is called again whether or not a move was made.
        let is_again = self.spec.has_bot() && events.last_called() == Some(PERSON);
        let is_other_player =
            self.called.is_some() && events.last_called() != self.called && !is_again;
        (is_other_player && events.is_call_sure)
            || events.is_ending
            || !events.bot_move.known.is_empty()
            || events.drawn.iter().any(|drawn| Some(*drawn) != self.drawn)
    }

    /// Whether an answer that may be refused was taken as the move.
    pub fn has_taken(&self, take: u64, events: &Events) -> bool {
        let left = (self.pile - take) as i64;
        let shows_left = events.piles().first().is_none_or(|pile| *pile == left);
        !events.failed && self.has_moved_on(events) && (shows_left || !events.has_new_line)
    }

    /// Rules on the reply to a legal move.
    pub fn moved(&mut self, take: u64, events: &Events) -> GameState {
        let goes_on = events.is_ending || events.asks_move;
        if let Some(end) = self.early_end.take()
            && !goes_on
        {
            self.rule_at(end, Topic::End, Fail(FaultKind::EndsEarly));
            return GameState::Stop;
        }
        let left = self.pile - take;
        let shows = |count: u64| events.numbers.contains(&(count as i64));
        // An ending is new too, and a refusal may name any number.
        let may_be_made = match left {
            0 => !events.asks_move,
            // Where the pile is drawn, only a drawing shows the move.
            _ if self.drawn.is_some() => false,
            _ => shows(left) && (events.asks_move || !shows(self.pile)),
        };
        let objects = events.waits && events.has_new_line && events.shows_moves;
        if objects && !may_be_made && !self.has_moved_on(events) {
            return self.stop(Topic::Alternation, FaultKind::Refused);
        }
        (self.pile, self.mover) = (left, self.mover ^ 1);
        let next = self.turn(events);
        if next != GameState::Stop && (!events.failed || events.is_ending) {
            self.rule(Topic::Alternation, Pass);
        }
        next
    }

    /// Rules on the reply to a wrong move, which is `number` if it is one.
    pub fn refused(&mut self, topic: Topic, number: Option<i64>, events: &Events) -> GameState {
        if events.failed || !(events.waits || events.is_ending) {
            return self.stop(topic, FaultKind::Stopped);
        } else if !self.has_moved_on(events) {
            self.rule(topic, Pass);
            return GameState::Move;
        }
        let is_taken = number.is_some_and(|number| {
            let left = self.pile as i64 - number;
            let has_ended = left <= 0 && events.is_ending && events.drawn.is_empty();
            number != 0 && (has_ended || events.piles().contains(&left))
        });
        if is_taken || !events.has_new_line {
            return self.stop(topic, FaultKind::Accepted);
        }
        self.rule(topic, Pass);
        match self.spec.has(Topic::Retry) {
            true => self.stop(Topic::Retry, FaultKind::Changed),
            false => self.stop(topic, FaultKind::Changed),
        }
    }

    /// Rules on all that a reply shows up to a person's next move.
    fn turn(&mut self, events: &Events) -> GameState {
        let mut rows = events.drawn.clone();
        // The old pile may be shown beside the new one.
        if matches!(rows[..], [old, new, ..] if Some(old) == self.drawn && old != new) {
            rows.remove(0);
        }
        let is_redrawn = rows.len() > 1;
        rows.dedup();
        let last_row = rows.last().copied();

        let is_bots_turn = self.spec.has_bot() && self.mover == BOT && self.pile > 0;
        if is_bots_turn && events.only_ends() {
            return self.stop(Topic::End, FaultKind::EndsEarly);
        } else if is_bots_turn && self.bot_turn(&mut rows, is_redrawn, events) == GameState::Stop {
            return GameState::Stop;
        } else if self.pile == 0 {
            return GameState::Over;
        }
        let has_ended = !events.waits || events.is_ending;
        if !rows.is_empty() || !has_ended || !self.spec.has_moves() {
            self.check_pile(rows.first().copied(), events);
        }
        if !self.spec.has_moves() {
            return GameState::Over;
        } else if events.failed {
            return self.stop(Topic::Alternation, FaultKind::Stopped);
        } else if !events.waits {
            return self.stop(Topic::End, FaultKind::EndsEarly);
        } else if events.is_ending {
            self.early_end = Some(self.at);
        } else {
            self.check_call(is_bots_turn, events);
        }
        (self.drawn, self.called) = (last_row, events.last_called());
        GameState::Move
    }

    fn check_pile(&mut self, row: Option<u64>, events: &Events) {
        let decision = match row {
            None if events.failed => return,
            None => Fail(FaultKind::NotDrawn),
            Some(drawn) if drawn != self.pile => Fail(FaultKind::Miscounted(drawn)),
            _ if Some(events.symbol) != self.spec.symbol => {
                Fail(FaultKind::WrongSymbol(events.symbol))
            }
            _ => Pass,
        };
        self.rule(Topic::Pile, decision);
        let expected = self.pile as i64 + events.surplus.unwrap_or(0);
        self.lost_pile |= row.is_some_and(|drawn| drawn as i64 != expected);
    }

    fn check_call(&mut self, follows_bot: bool, events: &Events) {
        let is_right = events.last_called() == Some(self.mover);
        let is_wrong = events.is_call_sure && !is_right;
        let is_called = match self.spec.has_bot() {
            // "Your turn" will do where there is only one person.
            true => events.has_words,
            false => is_right || is_wrong,
        };
        self.check(Topic::Turn, is_called, FaultKind::Unnamed(self.mover));
        if is_wrong && !(follows_bot && events.called.len() == 1) {
            self.rule(Topic::Alternation, Fail(FaultKind::WrongTurn(self.mover)));
        } else if follows_bot && events.miscalls_bot {
            self.rule(Topic::Alternation, Fail(FaultKind::WrongTurn(BOT)));
        }
        self.lost_turn |= !self.spec.has_bot() && events.last_called() == Some(self.mover ^ 1);
    }

    /// Rules on the winner. `is_excused` says that another fault explains a missing one.
    pub fn ended(&mut self, ending: Ending, is_excused: bool) {
        let winner = self.winner();
        let decision = match ending {
            Ending::Winner(named) => Decision::of(named == winner, FaultKind::WrongWinner(winner)),
            Ending::Unknown { credited, .. } if credited == Some(winner) => Pass,
            _ if is_excused => Blocked,
            Ending::Silent => Fail(FaultKind::NoWinner(winner)),
            Ending::Unknown { from_end, .. } => Unsure(Doubt::Winner(winner, from_end)),
        };
        self.rule(Topic::Winner, decision);
    }
}
