//! What each mark in the sheet was given for, as of the last run: its assignment, its work and its
//! maximum.
//!
//! The sheet and the ledger must change together, even if the checker is killed. So both are
//! drafted first, and then the sheet's draft takes its place. From that one step on, the ledger's
//! draft is the ledger.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use check_download::Identity;
use check_model::findings::Points;
use serde::{Deserialize, Serialize};

use super::disk::{VERSION, move_to, read_json, write_bytes};
use super::{Fingerprint, WorkId};
use crate::files::MARKS;

const LEDGER: &str = "saved-results/marks.ledger";
const NEXT_LEDGER: &str = "saved-results/marks.ledger.next";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ledger {
    version: u64,
    pub assignment: Fingerprint,
    /// The sheet's row of titles.
    pub(super) titles: Vec<String>,
    pub(super) rows: Vec<LedgerRow>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct LedgerRow {
    pub student: Identity,
    /// The work that the reports showed, and so the work that the row is about.
    pub work: WorkId,
    /// The columns in which the row held something that counted.
    pub filled: BTreeSet<String>,
    /// By their columns.
    pub marks: BTreeMap<String, Mark>,
    /// Its marks were for earlier work, and nobody has seen to that yet.
    pub needs_review: bool,
    /// What a person wrote elsewhere, by the column in which it belongs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub to_enter: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    /// As it was given. Scaling always starts from these, so that no rounding adds up.
    pub points: Points,
    pub out_of: Points,
    /// What its cell held.
    pub cell: Points,
}

impl LedgerRow {
    pub fn new(student: Identity, work: WorkId) -> Self {
        Self {
            student,
            work,
            ..Self::default()
        }
    }

    /// Puts each check under the id that it has now.
    pub fn rename_checks(&mut self, new_ids: &BTreeMap<String, String>) {
        let new = |id: &String| new_ids.get(id).unwrap_or(id).clone();
        self.filled = self.filled.iter().map(new).collect();
        self.marks = self.marks.iter().map(|(id, it)| (new(id), *it)).collect();
    }

    /// For a score that a person gave outside the sheet.
    pub fn enter_score(&mut self, mark: Mark) {
        self.to_enter.insert("score".into(), mark.cell.to_string());
        self.marks.insert("score".into(), mark);
    }
}

impl Mark {
    pub fn new(points: Points, out_of: Points) -> Self {
        Self {
            points,
            out_of,
            cell: points,
        }
    }

    pub fn scaled_to(self, most: Points) -> Points {
        self.points.scaled(self.out_of, most).rounded()
    }
}

impl Ledger {
    pub fn new(assignment: Fingerprint) -> Self {
        Self {
            version: VERSION,
            assignment,
            titles: Vec::new(),
            rows: Vec::new(),
        }
    }

    pub(super) fn load(out: &Path) -> Result<Option<Self>> {
        let file = out.join(if has_next(out) { NEXT_LEDGER } else { LEDGER });
        let cure = "Delete it, and the marks in the sheet count for the work that is saved now";
        let read = || read_json(&file, cure, |json| serde_json::from_value(json).ok());
        file.exists().then(read).transpose()
    }

    /// Writes it if the folder has none yet.
    pub fn start(&self, out: &Path) -> Result<()> {
        match out.join(LEDGER).exists() {
            true => Ok(()),
            false => self.save(out, None),
        }
    }

    /// Replaces the folder's ledger, and in the same step its sheet, if there is a new one.
    pub(super) fn save(&self, out: &Path, new_sheet: Option<&[u8]>) -> Result<()> {
        let json = serde_json::to_vec(self)?;
        let Some(bytes) = new_sheet else {
            let is_saved = fs::read(out.join(LEDGER)).is_ok_and(|old| old == json);
            return match is_saved {
                true => Ok(()),
                false => write_bytes(&out.join(LEDGER), &json),
            };
        };
        let (sheet, draft) = sheet_and_draft(out);
        write_bytes(&draft, bytes)?;
        if let Ok(old) = sheet.metadata() {
            // Some disks have no permissions.
            let _ = fs::set_permissions(&draft, old.permissions());
        }
        write_bytes(&out.join(NEXT_LEDGER), &json)?;
        move_to(&draft, &sheet)?;
        finish_or_undo(out)
    }
}

/// Clears away the drafts of a change, whether or not it was made.
pub(super) fn finish_or_undo(out: &Path) -> Result<()> {
    if has_next(out) {
        return move_to(&out.join(NEXT_LEDGER), &out.join(LEDGER));
    }
    for draft in [out.join(NEXT_LEDGER), sheet_and_draft(out).1] {
        if draft.exists() {
            fs::remove_file(draft)?;
        }
    }
    Ok(())
}

fn has_next(out: &Path) -> bool {
    out.join(NEXT_LEDGER).exists() && !sheet_and_draft(out).1.exists()
}

/// The sheet may be a link to a shared folder.
fn sheet_and_draft(out: &Path) -> (PathBuf, PathBuf) {
    let sheet = out.join(MARKS);
    let sheet = check_util::files::real(&sheet).unwrap_or(sheet);
    let name = sheet.file_name().unwrap_or_default().display();
    let draft = sheet.with_file_name(format!(".{name}.next"));
    (sheet, draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_and_the_ledger_agree_wherever_a_change_is_cut_off() {
        let ledger = |title: &str| Ledger {
            titles: vec![title.into()],
            ..Ledger::new(Fingerprint::default())
        };
        for (steps, expected) in [(1, "old"), (2, "old"), (3, "new")] {
            let folder = tempfile::tempdir().unwrap();
            let out = folder.path();
            ledger("old").save(out, Some(b"old")).unwrap();
            let (sheet, draft) = sheet_and_draft(out);
            fs::write(&draft, "new").unwrap();
            if steps > 1 {
                let json = serde_json::to_vec(&ledger("new")).unwrap();
                fs::write(out.join(NEXT_LEDGER), json).unwrap();
            }
            if steps > 2 {
                fs::rename(&draft, &sheet).unwrap();
            }
            for _before_and_after in 0..2 {
                assert_eq!(Ledger::load(out).unwrap().unwrap().titles, [expected]);
                assert_eq!(fs::read_to_string(&sheet).unwrap(), expected);
                finish_or_undo(out).unwrap();
            }
            assert!(!draft.exists() && !out.join(NEXT_LEDGER).exists());
        }
    }
}
