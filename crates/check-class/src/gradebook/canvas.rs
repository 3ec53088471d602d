//! Canvas's gradebook export: columns about the student, then `Title (id)` for each assignment.

use anyhow::{Result, ensure};
use check_download::{Identity, System};
use lazy_regex::regex_captures;

use super::layout::{Fit, Layout, Person, choose_assignment, names_agree, number};
use crate::sheet::{Row, Sheet};

/// The columns that identify a student, in Canvas's order. An export has some of them, and then the
/// teacher's own columns, which an import would change.
const IDENTIFYING: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];

fn assignments(sheet: &Sheet) -> Vec<(usize, &str, &str)> {
    let mut found = Vec::new();
    for (at, title) in sheet.header.iter().enumerate() {
        if let Some((_, title, id)) = regex_captures!(r"(?s)^(.+)\((\d+)\)\s*$", title) {
            found.push((at, title, id));
        }
    }
    found
}

pub fn is_export(sheet: &Sheet) -> bool {
    let has_room_for_a_student =
        |(at, ..): &(usize, &str, &str)| *at > 2 || sheet.column("ID").is_some();
    assignments(sheet).iter().any(has_room_for_a_student)
}

pub fn layout(sheet: &Sheet, column: Option<&str>) -> Result<Layout> {
    let assignments = assignments(sheet);
    let grade = choose_assignment(sheet, &assignments, column)?;
    let mut identifying = Vec::from_iter(IDENTIFYING.iter().filter_map(|it| sheet.column(it)));
    // The name may be in two columns.
    let id = sheet.column("ID").unwrap_or(1);
    if sheet.column("Student").is_none() && sheet.column("LastName").is_none() {
        // With titles in another language, they can be told only by their places.
        identifying = (0..assignments[0].0).collect();
    }
    ensure!(
        id > 0 && identifying.len() > id && identifying.iter().copied().eq(0..identifying.len()),
        "{}: its columns have been moved, and Canvas takes them only in its own order, which starts \
         with Student, ID and Section. Export the gradebook again",
        sheet.name
    );
    let has_no_id = |row: &&Row| row.cells[id].trim().is_empty();
    let first = sheet.rows.iter().take_while(has_no_id).count();
    let mut maxima = sheet.rows[..first].iter().map(|row| &row.cells[grade]);
    let most = maxima.find(|cell| number(cell).is_some());
    let people = Person::all(sheet, id, grade).skip(first);
    Ok(Layout {
        system: System::Canvas,
        columns: [identifying, vec![grade]].concat(),
        id,
        grade,
        comment: None,
        modified: None,
        most: most.cloned().unwrap_or_default(),
        head: (0..first).collect(),
        people: people.filter(|it| it.name != "Student, Test").collect(),
    })
}

pub fn fit(person: &Person, who: &Identity) -> Fit {
    let readings = who.readings.iter().map(|it| (&*it.name, &*it.id));
    let same_id = readings.chain([who.key()]).filter(|it| it.1 == person.id);
    let fits = same_id.map(|(name, _)| match names_agree(name, &person.name) {
        true => Fit::Yes,
        false => Fit::Doubtful,
    });
    fits.max().unwrap_or(Fit::No)
}
