//! Hidden tests: a student learns their numbers and results, and nothing else.

use std::fs;

use crate::support::{Desk, GREETS, files};

const MARKER: &str = "xyzzy";
const LAB: &str =
    "transcripts = ['shown.txt']\nhidden = ['secret']\n[program]\nrun = 'sh game.sh'\n";

/// Each fails the hidden test in its own way, and with the marker in its output.
const FAULTY: [&str; 4] = [
    "echo 'Name?'; read name; [ $name = aa ] && echo 'Hi, aa' || echo \"Bye, $name\"",
    "echo 'Name?'; read name; echo \"Hi, $name\"; [ $name = aa ] || $name",
    "echo 'Name?'; read name; [ $name = aa ] && echo 'Hi, aa' || echo \"ModuleNotFoundError: No module named '$name'\"",
    "echo 'Name?'; read name; [ $name = aa ] && echo 'Hi, aa' || yes $name",
];

fn desk(programs: &[&str]) -> Desk {
    let class = programs
        .iter()
        .enumerate()
        .flat_map(|(at, text)| files![format!("student-{at}/game.sh") => *text]);
    let desk = Desk::with_folder(class.collect());
    desk.write("lab.toml", LAB);
    desk.write("shown.txt", "Name?\n> aa\nHi, aa\n");
    desk.write(
        &format!("secret/{MARKER}.txt"),
        format!("Name?\n> {MARKER}\nHi, {MARKER}\n"),
    );
    desk
}

/// All that the command prints.
fn run(desk: &Desk, arguments: &str) -> String {
    let output = desk.checker().args(arguments.split(' ')).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn no_marker_reaches_a_student() {
    let desk = desk(&FAULTY);
    desk.write(
        "export.csv",
        "Last Name,First Name,Username,Lab [Total Pts: 2 Score] |1\nA,B,student-0,\n",
    );
    run(
        &desk,
        "grade lab.toml class --out out --contain=no --gradebook export.csv",
    );
    assert!(
        desk.read("out/report.html")
            .contains(&format!("Bye, {MARKER}"))
    );
    let mut given = vec![
        run(&desk, "handout lab.toml"),
        desk.read("out/gradebook.csv"),
    ];
    given.extend(
        desk.list("out/feedback")
            .iter()
            .map(|it| desk.read(&format!("out/feedback/{it}"))),
    );
    assert!(given[2].contains("Hidden test 1"), "{}", given[2]);
    for student in 0..FAULTY.len() {
        for format in ["text", "json", "junit", "gradescope"] {
            given.push(run(
                &desk,
                &format!("judge lab.toml class/student-{student} --format {format}"),
            ));
        }
    }
    assert_eq!(given.len(), 2 + 5 * FAULTY.len());
    for text in given {
        assert!(!text.is_empty() && !text.contains(MARKER), "{text}");
    }

    desk.write("lab.toml", format!("show-hidden = true\n{LAB}"));
    assert!(run(&desk, "judge lab.toml class/student-0").contains(&format!("Bye, {MARKER}")));
}

#[test]
fn the_copy_for_gradescope_has_them_and_the_given_files() {
    let desk = desk(&[FAULTY[0], &format!("cat given.txt >/dev/null && {GREETS}")]);
    desk.write("lab.toml", format!("files = ['given.txt']\n{LAB}"));
    desk.write("given.txt", "");
    let copy = run(&desk, "bundle lab.toml zip");
    fs::remove_dir_all(desk.path("secret")).unwrap();
    fs::remove_file(desk.path("given.txt")).unwrap();
    let judge = |student| {
        run(
            &desk,
            &format!("judge zip/{} class/student-{student}", copy.trim()),
        )
    };
    assert!(judge(0).contains("1 of 2") && judge(1).contains("2 of 2"));
}

#[test]
#[ignore = "needs Landlock"]
fn a_contained_program_cannot_read_them() {
    let desk = desk(&[]);
    let secret = fs::canonicalize(desk.path(&format!("secret/{MARKER}.txt"))).unwrap();
    desk.write(
        "class/spy/game.sh",
        format!("tail -n 1 {} 2>/dev/null; {GREETS}", secret.display()),
    );
    assert!(run(&desk, "judge lab.toml class/spy --contain=no").contains(MARKER));
    assert!(run(&desk, "judge lab.toml class/spy").contains("2 of 2"));
}

#[test]
fn one_that_fails_most_good_programs_is_questioned() {
    let question = format!("Is secret/{MARKER}.txt fair? It fails 2 of the 3 programs");
    let desk = desk(&[FAULTY[0], FAULTY[0], GREETS, "echo Hello"]);
    run(&desk, "grade lab.toml class --out out --contain=no");
    assert!(desk.read("out/report.html").contains(&question));

    desk.write("class/student-0/game.sh", GREETS);
    run(&desk, "grade lab.toml class --out again --contain=no");
    assert!(!desk.read("again/report.html").contains("fair?"));
}
