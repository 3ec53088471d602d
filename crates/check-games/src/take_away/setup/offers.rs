//! The answers that a question seems to offer. They only order what is tried.

use std::cmp::Reverse;

use lazy_regex::regex;

use crate::text::PHRASES;

/// The lines before a read that may hold its choices.
const MAX_LINES: usize = 6;

/// From this weight up a word is listed as a choice, as in `(Ann, Bob)` or `y/n`.
const LISTED: u32 = 4;

/// Each word once, in the question's order, with how much it stands out.
pub struct Offers(Vec<(String, u32)>);

impl Offers {
    pub fn of(lines: &[String]) -> Self {
        let mut words: Vec<(String, u32)> = Vec::new();
        let skipped = lines.len().saturating_sub(MAX_LINES);
        for (index, line) in lines.iter().enumerate().skip(skipped) {
            let found: Vec<_> = regex!(r"[\w&&[^_]]+").find_iter(line).take(60).collect();
            for (place, at) in found.iter().enumerate() {
                let (before, word, after) = (&line[..at.start()], at.as_str(), &line[at.end()..]);
                let mut weight = weight(before.trim_end(), word, after.trim_start());
                // The last line counts for more, and most of all where it ends in "Ann or Bob".
                if index + 1 == lines.len() {
                    weight += 1 + u32::from(matches!(found.len() - place, 1 | 3));
                }
                match words.iter_mut().find(|(known, _)| known == word) {
                    Some((_, known)) => *known = weight.max(*known),
                    None => words.push((word.into(), weight)),
                }
            }
        }
        Self(words)
    }

    /// Where the question has `word`, in any letter case.
    pub fn place(&self, word: &str) -> Option<usize> {
        let word = word.to_lowercase();
        self.0.iter().rposition(|it| it.0.to_lowercase() == word)
    }

    /// The words that are written like names.
    pub fn capitalised(&self) -> impl Iterator<Item = &String> {
        let words = self.0.iter().map(|(word, _)| word);
        words.filter(|word| word.starts_with(char::is_uppercase))
    }

    pub fn has(&self, word: &str) -> bool {
        self.place(word).is_some()
    }

    pub fn listed(&self) -> Vec<String> {
        self.ranked(LISTED)
    }

    /// The likeliest words, listed or not.
    pub fn all(&self) -> Vec<String> {
        self.ranked(1)
    }

    fn ranked(&self, least: u32) -> Vec<String> {
        let mut words = self.0.clone();
        words.retain(|(_, weight)| *weight >= least);
        words.sort_by_key(|(word, weight)| {
            let is_stray_no = *weight < LISTED && PHRASES.no.has_in_any_case(word);
            (is_stray_no, Reverse(*weight))
        });
        words.into_iter().take(6).map(|(word, _)| word).collect()
    }
}

/// How much a word stands out from what is before and after it.
fn weight(before: &str, word: &str, after: &str) -> u32 {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    let is_first = !before.contains(char::is_alphanumeric) || before.ends_with(['.', '!', '?']);
    let is_quoted = before.ends_with(['\'', '"', '(', '[', '<'])
        && after.starts_with(['\'', '"', ')', ']', '>']);
    let is_slashed = before.ends_with(['/', '|']) || after.starts_with(['/', '|']);
    let is_menu_key =
        word.len() == 1 && (is_first || is_number) && after.starts_with([')', '.', '=', '-', ':']);
    let is_in_list = before.rfind(['(', '[']) > before.rfind([')', ']'])
        && (before.ends_with(['(', '[', ',']) || after.starts_with([')', ']', ',']));
    let is_name = word.starts_with(char::is_uppercase) && !is_first;
    4 * (u32::from(is_quoted) + u32::from(is_slashed) + u32::from(is_menu_key))
        + 3 * u32::from(PHRASES.is_yes_or_no(word))
        + 2 * (u32::from(is_in_list) + u32::from(is_number || is_name))
}

/// Answers to try, in order and each only once.
#[derive(Default)]
pub struct Guesses {
    left: Vec<String>,
    tried: Vec<String>,
}

impl Guesses {
    pub fn of(answers: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut guesses = Self::default();
        guesses.add(answers);
        guesses
    }

    pub fn add(&mut self, answers: impl IntoIterator<Item = impl ToString>) {
        self.left
            .extend(answers.into_iter().map(|it| it.to_string()));
    }

    pub fn add_first(&mut self, answers: Vec<String>) {
        self.left.splice(..0, answers);
    }
}

impl Iterator for Guesses {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let next = self.left.iter().find(|it| !self.tried.contains(it))?;
        self.tried.push(next.clone());
        Some(next.clone())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn listed_words_come_first() {
        for (question, listed) in [
            ("Who will be the first (Ann, Bob):", "Ann Bob"),
            ("Who starts, Ann or Bob?", "Ann Bob"),
            ("Play again? [y/n]", "n y"),
            ("Type 'more' for another game:", "more"),
            ("1. play\n2. leave\nChoice", "1 2"),
            ("What is your name?", ""),
        ] {
            let lines: Vec<String> = question.lines().map(String::from).collect();
            let mut found = super::Offers::of(&lines).listed();
            found.sort();
            assert_eq!(found.join(" "), listed);
        }
    }
}
