//! Plays one coin game by the protocol, and reads its result.

use std::collections::HashSet;

use pencil_core::coins::Outcome;

use super::plan::CoinPlan;
use crate::session::{Record, ReplyLines, Session};
use crate::text::{Line, Names, OwnEndings, PHRASES, Pronouns, Routine, Says};

/// What a program prints between two moves, which is never its result.
#[derive(Default)]
pub struct CoinReader {
    routine: Routine,
    /// The shapes of the lines that ask for a move.
    prompts: HashSet<String>,
    endings: Vec<(Says, String)>,
}

fn lines(reply: &ReplyLines) -> Vec<Line> {
    Line::all(&reply.lines, &Names::numbered())
}

/// Whether a line gives a result in the exercise's own words.
fn is_exact(line: &Line) -> bool {
    let outcomes = [Outcome::Player1Wins, Outcome::Player2Wins, Outcome::Tie];
    let exact = outcomes.map(|outcome| Line::new(&outcome.to_string(), &Names::numbered()));
    exact.iter().any(|exact| exact.shape == line.shape)
}

impl CoinReader {
    /// One that has yet to see a game.
    pub fn new(endings: &[(Says, String)]) -> Self {
        Self {
            endings: endings.into(),
            ..Self::default()
        }
    }

    fn outcome(&self, line: &Line) -> Option<Outcome> {
        let own = OwnEndings {
            phrases: &self.endings,
            names: &Names::numbered(),
        };
        match own.declared(&[line], Pronouns::AGAINST_A_BOT)[..] {
            [0] => Some(Outcome::Player1Wins),
            [1] => Some(Outcome::Player2Wins),
            [] if PHRASES.tie.found_in(line) => Some(Outcome::Tie),
            _ => None,
        }
    }

    /// The line that a report quotes as the result.
    pub fn result_line<'r>(&self, reply: &'r ReplyLines) -> Option<&'r String> {
        let at = lines(reply)
            .iter()
            .rposition(|it| self.outcome(it).is_some())?;
        (!reply.waits()).then_some(&reply.lines[at])
    }

    /// `record` is a long game. Its last two rounds are left out, since it may end early.
    pub fn learn(&mut self, record: &Record, rounds: usize) {
        for reply in record.replies.iter().take(rounds).filter(|it| it.waits()) {
            let mut lines = lines(reply);
            self.routine.learn(&lines);
            self.prompts.extend(lines.pop().map(|line| line.shape));
        }
    }

    /// The result that a reply gives, unless it asks for another move.
    pub fn result(&self, reply: &ReplyLines) -> Option<Outcome> {
        let lines = lines(reply);
        if reply.waits() && (self.prompts.is_empty() || self.asks_for_a_move(reply)) {
            return None;
        }
        // The exercise's own words count for most, unless each round ends in them too.
        let exact = lines.iter().rfind(|line| is_exact(line));
        if let Some(line) = exact.filter(|line| !self.routine.has(line)) {
            return self.outcome(line);
        }
        let new_lines = self.routine.new_lines(&lines).into_iter();
        new_lines
            .rev()
            .chain(exact)
            .find_map(|line| self.outcome(line))
    }

    /// Whether a reply refuses an answer: it says something new, and reads on.
    pub fn objects(&self, reply: &ReplyLines) -> bool {
        let is_new = !self.routine.new_lines(&lines(reply)).is_empty();
        is_new && reply.waits() && self.result(reply).is_none()
    }

    /// Whether a last reply has a line that could be a result in unknown words.
    pub fn may_give_result(&self, reply: &ReplyLines) -> bool {
        // A short line with other numbers than the players' is a count of coins.
        let is_count =
            |it: &Line| it.numbers().any(|number| number > 2) && it.shape.split(' ').count() < 6;
        let may_be = |it: &&Line| !is_count(it) && !PHRASES.neutral.found_in(it);
        self.routine.new_lines(&lines(reply)).iter().any(may_be)
    }

    /// Whether a reply may give a result in unknown words, and then only pause.
    pub fn may_pause_at_end(&self, reply: &ReplyLines) -> bool {
        !self.asks_for_a_move(reply) && self.may_give_result(reply)
    }

    fn asks_for_a_move(&self, reply: &ReplyLines) -> bool {
        let last = lines(reply).pop();
        last.is_some_and(|line| self.prompts.contains(&line.shape))
    }

    pub fn play(&self, plan: &CoinPlan, session: &mut Session) -> Option<()> {
        session.say(&plan.coins.to_string())?;
        session.say(&plan.rounds.to_string())?;
        for played in 0..plan.max_moves() {
            if self.result(session.reply()).is_some() {
                break;
            }
            session.say(&plan.spends(played).to_string())?;
        }
        Some(())
    }
}
