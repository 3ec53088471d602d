//! The judge as a [`Checker`].

use anyhow::Result;
use check_languages::Adapter;
use check_model::conversation::{Launch, Timing};
use check_model::findings::{Check, Findings, Method};
use check_model::{Checker, Definition, Needs, SourceFacts, Task};

use crate::exercise::Exercise;
use crate::nim_functions::NimFunctions;
use crate::runner::Runner;
use crate::score::Score;
use crate::spec::Spec;
use crate::topic::Topic;
use crate::wording::Wording;
use crate::{coin_class, coin_judge, handout, simple, take_away};

pub struct Judge(pub Spec);

impl Checker for Judge {
    fn checks(&self) -> Vec<Check> {
        let rows = self.0.checks.iter();
        rows.map(|row| Check::not_run(row.id, &self.0.title(row), row.points.into()))
            .collect()
    }

    fn check(
        &self,
        program: &dyn Launch,
        source: &dyn SourceFacts,
        threads: usize,
    ) -> Result<Findings> {
        let spec = &self.0;
        let calls = source.calls_that_run_it();
        let class = coin_class::ClassAsProgram { program, calls };
        let mut runner = Runner::new(if calls.is_empty() { program } else { &class }, threads);
        let mut score = Score::new(Wording::new(spec, source));
        if spec.has(Topic::Outcome) {
            coin_judge::judge(program, calls, &mut runner, &mut score)?;
        } else if spec.has(Topic::AsksPile) {
            take_away::judge(spec, &mut runner, &mut score)?;
        } else {
            simple::judge(spec, &mut runner, &mut score)?;
        }
        Ok(score.fill(Findings {
            used_fallback: runner.timing != Timing::Seen,
            vocabulary: runner.vocabulary(),
            ..Findings::new(Method::Judge, spec.exercise.name(), self.checks())
        }))
    }

    fn define<'a>(&'a self, definition: &mut Definition<'a>) {
        definition.exercise = Some(self.0.exercise.name());
        definition.variant = Some(self.0.variant());
        let endings = self.0.endings.iter();
        definition
            .endings
            .extend(endings.map(|(says, phrase)| (says.key(), &**phrase)));
    }

    fn need(&self, needs: &mut Needs) {
        needs.main_program = true;
        needs.functions.extend(
            self.0
                .has(Topic::Player2)
                .then(|| coin_judge::PLAYER_2.into()),
        );
    }

    fn task(&self) -> Option<Task> {
        Some(handout::task(&self.0))
    }
}

impl Judge {
    /// The checker of the functions that its exercise asks for, if it asks for any.
    pub fn functions(&self) -> Option<NimFunctions> {
        let max_take = self.0.rules.max_take();
        (self.0.exercise == Exercise::Nim).then_some(NimFunctions { max_take })
    }
}

/// What makes a program of a solution that is only a class.
pub fn adapter(exercise: Exercise) -> Option<Adapter> {
    (exercise == Exercise::CoinGame).then_some(coin_class::adapt)
}
