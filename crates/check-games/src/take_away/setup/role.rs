//! What a question before the game is for.

use crate::text::Seat;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    Pile,
    First,
    Name(Seat),
    /// A pause, or a question of the program's own, with its answer.
    Other(String),
}
