//! The one referee, on other rules.

use pencil_core::take_away::Rules;

use super::last_pencil::{USUAL, Variant};
use super::*;

fn judged(stage: Exercise, set: Variant, played: Variant, fault: &str) -> Findings {
    let spec = Spec {
        rules: Rules::new(set.most as u64, set.last_wins).unwrap(),
        symbol: set.symbol.chars().next(),
        names: set.names.map(String::from),
        allows_other_names: false,
        ..Spec::of(stage)
    };
    let number = stage.stage().unwrap();
    let play = move |pupil: &mut Pupil| pupil.last_pencil(number, played);
    judge_by(&spec, &["random bot", fault], play).0
}

#[test]
fn a_right_variant_passes_and_its_faults_cost_their_checks() {
    for (most, last_wins) in [
        (2, false),
        (2, true),
        (3, true),
        (4, false),
        (5, true),
        (9, false),
    ] {
        let game = Variant {
            most,
            last_wins,
            symbol: "#",
            names: ["Ada", "Robot"],
        };
        for stage in [Fair, Stable] {
            for (fault, checks) in [
                ("", ""),
                ("wrong winner", "winner"),
                ("one more passes", "wrong-move"),
                ("takes too many", "too-many"),
            ] {
                let lost = lost(&judged(stage, game, game, fault));
                assert_eq!(lost, checks, "{most} {last_wins}");
            }
        }
        let misses = judged(Stable, game, game, "misses wins over 100");
        assert_eq!(lost(&misses), "bot-wins");
    }
}

#[test]
fn the_usual_solution_fails_each_variant() {
    let loses = |change: fn(&mut Variant)| {
        let mut set = USUAL;
        change(&mut set);
        lost(&judged(Stable, set, USUAL, ""))
    };
    assert_eq!(loses(|it| it.most = 4), "turns bot-wins");
    assert_eq!(loses(|it| it.last_wins = true), "winner bot-wins");
    assert_eq!(loses(|it| it.symbol = "*"), "pile");
    assert_eq!(loses(|it| it.names = ["Ada", "Robot"]), "setup");
}

#[test]
fn titles_and_hints_follow_the_variant() {
    let game = Variant {
        most: 4,
        last_wins: true,
        ..USUAL
    };
    let report = report(&judged(Stable, game, game, "misses a win at 23"));
    assert!(
        report.contains("The bot takes 1 to 4") && report.contains("leave 0, 5, 10"),
        "{report}"
    );
    assert!(!report.contains("1, 2 or 3"), "{report}");
}

#[test]
fn nim_can_have_other_rules_too() {
    let spec = Spec {
        rules: Rules::new(3, false).unwrap(),
        ..Spec::of(Nim)
    };
    let lost = |switches: &[&str]| lost(&judge_by(&spec, switches, move |pupil| pupil.nim()).0);
    assert_eq!(lost(&["up to 3", "last coin loses"]), "");
    assert_eq!(lost(&["up to 3"]), "winner");
    assert_eq!(lost(&["last coin loses"]), "loop");
}
