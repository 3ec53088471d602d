//! What a program leaves running changes no verdict, and does not outlive the checker.

use std::fs;

use rustix::process::{self, Pid, Signal};

use crate::support::{Desk, Run, eventually};

/// The loops end with the test's folder, even if the checker fails to end them.
const SLEEPING: &str = "exec sleep 200";
const BUSY: &str = "while [ -e child.sh ]; do :; done";
const NAPPING: &str = "while [ -e child.sh ]; do sleep 0.05; done";

/// A desk with a child that ignores polite signals, and notes its process in `pids`.
fn desk_with_child(body: &str) -> Desk {
    let script = format!("trap '' HUP INT TERM; echo $$ >> pids; : > started-$1; {body}");
    Desk::new().with("child.sh", script)
}

/// A script that orphans the child, sees it start, and goes on with `then`.
fn parent(prefix: &str, then: &str) -> String {
    format!("({prefix} sh child.sh $$ &); until [ -e started-$$ ]; do :; done; {then}")
}

fn children(desk: &Desk) -> Vec<Pid> {
    let pids = fs::read_to_string(desk.path("pids")).unwrap_or_default();
    let pid = |line: &str| Pid::from_raw(line.parse().unwrap()).unwrap();
    pids.lines().map(pid).collect()
}

fn all_gone(desk: &Desk) -> bool {
    let children = children(desk);
    assert!(!children.is_empty(), "no child was started");
    children
        .into_iter()
        .all(|pid| process::test_kill_process(pid).is_err())
}

fn changes_no_verdict(prefix: &str, body: &str) {
    let desk = desk_with_child(body);
    let diff = |fault| {
        desk.check("diff --exact pencil-game")
            .env("FAULT", fault)
            .on_script(&parent(prefix, "\"$GAME\""))
    };
    diff("none").passes();
    diff("miscounts").fails().says("drew 4 pencils, expected 5");
    eventually("the children ended", || all_gone(&desk));
}

#[test]
fn a_sleeping_child() {
    changes_no_verdict("", SLEEPING);
}

#[test]
fn a_busy_child() {
    changes_no_verdict("", BUSY);
}

#[test]
fn a_child_that_naps_in_a_loop() {
    changes_no_verdict("", NAPPING);
}

#[test]
fn a_child_in_a_session_of_its_own() {
    changes_no_verdict("setsid", SLEEPING);
}

#[test]
fn children_are_gone_by_the_verdict_on_a_program_that_waits_or_hangs() {
    for (then, code) in [("read answer", 0), ("sleep 200", 1)] {
        let desk = desk_with_child(SLEEPING).with("t.txt", ">");
        desk.check("diff t.txt --time-limit 1")
            .on_script(&parent("setsid", then))
            .exits(code);
        assert!(all_gone(&desk));
    }
}

/// Signals the checker while its program, itself deaf to signals, is asleep.
fn signalled(signal: Signal) -> Run {
    let desk = desk_with_child(SLEEPING);
    let mut check = desk
        .check("diff simple --time-limit 200")
        .on_script(&parent("setsid", "exec sh child.sh parent"));
    let checker = check.command.spawn().unwrap();
    eventually("both started", || desk.path("started-parent").exists());
    process::kill_process(Pid::from_child(&checker), signal).unwrap();
    let run = checker.wait_with_output().unwrap().into();
    eventually("both ended", || all_gone(&desk));
    run
}

#[test]
fn nothing_is_left_after_ctrl_c() {
    let run = signalled(Signal::INT).says("interrupted");
    assert_eq!((run.code, &*run.stdout), (Some(130), ""));
}

#[test]
fn nothing_is_left_after_the_checker_is_killed() {
    assert_eq!(signalled(Signal::KILL).code, None);
}

#[test]
fn ctrl_c_removes_what_was_built() {
    let source = r#"fn main() {
        std::fs::write(std::env::var("STARTED").unwrap(), "").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(200));
    }"#;
    let desk = Desk::new().with("main.rs", source);
    let mut check = desk
        .check("diff simple --time-limit 200 --contain=no -- main.rs")
        .env("STARTED", desk.path("started"));
    let mut checker = check.command.spawn().unwrap();
    eventually("it started", || desk.path("started").exists());
    assert_eq!(
        desk.litter(),
        2,
        "one folder to build in, and one to run in"
    );
    process::kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
    assert_eq!(checker.wait().unwrap().code(), Some(130));
    assert_eq!(desk.litter(), 0);
}

#[test]
fn the_next_run_removes_what_a_killed_one_left_and_nothing_that_is_in_use() {
    let desk = Desk::new().with("main.rs", "fn main() { loop { std::thread::park() } }");
    let next_run = || desk.check("judge simple").on_script("true").run();
    let mut check = desk.check("diff simple --time-limit 200 -- main.rs");
    let mut checker = check.command.spawn().unwrap();
    eventually("it started", || desk.litter() == 2);
    next_run();
    assert_eq!(desk.litter(), 2);
    checker.kill().unwrap();
    checker.wait().unwrap();
    assert_eq!(desk.litter(), 2);
    eventually("they were removed", || {
        next_run();
        desk.litter() == 0
    });
}
