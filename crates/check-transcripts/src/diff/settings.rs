//! Differences that may come from a machine's settings, and not from the program: the locale in
//! which numbers are written, and the code page in which a file was saved.

use encoding_rs::Encoding;
use lazy_regex::regex;
use regex::Regex;

use super::explain::Failure;
use super::line::Mode;

/// A few letters are too little to tell these apart.
const CODE_PAGES: &str = "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 dos-874 \
    cp866 koi8-u latin2 greek hebrew gbk big5 sjis euc-jp euc-kr";

/// Longer lines are data, and no sentence with a number or a word in it.
const LONGEST: usize = 500;

const LOCALE: (&str, &str) = (
    "Is the program right where numbers are written as in the transcript? Here it has the decimal point and the currency sign of the United States.",
    "To have the transcript in that form, record it from your solution.",
);
const CODE_PAGE: (&str, &str) = (
    "Is the program right with the letters that its author sees? Its text, or the transcript's, seems to be in an older code page.",
    "Save the transcript and the program as UTF-8.",
);

impl Failure<'_> {
    /// What to ask, and what the transcript's author can do about it.
    pub fn other_settings(&self) -> Option<(&'static str, &'static str)> {
        let (on_locale, on_code_page) =
            (self.source.uses_locale(), self.source.is_in_a_code_page());
        let answer = self.answered.as_ref().map_or(&[][..], |(answer, _)| answer);
        if on_locale && regex!(r"^-?\d+,\d+$").is_match(&String::from_utf8_lossy(answer)) {
            return Some(LOCALE);
        } else if on_code_page && !answer.is_ascii() {
            return Some(CODE_PAGE);
        }
        let line = self.comparison.expected()?.text();
        let actual = self.comparison.actual()?.text();
        if line.len().max(actual.len()) > LONGEST {
            return None;
        }
        // The line may be a prompt with its answer.
        let prompts = line.match_indices('>').map(|(at, _)| line[..at].trim_end());
        let expected: Vec<&str> = prompts.chain([&*line]).filter(|it| *it != actual).collect();
        if on_locale
            && let Some(pattern) = in_any_locale(&actual, self.mode)
            && expected.iter().any(|it| pattern.is_match(it))
        {
            return Some(LOCALE);
        }
        let is_misread = |expected: &&str| {
            are_the_same_bytes(expected, &actual) || has_raw_bytes_for(&actual, expected)
        };
        expected.iter().any(is_misread).then_some(CODE_PAGE)
    }
}

/// Whether a program has printed a byte of some code page for each letter that is not ASCII.
fn has_raw_bytes_for(actual: &str, expected: &str) -> bool {
    let masked = expected.replace(|c: char| !c.is_ascii(), "\u{fffd}");
    !expected.is_ascii() && actual == masked
}

/// A pattern for a printed line, with each number as any locale might write it.
fn in_any_locale(line: &str, mode: Mode) -> Option<Regex> {
    const CURRENCY: &str = r"(?:\pL{0,3}\p{Sc}|\pL{1,3}\.?)";
    let number = regex!(r"(\p{Sc} ?)?([0-9]+(?:,[0-9]{3})*)(?:\.([0-9]+))?");
    let (mut pattern, mut done) = (String::new(), 0);
    for found in number.captures_iter(line) {
        let digits: Vec<char> = found[2].chars().filter(char::is_ascii_digit).collect();
        let groups: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
        let mut any = groups.join(r"[.,' ]?");
        if let Some(decimals) = found.get(3) {
            any += &format!("[.,]{}", decimals.as_str());
        }
        if found.get(1).is_some() {
            any = format!("(?:{CURRENCY} ?{any}|{any} ?{CURRENCY})");
        }
        let whole = found.get(0)?;
        pattern += &(regex::escape(&line[done..whole.start()]) + &any);
        done = whole.end();
    }
    let case = if mode == Mode::Loose { "(?i)" } else { "" };
    pattern += &regex::escape(&line[done..]);
    Regex::new(&format!("{case}^{pattern}$")).ok()
}

/// Whether one code page saves the one text as another saves the other.
fn are_the_same_bytes(one: &str, other: &str) -> bool {
    let forms = |text: &str| -> Vec<Vec<u8>> {
        let pages = CODE_PAGES.split_whitespace();
        let saved = pages.filter_map(|it| Some(Encoding::for_label(it.as_bytes())?.encode(text)));
        let whole = saved.filter(|(_, _, lacks_a_letter)| !lacks_a_letter);
        whole.map(|(bytes, ..)| bytes.into()).collect()
    };
    let others = forms(other);
    forms(one).iter().any(|bytes| others.contains(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_way_of_writing_a_number_may_differ() {
        let pattern = in_any_locale("Total: $1,234.50 for 2.5 kg", Mode::Normal).unwrap();
        for (line, fits) in [
            ("Total: 1.234,50 € for 2,5 kg", true),
            ("Total: £1,234.50 for 2.5 kg", true),
            ("Total: 1 234,50 zł for 2,5 kg", true),
            ("Total: 1,234.50 for 2.5 kg", false),
            ("Total: $123.450 for 2.5 kg", false),
            ("Total: $1,234.50 for 25 kg", false),
            ("Sum: $1,234.50 for 2,5 kg", false),
        ] {
            assert_eq!(pattern.is_match(line), fits, "{line}");
        }
    }

    #[test]
    fn a_misread_code_page_is_told_from_a_wrong_letter() {
        assert!(are_the_same_bytes("Cześć", "Czeœæ") && are_the_same_bytes("Да", "Äà"));
        assert!(!are_the_same_bytes("Cześć", "Czesc") && !are_the_same_bytes("café", "cafè"));
    }
}
