//! Finds `getNumber` or `nextTurn` in a program, and the ways in which it can be given a name and a pile.

use check_model::calls::{Signature, folded};
use lazy_regex::regex;

const WHOLE_NUMBERS: [&str; 6] = ["int", "Integer", "long", "Long", "short", "byte"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    GetNumber,
    NextTurn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Name,
    Pile,
    /// For a further number, such as the player's.
    One,
}

impl Role {
    /// The lab's rubric spells the first in both ways.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::GetNumber => &["getNumber", "getNumbers"],
            Self::NextTurn => &["nextTurn"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn is_called(self, name: &str) -> bool {
        self.names().iter().any(|own| folded(own) == folded(name))
    }

    /// Of several with its name, the one with the lab's parameters.
    pub fn find(self, functions: &[Signature]) -> Option<&Signature> {
        let named = functions.iter().filter(|it| self.is_called(&it.name));
        named.min_by_key(|it| takes_name_and_pile(it) != Some(true))
    }

    /// Where nothing has its name: those of the functions that read which could be meant.
    pub fn stand_ins(self, reading: Vec<String>, functions: &[Signature]) -> Vec<String> {
        let other = [Self::GetNumber, Self::NextTurn][usize::from(self == Self::GetNumber)];
        let has_another_job = |name: &String| {
            let has_two_parameters = |it: &Signature| it.name == *name && it.parameters.len() == 2;
            regex!("main|nim|game|again|name|rule|^play$").is_match(&folded(name))
                && !(functions.iter().any(has_two_parameters) && folded(name) != "playnim")
        };
        let mut names = reading;
        names.retain(|name| !other.is_called(name) && !has_another_job(name));
        names.dedup();
        names
    }
}

fn has_declared_types(function: &Signature) -> bool {
    function.returns.is_some()
}

/// There is no telling where JavaScript hands its keyboard around, as Java does a `Scanner`.
pub fn takes_name_and_pile(function: &Signature) -> Option<bool> {
    let parameters = &function.parameters;
    let is_keyboard = |it: &String| regex!(r"(?i)^rl$|read|input|prompt|ask|\.\.\.").is_match(it);
    if has_declared_types(function) {
        let is_whole = |it: &String| WHOLE_NUMBERS.contains(&&**it);
        let has_both =
            parameters.iter().any(|it| it == "String") && parameters.iter().any(is_whole);
        Some(has_both && parameters.len() == 2)
    } else if function.required <= 2 && parameters.len() >= 2 {
        Some(true)
    } else {
        (!parameters.iter().any(is_keyboard)).then_some(false)
    }
}

/// The lists of arguments to try, the likeliest first. There are none for a parameter that we cannot fill.
pub fn ways_to_call(function: &Signature) -> Vec<Vec<Argument>> {
    use Argument::*;
    let parameters = &function.parameters;
    if has_declared_types(function) {
        let fill = |kind: &String| match &**kind {
            "String" => Some(Name),
            kind => (WHOLE_NUMBERS.contains(&kind) || kind == "double").then_some(Pile),
        };
        let mut ways = Vec::from_iter(parameters.iter().map(fill).collect::<Option<Vec<_>>>());
        let all = ways.first().cloned().unwrap_or_default();
        let numbers = Vec::from_iter((0..all.len()).filter(|at| all[*at] == Pile));
        for at in numbers.iter().filter(|_| numbers.len() > 1) {
            ways.push([&all[..*at], &[One], &all[at + 1..]].concat());
        }
        return ways;
    }
    let mut ways = match function.required.max(parameters.len().min(2)) {
        0 => vec![vec![]],
        1 => vec![vec![Name], vec![Pile]],
        2 => vec![vec![Name, Pile], vec![Pile, Name]],
        _ => Vec::new(),
    };
    let is_pile = |it: &String| regex!("(?i)pile|coin|left|num|count|^n$").is_match(it);
    if parameters.first().is_some_and(is_pile) {
        ways.reverse();
    }
    ways
}
