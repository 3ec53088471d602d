//! `marks.csv`: what a person decided, kept true to what it was decided about.
//!
//! The sheet is read beside the ledger of the last run. A mark whose maximum has changed is scaled,
//! and one whose work has been replaced moves to the column `earlier`. `missing` refuses a sheet
//! that has lost one. `table` is the file, and a `marking` what one row comes to.

mod marking;
mod missing;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use check_download::{Identity, pair_students};
use check_model::Rubric;
use check_model::findings::Points;
use check_util::sanitize;
use lazy_regex::regex;
pub use marking::Marking;
pub(super) use marking::earlier_title;
pub(super) use table::MarksTable;

use super::ledger::{LedgerRow, Mark};
use super::{Fingerprint, Ledger, Saved, WorkId, write_bytes};
use crate::files::{MARK_COLUMNS, MARKS};
use crate::sheet::as_text;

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

/// The columns that hold what a person decided.
struct Columns {
    /// `score` and the checks, each with its maximum.
    points: Vec<(String, Points)>,
    /// Checks that have marks, and that the assignment no longer has.
    dropped: BTreeSet<String>,
    earlier: &'static str,
}

impl Columns {
    fn new(rubric: &Rubric, known: &[LedgerRow]) -> Self {
        let checks = rubric.points().filter(|(id, _)| !MARK_COLUMNS.contains(id));
        let points = [("score", rubric.max_score())].into_iter().chain(checks);
        let mut columns = Self {
            points: points.map(|(id, most)| (id.into(), most)).collect(),
            dropped: BTreeSet::new(),
            earlier: earlier_title(rubric),
        };
        let marked = known.iter().flat_map(|row| row.marks.keys());
        columns.dropped = marked
            .filter(|id| columns.most(id).is_none())
            .cloned()
            .collect();
        columns
    }

    fn most(&self, column: &str) -> Option<Points> {
        self.points
            .iter()
            .find(|(id, _)| id == column)
            .map(|(_, most)| *most)
    }

    /// Those that have an effect.
    fn read(&self) -> impl Iterator<Item = &str> {
        self.points
            .iter()
            .map(|(id, _)| &**id)
            .chain(["program", "comment"])
    }

    fn counts(&self, column: &str) -> bool {
        column == self.earlier || self.read().any(|it| it == column)
    }
}

impl<'a> Marks<'a> {
    /// Writes nothing, and refuses all that a person may have got wrong in the sheet.
    pub fn read(
        out: &'a Path,
        ledger: &Ledger,
        rubric: &'a Rubric,
        class: &[&Identity],
    ) -> Result<Self> {
        let manual: Vec<&str> = rubric.manual.iter().map(|it| &*it.id).collect();
        let mut table = MarksTable::open(out, &manual)?;
        table.refuse_newer_workbook(out)?;
        let new_ids = ledger.assignment.new_ids(&Fingerprint::of(rubric));
        table.retitle(&new_ids);
        let known: Vec<LedgerRow> = ledger
            .rows
            .iter()
            .map(|row| with_ids(row, &new_ids))
            .collect();
        let columns = Columns::new(rubric, &known);
        let others =
            columns
                .dropped
                .iter()
                .map(|it| &**it)
                .chain(["student", "id", columns.earlier]);
        table.find_columns(&Vec::from_iter(columns.read().chain(others)))?;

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
        marks.note_what_is_unused(&strays, &manual);
        Ok(marks)
    }

    /// By the student's place in the class.
    pub fn of(&self, place: usize) -> &Marking {
        &self.students[place].marking
    }

    /// Whether the student's row is about other work than this. One that a person added, as for a
    /// student who had handed in nothing, is about no work.
    pub fn is_for_other_work(&self, place: usize, work: &WorkId) -> bool {
        match &self.students[place].known {
            Some(known) => !known.work.is_same(work),
            None => !self.known_titles.is_empty() && !WorkId::default().is_same(work),
        }
    }

    /// Gives each row to its student, who may be there under their former name. Returns the filled
    /// rows that fit nobody.
    fn find_rows(&mut self) -> Result<Vec<usize>> {
        let mut names: Vec<(&Identity, usize)> = Vec::new();
        for (place, student) in self.students.iter().enumerate() {
            let (now, former) = (
                &student.now.student,
                student.known.as_ref().map(|it| &it.student),
            );
            names.push((now, place));
            names.extend(
                former
                    .filter(|it| it.key() != now.key())
                    .map(|it| (it, place)),
            );
        }
        let owners = self
            .table
            .owners(&Vec::from_iter(names.iter().map(|it| it.0)))?;
        let owners: Vec<Option<usize>> = owners.into_iter().map(|it| Some(names[it?].1)).collect();
        let mut strays = Vec::new();
        for (row, owner) in owners.into_iter().enumerate() {
            match owner {
                Some(place) => self.students[place].rows.push(row),
                None if self
                    .columns
                    .read()
                    .all(|it| self.table.cell(row, it).is_empty()) => {}
                None => strays.push(row),
            }
        }
        Ok(strays)
    }

    /// Sees to it that a student of the class has a row, under the name that they have now.
    fn complete_row(&mut self, place: usize) {
        let StudentRows {
            rows, known, now, ..
        } = &mut self.students[place];
        if rows.is_empty() && place < self.class_size {
            rows.push(self.table.add_row(&now.student));
        }
        let Some((known, &first)) = known.as_ref().zip(rows.first()) else {
            return;
        };
        if known.student.key() != now.student.key() {
            rows.iter()
                .for_each(|row| self.table.set_student(*row, &now.student));
        }
        for (column, text) in &known.to_enter {
            if self.table.cell(first, column).is_empty() {
                self.table.set(first, column, as_text(text));
            }
        }
    }

    /// The student's rows that have something in a column, and what that is.
    fn cell(&self, place: usize, column: &str) -> Result<(Vec<usize>, String)> {
        let (student, cell) = (&self.students[place], |row| self.table.cell(row, column));
        let rows: Vec<usize> = (student.rows.iter().copied())
            .filter(|row| !cell(*row).is_empty())
            .collect();
        let text = rows.first().map_or("", |row| cell(*row));
        if let Some(other) = rows.iter().find(|row| cell(**row) != text) {
            let who = &student.now.student;
            return Err(self.table.refusal(
                *other,
                format!("{who} has other marks in an earlier row. Keep one of the two"),
            ));
        }
        Ok((rows, text.into()))
    }

    fn read_row(&mut self, place: usize) -> Result<()> {
        let known = self.students[place].known.clone().unwrap_or_default();
        let (mut marking, mut marks) = (Marking::default(), BTreeMap::new());
        for (column, most) in self.columns.points.clone() {
            let (rows, text) = self.cell(place, &column)?;
            let Some(&row) = rows.first() else { continue };
            let who = &self.students[place].now.student;
            let mut mark = read_mark(&text, known.marks.get(&column), most).map_err(|error| {
                self.table
                    .refusal(row, format!("for {who}, {column} {error}"))
            })?;
            if mark.scaled_to(most) != mark.cell {
                mark.cell = mark.scaled_to(most);
                rows.iter()
                    .for_each(|row| self.table.set_points(*row, &column, mark.cell));
                self.scaled.insert(column.clone(), most);
            }
            match &*column {
                "score" => marking.score = Some(mark.cell),
                _ => marking.checks.push((column.clone(), mark.cell)),
            }
            marks.insert(column, mark);
        }
        // These keep their share, in case their check comes back.
        for (column, mark) in known
            .marks
            .iter()
            .filter(|it| self.columns.dropped.contains(it.0))
        {
            if !self.cell(place, column)?.1.is_empty() {
                marks.insert(column.clone(), *mark);
            }
        }
        marking.program = self.cell(place, "program")?.1;
        marking.comment = self.cell(place, "comment")?.1.replace('\t', " ");
        marking.comment.retain(|c| c == '\n' || !c.is_control());
        let student = &mut self.students[place];
        let has_earlier = (student.rows.iter())
            .any(|row| !self.table.cell(*row, self.columns.earlier).is_empty());
        marking.needs_review = known.needs_review && has_earlier && !marking.has_points();
        (student.marking, student.now.marks) = (marking, marks);
        Ok(())
    }

    fn note_what_is_unused(&mut self, strays: &[usize], manual: &[&str]) {
        let table = &self.table;
        for check in manual.iter().filter(|it| !table.has_column(it)) {
            self.notes.push(format!(
                "{MARKS} has no column for {check}. Add one, with the title {check}."
            ));
        }
        for column in &self.columns.dropped {
            if self
                .students
                .iter()
                .any(|it| it.now.marks.contains_key(column))
            {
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

    /// Takes from each row what was written for other work than that which the `class` has now.
    pub fn follow_work(&mut self, class: &[Saved]) -> Result<()> {
        let mut moved = Vec::new();
        for (place, saved) in class.iter().enumerate() {
            if self.is_for_other_work(place, &saved.work.id())
                && self.move_to_earlier(place, saved.program())?
            {
                moved.push(saved.student.to_string());
            }
            self.students[place].now.work = saved.work.id();
        }
        if !moved.is_empty() {
            self.notes.push(format!(
                "these have new work, so what {MARKS} had for them is now under {}, and they need review: {}.",
                self.columns.earlier,
                moved.join(", ")
            ));
        }
        Ok(())
    }

    /// The cell under `program` stays if it is this one. Returns whether there was anything to move.
    fn move_to_earlier(&mut self, place: usize, program: &str) -> Result<bool> {
        let all = self
            .columns
            .dropped
            .iter()
            .map(|it| &**it)
            .chain(self.columns.read());
        let mut parts = Vec::new();
        for column in Vec::from_iter(all.map(String::from)) {
            let (rows, text) = self.cell(place, &column)?;
            if text.is_empty() || (column == "program" && text == program) {
                continue;
            }
            let student = &mut self.students[place];
            let mark = student.now.marks.remove(&column);
            parts.push(match mark.filter(|_| student.known.is_some()) {
                Some(mark) => format!("{column}: {} of {}", mark.points, mark.out_of),
                None => format!("{column}: {text}"),
            });
            rows.iter()
                .for_each(|row| self.table.set(*row, &column, String::new()));
        }
        if parts.is_empty() {
            return Ok(false);
        }
        let (student, earlier) = (&mut self.students[place], self.columns.earlier);
        let text = match self.table.cell(student.rows[0], earlier) {
            "" => as_text(&parts.join(", ")),
            before => format!("{before} | {}", as_text(&parts.join(", "))),
        };
        self.table.set(student.rows[0], earlier, text);
        student.marking = Marking {
            program: program.into(),
            needs_review: true,
            ..Marking::default()
        };
        Ok(true)
    }

    /// What the instructor should hear of.
    pub fn notes(&self) -> Vec<String> {
        let scaled = self.scaled.iter().map(|(column, most)| {
            format!("{column} is now out of {most}, so the marks that {MARKS} had for it are scaled to that.")
        });
        let is_rewritten = self.table.is_edited && self.table.original.is_some();
        let reopen = format!(
            "{MARKS} has changed. If it is open in a spreadsheet, close it without saving."
        );
        (self
            .notes
            .iter()
            .cloned()
            .chain(scaled)
            .chain(is_rewritten.then_some(reopen)))
        .collect()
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
        ledger.rows = self
            .students
            .iter()
            .filter(|it| !it.rows.is_empty())
            .map(ledger_row)
            .collect();
        let new = self.table.new_file()?;
        ledger.save(self.out, new.as_deref())?;
        let sheet = new.as_ref().or(self.table.original.as_ref());
        sheet.map_or(Ok(()), |bytes| write_bytes(&self.out.join(BACKUP), bytes))
    }
}

/// The `class`, each with their row of the ledger, and then whoever else has one.
fn with_known(class: &[&Identity], known: Vec<LedgerRow>) -> Vec<StudentRows> {
    let (known, absent) = pair_students(class, known, |it| &it.student);
    let rows = |student: Identity, known: Option<LedgerRow>| StudentRows {
        rows: Vec::new(),
        now: LedgerRow {
            student,
            work: known.as_ref().map(|it| it.work.clone()).unwrap_or_default(),
            ..LedgerRow::default()
        },
        known,
        marking: Marking::default(),
    };
    let present = (class.iter().zip(known)).map(|(who, row)| rows((*who).clone(), row));
    let absent = (absent.into_iter()).map(|row| rows(row.student.clone(), Some(row)));
    present.chain(absent).collect()
}

/// The row, with each check under the id that it has now.
fn with_ids(row: &LedgerRow, new_ids: &BTreeMap<String, String>) -> LedgerRow {
    let new = |id: &String| new_ids.get(id).unwrap_or(id).clone();
    LedgerRow {
        filled: row.filled.iter().map(new).collect(),
        marks: row
            .marks
            .iter()
            .map(|(id, mark)| (new(id), *mark))
            .collect(),
        ..row.clone()
    }
}

/// A cell that is as the last run saw it is the `known` mark. Any other is a new one, out of `most`.
fn read_mark(cell: &str, known: Option<&Mark>, most: Points) -> Result<Mark> {
    let shown = sanitize::line(cell);
    let points = Points::read(cell)
        .with_context(|| format!("is \"{shown}\", and must be a number from 0 to {most}"))?;
    if let Some(known) = known.filter(|it| it.cell == points) {
        return Ok(*known);
    }
    let thousands = Points::read(&cell.replace([',', '.'], "")).filter(|it| *it <= most);
    ensure!(
        thousands.is_none() || !regex!(r"^[1-9]\d*[.,]\d{3}$").is_match(cell),
        "is {shown}, which could mean two numbers. Write it without a sign for thousands"
    );
    ensure!(
        points <= most,
        "is {shown}, which is over its maximum of {most}"
    );
    Ok(Mark::new(points, most))
}
