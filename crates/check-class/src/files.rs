//! The names of what `grade` writes in the results folder.

use std::collections::HashSet;

use check_download::Identity;
use check_util::sanitize;
use lazy_regex::regex;

pub const GRADES: &str = "grades.csv";
pub const CHECKS: &str = "checks.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const MARKS: &str = "marks.csv";
pub const PAGE: &str = "report.html";
pub const SAVED: &str = "saved-results";
/// The folders of the feedback files and of the students' code, beside the page.
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";

/// The columns that every sheet of marks has, which no check may be named after.
pub const MARK_COLUMNS: [&str; 5] = ["student", "id", "program", "score", "comment"];

/// A safe name for a student's file, as in `Ann-Lee_7.txt`, that is not yet among those `taken`.
pub fn file_name(student: &Identity, taken: &mut HashSet<String>) -> String {
    let safe = |text: &str, most: usize| {
        let text = regex!(r"[^\pL\pM\pN_]+").replace_all(text, "-");
        let shown = text.chars().filter(|c| !sanitize::is_invisible(*c));
        let short: String = shown.take(most).collect();
        short.trim_matches('-').to_owned()
    };
    // At four bytes a character, this stays within the 255 of a file name.
    let mut parts = vec![safe(&student.name, 36), safe(&student.id, 22)];
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    if parts.is_empty() {
        parts.push("student".into());
    }
    let stem = check_run::os::storable_path(&parts.join("_"));
    let mut name = format!("{stem}.txt");
    let mut number = 1;
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}.{number}.txt");
    }
    name
}
