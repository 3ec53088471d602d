//! What a program's questions ask for, by their words.

use crate::judge::reading::{self, has_any};

/// The answer that leads from a question of the program's own to the exercise's game.
pub fn way_past(question: &str, has_bot: bool) -> Option<String> {
    let words = reading::words(question);
    let offered = |list: &str| {
        let mut as_written = question.split(|c: char| !c.is_alphanumeric());
        as_written
            .rfind(|word| has_any(&reading::words(word), list))
            .map(str::to_owned)
    };
    if has_any(&words, "many number amount") {
        None
    } else if question.to_lowercase().contains("press enter") {
        Some(String::new())
    } else if has_any(&words, "or") && has_any(&words, "bot computer") {
        offered(if has_bot {
            "bot computer"
        } else {
            "player human friend"
        })
    } else {
        offered("start").filter(|_| has_any(&words, "type"))
    }
}

/// The two names that a question offers, and the index of its line.
pub fn offered_names(lines: &[String]) -> Option<(usize, [String; 2])> {
    let offer = |index: usize| {
        let line = &lines[index];
        let mut brackets = line
            .split(['(', '['])
            .skip(1)
            .filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
        let after_colon = || {
            line.rsplit([':', '?']).find_map(|part| {
                two_names(
                    part.split_once(',')
                        .filter(|(start, _)| asks_who(start))
                        .map_or(part, |(_, rest)| rest),
                    false,
                )
            })
        };
        Some((
            index,
            brackets
                .find_map(|list| two_names(list, true))
                .or_else(after_colon)?,
        ))
    };
    let (questions, others): (Vec<usize>, Vec<usize>) = (0..lines.len())
        .rev()
        .partition(|&index| asks_who(&lines[index]));
    // A question without names may be followed by a line that lists them.
    let after = questions.first().map_or(0, |index| index + 1);
    questions
        .iter()
        .chain(others.iter().filter(|index| **index >= after))
        .find_map(|&index| offer(index))
}

/// The names in a list such as `Ann, Bob` or `Ann - you or Bob - the bot`. They start with a
/// capital, unless they are all that a pair of brackets holds.
fn two_names(list: &str, bracketed: bool) -> Option<[String; 2]> {
    let list = list.replace(" or ", ",").replace(" and ", ",");
    let items: Vec<Vec<&str>> = list
        .split([',', '/', '|'])
        .map(|item| {
            item.split_whitespace()
                .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
                .filter(|word| !word.is_empty())
                .collect()
        })
        .collect();
    let name = |words: &Vec<&str>| {
        let is_part = |word: &&str| {
            word.starts_with(char::is_uppercase) || word.starts_with(char::is_numeric)
        };
        // The last run of capitals, since a sentence starts with one too.
        let name = words.split(|word| !is_part(word)).rfind(|run| {
            run.first()
                .is_some_and(|word| word.starts_with(char::is_uppercase))
        });
        name.map(|run| run.join(" "))
    };
    let mut names: Vec<String> = items.iter().filter_map(name).collect();
    if bracketed
        && items
            .iter()
            .all(|words| words.len() == 1 && words[0].contains(char::is_alphabetic))
    {
        names = items.iter().map(|words| words[0].to_owned()).collect();
    }
    <[String; 2]>::try_from(names)
        .ok()
        .filter(|[first, second]| first.to_lowercase() != second.to_lowercase())
}

pub fn asks_who(line: &str) -> bool {
    let words = reading::words(line);
    has_any(&words, "who which")
        || (has_any(&words, "first starts start starting") && !asks_how_many(line))
}

pub fn asks_how_many(line: &str) -> bool {
    has_any(&reading::words(line), "pencils many number amount")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    #[test]
    fn names_come_from_the_question() {
        let names = |text| offered_names(&lines(text)).map(|(_, names)| names.join("+"));
        assert_eq!(
            names("Who will be the first (Player 1,Player 2):").unwrap(),
            "Player 1+Player 2"
        );
        assert_eq!(
            names("Who starts, Zoë or Anna?\nGood luck (you, too)").unwrap(),
            "Zoë+Anna"
        );
        assert_eq!(names("Hello, Ann and Bob\nWho is first?"), None);
        assert_eq!(names("Who is first (1/2)?"), None);
        for question in [
            "Who is first (Ann or Bob, case sensitive):",
            "Who is first (Ann - you, Bob - bot)",
            "Who is first (player Ann, bot Bob)",
            "Who is first (type a name, then Enter): Ann, Bob",
            "Who is first? Choose between 'Ann' and 'Bob'",
            "Who is first?\n[Ann/Bob]",
        ] {
            assert_eq!(names(question).as_deref(), Some("Ann+Bob"), "{question}");
        }
    }
}
