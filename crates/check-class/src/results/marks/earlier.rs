//! A mark belongs to the work that it was given for. When new work comes, it moves to `earlier`.

use anyhow::Result;

use super::{Marking, Marks};
use crate::files::MARKS;
use crate::results::{Saved, WorkId};
use crate::sheet::as_text;

impl Marks<'_> {
    /// Whether the student's row is about other work than this. One that a person added, as for a
    /// student who had handed in nothing, is about no work.
    pub fn is_for_other_work(&self, place: usize, work: &WorkId) -> bool {
        match &self.students[place].known {
            Some(known) => !known.work.is_same(work),
            None => !self.known_titles.is_empty() && !WorkId::default().is_same(work),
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
        let all = self.columns.dropped().chain(self.columns.in_use());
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
}
