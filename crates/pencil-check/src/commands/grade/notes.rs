//! What a run is about to do, and what it has done that the instructor might not expect.

use std::path::Path;

use check_class::report::class::Class;
use check_class::results::Saved;
use check_download::Download;
use check_model::Rubric;
use check_run::Containment;
use check_util::sanitize;

use super::student::Outcome;
use crate::assignment::Assignment;
use crate::output::tell;

pub fn tell_opening(
    assignment: &Assignment,
    download: &Download,
    containment: Option<&Containment>,
) {
    assignment.notes.iter().for_each(|note| tell(note));
    let count = sanitize::count(download.students.len(), "submission");
    tell(&match download.system {
        Some(system) => format!("Grading {count} from {system:?}."),
        None => format!("Grading {count}, one for each file or folder."),
    });
    if let Some(gaps) = containment.and_then(Containment::gaps) {
        tell(&gaps);
    }
}

/// Whose work is new, replaced or not used. `outcomes` are in the order of the `class`. The
/// `forgotten` have left the class, or their work has, and their saved files are now in `kept`.
pub fn on_students(
    class: &[Saved],
    outcomes: &[Outcome],
    forgotten: &[&Saved],
    kept: &Path,
) -> Vec<String> {
    let those = |counts: fn(&Outcome) -> bool| {
        let found = class.iter().zip(outcomes).filter(|(_, it)| counts(it));
        Vec::from_iter(found.map(|(saved, _)| saved))
    };
    let mut notes = Vec::new();
    let mut note = |what: &str, students: &[&Saved]| {
        let names = Vec::from_iter(students.iter().map(|it| it.student.to_string()));
        notes.extend((!names.is_empty()).then(|| format!("{what}: {}.", names.join(", "))));
    };
    if !outcomes.iter().all(|it| it.is_new) {
        note("new in the class", &those(|it| it.is_new));
    }
    let replaces = "this download's work replaces what was graded before";
    note(replaces, &those(|it| it.is_resubmitted));
    let is_older = "this download's work is older than what was graded before, and is not used";
    note(is_older, &those(|it| it.is_outdated));
    let is_gone = "what was saved for these is not in this download, and is now in";
    note(&format!("{is_gone} {}", kept.display()), forgotten);
    notes
}

/// A warning if nobody passed one of them.
pub fn on_transcripts(class: &Class, rubric: &Rubric) -> Option<String> {
    let check = class.passed_by_nobody()?;
    let advice = "Try your own solution on it with `diff`, before you use these grades.";
    let has_no_judge = rubric.definition().variant.is_none();
    has_no_judge.then(|| format!("nobody passed {check}. {advice}"))
}
