//! The folder of a class's results. Nothing in it is half-written or replaced unasked, and what
//! we did not write ourselves is never lost.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use check_download::escapes_folder;
use check_run::os;
use check_util::{files, interrupt};
use lazy_regex::regex;
use tempfile::TempDir;

use super::digest::digest_of;
use super::disk::{DRAFT, list, move_to};
use super::ledger;
use crate::files::{CHECKS, FEEDBACK, FEEDBACK_ZIP, GRADES, MARKS, PAGE, SAVED, SOURCES};

/// The digest of each output as we wrote it, by its name.
pub(super) const WRITTEN: &str = "saved-results/written.json";
type Written = BTreeMap<String, String>;

/// Where earlier results wait, in the draft, until the new ones are all in place.
const EARLIER: &str = "earlier";

pub struct Folder {
    path: PathBuf,
    written: Written,
    /// The first `kept-N` that is not there yet.
    kept: PathBuf,
    /// Locked, to keep a second run out.
    lock: Option<File>,
}

/// New outputs, which are written aside first.
pub struct Draft<'a> {
    folder: &'a Folder,
    place: TempDir,
}

#[derive(Default)]
pub struct Changes {
    /// Files that were not as we had written them, and are now in [`Folder::kept`].
    pub kept: Vec<String>,
    /// Outputs of an earlier run that this one has no new version of.
    pub removed: Vec<String>,
    /// How many other files lie among the feedback.
    pub others: usize,
}

impl Folder {
    /// Writes nothing, and finds out now whatever would keep the results from being written.
    pub fn open(path: &Path, submissions: &Path, may_replace: bool) -> Result<Self> {
        let (given, path) = (path.display(), resolve(path)?);
        let submissions = (files::real(submissions))
            .with_context(|| format!("could not read {}", submissions.display()))?;
        let json = fs::read(path.join(WRITTEN)).unwrap_or_default();
        let written: Written = serde_json::from_slice(&json).unwrap_or_default();
        let sources = written.contains_key(SOURCES).then_some(SOURCES);
        for name in [FEEDBACK, SAVED].into_iter().chain(sources) {
            let own = resolve(&path.join(name))?;
            ensure!(
                !own.starts_with(&submissions) && !submissions.starts_with(&own),
                "results in {given} would lie among the submissions. Choose another --out"
            );
        }
        for name in [GRADES, PAGE, FEEDBACK] {
            let path = path.join(name);
            if path.symlink_metadata().is_ok() {
                ensure!(
                    may_replace,
                    "{} is already there. Go on from those results with --update, replace them with \
                     --force, or choose another --out",
                    path.display()
                );
                ensure!(path.is_dir() == (name == FEEDBACK), in_the_way(&path));
            }
        }
        let mut folder = Self {
            kept: next_kept(&path),
            path,
            written,
            lock: None,
        };
        if folder.path.is_dir() {
            folder.lock()?;
        }
        folder.ensure_closed()?;
        Ok(folder)
    }

    /// Fails if another program keeps us from replacing a file, as Excel does on Windows.
    pub fn ensure_closed(&self) -> Result<()> {
        let outputs = self.written.keys().filter(|it| is_output(it));
        let mut names = [MARKS].into_iter().chain(outputs.map(String::as_str));
        match names.find(|name| os::is_held_open(&self.path.join(name))) {
            Some(name) => bail!(
                "{name} is open in another program, such as Excel. Save and close it there first"
            ),
            None => Ok(()),
        }
    }

    fn lock(&mut self) -> Result<()> {
        // A killed run's children hold its lock for a moment more.
        for _ in 0..40 {
            self.lock = os::lock_folder(&self.path)?;
            if self.lock.is_some() {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        bail!("another run is writing in {}", self.path.display())
    }

    /// Makes the folder, and clears away what a killed run has left half done.
    pub fn prepare(&mut self) -> Result<()> {
        self.draft()?;
        if self.lock.is_none() {
            self.lock()?;
        }
        for folder in [self.path.clone(), self.path.join(SAVED)] {
            for name in list(&folder).into_iter().filter(|it| it.starts_with(DRAFT)) {
                let draft = folder.join(name);
                let _ = fs::remove_file(&draft).or_else(|_| fs::remove_dir_all(&draft));
            }
        }
        ledger::finish_or_undo(&self.path)
    }

    /// Moves all results and marks to a `kept-N`, and returns that.
    pub fn put_all_aside(&mut self) -> Result<PathBuf> {
        let own = [GRADES, CHECKS, PAGE, FEEDBACK, FEEDBACK_ZIP, MARKS];
        let mut names = Vec::from(own.map(String::from));
        let written = self.written.keys().cloned();
        names.extend(written.filter(|it| is_output(it) && !it.contains('/')));
        names.extend(workbooks(&self.path));
        // The saved results go last: while any mark is left, they say what it was for.
        names.push(SAVED.into());
        for name in names {
            if self.path.join(&name).symlink_metadata().is_ok() {
                move_to(&self.path.join(&name), &self.kept.join(&name))?;
            }
        }
        self.written.clear();
        Ok(std::mem::replace(&mut self.kept, next_kept(&self.path)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where this run puts what it would otherwise lose.
    pub fn kept(&self) -> &Path {
        &self.kept
    }

    /// Whether it has a `sources` that we did not make, as a folder of one's own work may.
    pub fn has_other_sources(&self) -> bool {
        !self.written.contains_key(SOURCES) && self.path.join(SOURCES).symlink_metadata().is_ok()
    }

    /// It is on the same disk, so a file moves out of it in one step.
    pub fn draft(&self) -> Result<Draft<'_>> {
        let place = fs::create_dir_all(&self.path)
            .and_then(|()| TempDir::with_prefix_in(DRAFT, &self.path))
            .with_context(|| format!("could not write in {}", self.path.display()))?;
        Ok(Draft {
            folder: self,
            place,
        })
    }
}

impl Draft<'_> {
    pub fn write(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        interrupt::check()?;
        let path = self.place.path().join(os::storable_path(name));
        let attempt = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = BufWriter::new(File::create(&path)?);
            write(&mut file)?;
            anyhow::Ok(file.flush()?)
        };
        attempt().with_context(|| format!("could not write {name}"))
    }

    pub fn add(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.write(name, |file| Ok(file.write_all(contents)?))
    }

    /// Puts all the outputs in place, or none. Each feedback file is one output, and all of the
    /// sources are one.
    pub fn publish(self) -> Result<Changes> {
        let (out, new) = (&self.folder.path, self.place.path());
        let feedback = list(&new.join(FEEDBACK));
        let mut drafted = list(new);
        drafted.retain(|name| name != FEEDBACK);
        drafted.extend(feedback.iter().map(|name| format!("{FEEDBACK}/{name}")));
        let mut now = Written::new();
        for name in drafted {
            now.insert(name.clone(), digest_of(&new.join(name))?);
        }
        let before = &self.folder.written;

        let mut changes = Changes::default();
        let is_stale = |name: &&String| !now.contains_key(*name) && is_output(name);
        let mut names = Vec::from_iter(now.keys().chain(before.keys().filter(is_stale)));
        // Every old file leaves before a new one comes, and the grades leave first and come last.
        // So even if we are killed the two are never mixed, and grades are there only with the rest.
        names.sort_by_key(|name| *name != GRADES);
        let (mut leaving, mut coming) = (Vec::new(), Vec::new());
        for name in names {
            let path = out.join(name);
            if let Ok(old) = path.symlink_metadata() {
                ensure!(!old.is_dir() || name == SOURCES, in_the_way(&path));
                let found = digest_of(&path).ok();
                if found.is_some() && found.as_ref() == now.get(name) {
                    continue;
                }
                let is_ours = found.is_some() && found.as_ref() == before.get(name);
                // The feedback of a student who has left the class cannot be written again.
                let is_feedback = name.starts_with(&format!("{FEEDBACK}/"));
                let place = match is_ours && (now.contains_key(name) || !is_feedback) {
                    true => new.join(EARLIER),
                    false => self.folder.kept.clone(),
                };
                leaving.push((path.clone(), place.join(name)));
                changes.kept.extend((!is_ours).then(|| name.clone()));
                let is_removed = !now.contains_key(name) && !is_feedback;
                changes.removed.extend(is_removed.then(|| name.clone()));
            }
            coming.extend(now.contains_key(name).then(|| (new.join(name), path)));
        }
        self.add(WRITTEN, &serde_json::to_vec(&now)?)?;
        coming.push((new.join(WRITTEN), out.join(WRITTEN)));
        leaving.extend(coming.into_iter().rev());
        // From here on Ctrl-C is not heeded.
        if let Err((failure, is_undone)) = move_all(&leaving) {
            ensure!(!is_undone, "{failure}. Nothing was changed");
            let earlier = self.place.keep().join(EARLIER);
            bail!("{failure}. Earlier results are in {}", earlier.display());
        }
        let present = list(&out.join(FEEDBACK)).len();
        changes.others = present.saturating_sub(feedback.len());
        Ok(changes)
    }
}

/// The sheet of marks as a spreadsheet saves it in a format of its own, by the files' names.
pub(super) fn workbooks(folder: &Path) -> Vec<String> {
    let pattern = regex!(r"(?i)^marks(?:\.csv)?\.(?:xls[xmb]?|f?ods|numbers)$");
    Vec::from_iter(list(folder).into_iter().filter(|it| pattern.is_match(it)))
}

/// Whether a name in the list of what was written can be one of ours.
fn is_output(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !escapes_folder(name)
}

fn next_kept(folder: &Path) -> PathBuf {
    let mut all = (1..).map(|number| folder.join(format!("kept-{number}")));
    all.find(|it| it.symlink_metadata().is_err())
        .unwrap_or_default()
}

/// Makes every move. If one fails, it tries to take back the others, and says whether it could.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<(), (String, bool)> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = move_to(from, to) {
            let mut made = moves[..done].iter().rev();
            let is_undone = made.all(|(from, to)| fs::rename(to, from).is_ok());
            return Err((format!("{error:#}"), is_undone));
        }
    }
    Ok(())
}

fn in_the_way(path: &Path) -> String {
    let path = path.display();
    format!("{path} is in the way, and is not an earlier result")
}

/// Where `path` leads, even if its last parts are yet to be made.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = files::real(&resolved).unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_any_file_brings_back_the_earlier_results() {
        let names = ["old", "new", "other"];
        for lost in names {
            let out = tempfile::tempdir().unwrap();
            let path = |name| out.path().join(name);
            let present = names.into_iter().filter(|name| *name != lost);
            present
                .clone()
                .for_each(|name| fs::write(path(name), name).unwrap());
            let moves = [
                ("old", "earlier/old"),
                ("new", "old"),
                ("other", "feedback/other"),
            ];
            let (failure, is_undone) =
                move_all(&moves.map(|(from, to)| (path(from), path(to)))).unwrap_err();
            assert!(is_undone && failure.contains(lost), "{failure}");
            present.for_each(|name| assert_eq!(fs::read_to_string(path(name)).unwrap(), name));
        }
    }
}
