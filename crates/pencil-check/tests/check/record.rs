//! `record`, and `diff --exact` on what it wrote.

use rustix::process::{self, Pid, Signal};

use crate::support::{Desk, Run, Terminal, game};

const OPENING: &str = "How many pencils would you like to use:\n> 2\n\
    Who will be the first (John, Jack):\n";

/// Returns the transcript, once the program has passed on it.
#[track_caller]
fn round_trip(script: &str, answers: &[u8]) -> String {
    let desk = Desk::new();
    let run = desk
        .check("record")
        .on_script(script)
        .stdin(answers)
        .passes();
    desk.with("t.txt", &run.stdout)
        .check("diff --exact t.txt")
        .on_script(script)
        .passes();
    run.stdout
}

#[test]
fn a_recording_of_our_game_is_the_exercises_example() {
    for (_, example) in pencil_fixtures::transcripts("fair") {
        let example = str::from_utf8(example).unwrap();
        let mut answers = String::new();
        for line in example.lines() {
            let answer = line.strip_prefix("> ").or((line == ">").then_some(""));
            answers.extend(answer.map(|answer| format!("{answer}\n")));
        }
        if example.ends_with("\n>\n") {
            answers.pop();
        }
        let desk = Desk::new();
        let run = desk
            .check("record")
            .on(game("fair"))
            .stdin(answers)
            .passes();
        assert_eq!(run.stdout, example);
    }
}

#[test]
fn nothing_is_lost() {
    let script = r#"printf 'Name: '; IFS= read -r a
        printf '> [%s] \n\033[1m\377\r\n@type\n\n' "$a"; read b"#;
    let expected = r#"@print "Name: "
@type " it’s "
@println "> [ it’s ] "
@println "\e[1m\xff\r"
@println "@type"

@type ""
"#;
    assert_eq!(round_trip(script, " it’s \n\n".as_bytes()), expected);
    assert_eq!(round_trip("true", b""), "@print \"\"\n");
    assert_eq!(round_trip("echo '  a'", b""), "@version 1\n  a\n");
}

#[test]
fn answers_from_a_windows_file_may_end_before_the_game() {
    let transcript = round_trip("\"$GAME\"", b"\xef\xbb\xbf2\r\n");
    assert_eq!(transcript, format!("{OPENING}>\n"));
}

#[test]
fn a_slow_start_is_not_taken_for_a_wait() {
    let naps = "for i in 1 2 3 4 5 6 7 8 9 10; do sleep 0.1; done";
    let transcript = round_trip(&format!("{naps}; \"$GAME\""), b"2\n");
    assert_eq!(transcript, format!("{OPENING}>\n"));
}

#[test]
fn a_recording_that_will_not_pass_is_kept_with_a_warning() {
    for (end, words) in [
        ("exit 3", "exit code 3"),
        ("while :; do :; done", "stuck in a loop"),
        ("sleep 200", "hangs"),
    ] {
        let run = Desk::new()
            .check("record --time-limit 0.8")
            .on_script(&format!("echo a; {end}"))
            .fails()
            .says("Warning: `diff` will not pass")
            .says(words);
        assert!(run.stdout.starts_with("a\n"), "{}", run.stdout);
    }
}

#[test]
fn spare_and_untypable_answers_are_named() {
    let desk = Desk::new();
    let record = |answers: &str| desk.check("record").on_script("read a").stdin(answers);
    record("1\n2\n").passes().says("before it had read all");
    record(&"x".repeat(5000))
        .cannot_check()
        .says("a terminal takes at most");
    desk.check("record -- no-such-program")
        .cannot_check()
        .says("there is no program");
}

#[test]
fn at_a_terminal_the_player_sees_the_game_and_may_stop_with_ctrl_d_or_ctrl_c() {
    for ctrl_c in [false, true] {
        let (desk, mut terminal) = (Desk::new(), Terminal::new());
        let mut check = desk.check("record").on_script("\"$GAME\"");
        check
            .command
            .stdin(terminal.stream())
            .stderr(terminal.stream());
        let checker = check.command.spawn().unwrap();
        terminal.wait_for("to use:\n");
        terminal.press("2\n");
        assert_eq!(terminal.wait_for("Jack):\n"), OPENING.replace("> ", ""));
        if ctrl_c {
            process::kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
        } else {
            terminal.press("\x04");
        }
        let run = Run::from(checker.wait_with_output().unwrap());
        assert_eq!((run.code, run.stdout), (Some(0), format!("{OPENING}>\n")));
    }
}
