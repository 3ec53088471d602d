//! Snapshots of whole conversations with bad input.

use insta::assert_snapshot;

use crate::support::programs::{COINS, COUNTED, FAIR, FREE, NIM, Program, STABLE};

/// Plays several games. The answers of each are separated by commas.
fn conversations(program: Program, games: &[&str]) -> String {
    let play = |game: &&str| program.talk(&Vec::from_iter(game.split(','))).to_string();
    games.iter().map(play).collect::<Vec<_>>().join("\n")
}

#[test]
fn stage_2_stops_at_a_wrong_answer() {
    assert_snapshot!(conversations(COUNTED, &["a", "0", "1000001", "5,Jo"]));
}

#[test]
fn stage_3_stops_at_a_wrong_answer() {
    let games = ["-1", "5,", "5,John,0", "5,John,a", "9,John,4,6"];
    assert_snapshot!(conversations(FREE, &games));
}

#[test]
fn stage_4_asks_again() {
    let game = "a,0,,1000001,-1,4,Jo,,jack,4,0,2,3,x,3,2";
    assert_snapshot!(conversations(FAIR, &[game]));
}

#[test]
fn stage_5_asks_again() {
    let game = "²,00,2.5,2,Bot,JACK,4,2,,3,1";
    assert_snapshot!(conversations(STABLE, &[game]));
}

#[test]
fn the_coin_game_asks_again() {
    let game = "ten,-1,1000001,10,,1000001,1,0,4,a,3";
    assert_snapshot!(conversations(COINS, &[game]));
}

#[test]
fn the_coin_game_stops_at_a_wrong_flag() {
    let runs = [["--coins", "-1"], ["--rounds", "1000001"], ["--coins", "a"]]
        .map(|flags| format!("$ {}\n{}", flags.join(" "), COINS.with(&flags).talk(&[])));
    assert_snapshot!(runs.join("\n"));
}

#[test]
fn nim_asks_again() {
    let game = ",Jo\thn,John,john,,Jack,0,1000001,a,1,3,2,,1,maybe";
    assert_snapshot!(conversations(NIM, &[game]));
}
