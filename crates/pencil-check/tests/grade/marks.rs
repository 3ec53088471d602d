//! `marks.csv`: what a person decides, and how every output follows it.

use crate::support::*;

const UPDATE: &str = "grade lab.toml class --out out --update";
const LAB: &str =
    "exercise = 'counted'\ntotal = 20\n[manual]\nstyle = { points = 2, title = 'Names' }";

fn graded(files: Files) -> Desk {
    let desk = Desk::with_folder(files);
    desk.write("lab.toml", LAB);
    desk.run(UPDATE, 0);
    desk
}

#[test]
fn every_output_follows_the_marks() {
    let desk = graded(files![
        "a.rs" => RIGHT, "b.rs" => wrong(), "c.rs" => BROKEN, "d.txt" => "",
        "e/one.rs" => RIGHT, "e/two.rs" => wrong(), "f.rs" => RIGHT,
    ]);
    let blank = "\u{feff}student,id,program,score,comment,style\na,,,,,\nb,,,,,\nc,,,,,\nd,,,,,\ne,,,,,\nf,,,,,\n";
    assert_eq!(desk.read("out/marks.csv"), blank);
    assert_eq!(desk.scores().matches("needs-review ").count(), 6);
    assert_has(
        &desk.read("out/report.html"),
        &["Left to do", "column style (0 to 2)", "fn main"],
    );

    let marks = "student,id,program,score,comment,style,pile\na,,,,<b>Good</b>,2,\nb,,,,,1.5,1\nc,,,,,1,\nd,,,12.5,,,\ne,,ONE.rs,,,2,\nf,,,,,,\ngone,,,3,,,\n";
    desk.write("out/marks.csv", marks);
    assert_has(
        &desk.run(UPDATE, 0),
        &["Judged 1 submission, and kept 5", "row 8: no student here"],
    );
    assert_eq!(
        desk.scores(),
        "a pass 20|b fail 17|c build-failed 2|d fail 12.5|e pass 20|f needs-review "
    );
    assert_eq!(
        desk.columns("out/checks.csv", &["pile", "style"]),
        "4 4|2 3|0 2| |4 4|4 "
    );
    assert_has(
        &desk.read("out/feedback/a.txt"),
        &[
            "20 of 20",
            "Comment:  <b>Good</b>",
            "4/4  Names (set by the instructor)",
        ],
    );
    assert_has(
        &desk.read("out/feedback/c.txt"),
        &["Score:    2 of 20", "does not compile"],
    );
    let settled = desk.read("out/feedback/d.txt");
    assert_has(&settled, &["The instructor set the score: 12.5 of 20"]);
    assert!(
        !settled.contains("review") && !settled.contains("Could not"),
        "{settled}"
    );
    let page = desk.read("out/report.html");
    assert_has(
        &page,
        &[
            "The instructor set the score: 12.5 of 20",
            "Identical but for white space",
        ],
    );
    assert!(!page.contains("<b>Good"));

    desk.run("grade lab.toml class --out out --force", 0);
    assert_eq!(desk.read("out/marks.csv"), marks);
}

#[test]
fn the_sheet_may_come_back_in_any_form_and_only_gets_new_rows() {
    let entry = |name: &str| format!("{name}_assignsubmission_file/a.txt");
    let desk = graded(files![entry("Zoë_007") => "", entry("Ann_8") => ""]);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [(Vec<u8>, Vec<u8>); 4] = [
        (
            b"sep=;\r\nID;Student;mine;Score\r\n7;Zo\xeb;x;1,5\r\n8;Ann;;2".into(),
            b"\r\n9;B\xe9a;;\r\n".into(),
        ),
        (
            "Table 1\n\nstudent,id,score\nZoÃ«,007,1.50\n,,\nAnn,8, 2 \n".into(),
            "Béa,9,\n".into(),
        ),
        (
            utf16("\u{feff}student\tid\tscore\r\nZoë\t7\t1.5\r\nAnn\t8\t2\r\n"),
            utf16("Béa\t9\t\r\n"),
        ),
        (
            "\"student\",\"id\",\"score\"\rZoë,7,\"1,5\"\rAnn,8,2\r".into(),
            "\"Béa\",\"9\",\"\"\r".into(),
        ),
    ];
    desk.write(&format!("class/{}", entry("Béa_9")), "");
    for (sheet, added) in forms {
        desk.write("out/marks.csv", &sheet);
        desk.run(UPDATE, 0);
        assert_eq!(desk.scores(), "Ann fail 2|Béa needs-review |Zoë fail 1.5");
        assert_eq!(
            std::fs::read(desk.path("out/marks.csv")).unwrap(),
            [sheet, added].concat()
        );
    }
    desk.write(
        "out/marks.csv",
        b"student;id;score\nZo\xeb;7;1\nAnn;8;\nB\xe9a;9;\n",
    );
    desk.write(&format!("class/{}", entry("李_10")), "");
    desk.run(UPDATE, 0);
    assert_eq!(
        desk.read("out/marks.csv"),
        "\u{feff}student;id;score\nZoë;7;1\nAnn;8;\nBéa;9;\n李;10;\n"
    );
}

#[test]
fn a_mark_that_cannot_be_right_is_refused_before_anything_is_written() {
    let desk = graded(files!["a.txt" => "", "b.txt" => ""]);
    let before = (desk.read("out/grades.csv"), desk.list("out/saved-results"));
    desk.write("class/late.txt", "");
    for (rows, cause) in [
        (
            "a,,,21,,",
            "row 2: for a, score is 21, which is over its maximum of 20",
        ),
        (
            "a,,,,,\nb,,,,,2.5",
            "row 3: for b, style is 2.5, which is over its maximum of 2",
        ),
        (
            "a,,,-1,,",
            "row 2: for a, score is \"-1\", and must be a number",
        ),
        ("a,,,,,01-May", "must be a number from 0 to 2"),
        (
            "a,,,,Good, really,1",
            "row 2: it has more cells than there are titles",
        ),
        ("a,,,,\"Good,1\nb,,,,,", "row 2: a quote is never closed"),
        (
            "a,,,,\"Good,1\nb,,,,Fine\",2",
            "row 2: a quote is not closed",
        ),
        (
            "a,,,7,5,,",
            "row 2: it has more cells than there are titles",
        ),
        (
            "a,,,1,,\na,,,2,,",
            "row 3: a has other marks in an earlier row",
        ),
    ] {
        desk.write(
            "out/marks.csv",
            format!("student,id,program,score,comment,style\n{rows}\n"),
        );
        assert_has(&desk.run(UPDATE, 2), &["marks.csv", cause]);
        assert_eq!(
            (desk.read("out/grades.csv"), desk.list("out/saved-results")),
            before
        );
    }
    desk.write("out/marks.csv", "student,id,stile\na,,1\n");
    desk.refuses(UPDATE, "stile would not be read. Did you mean style?");
    desk.write("out/marks.csv", "student,id,seat\na,,1\n");
    assert_has(&desk.run(UPDATE, 0), &["has no column for style"]);
}

#[test]
fn a_program_that_is_not_there_needs_review() {
    let desk = graded(files!["a/x/main.rs" => RIGHT, "a/y/main.rs" => RIGHT]);
    for (cell, result) in [
        ("none.rs", "has no such file"),
        ("main.rs", "could be any of these: x/main.rs, y/main.rs"),
        ("../../lab.toml", "has no such file"),
        ("'class/a/y/main.rs'", "not marked yet: style"),
        ("x\\main.rs", "not marked yet: style"),
    ] {
        desk.write("out/marks.csv", format!("student,program\na,{cell}\n"));
        desk.run(UPDATE, 0);
        assert_has(&desk.read("out/grades.csv"), &[result]);
    }
}
