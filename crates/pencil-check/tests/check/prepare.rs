//! `prepare`: the forms of handout that it reads, the files that it writes, and what it refuses.

use std::fs;

use crate::support::{Desk, Run};

pub const GRADES: &str =
    "score = int(input('Score: '))\nprint('You pass.' if score >= 50 else 'You fail.')";

pub fn lab(handout: &str, solution: &str) -> Desk {
    Desk::new()
        .with("lab.md", handout)
        .with("solution.py", solution)
}

fn prepare(desk: &Desk) -> Run {
    desk.check("prepare lab.md solution.py --out lab").run()
}

#[track_caller]
pub fn prepared(handout: &str, solution: &str) -> Desk {
    let desk = lab(handout, solution);
    desk.check("prepare lab.md solution.py --out lab").passes();
    desk
}

/// The transcripts in a folder, without their first line.
pub fn texts(desk: &Desk, folder: &str) -> Vec<String> {
    let files = (1..).map_while(|number| {
        fs::read_to_string(desk.path(&format!("lab/{folder}/{number:02}.txt"))).ok()
    });
    files.map(|it| it.replace("@version 3\n", "")).collect()
}

#[track_caller]
pub fn assert_judged(desk: &Desk, program: &str, code: i32) {
    fs::write(desk.path("student.py"), program).unwrap();
    desk.check("judge lab/assignment.toml student.py")
        .exits(code);
}

#[test]
#[ignore = "needs Python"]
fn every_way_to_show_a_run_gives_the_same_example() {
    let forms = [
        "```\nScore: 70\nYou pass.\n```",
        "```text\nScore:\n71\nYou pass.\n```",
        "```python\nScore: > 72\nYou pass.\n```",
        "Run:\n\n    Score: **73**\n    You pass.\n",
        "<pre>\nScore: <b>74</b>\nYou pass.\n</pre>",
        "```\nName: A. Student\nCS 1\n\nScore: 75 [Enter]\nYou pass.\n\nProcess finished with exit code 0\n```",
        "```\nSample run 1\nScore: 76\nYou pass.\n```",
        "```sh\n$ python3 grade.py\nScore: 77\nYou pass.\n$\n```",
        "Input\n```\nScore: 78\n```\nOutput\n```\nYou pass.\n```",
    ];
    let others =
        "```\nScore: <a number>\nYou pass.\n```\n```\nScore:\n```\n```\nscore = int(input())\n```";
    let example = |score| format!("@print \"Score: \"\n> {score}\nYou pass.\n");
    let desk = prepared(&format!("{}\n\n{others}", forms.join("\n\n")), GRADES);
    assert_eq!(
        texts(&desk, "examples"),
        Vec::from_iter((70..79).map(example))
    );
    let desk = prepared(
        "It has no blocks.\r\nScore: 70\\\r\nYou pass.\r\nHand it in.\r\n",
        GRADES,
    );
    assert_eq!(texts(&desk, "examples"), [example(70)]);
}

#[test]
#[ignore = "needs Python"]
fn a_run_may_be_a_quotation() {
    let desk = prepared("Like this:\n\n> Score: **70**  \n> You pass.\n", GRADES);
    assert_eq!(
        texts(&desk, "examples"),
        ["@print \"Score: \"\n> 70\nYou pass.\n"]
    );
}

#[test]
#[ignore = "needs Python"]
fn input_and_output_may_stand_apart() {
    let forms = [
        "Input\n```\n2\n1\n```\n**Output:**\n```\n3\n```",
        "| Input | Output |\n|-|-|\n| 2<br>2 | `4` |",
        "<table><thead><th>Sample input</th><th>Sample output</th></thead>\n<tr><td>2<br/>\n3</td><td>5</td></tr></table>",
        "```\nInput:\n2\n4\nOutput: 6\n```",
        "```\n2\n5\n7\n```",
        "```\n$ python3 sum.py < in.txt\n8\n```",
    ];
    let (sum, example) = ("print(int(input()) + int(input()))", |n| {
        format!("@input\n2\n{n}\n@end\n{}\n", n + 2)
    });
    let desk = lab(&forms.join("\n\n"), sum).with("in.txt", "2\r\n6\r\n");
    prepare(&desk).never_says("Files");
    assert_eq!(
        texts(&desk, "examples"),
        Vec::from_iter((1..7).map(example))
    );
    let desk = prepared(
        "## Example input\n\n> 2\n> 3\n\nThat is two lines.\n\n## Example output\n\n> 5\n",
        sum,
    );
    assert_eq!(texts(&desk, "examples"), [example(3)]);
    let desk = prepared("Input\n```\n70\n```\nOutput\n```\nYou pass.\n```", GRADES);
    assert_judged(&desk, &GRADES.replace("'Score: '", ""), 0);
}

#[test]
#[ignore = "needs Python"]
fn the_solution_settles_what_a_call_prints_and_returns() {
    let solution = "def half(n):\n    if n % 2: raise ValueError('odd')\n    return n // 2\ndef greet(name): print('Hi', name)";
    let handout = "- `half(8)` → 4\n```\n>>> len('ab')\n2\n>>> greet('Ann')\nHi Ann\n>>> half(3)\nTraceback (most recent call last):\nValueError: odd\n```";
    let desk = lab(handout, solution);
    prepare(&desk).says("line 3: `len('ab')` calls nothing in the solution");
    assert_eq!(
        texts(&desk, "examples"),
        [
            ">>> half(8)\n@returns 4\n",
            ">>> greet('Ann')\nHi Ann\n>>> half(3)\n@raises\n"
        ]
    );
    assert_judged(&desk, &solution.replace("ValueError", "KeyError"), 0);
    assert_judged(&desk, &solution.replace("n // 2", "4"), 1);
}

#[test]
#[ignore = "needs Python"]
fn calls_may_be_shown_as_code() {
    let forms = [
        "```\nhalf(2); // should halve it and return 1\nhalf(4) => 2\n```",
        "```js\nconst n = 6;\nhalf(n);\n// => 3\n```",
        "```python\nprint(half(8))\nprint(half(10))\n```\nOutput:\n```\n4\n5\n```",
        "<!-- `half(12)` → 7 -->",
        ">>> half(16)\n8\n\n`half(18)` returns the number `9`.",
        "| Appel | Valeur |\n|-|-|\n| `half(14)` | 7 |",
        "`half(n)` returns a number. So `half(20)` returns 10, and `half(22)` returns 11.",
        "```python\nprint(half(24))\n```\nprints\n```\n12\n```",
    ];
    let desk = prepared(&forms.join("\n\n"), "def half(n): return n // 2");
    assert_eq!(
        texts(&desk, "examples"),
        [
            ">>> half(2)\n@returns 1\n>>> half(4)\n@returns 2\n",
            ">>> n = 6\n>>> half(n)\n@returns 3\n",
            ">>> half(8)\n@returns 4\n>>> half(10)\n@returns 5\n",
            ">>> half(16)\n@returns 8\n",
            ">>> half(18)\n@returns 9\n",
            ">>> half(14)\n@returns 7\n",
            ">>> half(20)\n@returns 10\n",
            ">>> half(22)\n@returns 11\n",
            ">>> half(24)\n@returns 12\n",
        ]
    );
}

#[test]
#[ignore = "needs Python"]
fn an_equation_or_a_caption_is_a_call_only_where_nothing_else_is_an_example() {
    let handout = "So twice(1) = 2, twice(3) = 6, etc. `stars(2)` draws:\n```\n**\n```\n";
    let functions = "def twice(n): return 2 * n\ndef stars(n): print('*' * n)\n";
    let desk = lab(handout, functions);
    desk.check("prepare lab.md solution.py --out lab")
        .passes()
        .never_says("Left out");
    assert_eq!(
        texts(&desk, "examples"),
        [
            ">>> stars(2)\n**\n",
            ">>> twice(1)\n@returns 2\n",
            ">>> twice(3)\n@returns 6\n"
        ]
    );

    let desk = prepared(
        &format!("{handout}```\nScore: 70\nYou pass.\n```"),
        &format!("{functions}{GRADES}"),
    );
    assert_judged(&desk, GRADES, 0);
}

#[test]
#[ignore = "needs Java"]
fn a_solution_with_no_main_program_is_told_to_show_a_call() {
    Desk::new()
        .with("lab.md", "It gives:\n```\n4\n```")
        .with(
            "Lab.java",
            "class Lab { static int twice(int n) { return 2 * n; } }",
        )
        .check("prepare lab.md Lab.java --out lab")
        .cannot_check()
        .says("a line such as `f(2) → 4`")
        .says("Line 3 is left out: it is no call with plain values");
}

#[test]
#[ignore = "needs Python"]
fn the_class_gets_no_file_that_the_solution_only_mentions() {
    let solution =
        "# Compare with answers.txt\ndef main(): print('hello', input('See key.txt: '))\nmain()";
    let mut desk = lab("```\nSee key.txt: ann\nhello ann\n```", solution);
    for name in ["main", "hello", "ann", "answers.txt", "key.txt"] {
        desk = desk.with(name, "for teachers");
    }
    desk.check("prepare lab.md solution.py --out lab").passes();
    let posted = fs::read_to_string(desk.path("lab/post/assignment.toml")).unwrap();
    assert_eq!(posted, "transcripts = [\"examples\"]\n");
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_the_solution_can_do_without_comes_along() {
    let solution =
        "import os\nif os.path.exists('./names.txt'): open('./names.txt').read()\nprint('Done')";
    let desk = lab("```\nDone\n```", solution).with("names.txt", "Ann");
    desk.check("prepare lab.md solution.py --out lab").passes();
    assert!(desk.path("lab/post/names.txt").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_call_of_the_language_itself_is_no_example() {
    let desk = lab(
        "```\n>>> int('7')\n7\n>>> 7 // 2\n3\n```\n```\nScore: 70\nYou pass.\n```",
        GRADES,
    );
    prepare(&desk)
        .says("calls nothing in the solution")
        .says("more than a call");
    assert_eq!(texts(&desk, "examples").len(), 1);
}

#[test]
#[ignore = "needs Python"]
fn files_that_the_solution_needs_come_along_and_those_that_it_left_do_not() {
    let solution = "import sys\nrows = open('data/in.txt').readlines()[:int(sys.argv[1])]\nopen('out.txt', 'w').writelines(rows)\nprint('Done')";
    let desk = lab(
        "Copy to `out.txt`. See notes.txt.\n```\n$ python3 head.py 2\nDone\n```",
        solution,
    )
    .with("data/in.txt", "a\nb\nc\nd\ne\nf\n")
    .with("out.txt", "a\nb\n")
    .with("notes.txt", "for teachers");
    prepare(&desk);
    assert_eq!(
        texts(&desk, "examples"),
        ["@args \"2\"\nDone\n@writes \"out.txt\"\na\nb\n@end\n"]
    );
    let posted = fs::read_to_string(desk.path("lab/post/assignment.toml")).unwrap();
    assert_eq!(
        posted,
        "transcripts = [\"examples\"]\nfiles = [\"data/in.txt\"]\n"
    );
    assert!(desk.path("lab/post/data/in.txt").exists() && !desk.path("lab/post/hidden").exists());
    assert_judged(&desk, &solution.replace("int(sys.argv[1])", "2"), 1);
}

#[test]
#[ignore = "needs Python"]
fn an_exit_code_is_asked_for_only_as_far_as_the_handout_names_it() {
    for (words, exit) in [
        ("Exit with status 3.", "3"),
        ("Return a non-zero exit code.", "nonzero"),
        ("Give up.", "any"),
    ] {
        let desk = prepared(
            &format!("{words}\n```\n$ ./lab\nNo.\n```"),
            "print('No.')\nexit(3)",
        );
        assert_eq!(texts(&desk, "examples"), [format!("No.\n@exit {exit}\n")]);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_draws_of_an_example_are_found() {
    let solution = "from random import randint\na, b = randint(1, 6), randint(1, 6)\nprint(f'You rolled {a} and {b}.')";
    let desk = prepared("```\nYou rolled 5 and 2.\n```", solution);
    assert_eq!(
        texts(&desk, "examples"),
        ["@draw 5 of 6\n@draw 2 of 6\nYou rolled 5 and 2.\n"]
    );
    assert_judged(
        &desk,
        &solution.replace("randint(1, 6)\n", "randint(1, 5)\n"),
        1,
    );
    assert_judged(
        &desk,
        &solution.replace("randint(1, 6)", "7 - randint(1, 6)"),
        0,
    );
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_skips_empty_lines_is_not_given_them_for_ever() {
    let solution = "while not (line := input()): pass\nprint(int(line) * 2)";
    prepare(&lab("There is no example.\n\nNone at all.", solution)).says("has no example");
}

#[test]
#[ignore = "needs Python"]
fn a_program_may_itself_print_input_and_output() {
    let desk = prepared(
        "```\nInput: ab\nOutput: ba\n```",
        "print('Output:', input('Input: ')[::-1])",
    );
    assert_eq!(
        texts(&desk, "examples"),
        ["@print \"Input: \"\n> ab\nOutput: ba\n"]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_caption_may_give_the_command() {
    let handout = "Running `python3 lab.py 3 4` should print:\n```\n7\n```";
    let desk = prepared(handout, "import sys\nprint(sum(map(int, sys.argv[1:])))");
    assert_eq!(texts(&desk, "examples"), ["@args \"3 4\"\n7\n"]);

    let handout = "With `good morning` it shows:\n```\nSay: good morning\n12\n```";
    let desk = prepared(handout, "print(len(input('Say: ')))");
    assert!(!texts(&desk, "examples")[0].contains("@args"));
}

#[test]
#[ignore = "needs Python"]
fn two_blocks_need_no_word_for_input() {
    let handout = "Given\n```\n3 4\n```\nit prints\n```\nSum 7\n```";
    let desk = lab(handout, "print('Sum', sum(map(int, input().split())))");
    desk.check("prepare lab.md solution.py --out lab")
        .passes()
        .never_says("Left out");
    assert_eq!(texts(&desk, "examples").len(), 1);
}

#[test]
#[ignore = "needs Python"]
fn a_fault_of_the_solution_is_named_and_nothing_is_written() {
    let handout = "# Lab\n```\nScore: 70\nYou pass.\n```\n```\nScore: 20\nYou fail.\n```";
    for (solution, cause) in [
        (
            &*GRADES.replace("fail.", "failed."),
            "lab.md:8: the solution and the handout disagree",
        ),
        (
            &GRADES.replace(">= 50", "> 80"),
            "The solution  prints: You fail.",
        ),
        (
            &GRADES.replace("Score: ", "Score? "),
            "lab.md:3: the solution and the handout disagree",
        ),
        (
            &format!("{GRADES}\nprint('Bye')"),
            "The solution  prints: Bye",
        ),
        ("input('Score: ')", "The solution  ends"),
        ("input('Score: ')\nprint(1 / 0)", "ZeroDivisionError"),
        ("input('Score: ')\nwhile True: pass", "stuck in a loop"),
        (
            "import os\ninput('Score: ')\nprint('You', os.urandom(8).hex())",
            "does not repeat itself",
        ),
    ] {
        let desk = lab(handout, solution);
        desk.check("prepare lab.md solution.py --out lab --time-limit 1")
            .fails()
            .says(cause);
        assert!(!desk.path("lab").exists() && desk.litter() == 0);
    }
}

#[test]
fn what_cannot_be_prepared_is_refused_before_anything_runs() {
    let desk = lab("", "")
        .with("my lab.pdf", "%PDF-1.7")
        .with("lab.docx", "PK\x03\x04")
        .with("old/mine.txt", "kept");
    let mut pdf = desk.check("prepare --out lab");
    pdf.command.args(["my lab.pdf", "solution.py"]);
    pdf.cannot_check()
        .says("pdftotext -layout 'my lab.pdf' 'my lab.md'");
    desk.check("prepare lab.docx solution.py --out lab")
        .cannot_check()
        .says("pandoc lab.docx -t gfm -o lab.md");
    desk.check("prepare lab.md solution.py --out old")
        .cannot_check()
        .says("old is there already");
    desk.check("prepare no.md solution.py --out lab")
        .cannot_check()
        .says("there is no file no.md");
    desk.check("prepare lab.md no.py --out lab")
        .cannot_check()
        .says("there is no file no.py");
    assert!(!desk.path("lab").exists());
}
