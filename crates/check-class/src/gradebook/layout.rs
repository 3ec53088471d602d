//! Where things are in an export, and the rules for reading one that all course systems share.

use anyhow::{Result, bail};
use check_download::System;
use check_model::findings::Points;
use check_util::sanitize;
use lazy_regex::regex;

use crate::sheet::{Sheet, folded};

/// Where things are in an export. Columns and rows go by their places in the sheet.
pub struct Layout {
    pub system: System,
    /// The columns to write back. An old export must undo no other assignment's grades.
    pub columns: Vec<usize>,
    pub id: usize,
    pub grade: usize,
    pub comment: Option<usize>,
    /// The column of the time at which the grade was given.
    pub modified: Option<usize>,
    /// The grade's maximum, as the export writes it.
    pub most: String,
    /// The rows above the students, which are written back too.
    pub head: Vec<usize>,
    pub people: Vec<Person>,
}

pub struct Person {
    pub row: usize,
    pub id: String,
    /// It is empty in blind marking.
    pub name: String,
    pub group: Option<String>,
    /// What a blind download calls everyone.
    pub alias: Option<String>,
    /// The note for a person whom the export shows to be in no state for a grade.
    pub left_out: Option<&'static str>,
}

/// How well a person of the export fits a graded student.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// The id fits, but the names disagree or one is hidden. Or the student fits others too.
    Doubtful,
    Yes,
}

impl Person {
    /// One for each row, where the name is in the columns before the `id`.
    pub fn all(sheet: &Sheet, id: usize, grade: usize) -> impl Iterator<Item = Self> {
        sheet.rows.iter().enumerate().map(move |(at, row)| Self {
            row: at,
            id: row.cells[id].trim().into(),
            name: row.cells[..id].join(", "),
            group: None,
            alias: None,
            left_out: match &*row.cells[grade].trim().to_uppercase() {
                "EX" => Some("Left out, since they are excused"),
                "N/A" => Some("Left out, since they do not have this assignment"),
                _ => None,
            },
        })
    }

    pub fn shown(&self) -> String {
        let name = match &*self.name {
            "" => "someone unnamed",
            name => name,
        };
        sanitize::escape(&format!("{name} ({})", self.id))
    }
}

/// Whether two names could be one person's. A download drops signs and may drop accented letters,
/// and an export may have the family name first.
pub fn names_agree(one: &str, other: &str) -> bool {
    let letters = |name: &str| {
        let mut letters: Vec<char> = folded(name).chars().collect();
        letters.sort_unstable();
        letters
    };
    let ascii = |name: &str| letters(&name.replace(|c: char| !c.is_ascii(), ""));
    !other.is_empty() && (letters(one) == letters(other) || letters(one) == ascii(other))
}

/// The column to fill, of `assignments`: each with its place, its title and its id.
pub fn choose_assignment(
    sheet: &Sheet,
    assignments: &[(usize, &str, &str)],
    wanted: Option<&str>,
) -> Result<usize> {
    let is_wanted = |(at, title, id): &&(usize, &str, &str)| {
        let names = [*title, *id, &*sheet.header[*at]].map(|it| it.trim().to_lowercase());
        wanted.is_none_or(|wanted| names.contains(&wanted.trim().to_lowercase()))
    };
    if let [(only, ..)] = Vec::from_iter(assignments.iter().filter(is_wanted))[..] {
        return Ok(*only);
    }
    let line = |(_, title, id): &(usize, &str, &str)| format!("\n  {} ({id})", title.trim());
    let list: String = assignments.iter().map(line).collect();
    let problem = wanted.map_or("has several assignments".into(), |it| {
        format!("does not have exactly one assignment {it}")
    });
    let name = &sheet.name;
    bail!("{name} {problem}. Pick one with --column, by its title or its id:{list}")
}

/// A maximum, which may have its thousands set apart. No course system writes three decimals that
/// end in a zero, so `1,000` is a thousand. `2.125` could be either, and is none.
pub fn number(cell: &str) -> Option<Points> {
    match regex!(r"^(\d{1,3})[.,'\s](\d{3})([.,]\d+)?$").captures(cell.trim()) {
        Some(parts) => {
            let decimals =
                (parts.get(3).map(|it| it.as_str())).or(parts[2].ends_with('0').then_some(""));
            Points::read(&[&parts[1], &parts[2], decimals?].concat())
        }
        None => Points::read(cell),
    }
}
