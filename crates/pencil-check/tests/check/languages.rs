//! The same right and wrong game in each language, and each runtime's habits.

use crate::support::{Desk, sample, sample_text};

/// `crash` is how the report names the sample's crash.
fn gets_the_right_verdicts(file: &str, crash: &str) {
    let desk = Desk::new();
    let diff = |fault| {
        desk.check("diff --exact --contain=no pencil-game")
            .env("FAULT", fault)
            .on(sample(file))
    };
    diff("none").passes().saw_every_wait();
    diff("reads-first")
        .fails()
        .says("Line 1: the program waits for input");
    diff("miscounts")
        .fails()
        .says("drew 14 pencils, expected 15");
    diff("crashes")
        .fails()
        .says(&format!("Line 3: the program crashed ({crash}"));
    let forced = desk
        .check("diff --exact --format json pencil-game")
        .env("PENCIL_CHECK_FALLBACK", "1")
        .on(sample(file))
        .passes()
        .json();
    assert_eq!(forced["used_fallback"], file == "game.sh");
    diff("miscounts")
        .env("PENCIL_CHECK_FALLBACK", "1")
        .fails()
        .says("drew 14 pencils, expected 15");
    assert_eq!(desk.litter(), 0);
}

fn shows_a_compile_error(file: &str) {
    Desk::new()
        .with(file, sample_text(file) + "\n)\n")
        .check("diff pencil-game")
        .on(file)
        .fails()
        .says("does not compile")
        .says(file);
}

#[test]
fn shell() {
    gets_the_right_verdicts("game.sh", "segmentation fault");
}

#[test]
fn rust() {
    gets_the_right_verdicts(
        "game.rs",
        "assertion failed: fault != \"crashes\") at line 17 of game.rs",
    );
    shows_a_compile_error("game.rs");
}

#[test]
#[ignore = "needs C"]
fn c() {
    gets_the_right_verdicts("game.c", "aborted");
    shows_a_compile_error("game.c");
}

#[test]
#[ignore = "needs C++"]
fn cpp() {
    gets_the_right_verdicts("game.cpp", "aborted");
    shows_a_compile_error("game.cpp");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    gets_the_right_verdicts("game.py", "ZeroDivisionError");
    shows_a_compile_error("game.py");
}

#[test]
#[ignore = "needs Java"]
fn java() {
    gets_the_right_verdicts("Game.java", "java.lang.NumberFormatException");
    shows_a_compile_error("Game.java");
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    gets_the_right_verdicts("game.js", "RangeError");
    shows_a_compile_error("game.js");
}

#[test]
#[ignore = "needs Python"]
fn pythons_warning_at_start_up_is_not_output() {
    let desk = Desk::new().with("game.py", sample_text("game.py") + "assert pile is 0\n");
    desk.check("diff --exact pencil-game -- game.py").passes();
    desk.check("diff --exact pencil-game -- python3 game.py")
        .passes();
}

#[test]
#[ignore = "needs Python"]
fn python_may_edit_its_own_lines() {
    Desk::new()
        .with(
            "game.py",
            format!("import readline\n{}", sample_text("game.py")),
        )
        .check("diff pencil-game -- game.py")
        .passes();
}

#[test]
#[ignore = "needs Java"]
fn the_jvms_notice_is_not_output_and_a_scanner_for_each_line_loses_nothing() {
    let source = sample_text("Game.java").replace("in.next", "new Scanner(System.in).next");
    Desk::new()
        .with("Game.java", source)
        .check("diff --exact pencil-game -- java Game.java")
        .env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        .passes()
        .saw_every_wait();
}

#[test]
#[ignore = "needs Node"]
fn readlines_own_prompt_sign_is_forgiven() {
    let source = sample_text("game.js").replace("question(prompt,", "question(prompt + '> ',");
    let desk = Desk::new().with("game.js", source);
    desk.check("diff pencil-game -- node game.js").passes();
    desk.check("diff --exact pencil-game -- node game.js")
        .fails();
}

#[test]
#[ignore = "needs Java, Python and Node"]
fn a_command_that_cannot_start_is_not_the_students_failure() {
    let desk = Desk::new().with("game.py", "import no_such_library\n");
    for command in ["java Absent", "node absent", "python3 game.py"] {
        desk.check(&format!("diff simple -- {command}"))
            .cannot_check()
            .says("missing here");
    }
}
