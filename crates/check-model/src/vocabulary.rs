//! The words that a program has printed. A saved result keeps them, so that a new ending in the
//! assignment has only those programs judged again that it could fit.

/// In an ending, this stands for either player.
pub const NAME: &str = "{name}";

/// The words of a text, in lower case.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|it| !it.is_empty());
    words.map(|word| word.chars().flat_map(char::to_lowercase).collect())
}

/// Whether a phrase could fit a line of a program that printed only `vocabulary`.
pub fn could_fit(phrase: &str, vocabulary: &str) -> bool {
    // A word may have been printed glued to a name.
    words_of(&phrase.replace(NAME, " ")).all(|word| vocabulary.contains(&word))
}
