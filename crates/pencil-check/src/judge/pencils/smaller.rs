//! Smaller games that may show the same fault as a larger one.

use pencil_core::pencils::Player::{Jack, John};

use super::checks::{BOT_LEGAL, BOT_WINS, RETRY, VALIDATION, WRONG_MOVE, WRONG_NAME, WRONG_PILE};
use super::plan::{Plan, Try};
use super::referee::Moment;
use crate::judge::CheckRef;

/// How often a game is tried where the fault may be a random bot's.
const TRIES: usize = 4;

/// Games that reach `moment` of `plan` sooner, the shortest first.
pub fn reaching(plan: &Plan, moment: &Moment, check: CheckRef) -> Vec<Plan> {
    let small = || Plan::new(plan.pile.min(5), plan.first, &[1]);
    let mut plans: Vec<Plan> = match moment {
        _ if !VALIDATION.contains(&check) => {
            let mut plans = vec![
                Plan::new(1, Jack, &[1]),
                Plan::new(1, John, &[1]),
                Plan::new(2, Jack, &[1]),
                Plan::new(2, John, &[1]),
            ];
            match *moment {
                Moment::Move {
                    mut game, count, ..
                } => {
                    let before = Plan::new(game.pile().count(), game.player(), &[count]);
                    // A bot's mistakes tend to repeat every 4 pencils.
                    plans.extend([4, 8].map(|base| Plan {
                        pile: base + before.pile % 4,
                        ..before.clone()
                    }));
                    if game.take(count).is_ok() && !game.is_over() {
                        plans.push(Plan::new(game.pile().count(), game.player(), &[]));
                    }
                    plans.push(before);
                }
                _ => plans.extend(
                    [0, 4].map(|base| Plan::new(base + (plan.pile - 1) % 4 + 1, plan.first, &[])),
                ),
            }
            plans
        }
        Moment::Pile(tries) => endings(tries)
            .map(|at_pile| Plan { at_pile, ..small() })
            .collect(),
        Moment::Name(tries) => endings(tries)
            .map(|at_name| Plan { at_name, ..small() })
            .collect(),
        Moment::Move { game, count, tries } => {
            let on = |pile: u64, tries| Plan {
                at_moves: vec![tries],
                ..Plan::new(pile, game.player(), &[*count])
            };
            let pile = game.pile().count();
            // What a wrong move does may depend on the move before it.
            let second = |tries| Plan {
                at_moves: vec![Vec::new(), tries],
                ..Plan::new(9, John, &[1])
            };
            let each = |tries: Vec<Try>| {
                [
                    on(pile.min(5), tries.clone()),
                    on(pile.min(13), tries.clone()),
                    second(tries),
                ]
            };
            endings(tries).flat_map(each).collect()
        }
    };
    plans.dedup();
    if check == BOT_LEGAL || check == BOT_WINS {
        plans = vec![plans; TRIES].concat();
    }
    plans
}

/// The last try alone, then with the one before it, then all.
fn endings(tries: &[Try]) -> impl Iterator<Item = Vec<Try>> {
    [1, 2, tries.len()]
        .map(|count| tries[tries.len().saturating_sub(count)..].to_vec())
        .into_iter()
}

/// `plan` with the tries at one question only, and the check that they belong to.
pub fn suspects(plan: &Plan) -> Vec<(CheckRef, Plan)> {
    let lenient = plan
        .at_moves
        .iter()
        .flatten()
        .all(|attempt| attempt.is_lenient());
    let each = [
        (
            WRONG_PILE,
            Plan {
                at_pile: plan.at_pile.clone(),
                ..plan.clean()
            },
        ),
        (
            WRONG_NAME,
            Plan {
                at_name: plan.at_name.clone(),
                ..plan.clean()
            },
        ),
        (
            if lenient { WRONG_MOVE } else { RETRY },
            Plan {
                at_moves: plan.at_moves.clone(),
                ..plan.clean()
            },
        ),
    ];
    each.into_iter()
        .filter(|(_, plan)| plan.has_tries())
        .collect()
}

/// Plans that are one step simpler than `plan`, the boldest step first.
pub fn simpler(plan: &Plan) -> Vec<Plan> {
    let shorter = |tries: &[Try]| -> Vec<Vec<Try>> {
        let without = |index: usize| [&tries[..index], &tries[index + 1..]].concat();
        match tries {
            [] | [Try::Wrong(_) | Try::TooMany] => Vec::new(),
            [_] => vec![vec![Try::Wrong("a")]],
            _ => [tries[..1].to_vec()]
                .into_iter()
                .chain((0..tries.len()).map(without))
                .collect(),
        }
    };
    let mut plans: Vec<Plan> = [2, 5, 13]
        .into_iter()
        .filter(|pile| *pile < plan.pile)
        .map(|pile| Plan {
            pile,
            ..plan.clone()
        })
        .collect();
    plans.extend(shorter(&plan.at_pile).into_iter().map(|at_pile| Plan {
        at_pile,
        ..plan.clone()
    }));
    plans.extend(shorter(&plan.at_name).into_iter().map(|at_name| Plan {
        at_name,
        ..plan.clone()
    }));
    let at_moves: Vec<Vec<Vec<Try>>> = match &plan.at_moves[..] {
        [tries] => shorter(tries)
            .into_iter()
            .map(|tries| vec![tries])
            .collect(),
        turns => turns.iter().map(|tries| vec![tries.clone()]).collect(),
    };
    plans.extend(at_moves.into_iter().map(|at_moves| Plan {
        at_moves,
        ..plan.clone()
    }));
    plans
}
