//! `marks.csv`: a person's marks and comments, each tied to the work and the maximum it was for.
//!
//! The sheet is read beside the ledger of the last run.
//!
//! - `table` is the file, and `columns` says which of its columns count.
//! - `rows` reads each student's `marking`, and scales a mark whose maximum has changed.
//! - `earlier` moves the marks for work that has been replaced to the column of that name.
//! - `missing` refuses a sheet that has lost a mark.

mod columns;
mod earlier;
mod marking;
mod missing;
mod rows;
mod table;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use check_download::{Identity, pair_students};
use check_model::Rubric;
use check_model::findings::Points;
use check_util::sanitize;
use columns::Columns;
pub(super) use columns::earlier_title;
pub use marking::Marking;
pub(super) use table::MarksTable;

use super::disk::write_bytes;
use super::ledger::LedgerRow;
use super::{Fingerprint, Ledger};
use crate::files::MARKS;

/// A copy of the sheet, for a person who has lost it.
const BACKUP: &str = "saved-results/marks-backup.csv";

pub struct Marks<'a> {
    out: &'a Path,
    rubric: &'a Rubric,
    table: MarksTable,
    columns: Columns,
    /// The class, in its order, and then those who have left it and may come back.
    students: Vec<StudentRows>,
    class_size: usize,
    /// As the last run saw them. There are none before the first.
    known_titles: Vec<String>,
    notes: Vec<String>,
    /// The columns in which marks were scaled, with their new maximum.
    scaled: BTreeMap<String, Points>,
}

struct StudentRows {
    /// Their places in the table. There are several where a person has copied one.
    rows: Vec<usize>,
    /// What the last run saw.
    known: Option<LedgerRow>,
    /// What this one sees.
    now: LedgerRow,
    marking: Marking,
}

impl<'a> Marks<'a> {
    /// Writes nothing, and refuses all that a person may have got wrong in the sheet.
    pub fn read(
        out: &'a Path,
        ledger: &Ledger,
        rubric: &'a Rubric,
        class: &[&Identity],
    ) -> Result<Self> {
        let manual = rubric.marked_by_hand();
        let mut table = MarksTable::open(out, &manual)?;
        table.refuse_newer_workbook(out)?;
        let new_ids = ledger.assignment.new_ids(&Fingerprint::of(rubric));
        table.retitle(&new_ids);
        let mut known = ledger.rows.clone();
        known.iter_mut().for_each(|row| row.rename_checks(&new_ids));
        let columns = Columns::new(rubric, &known);
        let others = columns.dropped().chain(["student", "id", columns.earlier]);
        table.find_columns(&Vec::from_iter(columns.in_use().chain(others)))?;

        let mut marks = Self {
            out,
            rubric,
            table,
            columns,
            students: with_known(class, known),
            class_size: class.len(),
            known_titles: ledger.titles.clone(),
            notes: Vec::new(),
            scaled: BTreeMap::new(),
        };
        let strays = marks.find_rows()?;
        marks.refuse_missing(&strays)?;
        marks.refuse_mistitled()?;
        for place in 0..marks.students.len() {
            marks.complete_row(place);
            marks.read_row(place)?;
        }
        marks.note_what_is_unused(&strays);
        Ok(marks)
    }

    /// By the student's place in the class.
    pub fn marking(&self, place: usize) -> &Marking {
        &self.students[place].marking
    }

    fn note_what_is_unused(&mut self, strays: &[usize]) {
        let table = &self.table;
        let manual = self.rubric.manual.iter().map(|it| &it.id);
        for check in manual.filter(|it| !table.has_column(it)) {
            self.notes.push(format!(
                "{MARKS} has no column for {check}. Add one, with the title {check}."
            ));
        }
        for column in &self.columns.dropped {
            let has_mark = |it: &StudentRows| it.now.marks.contains_key(column);
            if self.students.iter().any(has_mark) {
                self.notes.push(format!("the assignment no longer has the check {column}, so its column of {MARKS} is not used."));
            }
        }
        for row in strays {
            let name = sanitize::line(table.cell(*row, "student"));
            let reason = format!(
                "no student here has the name and id of {name}, so its marks are not used."
            );
            self.notes.push(table.refusal(*row, reason).to_string());
        }
    }

    /// What the instructor should hear of.
    pub fn notes(&self) -> Vec<String> {
        let scaled = self.scaled.iter().map(|(column, most)| {
            format!("{column} is now out of {most}, so the marks that {MARKS} had for it are scaled to that.")
        });
        let mut notes = Vec::from_iter(self.notes.iter().cloned().chain(scaled));
        if self.table.is_edited && self.table.original.is_some() {
            notes.push(format!(
                "{MARKS} has changed. If it is open in a spreadsheet, close it without saving."
            ));
        }
        notes
    }

    /// Writes the sheet, if it has changed, and the ledger.
    pub fn save(&self) -> Result<()> {
        let ledger_row = |StudentRows { now, marking, .. }: &StudentRows| {
            let others = [
                ("program", !marking.program.is_empty()),
                ("comment", !marking.comment.is_empty()),
                (self.columns.earlier, marking.needs_review),
            ];
            let others = others.into_iter().filter(|it| it.1).map(|it| it.0.into());
            LedgerRow {
                filled: now.marks.keys().cloned().chain(others).collect(),
                needs_review: marking.needs_review,
                ..now.clone()
            }
        };
        let mut ledger = Ledger::new(Fingerprint::of(self.rubric));
        ledger.titles = self.titles_to_remember();
        let in_sheet = self.students.iter().filter(|it| !it.rows.is_empty());
        ledger.rows = in_sheet.map(ledger_row).collect();
        let new = self.table.new_file()?;
        ledger.save(self.out, new.as_deref())?;
        let sheet = new.as_ref().or(self.table.original.as_ref());
        sheet.map_or(Ok(()), |bytes| write_bytes(&self.out.join(BACKUP), bytes))
    }
}

/// The `class`, each with their row of the ledger, and then whoever else has one.
fn with_known(class: &[&Identity], known: Vec<LedgerRow>) -> Vec<StudentRows> {
    let (known, absent) = pair_students(class, known, |it| &it.student);
    let rows = |student: Identity, known: Option<LedgerRow>| {
        let work = known.as_ref().map(|it| it.work.clone()).unwrap_or_default();
        StudentRows {
            rows: Vec::new(),
            now: LedgerRow::new(student, work),
            known,
            marking: Marking::default(),
        }
    };
    let present = (class.iter().zip(known)).map(|(who, row)| rows((*who).clone(), row));
    let absent = (absent.into_iter()).map(|row| rows(row.student.clone(), Some(row)));
    present.chain(absent).collect()
}
