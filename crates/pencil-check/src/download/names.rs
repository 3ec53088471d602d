//! How Canvas, Moodle and Blackboard name the entries of a download.

use regex::Captures;

use crate::pattern::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
}

/// What an entry's name says.
#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    /// For Blackboard, the assignment and the username, which only a receipt tells apart.
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// The greatest is the latest. Only Blackboard has several.
    pub attempt: String,
    pub content: Content,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Content {
    /// With the student's own name for it, which is empty for Moodle's folder of files.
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
        // The last wins a tie, and Canvas's names are the easiest to fit by chance.
        [Self::Canvas, Self::Blackboard, Self::Moodle]
            .into_iter()
            .max_by_key(fits)
            .filter(|system| 2 * fits(system) > names.len())
    }

    pub fn label(self, name: &str) -> Option<Label> {
        let found = match self {
            Self::Canvas => canvas(name),
            Self::Moodle => regex!(
                r"(?s)^(?<name>[^/]*?)(?:_(?<id>\d*))?_assignsubmission_(?:file(?:_(?<file>.*))?|(?<text>onlinetext).*)$"
            )
            .captures(name),
            Self::Blackboard => regex!(
                r"(?s)^(?<name>[^/]+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|(?<receipt>\.txt))$"
            )
            .captures(name),
        }?;
        let has = |part| found.name(part).is_some();
        let text = |part| found.name(part).map_or("", |part| part.as_str()).to_owned();
        Some(Label {
            name: text("name"),
            id: text("id"),
            is_late: has("late"),
            attempt: text("attempt"),
            content: match () {
                () if has("receipt") => Content::Receipt,
                () if has("text") => Content::Other("typed text"),
                () if has("link") => Content::Other("a link"),
                () => Content::File(text("file")),
            },
        })
    }
}

/// `name[_LATE]_user_attachment_file`, where the name may end in a number and the file may
/// start with one. A short number before two long ones is the name's, as in `group_2`.
fn canvas(name: &str) -> Option<Captures<'_>> {
    const NAME: &str = r"[\w\-&&[^A-Z]]*?";
    const SHORT: &str = r"[1-9]\d*";
    const LONG: &str = r"[1-9]\d{2,}";
    fn pattern(who: &str, attachment: &str) -> String {
        format!(r"(?s)^{who}_(?:{attachment}_(?<file>.+)|(?:(?<text>text)|(?<link>link))\.html)$")
    }
    let anonymous = regex!(&pattern(
        r"(?<late>LATE_)?(?<name>anon)_(?<id>[[:alnum:]]+)",
        SHORT
    ));
    let numbered = regex!(&pattern(
        &format!(r"(?<name>\D*_\d\d?)(?<late>_LATE)?_(?<id>{LONG})"),
        LONG
    ));
    let usual = regex!(&pattern(
        &format!(r"(?<name>{NAME})(?<late>_LATE)?_(?<id>{SHORT})"),
        SHORT
    ));
    let usual = usual.captures(name);
    let numbered = numbered
        .captures(name)
        .filter(|found| usual.is_some() && !found["name"].contains("_LATE"));
    anonymous.captures(name).or(numbered).or(usual)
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
        for (system, cases) in [
            (Canvas, &canvas[..]),
            (Moodle, &moodle),
            (Blackboard, &blackboard),
        ] {
            for (entry, expected) in cases {
                let Label {
                    name,
                    id,
                    is_late,
                    content,
                    ..
                } = system.label(entry).expect(entry);
                assert_eq!(format!("{name}|{id}|{is_late}|{content:?}"), *expected);
            }
        }
    }

    #[test]
    fn most_names_decide_the_system() {
        assert_eq!(System::of(&["a_1_2_x.py", "b", "c.zip"]), None);
        assert_eq!(System::of(&["a_1_2_x", "b_3_4_x", "notes"]), Some(Canvas));
        let fits_two = "lab_1_2_attempt_2025-03-01-09-00-00_x.py";
        assert_eq!(System::of(&[fits_two]), Some(Blackboard));
    }
}
