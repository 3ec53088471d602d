//! Which exercise a file's or a folder's name speaks of.

use check_languages::entry::Wanted;
use lazy_regex::regex;

use super::Exercise::{self, *};

/// For each exercise: a word that stands for it, and then its class name and its title, in lower case
/// and without spaces.
const NAMES: [(Exercise, &str, &str); 7] = [
    (Simple, "simple", "simplepencil emptythepencilcase"),
    (Counted, "counted", "countedpencil newrules"),
    (Fair, "fair", "fairpencil fairplay"),
    (Stable, "stable", "stablepencil rightstrategy"),
    (PencilGame, "gameplay", "workingonthegameplay"),
    (CoinGame, "coin", "coingame"),
    (Nim, "nim", "playnim nimgame"),
];

impl Wanted for Exercise {
    fn name(&self) -> &'static str {
        Self::name(*self)
    }

    fn reads_input(&self) -> bool {
        *self != Self::Simple
    }

    fn is_last_stage(&self) -> bool {
        *self == Self::Stable
    }

    fn named_in(&self, names: &[&str]) -> Option<&'static str> {
        let named: Vec<Self> = names.iter().copied().filter_map(exercise).collect();
        // Any stage's class may be called PencilGame, so another name counts for more.
        let telling = named.iter().find(|found| **found != Self::PencilGame);
        telling.or(named.first()).map(Wanted::name)
    }
}

/// `name` is one part of a path, without its ending.
fn exercise(name: &str) -> Option<Exercise> {
    let words: Vec<String> = regex!(r"\p{Lu}?\p{Ll}+|\p{Lu}+|\d+")
        .find_iter(name)
        .map(|word| word.as_str().to_lowercase())
        .collect();
    let joined = words.concat();
    let number = regex!(r"(?:stage|step|part|task|level|phase)0?([1-5])(?:\D|$)|^0?([1-5])$")
        .captures(&joined);
    if let Some(number) = number {
        return Exercise::named_loosely(number.extract::<1>().1[0]);
    }
    let fits = |(_, word, names): &&(Exercise, &str, &str)| {
        names.split(' ').any(|name| joined.contains(name))
            || words.iter().any(|found| found == word)
    };
    let found = NAMES.iter().find(fits).map(|(exercise, ..)| *exercise);
    found.or((joined == "pencilgame").then_some(PencilGame))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words() {
        for name in [
            "StablePencilGame",
            "stable",
            "Stage 5 - x",
            "step_5",
            "05",
            "The right strategy",
            "STAGE5",
        ] {
            assert_eq!(exercise(name), Some(Stable), "{name}");
        }
        assert_eq!(exercise("pencil-game"), Some(PencilGame));
        assert_eq!(exercise("fair_pencil_game"), Some(Fair));
        for name in [
            "Main-1",
            "main_2",
            "unstable",
            "minimal",
            "1user_1bot",
            "stage12",
            "LastPencilGame",
        ] {
            assert_eq!(exercise(name), None, "{name}");
        }
    }
}
