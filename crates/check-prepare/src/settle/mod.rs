//! Lets the solution settle which of a handout's samples are examples, and how each is to be read.
//!
//! A sample is a whole `screen`, is `piped`, or has `calls`. Each of those makes an `attempt`, in which
//! a `place` moves through the sample as the solution runs. `settled` draws the conclusion.

mod attempt;
mod calls;
mod piped;
mod place;
mod screen;
mod settled;

use anyhow::{Result, anyhow};
use attempt::{Attempt, with_chance};
use check_transcripts::free_prompts::Step;
use check_transcripts::transcript::{self, Outcome, Then};
use check_util::encoding;
use lazy_regex::regex;
use place::Place;
use settled::is_like_a_run;
pub use settled::{Example, Mismatch, Settled};

use crate::handout::{Excerpt, Input, Sample, Shown, ShownCall};
use crate::recording::Plan;
use crate::solution::Solution;

impl Settled {
    pub fn add(&mut self, solution: &Solution, sample: &Sample) -> Result<()> {
        match &sample.shown {
            Shown::Nothing(why) => self.left_out.push((sample.line, (*why).into())),
            Shown::Screen(excerpt) => self.add_screens(solution, sample, excerpt, false)?,
            Shown::Prose(excerpt) => self.add_screens(solution, sample, excerpt, true)?,
            Shown::InputAndOutput(input, output) => {
                self.add_pair(solution, sample, input, output)?
            }
            Shown::Labelled { pairs, screens } => {
                let prints_labels =
                    regex!(r#"(?i)["'](?:input|output|result):"#).is_match(&solution.source.text);
                for sample in if prints_labels { screens } else { pairs } {
                    self.add(solution, sample)?;
                }
            }
            Shown::Calls(shown) => self.add_calls(solution, sample, shown)?,
            Shown::Transcript(text) => self.add_transcript(solution, sample, text)?,
        }
        Ok(())
    }

    fn add_pair(
        &mut self,
        solution: &Solution,
        sample: &Sample,
        input: &Input,
        output: &Excerpt,
    ) -> Result<()> {
        let input = match input {
            Input::Text(text) => text.clone(),
            Input::File(name) => {
                let file = solution
                    .files
                    .iter()
                    .find(|it| Ok(&it.0) == transcript::path_below(name).as_ref());
                let Some((_, Some(bytes))) = file else {
                    self.left_out.push((
                        sample.line,
                        format!("there is no {name} beside the solution"),
                    ));
                    return Ok(());
                };
                encoding::decode(bytes).0
            }
        };
        let plan = |draws: &[_]| Plan {
            arguments: sample.arguments.clone(),
            draws: draws.into(),
            ..Plan::default()
        };
        let both = Excerpt {
            line: sample.line,
            text: format!("{}\n{}", input.trim_end(), output.text),
        };
        let mut attempt = with_chance(solution, &both.text, &|draws| {
            piped::read(solution, &plan(draws), &input, output)
        })?;
        // What a handout calls the input may have the prompts in it, and so may the output have the answers.
        for screen in [&both, output] {
            let is_doubtful = attempt.result.is_err() || attempt.has_own_prompts;
            if is_doubtful && !attempt.recording.state.is_stopped() {
                let other = screen::read(solution, &plan(&[]), &Place::start(screen), false)?;
                if other.result.as_ref().is_ok_and(Place::is_at_end)
                    && !other.has_own_prompts
                    && other
                        .recording
                        .plan
                        .texts()
                        .iter()
                        .all(|it| input.contains(it))
                    && other
                        .recording
                        .plan
                        .script
                        .iter()
                        .any(|it| matches!(it, Then::Type(_)))
                {
                    attempt = other;
                }
            }
        }
        self.conclude(solution, sample, sample.line, attempt, true);
        Ok(())
    }

    /// One block may show several runs.
    fn add_screens(
        &mut self,
        solution: &Solution,
        sample: &Sample,
        excerpt: &Excerpt,
        is_prose: bool,
    ) -> Result<()> {
        let (mut from, mut line) = (Place::start(excerpt), sample.line);
        let is_anywhere = is_prose && sample.program.is_none();
        let mut before: Option<Attempt> = None;
        loop {
            let plan = |draws: &[_]| Plan {
                arguments: sample.arguments.clone(),
                draws: draws.into(),
                ..Plan::default()
            };
            let read = |draws: &[_]| screen::read(solution, &plan(draws), &from, is_anywhere);
            let mut attempt = read(&[])?;
            // Prose of which nothing agrees is not worth a search.
            if attempt
                .result
                .as_ref()
                .is_err_and(|it| it.agreed > 0 || !is_anywhere)
                && !attempt.recording.plan.draws.is_empty()
            {
                attempt = with_chance(solution, from.rest, &read)?;
            }
            if let Some(mut before) = before.take() {
                // What follows a run is another, or else the solution has ended too soon.
                if attempt
                    .result
                    .as_ref()
                    .is_err_and(|it| !is_like_a_run(it, solution))
                    && !is_prose
                {
                    before.result = Err(from.difference("ends".into()));
                    self.conclude(solution, sample, line, before, true);
                    return Ok(());
                }
                self.conclude(solution, sample, line, before, false);
                line = from.line;
            }
            let Ok(after) = &attempt.result else {
                if !is_anywhere {
                    self.conclude(solution, sample, line, attempt, false);
                }
                return Ok(());
            };
            if is_anywhere {
                line = line.max(after.first_line);
            }
            from = after.clone();
            from.skip_blanks();
            (from.agreed, from.is_after_an_answer) = (0, false);
            let is_over = from
                .rest
                .lines()
                .all(|it| it.trim().is_empty() || screen::is_beside_a_run(it));
            if is_over || (is_prose && !is_anywhere) {
                self.conclude(solution, sample, line, attempt, false);
                return Ok(());
            }
            before = Some(attempt);
        }
    }

    fn add_calls(
        &mut self,
        solution: &Solution,
        sample: &Sample,
        shown: &[ShownCall],
    ) -> Result<()> {
        let (mut calls, mut has_gap) = (Vec::new(), false);
        for ShownCall { line, call, result } in shown {
            let why = match call {
                Err(why) => why.clone(),
                Ok(call)
                    if call
                        .request
                        .called()
                        .is_some_and(|name| !solution.source.defines(name)) =>
                {
                    format!("`{}` calls nothing in the solution", call.text)
                }
                Ok(call) if has_gap && !call.request.variables().is_empty() => {
                    format!("`{}` may depend on a line that is left out", call.text)
                }
                Ok(call) => {
                    calls.push((call, result));
                    continue;
                }
            };
            has_gap = true;
            self.left_out.push((*line, why));
        }
        if calls.iter().any(|it| it.0.request.called().is_some()) {
            let results = String::from_iter(calls.iter().flat_map(|it| [&it.1.text, "\n"]));
            let attempt = with_chance(solution, &results, &|draws| {
                calls::read(
                    solution,
                    &Plan {
                        draws: draws.into(),
                        ..Plan::default()
                    },
                    &calls,
                )
            })?;
            self.conclude(solution, sample, sample.line, attempt, true);
        }
        Ok(())
    }

    /// It is compared later, by the checker itself.
    fn add_transcript(&mut self, solution: &Solution, sample: &Sample, text: &str) -> Result<()> {
        let read = transcript::read(text.as_bytes(), false);
        let read =
            read.map_err(|it| anyhow!("line {}: {}", sample.line + it.line - 1, it.reason))?;
        let conditions = &read.conditions;
        let mut plan = Plan {
            arguments: conditions.arguments.clone(),
            draws: conditions.draws.clone(),
            ..Plan::default()
        };
        if let Some(input) = &conditions.input {
            let lines = input
                .split_inclusive(|it| *it == b'\n')
                .map(|it| Then::Type(it.trim_ascii_end().into()));
            (plan.script, plan.is_piped) = (lines.chain([Then::EndInput]).collect(), true);
        }
        let mut cursor = read.start();
        loop {
            match (Step::read(&mut cursor).then.0, plan.script.last_mut()) {
                (Then::End | Then::Wait, _) => break,
                (Then::Outcome(Outcome::Returns(_)), Some(Then::Call(call))) => {
                    call.request.wants_value = true
                }
                (Then::Outcome(_), _) => {}
                (Then::Call(mut call), _) => {
                    call.request.wants_value = false;
                    plan.script.push(Then::Call(call));
                }
                (then, _) => plan.script.push(then),
            }
        }
        let recording = solution.record(&plan)?;
        self.examples.push(Example {
            line: sample.line,
            recording,
            as_written: Some(text.into()),
            has_other_spaces: false,
            has_own_prompts: false,
        });
        Ok(())
    }
}
