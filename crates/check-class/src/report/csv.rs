//! `grades.csv` and `checks.csv`: a row for each student.

use anyhow::Result;

use super::class::{Class, StudentRow};
use crate::sheet::{Style, as_text};

pub fn grades(class: &Class) -> Result<Vec<u8>> {
    let titles = ["late", "status", "score", "max_score", "first_fault"];
    table(class, titles.map(String::from).into(), |row| {
        let late = row.student.is_late.map(|it| if it { "yes" } else { "no" });
        let score = row.findings.score().map(|it| it.to_string());
        vec![
            late.unwrap_or_default().into(),
            row.verdict().key.into(),
            score.unwrap_or_default(),
            class.max_score.to_string(),
            as_text(&row.first_fault()),
        ]
    })
}

/// A check that has no result yet has an empty cell.
pub fn checks(class: &Class) -> Result<Vec<u8>> {
    let ids = || class.checks.iter().map(|(id, _)| id);
    table(class, ids().map(|id| as_text(id)).collect(), |row| {
        let cell = |id: &String| {
            let check = row.findings.checks.iter().find(|check| check.id == *id)?;
            Some(row.findings.points_of(check)?.to_string())
        };
        ids().map(|id| cell(id).unwrap_or_default()).collect()
    })
}

fn table(
    class: &Class,
    titles: Vec<String>,
    cells: impl Fn(&StudentRow) -> Vec<String>,
) -> Result<Vec<u8>> {
    let mut rows = vec![[vec!["student".into(), "id".into()], titles].concat()];
    let row = |row: &StudentRow| [vec![as_text(&row.name), as_text(&row.id)], cells(row)].concat();
    rows.extend(class.rows.iter().map(row));
    Style::OWN.file(&rows)
}
