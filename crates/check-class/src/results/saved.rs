//! The saved results: a JSON file for each student, and a zip of all the work that they handed in.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use check_download::{Identity, Submission, escapes_folder};
use check_languages::project::LARGEST_SOURCE;
use check_model::findings::Findings;
use lazy_regex::regex;
use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::disk::{VERSION, list, move_to, write_whole};
use super::ledger::Mark;
use super::{Arrival, Basis, Work, work};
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
        let path = |digest| format!("{SAVED}/{digest}.zip");
        self.earlier_work.iter().map(path).collect()
    }

    fn all_work(&self) -> impl Iterator<Item = &String> {
        self.earlier_work.iter().chain([&self.work.digest])
    }

    /// Whether it names a file outside the folder, as none that we wrote does.
    pub(super) fn is_damaged(&self) -> bool {
        let is_digest = |text: &String| text.bytes().all(|it| it.is_ascii_hexdigit());
        self.work.sources.iter().any(|path| escapes_folder(path)) || !self.all_work().all(is_digest)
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
        mut visit: impl FnMut(&str, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let zip = self.file(&work.digest, "zip");
        let Ok(file) = File::open(&zip) else {
            return Ok(());
        };
        let attempt = || {
            let mut zip = zip::ZipArchive::new(file)?;
            for path in &work.sources {
                let mut contents = Vec::new();
                let mut source = zip.by_name(path)?.take(LARGEST_SOURCE);
                source.read_to_end(&mut contents)?;
                visit(path, &contents)?;
            }
            anyhow::Ok(())
        };
        attempt().with_context(|| format!("could not copy the sources from {}", zip.display()))
    }

    /// Moves to `kept` all that the `class` no longer has. Returns those of the results from
    /// `before` that have lost something.
    pub fn put_aside<'a>(
        &self,
        class: &[Saved],
        before: &'a [Saved],
        kept: &Path,
    ) -> Result<Vec<&'a Saved>> {
        let (mut owned, mut used) = (HashSet::new(), HashSet::new());
        for saved in class {
            owned.extend(saved.all_work().map(|work| (&saved.key, work)));
            used.extend(saved.all_work().map(|work| self.file(work, "zip")));
            used.insert(self.file(&saved.key, "json"));
        }
        let (mut losers, mut copied, mut names) = (Vec::new(), HashSet::new(), HashSet::new());
        for saved in before {
            let is_lost = |work: &&String| !owned.contains(&(&saved.key, *work));
            let lost = saved.all_work().filter(is_lost);
            let zips = lost.map(|work| self.file(work, "zip"));
            let zips: Vec<PathBuf> = zips.filter(|zip| zip.is_file()).collect();
            let has_left = !used.contains(&self.file(&saved.key, "json"));
            losers.extend((has_left || !zips.is_empty()).then_some(saved));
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
        for file in self.files().into_iter().filter(|it| !used.contains(it)) {
            let name = file.file_name().unwrap_or_default();
            match copied.contains(&file) {
                true => fs::remove_file(file)?,
                false => move_to(&file, &kept.join(SAVED).join(name))?,
            }
        }
        Ok(losers)
    }

    fn file(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{name}.{ending}"))
    }

    /// The students' results and work: only files that are named as we name those.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut names = list(&self.folder);
        names.retain(|name| regex!(r"^[0-9a-f]{32}\.(?:json|zip)$").is_match(name));
        names.sort();
        names.iter().map(|name| self.folder.join(name)).collect()
    }
}
