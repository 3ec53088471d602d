//! Turns a program's replies into `events`. How it says each fact is learnt from a `sample` of
//! games in which the facts are known: `pile`, `turn`, `bot` and `ending` learn one fact each.

mod bot;
mod ending;
mod events;
mod pile;
mod sample;
mod trial;
mod turn;

use std::collections::{HashMap, HashSet};

pub use ending::Ending;
pub use events::Events;
pub use sample::{Sample, Turn};

use super::setup::{Pause, Role, Setup};
use crate::spec::Spec;
use crate::text::{BOT, Line, OwnEndings, Pronouns, Routine, Seat, prompt, prompt_shape};
use crate::topic::Topic;

pub struct Reader<'a> {
    pub spec: &'a Spec,
    pub setup: Setup,
    /// Each question before the game, where it is printed.
    questions: Vec<Option<Line>>,
    /// The shapes of the prompts for a move.
    prompts: HashSet<String>,
    /// The reply that opens the setup's game.
    pub opening: Vec<Line>,
    /// Whether each pause is sure to be one, by its key.
    pauses: HashMap<String, bool>,
    routine: Routine,
    pub drawing: pile::Drawing,
    turns: turn::Turns,
    moves: bot::Moves,
    endings: ending::Endings,
}

impl<'a> Reader<'a> {
    /// It learns from `games`, and from the game that the setup was found in.
    pub fn learn(spec: &'a Spec, setup: Setup, games: &[&Sample]) -> Self {
        let mut reader = Self {
            spec,
            questions: Vec::new(),
            prompts: HashSet::new(),
            opening: setup.lines(setup.roles.len()),
            pauses: HashMap::new(),
            routine: Routine::default(),
            drawing: pile::Drawing::default(),
            turns: turn::Turns::default(),
            moves: bot::Moves::default(),
            endings: ending::Endings::default(),
            setup,
        };
        for pause in std::mem::take(&mut reader.setup.pauses) {
            reader.add_pause(pause);
        }
        let mut samples = vec![reader.trials_sample()];
        samples.extend(games.iter().copied().cloned());
        samples.retain(|sample| !sample.turns.is_empty());

        reader.learn_routine(&samples);
        if let Some(usual) = spec.symbol {
            reader.drawing = pile::Drawing::learn(&samples, usual).unwrap_or_default();
        }
        for sample in &mut samples {
            sample.first = reader.who_began(sample);
        }
        reader.turns = turn::Turns::learn(&samples, spec.has_bot());
        if spec.has_bot() {
            reader.moves = bot::Moves::learn(&samples, spec.rules.max_take(), &reader.drawing);
        }
        for (lines, winner) in games.iter().filter_map(|sample| sample.ending.as_ref()) {
            let new_lines = reader.routine.new_lines(lines);
            reader.endings.learn(&new_lines, *winner);
        }
        reader
    }

    fn learn_routine(&mut self, samples: &[Sample]) {
        for at in 0..self.setup.roles.len() {
            let lines = self.setup.lines(at);
            self.questions.push(prompt(&lines).cloned());
            // What a program says before a game, it may say again after one.
            self.routine.learn(&lines);
        }
        if self.spec.has_moves() {
            for turn in samples.iter().flat_map(|sample| &sample.turns) {
                self.prompts.insert(prompt_shape(&turn.lines).into());
                self.routine.learn(&turn.lines);
            }
        }
    }

    fn who_began(&self, sample: &Sample) -> Seat {
        let names = sample.opening().iter().flat_map(Line::names);
        match self.drawing.piles(sample.opening()).last() {
            // Whoever was chosen, the bot has begun if the pile is smaller at the first prompt.
            // One that takes all leaves no smaller row.
            Some(pile) if self.spec.has_bot() && sample.pile > self.spec.rules.max_take() => {
                usize::from(*pile < sample.pile as i64)
            }
            _ if self.setup.asks(&Role::First) => sample.first,
            _ => names.min().unwrap_or(0),
        }
    }

    /// Whether a line says that it is the bot's turn.
    pub fn is_bots_turn_line(&self, text: &str) -> bool {
        let lines = self.setup.parse(&[text.into()]);
        let names = lines.iter().flat_map(Line::names);
        self.spec.has_bot() && names.eq([BOT]) && self.turns.read(&lines).1
    }

    /// What tells a pause from other prompts. Against a bot that may be only the name.
    pub fn pause_key(&self, lines: &[Line]) -> String {
        match prompt(lines) {
            Some(line) if self.spec.has_bot() => line.named_shape(),
            _ => prompt_shape(lines).into(),
        }
    }

    pub fn add_pause(&mut self, pause: Pause) {
        let key = self.pause_key(&self.setup.parse(&pause.lines));
        self.pauses.insert(key, pause.is_sure);
        self.setup.pauses.push(pause);
    }

    /// If the lines end in a pause, whether it is sure to be one.
    pub fn pause(&self, lines: &[Line]) -> Option<bool> {
        self.pauses.get(&self.pause_key(lines)).copied()
    }

    /// Whether the lines end in a pause, or in a question that every game needs.
    pub fn is_known_prompt(&self, lines: &[Line]) -> bool {
        let is_needed = |at: usize| !matches!(self.setup.roles[at], Role::Other(_));
        self.pause(lines).is_some() || self.question(lines, 0).is_some_and(is_needed)
    }

    pub fn asks_for_a_move(&self, line: &Line) -> bool {
        self.prompts.contains(&line.shape)
    }

    /// Whether the lines say something, and only what games of right answers say.
    pub fn is_routine(&self, lines: &[Line]) -> bool {
        !lines.is_empty() && self.routine.new_lines(lines).is_empty()
    }

    /// Whether question `at` is printed.
    pub fn is_asked(&self, at: usize) -> bool {
        self.questions[at].is_some()
    }

    /// The question that the lines end in. Of two that look alike, it is `expected` or later.
    pub fn question(&self, lines: &[Line], expected: usize) -> Option<usize> {
        let last = prompt(lines)?;
        let order = (expected..self.questions.len()).chain((0..expected).rev());
        let asked = order.filter_map(|at| Some((at, self.questions[at].as_ref()?)));
        // A reason may stand before the question, on its line.
        let fits = asked.filter(|(_, it)| last.shape == it.shape || last.text.ends_with(&it.text));
        Some(fits.min_by_key(|(_, it)| it.shape != last.shape)?.0)
    }

    /// Whether a refusal says more than the `question` that it answers.
    pub fn gives_reason(&self, question: &[Line], refusal: &[Line]) -> bool {
        let times =
            |line: &Line, all: &[Line]| all.iter().filter(|it| it.shape == line.shape).count();
        let questions = || self.questions.iter().flatten();
        let asks = |line: &Line| {
            self.asks_for_a_move(line) || questions().any(|it| it.shape == line.shape)
        };
        let is_more = |line: &Line| match times(line, question) {
            0 => !asks(line),
            asked => times(line, refusal) > asked,
        };
        let mut said = refusal.iter().filter(|line| line.has_words());
        said.clone().any(is_more) || (prompt(refusal).is_some() && !said.any(asks))
    }

    /// `last_mover` made the move that led here.
    fn pronouns(&self, last_mover: Seat) -> Pronouns {
        if self.spec.has_bot() {
            return Pronouns::AGAINST_A_BOT;
        }
        // Nim's rubric has the winner told, where Last Pencil has them named.
        let you = self.spec.has(Topic::AsksNames).then_some(last_mover);
        Pronouns { you, bot: None }
    }

    fn own_endings(&self) -> OwnEndings<'_> {
        OwnEndings {
            phrases: &self.spec.endings,
            names: &self.setup.spellings,
        }
    }

    pub fn declares_winner(&self, line: &Line) -> bool {
        let winners = self.own_endings().declared(&[line], self.pronouns(0));
        !winners.is_empty()
    }

    pub fn ending(&self, lines: &[Line], last_mover: Seat, waits: bool) -> Ending {
        let (new_lines, pronouns) = (self.routine.new_lines(lines), self.pronouns(last_mover));
        self.endings
            .read(&new_lines, lines, self.own_endings(), pronouns, waits)
    }

    /// Whether an ending goes on, after its winner, to ask something.
    pub fn asks_more(&self, lines: &[Line]) -> bool {
        prompt(lines).is_some_and(|line| {
            let parts = line.text.split(['.', '!', ',']);
            let clauses = parts.filter(|part| part.contains(char::is_alphabetic));
            clauses.count() > 1 || !self.declares_winner(line)
        })
    }
}
