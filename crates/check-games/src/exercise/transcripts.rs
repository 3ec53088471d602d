//! The built-in transcripts, and the places in them where the exercise allows other output.

use check_transcripts::{BuiltIn, FreeChoice};
use check_util::sanitize;
use pencil_core::pencils::{Game, Pile, Player, winning_move};

use super::Exercise;

impl Exercise {
    /// All of them, for a search for transcripts.
    pub fn with_transcripts() -> [&'static dyn BuiltIn; 7] {
        Self::ALL.each_ref().map(|it| it as _)
    }
}

impl BuiltIn for Exercise {
    fn name(&self) -> &'static str {
        Self::name(*self)
    }

    /// Only Last Pencil comes with examples of its own. The other transcripts are in our words.
    fn transcripts(&self) -> Vec<(&'static str, &'static [u8])> {
        let all = pencil_fixtures::transcripts(self.name()).into_iter();
        all.filter(|(file, _)| file.starts_with("example") || self.stage().is_none())
            .collect()
    }

    fn bar(&self) -> &'static str {
        self.stage().map_or("bar", |_| "pencil")
    }

    fn note(&self) -> Option<String> {
        self.stage().is_none().then(|| {
            format!(
                "This exercise fixes no prompts, so the wording is ours. \
                 `pencil-check judge {self}` plays it in its own wording."
            )
        })
    }

    fn free_choice(&self, example: &[&str], actual: &str) -> Option<FreeChoice> {
        match (self, example) {
            (Self::Simple, [.., shown]) => {
                let (shown, drawn) = (sanitize::bars(shown)?, sanitize::bars(actual)?);
                let note = format!(
                    "the program draws {} and the example {shown}. The exercise leaves that free.",
                    sanitize::count(drawn, "pencil")
                );
                Some(FreeChoice {
                    note,
                    ends_example: false,
                })
            }
            // The bot's move is a number, two lines below its pile.
            (Self::Stable, [.., pile, _, shown]) => {
                let shown: u64 = shown.parse().ok()?;
                let pile = Pile::new(sanitize::bars(pile)? as u64);
                let taken = Game::new(pile, Player::Jack).parse_move(actual).ok()?;
                let is_free = winning_move(pile).is_none() && taken.to_string() == actual;
                let note = format!(
                    "with {} pencils no move wins, and Jack takes {taken} where the example takes \
                     {shown}. The exercise leaves that free, so the rest was not compared.",
                    pile.count()
                );
                is_free.then_some(FreeChoice {
                    note,
                    ends_example: true,
                })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_choice_that_the_exercise_leaves_open_is_free() {
        assert!(Exercise::Simple.free_choice(&["|||"], "|||||").is_some());
        assert!(
            Exercise::Simple
                .free_choice(&["Your turn!"], "My turn!")
                .is_none()
        );
        assert!(Exercise::Counted.free_choice(&["|||"], "|||||").is_none());
        let is_free = |pile: usize, shown, taken| {
            let row = "|".repeat(pile);
            let example = [&*row, "Jack's turn:", shown];
            Exercise::Stable.free_choice(&example, taken).is_some()
        };
        assert!(is_free(5, "2", "3"));
        assert!(!is_free(5, "2", "4") && !is_free(7, "2", "1") && !is_free(1, "1", "2"));
    }
}
