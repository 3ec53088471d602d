//! What a program asks before a game. That shows in what it does with the answers: a pile
//! changes the game, a name comes back, and a pause changes nothing.
//!
//! 1. `search` finds answers that begin a game. It tries them in a `trial` each, in the order
//!    that the question's `offers` suggest, and `begin` tells whether a game began.
//! 2. `roles` changes one answer at a time, to learn what it is for.
//! 3. `players` finds how each player is chosen and called.
//! 4. `alternatives` lists other ways to understand the questions, in case the games go wrong.

mod alternatives;
mod begin;
mod offers;
mod players;
mod role;
mod roles;
mod search;
mod trial;

use anyhow::Result;
pub use offers::{Guesses, Offers};
pub use role::Role;
use search::{Search, Stuck};
use trial::Trial;

use crate::runner::Runner;
use crate::spec::Spec;
use crate::text::{Line, Names, Seat};

#[derive(Clone)]
pub struct Setup {
    /// What each question is for. Question `i` is reply `i` of the trial.
    pub roles: Vec<Role>,
    pub trial: Trial,
    /// A pile that it takes, or its own if it asks for none.
    pub pile: u64,
    /// The answer that lets each player go first. Only one may have been found.
    pub first_answers: Vec<String>,
    pub names: [String; 2],
    pub spellings: Names,
    /// Whether a name that was typed is ever printed.
    pub shows_names: bool,
    /// Those that have been found, after the questions.
    pub pauses: Vec<Pause>,
}

#[derive(Clone)]
pub struct Pause {
    /// A reply that ends in it.
    pub lines: Vec<String>,
    /// If not, it may be a fault, and a person is asked.
    pub is_sure: bool,
}

impl Setup {
    /// `script` holds the first answers, where those are settled.
    pub fn find(
        spec: &Spec,
        runner: &mut Runner,
        script: &[String],
    ) -> Result<Result<Self, Stuck>> {
        let mut search = Search::new(spec, runner);
        let mut trial = match search.find_game(script)? {
            Ok(trial) => trial,
            Err(stuck) => return Ok(Err(stuck)),
        };
        let roles = search.roles(&mut trial, script.len())?;
        let (first_answers, other) = search.first_answers(&mut trial, &roles)?;
        let mut setup = Self {
            pile: 0,
            first_answers,
            names: spec.names.clone(),
            spellings: Names::default(),
            shows_names: false,
            pauses: Vec::new(),
            roles,
            trial,
        };
        setup.pile = setup.find_pile();
        setup.find_names(spec, other.as_ref());
        Ok(Ok(setup))
    }

    fn find_pile(&self) -> u64 {
        let (trial, begin) = (&self.trial, self.roles.len());
        let typed = self.answer(&Role::Pile).and_then(|pile| pile.parse().ok());
        // A pile of the program's own shows in its first turn, or in the length of the game.
        let is_turn = |at: &usize| {
            let mut prompts = trial.prompts[begin..].iter().take(2);
            trial.waits(*at) && prompts.any(|it| *it == trial.prompts[*at])
        };
        let length = (begin..trial.len()).take_while(is_turn).count();
        typed.or(trial.shown_pile()).unwrap_or(length as u64)
    }

    pub fn place(&self, role: &Role) -> Option<usize> {
        self.roles.iter().position(|it| it == role)
    }

    pub fn asks(&self, role: &Role) -> bool {
        self.roles.contains(role)
    }

    /// The second of two questions in a row that are both question `at`, and take the same answers.
    pub fn asks_again(&self, at: usize) -> Option<usize> {
        let is_twin = |other: usize| match (&self.roles[at], self.roles.get(other)) {
            (Role::Pile, Some(Role::Other(answer))) => answer.parse::<u64>().is_ok(),
            (Role::First, Some(Role::Other(answer))) => self.first_answers.contains(answer),
            _ => false,
        };
        let again = at.max((at.saturating_sub(1)..=at + 1).find(|other| is_twin(*other))?);
        let is_repeated = self.trial.text(again - 1).ends_with(self.trial.text(again));
        (is_repeated && !self.lines(again).is_empty()).then_some(again)
    }

    /// What to type at question `at`. The only player who was found always goes `first`.
    pub fn right_answer(&self, at: usize, pile: u64, first: Seat) -> String {
        match &self.roles[at] {
            Role::Pile => pile.to_string(),
            Role::First => self.first_answers[first.min(self.first_answers.len() - 1)].clone(),
            Role::Name(seat) => self.names[*seat].clone(),
            Role::Other(answer) => answer.clone(),
        }
    }

    /// What the trial typed at that question.
    pub fn answer(&self, role: &Role) -> Option<&String> {
        self.trial.record.answers.get(self.place(role)?)
    }

    /// Reply `at` of the trial.
    pub fn lines(&self, at: usize) -> Vec<Line> {
        self.parse(self.trial.text(at))
    }

    /// Any reply of this program.
    pub fn parse(&self, texts: &[String]) -> Vec<Line> {
        self.trial.parse(texts, &self.spellings)
    }

    /// Whether the question of the first player has the two names in our order, if it has both.
    pub fn offers_in_order(&self) -> Option<bool> {
        let offers = self.trial.offers(self.place(&Role::First)?);
        Some(offers.place(&self.names[0])? < offers.place(&self.names[1])?)
    }
}
