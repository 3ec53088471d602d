//! The shape of a line: what is left of it without all that one run has worked out or was given.

use lazy_regex::regex;

use crate::source::Source;

/// Stands for the rest.
pub const GAP: &str = "\u{1}";

pub struct Shapes<'a>(pub &'a Source);

impl Shapes<'_> {
    /// `given` is all that the run was given.
    pub fn of(&self, line: &str, given: &[String]) -> String {
        // A sentence may have the solution's words by chance, and a single answer has them for a reason.
        let sentences = given
            .iter()
            .flat_map(|it| regex!(r"\pL+(?:,? \pL+)+").find_iter(it));
        let words = Vec::from_iter(sentences.flat_map(|it| it.as_str().split([',', ' '])));
        let is_given = |word: &str| words.contains(&word);
        // A language has its own words for these.
        let is_built_in = |word: &str| {
            regex!(r"(?i)^(?:true|false|none|null|undefined|nan|inf|infinity)$").is_match(word)
        };
        let masked = regex!(r"-?\d+(?:[.,]\d+)*|\pL+").replace_all(
            line.trim(),
            |found: &regex::Captures| {
                let word = &found[0];
                let stays = word.starts_with(char::is_alphabetic)
                    && (is_built_in(word) || (self.0.quotes(word) && !is_given(word)));
                if stays { word } else { GAP }.to_owned()
            },
        );
        if !masked.contains(char::is_alphabetic) {
            // Of a drawing or a list, only the kinds of signs count. A hole in a drawing is one.
            let is_drawing = !masked.contains(GAP);
            let signs = std::collections::BTreeSet::from_iter(
                masked
                    .chars()
                    .filter(|it| is_drawing || !it.is_whitespace()),
            );
            return signs.into_iter().collect();
        }
        let single = regex!(r"\s+").replace_all(&masked, " ");
        regex!(r"\x01(?:[^\pL\x01]{0,4}\x01)+")
            .replace_all(&single, GAP)
            .into()
    }
}

pub fn has_words(shape: &str) -> bool {
    shape.contains(char::is_alphabetic)
}

pub fn is_drawn(shape: &str) -> bool {
    !shape.is_empty() && !has_words(shape) && !shape.contains(GAP)
}

/// The numbers in a line, as they are written.
pub fn numbers(line: &str) -> impl Iterator<Item = &str> {
    regex!(r"(?:\B-)?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE][-+]?\d+)?")
        .find_iter(line)
        .map(|it| it.as_str())
}
