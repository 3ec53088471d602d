//! `--update`: who is judged again, and that nothing is lost.

use crate::support::*;

const UPDATE: &str = "grade lab.toml class --out out --update";
const LATE: &str = "grade lab.toml late.zip --out out --update";

fn graded(files: Files) -> Desk {
    let desk = Desk::with_folder(files);
    desk.write("lab.toml", "exercise = 'counted'");
    desk.run(UPDATE, 0);
    desk
}

#[test]
fn only_those_whom_a_change_can_affect_are_judged_again() {
    let desk = graded(files!["a/main.rs" => RIGHT, "b/main.rs" => BROKEN]);
    desk.write("late.zip", zip(files!["c/main.rs" => wrong()]));
    desk.write("one.txt", "Hello\n");
    for (more, judged, scores) in [
        ("", 1, "a pass 8|b build-failed 0|c fail 6"),
        (
            "total = 1\n[points]\npile = 4",
            0,
            "a pass 1|b build-failed 0|c fail 0.6",
        ),
        (
            "transcripts = 'one.txt'",
            2,
            "a fail 8|b build-failed 0|c fail 6",
        ),
        (
            "[game]\nsymbol = '*'",
            2,
            "a fail 6|b build-failed 0|c fail 6",
        ),
    ] {
        desk.write("lab.toml", format!("exercise = 'counted'\n{more}"));
        assert_has(&desk.run(LATE, 0), &[&format!("Judged {judged} ")]);
        assert_eq!(desk.scores(), scores, "{more}");
        assert_eq!(desk.list("out/sources"), ["a", "b", "c"]);
    }
    assert_eq!(desk.columns("out/marks.csv", &["student"]), "a|b|c");
    assert!(!desk.path("out/kept-1").exists());
}

#[test]
fn late_work_finds_its_student() {
    let desk = graded(
        files!["Ann_9_assignsubmission_file/a.txt" => "", "Bo_8_assignsubmission_file/a.txt" => ""],
    );
    for late in [
        files!["Ann/main.txt" => "late"],
        files!["Cy/main.txt" => "new"],
    ] {
        desk.write("late.zip", zip(late));
        desk.run(LATE, 0);
    }
    assert_eq!(
        desk.columns("out/grades.csv", &["student", "id"]),
        "Ann 9|Bo 8|Cy "
    );
    assert_eq!(desk.read("out/sources/Ann_9/main.txt"), "late");
}

#[test]
fn a_folder_of_sources_that_is_not_ours_is_left_alone() {
    let desk = Desk::with_folder(files![]);
    desk.write("sources/a.txt", "mine");
    assert_has(
        &desk.run("grade counted sources --out .", 0),
        &["sources is yours"],
    );
    assert_eq!(desk.list("sources"), ["a.txt"]);
}

#[test]
fn a_file_that_was_changed_by_hand_is_kept() {
    let desk = graded(files!["a.txt" => "a", "b.txt" => "b"]);
    for (round, kept) in ["kept-1", "kept-2"].into_iter().enumerate() {
        let files = ["grades.csv", "feedback/a.txt", "sources/b/mine.txt"];
        files
            .iter()
            .for_each(|file| desk.write(&format!("out/{file}"), format!("edit {round}")));
        assert_has(
            &desk.run(UPDATE, 0),
            &[kept, "grades.csv, feedback/a.txt, sources."],
        );
        for file in files {
            assert_eq!(
                desk.read(&format!("out/{kept}/{file}")),
                format!("edit {round}")
            );
        }
        assert_eq!(desk.scores(), "a needs-review |b needs-review ");
    }
}

#[test]
fn an_interrupted_run_goes_on_where_it_stopped() {
    let desk = Desk::with_folder(
        files!["a.txt" => "", "z.rs" => "fn main() { loop { std::thread::park() } }"],
    );
    let mut grader = desk.grader("out");
    let mut run = grader
        .args(["--time-limit", "3600"])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let is_saved = || {
        desk.path("out/saved-results").exists()
            && desk
                .list("out/saved-results")
                .iter()
                .any(|it| it.ends_with(".json"))
    };
    while !is_saved() {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&run),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    desk.write("class/z.rs", RIGHT);
    let said = desk.run(
        "grade counted class --out out --time-limit 3600 --update",
        0,
    );
    assert_has(&said, &["Judged 1 submission, and kept 1"]);
    assert_eq!(desk.scores(), "a needs-review |z pass 8");
}
