//! Finds the student of each row of a sheet, even after a spreadsheet has altered names and ids.

use std::collections::{HashMap, HashSet};

use check_download::Identity;
use check_util::sanitize::escape;
use encoding_rs::{MACINTOSH, WINDOWS_1252};
use lazy_regex::regex;
use unicode_normalization::UnicodeNormalization;

use crate::sheet::{folded, unguarded};

/// For each row's name and id, the place of its student, if it surely has one.
///
/// A row whose name or id was altered counts only for a student who has no unaltered row.
pub fn find(rows: &[(&str, &str)], students: &[&Identity]) -> Vec<Option<usize>> {
    let as_written = |who: &&Identity| (escape(&who.name), escape(&who.id));
    let written = Vec::from_iter(students.iter().map(as_written));
    let places: HashMap<&(String, String), usize> = written.iter().zip(0..).collect();
    let as_read = |(name, id): &(&str, &str)| (unguarded(name), unguarded(id));
    let rows = Vec::from_iter(rows.iter().map(as_read));
    let exactly = |row: &(String, String)| places.get(row).copied();
    let taken: HashSet<usize> = rows.iter().filter_map(exactly).collect();
    let nearly = |(name, id): &(String, String)| {
        let (name, id) = (name.trim(), id.trim().trim_start_matches('\''));
        let fits = |(_, (own_name, own_id)): &(usize, &(String, String))| match id {
            "" => is_name(name, own_name),
            _ => is_id(id, own_id) && (is_name(name, own_name) || resembles(name, own_name)),
        };
        match written.iter().enumerate().filter(fits).collect::<Vec<_>>()[..] {
            [(place, _)] if !taken.contains(&place) => Some(place),
            _ => None,
        }
    };
    Vec::from_iter(rows.iter().map(|row| exactly(row).or_else(|| nearly(row))))
}

/// A number may have become `7.0`, and a long one `1.23457E+11` or `123457000000`.
fn is_id(cell: &str, id: &str) -> bool {
    let cell = regex!(r"^(\d+)[.,]0+$").replace(cell, "$1");
    let (cell, digits) = (cell.trim_start_matches('0'), id.trim_start_matches('0'));
    !id.is_empty() && (cell.eq_ignore_ascii_case(digits) || is_rounded(cell, digits) == Some(true))
}

fn is_rounded(cell: &str, id: &str) -> Option<bool> {
    /// A spreadsheet shows a shorter number as it is.
    const SHORTEST: usize = 6;
    let shown = regex!(r"^(\d+)(?:[.,](\d+))?(?:[eE]\+?(\d\d?))?$").captures(cell)?;
    let (whole, decimals) = (&shown[1], shown.get(2).map_or("", |it| it.as_str()));
    let power: usize = shown.get(3).map_or("0", |it| it.as_str()).parse().ok()?;
    let zeros = power.checked_sub(decimals.len())?;
    let digits = format!("{whole}{decimals}{}", "0".repeat(zeros));
    let unit = 10_u128.checked_pow((digits.len() - digits.trim_end_matches('0').len()) as u32)?;
    let (number, own): (u128, u128) = (digits.parse().ok()?, id.parse().ok()?);
    Some(id.len() >= SHORTEST && number.abs_diff(own) < unit)
}

/// Whether the cell is the name, perhaps saved in an encoding that lacks it or read in a wrong one.
fn is_name(cell: &str, name: &str) -> bool {
    let name = name.trim();
    if name.is_ascii() {
        let is_number = name.bytes().all(|it| it.is_ascii_digit());
        return cell.eq_ignore_ascii_case(name) || is_number && is_id(cell, name);
    }
    let composed: String = name.nfc().collect();
    let is_misreading = |bytes: &[u8]| cell == WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let is_unencodable = |c: char| WINDOWS_1252.encode(&c.to_string()).2;
    cell.nfc().eq(composed.chars())
        || is_misreading(name.as_bytes())
        || is_misreading(&MACINTOSH.encode(&composed).0)
        || cell.contains(char::is_alphabetic) && cell == name.replace(is_unencodable, "?")
}

/// A looser match, for a row whose id is right: any letter beyond ASCII may have become others.
fn resembles(cell: &str, name: &str) -> bool {
    let exact = format!("^{}$", regex::escape(name));
    let pattern = exact.replace(|c: char| !c.is_ascii(), "[^ ]{1,4}");
    !cell.is_empty()
        && (folded(cell) == folded(name)
            || regex::Regex::new(&pattern).is_ok_and(|it| it.is_match(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_needs_the_name_and_any_id_to_agree() {
        let class = [
            ("Ann", "007"),
            ("Ann", "8"),
            ("Łukasz Zoë", "123456789012"),
            ("Zoë", ""),
            ("=1", ""),
            ("0042", ""),
            ("李明", ""),
            ("bo", ""),
            ("Bo", ""),
        ]
        .map(|(name, id)| Identity::new(name.into(), id.into()));
        let class: Vec<&Identity> = class.iter().collect();
        for (row, place) in [
            (("Ann", "7"), Some(0)),
            (("Ann", "7.0"), Some(0)),
            ((" ann ", "'008"), Some(1)),
            (("Lukasz Zoë", "1,23457E+11"), Some(2)),
            (("Łukasz Zoë", "1.2E+11"), Some(2)),
            (("Łukasz Zoë", "123457000000"), Some(2)),
            (("Łukasz Zoë", "1.23458E+11"), None),
            (("Łukasz Zoë", "123456789013"), None),
            (("?ukasz Zoë", ""), Some(2)),
            (("ZoÃ«", ""), Some(3)),
            (("Zo‘", ""), Some(3)),
            (("Zoe\u{308}", ""), Some(3)),
            (("'=1", ""), Some(4)),
            (("42", ""), Some(5)),
            (("Bo", ""), Some(8)),
            (("BO", ""), None),
            (("Ann", ""), None),
            (("Ann", "9"), None),
            (("Bea", "8"), None),
            (("", "8"), None),
            (("Zoé", ""), None),
            (("??", ""), None),
            (("王伟", ""), None),
        ] {
            assert_eq!(find(&[row], &class), [place], "{row:?}");
        }
        assert_eq!(find(&[("ann", "8"), ("Ann", "8")], &class), [None, Some(1)]);
    }
}
