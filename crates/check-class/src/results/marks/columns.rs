//! The columns of the sheet that hold what a person decided.

use std::collections::BTreeSet;

use check_model::Rubric;
use check_model::findings::Points;

use crate::files::MARK_COLUMNS;
use crate::results::ledger::LedgerRow;
use crate::sheet::folded;

pub struct Columns {
    /// `score` and the checks, each with its maximum.
    pub points: Vec<(String, Points)>,
    /// Checks that have marks, and that the assignment no longer has.
    pub dropped: BTreeSet<String>,
    pub earlier: &'static str,
}

impl Columns {
    pub fn new(rubric: &Rubric, known: &[LedgerRow]) -> Self {
        let checks = rubric.points().filter(|(id, _)| !MARK_COLUMNS.contains(id));
        let mut points = vec![("score".to_owned(), rubric.max_score())];
        points.extend(checks.map(|(id, most)| (id.into(), most)));
        let marked = known.iter().flat_map(|row| row.marks.keys());
        let dropped = marked.filter(|id| points.iter().all(|(other, _)| other != *id));
        Self {
            dropped: dropped.cloned().collect(),
            points,
            earlier: earlier_title(rubric),
        }
    }

    pub fn takes_points(&self, column: &str) -> bool {
        self.points.iter().any(|(id, _)| id == column)
    }

    /// Those that have an effect on a student's result.
    pub fn in_use(&self) -> impl Iterator<Item = &str> {
        let points = self.points.iter().map(|(id, _)| &**id);
        points.chain(["program", "comment"])
    }

    pub fn dropped(&self) -> impl Iterator<Item = &str> {
        self.dropped.iter().map(String::as_str)
    }

    pub fn counts(&self, column: &str) -> bool {
        column == self.earlier || self.in_use().any(|it| it == column)
    }
}

/// The title of the column for marks on earlier work. A check may itself be called `earlier`.
pub fn earlier_title(rubric: &Rubric) -> &'static str {
    match rubric.points().any(|(id, _)| folded(id) == "earlier") {
        true => "earlier marks",
        false => "earlier",
    }
}
