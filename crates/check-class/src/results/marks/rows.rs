//! Finds each student's rows in the sheet, and reads their marks.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use check_model::findings::Points;
use check_util::sanitize;
use lazy_regex::regex;

use super::{Marking, Marks, StudentRows};
use crate::results::ledger::Mark;
use crate::sheet::as_text;

impl Marks<'_> {
    /// Gives each row to its student, who may be there under their former name. Returns the filled
    /// rows that fit nobody.
    pub(super) fn find_rows(&mut self) -> Result<Vec<usize>> {
        let (mut names, mut places) = (Vec::new(), Vec::new());
        for (place, StudentRows { known, now, .. }) in self.students.iter().enumerate() {
            let former = known.as_ref().map(|it| &it.student);
            names.push(&now.student);
            names.extend(former.filter(|it| it.key() != now.student.key()));
            places.resize(names.len(), place);
        }
        let mut strays = Vec::new();
        for (row, owner) in self.table.owners(&names)?.into_iter().enumerate() {
            let is_filled = |column| !self.table.cell(row, column).is_empty();
            match owner {
                Some(name) => self.students[places[name]].rows.push(row),
                None if self.columns.in_use().any(is_filled) => strays.push(row),
                None => {}
            }
        }
        Ok(strays)
    }

    /// Sees to it that a student of the class has a row, under the name that they have now.
    pub(super) fn complete_row(&mut self, place: usize) {
        let student = &mut self.students[place];
        let (rows, who) = (&mut student.rows, &student.now.student);
        if rows.is_empty() && place < self.class_size {
            rows.push(self.table.add_row(who));
        }
        let Some((known, &first)) = student.known.as_ref().zip(rows.first()) else {
            return;
        };
        if known.student.key() != who.key() {
            for row in rows {
                self.table.set_student(*row, who);
            }
        }
        for (column, text) in &known.to_enter {
            if self.table.cell(first, column).is_empty() {
                self.table.set(first, column, as_text(text));
            }
        }
    }

    /// The student's rows that have something in a column, and what that is.
    pub(super) fn cell(&self, place: usize, column: &str) -> Result<(Vec<usize>, String)> {
        let (student, cell) = (&self.students[place], |row| self.table.cell(row, column));
        let rows: Vec<usize> = (student.rows.iter().copied())
            .filter(|row| !cell(*row).is_empty())
            .collect();
        let text = rows.first().map_or("", |row| cell(*row));
        if let Some(other) = rows.iter().find(|row| cell(**row) != text) {
            let who = &student.now.student;
            let reason = format!("{who} has other marks in an earlier row. Keep one of the two");
            return Err(self.table.refusal(*other, reason));
        }
        Ok((rows, text.into()))
    }

    pub(super) fn read_row(&mut self, place: usize) -> Result<()> {
        let known = self.students[place].known.clone().unwrap_or_default();
        let (mut marking, mut marks) = (Marking::default(), BTreeMap::new());
        for (column, most) in self.columns.points.clone() {
            let (rows, text) = self.cell(place, &column)?;
            let Some(&row) = rows.first() else { continue };
            let who = &self.students[place].now.student;
            let refusal = |error| format!("for {who}, {column} {error}");
            let mut mark = read_mark(&text, known.marks.get(&column), most)
                .map_err(|error| self.table.refusal(row, refusal(error)))?;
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
        for (column, mark) in &known.marks {
            if self.columns.dropped.contains(column) && !self.cell(place, column)?.1.is_empty() {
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
