//! The coin game, beyond what its fixtures show.

use crate::support::programs::COINS;

#[test]
fn a_flag_skips_its_question() {
    let coins = "How many coins does each player start with?\n";
    let rounds = "How many rounds will you play?\n";
    let asked = COINS.run(&["10", "1", "2"]).success();
    let game = asked.strip_prefix(&format!("{coins}{rounds}")).unwrap();

    let run = COINS.with(&["--coins", "10"]).run(&["1", "2"]);
    assert_eq!(run.success(), format!("{rounds}{game}"));
    let run = COINS.with(&["--rounds", "1"]).run(&["10", "2"]);
    assert_eq!(run.success(), format!("{coins}{game}"));
    let run = COINS.with(&["--coins=10", "--rounds=1"]).run(&["2"]);
    assert_eq!(run.success(), game);
}

#[test]
fn the_settings_go_from_0_to_1000000() {
    assert_eq!(COINS.talk(&["0", "0"]).reply, "tie game\n");
    let flags = ["--coins", "0", "--rounds", "0"];
    assert_eq!(COINS.with(&flags).run(&[]).success(), "tie game\n");

    let flags = ["--coins", "1000000", "--rounds", "1000000"];
    for game in [
        COINS.with(&flags).talk(&["2"]),
        COINS.talk(&["1000000", "1000000", "2"]),
    ] {
        let totals = "Player 1 has 999998, player 2 has 1000000.";
        assert!(game.reply.contains(totals), "{game}");
    }
}
