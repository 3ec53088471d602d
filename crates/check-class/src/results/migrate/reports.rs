//! What the reports of an earlier release tell that its saved results do not.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use check_download::Identity;
use check_languages::project::read_text;
use check_model::findings::Points;
use lazy_regex::regex;

use crate::files::{FEEDBACK, GRADES, PAGE};
use crate::results::Fingerprint;
use crate::results::disk::list;
use crate::sheet::{self, Sheet};

/// How a feedback file begins.
const HEADING: &str = "Student:  ";

pub struct Reports {
    /// The text of each feedback file, by the file's name and by its first line.
    files: HashMap<String, String>,
    headed: HashMap<String, String>,
    page: String,
}

/// A student, and the score and maximum that the checker gave them.
pub type Given = (Identity, Option<(Points, Points)>);

impl Reports {
    pub fn read(out: &Path) -> Self {
        let text_of = |path: &Path| read_text(Some(path).filter(|it| it.is_file())?).ok();
        let (mut files, mut headed) = (HashMap::new(), HashMap::new());
        for name in list(&out.join(FEEDBACK)) {
            let Some(text) = text_of(&out.join(FEEDBACK).join(&name)) else {
                continue;
            };
            if let Some(who) = text.lines().next().and_then(|it| it.strip_prefix(HEADING)) {
                headed.insert(who.trim_end().into(), text.clone());
            }
            files.insert(name, text);
        }
        Self {
            headed,
            files,
            page: text_of(&out.join(PAGE)).unwrap_or_default(),
        }
    }

    /// A file's name may depend on the order of the class, and its heading does not. `name` is for
    /// a file whose heading a person has changed.
    pub fn feedback(&self, who: &Identity, name: &str) -> Option<&str> {
        let named = self.files.get(name).filter(|it| !it.starts_with(HEADING));
        Some(self.headed.get(&who.to_string()).or(named)?)
    }

    /// `exercises` are the names of the built-in ones.
    pub fn assignment(&self, exercises: &[&str]) -> Option<Fingerprint> {
        let subject = regex!(r"(?m)(?:^Exercise|<title>Grades): ([^<\n]*)");
        let texts = [&self.page].into_iter().chain(self.files.values());
        let mut names = texts.filter_map(|text| Some(subject.captures(text)?.get(1)?.as_str()));
        let exercise = names.find(|name| exercises.contains(name))?;
        Some(Fingerprint {
            exercise: Some(exercise.to_string()),
            transcripts: Vec::new(),
        })
    }

    pub fn maximum(&self) -> Option<Points> {
        Points::read(&regex!(r"marked out of ([\d.]+)").captures(&self.page)?[1])
    }

    /// As the page has them, which nobody edits, or else the feedback.
    pub fn as_given(&self) -> Vec<Given> {
        let in_page = regex!(
            r#"(?s)class="who"><bdi>(.*?)</bdi> <small>(.*?)</small>.*?class="score">(?:<b>(\d+)</b>/(\d+))?"#
        );
        let in_feedback =
            regex!(r"^Student:  (.*?)(?: \(([^()\n]*)\))?\n.*\nScore: +(?:(\d+) of (\d+))?");
        let given = |found: regex::Captures| {
            let part = |at| unescaped(found.get(at).map_or("", |it| it.as_str()));
            let score = Points::read(&part(3)).zip(Points::read(&part(4)));
            (Identity::new(part(1), part(2)), score)
        };
        if in_page.is_match(&self.page) {
            return in_page.captures_iter(&self.page).map(given).collect();
        }
        let headings = self
            .headed
            .values()
            .filter_map(|it| in_feedback.captures(it));
        headings.map(given).collect()
    }
}

fn unescaped(html: &str) -> String {
    let character =
        |found: &regex::Captures| String::from_iter(found[1].parse().ok().and_then(char::from_u32));
    regex!(r"&#(\d+);").replace_all(html, character).into()
}

pub fn grades(out: &Path) -> Result<Sheet> {
    let wanted = "the titles student and score";
    Sheet::read(&out.join(GRADES), wanted, &["student", "score"])
}

/// A column that is missing has empty cells.
pub fn cell(grades: &Sheet, row: &sheet::Row, title: &str) -> String {
    let cell = grades.column(title).map_or("", |at| row.cells[at].trim());
    sheet::unguarded(cell)
}
