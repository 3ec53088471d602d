//! Unchanged downloads from a running Moodle 4.5, with placeholder students who wrote Python.

use std::path::Path;

use crate::support::*;

const STUDENTS: [&str; 7] = [
    "Student A,14,,pass,",
    "Student B,9,,fail,",
    "Student DE,15,,pass,",
    "Student F G,16,,needs-review,only typed text",
    "Student H,10,,fail,",
    "Student H,11,,pass,",
    "Student Ç,13,,pass,",
];

const BLIND: [&str; 7] = [
    "Participant,10,,fail,",
    "Participant,11,,pass,",
    "Participant,13,,pass,",
    "Participant,14,,pass,",
    "Participant,15,,pass,",
    "Participant,16,,needs-review,only typed text",
    "Participant,9,,fail,",
];

/// The ids are the groups' own. Moodle has taken the underscore out of `Group_Two`.
const GROUPS: [&str; 3] = [
    "Default group,,,pass,",
    "Group One,1,,pass,",
    "Group Two,2,,fail,",
];

/// Grades each download, and passes on its rows with those expected. Without `runs_programs` it
/// has no toolchain, and so has time for each as a zip and unpacked.
fn grade_each(runs_programs: bool, check: impl Fn(&[Row], &[&str])) {
    for (name, expected) in [
        ("individual-folders", &STUDENTS[..]),
        ("individual-flat", &STUDENTS),
        ("blind-folders", &BLIND),
        ("group-folders", &GROUPS[1..]),
        ("group-flat", &GROUPS[1..]),
        ("default-group-folders", &GROUPS),
        ("default-group-flat", &GROUPS),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/grade/moodle");
        let bytes = std::fs::read(folder.join(format!("{name}.zip"))).unwrap();
        let unpacked = Desk::with_folder(files![]);
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap();
        zip.extract(unpacked.path("class")).unwrap();
        let desks = [Desk::with_zip(bytes.clone()), unpacked];
        for desk in &desks[..if runs_programs { 1 } else { 2 }] {
            let mut grader = desk.grader("out");
            if !runs_programs {
                grader.env("PATH", desk.path("none"));
            }
            let run = grader.output().unwrap();
            assert!(stderr(&run).contains("from Moodle"), "{name}: {run:?}");
            check(&desk.rows(run), expected);
        }
    }
}

#[test]
fn every_student_and_group_has_their_name_and_id() {
    grade_each(false, |rows, expected| {
        let found = rows.iter().map(|row| format!("{},{}", row.student, row.id));
        let expected = expected.iter().map(|row| row.rsplit_once(",,").unwrap().0);
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    });
}

#[test]
#[ignore = "needs Python"]
fn every_student_and_group_has_their_own_grade() {
    grade_each(true, assert_rows);
}
