//! Grades and feedback on their way back: to the real worksheets of a Moodle 4.5, and to Canvas.

use std::io::Read;

use crate::support::*;

fn moodle(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/grade/moodle/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn records(sheet: &[u8]) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(sheet);
    reader.deserialize().map(Result::unwrap).collect()
}

/// Each file of the feedback zip, with its first line.
fn feedback(desk: &Desk) -> Vec<String> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let file = |index| {
        let (mut file, mut text) = (zip.by_index(index).ok()?, String::new());
        file.read_to_string(&mut text).unwrap();
        Some(format!(
            "{} <- {}",
            file.name(),
            text.lines().next()?.strip_prefix("Student:  ")?
        ))
    };
    (0..).map_while(file).collect()
}

/// Fills a worksheet, and expects just these participants, each with a grade and the feedback of a
/// student or a group. Every other cell but the time must be as it was.
#[track_caller]
fn assert_filled(desk: &Desk, worksheet: &str, expected: &[(u32, &str, &str)]) -> String {
    // The group worksheet is from before the default group handed in.
    let worksheet = String::from_utf8(moodle(&format!("{worksheet}-worksheet.csv"))).unwrap();
    let default_group = |status| format!("{status} -  - \",\"Default group");
    let worksheet = worksheet.replace(
        &default_group("No submission"),
        &default_group("Submitted for grading"),
    );
    desk.write("export.csv", &worksheet);
    let said = desk.run(
        "grade counted class --out out --update --gradebook export.csv",
        0,
    );
    let filled = desk.read("out/gradebook.csv");
    assert!(filled.starts_with("\u{feff}Identifier,"));
    let (before, after) = (records(worksheet.as_bytes()), records(filled.as_bytes()));
    assert_eq!(
        (&after[0], after.len() - 1),
        (&before[0], expected.len()),
        "{filled}"
    );
    let grade_at = before[0].iter().position(|it| it == "Grade").unwrap();
    for (row, (id, grade, whose)) in after[1..].iter().zip(expected) {
        let mut old = before
            .iter()
            .find(|it| it[0] == format!("Participant {id}"))
            .unwrap()
            .clone();
        let (comment, earlier) = (row.last().unwrap(), old.pop().unwrap());
        assert_has(
            comment,
            &[&format!("<pre>Student:  {whose}\n"), earlier.trim()],
        );
        old[grade_at] = (*grade).into();
        assert_ne!(Some(&row[old.len() - 1]), old.pop().as_ref());
        assert_eq!(row[..old.len()], old);
    }
    said
}

#[test]
#[ignore = "needs Python"]
fn individuals_get_their_own_grades() {
    for download in ["individual-folders.zip", "individual-flat.zip"] {
        let desk = Desk::with_zip(moodle(download));
        let rows = [
            (14, "30", "Student A (14)"),
            (9, "22.5", "Student B (9)"),
            (13, "30", "Student Ç (13)"),
            (15, "30", "Student DE (15)"),
            (11, "30", "Student H (11)"),
            (10, "22.5", "Student H (10)"),
        ];
        let said = assert_filled(&desk, "individual", &rows);
        assert_has(
            &said,
            &[
                "no final score: Student F_G (16).",
                "no submission here: Student I (12).",
            ],
        );
        assert_eq!(feedback(&desk).len(), 6);

        desk.write("out/marks.csv", "student,id,score\nStudent F G,16,4\n");
        assert_filled(
            &desk,
            "individual",
            &[&rows[..4], &[(16, "15", "Student F G (16)")], &rows[4..]].concat(),
        );
        let names = [
            ("A", 14),
            ("B", 9),
            ("DE", 15),
            ("F G", 16),
            ("H", 10),
            ("H", 11),
            ("Ç", 13),
        ];
        let file = |(name, id)| {
            format!(
                "Student {name}_{id}_assignsubmission_file/feedback.txt <- Student {name} ({id})"
            )
        };
        assert_eq!(feedback(&desk), names.map(file));
        // Without names, nothing shows that these ids are participants'.
        assert_filled(&desk, "blind", &[]);
        assert_filled(&desk, "group", &[]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_groups_grade_reaches_its_members_and_not_the_participant_with_its_id() {
    let (one, two) = ("Group One (1)", "Group Two (2)");
    let rows = [
        (7, "30", one),
        (6, "30", one),
        (5, "22.5", two),
        (8, "22.5", two),
    ];
    for download in ["group-folders.zip", "group-flat.zip"] {
        let desk = Desk::with_zip(moodle(download));
        assert_filled(&desk, "group", &rows);
        assert_filled(&desk, "individual", &[]);
    }
    let desk = Desk::with_zip(moodle("default-group-flat.zip"));
    let rest = [4, 3, 2, 1].map(|id| (id, "30", "Default group"));
    assert_has(
        &assert_filled(&desk, "group", &[rows, rest].concat()),
        &["feedback.zip has nothing for Default group"],
    );
    let files = [("Group One_1", one), ("Group Two_2", two)];
    assert_eq!(
        feedback(&desk),
        files.map(|(name, whose)| format!("{name}_assignsubmission_file/feedback.txt <- {whose}"))
    );
}

#[test]
#[ignore = "needs Python"]
fn blind_marking_goes_by_the_participants_number() {
    let desk = Desk::with_zip(moodle("blind-folders.zip"));
    let grades = [
        (14, "30"),
        (9, "22.5"),
        (13, "30"),
        (15, "30"),
        (11, "30"),
        (10, "22.5"),
    ];
    let names = grades.map(|(id, _)| format!("Participant ({id})"));
    let rows: Vec<_> = grades
        .iter()
        .zip(&names)
        .map(|((id, grade), name)| (*id, *grade, &**name))
        .collect();
    assert_filled(&desk, "blind", &rows);
    assert_filled(&desk, "individual", &rows);
}

#[test]
fn canvas_feedback_has_the_ids_that_the_export_confirms() {
    let desk = Desk::with_folder(files![
        "astudent_LATE_501_9002_a.rs" => RIGHT, "bstudent_42_9001_2025_game.rs" => RIGHT, "cstudent_503_text.html" => "",
    ]);
    let export = "Student,ID,Section,Quiz (76),Pencils (77)\n    Points Possible,,,1,4\n\"B, Student\",42,A,,\n\"Z, Student\",9001,A,,\n";
    desk.write("export.csv", export);
    let grade = "grade counted class --out out --update";
    assert_has(
        &desk.run(&format!("{grade} --gradebook export.csv"), 2),
        &["Quiz (76)", "Pencils (77)"],
    );
    assert!(!desk.path("out").exists());

    desk.run(&format!("{grade} --gradebook export.csv --column 77"), 0);
    assert_eq!(
        desk.columns("out/gradebook.csv", &["ID", "Pencils (77)"]),
        " 4|42 4"
    );
    let files = [
        "astudent_501_9002_feedback.txt <- astudent (501)",
        "bstudent_42_9001_feedback.txt <- bstudent_42 (9001)",
    ];
    assert_eq!(feedback(&desk), files);
    assert_has(
        &desk.run(&format!("{grade} --gradebook out/gradebook.csv"), 2),
        &["is where the results go"],
    );

    assert_has(
        &desk.run(grade, 0),
        &["gradebook.csv is gone", "has nothing for bstudent_42"],
    );
    assert_eq!(feedback(&desk), files[..1]);
    assert!(!desk.path("out/gradebook.csv").exists());
}

#[test]
fn a_blackboard_file_that_fits_two_usernames_goes_to_neither() {
    let file = "Lab_a_b_attempt_2025-03-01-09-00-00";
    let desk = Desk::with_folder(files![format!("{file}_game.rs") => RIGHT]);
    let graded = |usernames: &[&str]| {
        let rows: String = usernames
            .iter()
            .map(|it| format!("A,Student,{it},\n"))
            .collect();
        let header = "Last Name,First Name,Username,Lab [Total Pts: 8 Score] |1";
        desk.write("export.csv", format!("{header}\n{rows}"));
        desk.run(
            "grade counted class --out out --update --gradebook export.csv",
            0,
        );
        desk.columns("out/gradebook.csv", &["Username"])
    };
    assert_eq!(graded(&["a_b", "c"]), "a_b");
    assert_eq!(graded(&["b", "c"]), "b");
    assert_eq!(graded(&["a_b", "b"]), "");
    desk.write(&format!("class/{file}.txt"), "Name: Student A (b)");
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    assert_eq!(graded(&["a_b", "b"]), "b");
}

#[test]
fn a_blackboard_export_with_tabs_goes_back_under_the_name_that_blackboard_wants() {
    let desk = Desk::with_folder(files!["aa.rs" => RIGHT]);
    let export = |grade| format!("A\tB\tUsername\tLab [Total Pts: 4 Score] |1\n\t\taa\t{grade}\n");
    desk.write("export.xls", export(""));
    let said = desk.run("grade counted class --out out --gradebook export.xls", 0);
    assert_has(&said, &["To upload: gradebook.xls, for 1 student."]);
    assert_eq!(desk.read("out/gradebook.xls"), export("4"));
}

#[test]
fn a_draft_gets_no_feedback_either() {
    let desk = Desk::with_folder(files![
        "Student A_14_assignsubmission_file/a.rs" => RIGHT, "Student I_12_assignsubmission_file/a.rs" => RIGHT,
    ]);
    let said = assert_filled(&desk, "individual", &[(14, "30", "Student A (14)")]);
    assert_has(
        &said,
        &["as submitted: Student I (12).", "Allow updating records"],
    );
    assert_eq!(feedback(&desk).len(), 1);
}
