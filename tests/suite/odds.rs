//! `coin-game --odds`, and the limit that it shares with `--hints`.

use crate::support::programs::COINS;

const LIMIT: &str = "at most 200 coins and 200 rounds";

fn odds(coins: &str, rounds: &str) -> String {
    let flags = ["--odds", "--coins", coins, "--rounds", rounds];
    COINS.with(&flags).run(&[]).success()
}

#[test]
fn it_prints_three_percentages_and_the_best_lead() {
    for (coins, rounds, percentages, lead) in [
        ("10", "5", ["12.76%", "8.23%", "79.01%"], "+4"),
        ("2", "5", ["0.00%", "100.00%", "0.00%"], "0"),
        ("3", "5", ["0.00%", "33.33%", "66.67%"], "0"),
        ("5", "5", ["7.41%", "3.70%", "88.89%"], "+4"),
        ("20", "12", ["18.30%", "5.27%", "76.43%"], "+16"),
        ("100", "100", ["1.68%", "0.21%", "98.11%"], "+80"),
    ] {
        let output = odds(coins, rounds);
        let printed = output.split_whitespace().filter(|word| word.contains('%'));
        assert_eq!(Vec::from_iter(printed), percentages);
        assert!(output.contains(&format!("player 1: {lead}\n")), "{output}");
    }
}

#[test]
fn it_names_the_moves_or_says_that_there_are_none() {
    insta::assert_snapshot!(odds("10", "5") + "\n" + &odds("2", "5"));
}

#[test]
fn it_asks_for_a_setting_that_no_flag_gives() {
    let output = COINS.with(&["--odds"]).run(&["10", "5"]).success();
    assert_eq!(output, COINS.run(&["10"]).stdout + &odds("10", "5"));
}

#[test]
fn it_takes_settings_at_the_limit() {
    assert!(odds("200", "3").contains("player 1: +4\n"));
    assert!(odds("5", "200").contains("player 1: +4\n"));
}

#[test]
fn it_does_not_go_with_hints() {
    let run = COINS.with(&["--odds", "--hints"]).run(&["10", "5"]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
}

#[test]
fn a_flag_over_the_limit_is_refused_before_any_question() {
    for mode in ["--odds", "--hints"] {
        for setting in ["--coins=201", "--rounds=201", "--coins=1000000"] {
            let run = COINS.with(&[mode, setting]).run(&[]);
            assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
            assert!(run.stderr.contains(LIMIT), "{run:?}");
        }
    }
}

#[test]
fn an_answer_over_the_limit_is_refused_before_the_next_line() {
    for mode in ["--odds", "--hints"] {
        for answers in [&["201"][..], &["10", "201"], &["0", "1000000"]] {
            let game = COINS.with(&[mode]).talk(answers);
            assert_eq!(game.reply, "");
            game.end.unwrap().assert_failure(LIMIT);
        }
    }
}
