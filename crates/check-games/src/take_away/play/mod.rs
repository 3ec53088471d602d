//! Plays one plan: it types the answers, has each reply read, and hands the events to the
//! referee. `questions` is what comes before the first move, and `afterwards` what follows the last.

mod afterwards;
mod game;
mod questions;

use anyhow::Result;
pub use game::Game;
use game::Position;

use super::plan::{Place, Plan, Probe};
use super::read::{Events, Reader, Turn};
use super::referee::{GameState, Referee};
use super::setup::Setup;
use crate::ruling::Decision::{self, Fail, Note, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind};
use crate::runner::Runner;
use crate::session::{Record, Session};
use crate::spec::Spec;
use crate::text::Line;
use crate::topic::Topic;

/// No right program pauses more often between two moves.
const MAX_PAUSES: usize = 5;

/// Its steps return `None` where the game gets no further.
struct Playthrough<'a, 's> {
    plan: &'a Plan,
    spec: &'a Spec,
    setup: &'a Setup,
    reader: &'a Reader<'a>,
    session: &'a mut Session<'s>,
    referee: Referee<'a>,
    /// The latest reply, with the pauses that led to it.
    lines: Vec<Line>,
    untyped: Vec<(Place, Probe)>,
    /// The pile to type, and the reply that refused the plan's own if one did.
    pile: u64,
    refused_at: Option<usize>,
    game: Game,
}

pub fn play_all(plans: Vec<Plan>, reader: &Reader, runner: &mut Runner) -> Result<Vec<Game>> {
    let played = runner.run_all(&plans, |plan, session| play(plan, reader, session))?;
    let whole = |(game, record)| Game { record, ..game };
    Ok(played.into_iter().map(whole).collect())
}

/// Plays against a record in place of the program. Also returns whether that had every reply.
pub fn reread(plan: &Plan, reader: &Reader, record: &Record) -> (Game, bool) {
    let mut session = Session::replay(record);
    let mut game = play(plan, reader, &mut session);
    game.record.clone_from(record);
    (game, !session.has_left_record())
}

fn play(plan: &Plan, reader: &Reader, session: &mut Session) -> Game {
    let mut player = Playthrough {
        plan,
        spec: reader.spec,
        setup: &reader.setup,
        reader,
        lines: reader.setup.parse(&session.reply().lines),
        game: Game::new(plan, session.record()),
        session,
        referee: Referee::new(reader.spec),
        untyped: plan.probes.clone(),
        pile: plan.pile,
        refused_at: None,
    };
    if player.play_from(0).is_some() {
        player.afterwards();
    }
    player.game.rulings = player.referee.rulings;
    // Where only one player was found, the other's name is a guess, and so is who the bot is.
    let by_name = [Topic::First, Topic::Turn, Topic::Winner];
    for ruling in &mut player.game.rulings {
        let is_guess = by_name.contains(&ruling.topic) || ruling.topic.is_bots();
        if is_guess && ruling.fault().is_some() && reader.setup.first_answers.len() == 1 {
            ruling.decision = Decision::Blocked;
        }
    }
    player.game
}

impl Playthrough<'_, '_> {
    /// Plays from question `from` to the last move.
    fn play_from(&mut self, from: usize) -> Option<()> {
        let (pile, chosen) = self.questions(from)?;
        let events = self.pass_pauses()?;
        let mut next = self.referee.open(pile, chosen, &events);
        if self.game.end.is_none() {
            (self.game.sample.pile, self.game.sample.first) = (pile, chosen.unwrap_or(0));
        }
        if !self.spec.has_moves() {
            self.keep_turn(0);
        }
        let (mut turn, mut take) = (0, 0);
        while next == GameState::Move {
            self.keep_turn(take);
            if turn == self.plan.turns {
                return None;
            }
            take = self.choose_move(turn);
            next = self.make_move(turn, take)?;
            turn += 1;
        }
        self.game.end.get_or_insert(self.session.at());
        (next == GameState::Over).then_some(())
    }

    /// Adds the latest reply to the sample, if it is sure to be a turn of the first game.
    fn keep_turn(&mut self, typed: u64) {
        if self.game.end.is_none() && self.referee.early_end.is_none() {
            let lines = self.lines.clone();
            self.game.sample.turns.push(Turn { typed, lines });
        }
    }

    fn choose_move(&self, turn: usize) -> u64 {
        let (pile, takes) = (self.referee.pile, &self.plan.takes);
        // In place of a pile that was refused, the judge plays to reach it.
        if takes.is_empty() || (pile > self.plan.pile && self.spec.has_bot()) {
            return self.spec.rules.winning_move(pile).unwrap_or(1);
        }
        takes[turn % takes.len()].min(pile)
    }

    /// Types the probes that are due, and then the move.
    fn make_move(&mut self, turn: usize, take: u64) -> Option<GameState> {
        let Referee { pile, mover, .. } = self.referee;
        let (at, question, right) = (self.session.at(), self.lines.clone(), take.to_string());
        self.game.positions.push(Position {
            at,
            pile,
            mover,
            take,
        });
        let is_few = pile < self.spec.rules.max_take() && !self.referee.lost_pile;
        let is_on = self.referee.early_end.is_none();
        let is_due = |place, _| place == Place::Move(turn) || (place == Place::FewLeft && is_few);

        while is_on && let Some((place, probe)) = self.next_probe(is_due) {
            let (topic, answer) = (probe.topic(place), self.answer(probe, &right));
            let events = self.say(&answer)?;
            if probe.is_lenient() && self.referee.has_taken(take, &events) {
                return Some(self.referee.moved(take, &events));
            } else if matches!(probe, Probe::Odd(_)) && !events.waits {
                self.referee.rule(topic, Note(FaultKind::Stopped));
                return None;
            } else if self.referee.refused(topic, answer.parse().ok(), &events) == GameState::Stop {
                return None;
            }
            self.check_reason(&question, probe, &answer);
        }
        let was_refused = self.session.at() > at;
        let events = self.say(&right)?;
        let next = self.referee.moved(take, &events);
        if was_refused && next != GameState::Stop {
            self.referee.rule(Topic::Retry, Pass);
        }
        Some(next)
    }

    /// Takes the first probe that is due, which is then typed.
    fn next_probe(&mut self, is_due: impl Fn(Place, Probe) -> bool) -> Option<(Place, Probe)> {
        let index = self.untyped.iter().position(|it| is_due(it.0, it.1))?;
        let probe = self.untyped.remove(index);
        self.game.probes.push((self.session.at() + 1, probe));
        Some(probe)
    }

    /// What to type for `probe`, where `right` is the right answer.
    fn answer(&self, probe: Probe, right: &str) -> String {
        match probe {
            Probe::Text(text) | Probe::Odd(text) => text.into(),
            Probe::Number(number) => number.to_string(),
            Probe::Joined => self.setup.first_answers.concat(),
            Probe::TooMany => (self.referee.pile + 1).to_string(),
            Probe::Padded => format!(" {right}"),
            Probe::LowerCase => right.to_lowercase(),
            Probe::Clipped => right[..right.char_indices().last().map_or(0, |it| it.0)].into(),
        }
    }

    fn check_reason(&mut self, question: &[Line], probe: Probe, answer: &str) {
        let has_reason = self.reader.gives_reason(question, &self.lines);
        // An empty line may be skipped in silence, and a near miss is no wrong answer.
        if has_reason || !(answer.is_empty() || probe.is_lenient()) {
            let decision = Decision::of(has_reason, FaultKind::NoReason);
            self.referee.rule(Topic::Reason, decision);
        }
    }

    /// Types an answer, and an empty line at each pause after it.
    fn say(&mut self, answer: &str) -> Option<Events> {
        let is_complete = |texts: &[String]| match texts.last() {
            // A bot may be silent for a while before it moves.
            Some(text) => !self.reader.is_bots_turn_line(text),
            None => answer.is_empty(),
        };
        let reply = self.session.say_until(answer, is_complete)?;
        self.lines = self.setup.parse(&reply.lines);
        self.pass_pauses()
    }

    fn pass_pauses(&mut self) -> Option<Events> {
        let mut latest = 0;
        for _ in 0..MAX_PAUSES {
            match self.reader.pause(&self.lines[latest..]) {
                Some(true) if self.session.reply().waits() => {}
                Some(false) if self.session.reply().waits() => self.doubt_pause(),
                _ => break,
            }
            latest = self.lines.len();
            let reply = self.session.say("")?;
            self.lines.extend(self.setup.parse(&reply.lines));
        }
        self.referee.at = self.session.at();
        Some(self.events())
    }

    /// Asks whether the program really pauses here. Until that is known, no later fault counts.
    fn doubt_pause(&mut self) {
        let at = self.session.at();
        let refused = self.game.probes.last().filter(|(reply, _)| *reply == at);
        let topic = refused.map(|(_, (place, probe))| probe.topic(*place));
        let topic = topic.unwrap_or(Topic::Alternation);
        self.referee.rule_at(at, topic, Unsure(Doubt::Pause));
        self.referee.is_in_doubt = true;
    }

    fn events(&self) -> Events {
        self.reader.events(&self.lines, self.session.reply())
    }

    fn fail<T>(&mut self, topic: Topic, fault: FaultKind) -> Option<T> {
        self.referee.rule(topic, Fail(fault));
        None
    }
}
