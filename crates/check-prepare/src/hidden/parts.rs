//! The numbers and words that an example gives the solution, each of which can be varied.

use std::ops::Range;

use check_model::conversation;
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::shape::Shapes;
use crate::recording::{Plan, Recording};

const MAX_PARTS: usize = 40;

/// The role of a number after a word such as `ADD` starts so.
const COMMAND: &str = "after the command ";

/// So many alike, with no prompts of their own, are a list.
const LIST: usize = 4;

#[derive(Clone)]
pub struct Part {
    /// Which of the plan's texts it is in, and where.
    text: usize,
    range: Range<usize>,
    /// Parts with the same group make up one thing, such as the start and the end of a lesson.
    pub group: (usize, Option<usize>),
    pub value: String,
    pub is_number: bool,
    /// Parts with the same role, in any example, answer the same question.
    pub role: String,
    /// All that was printed just before it was typed.
    pub asked: String,
    /// The most that it can be, if it is the hours or the minutes of a time such as 9:40.
    pub on_a_clock: Option<f64>,
}

impl Part {
    pub fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|_| self.is_number)
    }

    /// Whether the examples show `word` as a command that takes more or fewer words than follow this part.
    pub fn needs_other_words(&self, plan: &Plan, word: &str, examples: &[&Recording]) -> bool {
        let size = |text: &str| text.split_whitespace().count();
        let texts = examples.iter().flat_map(|it| it.plan.texts());
        let sizes = Vec::from_iter(
            texts
                .filter(|it| it.split(' ').next() == Some(word))
                .map(|it| size(&it)),
        );
        self.range.start == 0
            && !sizes.is_empty()
            && !sizes.contains(&size(&plan.texts()[self.text]))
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
            Some(Then::Call(call)) => {
                in_call(text, call.request.called().unwrap_or("a value"), is_choice)
            }
            _ => {
                let prompt = asked
                    .lines()
                    .rfind(|it| !it.trim().is_empty())
                    .filter(|_| !plan.is_piped);
                let alike = texts.iter().filter(|it| form(it) == form(text)).count();
                let role = match (prompt, last_role.take()) {
                    (Some(prompt), _) => shapes.of(prompt, &texts),
                    (None, Some(role)) if form(text) == form(&texts[at - 1]) => role,
                    _ if alike >= LIST || (alike > 1 && form(text).matches('0').count() > 1) => {
                        form(text)
                    }
                    _ => format!("text {at}"),
                };
                // One prompt may ask for several lines.
                last_role = (then.is_some() && !plan.is_piped).then(|| role.clone());
                in_answer(text, &role, is_choice)
            }
        };
        // The numbers of one inner list belong together, as those of a line do.
        let group = |start: usize| {
            (
                at,
                text[..start]
                    .rfind(['[', '(', '"', '\''])
                    .filter(|it| text[..*it].contains('[')),
            )
        };
        parts.extend(found.into_iter().map(|(range, is_number, role)| Part {
            text: at,
            group: group(range.start),
            value: text[range.clone()].into(),
            on_a_clock: on_a_clock(text, &range),
            range,
            is_number,
            role,
            asked: asked.clone(),
        }));
    }
    // A command that gets only small numbers may name something that an earlier one has made.
    let commands = Vec::from_iter(parts.iter().filter(|it| it.role.starts_with(COMMAND)));
    let is_a_name = |part: &&Part| {
        commands
            .iter()
            .all(|it| it.role != part.role || it.value.len() == 1)
    };
    if commands.len() > 2 && commands.iter().any(is_a_name) {
        parts.retain(|it| !it.role.starts_with(COMMAND));
    }
    parts.truncate(MAX_PARTS);
    parts
}

fn on_a_clock(text: &str, range: &Range<usize>) -> Option<f64> {
    let mut times = regex!(r"\b\d\d?(?::[0-5]\d){1,2}").find_iter(text);
    let time = times.find(|it| it.range().contains(&range.start))?;
    Some(match text[range.clone()].parse::<u8>().ok()? {
        _ if range.start > time.start() => 59.0,
        13.. => 23.0,
        _ => 12.0,
    })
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
    let words = Vec::from_iter(
        found
            .iter()
            .filter(|it| !it.1)
            .map(|it| &text[it.0.clone()]),
    );
    if words.len() > 1 && words.len() == found.len() && !words.iter().any(|it| is_choice(it)) {
        return vec![(0..text.len(), false, role.into())];
    }
    // A command gives the numbers after it their meaning, so it stays.
    if found.len() > words.len() && !found[0].1 && is_choice(words[0]) {
        let command = |start: usize| {
            text[..start]
                .rsplit(' ')
                .find(|it| is_choice(it))
                .unwrap_or(role)
        };
        let place = |start: usize| {
            text[..start]
                .rsplit(' ')
                .take_while(|it| !is_choice(it))
                .count()
        };
        let numbers = found.into_iter().filter(|it| it.1).map(|it| it.0);
        return numbers
            .map(|it| {
                (
                    it.clone(),
                    true,
                    format!("{COMMAND}{}, {}", command(it.start), place(it.start)),
                )
            })
            .collect();
    }
    let is_list = found.len() >= LIST && words.is_empty() && !text.contains([':', '/']);
    let named = |(at, (range, is_number))| {
        (
            range,
            is_number,
            if at == 0 || is_list {
                role.into()
            } else {
                format!("{role}, {at}")
            },
        )
    };
    let mut found = Vec::from_iter(found.into_iter().enumerate().map(named));
    // A first word among others is not of the same kind as a whole sentence.
    if let [(_, false, role), _, ..] = &mut found[..] {
        *role += ", 0";
    }
    found
}

fn in_call(text: &str, function: &str, is_choice: &dyn Fn(&str) -> bool) -> Found {
    // For each open bracket, how many commas it has had.
    let (mut found, mut commas) = (Vec::new(), Vec::new());
    let tokens = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\pL_]\w*|-?[0-9][\w.]*|\S"#);
    for token in tokens.find_iter(text) {
        let argument = commas.first().filter(|_| text.ends_with(')'));
        let (word, role) = (
            token.as_str(),
            format!("{function}, {argument:?}, {:?}", commas.get(2)),
        );
        match word {
            "(" | "[" | "{" => commas.push(0),
            ")" | "]" | "}" => drop(commas.pop()),
            "," => commas.last_mut().into_iter().for_each(|it| *it += 1),
            "True" | "False" | "true" | "false" => found.push((token.range(), false, role)),
            // A dictionary's key is a name that the function may need.
            _ if text[token.end()..].trim_start().starts_with(':') => {}
            _ if regex!(r#"^["'][^\\]*["']$"#).is_match(word) => {
                let (start, inside) = (token.start() + 1, &word[1..word.len() - 1]);
                let mut numbers = in_answer(inside, &role, is_choice);
                numbers.retain(|it| it.1);
                if numbers.is_empty() {
                    numbers.push((0..inside.len(), false, role));
                }
                found.extend(
                    numbers
                        .into_iter()
                        .map(|it| (start + it.0.start..start + it.0.end, it.1, it.2)),
                );
            }
            _ if regex!(r"^-?[0-9]+(?:\.[0-9]+)?$").is_match(word) => {
                found.push((token.range(), true, role))
            }
            _ => {}
        }
    }
    found
}
