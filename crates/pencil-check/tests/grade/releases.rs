//! Folders of results that earlier releases wrote open whole.
//!
//! Each zip in `releases/` holds a folder `out` just as the commits in its name left it, with the
//! downloads and the assignment. In the first download aa is right, bb and cc are wrong, dd has
//! only a link and ee two programs. In the late one cc is right, and ff is new and wrong.

use crate::support::*;

fn opened(name: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("lab.toml", "exercise = 'counted'");
    let path = format!(
        "{}/tests/grade/releases/{name}.zip",
        env!("CARGO_MANIFEST_DIR")
    );
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    zip.extract(desk.path("")).unwrap();
    desk
}

fn edit(desk: &Desk, path: &str, from: &str, to: &str) {
    let text = desk.read(path);
    assert!(text.contains(from), "{from} is not in {text}");
    desk.write(path, text.replace(from, to));
}

#[test]
fn the_first_releases_grades_and_feedback_stay_with_a_persons_edits() {
    let desk = opened("920efdf");
    edit(
        &desk,
        "out/grades.csv",
        "123456789012,no,fail,6",
        "1.23457E+11,no,fail,7.5",
    );
    edit(
        &desk,
        "out/grades.csv",
        "needs-review,,8,only",
        "needs-review,4,8,only",
    );
    edit(
        &desk,
        "out/grades.csv",
        "needs-review,,8,\"there",
        "needs-review,B+,8,\"there",
    );
    edit(
        &desk,
        "out/feedback/bb_123456789012.txt",
        "6 of 8\n",
        "7.5 of 8\nWell tried\n",
    );
    desk.write(
        "out/grades.csv",
        desk.read("out/grades.csv") + "Mean,,,,6.5,,\n",
    );
    let before = desk.contents("out");
    desk.refuses("grade nim late.zip --out out --update", "are for counted");

    for _ in 0..2 {
        desk.update("late.zip");
        assert_eq!(
            desk.scores(),
            "aa pass 8|bb fail 7.5|cc pass 8|dd fail 4|ee needs-review |ff fail 6"
        );
    }
    assert_has(
        &desk.read("out/feedback/bb_123456789012.txt"),
        &["Well tried"],
    );
    assert_eq!(desk.cell("ee", "earlier").unwrap(), "score: B+ of 8");
    for (path, bytes) in before {
        let kept = desk
            .path("out/kept-1")
            .join(path.strip_prefix(desk.path("out")).unwrap());
        assert_eq!(std::fs::read(kept).unwrap(), bytes);
    }

    // Nothing shows that bb's work in this download is the one that was given 7.5.
    desk.write("lab.toml", "exercise = 'counted'\ntotal = 16");
    desk.update("first.zip");
    assert_eq!(
        desk.scores(),
        "aa pass 16|bb needs-review |cc pass 16|dd fail 8|ee needs-review |ff fail 12"
    );
    assert_eq!(desk.cell("bb", "earlier").unwrap(), "score: 7.5 of 8");
}

#[test]
fn grades_that_cannot_be_read_are_refused_or_kept() {
    let desk = opened("920efdf");
    edit(&desk, "out/grades.csv", "student,", "Name,");
    desk.refuses(
        "grade counted late.zip --out out --update",
        "start afresh with --force",
    );
    desk.run("grade counted late.zip --out out --force", 0);
    assert_has(&desk.read("out/kept-1/grades.csv"), &["Name,", "aa,101"]);
}

#[test]
fn scores_that_the_second_release_carried_over_keep_their_share() {
    let desk = opened("920efdf-then-85db410");
    desk.write("lab.toml", "exercise = 'counted'\ntotal = 16");
    desk.update("late.zip");
    let scores = "aa pass 16|bb fail 12|cc pass 16|dd needs-review |ee needs-review |ff fail 12";
    assert_eq!(desk.scores(), scores);
    assert_has(&desk.update("first.zip"), &["is not used: cc (103)."]);
    assert_eq!(desk.scores(), scores);
}

/// Its sheet is in Windows-1252, with semicolons, a rounded id, every kind of mark, and a column of
/// the instructor's own that is called `earlier`.
#[test]
fn the_second_releases_marks_count_as_before_and_its_results_are_judged_anew() {
    let desk = opened("85db410");
    let stored = ["grades.csv", "checks.csv", "marks.csv"];
    let read = || stored.map(|name| std::fs::read(desk.path("out").join(name)).unwrap());
    let before = read();
    assert_has(
        &desk.update("first.zip"),
        &["Judged 5 submissions", "is not used: cc (103)."],
    );
    assert_has(&desk.update("late.zip"), &["Judged 0 submissions"]);
    assert!(read() == before && !desk.path("out/kept-1").exists());
    assert_has(&desk.read("out/feedback/aa_101.txt"), &["Très bien"]);
}

#[test]
fn the_second_releases_marks_follow_the_rules_from_the_first_run_on() {
    let desk = opened("85db410");
    std::fs::rename(desk.path("lab.md"), desk.path("one.md")).unwrap();
    edit(&desk, "lab.toml", "lab.md", "one.md");
    edit(&desk, "lab.toml", "total = 22", "total = 44");
    desk.write("later.zip", zip(files!["aa_101_9200_main.rs" => wrong()]));
    desk.update("later.zip");
    assert_eq!(
        desk.scores(),
        "aa needs-review |bb fail 36|cc fail 40|dd fail 22|ee pass 44|ff fail 24"
    );
    let sheet = std::fs::read(desk.path("out/marks.csv")).unwrap();
    let sheet = encoding_rs::WINDOWS_1252.decode(&sheet).0;
    assert_has(
        &sheet,
        &[
            ";one.md: Example;",
            ";seat 4 | style: 2 of 2, comment: Très bien\r\n",
        ],
    );
}

#[test]
fn what_the_second_release_would_have_lost_is_refused() {
    let update = "grade lab.toml late.zip --out out --update";
    let desk = opened("85db410");
    desk.write("other.md", "```\nHello\n```");
    desk.refuses(
        &update.replace("lab.toml", "other.md"),
        "another assignment",
    );
    desk.write("out/marks.csv", "student,id,program,score,comment\n");
    desk.refuses(update, "had something under");
    std::fs::remove_file(desk.path("out/marks.csv")).unwrap();
    desk.refuses(update, "marks.csv is missing");

    let results = desk.list("out/saved-results");
    let file = format!(
        "out/saved-results/{}",
        results.iter().find(|it| it.ends_with(".json")).unwrap()
    );
    edit(&desk, &file, "\"version\":1", "\"version\":3");
    desk.refuses(update, "needs a newer pencil-check");
    desk.write(&file, "{");
    desk.refuses(update, "is damaged. Delete it");
}

#[test]
fn a_result_whose_work_was_deleted_stays() {
    let desk = opened("85db410");
    let before = desk.scores();
    for name in desk
        .list("out/saved-results")
        .iter()
        .filter(|it| it.ends_with(".zip"))
    {
        std::fs::remove_file(desk.path("out/saved-results").join(name)).unwrap();
    }
    desk.update("late.zip");
    assert_eq!(desk.scores(), before);
}

#[test]
fn a_changed_score_that_the_second_release_carried_over_is_still_a_persons() {
    let desk = opened("920efdf-then-85db410");
    // The saved score is now other than the one that the first release gave.
    edit(&desk, "out/kept-1/report.html", "<b>6</b>", "<b>5</b>");
    desk.update("first.zip");
    assert_has(&desk.scores(), &["aa pass 8|bb needs-review |cc pass 8"]);
    assert_eq!(desk.cell("bb", "earlier").unwrap(), "score: 6 of 8");
}
