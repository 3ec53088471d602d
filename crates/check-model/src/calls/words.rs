//! Requests and messages as lines of words, which any language can read without a library.
//!
//! One space stands between words. In a word, `%`, a space and the two line ends are written `%25`,
//! `%20`, `%0A` and `%0D`. Each value is two words, its kind and its contents, as in `whole 12`,
//! `text Ann`, `bool true`, `variable x` and `null -`. For a `list`, `tuple`, `set` or `map`, the
//! second word counts the values that follow. A map's keys and values take turns.
//!
//! A request is the variable that keeps the result, `look` or `-`, the exception to ask about, and
//! then a value, or `call NAME` and a list, or `method NAME`, a variable and a list. What is absent is
//! `-`. A message is its kind, and then values.
//!
//! A harness reads requests from the file that `PENCIL_CHECK_REQUESTS` names, and appends messages to
//! that of `PENCIL_CHECK_MESSAGES`.
//!
//! Where the system does not show a wait for input, a file called `keyboard` sends the line `waits` before
//! the first read of each line. A read that ends in Ctrl-D is to give the end of the input, since a pipe
//! has no other way to end it just once. It flushes nothing that a terminal would not show.
//!
//! The outcomes of chance are not asked for. They are in the variable `PENCIL_CHECK_DRAWS`, as in `4 6 1 2`
//! for the fourth of six and then the first of two.

use check_util::sanitize;

use super::{Action, Answer, Collection, Exception, Message, Request, Signature, Value};

const ESCAPES: [(&str, &str); 4] = [("%", "%25"), (" ", "%20"), ("\n", "%0A"), ("\r", "%0D")];

/// A harness sends nothing deeper than 100.
const MAX_DEPTH: usize = 128;

impl Request {
    pub fn to_line(&self) -> String {
        let or_absent = |word: Option<&str>| word.unwrap_or("-").to_owned();
        let mut words = vec![
            or_absent(self.variable.as_deref()),
            or_absent(self.wants_value.then_some("look")),
            or_absent(self.exception.as_deref()),
        ];
        match &self.action {
            Action::Value(value) => write(value, &mut words),
            Action::Call {
                object,
                name,
                arguments,
            } => {
                match object {
                    Some(object) => {
                        words.extend(["method", name, "variable", object].map(String::from))
                    }
                    None => words.extend(["call", name].map(String::from)),
                }
                write(
                    &Value::Items(Collection::List, arguments.clone()),
                    &mut words,
                );
            }
        }
        let escape = |word| {
            ESCAPES
                .iter()
                .fold(word, |word: String, it| word.replace(it.0, it.1))
        };
        Vec::from_iter(words.into_iter().map(escape)).join(" ") + "\n"
    }
}

fn write(value: &Value, words: &mut Vec<String>) {
    let inside = value.parts();
    let count = inside.len().to_string();
    let (kind, contents) = match value {
        Value::Bool(_) => ("bool", value.to_string()),
        Value::Whole(_) => ("whole", value.to_string()),
        Value::Decimal(_) => ("decimal", value.to_string()),
        Value::Text(text) => ("text", text.clone()),
        Value::Variable(name) => ("variable", name.clone()),
        Value::Items(Collection::List, _) => ("list", count),
        Value::Items(Collection::Tuple, _) => ("tuple", count),
        Value::Items(Collection::Set, _) => ("set", count),
        Value::Map(_) => ("map", count),
        Value::Null | Value::Object(_) | Value::Circular | Value::Huge => ("null", "-".into()),
    };
    words.extend([kind.into(), contents]);
    inside.into_iter().for_each(|item| write(item, words));
}

impl Message {
    /// There is none for a line that no harness would send.
    pub fn from_line(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let kind = words.next()?;
        let mut next = || read(&mut words, 0);
        Some(Self::Answer(match kind {
            "reading" => return Some(Self::Reading(each(next()?, text)?)),
            "drew" => {
                let (number, outcomes) = (next()?.number()? as u64, next()?.number()? as u64);
                let range = Some(outcomes).filter(|it| (1..=Message::MAX_OUTCOMES).contains(it));
                return Some(Self::Drew(number, range));
            }
            "unsteered" => return Some(Self::Unsteered(sanitize::line(&text(next()?)?))),
            "loaded" => Answer::Loaded(each(next()?, signature)?),
            "returned" => Answer::Returned(next()?),
            "raised" => Answer::Raised(Exception {
                classes: each(next()?, text)?,
                text: text(next()?)?,
                place: text(next()?)?,
                has_named: next()? == Value::Bool(true),
            }),
            "missing" => Answer::Missing(each(next()?, signature)?),
            "wrong-arguments" => Answer::WrongArguments(each(next()?, signature)?),
            "needs-object" => Answer::NeedsObject(text(next()?)?),
            "no-variable" => Answer::NoVariable(text(next()?)?),
            _ => return None,
        }))
    }
}

fn read<'a>(words: &mut impl Iterator<Item = &'a str>, depth: usize) -> Option<Value> {
    let (kind, contents) = (words.next()?, words.next()?);
    let unescaped = || {
        let escapes = ESCAPES.iter().rev();
        escapes.fold(contents.to_owned(), |word, it| word.replace(it.1, it.0))
    };
    let mut inside = || -> Option<Vec<Value>> {
        let count: usize = contents.parse().ok().filter(|_| depth < MAX_DEPTH)?;
        (0..count).map(|_| read(words, depth + 1)).collect()
    };
    Some(match kind {
        "null" => Value::Null,
        "bool" => Value::Bool(contents == "true"),
        "whole" => Value::Whole(contents.into()),
        "decimal" => Value::Decimal(contents.parse().ok()?),
        "text" => Value::Text(unescaped()),
        "list" => Value::Items(Collection::List, inside()?),
        "tuple" => Value::Items(Collection::Tuple, inside()?),
        "set" => Value::Items(Collection::Set, inside()?),
        "map" => {
            let mut items = inside()?.into_iter();
            Value::Map(std::iter::from_fn(|| items.next().zip(items.next())).collect())
        }
        "object" => Value::Object(unescaped()),
        "circular" => Value::Circular,
        "huge" => Value::Huge,
        _ => return None,
    })
}

fn each<T>(list: Value, read: fn(Value) -> Option<T>) -> Option<Vec<T>> {
    match list {
        Value::Items(_, items) => items.into_iter().map(read).collect(),
        _ => None,
    }
}

fn text(value: Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

fn signature(value: Value) -> Option<Signature> {
    let [name, parameters, required, returns] = each(value, Some)?.try_into().ok()?;
    Some(Signature {
        name: text(name)?,
        parameters: each(parameters, text)?,
        required: required.number()? as usize,
        returns: text(returns),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::conversation::scripted::seeded;

    fn any_value() -> impl Strategy<Value = Value> {
        let plain = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::Bool),
            any::<i128>().prop_map(Value::whole),
            (-1e300..1e300).prop_map(Value::Decimal),
            "(%|%20|25| |\n|\r|a|é){0,6}".prop_map(Value::Text),
        ];
        plain.prop_recursive(3, 20, 4, |inner| {
            let items = proptest::collection::vec(inner.clone(), 0..4);
            let pairs = proptest::collection::vec((inner.clone(), inner), 0..3);
            prop_oneof![
                items.prop_map(|items| Value::Items(Collection::Tuple, items)),
                pairs.prop_map(Value::Map),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_value_that_is_sent_back_is_the_same(value in any_value()) {
            let line = Request::of(Action::Value(value.clone())).to_line();
            prop_assert_eq!(line.lines().count(), 1);
            let echo = line.replacen("- look -", "returned", 1).replace('\n', "");
            let answer = Message::Answer(Answer::Returned(value));
            prop_assert_eq!(Message::from_line(&echo), Some(answer));
        }
    }

    #[test]
    fn rubbish_is_no_message() {
        let deep = format!("returned {}null -", "list 1 ".repeat(100_000));
        for line in ["", "hello", "returned list 99999999999 null -", &deep] {
            assert_eq!(Message::from_line(line), None);
        }
    }
}
