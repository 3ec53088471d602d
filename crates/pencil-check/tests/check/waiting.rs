//! A line is typed when the program waits for it, however it prints, pauses and reads.

use crate::support::{Desk, sample_text};

fn desk() -> Desk {
    Desk::new().with("t.txt", "Café?\n> 1\nMore?\n> 2\n1 2\n")
}

#[test]
fn text_on_the_wrong_side_of_a_read_fails() {
    let desk = desk();
    let diff = |script| desk.check("diff t.txt --time-limit 1").on_script(script);
    diff("echo Café?; read a; echo More?; read b; echo $a $b").passes();
    diff("read a; echo Café?; echo More?; read b; echo $a $b")
        .fails()
        .says("before reading");
    diff("echo Café?; echo More?; read a; read b; echo $a $b")
        .fails()
        .says("read first");
    diff("echo Café?; read a; echo More?; read b; echo $a $b; read c")
        .fails()
        .says("where it should end");
}

#[test]
fn a_pause_is_not_a_wait() {
    let script = "sleep 0.7; echo Café?; read a; echo More?; sleep 0.2; read b; echo $a $b";
    desk()
        .check("diff --exact t.txt")
        .on_script(script)
        .passes()
        .saw_every_wait();
}

#[test]
fn a_pause_does_not_hide_a_prompt_that_comes_too_early() {
    desk()
        .check("diff t.txt")
        .on_script("echo Café?; sleep 0.7; echo More?; read a; read b; echo $a $b")
        .fails()
        .says("read first");
}

#[test]
fn output_may_come_byte_by_byte() {
    let script = r"for byte in '\033' '[' 1 m C a f '\303' '\251' '?' '\n'; do
            printf $byte; sleep 0.01
        done
        read a; echo More?; read b; echo $a $b";
    for fallback in ["0", "1"] {
        desk()
            .check("diff t.txt")
            .env("PENCIL_CHECK_FALLBACK", fallback)
            .on_script(script)
            .passes();
    }
}

#[test]
fn stderr_and_the_controlling_terminal_are_the_same_conversation() {
    let script = "echo Café? >&2; read a </dev/tty; echo More? >/dev/tty; read b; echo $a $b";
    desk()
        .check("diff --exact t.txt")
        .on_script(script)
        .passes()
        .saw_every_wait();
}

#[test]
fn the_longest_answer_and_a_long_reply_arrive_whole() {
    let answer = "x".repeat(4095);
    let transcript = format!("> {answer}\n{}", format!("{answer}\n").repeat(1100));
    Desk::new()
        .with("t.txt", transcript)
        .check("diff --exact t.txt")
        .on_script("read a; i=0; while [ $i -lt 1100 ]; do echo $a; i=$((i + 1)); done")
        .passes();
}

fn passes_and_fails_by_its_output(file: &str, source: String) {
    let (_, example) = pencil_fixtures::transcripts("pencil-game")[1];
    let desk = Desk::new().with(file, source).with("t.txt", example);
    let diff = |fault| {
        desk.check("diff --exact --contain=no t.txt")
            .env("FAULT", fault)
            .on(file)
    };
    diff("none").passes().says("as a fallback");
    diff("miscounts").fails().says("drew 14 bars");
}

#[test]
fn a_program_may_poll_a_thread_that_reads() {
    let polling = "let reader = std::thread::spawn(|| std::io::stdin().lines().next());
        while !reader.is_finished() { std::thread::sleep(std::time::Duration::from_millis(10)) }
        reader.join().unwrap()";
    let source = sample_text("game.rs").replace("std::io::stdin().lines().next()", polling);
    passes_and_fails_by_its_output("game.rs", source);
}

#[test]
#[ignore = "needs Python"]
fn a_program_may_poll_with_a_timeout_between_naps_or_without_rest() {
    for (timeout, rest) in [("0.05", "pass"), ("0", "time.sleep(0.02)"), ("0", "pass")] {
        let polling = format!(
            "import select, sys, time\n\
             def input(prompt=''):\n \
                 print(end=prompt)\n \
                 while not select.select([0], [], [], {timeout})[0]: {rest}\n \
                 return sys.stdin.readline().strip()\n"
        );
        passes_and_fails_by_its_output("game.py", polling + &sample_text("game.py"));
    }
}

#[test]
#[ignore = "needs Node"]
fn readline_loses_no_answer_while_the_game_pauses() {
    let pause = "await new Promise((resolve) => setTimeout(resolve, 900));\nlet player";
    let desk = Desk::new().with(
        "game.js",
        sample_text("game.js").replace("let player", pause),
    );
    desk.check("diff --exact pencil-game -- game.js").passes();
    desk.check("record -- game.js")
        .stdin("1\nJack\n1\n")
        .passes()
        .says("(John, Jack):\n> Jack\n|\n");
}
