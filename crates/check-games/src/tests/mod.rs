//! The judge against right programs with switches for each habit and each fault.
//!
//! They are written without `pencil-core`, so that they share no mistake with the referee.

mod coins;
mod last_pencil;
mod nim;
mod pencils;
mod pupil;
mod reports;
mod variants;

use check_model::findings::{Check, Findings, Status, Verdict};
use check_model::{Checker, SourceFacts, Trap};
use check_report::text;
use check_util::parallel;
use pupil::{ENDED, HANG, NONSENSE, Play, Pupil, PupilsProgram, Step};

use crate::exercise::Exercise::{self, *};
use crate::{Judge, Spec};

/// The findings, and how many runs they took.
fn judge(exercise: Exercise, switches: &[&str], play: impl Play) -> (Findings, u64) {
    judge_by(&Spec::of(exercise), switches, play)
}

fn judge_by(spec: &Spec, switches: &[&str], play: impl Play) -> (Findings, u64) {
    let program = PupilsProgram::new(switches, play);
    let findings = Judge(spec.clone()).check(&program, &Traps(switches), 1);
    (findings.unwrap(), program.runs.into_inner())
}

/// A source that has each trap which a switch names.
struct Traps<'a>(&'a [&'a str]);

impl SourceFacts for Traps<'_> {
    fn find(&self, trap: Trap) -> Option<String> {
        let has_it = self.0.contains(&&*format!("{trap:?}"));
        has_it.then(|| "line 9 of Main.java".into())
    }
}

fn report(findings: &Findings) -> String {
    text::plain(&text::render(findings))
}

/// The ids of the checks that failed, and of those that are unsure with a `?`, or did not run
/// with a `-`.
fn lost(findings: &Findings) -> String {
    let id = |check: &Check| match check.status {
        Status::Passed => None,
        Status::Failed(_) => Some(check.id.clone()),
        Status::Unsure(_) | Status::Manual => Some(format!("{}?", check.id)),
        Status::NotRun(_) => Some(format!("-{}", check.id)),
    };
    Vec::from_iter(findings.checks.iter().filter_map(id)).join(" ")
}

/// Each habit passes, and each fault loses exactly the checks listed with it: alone, under the
/// habits of `together`, and under every `share`th single habit. A habit is left out where it
/// `clashes` with the fault: it hides it, or makes it another.
fn assert_table(
    together: &[&str],
    others: &[&str],
    faults: &[(&str, &str)],
    clashes: &[(&str, &str)],
    share: usize,
    judge: impl Fn(&[&str]) -> Findings + Sync,
) {
    let mut cases: Vec<(Vec<&str>, &str)> = Vec::new();
    for (row, (fault, checks)) in [("", "")].iter().chain(faults).enumerate() {
        let habits = together.iter().chain(others).enumerate();
        let habits = habits.filter(|(column, _)| row == 0 || (row + column) % share == 0);
        let sets = habits
            .map(|(_, habit)| vec![*habit])
            .chain([Vec::new(), together.to_vec()]);
        for mut switches in sets {
            switches.retain(|habit| !clashes.contains(&(habit, fault)));
            switches.push(fault);
            cases.push((switches, checks));
        }
    }
    let losses = |(switches, _): &(Vec<&str>, &str)| lost(&judge(switches));
    let found = parallel::map_until(&cases, parallel::cores(), losses, |_| false);
    let mut is_right = true;
    for ((switches, checks), lost) in cases.iter().zip(found).filter(|it| it.0.1 != it.1) {
        let report = report(&judge(switches));
        println!("{switches:?} loses {lost:?}, not {checks:?}:\n{report}");
        is_right = false;
    }
    assert!(is_right);
}
