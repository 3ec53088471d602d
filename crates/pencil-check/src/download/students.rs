//! Groups a download's entries into students, each with their latest attempt.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::names::{Content, Label, System};
use super::receipt::Receipt;
use super::renames;
use super::store::{self, Entry, Store};
use crate::interrupt;

#[derive(Default)]
pub struct Student {
    pub name: String,
    /// The course system's id, or nothing.
    pub id: String,
    /// `None` where the system does not say.
    pub is_late: Option<bool>,
    /// Each entry with the student's own name for it.
    pub(super) files: Vec<(String, Entry)>,
    /// Why there are no files, if there are none.
    pub(super) lack: Option<String>,
}

/// The students, by name.
pub fn group(system: Option<System>, entries: Vec<Entry>, store: &Store) -> Result<Vec<Student>> {
    let mut students = match system {
        Some(system) => labelled(system, entries, store)?,
        None => plain(entries),
    };
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    Ok(students)
}

/// One entry a student, named after it.
fn plain(entries: Vec<Entry>) -> Vec<Student> {
    let stem = |entry: &Entry| match entry.name.rsplit_once('.') {
        Some((stem, _)) if !entry.is_folder && !store::leaves(&entry.name) => stem.to_owned(),
        _ => entry.name.clone(),
    };
    let mut uses: HashMap<String, usize> = HashMap::new();
    for entry in &entries {
        *uses.entry(stem(entry)).or_default() += 1;
    }
    let student = |entry: Entry| {
        let name = Some(stem(&entry)).filter(|stem| uses[stem] == 1);
        let path = if entry.is_folder { "" } else { &entry.name };
        Student {
            name: name.unwrap_or_else(|| entry.name.clone()),
            files: vec![(path.into(), entry)],
            ..Student::default()
        }
    };
    entries.into_iter().map(student).collect()
}

fn labelled(system: System, entries: Vec<Entry>, store: &Store) -> Result<Vec<Student>> {
    let mut students = Vec::new();
    let mut owned: BTreeMap<(String, String), Vec<(Label, Entry)>> = BTreeMap::new();
    for entry in entries {
        match system.label(&entry.name) {
            Some(label) => {
                let owner = (label.name.clone(), label.id.clone());
                owned.entry(owner).or_default().push((label, entry));
            }
            None => students.push(Student {
                name: entry.name,
                lack: Some(format!(
                    "this entry is not named as {system:?} names them, so its student is unknown"
                )),
                ..Student::default()
            }),
        }
    }
    let assignment = shared_start(owned.keys().map(|(name, _)| &**name)).len();
    for ((name, id), entries) in owned {
        interrupt::check()?;
        let mut student = Student {
            name,
            id,
            ..Student::default()
        };
        if system == System::Blackboard {
            student.name.drain(..assignment);
            student.id = student.name.clone();
        }
        student.take_latest(system, entries, store);
        students.push(student);
    }
    Ok(students)
}

/// The start that all of `names` share, up to an underscore.
fn shared_start<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = names.next().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts
        .find(|start| names.clone().all(|name| name.starts_with(start)))
        .unwrap_or_default()
}

impl Student {
    fn take_latest(&mut self, system: System, mut entries: Vec<(Label, Entry)>, store: &Store) {
        let latest = entries.iter().map(|(label, _)| label.attempt.clone()).max();
        let earlier = entries
            .extract_if(.., |(label, _)| Some(&label.attempt) != latest.as_ref())
            .filter(|(label, _)| label.content != Content::Receipt)
            .count();
        let is_late = entries.iter().any(|(label, _)| label.is_late);
        let mut receipt = None;
        for (label, entry) in entries {
            match label.content {
                Content::File(name) => self.files.push((name, entry)),
                Content::Other(what) => self.lack = Some(format!("only {what} was handed in")),
                Content::Receipt => receipt = Some(Receipt::read(&entry, store)),
            }
        }
        if let Some(receipt) = receipt {
            self.go_by(&receipt);
            self.lack = Some(match earlier {
                0 => "the attempt has a receipt, which may hold typed text, but no file".into(),
                _ => "the latest attempt has no file, though an earlier one has".into(),
            });
        }
        if system == System::Canvas {
            self.is_late = Some(is_late);
            let names: Vec<&str> = self.files.iter().map(|(name, _)| &**name).collect();
            for (original, (name, _)) in renames::undo(&names).into_iter().zip(&mut self.files) {
                *name = original;
            }
        }
    }

    fn go_by(&mut self, receipt: &Receipt) {
        if let Some((name, username)) = receipt.student() {
            (self.name, self.id) = (name.into(), username.into());
        }
        for (name, entry) in &mut self.files {
            if let Some(original) = receipt.original_name(&entry.name) {
                *name = original.into();
            }
        }
    }
}
