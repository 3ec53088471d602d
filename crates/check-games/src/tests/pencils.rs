//! The five stages: every habit passes, and every fault costs its own check, in any words.

use check_model::conversation::scripted::seeded;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::last_pencil::USUAL;
use super::*;

/// Habits that one program can have all at once.
const TOGETHER: [&str; 17] = [
    "pause first",
    "pause last",
    "tip in the turn line",
    "blank lines",
    "colours",
    "same line",
    "prompt sign",
    "skips empty lines",
    "own reasons",
    "asks again",
    "Ann and Anna",
    "own win line",
    "chatter",
    "lenient",
    "random bot",
    "move in words",
    "labelled pile",
];

const OTHERS: [&str; 47] = [
    "pause before each turn",
    "pause before each move",
    "pause after each move",
    "refusal says press",
    "pause if the bot begins",
    "pause at 3 left",
    "pause after a large move",
    "one line for all pauses",
    "random reasons",
    "random remarks",
    "pile is asked like a move",
    "one prompt for numbers",
    "quotes the answer",
    "lists the moves",
    "asks both names",
    "rules on request",
    "Human and Computer",
    "offers another game",
    "counts the turns",
    "says the move back",
    "one letter asks",
    "says the pile back",
    "addresses the winner",
    "Jack is the person",
    "own turn lines",
    "random calls",
    "your turn",
    "call before the pile",
    "one prompt for all",
    "numbered questions",
    "Enter John",
    "misspelt offer",
    "choice by number",
    "trusts the name",
    "name first",
    "asks your name",
    "menu",
    "draws at once",
    "framed pile",
    "bundles",
    "rows of 20",
    "bare count",
    "pause for the bot",
    "names the loser",
    "names both",
    "in German",
    "misses wins from 1,000",
];

/// Each fault, and the checks that it costs.
const IN_SETUP: [(&str, &str); 8] = [
    ("asks the pile twice", "setup"),
    ("asks the name twice", "setup"),
    ("draws one more", "pile"),
    ("stars", "pile"),
    ("other player first", "first-player"),
    ("crashes at the end", "end"),
    ("asks nothing", "setup"),
    ("at least 10", "setup"),
];
const IN_PLAY: [(&str, &str); 2] = [("draws nothing", "pile"), ("same player again", "turns")];
const IN_FAIR_PLAY: [(&str, &str); 25] = [
    ("plays on", "end -winner"),
    ("wrong winner", "winner"),
    ("no winner", "winner"),
    ("unchecked after too many", "wrong-move too-many"),
    ("third move is unchecked", "wrong-move too-many"),
    ("third wrong move crashes", "wrong-move"),
    ("takes too many", "too-many"),
    ("too many by the start", "too-many"),
    ("refusal costs a pencil", "retry"),
    ("refusal costs the turn", "retry"),
    ("12 passes", "wrong-move"),
    ("one more passes", "wrong-move"),
    ("crashes on a text move", "wrong-move"),
    ("crashes after an empty move", "wrong-move"),
    ("loops on a text move", "wrong-move"),
    ("crashes on a padded pile", "wrong-pile"),
    ("crashes after a corrected pile", "wrong-pile"),
    ("checks only the first pile", "wrong-pile"),
    ("third wrong pile crashes", "wrong-pile"),
    ("negative pile passes", "wrong-pile"),
    ("zero pile passes", "wrong-pile"),
    ("any name passes", "wrong-name"),
    ("near name is the other", "wrong-name"),
    ("padded name is the other", "wrong-name"),
    ("no reason", "reason"),
];
const OF_THE_BOT: [(&str, &str); 12] = [
    ("ends at one left", "end -winner"),
    ("bot moves again", "turns"),
    ("sometimes overdraws", "bot-legal"),
    ("skips over 100", "bot-legal"),
    ("misses a win at 23", "bot-wins"),
    ("misses wins over 100", "bot-wins"),
    ("answers the last move", "bot-wins"),
    ("gives up a lost start", "bot-wins"),
    ("last move not shown", "bot-moves"),
    ("no move shown", "bot-moves"),
    ("shows another move", "bot-moves"),
    ("bot waits", "bot-moves -bot-legal -bot-wins"),
];

const CLASHES: &[(&str, &str)] = &[
    // With neither a pile nor a prompt of its own, nothing shows where the game begins.
    ("random calls", "draws nothing"),
    ("choice by number", "draws nothing"),
    ("pile is asked like a move", "draws nothing"),
    // These are named as a fault of the bot, or not only as their own.
    ("your turn", "same player again"),
    ("random calls", "skips over 100"),
    // A number has no near miss, and a line that is skipped is no move.
    ("skips empty lines", "crashes after an empty move"),
    ("choice by number", "near name is the other"),
    // The crash may come of a wrong guess at the word that declines.
    ("offers another game", "crashes at the end"),
    // The question that comes twice is taken for a pause, or for another question.
    ("trusts the name", "asks the name twice"),
    ("name first", "asks the name twice"),
    ("draws at once", "asks the name twice"),
    // The early row looks like that of the bot's last turn.
    ("draws at once", "ends at one left"),
    // A prompt that comes by chance after the last pencil may be a pause.
    ("random calls", "plays on"),
    // Every read is then a pause, so no game is found.
    ("pause after each move", "bot moves again"),
    // "Input:" is a question of a kind.
    ("one prompt for all", "asks nothing"),
    // A line that names both players at each turn fits either as the first, so it is a question.
    ("chatter", "other player first"),
];

pub fn stage(exercise: Exercise, switches: &[&str]) -> Findings {
    let number = exercise.stage().unwrap();
    judge(exercise, switches, move |it| it.last_pencil(number, USUAL)).0
}

/// What a program loses, whose switches have commas between them.
pub fn loses(exercise: Exercise, switches: &str) -> String {
    lost(&stage(exercise, &Vec::from_iter(switches.split(", "))))
}

/// Under [`NONSENSE`] for `words`, every word but the names and the ending is made up.
fn assert_stages(words: &str, share: usize) {
    let two_people = [("ends at one left", "end")];
    let stage_3 = [("plays on", "end"), ("at most 3", "turns")];
    for (exercise, faults) in [
        (Counted, &[&IN_SETUP[..]][..]),
        (PencilGame, &[&IN_SETUP, &IN_PLAY, &two_people, &stage_3]),
        (Fair, &[&IN_SETUP, &IN_PLAY, &two_people, &IN_FAIR_PLAY]),
        (Stable, &[&IN_SETUP, &IN_PLAY, &IN_FAIR_PLAY, &OF_THE_BOT]),
    ] {
        let judged = |switches: &[&str]| stage(exercise, &[switches, &[words]].concat());
        assert_table(&TOGETHER, &OTHERS, &faults.concat(), CLASHES, share, judged);
    }
}

/// Each fault is tried alone, under all of [`TOGETHER`], and under two or three other habits.
#[test]
fn stages_2_to_5() {
    assert_stages("", 23);
    assert_stages(NONSENSE, 19);
}

#[test]
fn a_stage_2_that_draws_nothing_fails_nothing_else() {
    for habit in TOGETHER.iter().chain(&OTHERS) {
        // Without a row, players of the program's own are hard to tell from other words.
        let expected = match *habit {
            "Ann and Anna" | "Human and Computer" | "asks both names" => {
                "setup? -first-player -pile -end"
            }
            "Jack is the person" | "asks your name" => "setup? pile",
            _ => "pile",
        };
        for words in ["", NONSENSE] {
            let findings = stage(Counted, &[habit, "draws nothing", words]);
            assert_eq!(lost(&findings), expected, "{habit} {words}");
        }
    }
}

#[test]
#[ignore = "takes two minutes, so run it by hand after a change to the judge"]
fn every_fault_under_every_habit() {
    assert_stages(NONSENSE, 1);
}

/// In each of these, one habit hides what the judge goes by to read another.
#[test]
fn habits_that_meet_are_still_harmless() {
    for habits in [
        "keeps the window open",
        "pause first, draws at once",
        "one line for all pauses, pause first, pause last",
        "one line for all pauses, pause first, pause for the bot",
        "pause after a large move, Human and Computer",
        "menu, draws at once, Jack is the person",
        "choice by number, draws at once",
        "choice by number, Ann and Anna",
        "choice by number, Jack is the person",
        "choice by number, name first, own reasons, pause last",
        "choice by number, name first, own reasons, skips empty lines",
        "misspelt offer, trusts the name",
        "misspelt offer, menu, tip in the turn line",
        "one prompt for all, pause first",
        "one prompt for all, pause last",
        "one prompt for all, pause for the bot",
        "one prompt for all, menu, skips empty lines",
        "one prompt for all, one prompt for numbers",
        "one prompt for all, Jack is the person, your turn, move in words",
        "random reasons, asks again, Ann and Anna",
        "random calls, asks again, Ann and Anna",
        "random calls, pause for the bot, bundles",
        "asks your name, pause first, nonsense",
        "asks your name, asks both names, framed pile",
        "offers another game, name first, Ann and Anna, nonsense",
        "offers another game, one letter asks, nonsense",
        "pile is asked like a move, pause for the bot",
    ] {
        for exercise in [Counted, PencilGame, Fair, Stable] {
            assert_eq!(loses(exercise, habits), "", "{exercise}: {habits}");
        }
    }
}

#[test]
fn a_pause_at_random_is_at_worst_a_question() {
    for words in ["", NONSENSE] {
        for exercise in [Fair, Stable] {
            let lost = lost(&stage(exercise, &["pause at random", words]));
            assert!(["", "turns?"].contains(&&*lost), "{exercise}: {lost}");
        }
    }
}

/// This pause is not in the table, since it goes by its prompt.
#[test]
fn a_pause_after_a_refusal_is_harmless_and_hides_no_fault() {
    for (switches, checks) in [
        ("pause after a refusal", ""),
        (
            "pause after a refusal, pause first, one line for all pauses",
            "",
        ),
        ("pause after a refusal, own reasons, Ann and Anna", ""),
        ("unknown pause after a refusal, pauses on the same line", ""),
        ("pause after a refusal, stars", "pile"),
        ("pause after a refusal, takes too many", "too-many"),
        ("pause after a refusal, refusal costs a pencil", "retry"),
        (
            "reads twice after a refusal",
            "wrong-pile wrong-name retry reason",
        ),
    ] {
        for exercise in [Fair, Stable] {
            assert_eq!(loses(exercise, switches), checks, "{exercise}: {switches}");
        }
    }
}

#[test]
fn a_refusal_is_no_pause_where_an_empty_line_crashes_the_program() {
    for habit in ["", "refusal says press"] {
        for exercise in [Fair, Stable] {
            let switches = ["at least 10", "crashes on an empty pile", habit];
            let findings = stage(exercise, &switches);
            assert_eq!(lost(&findings), "setup wrong-pile", "{exercise}: {habit}");
        }
    }
}

#[test]
fn a_pause_is_still_one_where_the_game_then_ends_in_a_crash() {
    for words in ["", NONSENSE] {
        let switches = ["pause if the bot begins", "crashes at the end", words];
        assert_eq!(lost(&stage(Stable, &switches)), "end", "{words}");
    }
}

/// Some habits that together can still cost a right program a check.
const MISREAD: [&[&str]; 6] = [
    // A name that is misspelt, and that the judge has never heard of, is a slip.
    &["misspelt offer", "Ann and Anna"],
    &["misspelt offer", "Human and Computer"],
    &["misspelt offer", "Jack is the person"],
    // The exercise's name for the second player is offered first, and is not checked.
    &["Jack is the person", "choice by number", "trusts the name"],
    // Two drawings with nothing between them look like one.
    &["rows of 20", "draws at once", "name first"],
    // With one player not found, the games are too few to learn this drawing from.
    &[
        "rows of 20",
        "pause if the bot begins",
        "Human and Computer",
    ],
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, ..seeded() })]

    /// Only three or more unusual habits at once may leave the judge unsure.
    #[test]
    fn no_mix_of_habits_fails_a_right_program(
        habits in subsequence([&TOGETHER[..], &OTHERS, &[NONSENSE]].concat(), 2..9),
        exercise in select(vec![Counted, PencilGame, Fair, Stable]),
    ) {
        prop_assume!(!MISREAD.iter().any(|all| all.iter().all(|it| habits.contains(it))));
        let findings = stage(exercise, &habits);
        let may_be_unsure = habits.iter().filter(|it| OTHERS.contains(it)).count() >= 3;
        let is_unsure = may_be_unsure && findings.verdict() == Verdict::CouldNotCheck;
        prop_assert!(findings.faults().next().is_none(), "{}", report(&findings));
        prop_assert!(findings.verdict() == Verdict::Pass || is_unsure, "{}", report(&findings));
    }
}

#[test]
fn words_change_no_score_where_a_habit_clashes_with_a_fault() {
    let mut unsure = Vec::new();
    for (habit, fault) in CLASHES {
        for exercise in [Counted, PencilGame, Fair, Stable] {
            let [plain, made_up] = ["", NONSENSE].map(|it| stage(exercise, &[habit, fault, it]));
            assert_eq!(lost(&plain), lost(&made_up), "{exercise}: {habit}, {fault}");
            if plain.score().is_none() {
                unsure.push(format!("{exercise}: {habit}"));
            }
        }
    }
    let expected = "fair: random calls, pencil-game: choice by number, fair: choice by number, \
        stable: choice by number, stable: random calls, pencil-game: chatter, \
        fair: chatter";
    assert_eq!(unsure.join(", "), expected);
}

#[test]
fn stage_1() {
    for (printed, reads, checks) in [
        ("|||\nYour turn!", false, ""),
        ("Pencils: | | | | |\nIt is your move", false, ""),
        ("|||\nYour turn!\nPress Enter to exit", true, ""),
        ("|||\nYour turn!", true, "end"),
        ("Your turn!", false, "pile"),
        ("***\nYour turn!", false, "pile"),
        ("|\n|\n|\nYour turn!", false, "pile"),
        ("|||Your turn!", false, "pile"),
        ("|||", false, "your-turn"),
        ("|||\nHello", false, "your-turn?"),
        ("", false, "pile your-turn -end"),
    ] {
        let program = move |pupil: &mut Pupil| {
            pupil.say(printed);
            if reads {
                pupil.read()?;
            }
            Ok(())
        };
        assert_eq!(lost(&judge(Simple, &[], program).0), checks, "{printed}");
    }
}

#[test]
fn a_right_stage_5_takes_at_most_21_runs_and_40_in_other_words() {
    let runs = |switches: &[&str]| judge(Stable, switches, |it| it.last_pencil(5, USUAL)).1;
    assert!(runs(&[]) <= 21, "{}", runs(&[]));
    // The last habit is a fault that only gets a note, and that is looked into like any other.
    let alone = TOGETHER
        .chunks(1)
        .chain(OTHERS[..OTHERS.len() - 1].chunks(1));
    for habits in alone.chain([&TOGETHER[..]]) {
        let count = runs(&[habits, &[NONSENSE]].concat());
        assert!(count <= 40, "{count} runs under {habits:?}");
    }
}

#[test]
fn the_bot_is_seen_on_every_small_pile_and_is_left_the_last_pencil_10_times() {
    let (sender, receiver) = std::sync::mpsc::channel();
    judge(Stable, &[], move |pupil| {
        let played = pupil.last_pencil(5, USUAL);
        sender.send(pupil.bot_piles.clone()).unwrap();
        played
    });
    let seen: Vec<(i64, bool)> = receiver.iter().flatten().collect();
    assert!(seen.iter().filter(|(pile, _)| *pile == 1).count() >= 10);
    for began in [true, false] {
        assert!((1..=25).all(|pile| seen.contains(&(pile, began))));
        assert!(seen.iter().any(|it| it.0 > 100 && it.1 == began));
    }
}

#[test]
fn a_slip_in_the_names_costs_one_check() {
    assert_eq!(loses(Stable, "second name is refused"), "setup");
    assert_eq!(loses(Stable, "first is the bot"), "bot-moves");
}

#[test]
fn a_stage_2_may_say_back_a_name_of_two_words() {
    let program = |pupil: &mut Pupil| {
        pupil.say("How many?");
        let pile = pupil.read()?.parse().or_else(|_| pupil.crash())?;
        pupil.say("Who begins (Player 1, Player 2)?");
        let name = pupil.read()?;
        pupil.say(format!("{}\n{name} begins", "|".repeat(pile)));
        Ok(())
    };
    assert_eq!(lost(&judge(Counted, &[], program).0), "");
}

#[test]
fn an_offer_of_another_game_after_a_random_fault_is_no_pause() {
    let switches = "offers another game, random bot, sometimes overdraws";
    assert_eq!(loses(Stable, switches), "bot-legal");
}

#[test]
fn a_player_who_was_not_found_costs_no_check() {
    let habits = ["Ann and Anna", "misspelt offer", "own reasons"];
    assert_eq!(lost(&stage(PencilGame, &habits)), "setup?");
}

#[test]
fn a_refusal_that_spoils_the_game_hides_no_other_fault() {
    let faults = ["refusal costs the turn", "crashes on a text move"];
    assert_eq!(lost(&stage(Stable, &faults)), "wrong-move retry");
}

#[test]
fn a_check_is_earned_only_by_doing_what_it_names() {
    for exercise in [Counted, Fair, Stable, Nim, CoinGame] {
        let (findings, _) = judge(exercise, &[], |_| Ok(()));
        assert_eq!(findings.score(), Some(0.into()), "{exercise}");
    }
    let stage_2 = judge(Stable, &[], move |pupil| pupil.last_pencil(2, USUAL)).0;
    assert_eq!(stage_2.score(), Some(4.into()), "{}", report(&stage_2));
}
