//! `judge` on real processes. Its habits and faults are tested in `check-games`.

use crate::support::{Desk, EXERCISES, game, sample, sample_text};

#[test]
fn our_programs_get_full_marks_and_no_note() {
    for (exercise, _) in EXERCISES {
        let report = Desk::new()
            .check(&format!("judge {exercise} --format json"))
            .on(game(exercise))
            .passes()
            .json();
        assert_eq!(report["score"], report["max_score"], "{exercise}");
        assert_eq!(report["notes"], serde_json::json!([]), "{exercise}");
    }
}

#[test]
fn each_stage_is_judged_by_its_own_rules() {
    let desk = Desk::new();
    desk.check("judge stable")
        .on(game("fair"))
        .fails()
        .says("waits for input on Jack's turn");
    desk.check("judge fair")
        .on(game("pencil-game"))
        .fails()
        .says("named no winner");
    desk.check("judge counted")
        .on(game("pencil-game"))
        .fails()
        .says("waits for more input");
}

#[test]
fn hints_are_harmless_extra_lines() {
    for exercise in ["stable", "coin-game", "nim"] {
        let script = format!("exec '{}' --hints", game(exercise).display());
        Desk::new()
            .check(&format!("judge {exercise}"))
            .on_script(&script)
            .passes();
    }
}

#[test]
fn right_programs_pass_under_the_fallback() {
    for exercise in ["counted", "stable", "coin-game", "nim"] {
        let check = Desk::new();
        check
            .check(&format!("judge {exercise}"))
            .env("PENCIL_CHECK_FALLBACK", "1")
            .on(game(exercise))
            .passes()
            .says("fallback");
    }
}

#[test]
fn a_hang_after_the_game_costs_only_the_ending() {
    let script = format!("'{}'; exec sleep 999", game("pencil-game").display());
    Desk::new()
        .check("judge pencil-game --time-limit 2")
        .on_script(&script)
        .fails()
        .says("hangs")
        .says("8 of 10");
}

#[test]
fn every_format_gives_the_same_score() {
    let desk = Desk::new();
    let report = |format| {
        desk.check(&format!("judge fair --format {format}"))
            .on(game("stable"))
            .fails()
    };
    let score = report("json").json()["score"].clone();
    assert_eq!(report("gradescope").json()["score"], score);
    report("text").says(&format!("{score} of 20 points"));
    report("junit").says(&format!("name=\"score\" value=\"{score}\""));
}

#[test]
#[ignore = "needs Python and Java"]
fn a_random_bot_passes() {
    for program in ["stable.py", "Stable.java"] {
        Desk::new()
            .check("judge stable")
            .on(sample(program))
            .passes()
            .says("end of input");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_pauses_passes_with_and_without_the_fallback() {
    let pausing = sample_text("stable.py").replace(
        "print(count)",
        "__import__('time').sleep(0.1 * (pile < 6)); print(count)",
    );
    let desk = Desk::new().with("game.py", pausing);
    for fallback in ["0", "1"] {
        desk.check("judge stable")
            .env("PENCIL_CHECK_FALLBACK", fallback)
            .on("game.py")
            .passes()
            .saw_every_wait();
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn each_game_has_a_folder_and_a_home_of_its_own() {
    let saving = "import os, tempfile
for folder in ['.', os.path.dirname(__file__) + '/..', os.path.expanduser('~'), tempfile.gettempdir()]:
    assert not os.path.exists(folder + '/save.txt')
for folder in ['.', os.path.expanduser('~')]:
    open(folder + '/save.txt', 'w').close()
";
    let desk = Desk::new().with("game.py", saving.to_owned() + &sample_text("stable.py"));
    for flags in ["", " --contain"] {
        desk.check(&format!("judge stable{flags}"))
            .on("game.py")
            .passes();
    }
    assert!(!desk.path("save.txt").exists());
}

#[test]
fn a_command_runs_in_the_current_folder() {
    let desk = Desk::new().with("row.txt", "|||\nYour turn!\n");
    desk.check("judge simple").on_script("cat row.txt").passes();
}

#[test]
fn an_unsure_check_adds_fields_and_keeps_the_other_results() {
    let desk = Desk::new();
    let check = |format| {
        desk.check(&format!("judge simple --format {format}"))
            .on_script("echo '|||'; echo Hello")
    };
    let report = check("json").cannot_check().json();
    assert_eq!(
        (&report["score"], &report["earned"]),
        (&serde_json::Value::Null, &4.into())
    );
    let unsure = &report["checks"][1];
    assert_eq!(unsure["status"], "not-run");
    assert_eq!(unsure["unsure"]["question"], report["message"]);
    assert_eq!(report["checks"][0]["status"], "passed");
    check("junit")
        .cannot_check()
        .says("<error message=\"Does the program say");
    check("gradescope")
        .cannot_check()
        .says("NOT FINAL, and needs the instructor. Still open: Says that it is your turn.")
        .says("\n  \"score\": 4,")
        .says("To be understood");
}

#[test]
fn a_rust_line_that_is_not_trimmed_is_named() {
    let source = "fn main() {
        println!(\"Pencils?\");
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let _: u32 = line.parse().unwrap();
    }";
    let desk = Desk::new().with("main.rs", source);
    desk.check("judge counted")
        .on("main.rs")
        .fails()
        .says("at line 5 of main.rs")
        .says("trim the line");
}

#[test]
#[ignore = "needs Java"]
fn a_scanners_traps_are_named_with_their_line() {
    let source = r#"class Main { public static void main(String[] a) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println("Pencils?");
        int pile = in.nextInt();
        System.out.println("John or Jack?");
        String name = in.nextLine();
        System.out.println("|".repeat(pile) + "\n" + name + " starts");
    } }"#;
    let desk = Desk::new().with("Main.java", source);
    desk.check("judge counted")
        .on("Main.java")
        .fails()
        .says("See line 4 of Main.java: nextLine after nextInt");

    // The first Scanner takes the input with it.
    let closes = source.replace(
        "in.nextInt();",
        "Integer.parseInt(in.nextLine()); in.close();",
    );
    let run = desk
        .with("Main.java", closes)
        .check("judge counted Main.java")
        .fails();
    run.says("See line 4 of Main.java: clos")
        .never_says("nextInt");
}

#[test]
fn a_broken_compiler_is_not_the_students_fault() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new()
        .with("game.c", "int main(void) {}")
        .with("bin/cc", "#!/bin/sh\necho 'cc1 is gone'; exit 1");
    std::fs::set_permissions(desk.path("bin/cc"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.check("judge simple")
        .env("PATH", desk.path("bin"))
        .on("game.c")
        .cannot_check()
        .says("cc1 is gone");
}

#[test]
fn the_log_shows_each_step_and_leaves_the_report_alone() {
    let desk = Desk::new().with("game.rs", sample_text("game.rs"));
    for command in ["judge pencil-game", "diff pencil-game"] {
        let [plain, logged] = ["", "--log"].map(|flag| {
            desk.check(&format!("{command} {flag} --format json game.rs"))
                .run()
        });
        assert_eq!(plain.stdout, logged.stdout);
        for step in [
            "Program: game.rs, with Rust",
            "Build, contained: ",
            "Run, contained: ",
            "  typed   | John\n",
            "  printed | John's turn",
            "  It ended.\n",
        ] {
            assert!(
                logged.stderr.contains(step) && !plain.stderr.contains(step),
                "{step}"
            );
        }
    }
}

#[test]
fn a_programs_escape_codes_do_not_reach_the_log() {
    let run = Desk::new()
        .check("judge simple --log")
        .on_script("printf '\\033[2J\\377'")
        .run();
    assert!(
        run.stderr.contains("  printed | \\e[2J\\xff\n"),
        "{}",
        run.stderr
    );
}
