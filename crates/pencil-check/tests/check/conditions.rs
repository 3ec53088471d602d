//! What version 3 of transcripts says of a whole run: arguments, exit codes, files, input and decimals.

use crate::calls::{PYTHON, assert_results};
use crate::support::Desk;

#[test]
#[ignore = "needs Python"]
fn arguments_are_split_as_a_shell_does_and_never_expanded() {
    let source = "import sys\nprint(sys.argv[1:])\nsys.exit(len(sys.argv) - 1)";
    assert_results(
        PYTHON,
        source,
        &[
            ("@args \"a 'b c'\"\n['a', 'b c']\n@exit 2", "passed", ""),
            (
                "@args \"$HOME * #1 '' ~\"\n['$HOME', '*', '#1', '', '~']\n@exit any",
                "passed",
                "",
            ),
            ("@args \"a\"\n['a']", "failed", "exit code 1"),
            ("@args \"a\"\n['a']\n@exit nonzero", "passed", ""),
            ("[]\n@exit nonzero", "failed", "other than 0"),
            ("[]\n@exit 1", "failed", "exit code"),
        ],
    );
}

#[test]
fn an_assignments_own_command_gets_arguments_and_files() {
    let desk = Desk::new()
        .with(
            "lab.toml",
            "transcripts = ['t.txt']\nfiles = ['words.txt']\n[program]\nrun = 'sh copy.sh'",
        )
        .with("words.txt", "ours\n")
        .with(
            "t.txt",
            "@version 3\n@args \"'a b.txt'\"\n@writes \"a b.txt\"\nours\n@end",
        )
        .with("work/words.txt", "the student's\n")
        .with("work/copy.sh", "cat words.txt > \"$1\"");
    desk.check("judge lab.toml work").passes();
    let desk = desk
        .with("work/copy.sh", "true")
        .with("work/a b.txt", "ours\n");
    desk.check("judge lab.toml work")
        .fails()
        .says("left no file a b.txt");
}

#[test]
#[ignore = "needs Python"]
fn files_are_given_and_compared_as_output_is() {
    let source = "open('out.txt', 'w').write(open('data/in.txt').read().upper() + '  \\n')";
    let given = "@file \"data/in.txt\"\na\n> b\n@end\n";
    assert_results(
        PYTHON,
        source,
        &[
            (
                &format!("{given}@writes \"out.txt\"\nA\n> B\n@end"),
                "passed",
                "",
            ),
            (
                &format!("{given}@writes \"out.txt\"\nA\n> C\n@end"),
                "failed",
                "something else in out.txt",
            ),
            (
                &format!("{given}@writes \"out.txt\"\nA\n@end"),
                "failed",
                "the end of the file",
            ),
            (
                &format!("{given}@writes \"other.txt\"\n@end"),
                "failed",
                "left no file other.txt",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_link_that_a_program_leaves_is_not_followed() {
    let desk = Desk::new().with("secret.txt", "marker\n");
    let link = format!(
        "import os\nos.symlink({:?}, 'out.txt')",
        desk.path("secret.txt")
    );
    let desk = desk
        .with("work/lab.py", link)
        .with("t.txt", "@version 3\n@writes \"out.txt\"\nsome\n@end");
    desk.check("diff t.txt work --contain=no")
        .fails()
        .never_says("marker");
}

#[test]
fn what_is_unclear_is_refused_at_its_line() {
    for (lines, reason) in [
        (
            "@file \"../in.txt\"\n@end",
            "t.txt:2: \"../in.txt\" is no path in the program's folder",
        ),
        (
            "@writes \"/etc/out\"\n@end",
            "t.txt:2: \"/etc/out\" is no path",
        ),
        ("@file \"in.txt\"\nrow", "t.txt:2: this @file has no @end"),
        ("Hi\n@draw 0 of 6", "t.txt:3: write a draw as in"),
        ("@draw 7 of 6", "t.txt:2: write a draw as in"),
        ("@exit 256", "from 0 to 255"),
        ("@args \"it's\"", "each quote is closed"),
        ("@input\n1\n@end\n> 2", "t.txt:5: with @input"),
    ] {
        let desk = Desk::new().with("t.txt", format!("@version 3\n{lines}\n"));
        desk.check("diff t.txt")
            .on_script("true")
            .cannot_check()
            .says(reason);
    }
}

#[test]
fn in_earlier_versions_those_lines_are_printed_text() {
    let desk = Desk::new().with("t.txt", "@version 2\n@exit 1\n@draw 1 of 2\n");
    desk.check("diff t.txt")
        .on_script("echo '@exit 1'; echo '@draw 1 of 2'")
        .passes();
}

#[test]
fn input_that_is_given_apart_may_be_read_at_any_time() {
    let desk = Desk::new().with("t.txt", "@version 3\n@input\na\nb\n@end\na\nb\n");
    for script in ["cat", "sort", "read x; echo $x; read y; echo $y"] {
        desk.check("diff t.txt").on_script(script).passes();
    }
    desk.check("diff t.txt").on_script("sort -r").fails();
}

#[test]
fn only_an_unrounded_decimal_may_differ_in_its_last_digits() {
    for (version, shown, printed, flag, code) in [
        (3, "14.660765716752367", "14.660765716752369", "", 0),
        (3, "0.30000000000000004", "0.3", "", 0),
        (3, "14.660765716752367", "14.66076", "", 1),
        (3, "14.66", "14.67", "", 1),
        (3, "12345678901234567", "12345678901234568", "", 1),
        (3, "14.660765716752367", "14.660765716752369", "--exact", 1),
        (2, "14.660765716752367", "14.660765716752369", "", 1),
    ] {
        let desk = Desk::new().with("t.txt", format!("@version {version}\nIt is {shown} m.\n"));
        desk.check(&format!("diff t.txt {flag}"))
            .on_script(&format!("echo 'It is {printed} m.'"))
            .exits(code);
    }
}

#[test]
fn a_tolerance_holds_for_decimals_alone() {
    let desk = Desk::new()
        .with("lab.toml", "transcripts = ['t.txt']\ntolerance = 0.01")
        .with("t.txt", "3 for 2.50\n");
    for (printed, code) in [
        ("3 for 2.51", 0),
        ("3 for 2.5", 0),
        ("3 for 2.52", 1),
        ("4 for 2.50", 1),
    ] {
        desk.check("judge lab.toml")
            .on_script(&format!("echo {printed}"))
            .exits(code);
    }
}

#[test]
fn a_free_prompt_is_any_text_or_none() {
    let desk = Desk::new()
        .with("lab.toml", "transcripts = ['t']\nprompts = 'free'")
        .with("t/1.txt", "Age\n> 4\nYou are 4.\nName\n> A\nBye, A.\n")
        .with("t/2.txt", "Age\n> 5\nYou are 5.\nName\n> B\nBye, B.\n");
    for (script, code) in [
        ("read a; echo You are $a.; read n; echo Bye, $n.", 0),
        (
            "echo Hello; printf 'Years: '; read a; echo You are $a.; echo 'And who?'; read n; echo Bye, $n.",
            0,
        ),
        ("read a; echo You are 4.; read n; echo Bye, $n.", 1),
        ("read a; read n; echo You are $a.; echo Bye, $n.", 1),
        ("read a; echo You are $a.; read n; echo Bye.", 1),
    ] {
        desk.check("judge lab.toml").on_script(script).exits(code);
    }
}
