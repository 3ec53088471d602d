//! A pupil's Last Pencil, with a switch for each habit and each fault.

use super::*;

/// What a variant of the game may change.
#[derive(Clone, Copy)]
pub struct Variant {
    pub most: i64,
    pub last_wins: bool,
    pub symbol: &'static str,
    pub names: [&'static str; 2],
}

pub const USUAL: Variant = Variant {
    most: 3,
    last_wins: false,
    symbol: "|",
    names: ["John", "Jack"],
};

impl Pupil<'_> {
    fn refuse(&mut self, exercises: &str, own: &str, prompt: &str) -> Step {
        if !self.on("no reason") {
            let reason = self.either("own reasons", own, exercises);
            let mut scolding = "";
            if self.on("random reasons") {
                scolding = ["Nope! ", "Nice try! ", "Oh dear. "][self.roll(3) as usize - 1];
            } else if self.on("refusal says press") {
                scolding = "Type again, and press Enter. ";
            }
            self.say(format!("{scolding}{reason}"));
        }
        if self.on("pause after a refusal") {
            self.pause("Press Enter to try again")?;
        } else if self.on("unknown pause after a refusal") {
            self.pause("[Return] for another go")?;
        } else if self.on("reads twice after a refusal") {
            self.pause("Try again:")?;
        }
        let pauses = self.on("pause after a refusal") || self.on("unknown pause after a refusal");
        if self.on("asks again") || pauses {
            self.say(prompt);
        }
        Ok(())
    }

    fn number(&self, answer: &str) -> Option<i64> {
        self.either("lenient", answer.trim(), answer).parse().ok()
    }

    fn read_number(&mut self) -> Step<String> {
        if self.on("one prompt for numbers") && !self.on("asks nothing") {
            self.say("Enter a number:");
        }
        self.read()
    }

    /// Returns the pile, and whether it had to be corrected.
    fn ask_pile(&mut self) -> Step<(i64, bool)> {
        let question = if self.on("numbered questions") {
            "Question 1/2, size of the heap:"
        } else if self.on("pile is asked like a move") {
            "Pencils:"
        } else if self.on("one letter asks") {
            "n?"
        } else {
            "How many pencils would you like to use:"
        };
        if !self.on("asks nothing") {
            self.say(question);
        }
        let mut wrong = Vec::new();
        loop {
            let answer = self.read_number()?;
            let (usual, own) = match self.number(&answer) {
                _ if answer.starts_with(' ') && self.on("crashes on a padded pile") => break,
                _ if ["²", "2147483648"].contains(&&*answer)
                    && self.on("crashes on an odd pile") =>
                {
                    break;
                }
                None if answer.is_empty() && self.on("crashes on an empty pile") => break,
                None if !wrong.is_empty() && self.on("checks only the first pile") => break,
                None if wrong == [Some(0), None] && self.on("third wrong pile crashes") => break,
                Some(1..10) if self.on("at least 10") => ("At least 10", "Too few"),
                Some(pile @ 1..) => return Ok((pile, !wrong.is_empty())),
                Some(pile @ ..0) if self.on("negative pile passes") => return Ok((pile, false)),
                Some(0) if self.on("zero pile passes") => return Ok((0, false)),
                Some(_) => ("The number of pencils should be positive", "More than 0"),
                None => ("The number of pencils should be numeric", "Digits only"),
            };
            self.refuse(usual, own, question)?;
            wrong.push(self.number(&answer));
        }
        self.crash()
    }

    fn ask_first(&mut self, names: [&str; 2], checks: bool) -> Step<usize> {
        let [one, two] = names;
        let question = match () {
            () if self.on("choice by number") => format!("Type 1 for {one}, or 2 for {two}:"),
            () if self.on("numbered questions") => format!("Question 2/2, opener [{one}/{two}]:"),
            () if self.on("Enter John") => format!("Enter {one} or {two}:"),
            () if self.on("misspelt offer") => format!("Who will be the first ({one}, Jakc):"),
            () => format!("Who will be the first ({one}, {two}):"),
        };
        let choices = self.either("choice by number", ["1", "2"], names);
        self.say(&question);
        loop {
            let answer = self.read()?;
            let is_meant = |name: &&str| name.eq_ignore_ascii_case(answer.trim());
            let meant = choices.iter().position(is_meant);
            let is_exact = meant.is_some_and(|seat| choices[seat] == answer);
            let kind = if answer.starts_with(' ') {
                "padded"
            } else {
                "near"
            };
            match meant {
                Some(1) if is_exact && self.on("second name is refused") => {}
                Some(seat) if is_exact => return Ok(seat),
                Some(_) if self.on(&format!("{kind} name is the other")) => return Ok(1),
                Some(seat) if self.on("lenient") => return Ok(seat),
                _ if self.on("any name passes") => return Ok(1),
                _ if !checks && self.on("trusts the name") => return Ok(1),
                _ => {}
            }
            let usual = format!("Choose between '{}' and '{}'", choices[0], choices[1]);
            self.refuse(&usual, "I do not know them", &question)?;
        }
    }

    /// Returns 0 if the turn is lost.
    fn ask_move(&mut self, pile: &mut i64, start: i64, most: i64, prompt: &str) -> Step<i64> {
        let (mut unchecked, mut was_empty, mut wrong) = (false, false, Vec::new());
        for tries in 1.. {
            if self.on("pile is asked like a move") {
                self.say("Pencils:");
            }
            let answer = self.read_number()?;
            let number = self.number(&answer);
            let is_up_to =
                |limit: i64| number.is_some_and(|it| (1..=most.min(limit)).contains(&it));
            wrong.push(number);
            was_empty |= answer.is_empty() && self.on("crashes after an empty move");
            let is_third = wrong == [Some(most + 1), None, None];
            if (was_empty && is_up_to(*pile)) || (is_third && self.on("third wrong move crashes")) {
                break;
            }
            unchecked |= tries == 3 && self.on("third move is unchecked");
            let is_taken = is_up_to(*pile)
                || (is_up_to(most) && self.on("takes too many"))
                || (is_up_to(start) && self.on("too many by the start"))
                || (number == Some(12) && *pile >= 12 && self.on("12 passes"))
                || (number == Some(most + 1) && *pile > most && self.on("one more passes"));
            match number {
                Some(count) if unchecked || is_taken => return Ok(count),
                None if unchecked => break,
                None if answer == "abc" && self.on("crashes on a text move") => break,
                None if answer == "abc" && self.on("loops on a text move") => return Err(HANG),
                Some(_) if is_up_to(most) => {
                    unchecked = self.on("unchecked after too many");
                    *pile -= i64::from(self.on("refusal costs a pencil"));
                    self.refuse("Too many pencils were taken", "Not that many", prompt)?;
                }
                _ if self.on("quotes the answer") && !self.on("refusal costs the turn") => {
                    let reason = format!("'{answer}' will not do");
                    self.refuse(&reason, &reason, prompt)?;
                }
                _ if self.on("refusal costs the turn") => {
                    self.say("That is no move");
                    return Ok(0);
                }
                _ => self.refuse("Possible values: '1', '2' or '3'", "Take 1 to 3", prompt)?,
            }
        }
        self.crash()
    }

    /// The move before this one took `last`, or 0 if the bot begins.
    fn bot_move(&mut self, pile: i64, last: i64, name: &str, game: Variant) -> i64 {
        let misses = (pile == 23 && self.on("misses a win at 23"))
            || (pile > 100 && self.on("misses wins over 100"))
            || (pile >= 1000 && self.on("misses wins from 1,000"));
        self.has_given_up |= last == 0 && pile % 4 == 1 && self.on("gives up a lost start");
        let count = match (pile - i64::from(!game.last_wins)) % (game.most + 1) {
            _ if pile > 100 && self.on("skips over 100") => return 0,
            0 if pile == 1 && self.on("sometimes overdraws") => self.roll(2),
            0 if self.on("random bot") => self.roll(game.most as u64).min(pile),
            0 => pile.min(2),
            _ if misses || self.has_given_up => 1,
            _ if last > 0 && self.on("answers the last move") => (4 - last).min(pile - 1),
            count => count,
        };
        if self.on("bare count") {
            self.say(pile.to_string());
        }
        if !(self.on("no move shown") || (pile == 1 && self.on("last move not shown"))) {
            let shown = self.either("shows another move", 1, count);
            let ending = if shown == 1 { "" } else { "s" };
            self.say(if self.on("move in words") {
                format!("{name} grabs {shown} pencil{ending} of {pile}")
            } else {
                shown.to_string()
            });
        }
        count
    }

    fn row(&self, pile: i64, game: Variant) -> String {
        let count = pile.max(0) as usize + usize::from(self.on("draws one more"));
        let row = self.either("stars", "*", game.symbol).repeat(count);
        let symbols = Vec::from_iter(row.chars());
        let pieces = |size: usize| Vec::from_iter(symbols.chunks(size).map(String::from_iter));
        match () {
            () if self.on("draws nothing") => String::new(),
            () if self.on("framed pile") => format!("| {row} |"),
            () if self.on("labelled pile") => {
                format!("{pile} pencil{}: [{row}]", if pile == 1 { "" } else { "s" })
            }
            () if self.on("bundles") => pieces(5).join(" "),
            () if self.on("rows of 20") => pieces(20).join("\n"),
            () => row,
        }
    }

    fn call(&mut self, stage: u8, name: &str, pile: i64, is_bot: bool) -> String {
        match stage {
            2 => format!("{name} is going first!"),
            _ if self.on("random calls") => match self.roll(3) {
                1 => format!("Go on, {name}"),
                2 => format!("{name} is up"),
                _ => format!("What will {name} do?"),
            },
            5 if self.on("your turn") => if is_bot { "My turn" } else { "Your turn" }.into(),
            _ if self.on("tip in the turn line") && !is_bot => {
                format!("{name}'s turn (take 1, 2 or 3):")
            }
            _ if self.on("lists the moves") && !is_bot => {
                let moves = &["1", "2", "3"][..pile.clamp(1, 3) as usize];
                format!("{name}, choose from [{}]:", moves.join("/"))
            }
            _ if self.on("own turn lines") => format!("It is {name}'s move"),
            _ => format!(
                "{name}'s turn{}",
                if is_bot || stage == 3 { ":" } else { "!" }
            ),
        }
    }

    /// Returns the names, the pile and the first player.
    fn set_up(&mut self, stage: u8, game: Variant) -> Step<([String; 2], i64, usize)> {
        let mut names = match () {
            () if self.on("Ann and Anna") => ["Ann", "Anna"],
            () if self.on("Human and Computer") => ["Human", "Computer"],
            () if self.on("Jack is the person") => ["Jack", "Robo"],
            () => game.names,
        }
        .map(String::from);
        let is_quiet = self.on("asks nothing");
        if self.on("chatter") && !is_quiet {
            self.say(format!(
                "Welcome! Take 1, 2 or 3. {} wins if {} takes the last one.",
                names[0], names[1]
            ));
        }
        if self.on("pause first") && !is_quiet {
            self.pause("Press Enter to begin")?;
        }
        while self.on("menu") && !is_quiet {
            self.say("1) Leave\n2) Play");
            match &*self.read()? {
                "1" => return Err(ENDED),
                "2" => break,
                _ => self.say("No such choice"),
            }
        }
        if self.on("asks your name") && !is_quiet {
            self.say("What is your name?");
            names[0] = self.read()?;
        }
        if self.on("asks both names") && !is_quiet && stage < 5 {
            for (name, seat) in names.iter_mut().zip(1..) {
                self.say(format!("Name of player {seat}:"));
                *name = self.read()?;
            }
        }
        if self.on("rules on request") && !is_quiet {
            self.say("Show the rules? (y/n)");
            if self.read()? == "y" {
                self.say("Take 1 to 3 in turn, and do not take the last one.");
            }
        }
        let offer = [&*names[0], &*names[1]];
        let early = if self.on("name first") && !is_quiet {
            Some(self.ask_first(offer, stage > 3)?)
        } else {
            None
        };
        if self.on("asks the pile twice") {
            self.ask_pile()?;
        }
        let (pile, corrected) = self.ask_pile()?;
        if self.on("says the pile back") {
            self.say(format!("So {pile} it is."));
        }
        if self.on("draws at once") && pile < 9999 {
            self.say(self.row(pile, game));
        }
        if self.on("asks the name twice") {
            self.ask_first(offer, stage > 3)?;
        }
        let seat = early.map_or_else(|| self.ask_first(offer, stage > 3), Ok)?;
        if corrected && self.on("crashes after a corrected pile") {
            return self.crash();
        }
        let seat = seat ^ usize::from(self.on("other player first"));
        Ok((names, pile, seat))
    }

    pub fn last_pencil(&mut self, stage: u8, game: Variant) -> Step {
        self.one_game(stage, game)?;
        while self.on("offers another game") {
            self.say("Again? (y/n)");
            match &*self.read()? {
                "y" => self.one_game(stage, game)?,
                "n" => break,
                _ => self.say("That is no answer"),
            }
        }
        if self.on("pause last") {
            self.pause("Press Enter to exit")?;
        } else if self.on("keeps the window open") {
            self.pause("")?;
        }
        if self.on("crashes at the end") {
            self.crash()
        } else {
            Ok(())
        }
    }

    fn one_game(&mut self, stage: u8, game: Variant) -> Step {
        let (names, mut pile, mut seat) = self.set_up(stage, game)?;
        let (start, mut round, mut last_take) = (pile, 0, 0);
        while pile > i64::from(self.on("ends at one left")) || self.on("plays on") {
            round += 1;
            if (self.on("pause if the bot begins") && (stage, round, seat) == (5, 1, 1))
                || (self.on("pause after each move") && round > 1)
                || (self.on("pause before each turn") && stage > 2)
                || (self.on("pause at 3 left") && pile == 3)
                || (self.on("pause after a large move") && last_take == 3)
                || (self.on("pause at random") && self.roll(9) == 1)
            {
                self.pause("Take a breath, and press Enter")?;
            }
            if self.on("counts the turns") {
                self.say(format!("---------- Turn {round} ----------"));
            }
            let name = &*names[seat];
            let is_bot = stage == 5 && seat != usize::from(self.on("first is the bot"));
            let (row, call) = (self.row(pile, game), self.call(stage, name, pile, is_bot));
            if self.on("call before the pile") {
                self.say(&call);
            }
            self.say(&row);
            if self.on("chatter") {
                self.say(format!(
                    "{pile} left. {} has won 3 games so far, and {name} may win this one.",
                    names[1 - seat]
                ));
            }
            self.say(self.either("call before the pile", "How many:", &call));
            if self.on("pause before each move") && stage > 2 {
                self.pause("Ready?")?;
                self.say("Go on.");
            }
            let took = match stage {
                2 => break,
                3 if !self.on("at most 3") => self.read()?.parse().or_else(|_| self.crash())?,
                _ if is_bot && pile > 0 && !self.on("bot waits") => {
                    if self.on("pause for the bot") {
                        self.pause("(Enter shows the move)")?;
                    }
                    self.bot_piles.push((pile, round % 2 == 1));
                    self.bot_move(pile, last_take, name, game)
                }
                _ => self.ask_move(&mut pile, start, game.most, &format!("{row}\n{call}"))?,
            };
            (pile, last_take) = (pile - took, took);
            if self.on("random remarks") && pile > 0 {
                let remark =
                    ["Sneaky.", "Good thinking!", "Ooh, risky."][self.roll(3) as usize - 1];
                self.say(remark);
            }
            if self.on("says the move back") && !is_bot {
                self.say(format!("{name} took {took}."));
            }
            let who = if is_bot { "bot moves" } else { "same player" };
            seat ^= usize::from(pile == 0 || !self.on(&format!("{who} again")));
        }
        if stage > 3 && !self.on("no winner") {
            let winner = seat ^ usize::from(game.last_wins != self.on("wrong winner"));
            self.announce(&names, winner);
        }
        if self.on("chatter") {
            self.say(format!(
                "Thanks for playing, {} and {}! Only 1 can win.",
                names[0], names[1]
            ));
        }
        Ok(())
    }

    fn announce(&mut self, names: &[String; 2], winner: usize) {
        let (winner, loser) = (&names[winner], &names[1 - winner]);
        self.say_as_it_is(match () {
            () if self.on("unknown ending") => format!("{winner} takes the crown"),
            () if self.on("loose ending") => format!("The game is won, at long last, by {winner}"),
            () if self.on("own win line") => format!("The winner is {}", winner.to_uppercase()),
            () if self.on("names the loser") => format!("{loser} has been defeated!"),
            () if self.on("names both") => {
                format!("{loser} drew the short straw, so {winner} wins.")
            }
            () if self.on("addresses the winner") => format!("Congratulations {winner}! You won!"),
            () if self.on("in German") => format!("{winner} hat gewonnen!"),
            () => format!("{winner} won!"),
        });
    }
}
