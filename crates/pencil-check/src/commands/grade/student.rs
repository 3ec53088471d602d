//! One student's result: the saved one where that still holds, and else a new one, saved at once.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use check_class::files::MARKS;
use check_class::results::marks::Marks;
use check_class::results::{Arrival, Basis, DownloadId, Saved, Store, Work};
use check_download::{Identity, Student, Submission};
use check_languages::{Program, project};
use check_run::Containment;
use check_util::{interrupt, sanitize};
use serde_json::json;
use walkdir::WalkDir;

use crate::assess::{assess, or_incomplete};
use crate::assignment::Assignment;

pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    pub source: DownloadId,
    /// The download's work counts, whatever came before.
    pub starts_afresh: bool,
    pub store: &'a Store,
    pub marks: &'a Marks<'a>,
    pub containment: Option<&'a Containment>,
    pub basis: Basis,
    pub time: Duration,
}

/// A student who is in this download or not, with any saved result.
pub enum Job<'a> {
    Present(&'a Student, Option<&'a Saved>),
    Absent(&'a Saved),
}

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The student had no result before.
    pub is_new: bool,
    /// There is a new result, where otherwise the saved one is kept.
    pub is_judged: bool,
    /// The download's work has replaced other work.
    pub is_resubmitted: bool,
    /// The download's work is older than the saved work.
    pub is_outdated: bool,
}

impl Job<'_> {
    /// The student, as the last run knew them if it did.
    pub fn who(&self) -> &Identity {
        match self {
            Self::Present(student, None) => &student.who,
            Self::Present(_, Some(saved)) | Self::Absent(saved) => &saved.student,
        }
    }
}

impl Grader<'_> {
    /// `place` is the student's in the class. An error stops the whole run.
    pub fn grade(&self, job: &Job, place: usize) -> Result<(Saved, Outcome)> {
        let mut outcome = Outcome::default();
        let (earlier, (mut saved, submission)) = match *job {
            Job::Absent(saved) => (Some(saved), (saved.clone(), None)),
            Job::Present(student, earlier) => {
                (earlier, self.accept_work(student, earlier, &mut outcome)?)
            }
        };
        outcome.is_new = earlier.is_none();
        self.judge_if_needed(&mut saved, submission, place)?;
        if earlier.is_none_or(|earlier| json!(earlier) != json!(saved)) {
            self.store.save(&saved)?;
        }
        // A review that is tried again, and stays as it was, is no news.
        let result = |saved: &Saved| json!((&saved.basis, &saved.findings));
        outcome.is_judged = outcome.is_resubmitted || earlier.map(result) != Some(result(&saved));
        Ok((saved, outcome))
    }

    /// Puts the download's work in the place of the `earlier` work, if it counts. Then it also
    /// returns its files.
    fn accept_work(
        &self,
        student: &Student,
        earlier: Option<&Saved>,
        outcome: &mut Outcome,
    ) -> Result<(Saved, Option<Submission>)> {
        let unpacked = without_panic(|| {
            let submission = student.unpack()?;
            Ok((Work::read(submission.folder())?, submission))
        });
        let (work, files) = match unpacked {
            Ok((work, submission)) => (work, Ok(submission)),
            Err(error) if check_download::is_machine_failure(&error, earlier.is_some()) => {
                return Err(error);
            }
            Err(error) => match Work::unopened(student) {
                (_, true) if earlier.is_some_and(|it| !it.work.digest.is_empty()) => {
                    bail!("{error:#}. Download it again")
                }
                (work, _) => (work, Err(error)),
            },
        };
        interrupt::check()?;
        let blank = || self.assignment.rubric.blank();
        let new = || self.store.new_result(student.who.clone(), blank());
        let mut saved = earlier.cloned().unwrap_or_else(new);
        let arrival = Arrival {
            source: self.source.clone(),
            system: student.who.system,
            attempt: student.attempt.clone(),
            work: work.id(),
        };
        if self.starts_afresh {
            arrival.forget_later(&mut saved.arrivals);
        }
        let counts = self.starts_afresh
            || arrival.replaces(&saved.arrivals, &saved.work.id(), &saved.download);
        let is_same = arrival.work.is_same(&saved.work.id());
        if !saved.arrivals.contains(&arrival) {
            saved.arrivals.push(arrival);
        }
        if !counts && !is_same {
            outcome.is_outdated = true;
            return Ok((saved, None));
        }
        if counts {
            saved.download.clone_from(&self.source.path);
            // Work that came by hand has only a name.
            if !student.who.id.is_empty() || saved.student.id.is_empty() {
                saved.student = student.who.clone();
            }
        }
        if !is_same {
            outcome.is_resubmitted = !saved.work.digest.is_empty();
            let earlier_work = &mut saved.earlier_work;
            earlier_work.push(saved.work.digest.clone());
            earlier_work.retain(|it| !it.is_empty() && *it != work.digest);
            (saved.basis, saved.bare_score) = (None, None);
        }
        if self.starts_afresh {
            saved.earlier_work.clear();
        }
        saved.work = work;
        match files {
            Ok(submission) => {
                self.store.keep(&saved.work, &submission)?;
                return Ok((saved, Some(submission)));
            }
            Err(_) if saved.bare_score.is_some() => {}
            Err(error) => saved.findings = or_incomplete(Err(error), blank())?,
        }
        Ok((saved, None))
    }

    /// Judges the work, unless its result still holds. Without `files`, our copy is used.
    fn judge_if_needed(
        &self,
        saved: &mut Saved,
        mut files: Option<Submission>,
        place: usize,
    ) -> Result<()> {
        if saved.work.digest.is_empty() {
            return Ok(());
        }
        let mut program = &*self.marks.marking(place).program;
        if !program.is_empty() && self.marks.is_for_other_work(place, &saved.work.id()) {
            let submission = files.map_or_else(|| self.store.unpack(&saved.work), Ok)?;
            program = find_program(&submission, program).map_or("", |_| program);
            files = Some(submission);
        }
        let basis = self.basis.with_program(program);
        // Another checker's result is better than none, where a person has deleted the work.
        let holds = |old: &Basis| {
            old.gives_same_result(&basis, &saved.findings)
                && (old.has_same_version(&basis) || !self.store.has_work(&saved.work))
        };
        if saved.basis.as_ref().is_some_and(holds) {
            return Ok(());
        }
        let result = without_panic(|| {
            let submission = files.map_or_else(|| self.store.unpack(&saved.work), Ok)?;
            let options = self.assignment.build_options(self.containment);
            let origin = |file: &Path| submission.origin(file);
            let program = Program::build(&find_program(&submission, program)?, options, &origin)?;
            assess(&self.assignment.rubric, &program, self.time, 1)
        });
        saved.findings = or_incomplete(result, self.assignment.rubric.blank())?;
        saved.basis = Some(basis);
        Ok(())
    }
}

/// The file or folder that a cell under `program` names, by the end of its path or by the whole
/// path that a report showed. An empty cell means the whole submission.
fn find_program(submission: &Submission, cell: &str) -> Result<PathBuf> {
    let folder = submission.folder();
    if cell.is_empty() {
        return Ok(folder.into());
    }
    let parts = |path: &str| PathBuf::from(project::folded(path.replace('\\', "/").as_ref()));
    let wanted = parts(cell.trim_matches(['\'', '"']));
    let mut all: Vec<PathBuf> = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in entries.into_iter().flatten() {
        all.push(entry.path().strip_prefix(folder)?.into());
    }
    let own = |path: &Path| parts(&path.to_string_lossy());
    let ways: [&dyn Fn(&Path) -> bool; 3] = [
        &|path| own(path) == wanted,
        &|path| own(path).ends_with(&wanted) || parts(&submission.origin(path)).ends_with(&wanted),
        &|path| wanted.ends_with(own(path)),
    ];
    for fits in ways {
        let found: Vec<&PathBuf> = all.iter().filter(|path| fits(path)).collect();
        if let [only] = found[..] {
            return Ok(folder.join(only));
        }
        let quoted = |path: &&PathBuf| sanitize::shell_word(&check_util::files::with_slashes(path));
        ensure!(
            found.is_empty(),
            "{MARKS} names {cell} as the program, which could be any of these: {}",
            Vec::from_iter(found.iter().map(quoted)).join(", ")
        );
    }
    bail!("{MARKS} names {cell} as the program, and the submission has no such file")
}

/// A bug that one submission brings out must not cost the class its grades.
fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("pencil-check itself failed on this submission")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_an_error_like_any_other() {
        let error = super::without_panic::<()>(|| panic!("a bug")).unwrap_err();
        assert!(error.to_string().contains("pencil-check itself failed"));
    }
}
