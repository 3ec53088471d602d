//! The rules that keep marks and work right over a term, each with its cases. `term` plays them
//! together, at random.

use std::time::{Duration, SystemTime};

use crate::support::*;

const WRONG: &str = "echo Hello";
const UPDATE: &str = "grade lab.toml first.zip --out out --update";
const FORCE: &str = "grade lab.toml first.zip --out out --force";

/// aa is right and bb wrong, and these marks of bb's have been applied.
fn marked(cells: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_shell_lab();
    desk.write(
        "first.zip",
        zip(files!["aa_101_9001_game.sh" => GREETS, "bb_102_9002_game.sh" => WRONG]),
    );
    desk.update("first.zip");
    cells
        .iter()
        .for_each(|(title, text)| desk.mark("bb", title, text));
    desk.update("first.zip");
    desk
}

fn hand_in(desk: &Desk, download: &str, files: Files) -> String {
    desk.write(download, zip(files));
    desk.update(download)
}

#[test]
fn another_assignment_is_refused_or_starts_with_nothing() {
    let desk = marked(&[("score", "4"), ("comment", "See me")]);
    desk.write("out/marks.xlsx", "old");
    desk.write("out/mine.txt", "mine");
    desk.write("next.md", HANDOUT.replace("Hi", "Ho"));
    for other in ["counted", "next.md"] {
        desk.refuses(
            &UPDATE.replace("lab.toml", other),
            "are for 1 transcript such as lab.md: One",
        );
    }
    desk.write("lab.md", "```\nHello\n```");
    desk.refuses(UPDATE, "this is another assignment");
    assert_has(&desk.run(FORCE, 0), &["are now in", "kept-1"]);
    assert_eq!(desk.scores(), "aa fail 0|bb pass 10");
    assert!(!desk.holds("out/feedback", "See me") && !desk.holds("out/saved-results", "See me"));
    let kept = "checks.csv feedback feedback.zip grades.csv marks.csv marks.xlsx report.html saved-results sources";
    assert_eq!(desk.list("out/kept-1").join(" "), kept);
    assert_eq!(desk.read("out/mine.txt"), "mine");
}

#[test]
fn a_mark_follows_its_example_through_typos_new_names_and_new_neighbours() {
    let desk = marked(&[("lab.md: One", "0.5")]);
    desk.write("lab.md", HANDOUT.replace("Hi", "Ho"));
    desk.update("first.zip");
    assert_eq!(desk.scores(), "aa fail 0|bb fail 5");
    // Another example takes the title of the one that was marked.
    let renamed = HANDOUT.replace("Hi", "Ho").replace("One", "Two");
    desk.write("week/2.md", format!("## One\n```\nHello\n```\n{renamed}"));
    desk.write("lab.toml", SHELL_LAB.replace("lab.md", "week/2.md"));
    for _ in 0..2 {
        desk.update("first.zip");
        assert_eq!(desk.scores(), "aa fail 0|bb fail 7.5");
    }
    assert_eq!(desk.cell("bb", "week/2.md: Two").unwrap(), "0.5");
}

#[test]
fn new_work_takes_all_marks_from_its_row_and_keeps_a_program_that_is_still_there() {
    let desk = marked(&[
        ("lab.md: One", "0.5"),
        ("program", "game.sh"),
        ("seat", "4"),
    ]);
    desk.mark("bb", "comment", "=Typed since");
    desk.mark("aa", "program", "game.sh");
    let late = files!["aa_101_9100_game.sh" => WRONG, "bb_102_9101_game.sh" => GREETS];
    assert_has(
        &hand_in(&desk, "late.zip", late),
        &["they need review: bb (102)."],
    );
    assert_eq!(desk.scores(), "aa fail 0|bb needs-review ");
    let earlier = "lab.md: One: 0.5 of 1, comment: =Typed since";
    assert_eq!(
        desk.sheet()[2],
        ["bb", "102", "game.sh", "", "", "", "4", earlier]
    );
    assert!(!desk.holds("out/feedback", "Typed since"));
    assert_has(
        &desk.read("out/report.html"),
        &["Its checks earn 10 of 10", "attempt 1</a>"],
    );

    // A comment is no mark.
    desk.mark("bb", "comment", "Better");
    hand_in(&desk, "later.zip", files!["aa_101_9200_other.sh" => WRONG]);
    assert_eq!(desk.scores(), "aa needs-review |bb needs-review ");
    assert_eq!(desk.cell("aa", "earlier").unwrap(), "program: game.sh");
    desk.mark("bb", "lab.md: One", "1");
    desk.update("later.zip");
    assert_eq!(desk.scores(), "aa needs-review |bb pass 10");
}

#[test]
fn work_that_cannot_be_opened_is_new_work_only_if_it_differs() {
    let desk = marked(&[]);
    let rar =
        |number, bytes: &str| files![format!("bb_102_{number}_a.rar") => format!("Rar!{bytes}")];
    hand_in(&desk, "late.zip", rar(9100, "1"));
    assert!(desk.holds("out/saved-results", WRONG));
    desk.mark("bb", "score", "4");
    hand_in(&desk, "late.zip", rar(9200, "1"));
    assert_eq!(desk.scores(), "aa pass 10|bb fail 4");
    hand_in(&desk, "late.zip", rar(9300, "2"));
    assert_eq!(desk.scores(), "aa pass 10|bb needs-review ");
}

#[test]
fn a_manual_check_may_be_called_earlier() {
    let desk = marked(&[]);
    desk.write(
        "lab.toml",
        format!("{SHELL_LAB}[manual]\nearlier = {{ points = 1 }}"),
    );
    desk.mark("bb", "earlier", "1");
    desk.update("first.zip");
    assert_has(&desk.scores(), &["bb fail 5"]);
    hand_in(&desk, "late.zip", files!["bb_102_9100_game.sh" => GREETS]);
    assert_eq!(desk.cell("bb", "earlier marks").unwrap(), "earlier: 1 of 1");
}

#[test]
fn scaling_loses_no_share_and_keeps_the_form_of_the_sheet() {
    let desk = marked(&[]);
    let sheet = |score: &str| {
        format!("sep=;\r\nstudent;id;score;mine\r\naa;101;;=1+1\r\n;;;\r\nbb;102;{score};\r\n")
    };
    desk.write("lab.toml", SHELL_LAB.replace("10", "3"));
    desk.write("linked.csv", sheet("1"));
    std::fs::remove_file(desk.path("out/marks.csv")).unwrap();
    std::os::unix::fs::symlink("../linked.csv", desk.path("out/marks.csv")).unwrap();
    desk.update("first.zip");
    for (total, score) in [("1", "0,33"), ("300", "100"), ("3", "1")] {
        desk.write("lab.toml", SHELL_LAB.replace("10", total));
        assert_has(
            &desk.update("first.zip"),
            &[&format!("score is now out of {total}")],
        );
        assert_eq!(desk.read("linked.csv"), sheet(score));
    }
}

#[test]
fn a_check_that_leaves_and_comes_back_keeps_its_share() {
    let desk = marked(&[]);
    desk.mark("bb", "style", "1");
    for (points, scores) in [("2", "bb fail 3.33"), ("", "bb fail 0"), ("4", "bb fail 4")] {
        let manual = format!("[manual]\nstyle = {{ points = {points} }}");
        desk.write(
            "lab.toml",
            format!(
                "{SHELL_LAB}{}",
                if points.is_empty() { "" } else { &manual }
            ),
        );
        desk.update("first.zip");
        assert_has(&desk.scores(), &[scores]);
    }
}

#[test]
fn a_mark_that_cannot_be_found_stops_the_run() {
    let desk = marked(&[("score", "7")]);
    let sheet = desk.read("out/marks.csv");
    for (changed, cause) in [
        (
            sheet.replace("score", "Final"),
            "no column called score, and bb (102) had",
        ),
        (
            sheet.replace("bb,102,,7,\n", ""),
            "no row with the name and id of bb (102)",
        ),
        (
            sheet.replace("bb,102", "bb,201"),
            "row 3: no one student has the name and id of bb",
        ),
        (
            sheet.replace("aa,101,,", "ab,101,,5"),
            "and aa (101) has no row",
        ),
        (
            sheet.replace("comment", "Said").replace("7,", "7,Good"),
            "Said would not be read",
        ),
    ] {
        desk.write("out/marks.csv", changed);
        desk.refuses(UPDATE, cause);
        desk.refuses(FORCE, cause);
    }
    std::fs::remove_file(desk.path("out/marks.csv")).unwrap();
    desk.refuses(UPDATE, "out/saved-results/marks-backup.csv");
    desk.write(
        "out/marks.csv",
        desk.read("out/saved-results/marks-backup.csv"),
    );
    desk.update("first.zip");
    assert_eq!(desk.scores(), "aa pass 10|bb fail 7");

    // A spreadsheet that was left open saves the sheet as it was before the new work came.
    hand_in(&desk, "late.zip", files!["bb_102_9100_game.sh" => GREETS]);
    desk.write("out/marks.csv", sheet);
    desk.refuses(UPDATE, "no column called earlier");
}

#[test]
fn a_newer_workbook_stops_every_run() {
    let desk = marked(&[]);
    let sheet = std::fs::File::open(desk.path("out/marks.csv")).unwrap();
    sheet
        .set_modified(SystemTime::now() - Duration::from_secs(60))
        .unwrap();
    for name in ["out/marks.xlsx", "out/Marks.csv.ods"] {
        desk.write(name, "");
        desk.refuses(UPDATE, &format!("{name} is newer than marks.csv"));
        desk.refuses(FORCE, "Save it as CSV");
        std::fs::remove_file(desk.path(name)).unwrap();
    }
}

#[test]
fn attempts_go_by_their_times_whatever_the_order_of_the_downloads() {
    for names in [
        ["aa_101_999_game.sh", "aa_101_1000_game.sh"],
        [
            "Lab_aa_attempt_2025-03-01-09-00-00_game.sh",
            "Lab_aa_attempt_2025-03-02-08-00-00_game.sh",
        ],
        [
            "1-7 - Aa - Mar 9, 2025 900 AM/game.sh",
            "1-7 - Aa - Mar 10, 2025 800 AM/game.sh",
        ],
    ] {
        let desk = Desk::with_shell_lab();
        hand_in(&desk, "new.zip", files![names[1] => GREETS]);
        assert_has(
            &hand_in(&desk, "old.zip", files![names[0] => WRONG]),
            &["is older than"],
        );
        assert_has(&desk.scores(), &["pass 10"]);
    }
}

#[test]
fn without_times_the_last_download_counts_unless_it_was_read_before() {
    let desk = Desk::with_shell_lab();
    desk.write("class/aa/game.sh", WRONG);
    desk.update("class");
    hand_in(&desk, "late.zip", files!["aa/game.sh" => GREETS]);
    desk.write("class/bb/game.sh", WRONG);
    desk.update("class");
    assert_eq!(desk.scores(), "aa pass 10|bb fail 0");
    // The first version is handed in again, and then a copy of the earlier download is named.
    desk.write("again/aa/game.sh", WRONG);
    desk.update("again");
    std::fs::rename(desk.path("late.zip"), desk.path("copy.zip")).unwrap();
    desk.update("copy.zip");
    assert_eq!(desk.scores(), "aa fail 0|bb fail 0");
    hand_in(&desk, "later.zip", files!["aa/game.sh" => "echo Other"]);
    std::fs::rename(desk.path("again"), desk.path("moved")).unwrap();
    assert_has(&desk.update("moved"), &["is older than"]);
    desk.write("again/aa/game.sh", "echo Third");
    desk.update("again");
    assert_eq!(desk.scores(), "aa fail 0|bb fail 0");
    for (game, scores) in [
        (GREETS, "aa pass 10|bb fail 0"),
        ("echo Third", "aa fail 0|bb fail 0"),
    ] {
        desk.write("again/aa/game.sh", game);
        desk.update("again");
        assert_eq!(desk.scores(), scores);
    }
}

#[test]
fn one_id_is_one_student_under_any_name() {
    let desk = Desk::with_shell_lab();
    let entry = |name: &str| files![format!("{name}_9_assignsubmission_file/game.sh") => WRONG];
    hand_in(&desk, "blind.zip", entry("Participant"));
    desk.mark("Participant", "score", "4");
    hand_in(&desk, "named.zip", entry("Aa"));
    desk.update("blind.zip");
    assert_eq!(desk.scores(), "Aa fail 4");
    assert_eq!(desk.columns("out/marks.csv", &["student", "score"]), "Aa 4");
    assert_eq!(desk.list("out/feedback"), ["Aa_9.txt"]);
}

#[test]
fn force_keeps_what_it_forgets_and_its_marks_wait_for_it() {
    let desk = marked(&[]);
    let late = files!["bb_102_9100_game.sh" => "echo Later", "dd_104_9101_game.sh" => GREETS];
    hand_in(&desk, "late.zip", late);
    desk.mark("dd", "score", "7");
    assert_has(&desk.run(FORCE, 0), &["kept-1: ", "bb (102)", "dd (104)"]);
    assert_eq!(desk.list("out/kept-1/work"), ["bb_102.zip", "dd_104.zip"]);
    assert_eq!(desk.list("out/feedback"), ["aa_101.txt", "bb_102.txt"]);
    desk.run(FORCE, 0);
    assert!(!desk.path("out/kept-2").exists());
    desk.write("lab.toml", SHELL_LAB.replace("10", "100"));
    desk.update("late.zip");
    assert_eq!(desk.scores(), "aa pass 100|bb fail 0|dd fail 70");
}

#[test]
fn a_review_is_tried_again_by_each_update() {
    let desk = Desk::with_shell_lab();
    let game = format!(". {}; {GREETS}", desk.path("library.sh").display());
    desk.write("class/aa/game.sh", game);
    let update = || desk.run("grade lab.toml class --out out --update --contain=no", 0);
    update();
    assert_has(&update(), &["Judged 0 submissions", "1  Needs review"]);
    desk.write("library.sh", "");
    assert_has(&update(), &["Judged 1 submission", "1  Passed"]);
}

#[test]
fn without_a_temporary_folder_nothing_is_written() {
    let desk = marked(&[]);
    std::fs::remove_dir(desk.path("tmp")).unwrap();
    desk.refuses(UPDATE, "set TMPDIR to another folder");
}

#[test]
#[ignore = "needs root's right to mount"]
fn a_disk_that_fills_up_replaces_no_work() {
    let desk = marked(&[("score", "4")]);
    let late = files!["bb_102_9100_game.sh" => GREETS, "bb_102_9101_data" => vec![1; 2 << 20]];
    desk.write("late.zip", zip(late));
    let before = desk.contents("out");
    let script = "mount -t tmpfs -o size=1M none tmp && exec \"$0\" grade lab.toml late.zip --out out --update";
    let run = desk.with_own_mounts(script);
    assert_eq!(run.status.code(), Some(2));
    assert_has(&stderr(&run), &["No space left"]);
    assert!(before == desk.contents("out"));
}

#[test]
fn the_mark_of_a_removed_example_does_not_pass_to_the_next() {
    let desk = Desk::with_shell_lab();
    desk.write(
        "lab.md",
        format!("## One\n```\nHello\n```\n{}", HANDOUT.replace("One", "Two")),
    );
    hand_in(
        &desk,
        "first.zip",
        files!["aa/game.sh" => GREETS, "bb/game.sh" => WRONG],
    );
    desk.mark("bb", "lab.md: One", "1");
    desk.mark("aa", "lab.md: Two", "0.5");
    desk.update("first.zip");
    desk.write("lab.md", HANDOUT);
    assert_has(
        &desk.update("first.zip"),
        &["no longer has the check lab.md: One (removed)"],
    );
    assert_eq!(desk.scores(), "aa fail 5|bb fail 0");
}

#[test]
fn a_mistitled_column_is_refused_once_it_holds_a_mark() {
    for (from, to) in [
        ("score", "Grade"),
        ("comment", "comment,One"),
        ("comment", "comment,lab.md: On"),
    ] {
        let desk = marked(&[]);
        let (title, more) = (
            to.rsplit(',').next().unwrap(),
            ",".repeat(to.matches(',').count()),
        );
        let sheet = desk
            .read("out/marks.csv")
            .replace(",\n", &format!(",{more}\n"));
        desk.write("out/marks.csv", sheet.replace(from, to));
        desk.update("first.zip");
        desk.mark("bb", title, "1");
        desk.refuses(UPDATE, &format!("{title} would not be read"));
    }
    let desk = marked(&[("score", "5"), ("Score %", "50")]);
    assert_eq!(desk.scores(), "aa pass 10|bb fail 5");
    desk.write("lab.toml", SHELL_LAB.replace("10", "1000"));
    desk.mark("aa", "score", "1,000");
    desk.refuses(UPDATE, "could mean two numbers");
}

#[test]
fn a_zero_for_no_work_does_not_grade_the_late_work() {
    let desk = marked(&[]);
    desk.write(
        "out/marks.csv",
        desk.read("out/marks.csv") + "cc,103,,0,Nothing came\n",
    );
    hand_in(&desk, "late.zip", files!["cc_103_9100_game.sh" => GREETS]);
    assert_has(&desk.scores(), &["cc needs-review"]);
    assert_eq!(
        desk.cell("cc", "earlier").unwrap(),
        "score: 0, comment: Nothing came"
    );
}

#[test]
fn a_damaged_download_replaces_no_work() {
    let desk = marked(&[("score", "4")]);
    let mut damaged = zip(files!["bb_102_9002_game.sh" => WRONG]);
    damaged[52] ^= 0xff;
    desk.write("damaged.zip", damaged);
    desk.refuses(&UPDATE.replace("first", "damaged"), "Download it again");
}

#[test]
fn work_that_came_by_hand_stays_until_the_course_system_has_new_work() {
    let desk = Desk::with_shell_lab();
    let moodle =
        |name: &str, game: &str| files![format!("{name}_assignsubmission_file/game.sh") => game];
    hand_in(&desk, "one.zip", moodle("Zoë_1", WRONG));
    desk.write("late/Zoe\u{308}/game.sh", GREETS);
    desk.update("late");
    hand_in(
        &desk,
        "two.zip",
        [moodle("Zoë_1", WRONG), moodle("Bb_2", WRONG)].concat(),
    );
    assert_eq!(desk.scores(), "Bb fail 0|Zoë pass 10");
    hand_in(&desk, "three.zip", moodle("Zoë_1", "echo New"));
    assert_eq!(desk.scores(), "Bb fail 0|Zoë fail 0");
}

#[test]
fn a_lone_blackboard_file_goes_to_the_student_who_has_its_whole_username() {
    let desk = Desk::with_shell_lab();
    let entry = |name, day, game: &str| files![format!("Lab_{name}_attempt_2025-03-0{day}-09-00-00_game.sh") => game];
    hand_in(
        &desk,
        "first.zip",
        [entry("a_b", 1, WRONG), entry("b", 1, WRONG)].concat(),
    );
    hand_in(&desk, "late.zip", entry("a_b", 2, GREETS));
    assert_eq!(desk.scores(), "a_b pass 10|b fail 0");
}
