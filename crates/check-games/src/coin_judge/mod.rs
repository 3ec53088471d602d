//! Judges the coin game. From outside only two things can be seen: how many moves a program
//! reads, and its result. This file plays games to see those, and `explain` names the broken rules.
//! `player_2` calls that one function by itself.

mod explain;
mod player_2;

use anyhow::Result;
use check_model::calls::Request;
use check_model::conversation::Launch;
use check_model::findings::{Fault, Status};
use pencil_core::coins::{MAX_MOVE, get_player2_move};
pub use player_2::METHOD as PLAYER_2;

use crate::coin_game::{CoinPlan, CoinReader, Mistake, Observed, plan};
use crate::ruling::Decision::{self, Fail, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::runner::Runner;
use crate::score::Score;
use crate::session::{Record, Session};
use crate::text::Names;
use crate::topic::Topic;

/// With fewer games that reach their end, no rule counts as seen.
const MIN_GAMES: usize = 10;

/// The answers before the first move: the coins and the rounds.
const SETTINGS: usize = 2;

struct PlayedGame {
    plan: CoinPlan,
    seen: Observed,
    record: Record,
}

struct CoinJudge<'a, 'b> {
    runner: &'a mut Runner<'b>,
    score: &'a mut Score<'b>,
    reader: CoinReader,
    games: Vec<PlayedGame>,
    /// The program reads several moves in a round, so only its results tell anything.
    reads_extra: bool,
    is_class: bool,
}

/// `calls` are those that run the program, if it is only a class.
pub fn judge<'b>(
    program: &dyn Launch,
    calls: &[Request],
    runner: &mut Runner<'b>,
    score: &mut Score<'b>,
) -> Result<()> {
    let mut plans = plan::first_games();
    let long = plans.remove(0);
    score.wording.names = ["player 1", "player 2"].map(String::from);
    score.wording.spellings = Names::numbered();
    let mut reader = CoinReader::new(&score.wording.spec.endings);
    let (_, record) = runner.run(|session| reader.play(&long, session))?;
    reader.learn(&record, long.rounds as usize);
    // A whole program is free to count its rounds from 0, so only its games can show a fault.
    let is_class = !calls.is_empty();
    let is_right = |moves: &Vec<i64>| {
        (1..)
            .zip(moves)
            .all(|it| *it.1 == get_player2_move(it.0) as i64)
    };
    let moves = player_2::moves(program, calls)?.filter(|moves| is_class || is_right(moves));
    let known = moves.and_then(|moves| rule_on_player_2(&moves, score));
    let mut judge = CoinJudge {
        runner,
        score,
        reader,
        games: Vec::new(),
        reads_extra: false,
        is_class,
    };
    if let Some(decision) = judge.cannot_play(&record) {
        judge.rule(Topic::Outcome, decision, &record);
        return Ok(());
    }
    if moves_read(&record) > long.rounds as usize + 1 {
        judge.look_for_extra_reads()?;
    }
    if judge.reads_extra {
        plans = judge.further_games();
        plans.truncate(MIN_GAMES + 2);
    } else {
        judge.add(long, record);
    }
    judge.play(plans)?;
    if judge.games.len() >= MIN_GAMES {
        judge.explain(known)?;
    }
    Ok(())
}

fn moves_read(record: &Record) -> usize {
    record.answers.len().saturating_sub(SETTINGS)
}

/// Rules on what `getPlayer2Move` returns for each round. Returns its mistake, if it has one.
fn rule_on_player_2(moves: &[i64], score: &mut Score) -> Option<Mistake> {
    let is_wrong = |(round, spent): &(u64, &i64)| **spent != get_player2_move(*round) as i64;
    let Some((round, spent)) = (1..).zip(moves).find(is_wrong) else {
        score.set(Topic::Player2, Status::Passed);
        return None;
    };
    let fault = Fault {
        summary: format!("{PLAYER_2}({round}) returned {spent}."),
        expected: Some(format!("It returns {}.", get_player2_move(round))),
        hint: Some("Return 3 if the round divides by 3, else 2 if it is even, else 1.".into()),
        ..Fault::default()
    };
    score.set(Topic::Player2, Status::Failed(fault));
    Some(Mistake::Spends(std::array::from_fn(|at| {
        moves[at].clamp(-9, 9)
    })))
}

impl CoinJudge<'_, '_> {
    fn rule(&mut self, topic: Topic, decision: Decision, record: &Record) {
        self.score
            .add(Ruling::at_end(topic, record, decision), record);
    }

    /// Why the first game shows that no other is worth playing, if it does.
    fn cannot_play(&self, record: &Record) -> Option<Decision> {
        // A class that gives its result without asking for a move has played, though wrongly.
        let has_played = self.is_class && self.reader.result(record.last()).is_some();
        if moves_read(record) > 0 || record.last().failure.is_some() || has_played {
            record.hung().then_some(Fail(FaultKind::Stopped))
        } else if record.replies.iter().all(|reply| reply.lines.is_empty()) {
            Some(Fail(FaultKind::Stopped))
        } else if self.is_class && !self.reader.may_give_result(record.last()) {
            Some(Fail(FaultKind::NoResult))
        } else {
            Some(Unsure(Doubt::Protocol))
        }
    }

    /// Where the same move is typed every time, a program that asks twice a round still ends.
    fn look_for_extra_reads(&mut self) -> Result<()> {
        let plans = vec![
            CoinPlan::steady(2, 3),
            CoinPlan::steady(3, 1),
            CoinPlan::steady(3, 2),
        ];
        for (plan, record) in self.run(plans)? {
            if (plan.rounds as usize + 2..plan.max_moves()).contains(&moves_read(&record)) {
                self.reads_extra = true;
                self.rule(Topic::Rounds, Fail(FaultKind::ExtraMoves), &record);
            }
        }
        Ok(())
    }

    fn further_games(&self) -> Vec<CoinPlan> {
        let mut plans = plan::further_games();
        plans.retain(|plan| plan.is_steady() || !self.reads_extra);
        plans
    }

    fn run(&mut self, plans: Vec<CoinPlan>) -> Result<Vec<(CoinPlan, Record)>> {
        let play = |plan: &CoinPlan, session: &mut Session| self.reader.play(plan, session);
        let played = self.runner.run_all(&plans, play)?;
        let records = played.into_iter().map(|(_, record)| record);
        Ok(plans.into_iter().zip(records).collect())
    }

    fn play(&mut self, plans: Vec<CoinPlan>) -> Result<()> {
        for (plan, record) in self.run(plans)? {
            self.add(plan, record);
        }
        Ok(())
    }

    /// Keeps what a game shows, and rules on its last line.
    fn add(&mut self, plan: CoinPlan, mut record: Record) {
        // The first game was played before the program's ending could be told from a round.
        let is_end = |at: &usize| self.reader.result(&record.replies[*at]).is_some();
        let due = SETTINGS + plan.played().round() as usize - 1;
        let has_paused = record.answers.len() == due + 1
            && !record.last().waits()
            && record.last().failure.is_none()
            && self.reader.may_pause_at_end(&record.replies[due]);
        let end = (SETTINGS..record.replies.len()).find(is_end);
        let has_paused = has_paused && end.is_none();
        if let Some(end) = end.or(has_paused.then_some(due)) {
            record.replies.truncate(end + 1);
            record.answers.truncate(end);
        }
        let (last, mut moves) = (record.last(), moves_read(&record));
        let outcome = self.reader.result(last);
        // A start under 3 coins may be refused.
        let mut start = record.replies.iter().take(SETTINGS + 1);
        let is_refused = outcome.is_none() || start.any(|reply| self.reader.objects(reply));
        if u64::from(plan.coins) < MAX_MOVE && is_refused && !last.state.is_stopped() {
            return;
        }
        match outcome {
            _ if last.failure.is_some() => {
                self.rule(Topic::Outcome, Fail(FaultKind::Stopped), &record)
            }
            Some(_) => {}
            None if last.waits() && !has_paused => moves += 1,
            None if self.reader.may_give_result(last) => {
                self.rule(Topic::Outcome, Unsure(Doubt::Result), &record)
            }
            None => self.rule(Topic::Outcome, Fail(FaultKind::NoResult), &record),
        }
        if outcome.is_some() || last.failure.is_none() {
            let seen = Observed { moves, outcome };
            self.games.push(PlayedGame { plan, seen, record });
        }
    }
}
