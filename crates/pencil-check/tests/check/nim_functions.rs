//! The seven checks of `nim-rubric` that are on `getNumber` and `nextTurn`.

use crate::support::{Desk, Run};

const PYTHON: &str = include_str!("../samples/nim.py");
const JAVA: &str = include_str!("../samples/Nim.java");

fn judge(file: &str, source: &str, changes: &[(&str, &str)]) -> Run {
    let changed = changes
        .iter()
        .fold(source.to_owned(), |source, (old, new)| {
            assert!(source.contains(old), "{old}");
            source.replace(old, new)
        });
    let desk = Desk::new().with(file, changed);
    desk.check("judge nim-rubric --format json").on(file).run()
}

/// The checks that did not pass, with a `?` after those that did not fail either.
fn lost(run: &Run) -> String {
    let report = run.json();
    let checks = report["checks"].as_array().unwrap().iter();
    let lost = checks.filter(|it| it["status"] != "passed").map(|it| {
        let mark = if it["status"] == "failed" { "" } else { "?" };
        format!("{}{mark}", it["id"].as_str().unwrap())
    });
    Vec::from_iter(lost).join(" ")
}

#[track_caller]
fn assert_losses(file: &str, source: &str, cases: &[(&[(&str, &str)], &str)]) {
    for (changes, expected) in cases {
        let run = judge(file, source, changes);
        assert_eq!(lost(&run), *expected, "{changes:?}\n{}", run.text());
    }
}

#[test]
#[ignore = "needs Python"]
fn a_slip_in_python_costs_its_own_check() {
    let (ask, again) = (
        "take = get_number(name, pile)",
        "return get_number(name, pile)",
    );
    let inline = "take = 0\n    while take not in (1, 2) or take > pile:\n        take = int(input('Take 1 or 2: '))";
    let pause = "    input('Press Enter')\n    return take";
    assert_losses(
        "nim.py",
        PYTHON,
        &[
            (&[], ""),
            (
                &[
                    ("(name, pile)", "(pile, name)"),
                    ("(one, pile)", "(pile, one)"),
                    ("pile", "p"),
                ],
                "",
            ),
            (&[("    return take", pause)], ""),
            (
                &[
                    ("get_number(name, pile)", "get_number(pile)"),
                    ("{name}, take", "Take"),
                ],
                "number-takes",
            ),
            (
                &[
                    ("return take", "return str(take)"),
                    (ask, "take = int(get_number(name, pile))"),
                ],
                "number-type",
            ),
            (
                &[
                    ("return take", "return pile - take"),
                    (ask, "take = pile - get_number(name, pile)"),
                ],
                "number-returns",
            ),
            (
                &[("    return pile\n", "    return float(pile)\n")],
                "turn-type",
            ),
            (
                &[
                    ("    return pile\n", "    return pile or None\n"),
                    ("while pile > 0", "while pile"),
                ],
                "turn-returns",
            ),
            (&[(ask, inline)], "turn-calls"),
            (
                &[
                    ("take > pile:\n        print", "False:\n        print"),
                    ("== 0", "<= 0"),
                ],
                "too-many",
            ),
            (
                &[("get_number", "choose")],
                "number-takes? number-type? number-returns? turn-calls?",
            ),
        ],
    );
    let dropped = judge("nim.py", PYTHON, &[(again, "get_number(name, pile)")]);
    assert!(
        lost(&dropped).ends_with(" number-returns"),
        "{}",
        dropped.text()
    );
    dropped.says("return what that call gives");
}

#[test]
#[ignore = "needs Java"]
fn a_slip_in_java_costs_its_own_check() {
    let of_an_object = [
        ("static int", "private int"),
        ("static Scanner in;", "Scanner in;"),
        ("static void play", "void play"),
        ("static String ask", "String ask"),
        (
            "public static void main(String[] arguments) {",
            "public static void main(String[] a) { new Nim().run(); } void run() {",
        ),
        ("getNumber(", "getNumbers(in, "),
        ("int getNumbers(in, ", "int getNumbers(Scanner in, "),
    ];
    let long = [
        ("int nextTurn", "long nextTurn"),
        ("pile = nextTurn", "pile = (int) nextTurn"),
    ];
    assert_losses(
        "Nim.java",
        JAVA,
        &[(&of_an_object, ""), (&long, "turn-type")],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_game_with_no_functions_earns_eleven_and_a_command_is_left_to_a_person() {
    let (_, game) = PYTHON.split_once("def play_nim").unwrap();
    let turn = "print(f\"It is {one}'s turn. Coins left: {pile}\")
        take = 0
        while take not in (1, 2) or take > pile:
            take = int(input('Take 1 or 2: '))
        pile -= take
        if pile == 0:
            print(one, 'won!')";
    let game = format!(
        "def play_nim{}",
        game.replace("pile = next_turn(one, pile)", turn)
    );
    let report = judge("nim.py", &game, &[])
        .says("has no function nextTurn")
        .json();
    assert_eq!([&report["score"], &report["max_score"]], [11, 18]);

    let desk = Desk::new().with("nim.py", PYTHON);
    let by_command = desk.check("judge nim-rubric -- python3 nim.py").passes();
    by_command
        .says("11 of 11")
        .says("Check by reading (7 more points");
}
