//! An argument or a result, in no language, and how a report writes it.

use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// Also `None`, `undefined` and the result of a `void` method.
    Null,
    Bool(bool),
    /// Its digits and any minus sign, since it may be of any size.
    Whole(String),
    Decimal(f64),
    Text(String),
    Items(Collection, Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// Only in a request.
    Variable(String),
    /// Only in a result: something of this class, which no transcript can write.
    Object(String),
    /// Only as a whole result, in place of one that holds itself.
    Circular,
    /// The same for one that is too large or too deep to send.
    Huge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    /// Also an array.
    List,
    Tuple,
    Set,
}

impl Value {
    pub fn whole(number: impl Into<i128>) -> Self {
        Self::Whole(number.into().to_string())
    }

    /// The values that it holds. A map's keys and values take turns.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Items(_, items) => items.iter().collect(),
            Self::Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).collect(),
            _ => Vec::new(),
        }
    }

    /// Its size, if it is a number.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Whole(digits) => digits.parse().ok(),
            Self::Decimal(number) => Some(*number),
            _ => None,
        }
    }
}

pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// As a transcript would write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Whole(text) | Self::Variable(text) => f.write_str(text),
            Self::Decimal(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "{}", serde_json::Value::from(&**text)),
            Self::Items(Collection::List, items) => write!(f, "[{}]", listed(items)),
            Self::Items(Collection::Tuple, items) => write!(f, "({})", listed(items)),
            Self::Items(Collection::Set, items) if items.is_empty() => f.write_str("set()"),
            Self::Items(Collection::Set, items) => {
                // A set's own order may change from run to run.
                let mut items = Vec::from_iter(items.iter().map(Self::to_string));
                items.sort();
                write!(f, "{{{}}}", listed(items))
            }
            Self::Map(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "{{{}}}", listed(pairs))
            }
            Self::Object(class) => write!(f, "an object of the class {class}"),
            Self::Circular => f.write_str("something that holds itself"),
            Self::Huge => f.write_str("something too large to look at"),
        }
    }
}
