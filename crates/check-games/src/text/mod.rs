//! Reads what a program prints. A `line` becomes a shape, with a hole for each number and for each
//! of the players' `names`, and `runs` finds the rows in it that may be a pile.
//!
//! Only `phrases` knows any words. `matching` finds those in a line, `winner` tells whom they name,
//! and `own_endings` adds an assignment's.

mod line;
mod matching;
mod names;
mod own_endings;
mod phrases;
mod runs;
mod winner;

pub use line::{Line, Routine, Token, prompt, prompt_shape};
use line::{is_blank, tokenize};
pub use matching::Pronouns;
pub use names::{BOT, Names, PERSON, Seat};
pub use own_endings::{OwnEndings, Says, as_phrase};
pub use phrases::{PHRASES, Words};
pub use runs::{rows, runs};
