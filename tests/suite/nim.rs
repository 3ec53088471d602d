//! Nim, beyond what its fixtures show.

use crate::support::programs::NIM;

const GAME: [&str; 4] = ["John", "Jack", "1", "1"];
const GOODBYE: &str = "Thanks for playing. Goodbye!\n";

#[test]
fn yes_in_any_letter_case_starts_over() {
    let opening = NIM.talk(&[]).reply;
    for answer in ["yes", "YES", "Yes", "y", "Y"] {
        assert_eq!(NIM.talk(&[&GAME[..], &[answer]].concat()).reply, opening);
    }
}

#[test]
fn anything_else_says_goodbye() {
    for answer in ["no", "", "ye", "yes please"] {
        let game = NIM.talk(&[&GAME[..], &[answer]].concat());
        assert_eq!(game.reply, GOODBYE);
        assert_eq!(game.end.unwrap().code, Some(0));
    }
}

#[test]
fn the_end_of_input_after_a_game_says_goodbye() {
    assert!(NIM.run(&GAME).success().ends_with(GOODBYE));
}

#[test]
fn names_are_printed_as_typed_and_the_pile_may_be_1000000() {
    let reply = NIM.talk(&["équipe A", "B", "1000000"]).reply;
    let expected = "It is équipe A's turn. Coins left: 1000000\n";
    assert!(reply.starts_with(expected), "{reply}");
}
