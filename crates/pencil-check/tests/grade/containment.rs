//! What a student's code can reach, with Landlock and without.

use std::net::TcpListener;

use crate::support::*;

const LANDLOCK: &str = "PENCIL_CHECK_LANDLOCK";

/// Grades a nosy program. Returns what worked for it, and what the checker said beforehand.
fn pry(landlock: &str) -> (String, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let desk = Desk::with_folder(files!["other/essay.txt" => "private"]);
    desk.write("home/diary.txt", "private");
    let nosy = include_str!("programs/nosy.rs")
        .replace("\"<root>\"", &format!("{:?}", desk.path("")))
        .replace("<listener>", &listener.local_addr().unwrap().to_string());
    desk.write("class/nosy.rs", nosy);
    let mut grader = desk.grader("out");
    grader.arg("--force").env(LANDLOCK, landlock);
    grader
        .env("HOME", desk.path("home"))
        .env("INSTRUCTORS_VARIABLE", "private");
    let run = grader.output().unwrap();
    let said = stderr(&run);
    assert_rows(
        &desk.rows(run),
        &["nosy,,,fail,", "other,,,needs-review,essay.txt"],
    );
    let feedback = desk.read("out/feedback/nosy.txt");
    let (_, worked) = feedback.split_once("Worked: ").expect(&feedback);
    (worked.split('.').next().unwrap().into(), said)
}

#[test]
#[ignore = "needs Landlock, on Linux 6.7 or later"]
fn a_program_reaches_only_its_own_folder() {
    let (worked, said) = pry("99");
    assert_eq!(worked, "own");
    assert!(!said.contains("TCP"), "{said}");
}

#[test]
#[ignore = "needs Landlock, on Linux 6.2 or later"]
fn an_older_kernel_leaves_tcp_open_and_says_so() {
    let (worked, said) = pry("3");
    assert_eq!(worked, "own tcp");
    assert!(said.contains("open TCP connections") && !said.contains("any file"));
}

#[test]
fn without_landlock_only_the_environment_is_kept_back() {
    let (worked, said) = pry("0");
    assert_eq!(worked, "own classmate copies home grades tcp");
    assert!(said.contains("read and write any file"), "{said}");
}

#[test]
#[ignore = "needs Landlock"]
fn a_compiler_cannot_read_a_classmates_file() {
    let desk = Desk::with_folder(files!["b/main.rs" => RIGHT]);
    desk.write(
        "class/a.rs",
        format!("include!({:?});", desk.path("class/b/main.rs")),
    );
    assert_rows(
        &desk.grade(),
        &["a,,,needs-review,Permission denied", "b,,,pass,"],
    );
    let open = desk
        .grader("out")
        .arg("--force")
        .env(LANDLOCK, "0")
        .output();
    assert_rows(&desk.rows(open.unwrap()), &["a,,,pass,", "b,,,pass,"]);
}
