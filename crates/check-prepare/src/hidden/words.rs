//! Which text may stand where an example has some: one of the words on offer, or any if it is free.

use std::collections::{BTreeMap, BTreeSet};

use check_util::encoding;
use lazy_regex::regex;

use super::parts::Part;
use crate::handout::Handout;
use crate::solution::Solution;

/// They differ in length, in their vowels, in their double letters and in reading the same backwards.
const WORDS: [&str; 10] = [
    "juniper", "level", "oak", "balloon", "quartz", "anna", "umbrella", "fox", "avenue", "zigzag",
];

const MAX_ROWS: usize = 1000;

/// The turn at which [`other_text`] keeps the pattern of the letters.
pub const SAME_PATTERN: usize = usize::MAX;

#[derive(Clone)]
pub struct Words {
    /// The examples', and those that the prompt or the solution puts beside them.
    pub on_offer: BTreeSet<String>,
    /// Others that the solution knows, and that may belong to another question.
    pub possible: BTreeSet<String>,
    pub is_free: bool,
}

impl Words {
    /// `parts` have one role, and `typed` is all that any example types.
    pub fn of(parts: &[&Part], typed: &[&str], handout: &Handout, solution: &Solution) -> Self {
        let own = BTreeSet::from_iter(parts.iter().map(|it| it.value.clone()));
        let is_own = |word: &String| own.iter().any(|it| it.eq_ignore_ascii_case(word));
        let mut known = solution.source.choices();
        let is_named = |word: &String| {
            [word.clone(), word.to_lowercase(), word.to_uppercase()]
                .iter()
                .any(|it| handout.has(it))
        };
        known.iter_mut().for_each(|group| group.retain(is_named));
        let unknown = known
            .iter()
            .flatten()
            .filter(|word| word.len() > 1 && !typed.iter().any(|it| it.eq_ignore_ascii_case(word)));
        let possible = BTreeSet::from_iter(unknown.cloned());

        let lists = parts.iter().flat_map(|it| {
            regex!(r#"['"]?[\w+*-]+['"]?(?:(?:,? or |, ?| ?[/|] ?)['"]?[\w+*-]+['"]?)+"#)
                .find_iter(&it.asked)
        });
        let items = |list: regex::Match| {
            regex!(r",? or |, ?| ?[/|] ?")
                .split(list.as_str())
                .map(|it| it.trim_matches(['\'', '"']).into())
                .collect()
        };
        let files = solution.files.iter().filter_map(|it| it.1.as_deref());
        known.extend(
            lists
                .map(items)
                .chain(files.flat_map(|it| columns(it, &is_own))),
        );
        known.push(["true", "false"].map(String::from).into());
        let groups = Vec::from_iter(known.iter().filter(|group| group.iter().any(is_own)));
        // The solution may change the letter case of an answer, and a student's program need not.
        let in_own_case = |word: &String| match own
            .first()
            .filter(|_| !groups.iter().any(|it| it.iter().any(|it| own.contains(it))))
        {
            Some(model) => like(word, model),
            None => word.clone(),
        };
        let beside = groups
            .iter()
            .flat_map(|it| it.iter().take(12))
            .map(in_own_case);
        let is_plain = |it: &String| {
            regex!(r"^(?:\p{Lu}?\p{Ll}{2,}|\pL[\pL,.!?' ]* [\pL,.!?' ]+)$").is_match(it)
        };
        Self {
            is_free: groups.is_empty() && possible.is_empty() && own.iter().any(is_plain),
            on_offer: own.iter().cloned().chain(beside).collect(),
            possible,
        }
    }
}

/// The words in each column of a data file. Its first line may hold titles, so of that only those are taken
/// that an example has.
fn columns(file: &[u8], is_own: &dyn Fn(&String) -> bool) -> Vec<BTreeSet<String>> {
    let (text, mut columns) = (encoding::decode(file).0, BTreeMap::<_, BTreeSet<_>>::new());
    for (row, line) in text.lines().take(MAX_ROWS).enumerate() {
        let signs = [',', ';', ':', '|', '\t'];
        let cells = line.split(|it| signs.contains(&it) || (it == ' ' && !line.contains(signs)));
        for (at, cell) in cells
            .map(|it| it.trim_matches([' ', '"']).to_owned())
            .enumerate()
        {
            if cell.starts_with(char::is_alphabetic) && (row > 0 || is_own(&cell)) {
                columns.entry(at).or_default().insert(cell);
            }
        }
    }
    columns.into_values().collect()
}

/// `word` in the letter case of `model`.
fn like(word: &str, model: &str) -> String {
    let (word, mut letters) = (word.to_lowercase(), model.chars());
    match (
        letters.next().is_some_and(char::is_uppercase),
        letters.any(char::is_lowercase),
    ) {
        (true, true) => word
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect(),
        (true, false) => word.to_uppercase(),
        _ => word,
    }
}

/// Free text with other letters in the same pattern, so that a palindrome or an anagram stays one.
fn same_pattern(text: &str) -> String {
    let swapped = |letter: char| {
        let at = "abcdefghijklmnopqrstuvwxyz".find(letter.to_ascii_lowercase())?;
        let other = char::from(b"opgtivckejhrnmabxldsufwqyz"[at]);
        Some(if letter.is_uppercase() {
            other.to_ascii_uppercase()
        } else {
            other
        })
    };
    text.chars().map(|it| swapped(it).unwrap_or(it)).collect()
}

/// Free text in which the second letter of its first long word is another.
pub fn with_other_letter(text: &str) -> Option<String> {
    let word = regex!(r"[[:alpha:]]{4}")
        .find(text)
        .filter(|_| is_only_words(text))?;
    let (at, mut changed) = (word.start() + 1, text.to_owned());
    changed.replace_range(at..=at, &same_pattern(&text[at..=at]));
    Some(changed)
}

/// The name of a file is not.
fn is_only_words(text: &str) -> bool {
    regex!(r"^[\pL,.!?' ]+$").is_match(text) && (text.contains(' ') || !text.contains('.'))
}

/// Free text with other words, and the same spaces and punctuation. Each `turn` gives others.
pub fn other_text(text: &str, mut turn: usize) -> String {
    if !is_only_words(text) {
        return text.into();
    } else if turn == SAME_PATTERN {
        return same_pattern(text);
    }
    let other = |found: &regex::Captures| {
        turn += 3;
        like(WORDS[turn % WORDS.len()], &found[0])
    };
    regex!(r"\pL{3,}").replace_all(text, other).into()
}
