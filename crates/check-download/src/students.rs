//! Groups a download's entries into students, each with their latest attempt.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::Path;

use anyhow::Result;
use check_util::{interrupt, sanitize};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::entry::{Entry, escapes_folder};
use super::names::{self, Attempt, Content, Label, NameReading, System};
use super::receipt::Receipt;
use super::{archive, renames, submitters};

/// Whose work it is. Saved results hold this, so a field may only be added, with a default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// The course system's id, or nothing.
    pub id: String,
    /// `None` where the system does not say.
    pub is_late: Option<bool>,
    pub system: Option<System>,
    /// For files from Canvas.
    pub readings: Vec<NameReading>,
    /// The longer usernames that Blackboard's files may mean, where no receipt tells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_ids: Vec<String>,
    /// Whether the student is a folder of a plain download.
    pub is_folder: bool,
}

impl Identity {
    pub fn new(name: String, id: String) -> Self {
        Self {
            name,
            id,
            ..Self::default()
        }
    }

    /// What tells a student from all others.
    pub fn key(&self) -> (&str, &str) {
        (&self.name, &self.id)
    }
}

/// Hands out `records`: to each of the `class` their own, if they have one. Those that are nobody's
/// come second.
pub fn pair_students<T>(
    class: &[&Identity],
    records: Vec<T>,
    whose: impl Fn(&T) -> &Identity,
) -> (Vec<Option<T>>, Vec<T>) {
    let places = same_students(class, &Vec::from_iter(records.iter().map(whose)));
    let mut left: Vec<Option<T>> = records.into_iter().map(Some).collect();
    let own = places.into_iter().map(|it| left[it?].take()).collect();
    (own, left.into_iter().flatten().collect())
}

/// For each of `these`, the place of the same student among `those`.
///
/// One id in one course system is one student, whatever their name. Work that came by hand has no
/// id, and goes by the name. Where either would fit several, it fits nobody.
fn same_students(these: &[&Identity], those: &[&Identity]) -> Vec<Option<usize>> {
    let places: HashMap<_, usize> = those.iter().map(|who| who.key()).zip(0..).collect();
    let mut found = Vec::from_iter(these.iter().map(|who| places.get(&who.key()).copied()));
    let ways: [fn(&Identity, &Identity) -> bool; 2] = [
        |a, b| !a.id.is_empty() && a.id == b.id && a.system.is_some() && a.system == b.system,
        |a, b| (a.id.is_empty() || b.id.is_empty()) && a.name.nfc().eq(b.name.nfc()),
    ];
    for fits in ways {
        let taken: HashSet<usize> = found.iter().flatten().copied().collect();
        for (who, place) in these.iter().zip(&mut found).filter(|(_, it)| it.is_none()) {
            let fitting = Vec::from_iter((0..those.len()).filter(|at| fits(who, those[*at])));
            let rivals = |at: usize| these.iter().filter(|it| fits(it, those[at])).count();
            if let [only] = fitting[..]
                && !taken.contains(&only)
                && rivals(only) == 1
            {
                *place = Some(only);
            }
        }
    }
    found
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key() {
            (name, "") => f.write_str(&sanitize::escape(name)),
            (name, id) => f.write_str(&sanitize::escape(&format!("{name} ({id})"))),
        }
    }
}

#[derive(Default)]
pub struct Student {
    pub who: Identity,
    pub attempt: Option<Attempt>,
    /// Each entry with the student's own name for it.
    pub(super) files: Vec<(String, Entry)>,
    /// Entries that are not unpacked: typed text, links, and attempts in no clear order.
    pub(super) others: Vec<Entry>,
    /// Why there are no files, if there are none.
    pub(super) why_empty: Option<String>,
}

/// The students, by name.
pub fn group(system: Option<System>, entries: Vec<Entry>) -> Result<Vec<Student>> {
    let mut students = match system {
        Some(system) => labelled(system, entries)?,
        None => plain(entries),
    };
    students.sort_by_cached_key(|student| student.who.name.to_lowercase());
    let mut taken = HashSet::new();
    for Student { who, .. } in &mut students {
        who.system = system;
        while !taken.insert((who.name.clone(), who.id.clone())) {
            who.name += " (again)";
        }
    }
    Ok(students)
}

/// The files of the attempt that `origin` leads into, whether or not it is the latest.
pub fn attempt_at(
    origin: &Path,
    system: Option<System>,
    mut entries: Vec<Entry>,
) -> Option<Student> {
    let found = (entries.iter()).position(|entry| origin.starts_with(&entry.origin))?;
    let labels = system.map_or(Vec::new(), |system| labels(system, &entries));
    let key = |it: &Label| (it.name.clone(), it.id.clone(), it.attempt.clone());
    let Some((system, owner)) = system.zip(labels.get(found).and_then(Option::as_ref).map(key))
    else {
        return Some(of_entry(entries.swap_remove(found)));
    };
    let labelled =
        (labels.into_iter().zip(entries)).filter_map(|(label, entry)| Some((label?, entry)));
    let attempt = labelled.filter(|(label, _)| key(label) == owner);
    let mut student = Student::default();
    student.take_latest(system, attempt.collect());
    Some(student)
}

fn labels(system: System, entries: &[Entry]) -> Vec<Option<Label>> {
    system.labels(&entries.iter().map(|entry| &*entry.name).collect::<Vec<_>>())
}

/// A student who has just this entry, and is named after it.
pub fn of_entry(entry: Entry) -> Student {
    let mut student = Student::new(entry.name.clone(), String::new());
    student.who.is_folder = entry.is_folder;
    student.files.push((own_name(&entry), entry));
    student
}

/// A student's folder is the submission itself, and a file lies in it.
fn own_name(entry: &Entry) -> String {
    if entry.is_folder { "" } else { &entry.name }.into()
}

/// An entry's name without a file's ending.
pub fn stem(entry: &Entry) -> String {
    match entry.name.rsplit_once('.') {
        Some((stem, _)) if !entry.is_folder && !escapes_folder(&entry.name) => {
            archive::stem(&entry.name).unwrap_or(stem).to_owned()
        }
        _ => entry.name.clone(),
    }
}

/// One entry a student. A file's ending is no part of the name, unless it tells two apart.
fn plain(entries: Vec<Entry>) -> Vec<Student> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for entry in &entries {
        *uses.entry(stem(entry)).or_default() += 1;
    }
    let student = |entry: Entry| {
        let (name, mut student) = (stem(&entry), of_entry(entry));
        if uses[&name] == 1 {
            student.who.name = name;
        }
        student
    };
    entries.into_iter().map(student).collect()
}

fn labelled(system: System, entries: Vec<Entry>) -> Result<Vec<Student>> {
    let mut students = Vec::new();
    let mut submitters = BTreeMap::new();
    let mut owned: BTreeMap<(String, String), Vec<(Label, Entry)>> = BTreeMap::new();
    for (label, entry) in labels(system, &entries).into_iter().zip(entries) {
        match label {
            Some(label) => {
                let owner = (label.name.clone(), label.id.clone());
                owned.entry(owner).or_default().push((label, entry));
            }
            None if system.index() == Some(&entry.name) => {
                if system == System::Gradescope {
                    submitters = submitters::read(&entry)?;
                }
            }
            None => {
                let why = format!(
                    "{} is not named as {system:?} names them, so its student is unknown",
                    entry.origin
                );
                students.push(Student::without_files(entry.name, String::new(), why));
            }
        }
    }
    // Blackboard's names begin with the assignment's, as in `Lab_1_username`.
    let assignment = shared_start(owned.keys().map(|(name, _)| &**name)).len();
    for ((name, id), entries) in owned {
        interrupt::check()?;
        let mut student = match (system, submitters.remove(&name)) {
            (_, Some((name, id))) => Student::new(name, id),
            (System::Gradescope, None) => {
                let origin = &entries[0].1.origin;
                let why = format!("the export does not say who handed in {origin}");
                students.push(Student::without_files(name, id, why));
                continue;
            }
            (System::Blackboard, None) => {
                let username = &name[assignment..];
                let mut student = Student::new(username.into(), username.into());
                let cuts = name[..assignment].rmatch_indices('_').skip(1);
                student.who.other_ids = cuts.map(|(at, _)| name[at + 1..].into()).collect();
                student
            }
            _ => Student::new(name, id),
        };
        student.take_latest(system, entries);
        students.push(student);
    }
    for (folder, (name, id)) in submitters {
        let why = format!("the export lists {folder}, but does not hold it");
        students.push(Student::without_files(name, id, why));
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
    fn new(name: String, id: String) -> Self {
        Self {
            who: Identity::new(name, id),
            ..Self::default()
        }
    }

    fn without_files(name: String, id: String, why: String) -> Self {
        Self {
            why_empty: Some(why),
            ..Self::new(name, id)
        }
    }

    /// Keeps the files of the latest attempt among `entries`.
    fn take_latest(&mut self, system: System, mut entries: Vec<(Label, Entry)>) {
        let times = entries.iter().map(|(label, _)| label.attempt.clone());
        let attempts: BTreeSet<String> = times.collect();
        let is_outdated = |time: &str| attempts.iter().any(|other| system.is_later(other, time));
        let latest: Vec<&String> = attempts.iter().filter(|it| !is_outdated(it)).collect();
        let earlier = entries
            .extract_if(.., |(label, _)| !latest.contains(&&label.attempt))
            .filter(|(label, _)| label.content != Content::Receipt)
            .count();
        if latest.len() != 1 {
            self.others = entries.into_iter().map(|(_, entry)| entry).collect();
            let origins = self
                .others
                .iter()
                .map(|it| sanitize::shell_word(&it.origin));
            let origins: Vec<String> = origins.collect();
            self.why_empty = Some(format!(
                "the dates leave unclear which attempt is the latest. Download in English, or \
                 `judge` one of these:\n{}",
                origins.join("\n")
            ));
            return;
        }
        let attachment = entries.iter().filter_map(|it| it.0.attachment).max();
        let when = attachment.map_or(latest[0].clone(), |number| number.to_string());
        self.attempt = (!when.is_empty()).then_some(Attempt { system, when });
        let is_late = entries.iter().any(|(label, _)| label.is_late);
        let mut receipt = None;
        for (label, entry) in entries {
            match label.content {
                Content::File(name) if name.is_empty() => {
                    self.files.push((own_name(&entry), entry))
                }
                Content::File(name) => self.files.push((name, entry)),
                Content::Other(what) => {
                    self.why_empty = Some(format!("only {what} was handed in"));
                    self.others.push(entry);
                }
                Content::Receipt => receipt = Some(Receipt::read(&entry)),
            }
        }
        if let Some(receipt) = receipt {
            self.apply_receipt(&receipt);
            self.why_empty = Some(match earlier {
                0 => "the attempt has a receipt, which may hold typed text, but no file".into(),
                _ => "the latest attempt has no file, though an earlier one has".into(),
            });
        }
        if system == System::Canvas {
            self.who.is_late = Some(is_late);
            let entries: Vec<&str> = self.files.iter().map(|(_, entry)| &*entry.name).collect();
            self.who.readings = names::readings(&entries);
            let names: Vec<&str> = self.files.iter().map(|(name, _)| &**name).collect();
            for (original, (name, _)) in renames::undo(&names).into_iter().zip(&mut self.files) {
                *name = original;
            }
        }
    }

    fn apply_receipt(&mut self, receipt: &Receipt) {
        if let Some((name, username)) = receipt.student() {
            (self.who.name, self.who.id) = (name.into(), username.into());
            self.who.other_ids.clear();
        }
        for (name, entry) in &mut self.files {
            if let Some(original) = receipt.original_name(&entry.name) {
                *name = original.into();
            }
        }
    }
}
