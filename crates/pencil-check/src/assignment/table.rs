//! A TOML file, read key by key, so that each refusal names its line and what may have been meant.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};
use check_class::sheet::nearest;
use check_model::findings::Points;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub struct TomlFile<'a> {
    pub name: String,
    pub text: &'a str,
    /// Where a key belongs, for one that was put elsewhere.
    pub home_of: fn(&str) -> Option<&'static str>,
}

/// A value, with the key that leads to it.
pub struct Value<'a> {
    pub key: String,
    value: DeValue<'a>,
    at: usize,
    source: &'a TomlFile<'a>,
}

/// Its values, in the order of the file.
#[derive(Default)]
pub struct Table<'a>(pub Vec<Value<'a>>);

impl<'a> TomlFile<'a> {
    pub fn parse(&'a self) -> Result<Table<'a>> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let place = error.span().unwrap_or_default();
            let word = self.text.get(place.clone()).unwrap_or_default();
            let line = self.text.lines().nth(self.line(place.start) - 1).unwrap_or_default();
            let reason = match error.message() {
                "duplicate key" => format!(
                    "{word} is given twice. Write it once: a list takes several values, as in [\"one\", \"two\"]"
                ),
                message => format!("this is not TOML ({message}): {}", line.trim()),
            };
            self.refusal(place.start, reason)
        })?;
        Ok(self.table(table.into_inner()))
    }

    fn table(&'a self, table: DeTable<'a>) -> Table<'a> {
        let value = |(key, value): (Spanned<_>, Spanned<_>)| Value {
            at: key.span().start,
            key: String::from(key.into_inner()),
            value: value.into_inner(),
            source: self,
        };
        let mut values: Vec<Value> = table.into_iter().map(value).collect();
        values.sort_by_key(|value| value.at);
        Table(values)
    }

    fn line(&self, at: usize) -> usize {
        let before = self.text.bytes().take(at);
        1 + before.filter(|byte| *byte == b'\n').count()
    }

    fn refusal(&self, at: usize, reason: impl Display) -> Error {
        anyhow!("{}, line {}: {reason}", self.name, self.line(at))
    }
}

impl<'a> Table<'a> {
    /// The value of each of `keys`. Any other key is refused.
    pub fn only<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Value<'a>>; N]> {
        let mut found = [const { None }; N];
        for value in self.0 {
            match keys.iter().position(|key| *key == value.key) {
                Some(place) => found[place] = Some(value),
                None => return Err(value.unknown("key", &keys)),
            }
        }
        Ok(found)
    }
}

impl<'a> Value<'a> {
    pub fn refusal(&self, reason: impl Display) -> Error {
        self.source.refusal(self.at, reason)
    }

    /// An error such as "total must be a number".
    pub fn must_be(&self, be: impl Display) -> Error {
        self.refusal(format!("{} must be {be}", self.key))
    }

    /// The refusal of its key, which is none of `known`.
    pub fn unknown(&self, kind: &str, known: &[&str]) -> Error {
        let advice = match (self.source.home_of)(&self.key) {
            Some(home) if nearest(&self.key, known).is_none() => format!("It belongs {home}."),
            _ => suggest(&self.key, known),
        };
        self.refusal(format!("there is no {kind} {} here. {advice}", self.key))
    }

    pub fn table(&self, example: &str) -> Result<Table<'a>> {
        match self.value.as_table() {
            Some(table) => Ok(self.source.table(table.clone())),
            None => Err(self.must_be(format!("written as {example}"))),
        }
    }

    /// A `[section]`, which may be absent.
    pub fn section(value: Option<&Self>) -> Result<Table<'a>> {
        value.map_or(Ok(Table::default()), |value| {
            value.table(&format!("[{}]", value.key))
        })
    }

    pub fn text(&self) -> Result<&str> {
        let text = self.value.as_str().filter(|text| !text.trim().is_empty());
        text.ok_or_else(|| self.must_be("some text in quotes"))
    }

    /// The values of a list. One text may stand for a list of one.
    pub fn list(&self) -> Result<Vec<Self>> {
        let item = |at, value: &DeValue<'a>| Self {
            key: self.key.clone(),
            value: value.clone(),
            at,
            source: self.source,
        };
        let spanned = |it: &Spanned<DeValue<'a>>| item(it.span().start, it.get_ref());
        match &self.value {
            DeValue::Array(items) => Ok(items.iter().map(spanned).collect()),
            DeValue::String(_) => Ok(vec![item(self.at, &self.value)]),
            _ => Err(self.must_be("a list, as in [\"one\", \"two\"]")),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value
            .as_bool()
            .ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub fn number(&self) -> Option<f64> {
        match &self.value {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .ok()
                .map(|it| it as f64),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    /// Points of at least `least`.
    pub fn points(&self, least: f64) -> Result<Points> {
        let is_allowed = |it: &f64| *it >= least && !(*it > 0.0 && *it < 0.01);
        let number = self.number().filter(is_allowed);
        let be = format!("a number from {least} to {}, without quotes", Points::MAX);
        number.and_then(Points::new).ok_or_else(|| self.must_be(be))
    }
}

/// A sentence that offers the nearest of `known`, or else all of them.
pub fn suggest(word: &str, known: &[&str]) -> String {
    match nearest(word, known) {
        Some(best) => format!("Did you mean {best}?"),
        None => format!("The choices are {}.", known.join(", ")),
    }
}
