//! The bot's turn. Its move is not typed, so it has to be worked out before it is ruled on.

use super::{GameState, Referee};
use crate::ruling::Decision::{Fail, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind};
use crate::take_away::read::Events;
use crate::text::{BOT, PERSON, Seat};
use crate::topic::Topic;

impl Referee<'_> {
    /// Who had the first turn, going by the reply that opens the game.
    pub(super) fn who_began(&self, chosen: Option<Seat>, events: &Events) -> Option<Seat> {
        let piles = events.piles();
        let has_moved = piles.last().is_some_and(|last| *last < self.pile as i64)
            || !events.bot_move.known.is_empty()
            || events.is_ending
            || (piles.len() > 1 && events.called.starts_with(&[BOT, PERSON]))
            || (piles.len() > 1 && events.draws_more && chosen == Some(BOT));
        if has_moved {
            Some(BOT)
        } else if !events.waits {
            None
        } else if chosen == Some(BOT) {
            let asked = if events.asks_as_at_first { PERSON } else { BOT };
            events.last_called().or(Some(asked))
        } else {
            Some(PERSON)
        }
    }

    /// `rows` are the different rows that were drawn. The one before the bot's move is taken off.
    pub(super) fn bot_turn(
        &mut self,
        rows: &mut Vec<u64>,
        is_redrawn: bool,
        events: &Events,
    ) -> GameState {
        let (pile, piles) = (self.pile as i64, events.piles_of(rows));
        // A single row may be the one that follows the bot's move.
        let is_smaller = matches!(rows[..], [row] if row < self.pile) && piles != [pile];
        let has_own_row = !(rows.is_empty() || (is_smaller && events.asks_move));
        self.check_pile(has_own_row.then(|| rows.remove(0)), events);

        let took = match self.bots_take(&piles, is_redrawn, events) {
            Ok(took) => took,
            Err((topic, fault)) => return self.stop(topic, fault),
        };
        self.check_take(took, events);
        let is_called_twice = events.called.ends_with(&[BOT, BOT]) && !events.asks_move;
        if piles.len() > 2 || (piles.len() == 2 && is_called_twice) {
            return self.stop(Topic::Alternation, FaultKind::BotMovesAgain);
        } else if took <= 0 {
            return GameState::Stop;
        }
        self.lost_pile |= took > pile;
        (self.pile, self.mover) = ((pile - took).max(0) as u64, PERSON);
        GameState::Move
    }

    /// What the bot took, or why it made no move.
    fn bots_take(
        &self,
        piles: &[i64],
        is_redrawn: bool,
        events: &Events,
    ) -> Result<i64, (Topic, FaultKind)> {
        let (pile, shown) = (self.pile as i64, &events.bot_move);
        let is_over = !events.waits || events.is_ending || (pile == 1 && !events.asks_move);
        let mut number = shown.known.first();
        if number.is_none() {
            // No row need follow the last move.
            let may_be = |number: i64| is_over || piles.is_empty() || number == pile;
            let is_move = |number: &&i64| self.is_legal(**number) && may_be(**number);
            number = shown.other.iter().find(is_move);
        }
        let is_called = events.last_called() == Some(BOT);
        let is_skipped = events.asks_move && events.called == [PERSON];
        match (piles, number) {
            ([before, after, ..], _) => Ok(before - after),
            ([_], _) if is_redrawn && events.asks_move && !is_called => Ok(0),
            (_, Some(number)) => Ok(*number),
            ([after], None) if *after < pile => Ok(pile - after),
            _ if events.failed => Err((Topic::BotMoves, FaultKind::Stopped)),
            _ if pile == 1 && is_over && (events.is_ending || events.has_new_line) => Ok(1),
            _ if is_over => Err((Topic::End, FaultKind::EndsEarly)),
            ([], None) if !is_called => Err((Topic::BotMoves, FaultKind::NotShown(0))),
            _ if is_skipped => Err((Topic::Alternation, FaultKind::WrongTurn(BOT))),
            _ => Err((Topic::BotMoves, FaultKind::BotWaits)),
        }
    }

    fn is_legal(&self, took: i64) -> bool {
        u64::try_from(took).is_ok_and(|took| self.spec.rules.allows(self.pile, took))
    }

    fn check_take(&mut self, took: i64, events: &Events) {
        let is_legal = self.is_legal(took);
        self.check(Topic::BotLegal, is_legal, FaultKind::Illegal(took));
        if !is_legal {
            return;
        }
        let (shown, is_last) = (&events.bot_move, took == self.pile as i64);
        let decision = match events.tells_last_move {
            _ if shown.known.contains(&took) || shown.other.contains(&took) => Pass,
            Some(true) if is_last => Pass,
            None if is_last => Unsure(Doubt::LastMove),
            _ => Fail(FaultKind::NotShown(took)),
        };
        self.rule(Topic::BotMoves, decision);
        if let Some(best) = self.spec.rules.winning_move(self.pile) {
            let is_best = took == best as i64;
            self.check(Topic::BotWins, is_best, FaultKind::MissedWin(took));
        }
    }
}
