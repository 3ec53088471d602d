//! Programs that run away: each fails, and the report names what happened.

use crate::support::{Desk, Run};

/// Runs `script` in place of a game, and after a perfect one. Returns the second run.
fn is_named(script: &str, time_limit: &str, name: &str) -> Run {
    let desk = Desk::new().with("t.txt", "a\n> 1\nb\n");
    let diff = |game| {
        desk.check(&format!("diff t.txt --time-limit {time_limit}"))
            .on_script(&format!("{game}; {script}"))
            .fails()
            .says(name)
    };
    diff(":");
    diff("echo a; read answer; echo b")
}

#[test]
fn a_printing_loop() {
    let script = "while :; do printf '%500s\\n' 'Again?'; done";
    is_named(script, "60", "printing loop: it printed over 1 MiB").says("[that line ");
}

#[test]
fn a_loop_that_prints_only_what_is_forgiven() {
    is_named(
        "while :; do printf '%2000s\\n' ''; done",
        "60",
        "printing loop",
    );
}

#[test]
fn a_slow_printing_loop() {
    is_named("while :; do echo; sleep 0.02; done", "1", "printing loop");
}

#[test]
fn a_silent_loop() {
    is_named("while :; do :; done", "0.4", "stuck in a loop");
}

#[test]
fn a_sleep_for_ever() {
    is_named("sleep 1000", "0.4", "hangs");
}

#[test]
fn a_sleep_after_one_late_line_is_no_printing_loop() {
    Desk::new()
        .check("diff simple --time-limit 1")
        .on_script("sleep 0.7; echo '|||'; sleep 1000")
        .fails()
        .says("hangs");
}

#[test]
fn a_crash() {
    is_named("kill -s SEGV $$", "4", "crashed (segmentation fault)");
    is_named("exit 3", "4", "exit code 3");
}

#[test]
fn binary_output() {
    is_named(r"printf '\177ELF\2\1\0\0\377\376'", "4", "binary data");
}

#[test]
fn too_many_processes() {
    let script = "i=0; while [ $i -lt 80 ]; do sleep 1000 & i=$((i + 1)); done; wait";
    is_named(script, "60", "started over 64 processes");
}

#[test]
fn a_memory_hog() {
    let hog = r#"fn main() {
        println!("|||\nYour turn!");
        let _held = std::hint::black_box(vec![1_u8; 600 << 20]);
        std::thread::sleep(std::time::Duration::from_secs(1000));
    }"#;
    Desk::new()
        .with("hog.rs", hog)
        .check("diff simple --time-limit 60 -- hog.rs")
        .fails()
        .says("used over 512 MiB of memory");
}

#[test]
fn a_hang_is_no_wait_for_input() {
    let desk = Desk::new().with("t.txt", "Ready\n>\n");
    for hang in ["while :; do :; done", "while :; do sleep 0.02; done"] {
        desk.check("diff t.txt --time-limit 1.5")
            .on_script(&format!("echo Ready; {hang}"))
            .fails()
            .says("without reading or ending");
    }
}

#[test]
fn a_hang_is_waited_for_once() {
    Desk::new()
        .check("diff nim --time-limit 0.3")
        .on_script("sleep 1000")
        .fails()
        .says("the program hung on an earlier transcript");
}

#[test]
fn one_flag_gives_a_slow_program_more_than_the_usual_time() {
    Desk::new()
        .check("diff simple --time-limit 30")
        .on_script("sleep 4.5; echo '|||'; echo 'Your turn!'")
        .passes();
}
