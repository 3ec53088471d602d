//! Judges Last Pencil: a first game to learn the program's wording, then the planned games,
//! then smaller games that show each fault sooner.

mod bot;
pub mod checks;
mod ending;
mod plan;
mod questions;
mod referee;
mod refusals;
mod setup;
mod simple;
mod smaller;
mod style;

use anyhow::Result;

use super::CheckRef;
use super::games::Games;
use super::table::Evidence;
use super::tally::Tally;
use crate::findings::Fault;
use checks::{BOT_LEGAL, BOT_WINS, SETUP, VALIDATION};
use plan::Plan;
use referee::Moment;
use style::Style;

pub fn judge(stage: u8, games: &mut Games, tally: &mut Tally) -> Result<()> {
    if stage == 1 {
        tally.add(games.play(|table| _ = simple::play(table))?.1);
        return Ok(());
    }
    let mut judge = Judge {
        stage,
        games,
        tally,
        style: Style::new(false),
        leads: Vec::new(),
    };
    if judge.scout()? {
        judge.play_all(plan::games(stage))?;
    }
    judge.shorten()
}

struct Judge<'a, 'b> {
    stage: u8,
    games: &'a mut Games<'b>,
    tally: &'a mut Tally,
    style: Style,
    leads: Vec<Lead>,
}

/// Where a fault was seen.
struct Lead {
    check: CheckRef,
    answers: usize,
    plan: Plan,
    moment: Moment,
}

impl Lead {
    /// A bot's mistake on any pile takes two answers to show, so the smallest pile is best.
    fn size(&self) -> u64 {
        match self.moment {
            _ if self.check != BOT_WINS => self.answers as u64,
            Moment::Move { game, .. } => game.pile().count(),
            _ => self.plan.pile,
        }
    }
}

impl Judge<'_, '_> {
    /// Returns whether more games are worth playing.
    fn scout(&mut self) -> Result<bool> {
        let (stage, plan) = (self.stage, plan::scout(self.stage));
        let mut play = |bot_first| {
            self.games
                .scout(|table| referee::play(stage, &plan, &Style::new(bot_first), table))
        };
        let mut played = play(false)?;
        // The second name is the bot, but "(Jack, John)" may also mean the exercise's Jack.
        let first = played.0.0.names.0[0].to_lowercase();
        if stage == 5 && !played.1.is_clean() && ["jack", "bot", "computer"].contains(&&*first) {
            played = Some(play(true)?)
                .filter(|(_, evidence)| {
                    evidence.against(checks::BOT_MOVES).is_none()
                        && evidence.upheld.contains(&BOT_LEGAL)
                })
                .unwrap_or(played);
        }
        let ((style, moments), evidence) = played;
        let can_go_on = evidence.upheld.contains(&SETUP) && evidence.doubts.is_empty();
        self.style = style;
        self.add(&plan, &moments, evidence);
        Ok(can_go_on)
    }

    fn play(&mut self, plan: &Plan) -> Result<(Vec<Moment>, Evidence)> {
        let (stage, style) = (self.stage, &self.style);
        self.games
            .play(|table| referee::play(stage, plan, style, table).1)
    }

    /// A game that a wrong answer has spoilt is played again without it, so that one fault
    /// hides no other.
    fn play_all(&mut self, mut plans: Vec<Plan>) -> Result<()> {
        while !plans.is_empty() {
            let (stage, style) = (self.stage, &self.style);
            let played = self.games.play_all(&plans, |plan, table| {
                referee::play(stage, plan, style, table).1
            })?;
            let (mut spoilt, mut untried) = (Vec::new(), Vec::new());
            for (plan, (moments, mut evidence)) in plans.into_iter().zip(played) {
                untried
                    .extend(plan.odd_rest(moments.len().saturating_sub(self.style.preamble.len())));
                if !evidence.is_clean() {
                    self.blame(&plan, &mut evidence)?;
                    spoilt.push(plan.clone());
                }
                self.add(&plan, &moments, evidence);
            }
            plans = spoilt
                .iter()
                .filter_map(|plan| self.remainder(plan))
                .chain(untried)
                .collect();
        }
        Ok(())
    }

    /// The plan without the tries of failed checks, if it has any.
    fn remainder(&self, plan: &Plan) -> Option<Plan> {
        Some(plan.without(|check| self.tally.has_failed(check))).filter(|rest| rest != plan)
    }

    /// A fault in the play that follows a wrong answer may be that answer's doing: a crash
    /// after a corrected pile, or a turn lost to a refused move. If so it is moved to the
    /// answer's check.
    fn blame(&mut self, plan: &Plan, evidence: &mut Evidence) -> Result<()> {
        let in_play = |check: CheckRef| {
            !VALIDATION.contains(&check) && check != BOT_LEGAL && check != BOT_WINS
        };
        let against = evidence
            .faults
            .iter()
            .chain(&evidence.doubts)
            .map(|(check, _)| *check);
        let Some(check) = against
            .filter(|check| in_play(check))
            .find(|check| !self.tally.has_failed(check))
        else {
            return Ok(());
        };
        if !plan.has_tries() {
            return Ok(());
        }
        if self.remainder(plan).is_none() && !self.charge_culprit(plan, check)? {
            return Ok(());
        }
        // The game is played again without the culprit, and a real fault will show there.
        evidence
            .faults
            .retain(|(check, _)| VALIDATION.contains(check));
        evidence.doubts.clear();
        Ok(())
    }

    /// Charges the question whose tries alone make `check` go wrong. Returns whether there is one.
    fn charge_culprit(&mut self, plan: &Plan, check: CheckRef) -> Result<bool> {
        if self.play(&plan.clean())?.1.against(check).is_some() {
            return Ok(false);
        }
        for (culprit, smaller) in smaller::suspects(plan) {
            if let Some(fault) = self.simplest(smaller, check)? {
                self.tally.add_fault(culprit, blamed(&fault, culprit));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What goes wrong under `check` in `plan`, shown by as simple a game as can be found.
    fn simplest(&mut self, plan: Plan, check: CheckRef) -> Result<Option<Fault>> {
        let Some(fault) = self.play(&plan)?.1.against(check).cloned() else {
            return Ok(None);
        };
        for simpler in smaller::simpler(&plan) {
            if let Some(fault) = self.simplest(simpler, check)? {
                return Ok(Some(fault));
            }
        }
        Ok(Some(fault))
    }

    fn add(&mut self, plan: &Plan, moments: &[Moment], evidence: Evidence) {
        for (check, fault) in &evidence.faults {
            let answers = fault.answers.len();
            if let Some(moment) = answers.checked_sub(1).and_then(|last| moments.get(last)) {
                self.leads.push(Lead {
                    check,
                    answers,
                    plan: plan.clone(),
                    moment: moment.clone(),
                });
            }
        }
        self.tally.add(evidence);
    }

    fn shorten(&mut self) -> Result<()> {
        for check in checks::of_stage(self.stage) {
            let leads = self.leads.iter().filter(|lead| lead.check == check);
            let Some(lead) = leads.min_by_key(|lead| lead.size()) else {
                continue;
            };
            let (answers, original) = (lead.answers, lead.plan.clone());
            if answers == 1 || self.games.has_hung() {
                continue;
            }
            for plan in smaller::reaching(&lead.plan, &lead.moment, check) {
                if plan == original {
                    break;
                }

                let faults = self.play(&plan)?.1.faults;
                if let Some((_, fault)) = faults
                    .into_iter()
                    .find(|(found, fault)| *found == check && fault.answers.len() <= answers)
                {
                    self.tally.add_fault(check, fault);
                    break;
                }
            }
        }
        Ok(())
    }
}

fn blamed(fault: &Fault, culprit: CheckRef) -> Fault {
    let question = match culprit.id {
        "wrong-pile" => "pile",
        "wrong-name" => "name",
        _ => "move",
    };
    let symptom = fault
        .summary
        .replace("the judge cannot tell", "The judge cannot tell");
    Fault {
        summary: format!("After a wrong or unusual {question}, the game went wrong. {symptom}"),
        expected: Some("The same game as without that answer.".into()),
        hint: Some(refusals::hint(culprit).into()),
        ..fault.clone()
    }
}
