//! Decimals in printed lines, whose last digits may differ between right programs.

use lazy_regex::regex;

use super::values::Likeness;

/// A decimal with so many digits was printed unrounded.
const UNROUNDED: usize = 10;

/// `actual`, with each number that is near enough to one in `expected` written as that one is.
/// `tolerance` is how far any decimal may be off.
pub fn as_expected(actual: &[u8], expected: &[u8], tolerance: f64) -> Vec<u8> {
    let number = regex!(r"-?[0-9]+(?:\.[0-9]+(?:[eE][-+]?[0-9]+)?|[eE][-+][0-9]+)?");
    let [actual, expected] = [actual, expected].map(String::from_utf8_lossy);
    let due: Vec<&str> = number
        .find_iter(&expected)
        .map(|it| it.as_str())
        .take(1000)
        .collect();
    let is_unrounded =
        |text: &str| text.contains('.') && text.matches(char::is_numeric).count() >= UNROUNDED;
    let is_near = |one: &str, other: &str| {
        let allowed = if one.contains('.') { tolerance } else { 0.0 };
        let likeness = Likeness {
            absolute: allowed,
            ..Likeness::USUAL
        };
        (allowed > 0.0 || is_unrounded(one) || is_unrounded(other))
            && one
                .parse()
                .ok()
                .zip(other.parse().ok())
                .is_some_and(|(one, other)| likeness.is_close(one, other))
    };
    let mut at = 0;
    let nearest = |found: &regex::Captures| {
        at += 1;
        let mut candidates = due.get(at - 1).into_iter().chain(&due);
        let near = candidates.find(|it| **it == &found[0] || is_near(it, &found[0]));
        near.map_or(&found[0], |it| it).to_owned()
    };
    number.replace_all(&actual, nearest).as_bytes().into()
}
