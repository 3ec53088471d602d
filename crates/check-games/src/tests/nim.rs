//! A pupil's Nim, with a switch for each habit and each fault.

use super::*;

const HABITS: [&str; 11] = [
    "refusal names a player",
    "blank lines",
    "same line",
    "pile first",
    "own word",
    "y or n",
    "chatter",
    "terse prompts",
    "second begins",
    "crashes on text",
    "you won",
];

const OTHERS: [&str; 13] = [
    "says the name last",
    "pause after a refusal",
    "pause first",
    "asks before the first game",
    "asks who starts",
    "pause after each move",
    "pause before each turn",
    "pause before each move",
    "keeps the names",
    "one prompt for all",
    "from 20 to 30 coins",
    "shows no count",
    "rules on request",
];

const FAULTS: [(&str, &str); 18] = [
    ("no replay prompt", "replay"),
    ("3 passes", "wrong-move"),
    ("0 passes", "wrong-move"),
    ("asks again only once", "wrong-move too-many"),
    ("takes too many", "too-many"),
    ("no name in the turn", "turn"),
    ("last coin loses", "winner"),
    ("no winner", "winner"),
    ("no rules", "rules"),
    ("no names", "names"),
    ("fixed pile", "pile"),
    ("an extra turn", "loop"),
    ("same player again", "loop"),
    ("ends at one coin", "-too-many loop"),
    ("never replays", "replay"),
    ("replays on no", "replay goodbye"),
    ("replays once", "replay"),
    ("no goodbye", "goodbye"),
];

const CLASHES: [(&str, &str); 6] = [
    ("says the name last", "no name in the turn"),
    ("rules on request", "no rules"),
    ("second begins", "no name in the turn"),
    ("you won", "no name in the turn"),
    ("shows no count", "no name in the turn"),
    ("own word", "replays on no"),
];

impl Pupil<'_> {
    fn ask_coins(&mut self) -> Step<i64> {
        if self.on("fixed pile") {
            return Ok(21);
        }
        self.say(self.either(
            "terse prompts",
            "Pile:",
            "How many coins would you like to start with?",
        ));
        loop {
            let pile = self.read()?.parse().or_else(|_| self.crash())?;
            if (20..=30).contains(&pile) || !self.on("from 20 to 30 coins") {
                return Ok(pile);
            }
            self.say("Too few or too many.");
        }
    }

    fn get_number(&mut self, pile: i64, name: &str, other: &str) -> Step<i64> {
        let by_name = format!("Do you take 1 or 2, {name}?");
        for tries in 0.. {
            self.say(if tries > 0 && self.on("asks again in other words") {
                "Try again:"
            } else if self.on("terse prompts") {
                "1 or 2:"
            } else if self.on("says the name last") {
                &by_name
            } else {
                "How many coins do you take?"
            });
            match self.read()?.parse() {
                Ok(count) if tries == 1 && self.on("asks again only once") => return Ok(count),
                Ok(3) if (self.on("3 passes") || self.on("up to 3")) && pile >= 3 => return Ok(3),
                Ok(0) if self.on("0 passes") => return Ok(0),
                Ok(count @ (1 | 2)) if count <= pile.max(1) || self.on("takes too many") => {
                    return Ok(count);
                }
                Err(_) if self.on("crashes on text") => break,
                _ if self.on("refusal names a player") => {
                    self.say(format!("No. {other} is still waiting."))
                }
                _ => self.say("You cannot take that."),
            }
            if self.on("pause after a refusal") {
                self.pause("Press Enter to try again")?;
            }
        }
        self.crash()
    }

    fn play_nim(&mut self, names: &mut [String; 2], is_first: bool) -> Step {
        if self.on("rules on request") {
            self.say("Show the rules? (y/n)");
        }
        let is_wanted = !self.on("rules on request") || self.read()? == "y";
        self.say(if self.on("no rules") || !is_wanted {
            "Welcome to Nim!"
        } else {
            "Take 1 or 2 coins in turn. The last coin wins."
        });
        if self.on("pause first") {
            self.pause("Enter starts the game...")?;
        }
        let first = if self.on("pile first") {
            Some(self.ask_coins()?)
        } else {
            None
        };
        for (name, seat) in names.iter_mut().zip(1..) {
            if !self.on("no names") && (is_first || !self.on("keeps the names")) {
                *name = format!("Player {seat}");
                self.say(if self.on("terse prompts") {
                    format!("{name}:")
                } else {
                    format!("{name}, what is your name?")
                });
                *name = self.read()?;
            }
        }
        let mut pile = first.map_or_else(|| self.ask_coins(), Ok)?;
        let mut seat = usize::from(self.on("second begins"));
        if self.on("asks who starts") {
            self.say(format!("Who goes first, {} or {}?", names[0], names[1]));
            seat = usize::from(self.read()? == names[1]);
        }
        let end = i64::from(self.on("ends at one coin"));
        for turn in 0.. {
            if pile <= end && !(self.on("an extra turn") && turn % 2 == 1) {
                break;
            }
            if self.on("pause before each turn") {
                self.pause("Press Enter to continue")?;
            }
            self.say(if self.on("no name in the turn") {
                "Next!".into()
            } else {
                format!("{}, it is your turn.", names[seat])
            });
            if !self.on("shows no count") {
                self.say(format!("Coins: {pile}"));
            }
            if self.on("pause before each move") {
                self.pause("Ready?")?;
            }
            let count = self.get_number(pile, &names[seat], &names[1 - seat])?;
            pile -= count;
            if self.on("chatter") && !self.on("no name in the turn") {
                self.say(format!(
                    "{} took {count}, which leaves {pile}. Who will win?",
                    names[seat]
                ));
            }
            if pile <= end && !self.on("no winner") {
                let loses = self.on("last coin loses");
                let you = if loses { "You lost." } else { "You won!" };
                self.say(if self.on("you won") {
                    you.into()
                } else {
                    format!("{} wins the game.", names[seat ^ usize::from(loses)])
                });
            }
            if pile > end && self.on("pause after each move") {
                self.pause("Pass the keyboard on.")?;
            }
            seat ^= usize::from(!self.on("same player again"));
        }
        Ok(())
    }

    pub fn nim(&mut self) -> Step {
        let (prompt, word) = match () {
            () if self.on("own word") => ("Type 'more' for another game:", "more"),
            () if self.on("y or n") => ("Play again (y/n)?", "y"),
            () => ("Would you like to play again?", "yes"),
        };
        let mut names = ["Player 1", "Player 2"].map(String::from);
        if self.on("asks before the first game") {
            self.say(prompt);
            (self.read()? == word).then_some(()).ok_or(ENDED)?;
        }
        for game in 1.. {
            self.play_nim(&mut names, game == 1)?;
            self.say(self.either("no replay prompt", "", prompt));
            if (self.read()? == word) == self.on("replays on no")
                || self.on("never replays")
                || (game == 2 && self.on("replays once"))
            {
                break;
            }
        }
        self.say(self.either("no goodbye", "", "Done."));
        if self.on("pause at the end") {
            self.pause("Enter closes this")?;
        }
        Ok(())
    }
}

fn nim(switches: &[&str]) -> Findings {
    judge(Nim, switches, |pupil| pupil.nim()).0
}

#[test]
fn habits_and_faults() {
    assert_table(&HABITS, &OTHERS, &FAULTS, &CLASHES, 3, nim);
}

#[test]
fn the_offer_of_another_game_is_no_pause_though_one_follows_it() {
    for word in ["own word", "y or n", "blank lines"] {
        assert_eq!(
            nim(&["pause at the end", word]).score(),
            Some(11.into()),
            "{word}"
        );
    }
}

#[test]
fn any_two_habits_are_harmless() {
    let habits = [&HABITS[..], &OTHERS].concat();
    for (index, one) in habits.iter().enumerate() {
        for other in &habits[..index] {
            assert_eq!(lost(&nim(&[one, other])), "", "{one}, {other}");
        }
    }
}

#[test]
fn names_are_found_between_pauses_and_prompts_that_end_in_a_name() {
    let habits = ["pile first", "pause after each move", "says the name last"];
    assert_eq!(lost(&nim(&habits)), "");
}

#[test]
fn a_fixed_pile_costs_one_point() {
    assert_eq!(nim(&["fixed pile"]).score(), Some(10.into()));
}

#[test]
fn a_game_that_asks_nothing_first_loses_only_its_questions() {
    let switches = [
        "no names",
        "fixed pile",
        "crashes on text",
        "asks again in other words",
    ];
    assert_eq!(lost(&nim(&switches)), "names pile");
}

#[test]
fn a_crash_on_text_is_a_note() {
    let findings = nim(&["crashes on text"]);
    assert_eq!(findings.score(), Some(11.into()));
    insta::assert_snapshot!(report(&findings));
}
