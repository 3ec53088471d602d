//! What the checker asks of a harness, and what that says back.

use std::fmt;

use check_util::sanitize;

use super::value::{Value, listed};

/// One thing for the harness to work out.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub action: Action,
    /// The variable that keeps the result.
    pub variable: Option<String>,
    /// A result that nobody looks at is not sent, and so may be of any size.
    pub wants_value: bool,
    /// An exception of which we need to know whether the language has it.
    pub exception: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Value(Value),
    /// Of a function or a constructor, or of a method of the variable `object`.
    Call {
        object: Option<String>,
        name: String,
        arguments: Vec<Value>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    /// The program is about to read. These functions are on its stack.
    Reading(Vec<String>),
    /// The program has made its draw of this number, from so many outcomes if that is known.
    Drew(u64, Option<u64>),
    /// It has used this source of chance, whose outcome cannot be chosen.
    Unsteered(String),
    /// The harness is done, and waits for the next request.
    Answer(Answer),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// The first answer, which comes unasked: all the functions, classes and methods that it found.
    Loaded(Vec<Signature>),
    Returned(Value),
    Raised(Exception),
    /// Nothing has the name. These are there.
    Missing(Vec<Signature>),
    /// These have the name, and do not take the arguments.
    WrongArguments(Vec<Signature>),
    /// It is a method of this class, which cannot be made without arguments.
    NeedsObject(String),
    /// Neither a request nor the program has set this variable.
    NoVariable(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Signature {
    pub name: String,
    /// Their types where the language declares those, and else their names. A `Scanner` is left out,
    /// since the harness supplies it.
    pub parameters: Vec<String>,
    /// How many of them have no default.
    pub required: usize,
    /// The type that it is declared to return.
    pub returns: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Exception {
    /// Its class, and those that it inherits from.
    pub classes: Vec<String>,
    /// As the language prints it: "ValueError: no root".
    pub text: String,
    /// As in "line 3 of lab.py", or empty.
    pub place: String,
    /// Whether the language, or the program, has the exception that the request named.
    pub has_named: bool,
}

impl Message {
    /// The most that a draw may have. Every language's whole numbers go as far as this.
    pub const MAX_OUTCOMES: u64 = 1 << 30;
}

impl Request {
    /// A call whose result is looked at.
    pub fn call(object: Option<&str>, name: &str, arguments: Vec<Value>) -> Self {
        Self::of(Action::Call {
            object: object.map(String::from),
            name: name.into(),
            arguments,
        })
    }

    pub fn of(action: Action) -> Self {
        Self {
            action,
            variable: None,
            wants_value: true,
            exception: None,
        }
    }

    /// The same, with its result kept in a variable and not looked at.
    pub fn kept_in(self, variable: &str) -> Self {
        Self {
            variable: Some(variable.into()),
            wants_value: false,
            ..self
        }
    }

    /// The variables that it uses.
    pub fn variables(&self) -> Vec<&str> {
        let (mut found, mut values) = match &self.action {
            Action::Value(value) => (Vec::new(), vec![value]),
            Action::Call {
                object, arguments, ..
            } => (
                Vec::from_iter(object.as_deref()),
                arguments.iter().collect(),
            ),
        };
        while let Some(value) = values.pop() {
            match value {
                Value::Variable(name) => found.push(name),
                _ => values.extend(value.parts()),
            }
        }
        found
    }

    /// The function, class or method that it calls.
    pub fn called(&self) -> Option<&str> {
        match &self.action {
            Action::Call { name, .. } => Some(name),
            Action::Value(_) => None,
        }
    }
}

/// As a transcript would write it after `>>> `.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(variable) = &self.variable {
            write!(f, "{variable} = ")?;
        }
        match &self.action {
            Action::Value(value) => value.fmt(f),
            Action::Call {
                object,
                name,
                arguments,
            } => {
                let object = object.as_ref().map_or(String::new(), |it| format!("{it}."));
                write!(f, "{object}{name}({})", listed(arguments))
            }
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name, listed(&self.parameters))
    }
}

impl Exception {
    pub const OVERFLOW: &str = "overflowed its stack";

    /// Whether the call ran out of stack or of memory, which is no way to refuse an argument.
    pub fn exhausted(&self) -> Option<&'static str> {
        let is = |name: &str| self.classes.iter().any(|class| class == name);
        if is("RecursionError") || is("StackOverflowError") || self.text.contains("call stack size")
        {
            Some(Self::OVERFLOW)
        } else {
            (is("MemoryError") || is("OutOfMemoryError")).then_some("ran out of memory")
        }
    }

    /// Completes "The call ...", and is safe to show.
    pub fn describe(&self) -> String {
        let text = sanitize::line(&self.text);
        let what = match self.exhausted() {
            Some(what) => format!("{what} ({text})"),
            None => format!("raised {text}"),
        };
        match &*self.place {
            "" => what,
            place => format!("{what} at {}", sanitize::line(place)),
        }
    }
}

/// A name without its letter case and its underscores, which do not count.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
