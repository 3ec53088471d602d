//! `judge` on a Java `CoinGame` class, which reads nothing by itself.

use crate::support::{Desk, Run};

const COIN_CLASS: &str = r#"package school;
public class CoinGame {
    private final int start, rounds;
    public CoinGame(int coins, int rounds) { this.start = coins; this.rounds = rounds; }
    private static int getPlayer1Move() { return 1 + (int) (Math.random() * 3); }
    private void playGame() {
        int one = start, two = start;
        for (int round = 1; round <= rounds && one >= 3 && two >= 3; round++) {
            int mine = getPlayer1Move(), theirs = round % 3 == 0 ? 3 : 2 - round % 2;
            one -= mine;
            two -= theirs;
            if (Math.abs(mine - theirs) == 2) one += 2; else two++;
        }
        System.out.println(one > two ? "Player 1 wins" : one < two ? "Player 2 wins" : "Tie game");
    }
}"#;

#[test]
#[ignore = "needs Java"]
fn a_java_coin_class_is_wrapped() {
    let desk = Desk::new()
        .with("right/CoinGame-1.java", COIN_CLASS)
        .with("right/Runner.java", "package school; class Runner { public static void main(String[] a) { new CoinGame(10, 5); } }")
        .with("pasted/CoinGame.java", COIN_CLASS.replace("  ", "\u{a0} "))
        .with("wrong/CoinGame.java", COIN_CLASS.replace(">= 3", "> 3"));
    desk.check("judge coin-game").on("right/").passes();
    desk.check("judge coin-game").on("pasted/").passes();
    desk.check("judge coin-game")
        .on("right/CoinGame-1.java")
        .passes();
    desk.check("judge coin-game")
        .on("wrong/")
        .fails()
        .says("With exactly 3, play on")
        .says("16 of 18");
}

#[test]
#[ignore = "needs Java"]
fn what_a_coin_class_lacks_is_supplied() {
    let methods = "public int getPlayer2Move(int round) { return round % 3 == 0 ? 3 : 2 - round % 2; }
        public void playGame() {
            int one = startingCoins, two = startingCoins;
            for (int round = 1; round <= maxRounds && one >= 3 && two >= 3; round++) {
                int mine = getPlayer1Move(), theirs = getPlayer2Move(round);
                one -= mine;
                two -= theirs;
                if (Math.abs(mine - theirs) == 2) one += 2; else two++;
            }
            System.out.println(one > two ? \"player 1 wins\" : one < two ? \"player 2 wins\" : \"tie game\");
        }";
    let class =
        |members: &str, methods: &str| format!("public class CoinGame {{ {members} {methods} }}");
    let desk = Desk::new();
    let judge = |source: String| {
        std::fs::write(desk.path("CoinGame.java"), source).unwrap();
        desk.check("judge coin-game").on("CoinGame.java")
    };
    judge(methods.into()).passes().says("no constructor");
    for members in [
        "private int startingCoins, maxRounds;",
        "int startingCoins = 9, maxRounds = 4; CoinGame() {} CoinGame(int a) { maxRounds = a; }",
        "int startingCoins, maxRounds; void set(int a, int b) { startingCoins = a; maxRounds = b; }",
        "static int startingCoins, maxRounds; public static void main(String[] a) { startingCoins = 9; maxRounds = 4; }",
        "final int startingCoins, maxRounds; CoinGame() { startingCoins = 9; maxRounds = 4; }",
    ] {
        judge(class(members, methods)).passes();
    }
    let fixed = "static final int startingCoins = 10, maxRounds = 5;";
    judge(class(
        fixed,
        &methods.replace("== 0 ? 3", "== 0 && round != 6 ? 3"),
    ))
    .fails()
    .says("getPlayer2Move(6) returned 2")
    .says("16 of 18");
    judge(class(
        fixed,
        &methods.replace("abs(mine", "abs(getPlayer1Move()"),
    ))
    .fails()
    .says("call getPlayer1Move once")
    .says("16 of 18");
    judge(class("", &methods.replace("startingCoins", "10")))
        .cannot_check()
        .says("no constructor");
}

const RANDOM_MOVE: &str =
    "private static int getPlayer1Move() { return 1 + (int) (Math.random() * 3); }";

/// The class after these replacements, beside a class that has player 1's moves too.
fn judge_changed(changes: &[(&str, &str)]) -> Run {
    let source = changes
        .iter()
        .fold(COIN_CLASS.to_owned(), |source, (old, new)| {
            assert!(source.contains(old), "{old}");
            source.replace(old, new)
        });
    let player = "package school; class Player { int getPlayer1Move() { return 2; } }";
    let desk = Desk::new()
        .with("lab/CoinGame.java", source)
        .with("lab/Player.java", player);
    desk.check("judge coin-game").on("lab/").run()
}

#[test]
#[ignore = "needs Java"]
fn a_right_class_passes_in_any_shape() {
    let play = "private void playGame() {";
    let seeded = "CoinGame(int rounds, long seed) { this(10, rounds); } public CoinGame(";
    let shapes: [&[(&str, &str)]; 8] = [
        &[
            ("int one", "int mine = getPlayer1Move(), one"),
            ("int mine = getPlayer1Move(), theirs", "int theirs"),
            ("else two++;", "else two++; mine = getPlayer1Move();"),
        ],
        &[("public CoinGame(", seeded)],
        &[(
            RANDOM_MOVE,
            "int getPlayer1Move() { /* implementation not shown */ }",
        )],
        &[("int getPlayer1Move", "Integer getPlayer1Move")],
        &[
            (RANDOM_MOVE, ""),
            ("getPlayer1Move()", "new Player().getPlayer1Move()"),
        ],
        &[
            ("int coins, int rounds", "int a, long b"),
            ("= coins", "= (int) b"),
            ("= rounds; }", "= a; }"),
        ],
        &[(
            play,
            "void playGame(int times) { playGame(); } void playGame() {",
        )],
        &[
            (
                "public class",
                "class Runner { void go() { if (new CoinGame(5, 2).playGame()) {} } } class",
            ),
            (play, "boolean playGame() {"),
            ("game\");", "game\"); return true;"),
        ],
    ];
    for changes in shapes {
        judge_changed(changes).says("18 of 18");
    }
}

#[test]
#[ignore = "needs Java"]
fn our_changes_to_a_class_cost_it_nothing() {
    let shapes: [(&str, &[(&str, &str)]); 4] = [
        (
            "getPlayer1Move changes one",
            &[
                (
                    RANDOM_MOVE,
                    "int one; int getPlayer1Move() { one -= 2; return 2; }",
                ),
                ("int one = start, two", "one = start; int two"),
                ("one -= mine;", ""),
            ],
        ),
        (
            "that returns an int",
            &[
                (RANDOM_MOVE, "int mine; void getPlayer1Move() { mine = 2; }"),
                ("int mine = getPlayer1Move(),", "getPlayer1Move(); int"),
            ],
        ),
        (
            "has no constructor",
            &[
                (", int rounds)", ")"),
                ("= rounds; }", "= 5; }"),
                ("start", "startingCoins"),
            ],
        ),
        (
            "which parameter is the coins",
            &[
                ("int coins, int rounds", "int b, int a"),
                ("coins", "a"),
                ("= rounds; }", "= b; }"),
                ("start", "x"),
                ("rounds", "y"),
            ],
        ),
    ];
    for (reason, changes) in shapes {
        judge_changed(changes).says("Could not check").says(reason);
    }
}

#[test]
#[ignore = "needs Java"]
fn player_2s_method_earns_its_points_whatever_the_game_does() {
    let inline = "theirs = round % 3 == 0 ? 3 : 2 - round % 2";
    let method = "int getPlayer2Move(int round) { return round % 3 == 0 ? 3 : 2 - round % 2; }";
    let play = "private void playGame() {";
    let with = |start: &str| format!("{method} {play} {start}");
    let empty = Desk::new().with("CoinGame.java", format!("{method} void playGame() {{}}"));
    empty
        .check("judge coin-game CoinGame.java")
        .fails()
        .says("2 of 18");
    judge_changed(&[(play, &with("int[] none = {}; none[0]++;"))])
        .says("2 of 18")
        .says("out of bounds for length 0) at line 6 of CoinGame.java");
    judge_changed(&[
        (inline, "theirs = getPlayer2Move(round - 1)"),
        (play, &with("")),
    ])
    .says("ok       2/2  Player 2 spends")
    .says("FAILED   0/2  Plays the given number of rounds")
    .says("16 of 18");
}

#[test]
#[ignore = "needs Java"]
fn a_fault_of_the_class_stays_one() {
    let script = "int[] all = {1, 2}; int next; int getPlayer1Move() { return all[next++ % 2]; }";
    judge_changed(&[
        (RANDOM_MOVE, script),
        ("int one", "next = 0; int one"),
        (">= 3", "> 3"),
    ])
    .says("16 of 18");
    for slip in [
        ("two -= theirs;", "two -= theirs"),
        ("two++;\n        }", "two++;"),
    ] {
        judge_changed(&[slip]).says("does not compile");
    }
}
