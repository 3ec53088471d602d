//! Fills in a copy of a course system's own export.
//!
//! A file for each system knows its `layout`, and which of its rows a graded student may be. The
//! rules that keep a grade from the wrong student are here, once.

mod blackboard;
mod canvas;
mod layout;
mod moodle;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use check_download::{Identity, System};
use check_model::findings::Points;
use check_util::sanitize;
use layout::{Fit, Layout, Person, names_agree, number};
use lazy_regex::regex;

use crate::report::class::{Class, StudentRow};
use crate::sheet::{Sheet, as_text};

pub struct Gradebook {
    sheet: Sheet,
    layout: Layout,
    most: Points,
    has_decimal_comma: bool,
}

/// The graded students who could be one person of the export.
type Claims<'c> = Vec<(&'c StudentRow, Fit)>;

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
        let sheet = Sheet::read(path, "a row of titles, as a gradebook's export does", &[])?;
        let name = &sheet.name;
        let layout = if blackboard::is_export(&sheet) {
            blackboard::layout(&sheet, column)?
        } else if canvas::is_export(&sheet) {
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
            students.iter().any(|who| layout.can_match(who)),
            "{name} is from {system:?}, and the submissions are not, so their students cannot be matched"
        );
        let Some(most) = number(&layout.most).filter(|most| *most > Points::ZERO) else {
            bail!(
                "{name} gives \"{}\" as the most points, so the scores cannot be scaled to it",
                layout.most
            );
        };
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
        let mut people = self.layout.people.iter();
        people.any(|person| person.id == id && names_agree(name, &person.name))
    }

    pub fn fill(&self, class: &Class) -> Result<Filled> {
        let (layout, sheet) = (&self.layout, &self.sheet);
        let mut notes: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        let mut note = |what: &'static str, who| notes.entry(what).or_default().push(who);
        let (claims, strangers) = self.claims(class);
        for who in strangers {
            note("Graded, but not in the export", who.to_string());
        }
        let header = layout.columns.iter().map(|at| sheet.header[*at].clone());
        let mut rows: Vec<Vec<String>> = vec![header.collect()];
        rows.extend(layout.head.iter().map(|at| self.cells(*at, |_| None)));
        let (above, mut left_out) = (rows.len(), Vec::new());
        for (person, claims) in layout.people.iter().zip(&claims) {
            let who = person.shown();
            let row = match claims[..] {
                [(row, Fit::Yes)] => row,
                [] => {
                    note("In the export, but with no submission here", who);
                    continue;
                }
                _ => {
                    let students = Vec::from_iter(claims.iter().map(|it| it.0.student.to_string()));
                    let who = format!("{who}, for {}", students.join(" or "));
                    note("Left out, since it is not sure whose work this is", who);
                    continue;
                }
            };
            match (person.left_out, row.findings.score()) {
                (Some(why), _) => {
                    note(why, who);
                    // A group's feedback reaches all of its members.
                    if person.group.is_none() || why == moodle::NOT_SUBMITTED {
                        left_out.push(row.student.clone());
                    }
                }
                (None, None) => note("Left out, since they have no final score", who),
                (None, Some(score)) => {
                    let grade = score.scaled(class.max_score, self.most);
                    let old = sheet.rows[person.row].cells[layout.grade].trim();
                    if is_a_grade(old) && Points::read(old) != Some(grade) {
                        let change = format!("{who}, from {} to {grade}", sanitize::line(old));
                        note("A grade in the export is replaced", change);
                    }
                    rows.push(self.graded(person, row, grade));
                }
            }
        }
        let sentence = |(what, who): (&str, Vec<String>)| format!("{what}: {}.", who.join("; "));
        let system = self.layout.system;
        let has_tabs = system == System::Blackboard && self.sheet.style.separator == b'\t';
        Ok(Filled {
            name: NAMES[usize::from(has_tabs)],
            left_out,
            advice: (system == System::Moodle).then_some(moodle::ADVICE),
            file: self.sheet.style.file(&rows)?,
            grades: rows.len() - above,
            notes: notes.into_iter().map(sentence).collect(),
        })
    }

    /// For each person, the students who fit them at all. Those who fit nobody come second.
    fn claims<'c>(&self, class: &'c Class) -> (Vec<Claims<'c>>, Vec<&'c Identity>) {
        let people = &self.layout.people;
        let (mut claims, mut strangers) = (vec![Vec::new(); people.len()], Vec::new());
        for row in &class.rows {
            let fits = Vec::from_iter(people.iter().map(|it| self.layout.fit(it, &row.student)));
            let best = fits.iter().copied().max().filter(|best| *best != Fit::No);
            let places = Vec::from_iter((0..people.len()).filter(|at| Some(fits[*at]) == best));
            let [first, rest @ ..] = &places[..] else {
                strangers.push(&row.student);
                continue;
            };
            // Only the members of one group share a grade.
            let group = &people[*first].group;
            let is_in_group = |at: &usize| group.is_some() && people[*at].group == *group;
            let is_one = rest.iter().all(is_in_group);
            for at in &places {
                claims[*at].push((row, if is_one { fits[*at] } else { Fit::Doubtful }));
            }
        }
        (claims, strangers)
    }

    fn graded(&self, person: &Person, row: &StudentRow, grade: Points) -> Vec<String> {
        let sign = if self.has_decimal_comma { "," } else { "." };
        let old = &self.sheet.rows[person.row].cells;
        self.cells(person.row, |at| match at {
            _ if at == self.layout.grade => Some(grade.to_string().replace('.', sign)),
            _ if Some(at) == self.layout.modified => Some(moodle::now()),
            _ if Some(at) == self.layout.comment => Some(moodle::comment(&old[at], &row.feedback)),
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
        let cell = |at: &usize| new(*at).unwrap_or_else(|| old(*at));
        self.layout.columns.iter().map(cell).collect()
    }
}

impl Layout {
    /// Folders that are named by Blackboard's usernames can be matched too, and students who
    /// have an id from a system that is not known.
    fn can_match(&self, who: &Identity) -> bool {
        who.system.map_or(
            self.system == System::Blackboard || !who.id.is_empty(),
            |own| own == self.system,
        )
    }

    fn fit(&self, person: &Person, who: &Identity) -> Fit {
        match self.system {
            _ if !self.can_match(who) => Fit::No,
            System::Moodle => moodle::fit(person, who),
            System::Canvas => canvas::fit(person, who),
            _ => blackboard::fit(person, who),
        }
    }
}

/// Whether a cell holds a grade, as `B+` and `Needs Grading(4.00)` do, and `Needs Grading` does not.
fn is_a_grade(cell: &str) -> bool {
    cell.contains(char::is_numeric) || (cell.contains(char::is_alphabetic) && !cell.contains(' '))
}
