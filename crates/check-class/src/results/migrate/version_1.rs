//! Saved results of version 1. They have no ledger, so one is made from the sheet and the reports.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use check_download::{Attempt, Identity, System};
use check_model::findings::Points;
use check_model::{Rubric, TranscriptText};
use serde_json::{Value, json};

use super::reports::{self, Reports};
use crate::results::fingerprint::TranscriptPrint;
use crate::results::ledger::{LedgerRow, Mark};
use crate::results::marks::MarksTable;
use crate::results::{Arrival, DownloadId, Fingerprint, Ledger, Saved, VERSION, WorkId};

/// One student's file, as it would be today.
pub fn upgrade(mut json: Value) -> Option<Value> {
    let student: Identity = serde_json::from_value(json["student"].clone()).ok()?;
    let arrival = |digest: &Value| {
        let work = WorkId {
            digest: digest.as_str()?.into(),
            unopened: None,
        };
        Some(Arrival {
            work,
            ..Arrival::default()
        })
    };
    let mut arrivals: Vec<Arrival> = json["replaced"]
        .as_array()?
        .iter()
        .filter_map(arrival)
        .collect();
    let attachment = student.readings.first().map(|it| it.attachment.clone());
    arrivals.push(Arrival {
        source: DownloadId {
            path: json["download"].as_str()?.into(),
            ..DownloadId::default()
        },
        system: student.system,
        attempt: attachment.map(|when| Attempt {
            system: System::Canvas,
            when,
        }),
        ..arrival(&json["work"]["digest"])?
    });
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
    let (saved, basis) = students
        .iter()
        .find_map(|it| Some((it, it.basis.as_ref()?)))?;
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
        same.map(TranscriptPrint::of)
            .unwrap_or_default()
            .with_id(id)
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
        let mut maxima = grades
            .rows
            .iter()
            .map(|row| reports::cell(&grades, row, "max_score"));
        maxima.find_map(|it| Points::read(&it))
    };
    // The page has the same number, and nobody edits it.
    let most = reports
        .maximum()
        .or_else(in_grades)
        .unwrap_or(now.max_score());
    // Where a score was carried over from before any were saved, the reports of then lie there.
    let given = Reports::read(&out.join("kept-1")).as_given();
    for saved in students {
        let mut row = LedgerRow {
            student: saved.student.clone(),
            work: saved.work.id(),
            filled: applied(
                saved,
                reports.feedback(&saved.student, "").unwrap_or_default(),
            ),
            ..LedgerRow::default()
        };
        let original = given
            .iter()
            .find(|(who, _)| who.key() == saved.student.key());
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
            ledger.rows[place]
                .marks
                .insert("score".into(), Mark::new(score, most));
        }
    }
    Ok(())
}

/// The columns whose marks a student's `feedback` shows.
fn applied(saved: &Saved, feedback: &str) -> BTreeSet<String> {
    let is_marked = |title: &str| feedback.contains(&format!("  {title} (set by the instructor)"));
    let checks = saved
        .findings
        .checks
        .iter()
        .filter(|it| is_marked(&it.title));
    let others = [
        (
            "score",
            saved.bare_score.is_none() && feedback.contains("\nThe instructor set the score: "),
        ),
        (
            "comment",
            feedback
                .lines()
                .nth(3)
                .is_some_and(|it| it.starts_with("Comment:  ")),
        ),
        ("program", !saved.program().is_empty()),
    ];
    let others = others.into_iter().filter(|it| it.1).map(|it| it.0.into());
    checks.map(|check| check.id.clone()).chain(others).collect()
}
