//! A class that is graded by transcripts.

use std::process::Output;

use crate::support::*;

fn example(pile: usize) -> String {
    let row = "|".repeat(pile);
    format!(
        "How many pencils would you like to use: > {pile}\nWho will be the first (John, Jack): > Jack\n{row}\nJack is going first!\n"
    )
}

fn grade(desk: &Desk, arguments: &str) -> Output {
    let mut checker = desk.checker();
    checker
        .arg("grade")
        .args(arguments.split(' '))
        .args(["class", "--out", "out", "--force"]);
    checker.output().unwrap()
}

#[test]
fn each_transcript_is_a_point_in_every_output() {
    let desk = Desk::with_folder(files![
        "a.rs" => RIGHT,
        "b.rs" => RIGHT.replace("pile.parse()", "pile.parse().map(|pile: usize| pile.min(2))"),
        "c.rs" => BROKEN,
        "d.rs" => RIGHT.replace("first!", "FIRST"),
    ]);
    let section = |pile| format!("## <b>Pile</b> {pile} \\<i>\n```\n{}```\n", example(pile));
    desk.write("lab.md", (1..=14).map(section).collect::<String>());
    desk.write("more/one.txt", example(1));
    let run = grade(&desk, "lab.md more");
    assert!(
        stderr(&run).contains("the examples are Pile 1 <i> (line 3)"),
        "{run:?}"
    );
    assert!(!stderr(&run).contains("nobody"));
    let rows = desk.rows(run);
    assert_rows(
        &rows,
        &[
            "a,,,pass,",
            "b,,,fail,lab.md: Pile 3 <i>: Line 19",
            "c,,,build-failed,",
            "d,,,fail,",
        ],
    );
    assert_eq!((rows[1].score, rows[1].max_score), (Some(3), 15));
    assert_eq!(
        desk.read("out/feedback/b.txt").matches("Expected:").count(),
        12
    );
    let page = desk.read("out/report.html");
    assert!(page.contains("marked out of 15") && page.contains("Pile 14 &#60;i&#62;"));

    assert_eq!(desk.rows(grade(&desk, "more --loose"))[3].status, "pass");
    let exact = grade(&desk, "more --exact");
    assert!(stderr(&exact).contains("nobody passed more/one.txt"));
    assert_eq!(desk.rows(exact)[0].status, "fail");
}

#[test]
fn answers_that_are_not_marked_cost_nobody_a_point() {
    let desk = Desk::with_folder(files!["a.rs" => RIGHT]);
    desk.write("t.txt", example(3).replace("> ", ""));
    assert_rows(
        &desk.rows(grade(&desk, "t.txt")),
        &["a,,,needs-review,record --like t.txt"],
    );
    assert!(!desk.read("out/feedback/a.txt").contains("record"));
}

#[test]
fn what_cannot_be_graded_by_is_refused_before_anything_runs() {
    let desk = Desk::with_folder(files!["a.rs" => RIGHT]);
    desk.write("t.txt", ">> 1");
    for (arguments, reason) in [
        ("t.txt", "t.txt:1: "),
        ("stabel", "The exercises are"),
        ("stable t.txt", "graded by the judge"),
        ("stable --loose", "graded by the judge"),
    ] {
        let run = grade(&desk, arguments);
        assert!(
            run.status.code() == Some(2) && stderr(&run).contains(reason),
            "{run:?}"
        );
        assert!(!desk.path("out").exists());
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_student_cannot_read_the_transcripts() {
    let desk = Desk::with_folder(Vec::new());
    desk.write("t.txt", "Secret\n");
    let path = desk.path("t.txt");
    desk.write("class/a.rs", format!("fn main() {{ print!(\"{{}}\", std::fs::read_to_string({path:?}).unwrap_or_default()); }}"));
    assert_rows(&desk.rows(grade(&desk, "t.txt")), &["a,,,fail,"]);
    let open = desk
        .checker()
        .args(["diff", "t.txt", "--contain=no", "--", "class/a.rs"])
        .output()
        .unwrap();
    assert!(open.status.success());
}

#[test]
fn a_class_of_five_in_which_nobody_earns_a_point_needs_review() {
    let desk = Desk::with_shell_lab();
    let zeros = |names: &[&str]| {
        names
            .iter()
            .map(|it| (format!("{it}/game.sh"), "echo No".into()))
            .collect()
    };
    desk.write("four.zip", zip(zeros(&["a", "b", "c", "d"])));
    desk.update("four.zip");
    assert_eq!(desk.scores(), "a fail 0|b fail 0|c fail 0|d fail 0");
    desk.write("fifth.zip", zip(zeros(&["e"])));
    desk.update("fifth.zip");
    assert_eq!(desk.scores().matches("needs-review").count(), 5);
    desk.mark("a", "score", "3");
    desk.update("fifth.zip");
    assert_has(&desk.scores(), &["a fail 3|b needs-review "]);
    desk.write("sixth.zip", zip(files!["f/game.sh" => GREETS]));
    desk.update("sixth.zip");
    assert_eq!(
        desk.scores(),
        "a fail 3|b fail 0|c fail 0|d fail 0|e fail 0|f pass 10"
    );
}

#[test]
fn an_example_that_stops_early_costs_a_class_no_point() {
    let desk = Desk::with_shell_lab();
    desk.write("lab.md", format!("{HANDOUT}## Start\n```\nName?\n```\n"));
    (0..5).for_each(|name| desk.write(&format!("class/{name}/game.sh"), GREETS));
    desk.update("class");
    assert_eq!(desk.scores().matches("needs-review").count(), 5);
    assert_has(
        &desk.read("out/grades.csv"),
        &["Is lab.md: Start right?", "label its fence"],
    );
    // One that only asks for more than the programs do is their fault.
    desk.write(
        "lab.md",
        format!("{HANDOUT}## More\n```\nName?\n> bb\nWelcome back\n```\n"),
    );
    desk.update("class");
    assert_eq!(desk.scores().matches("fail 5").count(), 5);
}
