//! Whether a value that a call gave is the one that the transcript expects.

use check_model::calls::{Collection, Value};

/// How far two decimals may be apart: this share of their size, or else [`ABSOLUTE`].
pub const RELATIVE: f64 = 1e-9;
const ABSOLUTE: f64 = 1e-12;

/// Above this, a decimal can no longer hold every whole number.
const EXACT: f64 = 9e15;

#[derive(Clone, Copy)]
pub struct Likeness {
    pub relative: f64,
    /// How far an assignment lets any decimal be off.
    pub absolute: f64,
    /// Whether a set may stand for a list of the same items.
    pub takes_set_for_list: bool,
}

impl Likeness {
    pub const USUAL: Self = Self {
        relative: RELATIVE,
        absolute: 0.0,
        takes_set_for_list: false,
    };

    pub fn holds(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Items(kind, expected), Value::Items(Collection::Set, actual)) => {
                (*kind == Collection::Set || self.takes_set_for_list)
                    && in_any_order(expected, actual, |one, other| self.holds(one, other))
            }
            (Value::Items(kind, expected), Value::Items(_, actual)) => {
                *kind != Collection::Set
                    && expected.len() == actual.len()
                    && (expected.iter().zip(actual)).all(|(one, other)| self.holds(one, other))
            }
            // JSON and JavaScript have only text as keys.
            (Value::Map(expected), Value::Map(actual)) => {
                in_any_order(expected, actual, |one, other| {
                    (self.holds(&one.0, &other.0) || bare(&one.0) == bare(&other.0))
                        && self.holds(&one.1, &other.1)
                })
            }
            _ => expected == actual || self.is_same_number(expected, actual),
        }
    }

    pub fn is_close(self, one: f64, other: f64) -> bool {
        let gap = (one - other).abs();
        gap.is_finite()
            && gap <= self.absolute + ABSOLUTE.max(self.relative * one.abs().max(other.abs()))
    }

    fn is_same_number(self, expected: &Value, actual: &Value) -> bool {
        let (Some(one), Some(other)) = (expected.number(), actual.number()) else {
            return false;
        };
        let is_whole =
            matches!(expected, Value::Whole(_)) || (one.fract() == 0.0 && one.abs() < EXACT);
        let gap = (one - other).abs();
        let is_close = self.is_close(one, other);
        let digits = |value: &Value| match value {
            Value::Decimal(number) => format!("{:.0}", number + 0.0),
            whole => whole.to_string(),
        };
        match is_whole {
            _ if self.absolute > 0.0 && matches!(expected, Value::Decimal(_)) => is_close,
            true if other.fract() == 0.0 || !gap.is_finite() => digits(expected) == digits(actual),
            true => is_close && gap < 0.001,
            false => is_close,
        }
    }
}

/// A value as `print` shows it, which is text without its quotes.
pub fn bare(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        value => value.to_string(),
    }
}

fn in_any_order<T>(expected: &[T], actual: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left = Vec::from_iter(actual);
    let mut take = |one| Some(left.remove(left.iter().position(|other| is_same(one, other))?));
    expected.len() == actual.len() && expected.iter().all(|one| take(one).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::{Outcome, returns};

    fn value(text: &str) -> Value {
        match returns(text) {
            Ok(Outcome::Returns(value)) => value,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn values_match_by_what_they_mean() {
        for (expected, actual, holds) in [
            ("12", "12.0", true),
            ("12.0", "12", true),
            ("0", "-0.0", true),
            ("3", "3.0000000000000004", true),
            ("0.3", "0.30000000000000004", true),
            ("0", "1e-13", true),
            ("6.022e23", "602200000000000000000001", true),
            ("[1, (2, 3)]", "(1.0, [2, 3])", true),
            ("{1, 2}", "{2, 1}", true),
            ("{1: 'a', 2: 'b'}", "{'2': 'b', '1': 'a'}", true),
            ("0.3", "0.30000001", false),
            ("0", "1e-11", false),
            ("10000000001", "10000000000", false),
            ("10000000001", "10000000000.0", false),
            ("10000000001", "10000000001.5", false),
            ("9007199254740993", "9007199254740992.0", false),
            ("12", "'12'", false),
            ("true", "1", false),
            ("0", "false", false),
            ("null", "''", false),
            ("[1, 2]", "[2, 1]", false),
            ("[1, 2]", "[1, 2, 2]", false),
            ("[1, 2]", "{1, 2}", false),
            ("{1, 2}", "[1, 2]", false),
            ("{'a': 1}", "{'a': 1, 'b': 2}", false),
        ] {
            let found = Likeness::USUAL.holds(&value(expected), &value(actual));
            assert_eq!(found, holds, "{expected} and {actual}");
        }
        for endless in [f64::NAN, f64::INFINITY] {
            for expected in ["1", "1.5"] {
                assert!(!Likeness::USUAL.holds(&value(expected), &Value::Decimal(endless)));
            }
        }
    }
}
