//! A game whose facts are known, to learn from.

use crate::text::{Line, Seat};

#[derive(Debug, Clone, Default)]
pub struct Sample {
    pub pile: u64,
    pub first: Seat,
    /// The replies that open the game and ask for each further move.
    pub turns: Vec<Turn>,
    /// What follows the last move, and who has won by the rules.
    pub ending: Option<(Vec<Line>, Seat)>,
}

#[derive(Debug, Clone)]
pub struct Turn {
    /// The move that led to it, or 0.
    pub typed: u64,
    pub lines: Vec<Line>,
}

impl Sample {
    pub fn opening(&self) -> &[Line] {
        self.turns.first().map_or(&[], |turn| &turn.lines)
    }
}
