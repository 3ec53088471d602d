//! Renders every file of the results folder from the saved results and the marks.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use check_class::files::{CHECKS, FEEDBACK, FEEDBACK_ZIP, GRADES, MARKS, PAGE, SOURCES};
use check_class::gradebook::Gradebook;
use check_class::report::class::{Class, StudentRow};
use check_class::report::{csv, feedback, html};
use check_class::results::folder::{Changes, Folder};
use check_class::results::marks::Marks;
use check_class::results::{Saved, Store};
use check_download::NameReading;
use check_model::Rubric;
use check_util::sanitize;

use super::whole_class::SharedFaults;

#[derive(Default)]
pub struct Outputs {
    pub notes: Vec<String>,
    /// The files that go back to the course system, each with how many it reaches.
    uploads: Vec<(&'static str, usize)>,
    advice: Option<&'static str>,
}

pub fn class(rubric: &Rubric, saved: &[Saved], marks: &Marks) -> Class {
    let (max_score, mut taken) = (rubric.max_score(), HashSet::new());
    let shared = SharedFaults::of(rubric, saved);
    let row = |(place, saved): (usize, &Saved)| {
        let (mut findings, decision) = (
            shared.hold_for_review(saved.findings.clone()),
            marks.marking(place),
        );
        // Beside other marks, only a person can tell what a score without its checks is worth.
        let is_alone = rubric.marked_by_hand().is_empty() && decision.checks.is_empty();
        let counts = is_alone && !decision.needs_review;
        let bare_score = saved.bare_score.filter(|_| counts);
        findings.final_mark = bare_score.map(|it| it.scaled_to(max_score));
        if saved.basis.is_some() && saved.program() != decision.program {
            findings =
                findings.held_for_review("its program was named during this run, so update again");
        }
        let findings = decision.apply(rubric, findings);
        StudentRow {
            likeness: saved.work.likeness.clone(),
            earlier_work: saved.earlier_zips(),
            ..StudentRow::new(
                saved.student.clone(),
                findings.clone(),
                rubric.for_student(findings),
                &mut taken,
            )
        }
    };
    let checks = rubric.points().map(|(id, points)| (id.into(), points));
    Class {
        subject: rubric.subject.clone(),
        max_score,
        checks: checks.collect(),
        hidden: rubric.hidden.clone(),
        rows: saved.iter().enumerate().map(row).collect(),
    }
}

/// `saved` is in the order of the class.
pub fn write(
    folder: &Folder,
    class: &Class,
    saved: &[Saved],
    store: &Store,
    gradebook: Option<&Gradebook>,
) -> Result<Outputs> {
    let (draft, mut written) = (folder.draft()?, Outputs::default());
    for (row, saved) in class.rows.iter().zip(saved) {
        draft.add(&format!("{FEEDBACK}/{}", row.file), row.feedback.as_bytes())?;
        if folder.has_other_sources() {
            continue;
        }
        // One student's odd file name must not cost the class its grades.
        let copied = store.each_source(&saved.work, |path, contents| {
            draft.add(&format!("{}/{path}", row.sources()), contents)
        });
        if let Err(error) = copied {
            let who = &row.student;
            written.notes.push(format!("for {who}, {error:#}."));
        }
    }
    if folder.has_other_sources() {
        written.notes.push(format!(
            "{SOURCES} is yours, so the students' sources were not written there."
        ));
    }
    let sources = |place: usize, visit: &mut dyn FnMut(&str, &[u8])| {
        // Any failure has a note already.
        let _ = store.each_source(&saved[place].work, |path, contents| {
            visit(path, contents);
            Ok(())
        });
    };
    draft.write(PAGE, |file| html::write(class, &sources, file))?;
    draft.add(GRADES, &csv::grades(class)?)?;
    draft.add(CHECKS, &csv::checks(class)?)?;
    let mut left_out = Vec::new();
    if let Some(gradebook) = gradebook {
        let filled = gradebook.fill(class)?;
        draft.add(filled.name, &filled.file)?;
        written.uploads.push((filled.name, filled.grades));
        written.notes.extend(filled.notes);
        (left_out, written.advice) = (filled.left_out, filled.advice);
    }
    let is_in_export = |it: &NameReading| gradebook.is_some_and(|book| book.has(&it.name, &it.id));
    if let Some(zip) = feedback::zip(class, &left_out, is_in_export)? {
        draft.add(FEEDBACK_ZIP, &zip.bytes)?;
        written.uploads.push((FEEDBACK_ZIP, zip.files));
        if !zip.unreached.is_empty() {
            written.notes.push(format!(
                "{FEEDBACK_ZIP} has nothing for {}: the download does not give the ids that it needs, or not beyond doubt.",
               zip.unreached.join(", ")
            ));
        }
    }
    let changes = draft.publish()?;
    written.notes.extend(notes_on(&changes, folder.kept()));
    Ok(written)
}

fn notes_on(changes: &Changes, kept: &Path) -> Vec<String> {
    let mut notes = Vec::new();
    if !changes.kept.is_empty() {
        notes.push(format!(
            "these were changed by hand or come from an earlier version, and are now in {}: {}. \
             A score or a comment that is to stay goes in {MARKS}.",
            kept.display(),
            sanitize::clip(&changes.kept.join(", "), 1000)
        ));
    }
    let gone = |name| format!("the earlier {name} is gone, since it may be out of date.");
    notes.extend(changes.removed.iter().map(gone));
    if changes.others > 0 {
        let others = sanitize::count(changes.others, "file");
        notes.push(format!(
            "{FEEDBACK}/ also holds {others} that this run did not write."
        ));
    }
    notes
}

pub fn summary(class: &Class, written: &Outputs, out: &Path) -> String {
    let mut summary = String::new();
    for (verdict, count) in class.tally() {
        summary += &format!("{count:>5}  {}\n", verdict.label);
    }
    summary.extend(class.toolchains().map(|used| format!("Used {used}.\n")));
    let out = sanitize::escape(&out.to_string_lossy());
    summary += &format!("Wrote {GRADES}, {PAGE} and {FEEDBACK}/ in {out}\n");
    for (name, count) in &written.uploads {
        let students = sanitize::count(*count, "student");
        summary += &match count {
            0 => format!("{name} has nobody in it yet.\n"),
            _ => format!("To upload: {name}, for {students}.\n"),
        };
    }
    summary.extend(written.advice.map(|advice| format!("{advice}\n")));
    if class.rows.iter().any(|row| row.findings.score().is_none()) {
        summary += &format!(
            "{PAGE} opens with what is left to do. Fill in {MARKS}, and run this again with --update.\n"
        );
    }
    summary
}
