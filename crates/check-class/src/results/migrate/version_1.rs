//! Saved results of version 1. They have no ledger, so one is made from the sheet and the reports.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use check_download::{Attempt, Identity, System};
use check_model::findings::Points;
use check_model::{Rubric, TranscriptText};
use serde_json::{Value, json};

use super::reports::{self, Reports};
use crate::results::disk::VERSION;
use crate::results::fingerprint::TranscriptPrint;
use crate::results::ledger::{LedgerRow, Mark};
use crate::results::marks::MarksTable;
use crate::results::{Arrival, Fingerprint, Ledger, Saved};

/// One student's file, as it would be today.
pub fn upgrade(mut json: Value) -> Option<Value> {
    let student: Identity = serde_json::from_value(json["student"].clone()).ok()?;
    let arrival = |digest: &Value| {
        let mut arrival = Arrival::default();
        arrival.work.digest = digest.as_str()?.into();
        Some(arrival)
    };
    let mut arrivals = Vec::from_iter(json["replaced"].as_array()?.iter().filter_map(arrival));
    let mut last = arrival(&json["work"]["digest"])?;
    last.source.path = json["download"].as_str()?.into();
    last.system = student.system;
    last.attempt = student.readings.first().map(|it| Attempt {
        system: System::Canvas,
        when: it.attachment.clone(),
    });
    arrivals.push(last);
    let score: Option<(Points, Points)> = serde_json::from_value(json["old_score"].clone()).ok()?;
    json["bare_score"] = json!(score.map(|(points, out_of)| Mark::new(points, out_of)));
    json["arrivals"] = json!(arrivals);
    // Work that was replaced was not kept.
    json["earlier_work"] = json!([]);
    json["version"] = json!(VERSION);
    if json["basis"].is_object() {
        json["basis"]["checker"] = json!("0.1.0");
    }
    Some(json)
}

/// What the students were graded for, if any was judged.
///
/// Only a digest of each transcript was saved. So one is known by its whole text, or else by its id.
pub fn assignment(students: &[Saved], now: &Rubric) -> Option<Fingerprint> {
    let saved = students.iter().find(|it| it.basis.is_some())?;
    let basis = saved.basis.as_ref()?;
    let definition = now.definition();
    let transcripts = || definition.transcripts.iter();
    // The checks of the transcripts come last.
    let checks = &saved.findings.checks;
    let own = &checks[checks.len().saturating_sub(basis.transcript_count())..];
    let ids = own.iter().map(|check| &*check.id);
    let had = |id: &str, transcript: &TranscriptText| basis.has_transcript(id, transcript);
    let print = |id: &str| {
        let has_its_id =
            |it: &&TranscriptText| it.name == id && !ids.clone().any(|other| had(other, it));
        let same =
            (transcripts().find(|it| had(id, it))).or_else(|| transcripts().find(has_its_id));
        let mut print = same.map(TranscriptPrint::of).unwrap_or_default();
        print.id = id.into();
        print
    };
    Some(Fingerprint {
        exercise: basis.exercise().map(String::from),
        transcripts: ids.clone().map(print).collect(),
    })
}

/// Each row is about the work that was saved with it. A score is out of the maximum in
/// `grades.csv`, and any other mark is left to be read as newly typed, on today's points.
pub fn fill(
    ledger: &mut Ledger,
    out: &Path,
    students: &[Saved],
    reports: &Reports,
    now: &Rubric,
) -> Result<()> {
    if students.is_empty() {
        return Ok(());
    }
    let in_grades = || {
        let grades = reports::grades(out).ok()?;
        let maximum = |row| Points::read(&reports::cell(&grades, row, "max_score"));
        grades.rows.iter().find_map(maximum)
    };
    // The page has the same number, and nobody edits it.
    let most = reports.maximum().or_else(in_grades);
    let most = most.unwrap_or(now.max_score());
    // Where a score was carried over from before any were saved, the reports of then lie there.
    let given = Reports::read(&out.join("kept-1")).as_given();
    for saved in students {
        let student = &saved.student;
        let mut row = LedgerRow::new(student.clone(), saved.work.id());
        row.filled = applied(saved, reports.feedback(student, "").unwrap_or_default());
        let original = given.iter().find(|(who, _)| who.key() == student.key());
        if let Some((score, (_, original))) = saved.bare_score.zip(original)
            && *original != Some((score.points, score.out_of))
        {
            row.enter_score(score);
        }
        ledger.rows.push(row);
    }
    let mut table = MarksTable::open(out, &[])?;
    table.find_columns(&["student", "id", "score"])?;
    ledger.titles = table.titles().into();
    let owners = table.owners(&Vec::from_iter(students.iter().map(|it| &it.student)))?;
    for (row, owner) in owners.into_iter().enumerate() {
        let score =
            Points::read(table.cell(row, "score")).filter(|it| *it <= most && most > Points::ZERO);
        if let Some((place, score)) = owner.zip(score) {
            let marks = &mut ledger.rows[place].marks;
            marks.insert("score".into(), Mark::new(score, most));
        }
    }
    Ok(())
}

/// The columns whose marks a student's `feedback` shows.
fn applied(saved: &Saved, feedback: &str) -> BTreeSet<String> {
    let mut columns = BTreeSet::new();
    for check in &saved.findings.checks {
        if feedback.contains(&format!("  {} (set by the instructor)", check.title)) {
            columns.insert(check.id.clone());
        }
    }
    if saved.bare_score.is_none() && feedback.contains("\nThe instructor set the score: ") {
        columns.insert("score".into());
    }
    let fourth_line = feedback.lines().nth(3).unwrap_or_default();
    if fourth_line.starts_with("Comment:  ") {
        columns.insert("comment".into());
    }
    if !saved.program().is_empty() {
        columns.insert("program".into());
    }
    columns
}
