//! The two players: the answer that lets each begin, and the name by which each is called.

use std::iter::zip;

use anyhow::Result;

use super::{Guesses, Role, Search, Setup, Trial};
use crate::spec::Spec;
use crate::text::{Names, PHRASES, Seat, Token};

/// The most answers that are tried as the first player.
const MAX_GUESSES: usize = 16;

const NUMBERED: [&str; 2] = ["Player 1", "Player 2"];

impl Search<'_, '_> {
    /// The answers that let each player begin, and the second one's trial if it was run. `trial`
    /// becomes the first one's.
    pub fn first_answers(
        &mut self,
        trial: &mut Trial,
        roles: &[Role],
    ) -> Result<(Vec<String>, Option<Trial>)> {
        let Some(at) = roles.iter().position(|role| *role == Role::First) else {
            return Ok((Vec::new(), None));
        };
        let (usual, offers, script) = (&self.spec.names, trial.offers(at), trial.opening());
        if script[at] == usual[0] && (!trial.is_played || usual.iter().all(|it| offers.has(it))) {
            return Ok((usual.to_vec(), None));
        }
        let typed = (0..roles.len()).filter(|at| matches!(roles[*at], Role::Name(_)));
        let known: Vec<&String> = typed.map(|at| &script[at]).chain(usual).collect();
        let mut found = self.two_choices(trial, at, &known)?;

        let place = |it: &Trial| known.iter().position(|name| **name == it.script[at]);
        if found.iter().all(|it| place(it).is_some()) {
            found.sort_by_key(place);
        } else {
            found.sort_by_key(|it| offers.place(&it.script[at]).unwrap_or(usize::MAX));
        }
        let mut first_answers: Vec<String> = found.iter().map(|it| it.script[at].clone()).collect();
        match &first_answers[..] {
            [] => return Ok((vec![script[at].clone()], None)),
            // A name that is offered and then refused is a fault, which the games will show.
            [only] if usual.contains(only) => {
                let other = usual.iter().find(|it| *it != only && offers.has(it));
                first_answers.extend(other.cloned());
            }
            _ => {}
        }
        *trial = found.remove(0);
        Ok((first_answers, found.pop()))
    }

    /// Up to two trials that answer question `at` in different ways. `known` are likely names.
    fn two_choices(&mut self, trial: &Trial, at: usize, known: &[&String]) -> Result<Vec<Trial>> {
        let (offers, opening) = (trial.offers(at), trial.opening());
        let listed = offers.listed();
        let mut guesses = Guesses::of(known.iter().filter(|name| offers.has(name)));
        if listed.len() > 1 {
            guesses.add(&listed);
        }
        guesses.add(known);
        guesses.add([&opening[at]]);
        guesses.add(offers.all());
        let stranger = trial.opening_with(at, "Fatma");
        let is_strict = self.same_game(trial, &stranger)?.is_none();
        // Offered "Player 1", a program that says any answer back would call that player "1".
        let says_back = self
            .trial(&stranger)?
            .mentions(at + 1.., &Names::any(["Fatma"]));
        if !is_strict && says_back && trial.mentions(at..=at, &Names::numbered()) {
            guesses.add_first(NUMBERED.map(String::from).into());
        }

        let mut found: Vec<Trial> = Vec::new();
        for _ in 0..MAX_GUESSES {
            let Some(answer) = guesses.next() else { break };
            let is_alias = |it: &Trial| it.script[at].to_lowercase() == answer.to_lowercase();
            if found.iter().any(is_alias) {
                continue;
            }
            let script = trial.opening_with(at, &answer);
            let Some(other) = self.same_game(trial, &script)? else {
                guesses.add_first(self.trial(&script)?.offers(at + 1).listed());
                continue;
            };
            let differs = |it: &Trial| it.text(script.len()) != other.text(script.len());
            let is_known = known.contains(&&answer) && (is_strict || offers.has(&answer));
            let is_choice = is_known || (is_strict && listed.contains(&answer));
            if is_choice || found.iter().all(differs) {
                found.push(other);
            }
            if found.len() == 2 {
                break;
            }
        }
        Ok(found)
    }
}

/// Whether an answer is more than a number, a letter or a yes.
fn is_name(answer: &&String) -> bool {
    answer.chars().filter(|c| c.is_alphabetic()).count() > 1 && !PHRASES.is_yes_or_no(answer)
}

impl Setup {
    /// `other` is the trial in which the second player was chosen.
    pub(super) fn find_names(&mut self, spec: &Spec, other: Option<&Trial>) {
        let shows = |name: &str| {
            let mut trials = [&self.trial].into_iter().chain(other);
            trials.any(|it| it.mentions(self.roles.len().., &Names::any([name])))
        };
        let mut names = [0, 1].map(|seat| self.name(spec, seat, shows).clone());
        if !self.first_answers.iter().all(|it| is_name(&it))
            && !names.iter().all(|name| shows(name))
            && let Some(mut own) = other.and_then(|other| self.names_that_begin(other))
        {
            if Some(&own[1]) == self.answer(&Role::Name(0)) {
                own.reverse();
            }
            names = own;
        }
        let is_shown = names.iter().any(|name| shows(name));
        self.names = names;
        self.spellings = Names::new(&self.names);
        self.shows_names = self.trial.mentions(1.., &self.spellings);
        // Where none of those is printed in the game, it has names of its own.
        if !is_shown && !self.asks(&Role::Name(1)) {
            if self.trial.mentions(self.roles.len().., &Names::numbered()) {
                self.names = NUMBERED.map(String::from);
                self.spellings = Names::numbered();
            } else if !spec.has_bot()
                && let Some(words) = self.alternating_words()
            {
                (self.spellings, self.names) = (Names::new(&words), words);
            }
        }
        if self.first_answers != self.names && self.offers_in_order() == Some(false) {
            self.first_answers.reverse();
        }
    }

    fn name<'a>(&'a self, spec: &'a Spec, seat: Seat, shows: impl Fn(&str) -> bool) -> &'a String {
        let (chosen, usual) = (
            self.first_answers.get(seat).filter(is_name),
            &spec.names[seat],
        );
        match (self.answer(&Role::Name(seat)), chosen) {
            (Some(typed), _) => typed,
            (_, Some(name)) if name.starts_with(char::is_uppercase) && shows(name) => name,
            _ if shows(usual) && !self.first_answers.contains(usual) => usual,
            _ => chosen.unwrap_or(usual),
        }
    }

    /// Whether the program ever prints or takes the name that we have for a player.
    pub fn knows(&self, seat: Seat) -> bool {
        let mut lines = (0..self.trial.len()).flat_map(|at| self.lines(at));
        self.first_answers.contains(&self.names[seat])
            || lines.any(|it| it.names().any(|it| it == seat))
    }

    /// The two words of the question that change with its answer, in the question's order.
    fn names_that_begin(&self, other: &Trial) -> Option<[String; 2]> {
        let offers = self.trial.offers(self.place(&Role::First)?);
        let called = |trial: &Trial| -> Vec<&String> {
            let texts = (self.roles.len()..trial.len()).flat_map(|at| trial.text(at));
            let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
            let offered = |word| offers.capitalised().find(|name| *name == word);
            words.filter_map(offered).collect()
        };
        let (one, two) = zip(called(&self.trial), called(other)).find(|(a, b)| a != b)?;
        let mut names = [one, two].map(String::clone);
        names.sort_by_key(|name| offers.place(name));
        Some(names)
    }

    /// The last words in which two turns differ, if later turns differ in the same.
    fn alternating_words(&self) -> Option<[String; 2]> {
        let words = |turn: usize| -> Vec<String> {
            let lines = self.trial.lines(self.roles.len() + turn, Names::NONE);
            let tokens = lines.iter().flat_map(|line| &line.tokens).rev();
            tokens.filter_map(Token::word).map(String::from).collect()
        };
        let pair = |turn| zip(words(turn), words(turn + 1)).find(|(a, b)| a != b);
        let (one, two) = pair(2)?;
        let are_alike = words(2).len() == words(3).len();
        (are_alike && pair(4) == pair(2)).then_some([one, two])
    }
}
