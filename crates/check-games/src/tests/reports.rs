//! What a report says: the smallest game, true sentences, and questions where the judge is unsure.

use super::last_pencil::USUAL;
use super::pencils::{loses, stage};
use super::*;

fn answers(switches: &[&str]) -> String {
    let findings = stage(Stable, switches);
    findings.faults().next().unwrap().1.answers.join(" ")
}

#[test]
fn faults_come_with_a_short_conversation_and_a_hint() {
    let faults = [
        "misses a win at 23",
        "sometimes overdraws",
        "crashes after a corrected pile",
        "12 passes",
    ];
    insta::assert_snapshot!(report(&stage(Stable, &faults)));
}

#[test]
fn the_plainest_answer_and_the_smallest_pile_are_shown() {
    assert_eq!(answers(&["checks only the first pile"]), "0 abc");
    assert_eq!(answers(&["third wrong pile crashes"]), "0 abc abc");
    assert_eq!(answers(&["crashes on a text move"]), "1 John abc");
    assert_eq!(answers(&["any name passes"]), "1 abc");
    assert_eq!(answers(&["skips over 100"]), "101 Jack");
    assert_eq!(answers(&["misses wins over 100"]), "103 Jack");
}

#[test]
fn a_bot_is_given_no_name_that_the_program_lacks() {
    let mut game = USUAL;
    game.names[1] = "#9000";
    let switches = ["choice by number", "misses a win at 23"];
    let findings = judge(Stable, &switches, move |it| it.last_pencil(5, game)).0;
    let report = report(&findings);
    assert!(
        report.contains("left the bot took 1.")
            && report.contains("Expected: The bot takes 2.")
            && !report.contains("Jack"),
        "{report}"
    );
}

#[test]
fn a_bot_that_fails_only_from_1000_gets_a_note() {
    let findings = stage(Stable, &["misses wins from 1,000"]);
    assert_eq!(findings.score(), Some(30.into()));
    assert_eq!(findings.notes, ["With 1000 pencils left Jack took 1."]);
}

#[test]
fn an_unknown_ending_is_a_question_for_one_check() {
    let findings = stage(Stable, &["unknown ending", "12 passes"]);
    assert_eq!(
        (findings.verdict(), findings.score(), findings.earned()),
        (Verdict::CouldNotCheck, None, 25.into())
    );
    insta::assert_snapshot!(report(&findings));
    // With the other name, it is no more a pass than this is a fault.
    assert_eq!(loses(Stable, "unknown ending, wrong winner"), "winner?");
}

#[test]
fn a_word_of_winning_confirms_the_winner_and_never_shows_a_fault() {
    assert_eq!(loses(Fair, "loose ending"), "");
    assert_eq!(loses(Fair, "loose ending, wrong winner"), "winner?");
}

#[test]
fn a_question_that_takes_no_answer_is_unsure() {
    let locked = move |pupil: &mut Pupil| loop {
        pupil.say("The password:");
        pupil.read()?;
    };
    let findings = judge(Counted, &[], locked).0;
    assert_eq!(lost(&findings), "setup? -first-player -pile -end");
}

#[test]
fn each_oddity_is_a_note_whatever_the_others_do() {
    let findings = stage(Stable, &["crashes on an odd pile"]);
    assert_eq!(findings.score(), Some(30.into()));
    let crashes = findings.notes.iter().filter(|it| it.contains("crashed"));
    assert_eq!(crashes.count(), 2);
}

#[test]
fn a_crash_is_named_once_and_so_is_what_it_kept_from_running() {
    let (findings, runs) = judge(Stable, &[], move |pupil| pupil.crash());
    assert_eq!((findings.score(), runs), (Some(0.into()), 1));
    let report = report(&findings);
    assert_eq!(report.matches("must pass first").count(), 1, "{report}");

    let faults = ["checks only the first pile", "crashes on a text move"];
    let twice = super::report(&stage(Stable, &faults));
    let named = twice.matches("crashed (ValueError: oh) at line 7 of game.py");
    assert_eq!(named.count(), 1, "{twice}");
    assert!(twice.ends_with("28 of 30 points. 2 checks to mend.\n"));
}

#[test]
fn a_hint_names_a_trap_only_if_the_source_has_it_and_the_fault_fits_it() {
    for (fault, trap, words) in [
        ("same player again", "StringEquality", Some("equals")),
        ("same player again", "UntrimmedLine", Some("trim")),
        (
            "crashes after a corrected pile",
            "DroppedResult",
            Some("Put return"),
        ),
        ("same player again", "", None),
        ("same player again", "ClosedInput", None),
        ("wrong winner", "StringEquality", None),
        ("crashes on a text move", "DroppedResult", None),
    ] {
        let report = report(&stage(Fair, &[fault, trap]));
        assert_eq!(report.contains("See line 9"), words.is_some(), "{report}");
        assert!(report.contains(words.unwrap_or("FAILED")), "{report}");
    }
}

#[test]
fn no_jumble_of_replies_upsets_the_judge() {
    const PIECES: [&str; 14] = [
        "",
        "1",
        "John",
        "Jack's turn",
        "Zelda won!",
        "Who (Ann, Bob)?",
        "Press Enter",
        "-99999999999999999999",
        "tie game",
        "| a |",
        "é|||é",
        "player 2 wins",
        "y/n",
        "0",
    ];
    for (seed, exercise) in (0..70).zip(Exercise::ALL.iter().cycle()) {
        let program = move |pupil: &mut Pupil| {
            // Half of them do the same in every run.
            pupil.dice = seed + pupil.dice * (seed / 7 % 2) * 1000;
            let mut number = 3;
            while pupil.roll(25) > 1 {
                for _ in 1..pupil.roll(4) {
                    let piece = PIECES.get(pupil.roll(20) as usize);
                    pupil.say(piece.unwrap_or(&&*"|".repeat(number)));
                }
                let typed = pupil.read()?.parse().unwrap_or(0);
                number = if typed > 4 {
                    typed.min(2000)
                } else {
                    number.saturating_sub(typed)
                };
            }
            if seed % 3 == 0 { pupil.crash() } else { Ok(()) }
        };
        let (findings, runs) = judge(*exercise, &[], program);
        assert!(
            findings.verdict() != Verdict::Pass || *exercise == Simple,
            "{seed}"
        );
        assert!(runs < 1000, "{seed}: {runs} runs");
    }
}
