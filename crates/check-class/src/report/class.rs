//! A graded class, from which the CSV, the page and the feedback files are all rendered.

use std::collections::{BTreeSet, HashMap, HashSet};

use check_download::Identity;
use check_model::findings::{Check, Findings, Incomplete, Points, Status, Verdict};
use check_report::text;
use check_util::sanitize;
use lazy_regex::regex;

use crate::files::{SOURCES, file_name};

pub struct Class {
    /// The exercise, the assignment or the transcripts.
    pub subject: String,
    pub max_score: Points,
    /// The id of each check that counts, with the points that a person marks it out of.
    pub checks: Vec<(String, Points)>,
    /// The ids of the hidden tests.
    pub hidden: Vec<String>,
    pub rows: Vec<StudentRow>,
}

/// One student. As in [`Findings`], all text but `student` has been through `sanitize`.
pub struct StudentRow {
    pub student: Identity,
    pub name: String,
    pub id: String,
    /// The name of their feedback file, unique in the class whatever its letter case.
    pub file: String,
    /// As the instructor sees them.
    pub findings: Findings,
    /// What the student is given.
    pub feedback: String,
    /// The same for submissions that differ only in white space.
    pub likeness: Option<String>,
    /// The zips of their earlier attempts, from the page's folder, the oldest first.
    pub earlier_work: Vec<String>,
}

/// A verdict, as a class's reports word it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerdictName {
    /// For programs.
    pub key: &'static str,
    /// For people.
    pub label: &'static str,
}

impl VerdictName {
    fn of(verdict: Verdict) -> Self {
        let (key, label) = match verdict {
            Verdict::Pass => ("pass", "Passed"),
            Verdict::Fail => ("fail", "Failed a check"),
            Verdict::BuildFailed => ("build-failed", "Build failed"),
            Verdict::CouldNotCheck => ("needs-review", "Needs review"),
        };
        Self { key, label }
    }
}

impl Class {
    /// The points that a person marks this check out of, if it counts.
    pub fn maximum_of(&self, check: &Check) -> Option<Points> {
        let own = self.checks.iter().find(|(id, _)| *id == check.id);
        own.map(|(_, points)| *points)
    }

    /// The students whose sources are identical but for white space, by their places.
    pub fn identical(&self) -> Vec<Vec<usize>> {
        let mut groups: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, row) in self.rows.iter().enumerate() {
            if let Some(likeness) = &row.likeness {
                groups.entry(likeness).or_default().push(place);
            }
        }
        let mut groups: Vec<_> = groups.into_values().filter(|it| it.len() > 1).collect();
        groups.sort();
        groups
    }

    /// The compilers and interpreters that were used, each with its version.
    pub fn toolchains(&self) -> Option<String> {
        let each = self.rows.iter().map(|row| &row.findings.toolchain);
        let used: BTreeSet<&str> = each.flatten().map(String::as_str).collect();
        (!used.is_empty()).then(|| Vec::from_iter(used).join(", "))
    }

    /// The title of a check that some students failed and none passed.
    pub fn passed_by_nobody(&self) -> Option<&str> {
        let checks = || self.rows.iter().flat_map(|row| &row.findings.checks);
        let passed = HashSet::<_>::from_iter(checks().filter(|it| it.passed()).map(|it| &it.id));
        let mut failed = checks().filter(|it| matches!(it.status, Status::Failed(_)));
        Some(&failed.find(|it| !passed.contains(&it.id))?.title)
    }

    /// A question for each hidden test that fails most of the programs which pass all the other checks.
    pub fn doubtful_tests(&self) -> Vec<String> {
        let passes_the_rest = |row: &&StudentRow| {
            let mut checks = row.findings.checks.iter();
            checks.all(|it| {
                self.hidden.contains(&it.id) || matches!(it.status, Status::Passed | Status::Manual)
            })
        };
        let good = Vec::from_iter(self.rows.iter().filter(passes_the_rest));
        let ask = |id: &String| {
            let failed = good
                .iter()
                .filter(|row| row.findings.faults().any(|it| it.0.id == *id))
                .count();
            (failed > 1 && 2 * failed > good.len()).then(|| {
                format!("Is {id} fair? It fails {failed} of the {} programs that pass every example. If not, delete it, and grade again with --update.", good.len())
            })
        };
        self.hidden.iter().filter_map(ask).collect()
    }

    /// How many students came to each verdict.
    pub fn tally(&self) -> [(VerdictName, usize); 4] {
        use Verdict::{BuildFailed, CouldNotCheck, Fail, Pass};
        [Pass, Fail, BuildFailed, CouldNotCheck].map(|verdict| {
            let verdict = VerdictName::of(verdict);
            let rows = self.rows.iter().filter(|row| row.verdict() == verdict);
            (verdict, rows.count())
        })
    }
}

impl StudentRow {
    /// `for_student` is as much of the findings as the student is told. `taken` holds the names of the
    /// feedback files so far.
    pub fn new(
        student: Identity,
        findings: Findings,
        for_student: Findings,
        taken: &mut HashSet<String>,
    ) -> Self {
        Self {
            name: sanitize::escape(&student.name),
            id: sanitize::escape(&student.id),
            file: file_name(&student, taken),
            feedback: feedback(&student, &for_student),
            student,
            findings: findings.for_author(),
            likeness: None,
            earlier_work: Vec::new(),
        }
    }

    /// The folder of their source files.
    pub fn sources(&self) -> String {
        let stem = self.file.strip_suffix(".txt").unwrap_or(&self.file);
        format!("{SOURCES}/{stem}")
    }

    pub fn verdict(&self) -> VerdictName {
        VerdictName::of(self.findings.verdict())
    }

    /// What to look at first, on one line. It is empty for a pass, unless a person set the score.
    pub fn first_fault(&self) -> String {
        let findings = &self.findings;
        if let Some(reason) = findings.why_unchecked() {
            // It may hold paths, whose spaces count.
            let lines: Vec<&str> = reason.lines().map(str::trim).collect();
            return lines.join("; ").replace(":; ", ": ");
        }
        let questions = findings.questions();
        let questions: Vec<&str> = questions.iter().map(|(it, _)| &*it.question).collect();
        let unmarked: Vec<&str> = findings.unmarked().map(|check| &*check.id).collect();
        let text = match &findings.incomplete {
            _ if findings.final_mark.is_some() => "the score was set by the instructor".into(),
            _ if !questions.is_empty() => questions.join(" "),
            _ if !unmarked.is_empty() => format!("not marked yet: {}", unmarked.join(", ")),
            Some(Incomplete::BuildFailed(message))
                if findings.verdict() == Verdict::BuildFailed =>
            {
                format!("{}: {}", findings.does_not_compile(), first_error(message))
            }
            _ => self.first_loss().unwrap_or_default(),
        };
        regex!(" +").replace_all(&text, " ").into_owned()
    }

    /// The first check that lost points, and why.
    fn first_loss(&self) -> Option<String> {
        if let Some((check, fault)) = self.findings.faults().next() {
            return Some(format!("{}: {}", check.title, fault.summary));
        }
        let mut lost = self.findings.checks.iter().filter(|check| !check.passed());
        lost.find_map(|check| {
            let why = match (&check.status, check.mark) {
                (_, Some(mark)) => format!("the instructor gave {mark} of {}", check.points),
                (Status::NotRun(reason), _) => reason.clone(),
                _ => return None,
            };
            Some(format!("{}: {why}", check.title))
        })
    }
}

/// The line of a compiler's message that says most: an error, a place in a file, or else the first.
fn first_error(message: &str) -> &str {
    let find = |pattern: &regex::Regex| message.lines().find(|line| pattern.is_match(line));
    let error = regex!(r"(?:Error|\berror(?:\[\w+\])?):|undefined reference");
    let line = find(error).or_else(|| find(regex!(r"\w:\d+:")));
    line.or(message.lines().next()).unwrap_or_default()
}

/// The report of `judge`, under the student's name.
fn feedback(student: &Identity, findings: &Findings) -> String {
    let mut heading = format!("Student:  {student}");
    heading += &format!("\nExercise: {}", findings.subject);
    heading += &match findings.score() {
        Some(score) => format!("\nScore:    {score} of {}", findings.max_score()),
        None => "\nScore:    none yet, since this work needs the instructor's review".into(),
    };
    if !findings.comment.is_empty() {
        heading += "\nComment:  ";
        heading += &findings.comment.replace('\n', "\n          ");
    }
    let report = text::plain(&text::render_whole(findings));
    format!("{heading}\n\n{report}")
}
