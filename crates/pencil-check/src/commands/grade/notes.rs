//! What a run is about to do, and what it has done that the instructor might not expect.

use std::path::Path;

use check_class::report::class::Class;
use check_class::results::Saved;
use check_class::results::marks::Marks;
use check_download::Download;
use check_run::sandbox::Containment;
use check_util::sanitize;

use super::student::Outcome;
use crate::assignment::Assignment;

pub fn opening(
    assignment: &Assignment,
    download: &Download,
    containment: Option<&Containment>,
) -> Vec<String> {
    let count = sanitize::count(download.students.len(), "submission");
    let mut lines = assignment.notes.clone();
    lines.push(match download.system {
        Some(system) => format!("Grading {count} from {system:?}."),
        None => format!("Grading {count}, one for each file or folder."),
    });
    lines.extend(containment.and_then(Containment::gaps));
    lines
}

pub struct GradingRun<'a> {
    /// These two are in the order of the class.
    pub saved: &'a [Saved],
    pub outcomes: &'a [Outcome],
    /// The earlier results of those who have left the class, or whose work has.
    pub forgotten: &'a [&'a Saved],
    pub marks: &'a Marks<'a>,
    pub class: &'a Class,
}

impl GradingRun<'_> {
    pub fn notes(&self, assignment: &Assignment, kept: &Path) -> Vec<String> {
        let has_earlier = !self.outcomes.iter().all(|it| it.is_new);
        let lists: [(&str, &dyn Fn(usize) -> bool); 3] = [
            ("new in the class", &|place| {
                has_earlier && self.outcomes[place].is_new
            }),
            (
                "this download's work replaces what was graded before",
                &|place| self.outcomes[place].is_resubmitted,
            ),
            (
                "this download's work is older than what was graded before, and is not used",
                &|place| self.outcomes[place].is_outdated,
            ),
        ];
        let mut notes = Vec::new();
        for (what, counts) in lists {
            let places = (0..self.saved.len()).filter(|place| counts(*place));
            notes.extend(listed(what, places.map(|place| &self.saved[place])));
        }
        let what = format!(
            "what was saved for these is not in this download, and is now in {}",
            kept.display()
        );
        notes.extend(listed(&what, self.forgotten.iter().copied()));
        notes.extend(self.marks.notes());
        if let Some(check) = self
            .class
            .passed_by_nobody()
            .filter(|_| assignment.rubric.definition().variant.is_none())
        {
            notes.push(format!("nobody passed {check}. Try your own solution on it with `diff`, before you use these grades."));
        }
        notes
    }
}

fn listed<'a>(what: &str, students: impl Iterator<Item = &'a Saved>) -> Option<String> {
    let names: Vec<String> = students.map(|it| it.student.to_string()).collect();
    (!names.is_empty()).then(|| format!("{what}: {}.", names.join(", ")))
}
