//! What one reply says, with no word left in it. This is all that the referee sees.

use super::Reader;
use super::bot::Shown;
use crate::session::ReplyLines;
use crate::text::{Line, PERSON, PHRASES, Seat, prompt_shape};

#[derive(Debug)]
pub struct Events {
    pub waits: bool,
    /// It crashed or broke a limit.
    pub failed: bool,
    /// The piles as they are drawn, and in what.
    pub drawn: Vec<u64>,
    pub symbol: char,
    /// How many too many are drawn, if the drawing can be trusted.
    pub surplus: Option<i64>,
    /// The players who are called on, the last being the one to move.
    pub called: Vec<Seat>,
    pub is_call_sure: bool,
    /// They are read off a line that names both, and another line names only the other.
    pub is_call_disputed: bool,
    /// The person is called on, and then the bot's move is shown.
    pub miscalls_bot: bool,
    pub bot_move: Shown,
    pub numbers: Vec<i64>,
    pub has_words: bool,
    /// It has a line that no game of right answers had.
    pub has_new_line: bool,
    /// It ends in a prompt for a move.
    pub asks_move: bool,
    /// That prompt is the one which opens a game that the person begins.
    pub asks_as_at_first: bool,
    /// It has more piles than that opening.
    pub draws_more: bool,
    /// It reads like the end of a game.
    pub is_ending: bool,
    /// Whether it says, without a number, that the last one was taken. `None` if it may.
    pub tells_last_move: Option<bool>,
    /// A move that is made would show in the drawing or in the name.
    pub shows_moves: bool,
}

impl Events {
    pub fn last_called(&self) -> Option<Seat> {
        self.called.last().copied()
    }

    /// Whether it ends the game with no sign of a turn, though the program draws each.
    pub fn only_ends(&self) -> bool {
        let shows_move = !(self.bot_move.known.is_empty() && self.bot_move.other.is_empty());
        let may_be_turn = shows_move || self.is_call_sure || self.tells_last_move == Some(true);
        self.is_ending && self.surplus.is_some() && self.drawn.is_empty() && !may_be_turn
    }

    pub fn piles(&self) -> Vec<i64> {
        self.piles_of(&self.drawn)
    }

    pub fn piles_of(&self, rows: &[u64]) -> Vec<i64> {
        super::pile::stand_for(rows, self.surplus)
    }
}

impl Reader<'_> {
    /// `lines` are those of `reply`, and of the pauses before it.
    pub fn events(&self, lines: &[Line], reply: &ReplyLines) -> Events {
        let new_lines = self.routine.new_lines(lines);
        let declares = new_lines.iter().any(|line| self.declares_winner(line));
        let may_end = |line: &&Line| self.endings.has(line) || self.declares_winner(line);
        let has_new_line = !new_lines.iter().all(may_end);
        let is_ending = declares || !(has_new_line || new_lines.is_empty());
        let prompt = prompt_shape(lines);
        let asks_move = reply.waits() && !prompt.is_empty() && self.prompts.contains(prompt);
        let (called, is_call_sure) = self.turns.read(lines);

        // A number that comes after the winner is no move.
        let is_end = |line: &Line| !self.routine.has(line) && self.declares_winner(line);
        let in_game = lines.split_inclusive(is_end).next().unwrap_or_default();
        let bot_move = self.moves.read(in_game);
        let is_miscalled = |at: usize| {
            at > 0 && !lines[at].has_words() && self.turns.is_turn_line_of(&lines[at - 1], PERSON)
        };
        Events {
            waits: reply.waits(),
            failed: reply.failure.is_some(),
            drawn: self.drawing.rows(lines),
            symbol: self.drawing.symbol,
            surplus: self.drawing.surplus,
            called,
            is_call_sure,
            is_call_disputed: self.turns.is_disputed(lines),
            miscalls_bot: bot_move.line.is_some_and(is_miscalled),
            bot_move,
            numbers: lines.iter().flat_map(Line::numbers).collect(),
            has_words: lines.iter().any(Line::has_words),
            has_new_line,
            asks_move,
            asks_as_at_first: asks_move && prompt == prompt_shape(&self.opening),
            draws_more: self.drawing.rows(lines).len() > self.drawing.rows(&self.opening).len(),
            is_ending: is_ending && !asks_move,
            tells_last_move: self.tells_last_move(&new_lines),
            shows_moves: self.turns.is_known() || self.drawing.surplus.is_some(),
        }
    }

    fn tells_last_move(&self, new_lines: &[&Line]) -> Option<bool> {
        let tells = new_lines.iter().any(|line| PHRASES.last.found_in(line));
        let may_tell = |it: &&Line| !self.declares_winner(it) && !self.endings.is_for_both(it);
        (tells || !new_lines.iter().any(may_tell)).then_some(tells)
    }
}
