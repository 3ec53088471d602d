//! Which of two Brightspace times is the later. They are written in the instructor's language,
//! as in `Mar 1, 2025 900 AM`, so the answer may be that we cannot tell.

use std::cmp::Ordering;

use lazy_regex::regex;

/// In English, French, Spanish, Portuguese, German and Dutch.
const MONTHS: [&str; 12] = [
    "january janvier enero janeiro januar januari",
    "february février febrero fevereiro februar februari",
    "march mars marzo março märz mrz maart mrt",
    "april avril abril",
    "may mai mayo maio mei",
    "june juin junio junho juni",
    "july juillet julio julho juli",
    "august août agosto augustus",
    "september septembre septiembre setembro",
    "october octobre octubre outubro oktober",
    "november novembre noviembre novembro",
    "december décembre diciembre dezembro dezember",
];

/// Year, month and day.
type Date = (u32, u32, u32);

/// Whether `a` is later than `b`, however they are read.
pub fn is_later(a: &str, b: &str) -> bool {
    order(&a.to_lowercase(), &b.to_lowercase()) == Some(Ordering::Greater)
}

/// Whether `text` has the digits for a date and a time, in any language.
pub fn could_be_a_time(text: &str) -> bool {
    regex!(r"(?:\d\D*){7}").is_match(text) && regex!(r"\d\D+\d").is_match(text)
}

fn order(a: &str, b: &str) -> Option<Ordering> {
    let ((a, a_minute), (b, b_minute)) = (split(a)?, split(b)?);
    if a == b {
        return Some(a_minute?.cmp(&b_minute?));
    }
    // Both are written in one way, so a reading that does not fit both is not the one.
    let readings = dates(a).into_iter().zip(dates(b));
    let mut orders = readings.filter_map(|(a, b)| Some(a?.cmp(&b?)));
    let first = orders.next()?;
    orders.all(|other| other == first).then_some(first)
}

/// The day as it is written, and the minute of that day if it is certain.
fn split(time: &str) -> Option<(&str, Option<u32>)> {
    let clock = regex!(r"^(.*\D)([0-9]{1,2})(?:[:._]|\s?h\s?)?([0-9]{2})(\D*)$");
    let [day, hour, minute, after] = clock.captures(time)?.extract().1;
    let (hour, minute): (u32, u32) = (hour.parse().ok()?, minute.parse().ok()?);
    let hour = match &*after.replace(|c: char| !c.is_alphabetic(), "") {
        "am" => Some(hour % 12),
        "pm" => Some(hour % 12 + 12),
        // An unknown word before the clock may say "afternoon", in which 12 comes before 1.
        "" | "h" | "uhr" | "uur" => Some(hour).filter(|&hour| hour != 12 || is_understood(day)),
        _ => None,
    };
    Some((day, hour.map(|hour| 60 * hour + minute)))
}

fn is_understood(day: &str) -> bool {
    words(day).all(|word| word == "de" || month(word).is_some())
}

/// The date if the day is written before the month, and if after.
fn dates(day: &str) -> [Option<Date>; 2] {
    let numbers = regex!("[0-9]+").find_iter(day);
    let numbers: Vec<u32> = numbers.flat_map(|found| found.as_str().parse()).collect();
    let months: Vec<u32> = words(day).filter_map(month).collect();
    let dates = match (&numbers[..], &months[..]) {
        (&[year @ 1000..=9999, day] | &[day, year @ 1000..=9999], &[month]) => {
            [(year, month, day); 2]
        }
        (&[year @ 1000..=9999, month, day], []) => [(year, month, day); 2],
        (&[first, second, year @ 1000..=9999], []) => {
            [(year, second, first), (year, first, second)]
        }
        _ => return [None; 2],
    };
    dates.map(|date| Some(date).filter(|date| matches!(date, (_, 1..=12, 1..=31))))
}

fn words(day: &str) -> impl Iterator<Item = &str> {
    regex!(r"[\pL\pM]+").find_iter(day).map(|it| it.as_str())
}

/// The one month that `word` names or is short for.
fn month(word: &str) -> Option<u32> {
    let fits = |names: &str| word.len() >= 3 && names.split(' ').any(|it| it.starts_with(word));
    let mut found = (1..).zip(MONTHS).filter(|(_, names)| fits(names));
    let (number, _) = found.next()?;
    found.next().is_none().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_later_time_is_found_where_every_reading_agrees() {
        for (earlier, later) in [
            ("Mar 1, 2025 900 AM", "Mar 1, 2025 1000 AM"),
            ("Mar 1, 2025 1159 AM", "Mar 1, 2025 100 PM"),
            ("Mar 1, 2025 1205 AM", "Mar 1, 2025 100 AM"),
            ("Mar 1, 2025 1205 PM", "Mar 1, 2025 1:00\u{202f}PM"),
            ("Mar 9, 2025 900 PM", "Mar 10, 2025 800 AM"),
            ("Mar 31, 2025 900 AM", "Apr 1, 2025 0900 AM"),
            ("Dec 31, 2024 900 AM", "Jan 1, 2025 900 AM"),
            ("30 juin 2025 9 h 05", "1 juil. 2025 8 h 05"),
            ("1 févr. 2025 9 h 05", "1 févr. 2025 12 h 05"),
            ("1 de ene de 2025 1100 a. m.", "1 de ene de 2025 100 p. m."),
            ("31 maart 2025 2300", "1 mei 2025 0100"),
            ("2025年3月9日 下午900", "2025年3月10日 上午800"),
            ("01-03-2025 900", "02-03-2025 800"),
            ("13-02-2025 900", "01-03-2025 800"),
            ("02-13-2025 900", "03-01-2025 800"),
            ("1 Şub 2025 900", "1 Şub 2025 1000"),
        ] {
            assert!(
                could_be_a_time(earlier) && could_be_a_time(later),
                "{later}"
            );
            assert!(is_later(later, earlier), "{later}");
            assert!(!is_later(earlier, later), "{later}");
        }
    }

    #[test]
    fn otherwise_neither_is() {
        for (a, b) in [
            ("02-03-2025 900", "03-02-2025 900"),
            ("01-02-25 900", "02-01-25 900"),
            ("28 Oca 2025 900", "1 Şub 2025 900"),
            ("30 jui 2025 900", "1 jui 2025 900"),
            ("1 Mar 2025 900 ÖÖ", "1 Mar 2025 800 ÖS"),
            ("2025年3月1日 上午900", "2025年3月1日 下午800"),
            ("2025年3月1日 下午1200", "2025年3月1日 下午100"),
            ("99999999999999999999 1 2025 900", "1 1 2025 900"),
        ] {
            assert!(!is_later(a, b) && !is_later(b, a), "{a}");
        }
    }
}
