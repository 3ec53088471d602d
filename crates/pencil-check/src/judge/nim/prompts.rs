//! What a Nim program's prompts ask for, by their words.

use crate::judge::reading::{has_any, words};
use crate::pattern::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Name,
    Pile,
    Move,
}

pub fn question(prompt: &str) -> Option<Question> {
    let sentence = sentences(prompt).pop().unwrap_or_default();
    asked(&words(sentence)).or_else(|| asked(&words(prompt)))
}

fn asked(words: &[String]) -> Option<Question> {
    let starts = has_any(words, "start starting begin initial initially");
    let one_or_two = has_any(words, "1") && has_any(words, "2") && !has_any(words, "player");
    if has_any(words, "name names called") {
        Some(Question::Name)
    } else if !starts && (one_or_two || has_any(words, "take remove turn")) {
        Some(Question::Move)
    } else if has_any(words, "coins pile many number stones size") {
        Some(Question::Pile)
    } else if has_any(words, "player")
        || (has_any(words, "who") && !has_any(words, "goes starts go"))
    {
        Some(Question::Name)
    } else {
        None
    }
}

fn sentences(line: &str) -> Vec<&str> {
    line.split(['.', '!'])
        .filter(|sentence| !words(sentence).is_empty())
        .collect()
}

/// Whether the lines explain the game. `None` if they say a lot, in words that we do not know.
pub fn describes_rules(lines: &[String]) -> Option<bool> {
    const RULE: &str = "take takes taking remove removes removing pick picks last final win wins winner turns alternate";
    let statements = lines
        .iter()
        .flat_map(|line| sentences(line))
        .filter(|sentence| !sentence.trim_end().ends_with('?'));
    let statements: Vec<Vec<String>> = statements
        .map(words)
        .filter(|words| !has_any(words, "name names many enter"))
        .collect();
    if statements
        .iter()
        .any(|words| words.len() >= 3 && has_any(words, RULE))
    {
        return Some(true);
    }
    // English that is not about coins or players is a greeting or a heading.
    let is_other = |words: &Vec<String>| {
        has_any(words, "the to by of for and") && !has_any(words, "coin coins pile player players")
    };
    statements
        .iter()
        .all(|words| words.len() < 8 || is_other(words))
        .then_some(false)
}

/// The answers that a prompt names, and then the usual ones. Those that decline come last.
pub fn answers(prompt: &str) -> Vec<String> {
    const FILLER: &str =
        "anything any something else the a an like want wish you type enter press key to";
    let forms = [
        regex!(r"(?m)^(\w)(?:[.):]| -) "),
        regex!(r#"(?:^|\W)["'](\w+)["']"#),
        regex!(r"(\w+) ?/ ?(\w+)"),
        regex!(r"(?i)\b(?:type|enter|press|say|answer|input|write) (?:in )?(\w+)"),
        regex!(r"[(\[](\w+)[)\]]"),
        regex!(r"(?i)(\w+) (?:for|to|=) (?:yes|no|play|quit|stop|exit|continue|end)"),
        regex!(r"[(\[?] ?(\w+) or (\w+)"),
    ];
    let found = forms.iter().flat_map(|form| form.captures_iter(prompt));
    let found = found.flat_map(|found| {
        found
            .iter()
            .skip(1)
            .flatten()
            .map(|word| word.as_str())
            .collect::<Vec<_>>()
    });
    let stated: Vec<String> = found
        .filter(|word| !has_any(&words(word), FILLER))
        .take(6)
        .map(str::to_owned)
        .collect();
    // "(Y/N)" is mostly meant in either case.
    let lower: Vec<String> = stated.iter().map(|word| word.to_lowercase()).collect();
    let enter = prompt.to_lowercase().contains("press enter").then_some("");
    let mut answers: Vec<String> = Vec::new();
    for answer in stated
        .into_iter()
        .chain(lower)
        .chain(enter.into_iter().chain(["yes", "no"]).map(String::from))
    {
        if !answers.contains(&answer) {
            answers.push(answer);
        }
    }
    answers.sort_by_key(|answer| declines(answer));
    answers
}

pub fn declines(answer: &str) -> bool {
    has_any(&words(answer), "no n quit q exit stop end")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_answer_comes_first() {
        let cases = [
            ("Play again? (y/n)", "y"),
            ("Type AGAIN for another game, or 'quit'", "AGAIN"),
            ("Enter 1 to play again or 0 to stop:", "1"),
            ("Type \"again\" to go on", "again"),
            ("Would you like to play again?", "yes"),
            ("1. Play again\n2. Quit", "1"),
            ("Type yes to play again, or anything else to stop:", "yes"),
        ];
        for (prompt, first) in cases {
            assert_eq!(answers(prompt)[0], first, "{prompt}");
        }
    }
}
