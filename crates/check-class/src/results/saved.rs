//! The saved results: a JSON file for each student, and a zip of all the work that they handed in.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use check_download::{Identity, Submission};
use check_model::findings::Findings;
use lazy_regex::regex;
use serde::{Deserialize, Serialize};

use super::ledger::Mark;
use super::{Arrival, Basis, VERSION, Work, digest, move_to, work, write_whole};
use crate::files::{SAVED, file_name};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Saved {
    version: u64,
    /// The name of its file, which stays when the student's name changes.
    #[serde(skip)]
    pub(super) key: String,
    pub student: Identity,
    pub work: Work,
    /// The path of the download that the work came in.
    pub download: String,
    /// Each download that had work of theirs, whether or not it counted.
    pub arrivals: Vec<Arrival>,
    /// The digests of the work that was replaced, the oldest first.
    pub earlier_work: Vec<String>,
    /// There is none where the work is yet to be judged, or cannot be.
    pub basis: Option<Basis>,
    pub findings: Findings,
    /// A score that is known without its checks or its work.
    pub bare_score: Option<Mark>,
}

impl Saved {
    /// The file that was named as the program when it was judged, or nothing.
    pub fn program(&self) -> &str {
        self.basis.as_ref().map_or("", Basis::program)
    }

    /// The paths of the earlier work's zips, from the folder of results.
    pub fn earlier_zips(&self) -> Vec<String> {
        (self
            .earlier_work
            .iter()
            .map(|digest| format!("{SAVED}/{digest}.zip")))
        .collect()
    }

    fn all_work(&self) -> impl Iterator<Item = &String> {
        self.earlier_work.iter().chain([&self.work.digest])
    }

    /// Whether it names a file outside the folder, as none that we wrote does.
    pub(super) fn is_damaged(&self) -> bool {
        self.work
            .sources
            .iter()
            .any(|path| check_download::leaves(path))
            || !self
                .all_work()
                .all(|digest| digest.bytes().all(|it| it.is_ascii_hexdigit()))
    }
}

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// `out` is the folder of results.
    pub fn at(out: &Path) -> Self {
        Self {
            folder: out.join(SAVED),
        }
    }

    /// A result for a student who has none yet.
    pub fn new_result(&self, student: Identity, findings: Findings) -> Saved {
        let mut key = digest(format!("{}\0{}", student.name, student.id));
        // Someone else may once have had this name.
        while self.file(&key, "json").exists() {
            key = digest(key);
        }
        Saved {
            version: VERSION,
            key,
            student,
            work: Work::default(),
            download: String::new(),
            arrivals: Vec::new(),
            earlier_work: Vec::new(),
            basis: None,
            findings,
            bare_score: None,
        }
    }

    pub fn save(&self, saved: &Saved) -> Result<()> {
        write_whole(&self.file(&saved.key, "json"), |file| {
            Ok(serde_json::to_writer(file, saved)?)
        })
    }

    pub fn has_result(&self, saved: &Saved) -> bool {
        self.file(&saved.key, "json").is_file()
    }

    pub fn has_work(&self, work: &Work) -> bool {
        self.file(&work.digest, "zip").is_file()
    }

    pub fn keep(&self, work: &Work, submission: &Submission) -> Result<()> {
        match self.file(&work.digest, "zip") {
            zip if zip.is_file() => Ok(()),
            zip => write_whole(&zip, |file| work::pack(submission.folder(), file)),
        }
    }

    pub fn unpack(&self, work: &Work) -> Result<Submission> {
        check_download::unpack_whole(&self.file(&work.digest, "zip"))
    }

    /// Gives `visit` the path and the contents of each source file, if the work is still kept.
    pub fn each_source(
        &self,
        work: &Work,
        visit: impl FnMut(&str, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let zip = self.file(&work.digest, "zip");
        let visited = File::open(&zip).map_or(Ok(()), |file| work.each_source(file, visit));
        visited.with_context(|| format!("could not copy the sources from {}", zip.display()))
    }

    /// Moves to `kept` all that the `class` no longer has. Returns those of the results from
    /// `before` that have lost something.
    pub fn put_aside<'a>(
        &self,
        class: &[Saved],
        before: &'a [Saved],
        kept: &Path,
    ) -> Result<Vec<&'a Saved>> {
        let keys: HashSet<&String> = class.iter().map(|it| &it.key).collect();
        let work_of = |saved: &'_ Saved| {
            Vec::from_iter(saved.all_work().map(|it| (saved.key.clone(), it.clone())))
        };
        let owned: HashSet<(String, String)> = class.iter().flat_map(work_of).collect();
        let (mut losers, mut copied, mut names) = (Vec::new(), HashSet::new(), HashSet::new());
        for saved in before {
            let lost = work_of(saved).into_iter().filter(|it| !owned.contains(it));
            let zips = lost.map(|(_, digest)| self.file(&digest, "zip"));
            let zips: Vec<PathBuf> = zips.filter(|zip| zip.is_file()).collect();
            losers.extend((!zips.is_empty() || !keys.contains(&saved.key)).then_some(saved));
            // They are copied, since a classmate may have handed in the same files.
            for zip in zips {
                let copy = kept
                    .join("work")
                    .join(file_name(&saved.student, &mut names));
                write_whole(&copy.with_extension("zip"), |file| {
                    Ok(std::io::copy(&mut File::open(&zip)?, file).map(drop)?)
                })?;
                copied.insert(zip);
            }
        }
        let zips = owned.iter().map(|(_, digest)| self.file(digest, "zip"));
        let used: HashSet<PathBuf> = zips
            .chain(keys.iter().map(|it| self.file(it, "json")))
            .collect();
        for file in self.files().into_iter().filter(|it| !used.contains(it)) {
            match copied.contains(&file) {
                true => fs::remove_file(file)?,
                false => move_to(
                    &file,
                    &kept.join(SAVED).join(file.file_name().unwrap_or_default()),
                )?,
            }
        }
        Ok(losers)
    }

    fn file(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{name}.{ending}"))
    }

    /// The students' results and work: only files that are named as we name those.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let is_ours = |entry: &fs::DirEntry| {
            regex!(r"^[0-9a-f]{32}\.(?:json|zip)$").is_match(&entry.file_name().to_string_lossy())
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.filter(is_ours).map(|it| it.path()).collect();
        files.sort();
        files
    }
}
