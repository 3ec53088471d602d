use super::*;
use crate::findings::Status;

const HABITS: [&str; 17] = [
    "own question",
    "tip in the turn line",
    "blank lines",
    "colours",
    "same line",
    "prompt sign",
    "skips empty lines",
    "own reasons",
    "asks again",
    "Ann and Anna",
    "Jack is the person",
    "own turn lines",
    "own win line",
    "chatter",
    "lenient",
    "random bot",
    "move in words",
];

/// Each fault, and the checks that it costs.
const IN_PLAY: [(&str, &str); 6] = [
    ("draws one more", "pile"),
    ("other player first", "first-player"),
    ("same player again", "turns"),
    ("plays on", "end"),
    ("crashes at the end", "end"),
    ("asks nothing", "setup"),
];
const IN_FAIR_PLAY: [(&str, &str); 18] = [
    ("wrong winner", "winner"),
    ("no winner", "winner"),
    ("unchecked after too many", "wrong-move too-many"),
    ("takes too many", "too-many"),
    ("refusal costs a pencil", "retry"),
    ("refusal costs the turn", "retry"),
    ("12 passes", "wrong-move"),
    ("4 passes", "wrong-move"),
    ("crashes on a text move", "wrong-move"),
    ("loops on a text move", "wrong-move"),
    ("crashes on a padded pile", "wrong-pile"),
    ("crashes after a corrected pile", "wrong-pile"),
    ("checks only the first pile", "wrong-pile"),
    ("negative pile passes", "wrong-pile"),
    ("zero pile passes", "wrong-pile"),
    ("any name passes", "wrong-name"),
    ("near name is somebody else", "wrong-name"),
    ("no reason", "reason"),
];
const OF_THE_BOT: [(&str, &str); 8] = [
    ("bot waits for Enter", "bot-moves"),
    ("bot moves again", "turns"),
    ("sometimes overdraws", "bot-legal"),
    ("misses a win at 23", "bot-wins"),
    ("misses wins over 100", "bot-wins"),
    ("last move not shown", "bot-moves"),
    ("no move shown", "bot-moves"),
    ("bot waits", "bot-moves"),
];

impl Pupil<'_> {
    fn refuse(&mut self, exercises: &str, own: &str, prompt: &str) {
        if !self.on("no reason") {
            self.say(if self.on("own reasons") {
                own
            } else {
                exercises
            });
        }
        if self.on("asks again") {
            self.say(prompt);
        }
    }

    fn number(&self, answer: &str) -> Option<i64> {
        let answer = if self.on("lenient") {
            answer.trim()
        } else {
            answer
        };
        answer.parse().ok()
    }

    /// Returns the pile, and whether it had to be corrected.
    fn ask_pile(&mut self) -> Run<(i64, bool)> {
        let question = "How many pencils would you like to use:";
        if !self.on("asks nothing") {
            self.say(question);
        }
        for tries in 0.. {
            let answer = self.read()?;
            match self.number(&answer) {
                _ if answer.starts_with(' ') && self.on("crashes on a padded pile") => break,
                None if tries > 0 && self.on("checks only the first pile") => break,
                Some(pile @ 1..) => return Ok((pile, tries > 0)),
                Some(pile @ ..0) if self.on("negative pile passes") => return Ok((pile, false)),
                Some(0) if self.on("zero pile passes") => return Ok((0, false)),
                Some(_) => self.refuse(
                    "The number of pencils should be positive",
                    "More than 0, please",
                    question,
                ),
                None => self.refuse(
                    "The number of pencils should be numeric",
                    "Digits only",
                    question,
                ),
            }
        }
        self.crash()
    }

    fn ask_first(&mut self, names: [&str; 2]) -> Run<usize> {
        let question = format!("Who will be the first ({}, {}):", names[0], names[1]);
        self.say(&question);
        loop {
            let answer = self.read()?;
            match names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(&answer))
            {
                Some(seat) if names[seat] == answer => return Ok(seat),
                Some(_) if self.on("near name is somebody else") => return Ok(1),
                Some(seat) if self.on("lenient") => return Ok(seat),
                _ if self.on("any name passes") => return Ok(1),
                _ => self.refuse(
                    &format!("Choose between '{}' and '{}'", names[0], names[1]),
                    "I do not know them",
                    &question,
                ),
            }
        }
    }

    /// Returns 0 if the turn is lost.
    fn ask_move(&mut self, pile: &mut i64, prompt: &str) -> Run<i64> {
        let mut unchecked = false;
        loop {
            let answer = self.read()?;
            match self.number(&answer) {
                Some(count) if unchecked => return Ok(count),
                None if unchecked => return self.crash(),
                None if answer == "a" && self.on("crashes on a text move") => return self.crash(),
                None if answer == "a" && self.on("loops on a text move") => return Err(HANG),
                Some(12) if self.on("12 passes") && *pile >= 12 => return Ok(12),
                Some(4) if self.on("4 passes") && *pile >= 4 => return Ok(4),
                Some(count @ 1..=3) if count <= *pile || self.on("takes too many") => {
                    return Ok(count);
                }
                Some(1..=3) => {
                    unchecked = self.on("unchecked after too many");
                    *pile -= i64::from(self.on("refusal costs a pencil"));
                    self.refuse(
                        "Too many pencils were taken",
                        "There are not that many",
                        prompt,
                    );
                }
                _ if self.on("refusal costs the turn") => {
                    self.say("That is no move");
                    return Ok(0);
                }
                _ => self.refuse("Possible values: '1', '2' or '3'", "Take 1 to 3", prompt),
            }
        }
    }

    fn bot_move(&mut self, pile: i64, name: &str) -> i64 {
        let count = match (pile - 1) % 4 {
            0 if pile == 1 && self.on("sometimes overdraws") => self.roll(2),
            0 if self.on("random bot") => self.roll(3).min(pile),
            0 => pile.min(2),
            _ if (pile == 23 && self.on("misses a win at 23"))
                || (pile > 100 && self.on("misses wins over 100")) =>
            {
                1
            }
            count => count,
        };
        if !(self.on("no move shown") || (pile == 1 && self.on("last move not shown"))) {
            self.say(if self.on("move in words") {
                format!("{name} takes {count} of {pile}")
            } else {
                count.to_string()
            });
        }
        count
    }

    fn last_pencil(&mut self, stage: u8) -> Run {
        let names = match () {
            () if self.on("Ann and Anna") => ["Ann", "Anna"],
            () if self.on("Jack is the person") => ["Jack", "Robo"],
            () => ["John", "Jack"],
        };
        if self.on("chatter") && !self.on("asks nothing") {
            self.say(format!(
                "Welcome! Take 1, 2 or 3. {} wins if {} takes the last one.",
                names[0], names[1]
            ));
        }
        if self.on("own question") && !self.on("asks nothing") {
            self.say("Press Enter to begin");
            self.answers.next().ok_or(State::Waiting)?;
        }
        let (mut pile, corrected) = self.ask_pile()?;
        let mut seat = self.ask_first(names)? ^ usize::from(self.on("other player first"));
        if corrected && self.on("crashes after a corrected pile") {
            return self.crash();
        }
        while pile > 0 || self.on("plays on") {
            let (name, is_bot) = (names[seat], stage == 5 && seat == 1);
            let row = "|".repeat(pile.max(0) as usize + usize::from(self.on("draws one more")));
            let call = match stage {
                2 => format!("{name} is going first!"),
                _ if self.on("tip in the turn line") && seat == 0 => {
                    format!("{name}'s turn (take 1, 2 or 3):")
                }
                _ if self.on("own turn lines") => format!("It is {name}'s move"),
                _ => format!(
                    "{name}'s turn{}",
                    if is_bot || stage == 3 { ":" } else { "!" }
                ),
            };
            self.say(&row);
            if self.on("chatter") {
                self.say(format!(
                    "{pile} left. {} has won 3 games so far, and {name} may win this one.",
                    names[1 - seat]
                ));
            }
            self.say(&call);
            pile -= match stage {
                2 => break,
                3 => self.read()?.parse().unwrap(),
                _ if is_bot && pile > 0 && !self.on("bot waits") => {
                    if self.on("bot waits for Enter") {
                        self.read()?;
                    }
                    self.bot_move(pile, name)
                }
                _ => self.ask_move(&mut pile, &format!("{row}\n{call}"))?,
            };
            seat ^= usize::from(
                pile == 0
                    || !self.on(if is_bot {
                        "bot moves again"
                    } else {
                        "same player again"
                    }),
            );
        }
        let winner = names[seat ^ usize::from(self.on("wrong winner"))];
        if stage > 3 && !self.on("no winner") {
            self.say(if self.on("own win line") {
                format!("The winner is {}", winner.to_uppercase())
            } else {
                format!("{winner} won!")
            });
        }
        if self.on("chatter") {
            self.say(format!(
                "Thanks for playing, {} and {}! Only 1 can win.",
                names[0], names[1]
            ));
        }
        if self.on("crashes at the end") {
            self.crash()
        } else {
            Ok(())
        }
    }
}

fn stage(exercise: Exercise, switches: &[&str]) -> Findings {
    judge(exercise, switches, |pupil| {
        pupil.last_pencil(exercise.stage().unwrap())
    })
    .0
}

#[test]
fn stage_1() {
    let faults = [
        ("no row", "pile"),
        ("no turn", "your-turn"),
        ("reads", "end"),
    ];
    assert_table(&["blank lines", "colours", "large"], &faults, |switches| {
        let program = |pupil: &mut Pupil| {
            pupil.say(if pupil.on("no row") {
                ""
            } else if pupil.on("large") {
                "|||||||"
            } else {
                "|||"
            });
            pupil.say(if pupil.on("no turn") {
                ""
            } else {
                "Your turn!"
            });
            if pupil.on("reads") {
                pupil.read().map(drop)
            } else {
                Ok(())
            }
        };
        judge(Exercise::Simple, switches, program).0
    });
}

#[test]
fn stage_2() {
    let faults = [IN_PLAY[0], IN_PLAY[1], IN_PLAY[4], IN_PLAY[5]];
    assert_table(&HABITS, &faults, |switches| {
        stage(Exercise::Counted, switches)
    });
}

#[test]
fn stage_3() {
    assert_table(&HABITS, &IN_PLAY, |switches| {
        stage(Exercise::PencilGame, switches)
    });
}

#[test]
fn stage_3_allows_any_move() {
    let findings = judge(Exercise::PencilGame, &[], |pupil| pupil.last_pencil(4)).0;
    assert!(
        report(&findings).contains("refused a move of"),
        "{}",
        report(&findings)
    );
}

#[test]
fn stage_4() {
    assert_table(
        &HABITS,
        &[&IN_PLAY[..], &IN_FAIR_PLAY].concat(),
        |switches| stage(Exercise::Fair, switches),
    );
}

#[test]
fn stage_5() {
    let faults = [&IN_PLAY[..], &IN_FAIR_PLAY, &OF_THE_BOT].concat();
    assert_table(&HABITS, &faults, |switches| {
        stage(Exercise::Stable, switches)
    });
}

#[test]
fn a_right_stage_5_takes_at_most_30_runs_and_leaves_the_bot_the_last_pencil_14_times() {
    let seen = std::sync::Mutex::new(std::collections::HashSet::new());
    let (_, runs) = judge(Exercise::Stable, &[], |pupil| {
        let (run, played) = (pupil.dice, pupil.last_pencil(5));
        let lines: Vec<&str> = pupil.output.lines().collect();
        let bot_first = lines.iter().find(|line| line.contains("turn")) == Some(&"Jack's turn:");
        let piles = lines
            .windows(2)
            .filter(|pair| pair[1] == "Jack's turn:")
            .map(|pair| (pair[0].len(), bot_first, run));
        seen.lock().unwrap().extend(piles);
        played
    });
    let seen = seen.into_inner().unwrap();
    assert!(runs <= 30, "{runs} runs");
    assert!(seen.iter().filter(|(pile, ..)| *pile == 1).count() >= 14);
    for first in [true, false] {
        let piles: Vec<usize> = seen
            .iter()
            .filter(|seen| seen.1 == first)
            .map(|seen| seen.0)
            .collect();
        assert!(
            (1..=25).all(|pile| piles.contains(&pile)) && piles.iter().any(|pile| *pile > 100),
            "{first}"
        );
    }
}

#[test]
fn a_slip_in_validation_costs_one_point() {
    for (fault, checks) in IN_FAIR_PLAY
        .iter()
        .filter(|(_, checks)| *checks != "winner")
    {
        let lost = checks.split(' ').count() as u32;
        assert_eq!(
            stage(Exercise::Stable, &[fault]).score(),
            Some(30 - lost),
            "{fault}"
        );
    }
}

#[test]
fn faults_come_with_a_short_conversation_and_a_hint() {
    let faults = [
        "misses a win at 23",
        "sometimes overdraws",
        "crashes after a corrected pile",
        "12 passes",
        "own reasons",
    ];
    insta::assert_snapshot!(report(&stage(Exercise::Stable, &faults)));
}

#[test]
fn each_oddity_is_a_note_whatever_the_others_do() {
    let program = |pupil: &mut Pupil| {
        let first = pupil.answers.as_slice().iter().position(|answer| {
            ["²", "2147483648"]
                .map(str::as_bytes)
                .contains(&&answer[..])
        });
        pupil.answers = pupil.answers.as_slice()[..first.unwrap_or(pupil.answers.len())].iter();
        let played = pupil.last_pencil(5);
        if first.is_some() {
            pupil.crash()
        } else {
            played
        }
    };
    let findings = judge(Exercise::Stable, &[], program).0;
    assert_eq!(findings.score(), Some(30));
    assert_eq!(
        findings
            .notes
            .iter()
            .filter(|note| note.contains("crashed"))
            .count(),
        2
    );
}

#[test]
fn checks_that_a_crash_kept_from_running_say_so() {
    let (findings, runs) = judge(Exercise::Stable, &[], |pupil| pupil.crash());
    assert_eq!((findings.score(), runs), (Some(0), 1));
    assert!(
        findings.checks[1..]
            .iter()
            .all(|check| matches!(&check.status, Status::NotRun(why) if why.contains("crash")))
    );
}

#[test]
fn what_cannot_be_understood_gets_no_score() {
    let behind_a_menu = |pupil: &mut Pupil| {
        loop {
            pupil.say("1 plays, 2 quits:");
            if pupil.read()? == "1" {
                return pupil.last_pencil(5);
            }
        }
    };
    let in_german = |pupil: &mut Pupil| {
        let played = pupil.last_pencil(5);
        pupil.output = pupil.output.replace("won!", "gewinnt");
        played
    };
    for findings in [
        judge(Exercise::Stable, &[], behind_a_menu).0,
        judge(Exercise::Stable, &[], in_german).0,
    ] {
        assert_eq!(
            (findings.verdict(), findings.score()),
            (Verdict::CouldNotCheck, None),
            "{}",
            report(&findings)
        );
    }
}
