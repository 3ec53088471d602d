//! The five stages of Last Pencil, beyond what their fixtures show.

use crate::support::programs::{COUNTED, FAIR, FREE, SIMPLE, STABLE};

const NUMERIC: &str = "The number of pencils should be numeric";
const POSITIVE: &str = "The number of pencils should be positive";
const AT_MOST: &str = "The number of pencils should be at most 1000000";

/// Stages 2 and 3 stop at the last of these answers; stages 4 and 5 read again.
fn assert_setup_refused(answers: &[&str], reason: &str) {
    for program in [COUNTED, FREE] {
        let game = program.talk(answers);
        assert_eq!(game.reply, "");
        game.end.unwrap().assert_failure(reason);
    }
    assert_asked_again(answers, reason);
}

fn assert_asked_again(answers: &[&str], reason: &str) {
    for program in [FAIR, STABLE] {
        let game = program.talk(answers);
        assert_eq!(game.reply, format!("{reason}\n"), "{answers:?}");
        assert_eq!(game.end, None, "{answers:?}");
    }
}

#[test]
fn stage_1_draws_7_pencils_when_large() {
    let output = SIMPLE.with(&["--large"]).run(&[]).success();
    assert_eq!(output, "|||||||\nYour turn!\n");
}

#[test]
fn a_wrong_pile_gets_its_reason() {
    for pile in ["", "five", "-1", "2.5", "²"] {
        assert_setup_refused(&[pile], NUMERIC);
    }
    for pile in ["0", "00"] {
        assert_setup_refused(&[pile], POSITIVE);
    }
    for pile in ["1000001", "18446744073709551616", &"9".repeat(4096)] {
        assert_setup_refused(&[pile], AT_MOST);
    }
}

#[test]
fn a_wrong_first_player_gets_its_reason() {
    for name in ["", "Jo", "Johnny", "John Jack", "1"] {
        assert_setup_refused(&["5", name], "Choose between 'John' and 'Jack'");
    }
}

#[test]
fn a_move_is_checked_for_its_range_before_the_pile() {
    for count in ["", "a", "0", "-1", "4", "12", "99999999999999999999"] {
        assert_asked_again(&["2", "John", count], "Possible values: '1', '2' or '3'");
    }
    assert_asked_again(&["2", "John", "3"], "Too many pencils were taken");
}

#[test]
fn stage_3_names_the_range_of_a_move() {
    for count in ["", "a", "0", "-1", "6"] {
        let run = FREE.run(&["9", "John", "4", count]);
        run.assert_failure("from 1 to 5");
    }
}

#[test]
fn numbers_and_names_may_be_written_in_other_ways() {
    for program in [COUNTED, FREE, FAIR, STABLE] {
        let expected = program.run(&["5", "John", "3"]);
        assert_eq!(program.run(&["05", "JOHN", "+3"]), expected);
        assert_eq!(program.run(&["+5", "john", "03"]), expected);
        assert_eq!(program.run(&["5", "jAcK"]), program.run(&["5", "Jack"]));
    }
}

#[test]
fn the_largest_pile_is_drawn() {
    for program in [COUNTED, FREE, FAIR, STABLE] {
        let output = program.run(&["1000000", "John"]).stdout;
        assert!(output.lines().nth(2) == Some(&"|".repeat(1_000_000)));
    }
}

#[test]
fn the_bot_takes_the_winning_move_or_2_or_the_last_pencil() {
    for (pile, count) in (1..).zip([1, 1, 2, 3, 2, 1, 2, 3, 2, 1]) {
        let reply = STABLE.talk(&[&pile.to_string(), "Jack"]).reply;
        let expected = format!("{}\nJack's turn:\n{count}\n", "|".repeat(pile));
        assert!(reply.starts_with(&expected), "{reply}");
    }
}
