//! Whether a call ended as it should, and if not, which of the classic slips that is.

use check_model::calls::{Action, Answer, Exception, Signature, Value, folded};
use check_model::conversation;
use check_util::sanitize::{self, count};

use super::values::{Likeness, bare};
use crate::transcript::{Call, Outcome};

/// The most of a program's functions that a report lists.
const MAX_LISTED: usize = 8;

/// How much of a long value is shown before its first difference.
const BEFORE: usize = 40;

#[derive(Default)]
pub struct Slip {
    /// What the call did, as a sentence without its full stop.
    pub happened: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub hint: Option<String>,
    pub for_author: Option<String>,
    /// What to ask, if the program may be right all the same.
    pub question: Option<String>,
    /// It says more than a difference in the printed lines would.
    pub explains_output: bool,
}

/// A call that is over.
pub struct Ended<'a> {
    pub call: &'a Call,
    pub outcome: Option<&'a Outcome>,
    pub answer: &'a Answer,
    /// What it printed last, and the line that the transcript misses there, if any.
    pub output: &'a [u8],
    pub missing_line: Option<String>,
    pub likeness: Likeness,
    /// All that the program has.
    pub functions: &'a [Signature],
}

impl Ended<'_> {
    pub fn slip(&self) -> Option<Slip> {
        let (call, name) = (sanitize::line(&self.call.text), self.name());
        let before_any_output = |slip| Slip {
            explains_output: true,
            ..slip
        };
        let slip = match self.answer {
            Answer::Missing(others) => before_any_output(self.missing(others)),
            Answer::WrongArguments(found) => before_any_output(self.wrong_arguments(found)),
            Answer::NeedsObject(class) => before_any_output(Slip {
                happened: format!(
                    "{name} is a method of {class}, which cannot be made without arguments"
                ),
                question: Some(format!("Is {name} meant to need an object?")),
                ..Slip::default()
            }),
            Answer::NoVariable(variable) => before_any_output(Slip {
                happened: format!("neither the transcript nor the program sets {variable}"),
                question: Some(format!("Should the program have a variable {variable}?")),
                for_author: Some(format!("If {variable} is text, put it in quotes.")),
                ..Slip::default()
            }),
            Answer::Raised(exception) => self.raised(&call, exception)?,
            Answer::Returned(value) => self.returned(&call, value)?,
            Answer::Loaded(_) => return None,
        };
        // JavaScript takes any number of arguments.
        let is_miscounted = self.own_signatures().all(|it| !self.takes_so_many(it));
        let own = self.own_signatures().next().filter(|_| is_miscounted);
        Some(Slip {
            hint: own.map(|it| self.count_hint(it)).or(slip.hint),
            ..slip
        })
    }

    fn name(&self) -> &str {
        self.call.request.called().unwrap_or_default()
    }

    fn arguments(&self) -> &[Value] {
        match &self.call.request.action {
            Action::Call { arguments, .. } => arguments,
            Action::Value(_) => &[],
        }
    }

    fn own_signatures(&self) -> impl Iterator<Item = &Signature> {
        let is_own = |it: &&Signature| folded(&it.name) == folded(self.name());
        self.functions.iter().filter(is_own)
    }

    fn is_declared_to_return(&self, kind: &str) -> bool {
        self.own_signatures()
            .any(|it| it.returns.as_deref() == Some(kind))
    }

    fn takes_so_many(&self, signature: &Signature) -> bool {
        let takes_any = signature.parameters.iter().any(|it| it.contains("..."));
        takes_any
            || (signature.required..=signature.parameters.len()).contains(&self.arguments().len())
    }

    fn count_hint(&self, signature: &Signature) -> String {
        let own = count(signature.parameters.len(), "parameter");
        let given = count(self.arguments().len(), "argument");
        format!("{signature} has {own}, and the call gives it {given}.")
    }

    fn missing(&self, others: &[Signature]) -> Slip {
        let (name, wanted) = (self.name(), folded(self.name()));
        let distance = |it: &&Signature| strsim::osa_distance(&folded(&it.name), &wanted);
        let is_near = |it: &&Signature| {
            let own = folded(&it.name);
            let holds_other = own.contains(&wanted) || wanted.contains(&own);
            distance(it) <= (wanted.len() / 3).min(2)
                || (holds_other && own.len().min(wanted.len()) > 2)
        };
        let mut names = Vec::from_iter(
            others
                .iter()
                .map(|it| &*it.name)
                .filter(|it| *it != "main" && !it.starts_with("__")),
        );
        names.dedup();
        names.truncate(MAX_LISTED);
        let hint = match others.iter().filter(is_near).min_by_key(distance) {
            Some(near) => format!(
                "It has {}, which is nearly that name. Rename it to {name}.",
                near.name
            ),
            None if names.is_empty() => {
                format!("Write {name}, and put it inside no other function.")
            }
            None => format!(
                "It has {}. Use the name that the task gives.",
                names.join(", ")
            ),
        };
        let happened = match &self.call.request.action {
            Action::Call {
                object: Some(object),
                ..
            } => format!("{object} has no method {name}"),
            _ if name.starts_with(char::is_uppercase) => {
                format!("the program has no class or function {name}")
            }
            _ => format!("the program has no function {name}"),
        };
        Slip {
            happened,
            hint: Some(hint),
            ..Slip::default()
        }
    }

    fn wrong_arguments(&self, found: &[Signature]) -> Slip {
        let call = sanitize::line(&self.call.text);
        let own = Vec::from_iter(found.iter().map(Signature::to_string)).join(" and ");
        let hint = match found {
            [only] if !self.takes_so_many(only) => self.count_hint(only),
            _ => "Give it the parameters that the task names, with their types and in their order."
                .into(),
        };
        Slip {
            happened: format!("{call} does not fit the program's {own}"),
            hint: Some(hint),
            ..Slip::default()
        }
    }

    fn raised(&self, call: &str, exception: &Exception) -> Option<Slip> {
        // As `raise ValueErorr()` gives.
        let is_misspelling = (exception.classes.first())
            .is_some_and(|it| it == "NameError" || it == "ReferenceError");
        let is_right = match self.outcome {
            Some(Outcome::Raises(Some(name))) if exception.has_named => {
                exception.classes.contains(name)
            }
            Some(Outcome::Raises(_)) => exception.exhausted().is_none() && !is_misspelling,
            _ => false,
        };
        let hint = "If it calls itself, see that each call comes nearer to a case that does not.";
        (!is_right).then(|| Slip {
            happened: format!("{call} {}", exception.describe()),
            expected: self.outcome.map(expectation),
            hint: (exception.exhausted() == Some(Exception::OVERFLOW)).then(|| hint.into()),
            explains_output: true,
            ..Slip::default()
        })
    }

    fn returned(&self, call: &str, actual: &Value) -> Option<Slip> {
        let happened = match actual {
            _ if self.call.request.called().is_none() => format!("{call} is {}", shown(actual)),
            Value::Null => format!("{call} returned nothing"),
            _ => format!("{call} returned {}", shown(actual)),
        };
        match self.outcome {
            Some(Outcome::Returns(expected)) if self.likeness.holds(expected, actual) => None,
            Some(Outcome::Returns(expected)) => Some(self.wrong_value(happened, expected, actual)),
            Some(outcome) => Some(Slip {
                happened: format!("{happened}, where it should raise an exception"),
                expected: Some(expectation(outcome)),
                hint: Some(
                    "Raise or throw one. To print a message, or to return one, is not the same."
                        .into(),
                ),
                explains_output: true,
                ..Slip::default()
            }),
            None => {
                let line = self
                    .missing_line
                    .as_ref()
                    .filter(|line| is_shown_in(line, actual))?;
                let line = sanitize::line(line);
                Some(Slip {
                    happened: format!("{happened}, and did not print it"),
                    hint: Some("This function should print its result.".into()),
                    for_author: Some(format!(
                        "If {line} is what the call returns, write @returns before it."
                    )),
                    expected: Some(line),
                    explains_output: true,
                    ..Slip::default()
                })
            }
        }
    }

    fn wrong_value(&self, mut happened: String, expected: &Value, actual: &Value) -> Slip {
        let is_printed =
            conversation::each_line(self.output).any(|line| is_shown_in(&line, expected));
        let is_text = |value: &Value| matches!(value, Value::Text(_));
        let is_spelt_alike = bare(expected).eq_ignore_ascii_case(&bare(actual))
            || (bare(actual).parse().ok())
                .is_some_and(|it| Likeness::USUAL.holds(expected, &Value::Decimal(it)));
        let like = |relative, takes_set_for_list| {
            let likeness = Likeness {
                relative,
                takes_set_for_list,
                ..self.likeness
            };
            likeness.holds(expected, actual)
        };
        let hint = match actual {
            Value::Null if is_printed => {
                happened += ", and printed its result";
                "Return the result, and do not print it. What a function prints never reaches its caller."
            }
            _ if self.call.request.called().is_none() => "",
            Value::Null if self.is_declared_to_return("void") => {
                "It is declared void. Give it a type, and return the result."
            }
            Value::Null => {
                "With these arguments it takes a path that returns nothing. End every path with a return, also where it calls itself."
            }
            Value::Text(_) if !is_text(expected) && is_spelt_alike => {
                "That is text, a string. Return the value itself, without quotes or formatting."
            }
            _ if is_text(expected) && !is_text(actual) && is_spelt_alike => {
                "It should be text. Turn the value into a string."
            }
            Value::Whole(_) if matches!(expected, Value::Bool(_)) => {
                "Return true or false, and not a number."
            }
            _ if like(1e-3, false) && matches!(expected, Value::Decimal(_)) => {
                "That is close. Round only where the task says so."
            }
            _ => "",
        };
        let question = if like(Likeness::USUAL.relative, true) {
            Some("Will a set do? It has the right items, in no order.")
        } else {
            let is_float = self.is_declared_to_return("float") && like(1e-6, false);
            is_float.then_some("Will a float do? It is right in the 7 digits that a float has.")
        };
        let [expected_text, actual_text] = side_by_side(expected, actual);
        Slip {
            happened,
            expected: Some(expected_text),
            actual: (*actual != Value::Null).then_some(actual_text),
            hint: (!hint.is_empty()).then(|| hint.into()),
            question: question.map(String::from),
            explains_output: *actual == Value::Null && is_printed,
            for_author: None,
        }
    }
}

fn expectation(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returns(value) => shown(value),
        Outcome::Raises(None) => "(an exception)".into(),
        Outcome::Raises(Some(name)) => format!("(the exception {})", sanitize::line(name)),
    }
}

fn shown(value: &Value) -> String {
    sanitize::line(&value.to_string())
}

/// Whether a printed line is this value, or ends with it, in any language's spelling.
fn is_shown_in(line: &str, value: &Value) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['"', '\'', ' '], "");
    let last_word = line
        .trim_end_matches(['.', '!'])
        .rsplit([' ', ':', '='])
        .next();
    let number = last_word
        .and_then(|word| word.parse().ok())
        .map(Value::Decimal);
    match value {
        Value::Null => false,
        Value::Whole(_) | Value::Decimal(_) => {
            number.is_some_and(|it| Likeness::USUAL.holds(value, &it))
        }
        _ => plain(line).ends_with(&plain(&bare(value))) && !bare(value).is_empty(),
    }
}

/// Both values, cut so that their first difference shows.
fn side_by_side(expected: &Value, actual: &Value) -> [String; 2] {
    let texts = [expected, actual].map(Value::to_string);
    let pairs = texts[0].chars().zip(texts[1].chars());
    let skipped = pairs
        .take_while(|(a, b)| a == b)
        .count()
        .saturating_sub(BEFORE);
    let dots = if skipped > 0 { "..." } else { "" };
    texts.map(|text| {
        sanitize::line(&String::from_iter(
            dots.chars().chain(text.chars().skip(skipped)),
        ))
    })
}
