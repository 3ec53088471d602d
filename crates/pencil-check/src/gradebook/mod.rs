//! Fills in a copy of a course system's own export.
//!
//! A file for each system knows its columns, and which of its rows a graded student may be. The
//! rules that keep a grade from the wrong student are here, once.

mod blackboard;
mod canvas;
mod moodle;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::download::{Identity, System};
use crate::findings::Points;
use crate::pattern::regex;
use crate::report::class::{Class, Row};
use crate::sanitize;
use crate::sheet::{Sheet, as_text, folded};

pub struct Gradebook {
    sheet: Sheet,
    layout: Layout,
    most: Points,
    has_decimal_comma: bool,
}

/// Where things are in an export. Columns and rows go by their places in the sheet.
struct Layout {
    system: System,
    /// The columns to write back. An old export must undo no other assignment's grades.
    columns: Vec<usize>,
    id: usize,
    grade: usize,
    comment: Option<usize>,
    /// The column of the time at which the grade was given.
    modified: Option<usize>,
    /// The grade's maximum, as the export writes it.
    most: String,
    /// The rows above the students, which are written back too.
    head: Vec<usize>,
    people: Vec<Person>,
}

struct Person {
    row: usize,
    id: String,
    /// It is empty in blind marking.
    name: String,
    group: Option<String>,
    /// What a blind download calls everyone.
    alias: Option<String>,
    /// The note for a person whom the export shows to be in no state for a grade.
    left_out: Option<&'static str>,
}

/// How well a person of the export fits a graded student.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    /// The id fits, but the names disagree or one is hidden. Or the student fits others too.
    Doubtful,
    Yes,
}

type Claims<'c> = Vec<(&'c Row, Fit)>;

pub struct Filled {
    /// The name under which the course system takes the file.
    pub name: &'static str,
    pub file: Vec<u8>,
    pub grades: usize,
    /// Students who are to get no feedback either.
    pub left_out: Vec<Identity>,
    pub notes: Vec<String>,
    /// What the instructor needs to know for the upload.
    pub advice: Option<&'static str>,
}

/// The names of a filled-in gradebook. Blackboard knows one with tabs by the second.
pub const NAMES: [&str; 2] = ["gradebook.csv", "gradebook.xls"];

impl Gradebook {
    /// `column` picks the assignment, by its title or its id.
    pub fn open(path: &Path, column: Option<&str>, students: &[&Identity]) -> Result<Self> {
        let sheet = Sheet::read(
            path,
            "a row of titles, as a gradebook's export does",
            |_| true,
        )?;
        let name = &sheet.name;
        let layout = if blackboard::wrote(&sheet) {
            blackboard::layout(&sheet, column)?
        } else if canvas::wrote(&sheet) {
            canvas::layout(&sheet, column)?
        } else {
            moodle::layout(&sheet, students).with_context(|| {
                format!(
                    "{name} is no export from Canvas or Blackboard with an assignment in it, and no \
                     grading worksheet from Moodle with a maximum grade and some students"
                )
            })?
        };
        let system = layout.system;
        ensure!(
            students.iter().any(|who| layout.takes(who)),
            "{name} is from {system:?}, and the submissions are not, so their students cannot be matched"
        );
        let most = number(&layout.most)
            .filter(|most| *most > Points::ZERO)
            .with_context(|| {
                format!(
                    "{name} gives \"{}\" as the most points, so the scores cannot be scaled to it",
                    layout.most
                )
            })?;
        // A maximum of `1.000` has a point where it would otherwise have a comma.
        let has_decimal_comma = regex!(r",\d\d?$|,\d{4,}$|\.\d\d0$").is_match(layout.most.trim());
        Ok(Self {
            sheet,
            layout,
            most,
            has_decimal_comma,
        })
    }

    /// Whether the export has a student of this name and id.
    pub fn has(&self, name: &str, id: &str) -> bool {
        self.layout
            .people
            .iter()
            .any(|person| person.id == id && agree(name, &person.name))
    }

    pub fn fill(&self, class: &Class) -> Result<Filled> {
        let (claims, mut notes) = self.claims(class);
        let header = self
            .layout
            .columns
            .iter()
            .map(|at| self.sheet.header[*at].clone())
            .collect();
        let head = self.layout.head.iter().map(|at| self.cells(*at, |_| None));
        let mut rows: Vec<Vec<String>> = [header].into_iter().chain(head).collect();
        let (above, mut left_out) = (rows.len(), Vec::new());
        for (person, claims) in self.layout.people.iter().zip(&claims) {
            let (who, old) = (
                person.shown(),
                self.sheet.rows[person.row].cells[self.layout.grade].trim(),
            );
            let row = match claims[..] {
                [(row, Fit::Yes)] => row,
                [] => {
                    notes.push(("In the export, but with no submission here", who));
                    continue;
                }
                _ => {
                    let students: Vec<String> = claims
                        .iter()
                        .map(|(row, _)| row.student.to_string())
                        .collect();
                    notes.push((
                        "Left out, since it is not sure whose work this is",
                        format!("{who}, for {}", students.join(" or ")),
                    ));
                    continue;
                }
            };
            let score = row.findings.score();
            match (
                person.left_out,
                score.map(|it| it.scaled(class.max_score, self.most)),
            ) {
                (Some(why), _) => {
                    notes.push((why, who));
                    // A group's feedback reaches all of its members.
                    if person.group.is_none() || why == moodle::NOT_SUBMITTED {
                        left_out.push(row.student.clone());
                    }
                }
                (None, None) => notes.push(("Left out, since they have no final score", who)),
                (None, Some(grade)) => {
                    if is_a_grade(old) && Points::read(old) != Some(grade) {
                        let old = sanitize::line(old);
                        notes.push((
                            "A grade in the export is replaced",
                            format!("{who}, from {old} to {grade}"),
                        ));
                    }
                    rows.push(self.graded(person, row, grade));
                }
            }
        }
        notes.sort_by_key(|(what, _)| *what);
        let note = |same: &[(&str, String)]| {
            let each: Vec<&str> = same.iter().map(|(_, who)| &**who).collect();
            format!("{}: {}.", same[0].0, each.join("; "))
        };
        let notes = notes.chunk_by(|a, b| a.0 == b.0).map(note).collect();
        let system = self.layout.system;
        let has_tabs = system == System::Blackboard && self.sheet.style.separator == b'\t';
        Ok(Filled {
            name: NAMES[usize::from(has_tabs)],
            left_out,
            advice: (system == System::Moodle).then_some(moodle::ADVICE),
            file: self.sheet.style.file(&rows)?,
            grades: rows.len() - above,
            notes,
        })
    }

    /// For each person, the students who fit them at all. Those who fit nobody get a note.
    fn claims<'c>(&self, class: &'c Class) -> (Vec<Claims<'c>>, Vec<(&'static str, String)>) {
        let people = &self.layout.people;
        let (mut claims, mut notes) = (vec![Vec::new(); people.len()], Vec::new());
        for row in &class.rows {
            let fits: Vec<Fit> = people
                .iter()
                .map(|person| self.layout.fit(person, &row.student))
                .collect();
            let best = fits.iter().copied().max().filter(|best| *best != Fit::No);
            let places: Vec<usize> = (0..people.len())
                .filter(|at| Some(fits[*at]) == best)
                .collect();
            let [first, rest @ ..] = &places[..] else {
                notes.push(("Graded, but not in the export", row.student.to_string()));
                continue;
            };
            // Only the members of one group share a grade.
            let group = &people[*first].group;
            let is_one = rest
                .iter()
                .all(|at| group.is_some() && people[*at].group == *group);
            for at in &places {
                claims[*at].push((row, if is_one { fits[*at] } else { Fit::Doubtful }));
            }
        }
        (claims, notes)
    }

    fn graded(&self, person: &Person, row: &Row, grade: Points) -> Vec<String> {
        let sign = if self.has_decimal_comma { "," } else { "." };
        self.cells(person.row, |at| match at {
            _ if at == self.layout.grade => Some(grade.to_string().replace('.', sign)),
            _ if Some(at) == self.layout.modified => Some(moodle::now()),
            _ if Some(at) == self.layout.comment => Some(moodle::comment(
                &self.sheet.rows[person.row].cells[at],
                &row.feedback,
            )),
            _ => None,
        })
    }

    /// A row to write back, with any `new` cells. A student may have typed the others.
    fn cells(&self, row: usize, new: impl Fn(usize) -> Option<String>) -> Vec<String> {
        let old = |at: usize| match &*self.sheet.rows[row].cells[at] {
            cell if cell == "-" || at == self.layout.id => cell.into(),
            // Moodle takes a backslash before a quote for an escape, and loses its place in the file.
            cell => regex!(r#"\\("|$)"#)
                .replace_all(&as_text(cell), r"\ $1")
                .into_owned(),
        };
        self.layout
            .columns
            .iter()
            .map(|at| new(*at).unwrap_or_else(|| old(*at)))
            .collect()
    }
}

impl Layout {
    /// Folders that are named by Blackboard's usernames can be matched too, and students who
    /// have an id from a system that is not known.
    fn takes(&self, who: &Identity) -> bool {
        who.system.map_or(
            self.system == System::Blackboard || !who.id.is_empty(),
            |own| own == self.system,
        )
    }

    fn fit(&self, person: &Person, who: &Identity) -> Fit {
        match self.system {
            _ if !self.takes(who) => Fit::No,
            System::Moodle => moodle::fit(person, who),
            System::Canvas => canvas::fit(person, who),
            _ => blackboard::fit(person, who),
        }
    }
}

impl Person {
    /// One for each row, where the name is in the columns before the `id`.
    fn all(sheet: &Sheet, id: usize, grade: usize) -> impl Iterator<Item = Self> {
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

    fn shown(&self) -> String {
        let name = if self.name.is_empty() {
            "someone unnamed"
        } else {
            &self.name
        };
        sanitize::escape(&format!("{name} ({})", self.id))
    }
}

/// Whether two names could be one person's. A download drops signs and may drop accented letters,
/// and an export may have the family name first.
fn agree(one: &str, other: &str) -> bool {
    let letters = |name: &str| {
        let mut letters: Vec<char> = folded(name).chars().collect();
        letters.sort_unstable();
        letters
    };
    let ascii = |name: &str| letters(&name.replace(|c: char| !c.is_ascii(), ""));
    !other.is_empty() && (letters(one) == letters(other) || letters(one) == ascii(other))
}

/// The column to fill, of `assignments`: each with its place, its title and its id.
fn choose(
    sheet: &Sheet,
    assignments: &[(usize, &str, &str)],
    wanted: Option<&str>,
) -> Result<usize> {
    let matching = |fits: &dyn Fn(&(usize, &str, &str)) -> bool| -> HashSet<usize> {
        assignments
            .iter()
            .filter(|it| fits(it))
            .map(|it| it.0)
            .collect()
    };
    let found = match wanted.map(str::trim) {
        None => matching(&|_| true),
        Some(wanted) => matching(&|(at, title, id)| {
            [title.trim(), id, sheet.header[*at].trim()]
                .iter()
                .any(|it| it.to_lowercase() == wanted.to_lowercase())
        }),
    };
    if let [only] = Vec::from_iter(found)[..] {
        return Ok(only);
    }
    let list: String = assignments
        .iter()
        .map(|(_, title, id)| format!("\n  {} ({id})", title.trim()))
        .collect();
    let problem = wanted.map_or("has several assignments".into(), |it| {
        format!("does not have exactly one assignment {it}")
    });
    bail!(
        "{} {problem}. Pick one with --column, by its title or its id:{list}",
        sheet.name
    )
}

/// Whether a cell holds a grade, as `B+` and `Needs Grading(4.00)` do, and `Needs Grading` does not.
fn is_a_grade(cell: &str) -> bool {
    cell.contains(char::is_numeric) || (cell.contains(char::is_alphabetic) && !cell.contains(' '))
}

/// A maximum, which may have its thousands set apart. No course system writes three decimals that
/// end in a zero, so `1,000` is a thousand. `2.125` could be either, and is none.
fn number(cell: &str) -> Option<Points> {
    match regex!(r"^(\d{1,3})[.,'\s](\d{3})([.,]\d+)?$").captures(cell.trim()) {
        Some(parts) => {
            let decimals =
                (parts.get(3).map(|it| it.as_str())).or(parts[2].ends_with('0').then_some(""));
            Points::read(&[&parts[1], &parts[2], decimals?].concat())
        }
        None => Points::read(cell),
    }
}
