//! The judge against right programs with switches for each habit and each fault.
//!
//! They are written without `pencil-core`, so that they share no mistake with the referee.

mod coins;
mod nim;
mod pencils;

use std::sync::atomic::Ordering;

use crate::conversation::scripted::Scripted;
use crate::conversation::{Accident, Exit, State};
use crate::exercise::Exercise;
use crate::findings::{Findings, Verdict};
use crate::report::text;

/// A pupil's program stops when it runs out of answers, or ends.
type Run<T = ()> = Result<T, State>;

const ENDED: State = State::Ended(Exit::Code(0));
const HANG: State = State::Stopped(Accident::Loop(std::time::Duration::from_secs(4)));

struct Pupil<'a> {
    switches: &'a [&'a str],
    answers: std::slice::Iter<'a, Vec<u8>>,
    output: String,
    dice: u64,
}

impl Pupil<'_> {
    fn on(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    fn say(&mut self, line: impl AsRef<str>) {
        let end = if self.on("blank lines") {
            "  \n\n"
        } else {
            "\n"
        };
        let (open, close) = if self.on("colours") {
            ("\x1b[32m", "\x1b[0m")
        } else {
            ("", "")
        };
        self.output += &format!("{open}{}{close}{end}", line.as_ref());
    }

    fn read(&mut self) -> Run<String> {
        if self.on("same line") {
            let line_ends = self.output.len() - self.output.trim_end_matches('\n').len();
            self.output
                .replace_range(self.output.len() - line_ends.., &" ".repeat(line_ends));
        }
        if self.on("prompt sign") {
            self.output += "> ";
        }
        loop {
            let answer = String::from_utf8_lossy(self.answers.next().ok_or(State::Waiting)?);
            if !(answer.is_empty() && self.on("skips empty lines")) {
                return Ok(answer.into());
            }
        }
    }

    fn crash<T>(&mut self) -> Run<T> {
        self.output += "Traceback (most recent call last):\n  File \"game.py\"\nValueError: oh\n";
        Err(State::Ended(Exit::Code(1)))
    }

    /// From 1 to `sides`: the same within a run, and different between runs.
    fn roll(&mut self, sides: u64) -> i64 {
        self.dice = self
            .dice
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        ((self.dice >> 33) % sides + 1) as i64
    }
}

/// The findings, and how many runs they took.
fn judge(
    exercise: Exercise,
    switches: &[&str],
    program: impl Fn(&mut Pupil) -> Run + Sync,
) -> (Findings, u64) {
    let scripted = Scripted::new(|run, answers: &[Vec<u8>]| {
        let mut pupil = Pupil {
            switches,
            answers: answers.iter(),
            output: String::new(),
            dice: run,
        };
        let state = program(&mut pupil).err().unwrap_or(ENDED);
        (pupil.output.into(), state)
    });
    let findings = super::judge(exercise, &scripted, 1).unwrap();
    (findings, scripted.runs.load(Ordering::Relaxed))
}

fn report(findings: &Findings) -> String {
    text::plain(&text::render(findings))
}

/// Every habit passes, alone and with all others. Every fault fails exactly the checks
/// listed with it, alone and under each habit.
fn assert_table(
    habits: &[&str],
    faults: &[(&str, &str)],
    judge: impl Fn(&[&str]) -> Findings + Sync,
) {
    let mut sets: Vec<Vec<&str>> = habits.iter().map(|habit| vec![*habit]).collect();
    sets.extend([Vec::new(), habits.to_vec()]);
    let faults = faults.iter().chain(&[("", "")]);
    let cases: Vec<_> = faults
        .flat_map(|fault| sets.iter().map(move |habits| (fault, habits)))
        .collect();
    let complaint = |((fault, checks), habits): &(&(&str, &str), &Vec<&str>)| {
        let findings = judge(&[&habits[..], &[fault]].concat());
        let failed: Vec<&str> = findings.faults().map(|(check, _)| &*check.id).collect();
        let verdict = if checks.is_empty() {
            Verdict::Pass
        } else {
            Verdict::Fail
        };
        let is_right = failed.join(" ") == *checks && findings.verdict() == verdict;
        (!is_right).then(|| {
            format!(
                "{fault:?} under {habits:?} should fail {checks:?}:\n{}",
                report(&findings)
            )
        })
    };
    let wrong = crate::parallel::map_until(&cases, crate::parallel::cores(), complaint, |_| false);
    let wrong: Vec<String> = wrong.into_iter().flatten().collect();
    let titles: Vec<&str> = wrong
        .iter()
        .filter_map(|text| text.lines().next())
        .collect();
    assert!(wrong.is_empty(), "{}\n\n{}", titles.join("\n"), wrong[0]);
}
