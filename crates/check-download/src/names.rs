//! How each course system names the entries of a download.

use std::collections::HashMap;
use std::sync::LazyLock;

use lazy_regex::{regex, regex_captures};
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::dates;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

/// What an entry's name says.
#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    /// For Blackboard, the assignment and the username, which only a receipt tells apart.
    /// For Gradescope, the folder, which only the export's index puts a name to.
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// Its time, as written. Only Blackboard and Brightspace have several.
    pub attempt: String,
    /// Canvas's number for the file, which grows with each upload.
    pub attachment: Option<u64>,
    pub content: Content,
}

/// When work was handed in, as far as its download tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub system: System,
    /// Its time as written, or for Canvas the number of its newest file.
    pub when: String,
}

impl Attempt {
    pub fn is_later_than(&self, other: &Self) -> bool {
        self.system == other.system && self.system.is_later(&self.when, &other.when)
    }
}

/// One way to read whose a Canvas file is. A name full of numbers may have two.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameReading {
    pub name: String,
    pub id: String,
    pub attachment: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Content {
    /// With the student's own name for it, which is empty for a folder of files.
    File(String),
    /// Something that is no file, as in "only a link was handed in".
    Other(&'static str),
    Receipt,
}

impl System {
    /// The system that named most of `names`. One name may fit by chance, so it never decides
    /// for the others.
    pub fn of(names: &[&str]) -> Option<Self> {
        let fits = |system: &Self| names.iter().filter_map(|name| system.label(name)).count();
        let has_index = |system: &Self| system.index().is_some_and(|name| names.contains(&name));
        // The last wins a tie, and Canvas's names are the easiest to fit by chance.
        [
            Self::Canvas,
            Self::Gradescope,
            Self::Brightspace,
            Self::Blackboard,
            Self::Moodle,
        ]
        .into_iter()
        .filter(|system| *system != Self::Gradescope || has_index(system))
        .max_by_key(fits)
        .filter(|system| 2 * fits(system) > names.len() - usize::from(has_index(system)))
    }

    /// The file about the whole class that lies beside the students' entries.
    pub fn index(self) -> Option<&'static str> {
        match self {
            Self::Brightspace => Some("index.html"),
            Self::Gradescope => Some("submission_metadata.yml"),
            _ => None,
        }
    }

    /// Whether attempt `a` is surely later than `b`.
    pub fn is_later(self, a: &str, b: &str) -> bool {
        match self {
            Self::Brightspace => dates::is_later(a, b),
            Self::Canvas => (a.len(), a) > (b.len(), b),
            _ => a > b,
        }
    }

    /// The label of each of a download's `names`. Where one can be read in two ways, the owner
    /// who has more of the files is taken.
    pub fn labels(self, names: &[&str]) -> Vec<Option<Label>> {
        if self != Self::Canvas {
            return names.iter().map(|name| self.label(name)).collect();
        }
        let owner = |found: &Captures| (found["name"].to_owned(), found["id"].to_owned());
        let all: Vec<Vec<Captures>> = names.iter().map(|name| canvas(name)).collect();
        let mut files: HashMap<_, usize> = HashMap::new();
        for found in all.iter().flatten() {
            *files.entry(owner(found)).or_default() += 1;
        }
        let best = |ways: &Vec<Captures>| {
            let way = ways.iter().rev().max_by_key(|it| files[&owner(it)]);
            way.map(Label::of)
        };
        all.iter().map(best).collect()
    }

    pub fn label(self, name: &str) -> Option<Label> {
        let found = match self {
            Self::Canvas => canvas(name).into_iter().next(),
            Self::Moodle => regex!(
                r"(?s)^(?<name>[^/]*?)(?:_(?<id>\d*))?_assignsubmission_(?:file(?:_(?<file>.*))?|(?<text>onlinetext).*)$"
            )
            .captures(name),
            Self::Blackboard => regex!(
                r"(?s)^(?<name>[^/]+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|(?<receipt>\.txt))$"
            )
            .captures(name),
            Self::Brightspace => return brightspace(name),
            Self::Gradescope => regex!(r"^(?<name>submission_\d+)$").captures(name),
        };
        found.as_ref().map(Label::of)
    }
}

impl Label {
    fn of(found: &Captures) -> Self {
        let has = |part| found.name(part).is_some();
        let text = |part| found.name(part).map_or("", |part| part.as_str()).to_owned();
        Self {
            name: text("name"),
            id: text("id"),
            is_late: has("late"),
            attempt: text("attempt"),
            attachment: text("attachment").parse().ok(),
            content: match () {
                () if has("receipt") => Content::Receipt,
                () if has("text") => Content::Other("typed text"),
                () if has("link") => Content::Other("a link"),
                () => Content::File(text("file")),
            },
        }
    }
}

/// The readings that fit all of one student's Canvas files.
pub fn readings(names: &[&str]) -> Vec<NameReading> {
    let of = |name: &str| -> Vec<NameReading> {
        let reading = |found: &Captures| {
            let attachment = found.name("attachment")?.as_str().into();
            Some(NameReading {
                name: found["name"].into(),
                id: found["id"].into(),
                attachment,
            })
        };
        canvas(name).iter().filter_map(reading).collect()
    };
    let mut each = names.iter().map(|name| of(name));
    let mut readings = each.next().unwrap_or_default();
    for others in each {
        readings.retain(|it| others.iter().any(|other| other.id == it.id));
    }
    readings
}

/// `name[_LATE]_user_attachment_file`, where the name may end in a number and the file may
/// start with one. A short number before two long ones is more likely the name's, as in `group_2`,
/// so that reading comes first.
fn canvas(name: &str) -> Vec<Captures<'_>> {
    const NAME: &str = r"[\w\-&&[^A-Z]]*?";
    const SHORT: &str = r"[1-9]\d*";
    const LONG: &str = r"[1-9]\d{2,}";
    fn pattern(who: &str, attachment: &str) -> Regex {
        let whole = format!(
            r"(?s)^{who}_(?:(?<attachment>{attachment})_(?<file>.+)|(?:(?<text>text)|(?<link>link))\.html)$"
        );
        Regex::new(&whole).expect("the pattern is valid")
    }
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let anonymous = r"(?<late>LATE_)?(?<name>anon)_(?<id>[[:alnum:]]+)";
        let numbered = format!(r"(?<name>\D*_\d\d?)(?<late>_LATE)?_(?<id>{LONG})");
        let usual = format!(r"(?<name>{NAME})(?<late>_LATE)?_(?<id>{SHORT})");
        [
            pattern(anonymous, SHORT),
            pattern(&numbered, LONG),
            pattern(&usual, SHORT),
        ]
    });
    let [anonymous, numbered, usual] = &*PATTERNS;
    let usual = usual.captures(name);
    let numbered = numbered
        .captures(name)
        .filter(|found| usual.is_some() && !found["name"].contains("_LATE"));
    match anonymous.captures(name) {
        Some(found) => vec![found],
        None => numbered.into_iter().chain(usual).collect(),
    }
}

/// `user-assignment - name - time[ - file]`. The name and the file may hold dashes too, and the
/// time may be in any language: it is the first part after the name with enough digits.
fn brightspace(entry: &str) -> Option<Label> {
    let (_, id, rest) = regex_captures!(r"^(\d+)-\d+ - ([^/]+)$", entry)?;
    rest.match_indices("- ").find_map(|(at, dash)| {
        let after = &rest[at + dash.len()..];
        let (time, file) = after.split_once(" - ").unwrap_or((after, ""));
        dates::could_be_a_time(time).then(|| Label {
            name: rest[..at].trim().into(),
            id: id.into(),
            is_late: false,
            attempt: time.into(),
            attachment: None,
            content: Content::File(file.into()),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::System::*;
    use super::*;

    #[test]
    fn each_systems_names_are_taken_apart() {
        let canvas = [
            ("s1_501_9001_a.py", r#"s1|501|false|File("a.py")"#),
            ("é_b_LATE_5_9_a_1_2_b", r#"é_b|5|true|File("a_1_2_b")"#),
            ("s_501_9001_2024_a", r#"s|501|false|File("2024_a")"#),
            ("s_LATE_5_901_902_a", r#"s|5|true|File("902_a")"#),
            ("group_2_501_9001_a", r#"group_2|501|false|File("a")"#),
            ("group_2_LATE_501_9001_a", r#"group_2|501|true|File("a")"#),
            ("g_2_501_text.html", r#"g_2|501|false|Other("typed text")"#),
            ("s_501_link.html", r#"s|501|false|Other("a link")"#),
            ("s_501_9001_text.html", r#"s|501|false|File("text.html")"#),
            ("LATE_anon_x7Kp2_9001_a", r#"anon|x7Kp2|true|File("a")"#),
        ];
        let moodle = [
            ("A B_7_assignsubmission_file", r#"A B|7|false|File("")"#),
            ("A_B_7_assignsubmission_file_a", r#"A_B|7|false|File("a")"#),
            ("G__assignsubmission_file_", r#"G||false|File("")"#),
            ("G_assignsubmission_file", r#"G||false|File("")"#),
        ];
        let blackboard = [
            (
                "L_1_s_2_Versuch_2025-03-01-09-00-00_a_b",
                r#"L_1_s_2||false|File("a_b")"#,
            ),
            ("L_s_attempt_2025-03-01-09-00-00.txt", "L_s||false|Receipt"),
        ];
        let brightspace = [
            ("5-7 - A B - Mar 1, 2025 900 AM", r#"A B|5|false|File("")"#),
            (
                "5-7 - Team - 2025 - 1 mars 2025 9 h 05 - a - 2025-03-01.py",
                r#"Team - 2025|5|false|File("a - 2025-03-01.py")"#,
            ),
            ("5-7 - A-B- 1-3-25 900 - a", r#"A-B|5|false|File("a")"#),
        ];
        for (system, cases) in [
            (Brightspace, &brightspace[..]),
            (Canvas, &canvas),
            (Moodle, &moodle),
            (Blackboard, &blackboard),
        ] {
            for (entry, expected) in cases {
                let it = system.label(entry).expect(entry);
                let found = format!("{}|{}|{}|{:?}", it.name, it.id, it.is_late, it.content);
                assert_eq!(found, *expected);
            }
        }
    }

    #[test]
    fn a_students_other_file_tells_how_to_read_a_name() {
        let names = ["a_42_9001_2025_game.py", "a_42_9002_bot.py"];
        let ids = Canvas.labels(&names).into_iter().map(|it| it.unwrap().id);
        assert_eq!(ids.collect::<Vec<_>>(), ["42", "42"]);
        let ids = |names| Vec::from_iter(readings(names).into_iter().map(|it| it.id));
        assert_eq!(ids(&names), ["42"]);
        assert_eq!(ids(&names[..1]), ["9001", "42"]);
    }

    #[test]
    fn most_names_decide_the_system() {
        assert_eq!(System::of(&["a_1_2_x.py", "b", "c.zip"]), None);
        assert_eq!(System::of(&["a_1_2_x", "b_3_4_x", "notes"]), Some(Canvas));
        let fits_two = "lab_1_2_attempt_2025-03-01-09-00-00_x.py";
        assert_eq!(System::of(&[fits_two]), Some(Blackboard));
        let attempt = "5-7 - A - Mar 1, 2025 900 AM";
        assert_eq!(System::of(&[attempt, "index.html"]), Some(Brightspace));
        assert_eq!(System::of(&["2025-26 - Lab - A"]), None);
        let export = ["submission_1", "submission_metadata.yml"];
        assert_eq!(System::of(&export), Some(Gradescope));
        assert_eq!(System::of(&export[..1]), None);
    }
}
