//! A mark goes only when a person empties its cell. Here a sheet is refused in which one has gone
//! in any other way, or stands where it would not be read.

use anyhow::{Result, bail, ensure};
use check_model::findings::Points;
use check_util::sanitize;

use super::{BACKUP, Marks};
use crate::sheet::folded;

impl Marks<'_> {
    /// `strays` are the filled rows that fit no student.
    pub(super) fn refuse_missing(&self, strays: &[usize]) -> Result<()> {
        let (table, backup) = (&self.table, self.out.join(BACKUP));
        let (name, mut copy) = (table.name(), String::new());
        if backup.exists() {
            copy = format!(
                ". The sheet as the last run left it is {}",
                backup.display()
            );
        }
        for (place, student) in self.students.iter().enumerate() {
            let Some(known) = &student.known else {
                continue;
            };
            let (who, has_no_row) = (
                &known.student,
                student.rows.is_empty() && place < self.class_size,
            );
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
        let absent: Vec<&str> = self
            .columns
            .read()
            .filter(|it| !table.has_column(it))
            .collect();
        let is_new = |title: &str| !self.known_titles.iter().any(|it| it == title);
        for (at, title, cell) in table.other_columns().filter(|it| is_new(it.1)) {
            let Some(cell) = cell else { continue };
            let replaced = absent
                .iter()
                .copied()
                .find(|it| self.title_before(at) == *it);
            let could_hold =
                |meant: &&str| self.columns.most(meant).is_none() || Points::read(cell).is_some();
            if let Some(meant) = replaced.or(mistyped(title, &absent)).filter(could_hold) {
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
        let is_as_wide = self.known_titles.len() == self.table.titles().len();
        if is_as_wide {
            &self.known_titles[at]
        } else {
            ""
        }
    }
}

/// The one of `columns` that `title` differs from in at most one letter of four, or that it is the
/// end of, as `Example 1` is of `lab.md: Example 1`.
fn mistyped<'c>(title: &str, columns: &[&'c str]) -> Option<&'c str> {
    let likeness =
        |column: &&str| strsim::normalized_damerau_levenshtein(&folded(title), &folded(column));
    let best = columns
        .iter()
        .copied()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let ends_in_it = columns
        .iter()
        .copied()
        .find(|it| it.ends_with(&format!(": {}", title.trim())));
    ends_in_it.or(best.filter(|it| likeness(it) >= 0.75))
}
