//! Answers the questions before a game.

use super::Playthrough;
use crate::ruling::Decision::{self, Fail, Note, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind};
use crate::session::END_OF_INPUT;
use crate::take_away::plan::{LARGE, Place, Probe};
use crate::take_away::read::Events;
use crate::take_away::setup::Role;
use crate::text::{Line, Seat};
use crate::topic::Topic;

/// A program that starts over after each wrong answer asks this often at most.
const MAX_ANSWERS: usize = 80;

/// Where a program stands after an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// At a later question. The one after the last is the game.
    Went(usize),
    /// At this question, which is the same or an earlier one.
    Back(usize),
    Stopped,
}

impl Playthrough<'_, '_> {
    /// Returns the pile, and the first player if one was chosen.
    pub(super) fn questions(&mut self, from: usize) -> Option<(u64, Option<Seat>)> {
        let (spec, setup, drawing) = (self.spec, self.setup, &self.reader.drawing);
        self.pile = self.plan.pile;
        let (mut at, mut asked) = (from, self.lines.clone());
        let (mut before_pause, mut early_rows) = (Vec::new(), Vec::new());
        let is_row = |line: &&Line| drawing.is_in(line);
        for _ in 0..MAX_ANSWERS {
            match setup.roles.get(at) {
                None => break,
                Some(Role::Other(_)) => before_pause.extend_from_slice(&self.lines),
                Some(_) => before_pause.clear(),
            }
            let after = match self.probe_for(at) {
                Some(probe) => self.answer_wrongly(at, probe, &asked)?,
                None => self.answer_rightly(at)?,
            };
            match after {
                Progress::Stopped => return None,
                Progress::Back(again) => at = again,
                Progress::Went(next) => {
                    self.rule_on_refusal();
                    (at, asked) = (next, self.lines.clone());
                    if at < setup.roles.len() {
                        early_rows.extend(asked.iter().filter(is_row).cloned());
                    }
                }
            }
        }
        // A pause may cut the opening in two, and the pile may be drawn as soon as it is known.
        if spec.has_bot() || !spec.has_moves() {
            self.lines.splice(..0, before_pause);
        }
        let shows_pile = |lines| drawing.rows(lines).first() == Some(&self.pile);
        if shows_pile(&early_rows) && !shows_pile(&self.lines) {
            self.lines.splice(..0, early_rows);
        }
        if from == 0 {
            self.rule_on_questions();
        }
        if !setup.asks(&Role::Pile) {
            self.pile = self.own_pile();
        }
        let first = setup.place(&Role::First).map(|at| self.chosen(at));
        Some((self.pile, first))
    }

    /// Where only one player was found, that may be the second.
    fn chosen(&self, at: usize) -> Seat {
        let (answer, setup) = (self.right_answer(at), self.setup);
        let seat_in = |all: &[String]| all.iter().position(|it| *it == answer);
        seat_in(&setup.names)
            .or(seat_in(&setup.first_answers))
            .unwrap_or(0)
    }

    fn right_answer(&self, at: usize) -> String {
        self.setup.right_answer(at, self.pile, self.plan.first)
    }

    /// The place of question `at`, if a refusal can be seen there.
    fn place(&self, at: usize) -> Option<Place> {
        // Where the next question is not printed, acceptance and silence look alike.
        let can_tell = at + 1 == self.setup.roles.len() || self.reader.is_asked(at + 1);
        match self.setup.roles[at] {
            Role::Pile if can_tell => Some(Place::Pile),
            Role::First if can_tell => Some(Place::First),
            _ => None,
        }
    }

    /// The next probe that is a wrong or a near answer to question `at`.
    fn probe_for(&mut self, at: usize) -> Option<(Place, Probe)> {
        let (place, right) = (self.place(at)?, self.right_answer(at));
        let fits = |probe: Probe| {
            let answer = self.answer(probe, &right);
            let could_mean = |first: &String| {
                let is_start = probe == Probe::Clipped && first.starts_with(&answer);
                *first != right && (is_start || first.eq_ignore_ascii_case(&answer))
            };
            match probe {
                _ if answer == right => false,
                // A pile of two thousand million must not reach the game.
                Probe::Odd(_) => answer.len() < 10 || at + 1 < self.setup.roles.len(),
                _ => !(probe.is_lenient() && self.setup.first_answers.iter().any(could_mean)),
            }
        };
        let next = *self.untyped.iter().find(|it| it.0 == place && fits(it.1))?;
        self.next_probe(|place, probe| (place, probe) == next)
    }

    fn answer_rightly(&mut self, at: usize) -> Option<Progress> {
        let role = &self.setup.roles[at];
        let topic = match role {
            Role::First => Topic::AsksFirst,
            Role::Name(_) if self.spec.has(Topic::AsksNames) => Topic::AsksNames,
            _ => Topic::AsksPile,
        };
        if at + 1 == self.setup.roles.len() {
            self.game.last_question.get_or_insert(self.session.at());
        }
        let events = self.say(&self.right_answer(at))?;
        match self.after(at, &events, false) {
            Progress::Stopped => self.fail(topic, FaultKind::Stopped),
            Progress::Went(next) => Some(Progress::Went(next)),
            Progress::Back(again) if *role == Role::Pile && self.pile != self.setup.pile => {
                self.replace_pile();
                Some(Progress::Back(again))
            }
            Progress::Back(_) => match self.place(at) {
                // The setup has seen this answer taken, so the question only looks the same.
                None => Some(Progress::Back(at + 1)),
                Some(Place::Pile) if self.game.probes.is_empty() => Some(Progress::Back(at + 1)),
                Some(_) => self.fail(topic, FaultKind::Refused),
            },
        }
    }

    /// Works round a refused pile: with one near the setup's that calls for the same moves, and
    /// then with the setup's own.
    fn replace_pile(&mut self) {
        let (taken, period) = (self.setup.pile, self.spec.period());
        let mut near = taken.saturating_sub(period - 1)..taken;
        self.pile = match near.find(|other| other % period == self.pile % period) {
            Some(alike) if alike != self.pile && self.refused_at.is_none() => alike,
            _ => taken,
        };
        self.refused_at.get_or_insert(self.referee.at);
    }

    /// It is clear that a pile was refused once another one is taken.
    fn rule_on_refusal(&mut self) {
        if let Some(at) = self.refused_at.take()
            && self.spec.takes_any_input
        {
            let weight = if self.plan.pile > LARGE { Note } else { Fail };
            let decision = weight(FaultKind::Refused);
            self.referee.rule_at(at, Topic::AsksPile, decision);
        }
    }

    /// `asked` is the question as it was first put.
    fn answer_wrongly(
        &mut self,
        at: usize,
        (place, probe): (Place, Probe),
        asked: &[Line],
    ) -> Option<Progress> {
        let answer = self.answer(probe, &self.right_answer(at));
        let events = self.say(&answer)?;
        let (topic, after) = (probe.topic(place), self.after(at, &events, true));
        match after {
            _ if matches!(probe, Probe::Odd(_)) => return self.note_oddity(&answer, after),
            Progress::Went(_) if probe.is_lenient() => {}
            Progress::Went(_) => return self.fail(topic, FaultKind::Accepted),
            Progress::Stopped => return self.fail(topic, FaultKind::Stopped),
            Progress::Back(_) => {
                if !probe.is_lenient() {
                    self.referee.rule(topic, Pass);
                }
                self.check_reason(asked, probe, &answer);
            }
        }
        Some(after)
    }

    /// After the last odd pile, or one that is not refused, comes the end of input.
    fn note_oddity(&mut self, answer: &str, after: Progress) -> Option<Progress> {
        let topic = Topic::WrongPile;
        if self.session.reply().crashed {
            self.referee.rule(topic, Note(FaultKind::Stopped));
        } else if matches!(after, Progress::Went(_)) && answer.parse() == Ok(0) {
            self.referee.rule(topic, Note(FaultKind::Accepted));
        }
        if matches!(after, Progress::Back(_)) && !self.untyped.is_empty() {
            return Some(after);
        }
        self.say(END_OF_INPUT)?;
        if self.session.reply().crashed || self.session.reply().state.is_stopped() {
            self.referee
                .rule(topic, Note(FaultKind::StoppedAtEndOfInput));
        }
        None
    }

    /// `is_probe` says that the answer to question `at` was not the right one.
    fn after(&self, at: usize, events: &Events, is_probe: bool) -> Progress {
        let game = self.setup.roles.len();
        let is_last = at + 1 == game;
        let shows_game = !events.drawn.is_empty() || events.is_call_sure || events.is_ending;
        let has_begun = shows_game || events.asks_move;
        let is_in_game = events.asks_move || (is_last && events.is_ending);
        // With nothing to show for it, a right answer counts as taken.
        let is_taken = match is_last {
            true if !self.spec.has_moves() && events.called.len() == 1 => true,
            true => !events.waits || !events.has_new_line,
            false => events.waits && !self.reader.is_asked(at + 1),
        };
        let is_own = |at: usize| matches!(self.setup.roles[at], Role::Other(_));
        match self.reader.question(&self.lines, at + 1) {
            // A pause in the game may have the words of one before it.
            Some(again) if is_last && shows_game && !is_probe && is_own(again) => {
                Progress::Went(game)
            }
            Some(next) if events.waits && next > at => Progress::Went(next),
            Some(again) if events.waits && !is_in_game => Progress::Back(again),
            // A move may be asked for in the same words.
            Some(again) if events.waits && again == at && is_probe && !shows_game => {
                Progress::Back(at)
            }
            // A later game may skip questions.
            _ if has_begun && (is_last || events.asks_move) => Progress::Went(game),
            _ if is_taken && !is_probe => Progress::Went(at + 1),
            _ if events.waits => Progress::Back(at),
            _ => Progress::Stopped,
        }
    }

    /// A pile of the program's own may be another one each time.
    fn own_pile(&self) -> u64 {
        let events = self.events();
        let largest = events.numbers.iter().map(|it| it.unsigned_abs()).max();
        match events.drawn.first().copied().or(largest) {
            Some(shown) if self.setup.trial.shown_pile().is_some() => shown.min(LARGE),
            _ => self.setup.pile,
        }
    }

    /// Rules on whether each question is there, and is printed.
    fn rule_on_questions(&mut self) {
        for (topic, role) in [
            (Topic::AsksPile, Role::Pile),
            (Topic::AsksFirst, Role::First),
            (Topic::AsksNames, Role::Name(0)),
            (Topic::AsksNames, Role::Name(1)),
        ] {
            let Some(at) = self.setup.place(&role) else {
                self.referee.rule(topic, Fail(FaultKind::NotAsked));
                continue;
            };
            if let Some(again) = self.setup.asks_again(at) {
                self.referee.rule_at(
                    again.min(self.referee.at),
                    topic,
                    Fail(FaultKind::AskedTwice),
                );
            }
            match self.decide(&role, at) {
                Pass => self.referee.rule(topic, Pass),
                other => self.referee.rule_at(at.min(self.referee.at), topic, other),
            }
        }
    }

    fn decide(&self, role: &Role, at: usize) -> Decision {
        let (spec, setup) = (self.spec, self.setup);
        match role {
            // One question may ask for both names.
            _ if !self.reader.is_asked(at) && *role != Role::Name(1) => Fail(FaultKind::NoPrompt),
            Role::First if setup.first_answers.len() < 2 => Unsure(Doubt::Question),
            Role::First if !spec.allows_other_names => {
                Decision::of(setup.names == spec.names, FaultKind::OtherNames)
            }
            Role::Name(_) if !setup.shows_names => Unsure(Doubt::Names),
            _ => Pass,
        }
    }
}
