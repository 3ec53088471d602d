//! Loads a folder of results, whichever release wrote it. No other code knows of an old format.
//!
//! `version_1` knows saved results without a ledger, and `unsaved` a folder that has only the
//! `reports`. Nothing is written here: what is loaded is saved anew as the run goes on.

mod reports;
mod unsaved;
mod version_1;

use std::path::Path;

use anyhow::{Result, bail};
use check_model::Rubric;
use reports::Reports;

use super::disk::read_json;
use super::folder::WRITTEN;
use super::{Fingerprint, Ledger, Saved, Store};
use crate::files::GRADES;

/// The ledger and the students' results. Unless `needs_all`, old grades that cannot be read are
/// passed over, to be kept as a file. `exercises` are the names of the built-in ones.
pub fn load(
    out: &Path,
    rubric: &Rubric,
    needs_all: bool,
    exercises: &[&str],
) -> Result<(Ledger, Vec<Saved>)> {
    let mut students = Vec::new();
    for file in Store::at(out).files() {
        if file.extension() == Some("json".as_ref()) {
            students.push(student(&file)?);
        }
    }
    let saved_ledger = Ledger::load(out)?;
    let has_only_reports = out.join(GRADES).exists() && !out.join(WRITTEN).exists();
    if let Some(ledger) = saved_ledger.as_ref().filter(|_| !has_only_reports) {
        return Ok((ledger.clone(), students));
    }
    let reports = Reports::read(out);
    let earlier =
        version_1::assignment(&students, rubric).or_else(|| reports.assignment(exercises));
    let mut ledger = Ledger::new(earlier.unwrap_or_else(|| Fingerprint::of(rubric)));
    version_1::fill(&mut ledger, out, &students, &reports, rubric)?;
    if has_only_reports
        && let Err(error) = unsaved::add(&mut ledger, &mut students, out, &reports, rubric)
        && needs_all
    {
        bail!("{error:#}. Mend it, or start afresh with --force");
    }
    // A run may have been killed between saving the ledger and saving the students.
    Ok((saved_ledger.unwrap_or(ledger), students))
}

fn student(file: &Path) -> Result<Saved> {
    let cure = "Delete it, and that student is judged again from the download";
    read_json(file, cure, |mut json| {
        if json["version"] == 1 {
            json = version_1::upgrade(json)?;
        }
        let mut saved: Saved = serde_json::from_value(json).ok()?;
        saved.key = file.file_stem()?.to_str()?.into();
        (!saved.is_damaged()).then_some(saved)
    })
}
