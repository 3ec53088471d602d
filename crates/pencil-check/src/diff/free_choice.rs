//! The places in Last Pencil's own examples where the exercise allows other output.

use pencil_core::pencils::{Game, Pile, Player, winning_move};

use super::compare::{Comparison, Line};
use crate::exercise::Exercise;
use crate::visible;

pub struct Choice {
    pub note: String,
    /// The rest of the example is about another game.
    pub ends_example: bool,
}

/// The choice that the first difference is, if it is one. Where the example can go on, the
/// choice becomes the expected line.
pub fn find(exercise: Exercise, comparison: &mut Comparison) -> Option<Choice> {
    let index = comparison.difference()?;
    let (expected, actual) = (
        comparison.expected.get(index)?,
        comparison.actual.get(index)?,
    );
    let ends_line = |line: &Line| line.bytes.ends_with(b"\n");
    if ends_line(expected) != ends_line(actual) {
        return None;
    }
    match exercise {
        Exercise::Simple => {
            let (shown, drawn) = (
                visible::bars(text(expected)?)?,
                visible::bars(text(actual)?)?,
            );
            comparison.expected[index] = actual.clone();
            let note = format!(
                "passed as far as it applies. The program draws {} and the example {shown}: \
                 the exercise leaves the count free.",
                visible::count(drawn, "pencil")
            );
            Some(Choice {
                note,
                ends_example: false,
            })
        }
        Exercise::Stable => {
            // The bot's move is a number, two lines below its pile.
            let shown: u64 = text(expected)?.parse().ok()?;
            let pile = visible::bars(text(&comparison.expected[index.checked_sub(2)?])?)?;
            let pile = Pile::new(pile as u64);
            let taken = Game::new(pile, Player::Jack)
                .parse_move(text(actual)?)
                .ok()?;
            let is_free = winning_move(pile).is_none() && taken.to_string() == text(actual)?;
            let note = format!(
                "passed as far as it applies. With {} pencils no move wins, so Jack may take \
                 {taken} where the example takes {shown}.",
                pile.count()
            );
            is_free.then_some(Choice {
                note,
                ends_example: true,
            })
        }
        _ => None,
    }
}

fn text(line: &Line) -> Option<&str> {
    str::from_utf8(line.bytes.strip_suffix(b"\n").unwrap_or(&line.bytes)).ok()
}
