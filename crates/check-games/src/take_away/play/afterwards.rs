//! What follows the last move: the winner, and then the end or another game.

use super::Playthrough;
use crate::ruling::Decision::{self, Fail, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind};
use crate::take_away::plan::Afterwards;
use crate::take_away::read::Ending;
use crate::take_away::setup::{Guesses, Offers, Role};
use crate::text::Line;
use crate::topic::Topic;

/// "As often as the user says so" is tried this often.
const REPLAYS: usize = 2;

impl Playthrough<'_, '_> {
    pub(super) fn afterwards(&mut self) -> Option<()> {
        self.end_game()?;
        match &self.plan.then {
            Afterwards::Leave => {}
            Afterwards::PlayAgain(word) => {
                for _ in 0..REPLAYS {
                    let from = self.play_again(word)?;
                    self.referee.rule(Topic::Replay, Pass);
                    self.play_from(from)?;
                    self.end_game()?;
                }
            }
            Afterwards::Decline(word) => self.decline(word)?,
        }
        Some(())
    }

    /// Whether the program now asks one of the questions that a game needs.
    fn has_started_over(&self) -> bool {
        let question = self.reader.question(&self.lines, 0);
        let is_needed = |at: usize| !matches!(self.setup.roles[at], Role::Other(_));
        self.session.reply().waits() && question.is_some_and(is_needed)
    }

    /// Rules on the end and on the winner.
    fn end_game(&mut self) -> Option<()> {
        let (events, at, mut lines) = (self.events(), self.session.at(), self.lines.clone());
        let must_stop = !self.spec.has(Topic::Replay);
        let decision = if events.failed {
            Fail(FaultKind::Stopped)
        } else if events.asks_move || (must_stop && self.has_started_over()) {
            Fail(FaultKind::PlaysOn)
        } else if events.waits && must_stop {
            self.leave(events.is_ending, &mut lines)?
        } else {
            Pass
        };
        if decision != Fail(FaultKind::Stopped) {
            self.referee.at = at;
        }
        if decision == Fail(FaultKind::Refused) {
            self.referee.pile = self.game.positions.last()?.pile;
            return self.fail(Topic::Alternation, FaultKind::Refused);
        }
        self.referee.rule(Topic::End, decision);
        let last_mover = self.referee.mover ^ 1;
        let ending = self.reader.ending(&lines, last_mover, events.waits);
        self.referee.ended(ending, decision != Pass);
        let has_ended = !events.asks_move && (decision == Pass || ending != Ending::Silent);
        if has_ended && self.referee.is_in_step() {
            let winner = self.referee.winner();
            self.game.sample.ending.get_or_insert((lines, winner));
        }
        (decision == Pass).then_some(())
    }

    /// A program that waits after the game may only pause, or offer another. Tries to get past
    /// that, and adds what it then prints to `ending`.
    fn leave(&mut self, is_ending: bool, ending: &mut Vec<Line>) -> Option<Decision> {
        let (question, has_moves) = (self.session.reply().lines.clone(), self.spec.has_moves());
        let mut guesses = Guesses::of(["1", "no", "n"]);
        guesses.add(Offers::of(&question).listed());
        guesses.add([""]);
        for (index, answer) in guesses.enumerate() {
            let next = self.say(&answer)?;
            let (reply, starts_over) = (self.session.reply(), self.has_started_over());
            let is_in_game =
                next.waits && !starts_over && (next.asks_move || !next.drawn.is_empty());
            let is_stuck = next.waits && reply.lines == question;
            if next.failed && (index == 0 || reply.state.is_hang()) {
                return Some(Fail(FaultKind::Stopped));
            } else if index == 0 && has_moves && !is_ending && (is_in_game || is_stuck) {
                // The game was not over: what looked like its end refused the last move.
                return Some(Fail(FaultKind::Refused));
            } else if is_in_game {
                return Some(Decision::of(is_ending && has_moves, FaultKind::PlaysOn));
            } else if starts_over {
                return Some(Pass);
            } else if !next.waits {
                ending.extend_from_slice(&self.lines);
                return Some(Pass);
            }
        }
        match is_ending && self.reader.asks_more(&self.setup.parse(&question)) {
            true => Some(Unsure(Doubt::Question)),
            false => Some(Fail(FaultKind::PlaysOn)),
        }
    }

    /// Returns the question with which the next game starts.
    fn play_again(&mut self, word: &str) -> Option<usize> {
        if !self.session.reply().waits() || self.has_started_over() {
            return self.fail(Topic::Replay, FaultKind::NotAsked);
        } else if !self.reader.asks_more(&self.lines) {
            return self.fail(Topic::Replay, FaultKind::NoPrompt);
        }
        let offer = self.reader.question(&self.lines, 0);
        let events = self.say(word)?;
        match self.reader.question(&self.lines, 0) {
            _ if events.asks_move => Some(self.setup.roles.len()),
            Some(at) if events.waits && Some(at) != offer => Some(at),
            _ if events.failed => self.fail(Topic::Replay, FaultKind::Stopped),
            _ => self.fail(Topic::Replay, FaultKind::NotObeyed),
        }
    }

    fn decline(&mut self, word: &str) -> Option<()> {
        if self.has_started_over() {
            return None;
        }
        let mut events = self.say(word)?;
        let says_goodbye = events.has_words;
        if events.waits && events.has_new_line && !events.asks_move && !self.has_started_over() {
            // It may pause once more.
            events = self.say("")?;
        }
        let decision = match (events.failed, events.waits) {
            (true, _) => Fail(FaultKind::Stopped),
            (_, true) => Fail(FaultKind::NotObeyed),
            _ => Decision::of(says_goodbye, FaultKind::NoGoodbye),
        };
        self.referee.rule(Topic::Goodbye, decision);
        Some(())
    }
}
