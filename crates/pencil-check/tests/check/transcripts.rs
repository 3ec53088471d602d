//! Transcripts as files and folders, and what each mode forgives in a running program.

use crate::support::{Desk, game};

fn example() -> String {
    let (_, bytes) = pencil_fixtures::transcripts("fair")[0];
    String::from_utf8(bytes.to_vec()).unwrap()
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_files_verdict() {
    let clean = example();
    let utf16 = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let windows_1252 = |byte| if byte == b'\'' { 0x92 } else { byte };
    let indented: String = clean.lines().map(|line| format!("    {line}\n")).collect();
    let saved: [Vec<u8>; 7] = [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.bytes().map(windows_1252).collect(),
        clean.replace("> ", ">").into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace('\n', "  \n\n").into(),
        indented.into(),
        clean.trim_end().into(),
    ];
    for bytes in saved {
        let desk = Desk::new().with("t.txt", bytes);
        desk.check("diff t.txt").on(game("fair")).passes();
        desk.check("diff t.txt").on(game("counted")).fails();
    }
}

#[test]
fn a_title_is_named_as_the_likely_cause() {
    Desk::new()
        .with("t.txt", format!("Example 1:\n\n{}", example()))
        .check("diff t.txt")
        .on(game("fair"))
        .fails()
        .says("\"Example 1:\" is a title");
}

#[test]
fn files_folders_and_exercises_can_be_mixed() {
    Desk::new()
        .with("my.txt", example())
        .with("more/deep/a.TXT", example())
        .with("more/notes.md", "no transcript")
        .with("more/._a.txt", "\0")
        .with("fair/mine.txt", "other")
        .check("diff my.txt more/ fair my.txt")
        .on(game("fair"))
        .passes()
        .says("4 of 4")
        .says("write ./fair");
}

#[test]
fn without_a_usable_transcript_nothing_is_checked() {
    let desk = Desk::new()
        .with("empty.txt", "\n")
        .with("none/a.md", "a")
        .with("unclear.txt", "a\n>> 1\n")
        .with("long.txt", format!("a\nb\n> {}", "x".repeat(4096)));
    for (name, reason) in [
        ("empty.txt", "empty.txt:1: the transcript is empty"),
        ("none", "there is no transcript"),
        ("unclear.txt", "unclear.txt:2: "),
        ("long.txt", "long.txt:3: the answer has 4096 bytes"),
        ("stabel", "The exercises are simple, "),
    ] {
        let run = desk.check(&format!("diff {name} -- true")).cannot_check();
        assert_eq!(run.says(reason).stdout, "");
    }
}

#[test]
fn each_flag_is_offered_where_it_would_forgive() {
    let desk = Desk::new().with("t.txt", "John's turn!\n> 1\nJack won!\n");
    let untidy = r"printf '\n\033[1mJohn’s turn!\033[0m > '; read a; printf 'Jack won!  '";
    let careless = "echo johns turn:; read a; echo JACK WON";
    let diff = |flag, script| desk.check(&format!("diff t.txt {flag}")).on_script(script);
    diff("", untidy).passes();
    diff("--exact", untidy).fails().says("Without --exact");
    diff("--loose", careless).passes();
    diff("", careless).fails().says("--loose forgives");
    let wrong = careless.replace("JACK", "JOHN");
    diff("--loose", &wrong).fails().never_says("forgive");
}
