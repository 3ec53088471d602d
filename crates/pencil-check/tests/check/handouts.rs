//! Examples as handouts write them: in Markdown, without marked answers, and with an end of input.

use crate::support::Desk;

const GREETER: &str =
    r#"printf 'Your name: '; read name; echo 'Your age?'; read age; echo "Hi, $name ($age)""#;

const HANDOUT: &str = "# Greeter\n\n```sh\nsh greeter.sh\n```\n\n## Example\n\n```\n$ ./greeter\n\
    Your name: > Ann\nYour age? > 7\nHi, Ann (7)\n```\n\n```text\nYour name:\n> Bo\nYour age?\n> 8\nHi, Bo (8)\n```\n";

#[test]
fn each_example_of_a_handout_is_a_check_and_the_report_says_which_were_used() {
    let desk = Desk::new().with("lab.md", HANDOUT);
    let report = desk
        .check("diff lab.md --format json")
        .on_script(GREETER)
        .passes()
        .json();
    assert_eq!(
        [&report["checks"][0]["id"], &report["checks"][1]["id"]],
        ["lab.md: Example", "lab.md: Example #2"]
    );
    desk.check("diff lab.md")
        .on_script(&GREETER.replace("$age)", "7)"))
        .fails()
        .says("Line 21: the program printed something else")
        .says("the examples are Example (line 11), Example #2 (line 17)")
        .says("the block at line 4 is left out, since it is marked as sh");
}

#[test]
fn a_markdown_file_may_still_be_one_transcript() {
    for text in [
        "# No fence\n",
        "Code:\n```\nprint\n```\n",
        "```python\npass\n```\n",
    ] {
        let desk = Desk::new().with("t.md", text);
        desk.check("diff t.md")
            .on_script("cat t.md")
            .passes()
            .says("1 of 1");
    }
    Desk::new()
        .with("t.md", "```python\npass\n```\n")
        .check("diff t.md -- true")
        .cannot_check()
        .says("has no example");
}

#[test]
fn the_instructors_solution_marks_the_answers() {
    for pasted in [
        "Your name: Ann\nYour age? 7\nHi, Ann (7)\n",
        "Your name:\nAnn\n\nYour age?\n7\nHi, Ann (7)\n",
        "  Your name:Ann\n  Your age?\n  7\n  Hi, Ann (7)\n",
    ] {
        let desk = Desk::new().with("pasted.txt", pasted);
        desk.check("diff pasted.txt")
            .on_script(GREETER)
            .cannot_check()
            .says("record --like pasted.txt");
        let marked = desk
            .check("record --like pasted.txt")
            .on_script(GREETER)
            .passes()
            .stdout;
        assert_eq!(
            marked,
            "@print \"Your name: \"\n> Ann\nYour age?\n> 7\nHi, Ann (7)\n"
        );
    }
}

#[test]
fn where_the_solution_and_the_example_differ_is_reported() {
    let pasted = "Welcome\nName: Ann\nYour age?\n7\nHello, Ann\n\nExample 2\nName: Bo\n";
    let like = |pasted| {
        Desk::new()
            .with("t.txt", pasted)
            .check("record --like t.txt")
            .on_script(GREETER)
            .fails()
    };
    like(&pasted[8..])
        .says("> Ann\nYour age?\n> 7\n")
        .says("line 1: the example has \"Name:\", and the solution prints \"Your name:\"")
        .says("line 4: the example has \"Hello, Ann\", and the solution prints \"Hi, Ann (7)\"")
        .says("line 6: the solution has ended");
    like(&pasted.replace("Name", "Your name"))
        .says("> Ann\n")
        .says("line 1: the example has \"Welcome\", and the solution prints nothing more");
}

#[test]
fn a_handout_is_marked_as_a_handout() {
    let desk = Desk::new().with("lab.md", HANDOUT.replace("> ", ""));
    desk.check("diff lab.md")
        .on_script(GREETER)
        .cannot_check()
        .says("> marked.md");
    let marked = desk
        .check("record --like lab.md")
        .on_script(GREETER)
        .passes()
        .stdout;
    desk.with("marked.md", marked)
        .check("diff --exact marked.md")
        .on_script(GREETER)
        .passes()
        .says("marked.md: Example #2");
}

#[test]
fn the_input_can_be_ended_and_stays_so() {
    let counts = "wc -l | tr -d ' '; cat; echo '[..]'";
    let transcript = "@version 2\n> a\n> b\n@eof\n2\n@println \"[..]\"\n";
    let desk = Desk::new()
        .with("t.txt", transcript)
        .with("pasted.txt", "a\nb\n^D\n2\n[..]\n");
    desk.check("diff --exact t.txt").on_script(counts).passes();
    desk.check("diff t.txt")
        .on_script("read a; read b; echo 2")
        .fails();
    assert_eq!(
        desk.check("record")
            .stdin("a\nb\n\x04\n")
            .on_script(counts)
            .passes()
            .stdout,
        transcript
    );
    assert_eq!(
        desk.check("record --like pasted.txt")
            .on_script(counts)
            .passes()
            .stdout,
        transcript
    );
}

#[test]
fn a_contained_program_is_not_handed_the_transcript_beside_it() {
    let copies =
        r#"fn main() { print!("{}", std::fs::read_to_string("t.txt").unwrap_or_default()); }"#;
    let desk = Desk::new()
        .with("t.txt", "Secret\n")
        .with("main.rs", copies);
    desk.check("diff t.txt --contain=no -- main.rs").passes();
    desk.check("diff t.txt -- main.rs").fails();
    desk.check("diff t.txt --contain -- .").fails();
}

#[test]
fn a_handout_with_a_large_picture_has_its_examples() {
    let picture = format!("![](data:image/png;base64,{})", "QUJD".repeat(300_000));
    let desk = Desk::new().with("lab.md", format!("{picture}\n\n```\nHi\n```\n"));
    desk.check("diff lab.md").on_script("echo Hi").passes();
}

#[test]
fn a_hint_for_the_author_of_a_transcript_is_shown_only_by_diff() {
    let desk = Desk::new()
        .with("t.txt", "Example 1\nHi\n")
        .with("unmarked.txt", "Name: Ann\n")
        .with("lab.toml", "transcripts = ['t.txt']")
        .with("unmarked.toml", "transcripts = ['unmarked.txt']");
    for (name, script, hint) in [
        ("t.txt lab.toml", "echo Hi", "is a title"),
        (
            "unmarked.txt unmarked.toml",
            "printf 'Name: '; read a",
            "record --like",
        ),
    ] {
        let (transcript, lab) = name.split_once(' ').unwrap();
        let run = |words: String| desk.check(&words).on_script(script).run();
        run(format!("diff {transcript}")).says(hint);
        run(format!("diff {transcript} --format gradescope"))
            .says(transcript)
            .never_says(hint);
        for format in ["text", "json", "junit", "gradescope"] {
            run(format!("judge {lab} --format {format}"))
                .says(transcript)
                .never_says(hint);
        }
    }
}

#[test]
fn a_program_that_uses_chance_is_pointed_to_wildcards() {
    let desk = Desk::new().with("t.txt", "4\n").with(
        "main.rs",
        r#"fn main() { let random = 5; println!("{random}"); }"#,
    );
    desk.check("diff t.txt -- main.rs")
        .fails()
        .says("uses chance");
    desk.check("diff t.txt")
        .on_script("echo 5")
        .fails()
        .never_says("chance");
}
