//! Transcripts with draws: one fits every language, and a wrong range fails.

use crate::calls::{JAVA, JAVASCRIPT, PYTHON, assert_results};

const DIE: [&str; 3] = ["@draw 1 of 6\n1", "@draw 4 of 6\n4", "@draw 6 of 6\n6"];

fn program(file: &str, die: &str) -> String {
    match file {
        PYTHON => {
            format!("import random, secrets\nfrom random import *\nimport random\nprint({die})")
        }
        JAVA => format!(
            "import java.util.*;\nclass Lab {{ public static void main(String[] a) {{ System.out.println({die}); }} }}"
        ),
        JAVASCRIPT => format!("console.log({die});"),
        "lab.c" => format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{ srand(time(0)); printf(\"%d\\n\", {die}); }}"
        ),
        _ => format!(
            "#include <iostream>\n#include <random>\nint main() {{ std::mt19937 e(std::random_device{{}}()); std::cout << {die}; }}"
        ),
    }
}

#[track_caller]
fn assert_die(file: &str, die: &str, statuses: [&str; 3], words: &str) {
    let cases = Vec::from_iter(
        DIE.into_iter()
            .zip(statuses)
            .map(|(text, status)| (text, status, if status == "passed" { "" } else { words })),
    );
    assert_results(file, &program(file, die), &cases);
}

#[test]
#[ignore = "needs Python, Java, Node, C and C++"]
fn one_transcript_fits_every_way_to_roll_a_die() {
    for (file, die) in [
        (PYTHON, "random.randint(1, 6)"),
        (PYTHON, "choice('654321')"),
        (PYTHON, "int(random.random() * 6) + 1"),
        (PYTHON, "secrets.randbelow(6) + 1"),
        (JAVA, "new Random().nextInt(6) + 1"),
        (JAVA, "(int) (Math.random() * 6) + 1"),
        (JAVASCRIPT, "Math.ceil(Math.random() * 6)"),
        ("lab.c", "rand() % 6 + 1"),
        ("lab.c", "1 + (int) (6.0 * rand() / (RAND_MAX + 1.0))"),
        ("lab.cpp", "std::uniform_int_distribution<int>(1, 6)(e)"),
    ] {
        assert_die(file, die, ["passed"; 3], "");
    }
}

#[test]
#[ignore = "needs Python, Node and C"]
fn a_wrong_range_fails_at_its_end() {
    let last_fails = ["passed", "passed", "failed"];
    assert_die(
        PYTHON,
        "randrange(1, 6)",
        last_fails,
        "draws from 5 numbers, expected 6",
    );
    assert_die(PYTHON, "randint(1, 7)", last_fails, "7 different results");
    assert_die(PYTHON, "randint(0, 6)", last_fails, "7 different results");
    assert_die(JAVASCRIPT, "Math.floor(Math.random() * 6)", last_fails, "");
    assert_die("lab.c", "rand() % 7 + 1", last_fails, "");
    assert_results(PYTHON, "print(4)", &[(DIE[0], "failed", "")]);
}

#[test]
#[ignore = "needs Python"]
fn chance_that_cannot_be_steered_is_unsure() {
    assert_die(PYTHON, "sample(range(1, 7), 1)[0]", ["unsure"; 3], "sample");
    assert_die(
        PYTHON,
        "__import__('os').urandom(1)[0] % 6 + 1",
        ["unsure"; 3],
        "none of its draws",
    );
}

#[test]
#[ignore = "needs Python"]
fn only_the_order_of_draws_counts() {
    let two = "Go? > y\n@draw 2 of 6\n@draw 5 of 6\n2 5";
    let early = "from random import randint\na, b = randint(1, 6), randint(1, 6)\ninput('Go? ')\nprint(a, b)";
    assert_results(PYTHON, early, &[(two, "passed", "")]);
    let function = "import random\ndef roll(): return random.randint(1, 6)";
    assert_results(
        PYTHON,
        function,
        &[(">>> roll()\n@draw 3 of 6\n@returns 3", "passed", "")],
    );
}

#[test]
#[ignore = "needs Python"]
fn one_draw_for_two_dice_has_no_wrong_range() {
    let both = "import random\na, b = divmod(random.randrange(36), 6)\nprint(a + 1, b + 1)";
    let highest = "@draw 6 of 6\n@draw 6 of 6\n6 6";
    assert_results(PYTHON, both, &[(highest, "passed", "")]);
}
