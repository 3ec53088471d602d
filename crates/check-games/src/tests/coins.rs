//! A pupil's coin game, with a switch for each habit and each fault.

use super::*;

const HABITS: [&str; 7] = [
    "blank lines",
    "same line",
    "no prompts",
    "capitals",
    "own result",
    "round lines",
    "refuses under 3",
];

const FAULTS: [(&str, &str); 16] = [
    ("never deducts", "spending"),
    ("counts from 0", "player-2"),
    ("counts down", "player-2"),
    ("round 6 is even", "player-2"),
    ("same gains nothing", "same"),
    ("off by one goes to player 1", "off-by-one"),
    ("off by two only upwards", "off-by-two"),
    ("off by two only downwards", "off-by-two"),
    ("one round too many", "rounds"),
    ("stops at 3", "stop"),
    ("never stops", "stop"),
    ("a tie is lost", "result"),
    ("whoever is short loses", "result"),
    ("no result", "result"),
    ("crashes at the end", "result"),
    ("asks twice", "rounds"),
];

impl Pupil<'_> {
    fn ask(&mut self, prompt: &str) -> Step<i64> {
        if !self.on("no prompts") {
            self.say(prompt);
        }
        Ok(self.read()?.parse().unwrap())
    }

    fn coin_game(&mut self) -> Step {
        let mut coins = self.ask("Coins?")?;
        while coins < 3 && self.on("refuses under 3") {
            coins = self.ask("At least 3, please")?;
        }
        let rounds = self.ask("Rounds?")?;
        let least = if self.on("stops at 3") {
            4
        } else if self.on("never stops") {
            -99
        } else {
            3
        };
        let (mut one, mut two) = (coins, coins);
        for round in 1..=rounds + i64::from(self.on("one round too many")) {
            if one.min(two) < least && !(round == 1 && self.on("checks after the round")) {
                if self.on("whoever is short loses") {
                    (one, two) = if one < least { (0, 1) } else { (1, 0) };
                }
                break;
            }
            let number = self.either(
                "counts down",
                rounds + 1 - round,
                round - i64::from(self.on("counts from 0")),
            );
            let mine = self.ask("Spend?")?;
            if self.on("asks twice") {
                self.ask("Spend?")?;
            }
            let theirs = match (number % 3, number % 2) {
                (0, 0) if self.on("round 6 is even") => 2,
                (0, _) => 3,
                (_, odd) => 2 - odd,
            };
            if !self.on("never deducts") {
                (one, two) = (one - mine, two - theirs);
            }
            match mine - theirs {
                _ if self.on("no awards") => {}
                0 => two += i64::from(!self.on("same gains nothing")),
                1 | -1 if self.on("off by one goes to player 1") => one += 1,
                1 | -1 => two += 1,
                -2 if self.on("off by two only upwards") => {}
                2 if self.on("off by two only downwards") => {}
                _ => one += 2,
            }
            one += i64::from(round == 12 && self.on("a bonus in round 12"));
            if self.on("round lines") {
                self.say(format!("Player 2 wins round {round}\nPlayer 1 has {one}"));
            }
        }
        let [first, tie, second] = self.either(
            "own result",
            [
                "The winner is Player1",
                "It is a draw!",
                "Player two won the game",
            ],
            ["player 1 wins", "tie game", "player 2 wins"],
        );
        let result = match one - two {
            _ if self.on("no result") => "",
            1.. => first,
            0 if !self.on("a tie is lost") => tie,
            _ => second,
        };
        let result = match result {
            "player 1 wins" if self.on("unknown result") => "Voittaja on pelaaja 1",
            "tie game" if self.on("unknown result") => "Tasapeli",
            _ => result,
        };
        self.say(self.either("capitals", result.to_uppercase(), result.into()));
        if self.on("pause at the end") {
            self.pause("Enter closes this")?;
        }
        if self.on("crashes at the end") {
            self.crash()
        } else {
            Ok(())
        }
    }
}

fn coin_game(switches: &[&str]) -> Findings {
    judge(CoinGame, switches, |pupil| pupil.coin_game()).0
}

#[test]
fn habits_and_faults() {
    assert_table(&HABITS, &[], &FAULTS, &[], 2, coin_game);
}

#[test]
fn to_check_the_coins_only_after_each_round_gets_a_note() {
    let findings = coin_game(&["checks after the round"]);
    assert_eq!(findings.verdict(), Verdict::Pass);
    assert!(findings.notes[0].contains("still plays its first round"));
    assert_eq!(
        lost(&coin_game(&["checks after the round", "stops at 3"])),
        "stop"
    );
}

#[test]
fn two_mistakes_cost_their_two_checks() {
    insta::assert_snapshot!(report(&coin_game(&[
        "round 6 is even",
        "stops at 3",
        "capitals"
    ])));
}

#[test]
fn up_to_four_mistakes_cost_exactly_their_checks() {
    // The faults of one kind cost the same check. The last four hide others, or are no
    // mistakes in a rule.
    let kinds = Vec::from_iter(FAULTS[..12].chunk_by(|a, b| a.1 == b.1));
    let sets = (0..256_usize).filter(|set| matches!(set.count_ones(), 3 | 4));
    for set in sets.step_by(11) {
        let chosen = (0..).zip(&kinds).filter(|(kind, _)| set >> kind & 1 == 1);
        let (faults, checks): (Vec<&str>, Vec<&str>) =
            chosen.map(|(_, kind)| kind[set % kind.len()]).unzip();
        assert_eq!(lost(&coin_game(&faults)), checks.join(" "), "{faults:?}");
    }
}

#[test]
fn a_game_without_its_awards_may_have_more_mistakes() {
    let findings = coin_game(&["no awards", "never stops", "counts from 0"]);
    assert_eq!(lost(&findings), "player-2 same off-by-one off-by-two stop");
}

#[test]
fn a_mistake_that_no_rule_explains_is_a_question() {
    let findings = coin_game(&["a bonus in round 12"]);
    assert_eq!(
        (findings.verdict(), findings.faults().count()),
        (Verdict::CouldNotCheck, 0)
    );
    assert_eq!(findings.questions().len(), 1);
}

#[test]
fn a_program_that_reads_nothing_cannot_be_checked() {
    let program = |pupil: &mut Pupil| {
        pupil.say("tie game");
        Ok(())
    };
    assert_eq!(
        judge(CoinGame, &[], program).0.verdict(),
        Verdict::CouldNotCheck
    );
}

#[test]
fn a_result_in_unknown_words_is_a_question_even_with_a_number_or_a_pause() {
    for habit in ["", "pause at the end"] {
        let findings = coin_game(&["unknown result", habit]);
        assert_eq!(findings.faults().count(), 0, "{habit}");
        let question = findings.message().unwrap();
        assert!(question.contains("give the right result"));
    }
}
