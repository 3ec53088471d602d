//! The functions that the exercises ask for by name.

use std::fs;

use crate::support::root;

#[test]
fn each_has_its_name_and_signature() {
    for (exercise, signature) in [
        ("simple", "fn get_pencil(large_pencil: bool) -> String {"),
        ("coin-game", "fn play_game("),
        (
            "nim",
            "fn get_number(name: &str, pile: u64) -> Result<u64> {",
        ),
        (
            "nim",
            "fn next_turn(name: &str, pile: u64) -> Result<u64> {",
        ),
        ("nim", "fn play_nim() -> Result<()> {"),
    ] {
        let path = root().join("stages").join(exercise).join("src/main.rs");
        let source = fs::read_to_string(path).unwrap();
        assert!(source.contains(signature), "{exercise} lacks {signature}");
    }
}
