//! The folder of a class's results. Nothing in it is half-written, or replaced unasked.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::class::{Class, FEEDBACK};
use super::{csv, feedback, html};
use crate::interrupt;

pub const GRADES: &str = "grades.csv";
pub const PAGE: &str = "report.html";

pub struct Folder {
    path: PathBuf,
    may_replace: bool,
}

impl Folder {
    /// Makes the folder, and finds out now whatever would keep the results from being written.
    pub fn claim(path: &Path, submissions: &Path, may_replace: bool) -> Result<Self> {
        let folder = Self {
            path: resolve(path)?,
            may_replace,
        };
        let submissions = submissions.canonicalize()?;
        let feedback = resolve(&folder.path.join(FEEDBACK))?;
        ensure!(
            !feedback.starts_with(&submissions) && !submissions.starts_with(&feedback),
            "results in {} would lie among the submissions. Choose another --out",
            path.display()
        );
        folder.check_room()?;
        folder.draft()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the results. Returns how many other files lie among the feedback.
    pub fn write(&self, class: &Class) -> Result<usize> {
        let draft = self.draft()?;
        let mut names = Vec::new();
        let mut add = |name: PathBuf, contents: &[u8]| {
            interrupt::check()?;
            File::create_new(draft.path().join(&name))
                .and_then(|mut file| file.write_all(contents))
                .with_context(|| format!("could not write {}", name.display()))?;
            names.push(name);
            anyhow::Ok(())
        };
        fs::create_dir(draft.path().join(FEEDBACK))?;
        for row in &class.rows {
            add(
                Path::new(FEEDBACK).join(&row.file),
                feedback::render(row).as_bytes(),
            )?;
        }
        add(PAGE.into(), html::render(class)?.as_bytes())?;
        add(GRADES.into(), &csv::render(class)?)?;

        // From here on Ctrl-C is not heeded, so the results are all old or all new.
        self.check_room()?;
        fs::create_dir_all(self.path.join(FEEDBACK))?;
        for name in &names {
            fs::rename(draft.path().join(name), self.path.join(name))
                .with_context(|| format!("could not replace {}", name.display()))?;
        }
        let ours: HashSet<PathBuf> = names.iter().map(|name| self.path.join(name)).collect();
        let present = fs::read_dir(self.path.join(FEEDBACK))?.flatten();
        Ok(present.filter(|file| !ours.contains(&file.path())).count())
    }

    fn check_room(&self) -> Result<()> {
        for name in [GRADES, PAGE, FEEDBACK] {
            let path = self.path.join(name);
            if path.symlink_metadata().is_ok() {
                ensure!(
                    self.may_replace,
                    "{} is already there. Choose another --out, or replace the results with --force",
                    path.display()
                );
                ensure!(
                    path.is_dir() == (name == FEEDBACK),
                    "{} is in the way, and is not an earlier result",
                    path.display()
                );
            }
        }
        Ok(())
    }

    /// A folder to write in first. It is on the same disk, so a file moves out in one step.
    fn draft(&self) -> Result<TempDir> {
        fs::create_dir_all(&self.path)
            .and_then(|()| TempDir::with_prefix_in(".pencil-check-", &self.path))
            .with_context(|| format!("could not write in {}", self.path.display()))
    }
}

/// Where `path` leads, even if its last parts are yet to be made.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}
