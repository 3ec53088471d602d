//! `--hints`: what it adds, and that its advice wins.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use pencil_core::coins::{Game, search};

use crate::support::conversation::answers_in;
use crate::support::programs::{COINS, NIM, Program, STABLE};
use crate::support::run::lines;

const HINTS: &[&str] = &["--hints"];

/// Types `setup`, then the move that each hint names, or `otherwise` where it names
/// none. Returns every line up to the result.
fn follow(program: Program, setup: &[&str], otherwise: &str) -> Vec<String> {
    let mut child = program.with(HINTS).piped().spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(lines(setup).as_bytes()).unwrap();

    let (sender, output) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || {
        stdout
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });

    let mut seen = Vec::new();
    // The timeout only keeps a missing hint from hanging the tests.
    while let Ok(line) = output.recv_timeout(Duration::from_secs(60)) {
        if let Some(hint) = line.strip_prefix("Hint: ") {
            let advice = hint.strip_prefix("take ").or(hint.strip_prefix("spend "));
            writeln!(stdin, "{}", advice.map_or(otherwise, |rest| &rest[..1])).unwrap();
        }
        let over = line.ends_with(" won!");
        seen.push(line);
        if over {
            break;
        }
    }
    drop(stdin);
    assert!(child.wait().unwrap().success(), "{seen:?}");
    seen
}

fn first_hint(seen: &[String]) -> &str {
    seen.iter().find(|line| line.starts_with("Hint:")).unwrap()
}

#[test]
fn hints_add_their_own_lines_and_change_no_other() {
    for program in [STABLE, COINS, NIM] {
        let mut hints = 0;
        for (name, bytes) in pencil_fixtures::transcripts(program.exercise) {
            let plain = str::from_utf8(bytes).unwrap();
            let hinted = program.with(HINTS).talk(&answers_in(plain)).transcript;
            let (added, kept): (Vec<_>, Vec<_>) =
                hinted.lines().partition(|line| line.starts_with("Hint:"));
            assert_eq!(lines(&kept), plain, "{name}");

            let prompts = ["John's turn!", "will you take", "will you spend"];
            let moves: usize = prompts.map(|it| plain.matches(it).count()).iter().sum();
            assert_eq!(added.len(), moves, "{name}");
            hints += moves;
        }
        assert_ne!(hints, 0);
    }
}

#[test]
fn the_wording_of_each_kind_of_hint() {
    let games = [
        STABLE.with(HINTS).talk(&["7", "John", "1", "4", "1", "1"]),
        NIM.with(HINTS).talk(&["John", "Jack", "4", "1", "1", "2"]),
        COINS.with(HINTS).talk(&["10", "3", "2", "3", "1"]),
        COINS.with(HINTS).talk(&["5", "5", "2", "1"]),
    ];
    insta::assert_snapshot!(games.map(|game| game.to_string()).join("\n"));
}

#[test]
fn following_them_beats_the_bot_whenever_that_can_be_done() {
    for pile in (2..=60).chain(998..=1001) {
        for first in ["John", "Jack"] {
            let seen = follow(STABLE, &[&pile.to_string(), first], "1");
            let winnable = (pile % 4 == 1) == (first == "Jack");
            let winner = if winnable { "John won!" } else { "Jack won!" };
            assert_eq!(seen.last().unwrap(), winner, "{pile}, {first}");
            assert_eq!(first_hint(&seen).contains("nothing wins"), !winnable);
        }
    }
}

#[test]
fn following_them_wins_nim_whenever_that_can_be_done() {
    for pile in (1..=40).chain(998..=1000) {
        for otherwise in ["1", "2"] {
            let seen = follow(NIM, &["A", "B", &pile.to_string()], otherwise);
            let winnable = pile % 3 != 0;
            let winner = if winnable { "A won!" } else { "B won!" };
            assert_eq!(seen.last().unwrap(), winner, "{pile}");
            assert_eq!(first_hint(&seen).contains("nothing wins"), !winnable);
        }
    }
}

#[test]
fn following_them_reaches_the_best_lead_in_the_coin_game() {
    let small = (3..=14).flat_map(|coins| (1..=9).map(move |rounds| (coins, rounds)));
    for (coins, rounds) in small.chain([(20, 12), (100, 100), (200, 200)]) {
        let seen = follow(COINS, &[&coins.to_string(), &rounds.to_string()], "");
        let totals: Vec<i64> = seen[seen.len() - 2]
            .split([' ', ',', '.'])
            .filter_map(|word| word.parse().ok())
            .collect();
        let best = search::best_plan(Game::new(coins, rounds)).unwrap().lead();
        assert_eq!(totals[1] - totals[3], best, "{coins}, {rounds}");

        let (result, promise) = match best {
            0 => ("tie game", "a tie, as nothing wins.".to_owned()),
            _ => ("player 1 wins", format!("a win by {best}.")),
        };
        assert_eq!(seen.last().unwrap(), result);
        assert!(first_hint(&seen).ends_with(&promise), "{seen:?}");
    }
}
