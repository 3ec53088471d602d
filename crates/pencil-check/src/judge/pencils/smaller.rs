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
                    if game.take(count).is_ok() && !game.is_over() {
                        plans.push(Plan::new(game.pile().count(), game.player(), &[]));
                    }
                    plans.push(before);
                }
                _ => plans.push(plan.clean()),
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
            endings(tries)
                .flat_map(|tries| [on(pile.min(5), tries.clone()), on(pile.min(13), tries)])
                .collect()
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

/// `plan` with the tries at one question only, and the check that they belong to. Single
/// tries come before whole series.
pub fn suspects(plan: &Plan) -> Vec<(CheckRef, Plan)> {
    let mut suspects = Vec::new();
    for most in [1, usize::MAX] {
        let first = |tries: &[Try]| tries.iter().take(most).copied().collect::<Vec<Try>>();
        let at_moves: Vec<_> = plan
            .at_moves
            .iter()
            .take(most)
            .map(|tries| first(tries))
            .collect();
        let lenient = at_moves
            .iter()
            .flatten()
            .all(|attempt| attempt.is_lenient());
        let each = [
            (
                WRONG_PILE,
                Plan {
                    at_pile: first(&plan.at_pile),
                    ..plan.clean()
                },
            ),
            (
                WRONG_NAME,
                Plan {
                    at_name: first(&plan.at_name),
                    ..plan.clean()
                },
            ),
            (
                if lenient { WRONG_MOVE } else { RETRY },
                Plan {
                    at_moves,
                    ..plan.clean()
                },
            ),
        ];
        for suspect in each {
            if suspect.1.has_tries() && !suspects.contains(&suspect) {
                suspects.push(suspect);
            }
        }
    }
    suspects
}
