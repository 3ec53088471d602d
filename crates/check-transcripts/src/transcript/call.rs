//! The text after `>>> `, `@returns` and `@raises`. It is read by this small grammar, and never run.

use check_model::calls::{Action, Collection, Request, Value};
use check_util::{encoding, sanitize};
use lazy_regex::{regex, regex_captures};
use regex::Regex;

/// A harness sends back a million letters and items, nested up to 100 deep.
const MAX_LENGTH: usize = 100_000;
const MAX_DEPTH: usize = 50;

const FORMS: &str = "After >>> write a call such as area(3, 4) or box.add(\"a\"), a value or a variable, \
    with or without `name = ` before it";
const VALUES: &str = "A value is a number, text in quotes, true, false, null, or a list, tuple, set or \
    dictionary of those";

#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// As its author wrote it.
    pub text: String,
    pub request: Request,
}

/// How a call should end.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Returns(Value),
    /// Any exception, or one of this name.
    Raises(Option<String>),
}

pub fn call(text: &str) -> Result<Call, String> {
    let request = parse(text, FORMS, |parser| parser.request())?;
    let text = text.into();
    Ok(Call { text, request })
}

pub fn returns(text: &str) -> Result<Outcome, String> {
    let value = parse(text, VALUES, |parser| {
        parser.takes_variables = false;
        parser.value(0)
    });
    value.map(Outcome::Returns)
}

pub fn raises(text: &str) -> Result<Outcome, String> {
    match regex_captures!(r"^(?:\w+\.)*(\w*)$", text) {
        Some((_, "")) => Ok(Outcome::Raises(None)),
        Some((_, name)) => Ok(Outcome::Raises(Some(name.into()))),
        None => Err("@raises takes nothing, or one name such as ValueError".into()),
    }
}

/// Reads all of `text`. A word processor may have curled its quotes, and stretched its minus signs.
fn parse<T>(text: &str, advice: &str, read: fn(&mut Parser) -> Option<T>) -> Result<T, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!(
            "a call or a value may have at most {MAX_LENGTH} bytes"
        ));
    }
    let attempt = |text: &str| {
        let mut parser = Parser {
            rest: text,
            takes_variables: true,
        };
        let found = read(&mut parser).filter(|_| parser.rest.trim().is_empty());
        found.ok_or_else(|| match parser.rest.trim() {
            "" => format!("this line ends too soon. {advice}"),
            rest => format!(
                "this cannot be read from `{}` on. {advice}",
                sanitize::line(rest)
            ),
        })
    };
    attempt(text).or_else(|_| attempt(&encoding::plain(text).replace(['–', '−'], "-")))
}

/// Where one of its steps gives nothing, `rest` is what it could not read.
struct Parser<'a> {
    rest: &'a str,
    takes_variables: bool,
}

impl<'a> Parser<'a> {
    /// Takes what `pattern` finds at the start, and returns its first group.
    fn take(&mut self, pattern: &Regex) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let found = pattern.captures(rest)?;
        self.rest = &rest[found[0].len()..];
        Some(found.get(1)?.as_str())
    }

    fn sign(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn request(&mut self) -> Option<Request> {
        let variable = self.take(regex!(r"^([\pL_]\w*)\s*=")).map(String::from);
        let is_set = regex!(r"^\s*set\(\s*\)").is_match(self.rest);
        let called = (!is_set).then(|| self.take(regex!(r"^((?:[\pL_]\w*\.)?[\pL_]\w*)\s*\(")));
        let action = match called.flatten() {
            Some(called) => {
                let (object, name) = called.split_once('.').unzip();
                Action::Call {
                    object: object.map(String::from),
                    name: name.unwrap_or(called).into(),
                    arguments: self.items(")", 0)?,
                }
            }
            None => Action::Value(self.value(0)?),
        };
        Some(Request {
            variable,
            ..Request::of(action)
        })
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            None
        } else if let Some(text) = self.take(regex!(r#"^("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"#)) {
            Some(Value::Text(unescaped(&text[1..text.len() - 1])))
        } else if let Some(number) = self.take(regex!(
            r"^(-?(?:[0-9][0-9_]*\.?|\.[0-9])[0-9]*(?:[eE][-+]?[0-9]+)?)"
        )) {
            number_of(&number.replace('_', ""))
        } else if self.sign("[") {
            Some(Value::Items(Collection::List, self.items("]", depth)?))
        } else if self.sign("(") {
            Some(Value::Items(Collection::Tuple, self.items(")", depth)?))
        } else if self.sign("{") {
            self.map_or_set(depth)
        } else if self.take(regex!(r"^(set)\(\s*\)")).is_some() {
            Some(Value::Items(Collection::Set, Vec::new()))
        } else if let Some(word) = self.take(regex!(r"^([Tt]rue|[Ff]alse|None|null)\b")) {
            Some(word.to_lowercase().parse().map_or(Value::Null, Value::Bool))
        } else if self.takes_variables {
            Some(Value::Variable(self.take(regex!(r"^([\pL_]\w*)"))?.into()))
        } else {
            None
        }
    }

    fn items(&mut self, close: &str, depth: usize) -> Option<Vec<Value>> {
        self.until(close, |parser| parser.value(depth + 1))
    }

    /// What `read` gives, with commas in between.
    fn until<T>(
        &mut self,
        close: &str,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.sign(close) {
            items.push(read(self)?);
            if !self.sign(",") {
                return self.sign(close).then_some(items);
            }
        }
        Some(items)
    }

    fn map_or_set(&mut self, depth: usize) -> Option<Value> {
        let mut is_map = None;
        let items = self.until("}", |parser| {
            // Python takes no list as a key.
            let is_key = !parser.rest.trim_start().starts_with(['[', '{']);
            let key = is_key.then(|| parser.value(depth + 1))??;
            match *is_map.get_or_insert(parser.rest.trim_start().starts_with(':')) {
                true => Some((key, parser.sign(":").then(|| parser.value(depth + 1))??)),
                false => Some((key, Value::Null)),
            }
        })?;
        Some(match is_map {
            Some(false) => {
                Value::Items(Collection::Set, items.into_iter().map(|it| it.0).collect())
            }
            _ => Value::Map(items),
        })
    }
}

fn number_of(text: &str) -> Option<Value> {
    let Some((_, sign, digits)) = regex_captures!(r"^(-?)0*([0-9]+)$", text) else {
        let number: f64 = text.parse().ok()?;
        return number.is_finite().then_some(Value::Decimal(number));
    };
    let sign = if digits == "0" { "" } else { sign };
    Some(Value::Whole(format!("{sign}{digits}")))
}

/// By the escapes of JSON and of Python. An unknown one stays, as it does in Python.
fn unescaped(text: &str) -> String {
    let escape = regex!(r#"((?:\\u[[:xdigit:]]{4}|\\x[[:xdigit:]]{2})+)|\\([nrtbf0"'/\\])"#);
    let meaning = |found: &regex::Captures| match found.get(2).map(|it| it.as_str()) {
        Some(sign) => {
            let control = "nrtbf0".find(sign).map(|at| &"\n\r\t\x08\x0c\0"[at..=at]);
            control.unwrap_or(sign).to_owned()
        }
        None => {
            let units = found[1].split('\\').skip(1);
            let units = units.flat_map(|unit| u16::from_str_radix(&unit[1..], 16));
            String::from_utf16_lossy(&Vec::from_iter(units))
        }
    };
    escape.replace_all(text, meaning).into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn calls_are_read_in_both_spellings() {
        for (written, meant) in [
            ("area( 3,4 , )", "area(3, 4)"),
            ("c=Counter(-05)", "c = Counter(-5)"),
            (
                "c.add(other, [a, None], True, false)",
                "c.add(other, [a, null], true, false)",
            ),
            (
                "f('it\\'s', \"\\u00e9\\ud83d\\ude00\\x41\\d\")",
                "f(\"it's\", \"é😀A\\\\d\")",
            ),
            ("f(“Ann”, ‘b’)", "f(\"Ann\", \"b\")"),
            ("f(–1, −3)", "f(-1, -3)"),
            ("f(\"Ann’s\")", "f(\"Ann’s\")"),
            (
                "f(1., .5, -2e3, 1_000, -0)",
                "f(1.0, 0.5, -2000.0, 1000, 0)",
            ),
            (
                "f(123456789012345678901234567890123456789012)",
                "f(123456789012345678901234567890123456789012)",
            ),
            ("x = {'a': (1, 2), 3: {}}", "x = {\"a\": (1, 2), 3: {}}"),
            ("x = {2, 1}", "x = {1, 2}"),
            ("set()", "set()"),
            ("Nonesuch", "Nonesuch"),
        ] {
            assert_eq!(call(written).unwrap().request.to_string(), meant);
        }
    }

    #[test]
    fn code_is_refused_at_its_place() {
        for (written, place) in [
            ("area(1 + 2, 4)", "`+ 2, 4)`"),
            ("print(area(3, 4))", "`(3, 4))`"),
            ("__import__('os').system('ls')", "`.system('ls')`"),
            ("f(size=2)", "`=2)`"),
            ("x == 2", "`= 2`"),
            ("box.size", "`.size`"),
            ("f(1); g(2)", "`; g(2)`"),
            ("f({[1]: 2})", "`[1]: 2})`"),
            ("area(3, 4", "ends too soon"),
            ("", "ends too soon"),
        ] {
            let refusal = call(written).unwrap_err();
            assert!(refusal.contains(place), "{written}: {refusal}");
        }
        assert!(returns("twelve").unwrap_err().contains("`twelve`"));
        assert!(call(&"{(".repeat(40_000)).is_err());
    }

    proptest! {
        #![proptest_config(check_model::conversation::scripted::seeded())]

        #[test]
        fn what_is_read_is_written_so_that_it_reads_the_same(text in r#"(f\(|x|=|[\[\](){},:"'\\ é.-]|1|e|null){0,12}"#) {
            if let Ok(read) = call(&text) {
                let written = read.request.to_string();
                prop_assert_eq!(call(&written).unwrap().request.to_string(), written);
            }
        }
    }
}
