//! Lets the solution settle which of a handout's samples are examples, and how each is to be read.
//!
//! A sample is a whole `screen`, is `piped`, or has `calls`. Each of those makes an `attempt`, in which
//! a `place` moves through the sample as the solution runs.

mod attempt;
mod calls;
mod piped;
mod place;
mod screen;

use anyhow::{Result, anyhow};
use attempt::{Attempt, with_chance};
use check_transcripts::free_prompts::Step;
use check_transcripts::transcript::{self, Outcome, Then};
use lazy_regex::regex;
pub use place::Difference;
use place::Place;

use crate::handout::{Excerpt, Sample, Shown, ShownCall};
use crate::recording::{Plan, Recording};
use crate::solution::Solution;

pub struct Example {
    pub line: usize,
    pub recording: Recording,
    /// Its transcript, if the handout has that.
    pub as_written: Option<String>,
    pub has_other_spaces: bool,
    pub has_own_prompts: bool,
}

/// A sample that the solution does not reproduce.
pub struct Mismatch {
    pub line: usize,
    pub program: Option<String>,
    pub difference: Difference,
    pub recording: Recording,
    /// It is plainly a run of this solution, so one of the two is wrong.
    pub is_disagreement: bool,
}

#[derive(Default)]
pub struct Settled {
    pub examples: Vec<Example>,
    pub mismatches: Vec<Mismatch>,
    /// Each with its line.
    pub left_out: Vec<(usize, String)>,
    /// Those that the commands of the examples start.
    programs: Vec<String>,
}

impl Settled {
    pub fn add(&mut self, solution: &Solution, sample: &Sample) -> Result<()> {
        let plan = Plan {
            arguments: sample.arguments.clone(),
            ..Plan::default()
        };
        let with = |draws: &[_]| Plan {
            draws: draws.into(),
            ..plan.clone()
        };
        match &sample.shown {
            Shown::Nothing(why) => self.left_out.push((sample.line, (*why).into())),
            Shown::Screen(excerpt) => self.add_screens(solution, sample, excerpt, false)?,
            Shown::Prose(excerpt) => self.add_screens(solution, sample, excerpt, true)?,
            Shown::InputAndOutput(input, output) => {
                let all = format!("{input}\n{}", output.text);
                let attempt = with_chance(solution, &all, &|draws| {
                    piped::read(solution, &with(draws), input, output)
                })?;
                self.conclude(solution, sample, sample.line, attempt, true);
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

    /// `is_a_run` says that the sample's form leaves no doubt of that.
    fn conclude(
        &mut self,
        solution: &Solution,
        sample: &Sample,
        line: usize,
        attempt: Attempt,
        is_a_run: bool,
    ) {
        let Attempt {
            mut recording,
            result,
            has_own_prompts,
        } = attempt;
        if solution.names_itself(&recording) {
            return self.left_out.push((
                line,
                "the solution prints its own file's name, and a student's has another".into(),
            ));
        }
        let difference = match result {
            Err(difference) => difference,
            Ok(place) => {
                // With nothing between its answers, a program may as well read them all at once.
                let mut reads = recording.steps.iter().filter(|it| it.1.reads()).peekable();
                if reads.peek().is_some()
                    && reads.all(|it| it.0.is_empty() && it.1 != Then::Wait)
                    && !recording.plan.has_calls()
                {
                    recording.plan.is_piped = true;
                }
                self.programs.extend(sample.program.clone());
                match self.examples.iter().find(|it| it.recording == recording) {
                    Some(same) => self.left_out.push((
                        line,
                        format!("it repeats the example at line {}", same.line),
                    )),
                    None => self.examples.push(Example {
                        line,
                        recording,
                        as_written: None,
                        has_other_spaces: place.has_other_spaces,
                        has_own_prompts,
                    }),
                }
                return;
            }
        };
        let texts = recording
            .plan
            .texts()
            .into_iter()
            .filter(|_| !recording.plan.has_calls());
        if let Some(pattern) = texts
            .chain(difference.shown.clone())
            .find(|it| screen::is_a_pattern(it) && !screen::is_a_pattern(&difference.printed))
        {
            return self.left_out.push((
                line,
                format!("it shows a pattern, and no real run: {}", pattern.trim()),
            ));
        }
        let is_other_program = sample.program.is_some();
        let is_disagreement = is_a_run
            || (!is_other_program
                && difference.shown.is_some()
                && is_like_a_run(&difference, solution));
        self.mismatches.push(Mismatch {
            line,
            program: sample.program.clone(),
            difference,
            recording,
            is_disagreement,
        });
    }

    /// Each sample that is no example, with its line and the reason.
    pub fn not_taken(&self) -> Vec<(usize, String)> {
        let why = |it: &Mismatch| {
            (
                it.line,
                format!(
                    "it is no whole run of the solution, which here {}",
                    it.difference.done
                ),
            )
        };
        self.left_out
            .iter()
            .cloned()
            .chain(self.mismatches.iter().map(why))
            .collect()
    }

    /// The first place at which the handout and the solution cannot both be right.
    pub fn disagreement(&self) -> Option<&Mismatch> {
        let is_ours = |it: &Mismatch| {
            it.difference.shown.is_some()
                && it
                    .program
                    .as_ref()
                    .is_some_and(|it| self.programs.contains(it))
        };
        self.mismatches
            .iter()
            .find(|it| it.is_disagreement || is_ours(it))
    }
}

/// Whether enough agrees, before the difference or in it, for a block to be a run of the solution.
fn is_like_a_run(difference: &Difference, solution: &Solution) -> bool {
    let masked = |text: &str| {
        regex!(r"[\d.]+")
            .replace_all(text.trim(), "0")
            .to_lowercase()
    };
    let (shown, printed) = (
        masked(difference.shown.as_deref().unwrap_or("")),
        masked(&difference.printed),
    );
    let words = Vec::from_iter(regex!(r"\pL{2,}").find_iter(&shown).map(|it| it.as_str()));
    let is_its_own_line = difference.is_after_an_answer
        && !words.is_empty()
        && words.iter().all(|it| solution.source.quotes(it));
    // The handout's line may have an answer at its end.
    let shown: String = shown
        .chars()
        .take(printed.chars().count().min(200) + 3)
        .collect();
    difference.agreed >= if difference.is_after_an_answer { 4 } else { 12 }
        || is_its_own_line
        || (!printed.is_empty()
            && printed.len() < 400
            && strsim::normalized_levenshtein(&shown, &printed) >= 0.7)
}
