//! A variation of an example, and the solution's run of it.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Result;
use check_util::parallel;

use super::fair::Shown;
use crate::recording::{Plan, Recording};
use crate::solution::Solution;

/// The most runs for one way of varying.
const MAX_RUNS: usize = 120;

/// How much a test is worth for one reason, and that reason. No two tests are chosen for the same text.
/// After a tab, the text only tells it from others.
pub type Merit = (u32, String);

#[derive(Clone)]
pub struct Variation {
    pub example: usize,
    pub plan: Plan,
    pub merits: Vec<Merit>,
    /// It goes beyond the examples, and so is fair only if the handout has a line for just that.
    pub is_far: bool,
    /// One step further, the output is of another kind.
    pub is_at_a_change: bool,
    /// The role of the number that is another, if there is only one.
    pub role: Option<String>,
    /// Which of the example's answers it has, if not just those.
    pub order: Option<Vec<usize>>,
}

#[derive(Clone)]
pub struct Trial {
    pub variation: Variation,
    pub run: Recording,
    /// Each of its answers met the question that it was made for.
    pub asks_the_same: bool,
}

pub struct Trials<'a> {
    pub examples: &'a [&'a Recording],
    pub solution: &'a Solution,
    pub shown: Shown<'a>,
    pub progress: &'a (dyn Fn(&str) + Sync),
    /// Those so far, by their plans. Many ways of varying lead to the same.
    pub runs: Mutex<HashMap<String, Recording>>,
}

impl Variation {
    pub fn new(example: usize, plan: Plan, merits: Vec<Merit>) -> Self {
        Self {
            example,
            plan,
            merits,
            is_far: false,
            is_at_a_change: false,
            role: None,
            order: None,
        }
    }
}

impl Trials<'_> {
    pub fn run(&self, variation: Variation) -> Result<Trial> {
        let plan = format!("{:?}", variation.plan);
        let known = self
            .runs
            .lock()
            .expect("no holder panics")
            .get(&plan)
            .cloned();
        let run = match known {
            Some(run) => run,
            None => {
                (self.progress)(&variation.plan.describe());
                self.solution.record(&variation.plan)?
            }
        };
        self.runs
            .lock()
            .expect("no holder panics")
            .insert(plan, run.clone());
        let example = self.examples[variation.example];
        let asks_the_same = run.failure.is_none()
            && !self.solution.names_itself(&run)
            && self
                .shown
                .asks_the_same(&run, example, variation.order.as_deref());
        Ok(Trial {
            variation,
            run,
            asks_the_same,
        })
    }

    /// One for each variation. A run that hangs takes long, so those after it get none.
    pub fn run_all(&self, variations: &[Option<Variation>]) -> Result<Vec<Option<Trial>>> {
        let run =
            |variation: &Option<Variation>| variation.clone().map(|it| self.run(it)).transpose();
        let is_last = |result: &Result<Option<Trial>>| match result {
            Ok(trial) => trial.as_ref().is_some_and(|it| it.run.state.is_hang()),
            Err(_) => true,
        };
        let due = &variations[..variations.len().min(MAX_RUNS)];
        parallel::map_until(due, parallel::cores() + 1, run, is_last)
            .into_iter()
            .collect()
    }
}
