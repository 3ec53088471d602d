//! What an attempt shows: that a sample is an example, that it is none, or that one of the two is wrong.

use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::attempt::Attempt;
use super::place::Difference;
use super::screen;
use crate::handout::Sample;
use crate::recording::Recording;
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
    /// `is_a_run` says that the sample's form leaves no doubt of that.
    pub(super) fn conclude(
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

    /// Takes back that the samples at these lines are no examples.
    pub fn forget(&mut self, is_taken: impl Fn(usize) -> bool) {
        self.mismatches.retain(|it| !is_taken(it.line));
        self.left_out.retain(|it| !is_taken(it.0));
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
pub fn is_like_a_run(difference: &Difference, solution: &Solution) -> bool {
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
