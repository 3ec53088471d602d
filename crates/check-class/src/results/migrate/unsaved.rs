//! A folder from before any results were saved: only `grades.csv`, the page and the feedback tell
//! of them. It has no marks, but a person may have changed a score in `grades.csv`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use check_download::Identity;
use check_model::Rubric;
use check_model::findings::{Incomplete, Points};
use check_util::sanitize;

use super::reports::{self, Reports};
use crate::files::file_name;
use crate::results::ledger::{LedgerRow, Mark};
use crate::results::marks::earlier_title;
use crate::results::{Ledger, Saved, Store, WorkId, roster};

const NOTE: &str = "An earlier version of pencil-check graded this work. Its feedback was:";

/// Adds each student of `grades.csv` who has no result yet. A changed score becomes a mark.
pub fn add(
    ledger: &mut Ledger,
    students: &mut Vec<Saved>,
    out: &Path,
    reports: &Reports,
    rubric: &Rubric,
) -> Result<()> {
    let (grades, given) = (reports::grades(out)?, reports.as_given());
    let cell = |row, title| reports::cell(&grades, row, title);
    let owner = |row| (cell(row, "student"), cell(row, "id"));
    let owners = Vec::from_iter(grades.rows.iter().map(owner));
    // A spreadsheet may have changed names and ids.
    let places = roster::find(
        &Vec::from_iter(owners.iter().map(|(name, id)| (&**name, &**id))),
        &Vec::from_iter(given.iter().map(|(who, _)| who)),
    );
    let (mut names, mut seen) = (HashSet::new(), HashSet::new());
    for ((row, (name, id)), place) in grades.rows.iter().zip(owners).zip(places) {
        let given = place.map(|at| &given[at]);
        let mut who = given.map_or(Identity::new(name, id), |(who, _)| who.clone());
        let late = cell(row, "late");
        who.is_late = matches!(&*late, "yes" | "no").then_some(late == "yes");
        let feedback = reports.feedback(&who, &file_name(&who, &mut names));
        // A row that the instructor added, such as an average, has no status.
        let has_no_status = grades.column("status").is_some() && cell(row, "status").is_empty();
        if (has_no_status && feedback.is_none()) || !seen.insert(who.to_string()) {
            continue;
        }
        let (score, most) = (cell(row, "score"), cell(row, "max_score"));
        let written = Points::read(&score).zip(Points::read(&most));
        let written = written.filter(|(score, most)| score <= most && *most > Points::ZERO);
        let share =
            |it: Option<(Points, Points)>| it.map(|(score, most)| score.scaled(most, 100.into()));
        let is_changed = match given {
            Some((_, original)) => written.is_none() || share(*original) != share(written),
            None => cell(row, "status") == "needs-review",
        };
        if is_changed && !score.is_empty() {
            let mut marked = LedgerRow::new(who.clone(), WorkId::default());
            if let Some((points, out_of)) = written {
                marked.enter_score(Mark::new(points, out_of));
            } else {
                marked.needs_review = true;
                let text = format!("score: {score} of {most}");
                marked.to_enter.insert(earlier_title(rubric).into(), text);
            }
            ledger.rows.retain(|other| other.student.key() != who.key());
            ledger.rows.push(marked);
        }
        if students.iter().any(|it| it.student.key() == who.key()) {
            continue;
        }

        let earlier = match &*score {
            "" => format!("no score ({})", cell(row, "first_fault")),
            _ => format!("{score} of {most}"),
        };
        let mut findings = rubric.blank().could_not_check(&format!(
            "an earlier version gave {earlier}, and kept no copy of the work. Give --update a download that has it, or fill in the score"
        ));
        if cell(row, "status") == "build-failed" && share(written) == Some(Points::ZERO) {
            let message = sanitize::block(&cell(row, "first_fault"), 1);
            findings.incomplete = Some(Incomplete::BuildFailed(message));
        }
        let quote = |text| format!("{NOTE}\n{}", sanitize::wide_block(text, 2000, 2000));
        findings.notes.extend(feedback.map(quote));
        let mut saved = Store::at(out).new_result(who, findings);
        let unchanged = written.filter(|_| !is_changed);
        saved.bare_score = unchanged.map(|(points, most)| Mark::new(points, most));
        students.push(saved);
    }
    Ok(())
}
