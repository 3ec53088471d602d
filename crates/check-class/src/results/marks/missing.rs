//! A mark goes only when a person empties its cell. Here a sheet is refused in which one has gone
//! in any other way, or stands where it would not be read.

use anyhow::{Result, bail, ensure};
use check_model::findings::Points;
use check_util::sanitize;

use super::{BACKUP, Marks};
use crate::sheet::nearest;

impl Marks<'_> {
    /// `strays` are the filled rows that fit no student.
    pub(super) fn refuse_missing(&self, strays: &[usize]) -> Result<()> {
        let (table, name) = (&self.table, self.table.name());
        let backup = self.out.join(BACKUP);
        let copy = match backup.exists() {
            true => format!(
                ". The sheet as the last run left it is {}",
                backup.display()
            ),
            false => String::new(),
        };
        for (place, student) in self.students.iter().enumerate() {
            let Some(known) = &student.known else {
                continue;
            };
            let who = &known.student;
            let has_no_row = student.rows.is_empty() && place < self.class_size;
            if let Some(&row) = strays.first().filter(|_| has_no_row) {
                let cell = sanitize::line(table.cell(row, "student"));
                return Err(table.refusal(row, format!(
                    "no one student has the name and id of {cell}, and {who} has no row. Give them one, with their name and id as they are in grades.csv"
                )));
            }
            for column in known.filled.iter().filter(|it| self.columns.counts(it)) {
                let what = format!("{who} had something under {column}");
                ensure!(
                    table.original.is_some(),
                    "{name} is missing, and {what}. Put it back{copy}"
                );
                ensure!(
                    table.has_column(column),
                    "{name} has no column called {column}, and {what}. Give the column that title again. To drop what it holds, empty its cells{copy}"
                );
                ensure!(
                    !has_no_row,
                    "{name} has no row with the name and id of {who}, who had something under {column}. Put the row back. To drop what it holds, empty its cells{copy}"
                );
            }
        }
        Ok(())
    }

    /// Refuses a new column that holds something, and that has taken the place or nearly the title
    /// of one which we read.
    pub(super) fn refuse_mistitled(&self) -> Result<()> {
        let table = &self.table;
        let absent = Vec::from_iter(self.columns.in_use().filter(|it| !table.has_column(it)));
        let is_new = |title: &str| !self.known_titles.iter().any(|it| it == title);
        for (at, title, cell) in table.other_columns().filter(|it| is_new(it.1)) {
            let Some(cell) = cell else { continue };
            let replaced = absent.iter().find(|it| self.title_before(at) == **it);
            // As `Example 1` is short for `lab.md: Example 1`.
            let ending = format!(": {}", title.trim());
            let shortened = absent.iter().find(|it| it.ends_with(&ending));
            let meant = replaced.or(shortened).copied().or(nearest(title, &absent));
            let could_hold =
                |meant: &&str| !self.columns.takes_points(meant) || Points::read(cell).is_some();
            if let Some(meant) = meant.filter(could_hold) {
                bail!(
                    "{}: the column {title} would not be read. Did you mean {meant}? If the column is your own, add an empty one called {meant}",
                    table.name()
                );
            }
        }
        Ok(())
    }

    /// A column that is still empty stays new, to be looked at when it holds something.
    pub(super) fn titles_to_remember(&self) -> Vec<String> {
        let mut titles = self.table.titles().to_vec();
        for (at, ..) in self.table.other_columns().filter(|it| it.2.is_none()) {
            titles[at] = self.title_before(at).into();
        }
        titles
    }

    /// What a column was called, unless columns have come or gone.
    fn title_before(&self, at: usize) -> &str {
        match self.known_titles.len() == self.table.titles().len() {
            true => &self.known_titles[at],
            false => "",
        }
    }
}
