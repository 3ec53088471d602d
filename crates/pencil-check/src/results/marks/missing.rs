//! A mark goes only when a person empties its cell. Here a sheet is refused in which one has gone
//! in any other way, or stands where it would not be read.

use anyhow::{Result, bail, ensure};

use super::{BACKUP, Marks};
use crate::findings::Points;
use crate::results::Ledger;
use crate::sanitize;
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
    pub(super) fn refuse_mistitled(&self, ledger: &Ledger) -> Result<()> {
        let table = &self.table;
        let absent: Vec<&str> = self
            .columns
            .read()
            .filter(|it| !table.has_column(it))
            .collect();
        let new = table
            .other_columns()
            .filter(|(_, title, _)| !ledger.titles.iter().any(|it| it == title));
        for (at, title, cell) in new {
            let before = ledger
                .titles
                .get(at)
                .filter(|_| ledger.titles.len() == table.titles().len());
            let replaced = absent
                .iter()
                .copied()
                .find(|it| before.is_some_and(|old| old == it));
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
}

/// The one of `columns` that `title` differs from in at most one letter of four.
fn mistyped<'c>(title: &str, columns: &[&'c str]) -> Option<&'c str> {
    let likeness =
        |column: &&str| strsim::normalized_damerau_levenshtein(&folded(title), &folded(column));
    let best = columns
        .iter()
        .copied()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.filter(|it| likeness(it) >= 0.75)
}
