//! Moodle's grading worksheet. Its titles are in the teacher's language, so where they are not the
//! English ones, a column is known by its place and by what it holds.

use std::collections::HashSet;

use check_download::{Identity, System};
use lazy_regex::{regex, regex_captures};

use super::layout::{Fit, Layout, Person, names_agree, number};
use crate::sheet::{Sheet, folded};

pub const NOT_SUBMITTED: &str =
    "Left out, since the worksheet does not show their work as submitted";
const LOCKED: &str = "Left out, since their grade cannot be changed in Moodle";

pub const ADVICE: &str = "Upload the grades first. Moodle skips a student whom someone has graded there \
    since this run, unless you tick \"Allow updating records that have been modified more recently\".";

/// The status of work that is no draft, and was neither removed nor reopened.
const SUBMITTED: [&str; 6] = [
    "Submitted for grading",
    "Enviado para calificar",
    "Enviado para avaliação",
    "Opdracht ingestuurd om te beoordelen",
    "Remis pour évaluation",
    "Zur Bewertung abgegeben",
];

pub fn layout(sheet: &Sheet, students: &[&Identity]) -> Option<Layout> {
    let cells = |at: usize| sheet.rows.iter().map(move |row| row.cells[at].trim());
    let (width, first) = (sheet.header.len(), sheet.rows.first()?);
    let has = |title| sheet.column(title).is_some();
    let is_english = has("Identifier") && has("Maximum grade");
    let (id, most, grade, comment, name, group, status, may_change, modified);
    if is_english {
        id = sheet.column("Identifier")?;
        most = sheet.column("Maximum grade")?;
        grade = sheet.column("Grade")?;
        comment = sheet.column("Feedback comments");
        name = sheet.column("Full name");
        group = sheet.column("Group");
        status = sheet.column("Status");
        may_change = sheet.column("Grade can be changed");
        modified = sheet.column("Last modified (grade)");
    } else {
        // The maximum is the same for all. Whether it can be changed, and two dates, follow it.
        let is_most = |at: &usize| {
            cells(*at).all(|cell| number(cell).is_some() && cell == first.cells[*at].trim())
        };
        most = (3..width.saturating_sub(3)).rev().find(is_most)?;
        (id, grade) = (0, most - 1);
        let is_dates =
            |at: usize| cells(at).all(|cell| regex!(r"^-$|\d\d?[:.h ]+\d\d").is_match(cell));
        comment = (is_dates(width - 2) && !is_dates(width - 1)).then_some(width - 1);
        may_change = Some(most + 1);
        modified = (most + 2..width).rev().find(|at| is_dates(*at));
        // Moodle joins the parts of a status with dashes.
        let is_status = |at: &usize| {
            cells(*at).all(|cell| cell.contains(" -"))
                || cells(*at).any(|cell| SUBMITTED.contains(&cell))
        };
        status = sheet.column("Status").or((1..grade).rev().find(is_status));
        // A group, and perhaps a marker, come just before the grade. Blind marking has no names.
        let named = |at: usize| {
            let names: HashSet<String> = cells(at).map(group_name).collect();
            let is_named = |who: &&&Identity| names.contains(&group_name(&who.name));
            students.iter().filter(is_named).count()
        };
        group = (2.max(grade - 2)..grade)
            .max_by_key(|at| named(*at))
            .filter(|at| named(*at) > named(1));
        name = (grade > 2).then_some(1);
    }
    let statuses: Vec<&str> = status.into_iter().flat_map(cells).map(first_part).collect();
    let submitted = match is_english {
        true => Some(SUBMITTED[0]),
        false => word_for_submitted(&statuses, cells(most + 2)),
    };
    let mut people = Vec::new();
    for (at, row) in sheet.rows.iter().enumerate() {
        let (_, word, number) = regex_captures!(r"^\s*(\D+?)\s*(\d+)\s*$", &row.cells[id])?;
        people.push(Person {
            row: at,
            id: number.into(),
            name: name.map_or(String::new(), |name| row.cells[name].clone()),
            alias: Some(word.into()),
            group: group.map(|group| row.cells[group].clone()),
            left_out: if statuses.get(at).is_some_and(|it| Some(*it) != submitted) {
                Some(NOT_SUBMITTED)
            } else {
                // In most languages, "no" starts with that sound.
                let is_no = |at: &usize| row.cells[*at].trim().starts_with(['N', 'n', 'Н']);
                may_change.filter(is_no).map(|_| LOCKED)
            },
        });
    }
    Some(Layout {
        system: System::Moodle,
        columns: (0..width).collect(),
        id,
        grade,
        comment,
        modified,
        most: first.cells[most].clone(),
        head: Vec::new(),
        people,
    })
}

/// Lateness and grading follow it, as in `Submitted for grading - Graded`.
fn first_part(status: &str) -> &str {
    status.split(" -").next().unwrap_or(status)
}

/// The status that means "submitted". In an unknown language, it is the one that most of those with
/// a time of submission have, leaving out drafts, whose status has a remark in brackets.
fn word_for_submitted<'a>(
    statuses: &[&'a str],
    times: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    if let Some(known) = statuses.iter().find(|it| SUBMITTED.contains(it)) {
        return Some(known);
    }
    let rows = statuses.iter().zip(times);
    let rows = rows.filter(|(status, time)| *time != "-" && !status.contains('('));
    let possible: Vec<&str> = rows.map(|(status, _)| *status).collect();
    let count = |status: &&str| possible.iter().filter(|it| *it == status).count();
    let commonest = possible.iter().copied().max_by_key(count)?;
    (2 * count(&commonest) > possible.len()).then_some(commonest)
}

/// The time of our grade. Moodle skips a row whose time is before that of its own last change. It
/// reads the cell with PHP's `strtotime`, which knows only English and assumes a time zone, so the
/// time that it wrote there itself will not do.
pub fn now() -> String {
    chrono::Utc::now().format("%Y-%m-%dT%H:%M:%SZ").to_string()
}

/// A group's name as both a worksheet and a download have it. In a download `R&D` is `Ramp;D`.
fn group_name(name: &str) -> String {
    folded(&regex!(r"(?:amp|lt|gt|quot|#?0?39);").replace_all(name, ""))
}

/// A group's download carries the group's id, which looks just like a participant's.
pub fn fit(person: &Person, who: &Identity) -> Fit {
    let mut names = person.alias.iter().chain([&person.name]);
    match &person.group {
        Some(group) if !folded(group).is_empty() && group_name(group) == group_name(&who.name) => {
            Fit::Yes
        }
        None if person.id == who.id && names.any(|name| names_agree(&who.name, name)) => Fit::Yes,
        None if person.id == who.id => Fit::Doubtful,
        _ => Fit::No,
    }
}

/// The feedback as HTML, below what a teacher wrote in the `earlier` comment.
pub fn comment(earlier: &str, feedback: &str) -> String {
    let own = match feedback_in(earlier) {
        Some((start, end)) => {
            let after = &earlier[end.unwrap_or(earlier.len())..];
            format!("{} {}", earlier[..start].trim(), after.trim())
        }
        None => earlier.into(),
    };
    let before = match own.trim() {
        "" => String::new(),
        own => format!("<p>{}</p>", escape(own)),
    };
    // After a compiler's message, nothing else would show the next upload where this one ends.
    let score = regex!(r"Score: +(\S+ of \S+)").captures(feedback);
    let ending = score.filter(|_| matches!(feedback_in(feedback), Some((_, None))));
    let ending = ending.map_or(String::new(), |score| format!("\n{} points.\n", &score[1]));
    format!("{before}<pre>{}{ending}</pre>", escape(feedback))
}

/// Where our feedback starts in a comment, and where it ends: with the score that it began with.
fn feedback_in(comment: &str) -> Option<(usize, Option<usize>)> {
    let heading = regex!(r"(?s)(?:<pre>)?Student:\s.*?Exercise:\s(?:.*?Score:\s+(\S+))?")
        .captures(comment)?;
    let whole = heading.get(0)?;
    let last_line = regex!(
        r"([\d.]+)\s+of\s+[\d.]+\s+(?:point|transcript)s?(?:\s+matched)?\.(?:\s+\d+\s+checks?\s+to\s+mend\.)?(?:\s*</pre>)?"
    );
    let mut endings = last_line.captures_iter(&comment[whole.end()..]);
    let ending = endings.find(|it| heading.get(1).is_some_and(|score| score.as_str() == &it[1]));
    let end = ending.and_then(|it| Some(whole.end() + it.get(0)?.end()));
    Some((whole.start(), end))
}

/// Text that stays text in Moodle's importer, on its pages, and in a spreadsheet on the way there.
fn escape(text: &str) -> String {
    let entity = |c: char| format!("&#{};", u32::from(c));
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('\\', "&#92;");
    let formula = regex!(r#"([;\n][ "]*)([=+\-@][=+\-@ "]*)"#);
    let defuse = |found: &regex::Captures| {
        found[1].to_owned() + &String::from_iter(found[2].chars().map(entity))
    };
    formula.replace_all(&text, defuse).into()
}
