//! What tells one assignment from another, whatever its files are called and after a typo is mended.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::Path;

use check_model::{Rubric, TranscriptText};
use check_util::sanitize;
use serde::{Deserialize, Serialize};

use super::digest::digest;

/// How many lines of a transcript are remembered one by one.
const LINES: usize = 1000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub exercise: Option<String>,
    pub transcripts: Vec<TranscriptPrint>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TranscriptPrint {
    /// The id of its check.
    pub id: String,
    /// The name of its file, without the folders.
    file: String,
    /// Digests: of all of it, and of each line.
    text: String,
    lines: Vec<String>,
}

impl TranscriptPrint {
    pub fn of(named: &TranscriptText) -> Self {
        let file = named.file.file_name().or(Path::new(named.name).file_name());
        let lines = named.text.lines().map(str::trim_end);
        let lines = lines.filter(|it| !it.is_empty());
        let first_lines = lines.clone().take(LINES);
        Self {
            id: sanitize::escape(named.name),
            file: file.unwrap_or_default().to_string_lossy().into(),
            text: digest(lines.flat_map(|line| [line, "\n"]).collect::<String>()),
            lines: first_lines.map(|line| digest(line)[..8].into()).collect(),
        }
    }

    /// If the two are the same transcript, how alike they are, in thousandths. They are if their
    /// text is, or if their file's name and at least half of their lines are.
    fn likeness(&self, other: &Self) -> Option<usize> {
        if self.text == other.text {
            return Some(1001);
        } else if self.file != other.file {
            return None;
        }
        let mut unmatched: Vec<&String> = other.lines.iter().collect();
        for line in &self.lines {
            if let Some(at) = unmatched.iter().position(|it| *it == line) {
                unmatched.swap_remove(at);
            }
        }
        let shared = other.lines.len() - unmatched.len();
        let longer = self.lines.len().max(other.lines.len());
        let share = (1000 * shared).checked_div(longer)?;
        (share >= 500).then_some(share)
    }
}

impl Fingerprint {
    pub fn of(rubric: &Rubric) -> Self {
        let definition = rubric.definition();
        let transcripts = definition.transcripts.iter().map(TranscriptPrint::of);
        Self {
            exercise: definition.exercise.map(String::from),
            transcripts: transcripts.collect(),
        }
    }

    pub fn is_same_assignment(&self, new: &Self) -> bool {
        let shares_one = self == new || !self.pairs(new).is_empty();
        let has_none = self.transcripts.is_empty() || new.transcripts.is_empty();
        match (&self.exercise, &new.exercise) {
            (Some(own), Some(other)) => own == other && (shares_one || has_none),
            _ => shares_one,
        }
    }

    /// The id that each transcript's column is to have under the `new` assignment. One that is gone
    /// must give up its id if another has taken that.
    pub fn new_ids(&self, new: &Self) -> BTreeMap<String, String> {
        if self == new {
            return BTreeMap::new();
        }
        let mut ids = self.pairs(new);
        for TranscriptPrint { id, .. } in &self.transcripts {
            if new.transcripts.iter().any(|other| other.id == *id) {
                ids.entry(id.clone()).or_insert(format!("{id} (removed)"));
            }
        }
        ids
    }

    /// For the id of each transcript that `new` has too, its id there.
    fn pairs(&self, new: &Self) -> BTreeMap<String, String> {
        let mut pairs = Vec::new();
        for own in &self.transcripts {
            for other in &new.transcripts {
                pairs.extend(own.likeness(other).map(|it| (it, &own.id, &other.id)));
            }
        }
        pairs.sort_by_key(|(likeness, own, other)| Reverse((*likeness, own == other)));
        let (mut ids, mut taken) = (BTreeMap::new(), HashSet::new());
        for (_, own, other) in pairs {
            if !ids.contains_key(own) && taken.insert(other) {
                ids.insert(own.clone(), other.clone());
            }
        }
        ids
    }
}

/// As in "counted, with 2 transcripts such as lab.md: Example 1".
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = sanitize::count(self.transcripts.len(), "transcript");
        let first = self.transcripts.first();
        let first = first.map(|it| format!("{count} such as {}", it.id));
        let parts: Vec<&str> = self.exercise.iter().chain(&first).map(|it| &**it).collect();
        f.write_str(&parts.join(", with "))
    }
}
