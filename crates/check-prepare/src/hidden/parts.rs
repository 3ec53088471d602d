//! The numbers and words that an example gives the solution, each of which can be varied.

use std::ops::Range;

use check_model::conversation;
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::shape::Shapes;
use crate::recording::{Plan, Recording};

const MAX_PARTS: usize = 40;

/// So many alike, with no prompts of their own, are a list.
const LIST: usize = 4;

#[derive(Clone)]
pub struct Part {
    /// Which of the plan's texts it is in, and where.
    text: usize,
    range: Range<usize>,
    pub value: String,
    pub is_number: bool,
    /// Parts with the same role, in any example, answer the same question.
    pub role: String,
    /// All that was printed just before it was typed.
    pub asked: String,
}

impl Part {
    pub fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|_| self.is_number)
    }

    /// Whether it may say how many numbers or lines follow, which must then stay true.
    pub fn is_a_count(&self, plan: &Plan) -> bool {
        let texts = plan.texts();
        let items = |text: &String| text.split([' ', ',']).filter(|it| !it.is_empty()).count();
        let later = &texts[self.text + 1..];
        let lines = later.iter().filter(|it| !it.is_empty()).count();
        let mut counts = Vec::from_iter(later.iter().map(items).filter(|it| *it > 1));
        counts.push(items(&texts[self.text][self.range.end..].into()));
        if plan.is_piped || self.text < plan.arguments.len() {
            counts.extend([lines, later.iter().map(items).sum()]);
        }
        counts
            .iter()
            .any(|it| *it > 1 && it.to_string() == self.value)
    }
}

/// `plan`, with another value for some of its parts.
pub fn changed<'a>(
    plan: &Plan,
    changes: impl IntoIterator<Item = (&'a Part, String)>,
) -> Option<Plan> {
    let (mut texts, mut changes) = (plan.texts(), Vec::from_iter(changes));
    changes.sort_by_key(|it| std::cmp::Reverse(it.0.range.start));
    for (part, value) in changes {
        texts[part.text].replace_range(part.range.clone(), &value);
    }
    plan.with_texts(&texts)
}

/// `is_choice` says whether the solution knows a word.
pub fn of(example: &Recording, shapes: &Shapes, is_choice: &dyn Fn(&str) -> bool) -> Vec<Part> {
    let (plan, texts) = (&example.plan, example.plan.texts());
    let mut replies = example
        .steps
        .iter()
        .filter(|it| it.1.reads() || matches!(it.1, Then::Call(_)));
    let form = |text: &str| regex!(r"-?[\d.]+").replace_all(text, "0").into_owned();
    let (mut parts, mut last_role) = (Vec::new(), None);
    for (at, text) in texts.iter().enumerate() {
        let then = at
            .checked_sub(plan.arguments.len())
            .map(|it| &plan.script[it]);
        let asked = then
            .and_then(|_| replies.next())
            .map_or(String::new(), |it| conversation::text(&it.0));
        let found = match then {
            Some(Then::Call(call)) => in_call(text, call.request.called().unwrap_or("a value")),
            _ => {
                let prompt = asked
                    .lines()
                    .rfind(|it| !it.trim().is_empty())
                    .filter(|_| !plan.is_piped);
                let role = match (prompt, last_role.take()) {
                    (Some(prompt), _) => shapes.of(prompt, &texts),
                    (None, Some(role)) if form(text) == form(&texts[at - 1]) => role,
                    _ if texts.iter().filter(|it| form(it) == form(text)).count() >= LIST => {
                        form(text)
                    }
                    _ => format!("text {at}"),
                };
                // One prompt may ask for several lines.
                last_role = (then.is_some() && !plan.is_piped).then(|| role.clone());
                in_answer(text, &role, is_choice)
            }
        };
        parts.extend(found.into_iter().map(|(range, is_number, role)| Part {
            text: at,
            value: text[range.clone()].into(),
            range,
            is_number,
            role,
            asked: asked.clone(),
        }));
    }
    parts.truncate(MAX_PARTS);
    parts
}

/// Where each part is, whether it is a number, and its role.
type Found = Vec<(Range<usize>, bool, String)>;

fn in_answer(text: &str, role: &str, is_choice: &dyn Fn(&str) -> bool) -> Found {
    let mut found = Vec::new();
    for word in regex!(r"[^\s,]+").find_iter(text) {
        if word.as_str().contains(char::is_alphabetic)
            || !word.as_str().contains(|c: char| c.is_ascii_digit())
        {
            found.push((word.range(), false));
            continue;
        }
        let numbers = regex!(r"(?:^\[?(-)|)[0-9]+(?:\.[0-9]+)?").captures_iter(word.as_str());
        let place = |it: regex::Captures| {
            word.start() + it.get(1).unwrap_or(it.get_match()).start()
                ..word.start() + it.get_match().end()
        };
        found.extend(numbers.map(|it| (place(it), true)));
    }
    if found.len() > 1
        && found
            .iter()
            .all(|it| !it.1 && !is_choice(&text[it.0.clone()]))
    {
        found = vec![(0..text.len(), false)];
    }
    let is_list = found.len() >= LIST && found.iter().all(|it| it.1) && !text.contains([':', '/']);
    let named = |(at, (range, is_number))| {
        (
            range,
            is_number,
            format!("{role}, {}", if is_list { 0 } else { at }),
        )
    };
    found.into_iter().enumerate().map(named).collect()
}

fn in_call(text: &str, function: &str) -> Found {
    let (mut found, mut depth, mut argument) = (Vec::new(), 0, 0);
    let tokens = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\pL_]\w*|-?[0-9][\w.]*|\S"#);
    for token in tokens.find_iter(text) {
        let (word, role) = (token.as_str(), format!("{function}, {argument}"));
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "," if depth == 1 && text.ends_with(')') => argument += 1,
            "True" | "False" | "true" | "false" => found.push((token.range(), false, role)),
            // A dictionary's key is a name that the function may need.
            _ if text[token.end()..].trim_start().starts_with(':') => {}
            _ if regex!(r#"^["']-?\d+(?:[^\w"'\\]+\d+)+["']$"#).is_match(word) => {
                let inside = in_answer(&word[1..word.len() - 1], &role, &|_| true)
                    .into_iter()
                    .filter(|it| it.1);
                let start = token.start() + 1;
                found.extend(
                    inside.map(|(range, _, role)| {
                        (start + range.start..start + range.end, true, role)
                    }),
                );
            }
            _ if regex!(r#"^["'][^\\]*["']$"#).is_match(word) => {
                found.push((token.start() + 1..token.end() - 1, false, role))
            }
            _ if regex!(r"^-?[0-9]+(?:\.[0-9]+)?$").is_match(word) => {
                found.push((token.range(), true, role))
            }
            _ => {}
        }
    }
    found
}
