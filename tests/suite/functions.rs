//! The functions that the exercises ask for by name.

use crate::support::programs::{COINS, NIM, SIMPLE};

#[test]
fn each_has_its_name_and_signature() {
    for (program, signature) in [
        (SIMPLE, "fn get_pencil(large_pencil: bool) -> String {"),
        (COINS, "fn play_game("),
        (NIM, "fn get_number(name: &str, pile: u64) -> Result<u64> {"),
        (NIM, "fn next_turn(name: &str, pile: u64) -> Result<u64> {"),
        (NIM, "fn play_nim() -> Result<()> {"),
    ] {
        assert!(program.source().contains(signature), "{signature}");
    }
}
