//! `marks.csv` as a table whose columns go by what they are for. It is the instructor's: whatever
//! we do not change in it stays as they wrote it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use check_download::Identity;
use check_model::findings::Points;
use check_util::sanitize;

use crate::files::{MARK_COLUMNS, MARKS};
use crate::results::folder::workbooks;
use crate::results::roster;
use crate::sheet::{self, Row, Sheet, as_text, folded};

pub struct MarksTable {
    path: PathBuf,
    sheet: Sheet,
    /// What each column is for: one of [`MARK_COLUMNS`], a check's id, or nothing that we know.
    uses: Vec<Option<String>>,
    /// The file as it was read, if there was one.
    pub original: Option<Vec<u8>>,
    /// Whether more has changed than that rows were added.
    pub is_edited: bool,
    has_new_rows: bool,
}

impl MarksTable {
    /// Where the folder has no sheet, it is a new one, with a column for each of the `manual` checks.
    pub fn open(out: &Path, manual: &[&str]) -> Result<Self> {
        let path = out.join(MARKS);
        // It is read before it is parsed, so that a save in between is noticed later.
        let original = fs::read(&path).ok();
        let is_new = path.symlink_metadata().is_err();
        let sheet = if is_new {
            let titles = MARK_COLUMNS.iter().chain(manual).map(|it| as_text(it));
            Sheet::new(&path, titles.collect())
        } else {
            let wanted = format!("its row of titles: {}", MARK_COLUMNS.join(","));
            Sheet::read(&path, &wanted, &["student"])?
        };
        Ok(Self {
            path,
            sheet,
            uses: Vec::new(),
            original,
            is_edited: is_new,
            has_new_rows: false,
        })
    }

    /// A spreadsheet's Save may have put the marks in a file of its own format.
    pub fn refuse_newer_workbook(&self, out: &Path) -> Result<()> {
        let changed = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        for name in workbooks(out) {
            ensure!(
                changed(&out.join(&name)) <= changed(&self.path),
                "{} is newer than {MARKS}, and only that is read. Save it as CSV, over {MARKS}, or move it away",
                out.join(name).display()
            );
        }
        Ok(())
    }

    /// Gives the column of each check that has a new id that id for its title.
    pub fn retitle(&mut self, new_ids: &BTreeMap<String, String>) {
        for title in &mut self.sheet.header {
            let old = meaning(title, new_ids.keys().map(String::as_str));
            if let Some(old) = old.filter(|old| new_ids[*old] != *old) {
                (*title, self.is_edited) = (as_text(&new_ids[old]), true);
            }
        }
    }

    /// Finds the column of each of these, if it has one.
    pub fn find_columns(&mut self, known: &[&str]) -> Result<()> {
        for title in &self.sheet.header {
            // Beside `score`, a column called `Score %` is the instructor's own.
            let is_it = |title: &str, used: &str| title.trim().eq_ignore_ascii_case(used);
            let has_better = |used: &&str| {
                !is_it(title, used) && self.sheet.header.iter().any(|other| is_it(other, used))
            };
            let used = meaning(title, known.iter().copied()).filter(|it| !has_better(it));
            let used = used.map(String::from);
            ensure!(
                used.is_none() || !self.uses.contains(&used),
                "{} has two columns called {title}. Remove one of them",
                self.sheet.name
            );
            self.uses.push(used);
        }
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    pub fn titles(&self) -> &[String] {
        &self.sheet.header
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.column(name).is_some()
    }

    /// The columns that we do not use: each with its place, its title and its first filled cell.
    pub fn other_columns(&self) -> impl Iterator<Item = (usize, &str, Option<&str>)> {
        let unused = (0..self.uses.len()).filter(|at| self.uses[*at].is_none());
        unused.map(|at| {
            let mut cells = self.sheet.rows.iter().map(|row| row.cells[at].trim());
            (at, &*self.sheet.header[at], cells.find(|it| !it.is_empty()))
        })
    }

    /// For each row, the place of its student, if it surely has one.
    pub fn owners<'s>(&'s self, students: &[&Identity]) -> Result<Vec<Option<usize>>> {
        let names: HashSet<&str> = students.iter().map(|who| &*who.name).collect();
        (self.sheet.rows.iter()).try_for_each(|row| self.check_shape(row, &names))?;
        let who = |row: &'s Row| {
            let cell = |title| self.column(title).map_or("", |at| &*row.cells[at]);
            (cell("student"), cell("id"))
        };
        let rows = self.sheet.rows.iter().map(who);
        Ok(roster::find(&Vec::from_iter(rows), students))
    }

    /// Without the spaces around it. A column that is missing has empty cells.
    pub fn cell(&self, row: usize, column: &str) -> &str {
        self.column(column)
            .map_or("", |at| self.sheet.rows[row].cells[at].trim())
    }

    /// Adds the column if it is missing.
    pub fn set(&mut self, row: usize, column: &str, text: String) {
        let at = self.column(column).unwrap_or_else(|| {
            self.uses.push(Some(column.into()));
            self.sheet.add_column(as_text(column))
        });
        (self.sheet.rows[row].cells[at], self.is_edited) = (text, true);
    }

    /// With the decimal sign of the program that saved the sheet.
    pub fn set_points(&mut self, row: usize, column: &str, points: Points) {
        let old = self.cell(row, column);
        let has_comma =
            old.contains(',') || (self.sheet.style.separator == b';' && !old.contains('.'));
        let sign = if has_comma { "," } else { "." };
        self.set(row, column, points.to_string().replace('.', sign));
    }

    pub fn set_student(&mut self, row: usize, who: &Identity) {
        for (column, text) in [("student", &who.name), ("id", &who.id)] {
            if self.has_column(column) {
                self.set(row, column, as_text(&sanitize::escape(text)));
            }
        }
    }

    pub fn add_row(&mut self, who: &Identity) -> usize {
        let (row, is_edited) = (self.sheet.add_row(), self.is_edited);
        self.set_student(row, who);
        (self.is_edited, self.has_new_rows) = (is_edited, true);
        row
    }

    pub fn refusal(&self, row: usize, reason: impl std::fmt::Display) -> Error {
        self.sheet.refusal(&self.sheet.rows[row], reason)
    }

    /// The file to write, if it has changed.
    pub fn new_file(&self) -> Result<Option<Vec<u8>>> {
        ensure!(
            fs::read(&self.path).ok() == self.original,
            "{} was saved just now. Run this again with --update",
            self.sheet.name
        );
        match self.is_edited {
            true => self.sheet.file().map(Some),
            false => (self.has_new_rows.then(|| self.sheet.file_with_added_rows())).transpose(),
        }
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.uses.iter().position(|it| it.as_deref() == Some(name))
    }

    /// Refuses the slips of a text editor, which move a mark to another column or student.
    fn check_shape(&self, row: &Row, names: &HashSet<&str>) -> Result<()> {
        let separator = char::from(self.sheet.style.separator);
        let is_row = |line: &str| {
            line.split_once(separator)
                .is_some_and(|(name, rest)| names.contains(name) && rest.contains(separator))
        };
        // A decimal comma pushes out a last cell, which may be empty.
        let is_number = |cell: &String| cell.trim().parse::<u64>().is_ok();
        let is_split = row.cells.windows(2).any(|pair| pair.iter().all(is_number));
        let surplus = &row.cells[self.sheet.header.len()..];
        let holds_rows = |cell: &String| cell.lines().skip(1).any(is_row);
        let reason = if surplus.iter().any(|it| is_split || !it.trim().is_empty()) {
            format!(
                "it has more cells than there are titles. A cell with \"{separator}\" in it needs quotes around it"
            )
        } else if row.cells.iter().any(holds_rows) {
            "a quote is not closed, so the cell takes in the next rows".into()
        } else {
            return Ok(());
        };
        Err(self.sheet.refusal(row, reason))
    }
}

/// The one of `known` that a title means, whatever its letter case and spacing.
fn meaning<'k>(title: &str, mut known: impl Iterator<Item = &'k str> + Clone) -> Option<&'k str> {
    let (exact, roughly) = (sheet::unguarded(title), folded(title));
    (known.clone().find(|it| *it == exact)).or_else(|| known.find(|it| folded(it) == roughly))
}
