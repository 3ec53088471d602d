//! Made-up exports. The real Moodle worksheets are tried from outside, in `tests/grade`.

use std::collections::HashSet;

use check_download::NameReading;
use check_model::findings::{Check, Findings, Method};

use super::*;

/// Each student has a name, an id and a score out of 8.
fn class(system: Option<System>, students: &[(&str, &str, Option<f64>)]) -> Class {
    let row = |(name, id, score): &(&str, &str, Option<f64>)| {
        let checks = vec![Check::not_run("a", "A", 8.into())];
        let mut findings = Findings::new(Method::Judge, "lab", checks).could_not_check("oh");
        findings.final_mark = score.and_then(Points::new);
        let who = Identity {
            system,
            ..Identity::new((*name).into(), (*id).into())
        };
        StudentRow::new(who, findings.clone(), findings, &mut HashSet::new())
    };
    Class {
        subject: "lab".into(),
        max_score: 8.into(),
        checks: Vec::new(),
        hidden: Vec::new(),
        rows: students.iter().map(row).collect(),
    }
}

fn fill(
    export: impl AsRef<[u8]>,
    column: Option<&str>,
    class: &Class,
) -> Result<(Vec<u8>, String)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, export)?;
    let students: Vec<&Identity> = class.rows.iter().map(|row| &row.student).collect();
    let filled = Gradebook::open(file.path(), column, &students)?.fill(class)?;
    Ok((filled.file, filled.notes.join("\n")))
}

/// The filled-in file and the notes, for an export in UTF-8.
fn filled(export: &str, column: Option<&str>, class: &Class) -> (String, String) {
    let (file, notes) = fill(export, column, class).unwrap();
    (String::from_utf8(file).unwrap(), notes)
}

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Quiz (76),Pencils (77),Current Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,30.00,(read only)
\"A, Student\",501,sa,=A,1,2,3
\"Ç, Student\",42,sc,A,1,,3
\"D, Student\",503,sd,A,1,9,3
\"E, Student\",9001,se,A,1,9,3
\"F, Student\",505,sf,A,1,9,3
\"G, Student\",507,sg,A,1,EX,3
\"Student, Test\",999,,A,,,
";

fn canvas_class() -> Class {
    let students = [
        ("astudent", "501", Some(6.0)),
        ("student_42", "9001", Some(8.0)),
        ("dstudent", "503", None),
        ("other", "505", Some(1.0)),
        ("gone", "506", Some(1.0)),
        ("gstudent", "507", Some(1.0)),
    ];
    let mut class = class(Some(System::Canvas), &students);
    let reading = |name: &str, id: &str| NameReading {
        name: name.into(),
        id: id.into(),
        attachment: "1".into(),
    };
    class.rows[1].student.readings = vec![reading("student_42", "9001"), reading("student", "42")];
    class
}

#[test]
fn canvas_gets_one_assignment_and_only_sure_rows() {
    let expected = "\
Student,ID,SIS Login ID,Section,Pencils (77)
,,,,
    Points Possible,,,,30.00
\"A, Student\",501,sa,'=A,22.5
\"Ç, Student\",42,sc,A,30
";
    for column in ["77", "pencils", "Pencils (77)"] {
        let (file, notes) = filled(CANVAS, Some(column), &canvas_class());
        assert_eq!(file, expected);
        assert_eq!(
            notes,
            "A grade in the export is replaced: A, Student (501), from 2 to 22.5.\n\
             Graded, but not in the export: gone (506).\n\
             In the export, but with no submission here: E, Student (9001).\n\
             Left out, since it is not sure whose work this is: F, Student (505), for other (505).\n\
             Left out, since they are excused: G, Student (507).\n\
             Left out, since they have no final score: D, Student (503)."
        );
    }
}

#[test]
fn canvas_with_semicolons_gets_decimal_commas() {
    let export = "\u{feff}Student;ID;Section;Pencils (77)\r\n    Points Possible;;;1.000,00\r\nA, Student;501;A;\r\n";
    let class = class(Some(System::Canvas), &[("astudent", "501", Some(0.1))]);
    let (file, _) = filled(export, None, &class);
    assert_eq!(file, export.replace("A;\r", "A;12,5\r"));
}

#[track_caller]
fn assert_refused(export: &str, column: Option<&str>, class: &Class, cause: &str) {
    let error = fill(export, column, class).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_canvas_export_that_cannot_be_filled_is_refused_with_the_cause() {
    let canvas = canvas_class();
    let choices = "--column, by its title or its id:\n  Quiz (76)\n  Pencils (77)";
    assert_refused(CANVAS, None, &canvas, choices);
    assert_refused(CANVAS, Some("78"), &canvas, "exactly one assignment 78");
    let worthless = CANVAS.replace("30.00", "0.00");
    assert_refused(&worthless, Some("77"), &canvas, "cannot be scaled");
    let plain = class(None, &[("astudent", "", Some(1.0))]);
    let mismatch = "is from Canvas, and the submissions are not";
    assert_refused(CANVAS, Some("77"), &plain, mismatch);
    for export in [
        "Student,Pencils (77),ID,Section\n    Points Possible,30.00,,\n",
        "ID,Student,Section,Pencils (77)\n,    Points Possible,,30.00\n",
    ] {
        assert_refused(export, None, &canvas, "its columns have been moved");
    }
}

#[test]
fn any_other_file_that_cannot_be_filled_is_refused_with_the_cause() {
    let plain = class(None, &[("astudent", "", Some(1.0))]);
    let refused = |export: &str, cause| assert_refused(export, None, &plain, cause);
    let blackboard = |kind| format!("a,b,Username,P [Total Pts: {kind}] |1\n");
    refused(&blackboard("2.125 Score"), "cannot be scaled");
    refused(&blackboard("30 Percentage"), "does not hold points");
    let spanish = "a,b,Nombre de usuario,P [Puntos totales: 30 Porcentaje] |1\n";
    refused(spanish, "If \"Porcentaje\" is the word for that");
    refused("name,mark\na,1\n", "is no export from");
    refused("", "does not begin with");
    refused("PK\x03\x04", "Save it as CSV");
}

#[test]
fn blackboard_keeps_its_encoding_and_its_quotes() {
    let sheet = |rows: &[&str]| -> Vec<u8> {
        let line = |row: &&str| format!("\"{}\"\r\n", row.replace(',', "\"\t\""));
        let text = format!("\u{feff}{}", String::from_iter(rows.iter().map(line)));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let export = sheet(&[
        "Last Name,First Name,Username,Total [Total Pts: up to 90 Score] |1,Pencils [Total Pts: 30 Score] |4321",
        "A,Student,sa,5,Needs Grading",
        "B,Student,sb,5,",
        "C,Student,sc,5,",
    ]);
    let students = [
        ("Student M. A", "sa", Some(6.0)),
        ("sb", "sb", Some(0.0)),
        ("Someone Else", "sc", Some(8.0)),
    ];
    let (file, notes) = fill(&export, None, &class(Some(System::Blackboard), &students)).unwrap();
    let header = "Last Name,First Name,Username,Pencils [Total Pts: 30 Score] |4321";
    let expected = sheet(&[header, "A,Student,sa,22.5", "B,Student,sb,0"]);
    assert_eq!(file, expected);
    let unsure = "C, Student (sc), for Someone Else (sc).";
    assert!(notes.ends_with(unsure), "{notes}");
    let (file, _) = fill(&export, None, &class(None, &[("sc", "", Some(8.0))])).unwrap();
    assert_eq!(file, sheet(&[header, "C,Student,sc,30"]));
}

/// The name and the grade of each row that is written back to a German worksheet with groups.
fn german(students: &[(&str, &str, Option<f64>)], second_group: &str) -> Vec<String> {
    let export = "\
ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar
Teilnehmer/in1,Student A,Abgegeben,Team_1,,\"30,00\",Ja,\"Freitag, 5:41\",-,
Teilnehmer/in2,Student B,Abgegeben,Team 2,,\"30,00\",Ja,\"Freitag, 5:41\",-,
Teilnehmer/in3,Student C,Abgegeben,Team_1,,\"30,00\",Ja,\"Freitag, 5:41\",-,
";
    let export = export.replace("Team 2", second_group);
    let (file, _) = fill(export, None, &class(Some(System::Moodle), students)).unwrap();
    let rows = csv::Reader::from_reader(&file[..])
        .into_records()
        .map(Result::unwrap);
    rows.inspect(|row| assert!(row[9].starts_with("<pre>Student:")))
        .map(|row| format!("{} {}", &row[1], &row[4]))
        .collect()
}

#[test]
fn a_translated_worksheet_is_known_by_its_shape() {
    let groups = [("Team 1", "2", Some(6.0))];
    let members = ["Student A 22,5", "Student C 22,5"];
    assert_eq!(german(&groups, "Team 2"), members);
    let alone = ("Student B", "2", Some(8.0));
    assert_eq!(german(&[alone], "Team 2"), ["Student B 30"]);
    let twice = [alone, ("Teilnehmerin", "2", Some(1.0))];
    assert_eq!(german(&twice, "Team 2"), [""; 0]);
    // A zip cannot tell these two groups apart, nor a worksheet these two downloads.
    assert_eq!(german(&groups, "Team 1"), [""; 0]);
    let alike = [("Team 1", "1", Some(6.0)), ("Team1", "2", None)];
    assert_eq!(german(&alike, "Team 2"), [""; 0]);
}

#[test]
fn a_comment_is_text_and_keeps_the_teachers_own() {
    let feedback = "Student:  A\nExercise: <b>\\\" &\n=1;-2";
    let html = "<pre>Student:  A\nExercise: &lt;b&gt;&#92;\" &amp;\n&#61;1;&#45;2</pre>";
    assert_eq!(moodle::comment("", feedback), html);
    let earlier = "See me <3   Student: A Exercise: lab Score: 1 of 8";
    assert_eq!(
        moodle::comment(earlier, feedback),
        format!("<p>See me &lt;3</p>{html}")
    );
    for ending in [
        "1 of 8 points. 2 checks to mend.",
        "FAILED: it does not compile.\n  oops\n",
    ] {
        let first = format!("Student:  A\nExercise: lab\nScore:    1 of 8\n\n{ending}");
        let upload = moodle::comment("", &first);
        // A worksheet has the comment as plain text on one line.
        let flat = regex!(r"</?pre>|\n").replace_all(&upload, " ");
        assert_eq!(
            moodle::comment(&format!("Above. {flat} Below: 2 of 4 points."), feedback),
            format!("<p>Above. Below: 2 of 4 points.</p>{html}")
        );
    }
}

#[test]
fn canvas_gets_back_no_column_of_the_teachers_and_no_student_without_the_assignment() {
    let export = "Student,ID,Section,Notes,Seat,Lab (77)\n    Points Possible,,,,,8.00\naa,1,A,- ask,B4,\nbb,2,A,,,N/A\n";
    let students = [("aa", "1", Some(6.0)), ("bb", "2", Some(6.0))];
    let class = class(Some(System::Canvas), &students);
    let (file, notes) = filled(export, None, &class);
    assert_eq!(
        file,
        "Student,ID,Section,Lab (77)\n    Points Possible,,,8.00\naa,1,A,6\n"
    );
    assert_eq!(
        notes,
        "Left out, since they do not have this assignment: bb (2)."
    );
}

#[test]
fn blackboard_has_its_maximum_read_as_its_language_writes_it() {
    let class = class(None, &[("aa", "", Some(0.1))]);
    for (kind, old, grade, is_replaced) in [
        (
            "Total Pts: 1,000 Score",
            "Needs Grading(4.00)",
            "12.5",
            true,
        ),
        (
            "Puntos totales: 1.000 Puntuación",
            "Needs Grading",
            "12,5",
            false,
        ),
        ("Total des points : 1\u{a0}000,00 Note", "B+", "12,5", true),
    ] {
        let export = |cell| {
            format!("\"A\",\"B\",\"Username\",\"Lab [{kind}] |1\"\n\"\",\"\",\"aa\",\"{cell}\"\n")
        };
        let (file, notes) = filled(&export(old), None, &class);
        assert_eq!(file, export(grade));
        let has_note = notes.contains(&format!("from {old} to 12.5"));
        assert_eq!(has_note, is_replaced, "{notes}");
    }
}

/// The ids of those who get a grade, of participants with these statuses and these answers to
/// whether the grade can be changed.
fn graded_in_moodle(header: &str, rows: &[(&str, &str)]) -> String {
    let ids: Vec<String> = (1..=rows.len()).map(|id| id.to_string()).collect();
    let row = |((status, may), id): (&(&str, &str), &String)| {
        format!("\nP {id},Aa,{status} -  - ,,8.00,{may},1.3.2025 9:00,-,")
    };
    let export = header.to_owned() + &String::from_iter(rows.iter().zip(&ids).map(row));
    let students: Vec<_> = ids.iter().map(|id| ("Aa", &**id, Some(8.0))).collect();
    let (file, _) = fill(export, None, &class(Some(System::Moodle), &students)).unwrap();
    let rows = csv::Reader::from_reader(&file[..]).into_records().flatten();
    // Moodle can read this time in any language and time zone.
    let rows =
        rows.inspect(|row| assert!(regex!(r"^\d{4}-\d\d-\d\dT[\d:]{8}Z$").is_match(&row[7])));
    rows.map(|row| row[0].replace("P ", "")).collect()
}

#[test]
fn moodle_gets_grades_only_for_submitted_work_whose_grade_can_be_changed() {
    let english = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
    let rows = [
        ("Submitted for grading - 2 days late", "Yes"),
        ("Draft (not submitted)", "Yes"),
        ("No submission", "Yes"),
        ("Reopened", "Yes"),
        ("Submitted for grading", "No"),
    ];
    assert_eq!(graded_in_moodle(english, &rows), "1");
    let swedish = "Id,Namn,Läge,Betyg,Högst,Kan ändras,Inlämnad,Ändrad,Kommentar";
    let (submitted, reopened) = ("Inlämnad för betygssättning", "Återöppnad");
    let rows = [
        (reopened, "Ja"),
        (submitted, "Ja"),
        ("Utkast (ej inlämnad)", "Ja"),
        (submitted, "Nej"),
    ];
    assert_eq!(graded_in_moodle(swedish, &rows), "2");
    assert_eq!(graded_in_moodle(swedish, &rows[..3]), "");
}

#[test]
fn a_group_is_found_by_the_name_that_its_download_has() {
    let groups = [("Ramp;D", "2", Some(8.0))];
    assert_eq!(german(&groups, "R&D"), ["Student B 30"]);
}
