//! The judge against right programs with switches for each habit and each fault.
//!
//! They are written without `pencil-core`, so that they share no mistake with the referee.

mod coins;
mod last_pencil;
mod nim;
mod pencils;
mod reports;
mod variants;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::Ordering;

use super::{Spec, Target};
use crate::conversation::scripted::Scripted;
use crate::conversation::{Exit, LimitExceeded, State};
use crate::exercise::Exercise;
use crate::findings::{Check, Findings, Status, Verdict};
use crate::program::Language;
use crate::report::text;

/// A pupil's program stops when it runs out of answers, or ends.
type Run<T = ()> = Result<T, State>;

const ENDED: State = State::Ended(Exit::Code(0));
const HANG: State = State::Stopped(LimitExceeded::Loop(std::time::Duration::from_secs(4)));

const NONSENSE: &str = "nonsense";
const NAMES: [&str; 11] = [
    "Human", "Computer", "John", "Jack", "Ann", "Anna", "Robo", "Zelda", "Quinn", "Yusuf", "Xenia",
];

/// The same made-up word for the same word and seed, with a capital where it has one.
fn nonsense(word: &str, seed: usize) -> String {
    let mut hasher = DefaultHasher::new();
    (word.to_lowercase(), seed).hash(&mut hasher);
    let letter = |(place, byte): (usize, u8)| {
        let letters: &[u8] = if place % 2 == 0 {
            b"bfgklmprvz"
        } else {
            b"aeiou"
        };
        let letter = char::from(letters[usize::from(byte) % letters.len()]);
        if place == 0 && word.starts_with(char::is_uppercase) {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    };
    hasher
        .finish()
        .to_le_bytes()
        .into_iter()
        .take(7)
        .enumerate()
        .map(letter)
        .collect()
}

struct Pupil<'a> {
    switches: &'a [&'a str],
    answers: std::slice::Iter<'a, Vec<u8>>,
    output: String,
    dice: u64,
    /// Its bot no longer looks for a winning move.
    has_given_up: bool,
}

impl Pupil<'_> {
    fn on(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    /// Under the switch "nonsense", every word but the players' names is replaced.
    fn say(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        if self.answers.len() > 0 || !self.on(NONSENSE) {
            return self.say_as_it_is(line);
        }
        let words = crate::pattern::regex!(r"\pL+").replace_all(line, |word: &regex::Captures| {
            let is_name = NAMES.iter().any(|name| name.eq_ignore_ascii_case(&word[0]));
            if is_name {
                word[0].to_owned()
            } else {
                nonsense(&word[0], self.switches.len())
            }
        });
        self.say_as_it_is(words);
    }

    /// Only what follows the last answer is kept.
    fn say_as_it_is(&mut self, line: impl AsRef<str>) {
        if self.answers.len() > 0 {
            return;
        }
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
        while let Some(answer) = self.answers.next() {
            if !(answer.is_empty() && self.on("skips empty lines")) {
                return Ok(String::from_utf8_lossy(answer).into());
            } else if self.answers.len() == 0 {
                return Err(State::Waiting);
            }
        }
        if self.on("same line") {
            let line_ends = self.output.len() - self.output.trim_end_matches('\n').len();
            self.output
                .replace_range(self.output.len() - line_ends.., &" ".repeat(line_ends));
        }
        if self.on("prompt sign") {
            self.output += "> ";
        } else if self.on("one prompt for all") {
            self.output += "\nInput: ";
        }
        Err(State::Waiting)
    }

    fn pause(&mut self, prompt: &str) -> Run {
        self.say(if self.on("one line for all pauses") {
            "Press Enter"
        } else {
            prompt
        });
        self.answers.next().map(drop).ok_or(State::Waiting)
    }

    fn crash<T>(&mut self) -> Run<T> {
        self.output +=
            "Traceback (most recent call last):\n  File \"game.py\", line 7\nValueError: oh\n";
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
    judge_by(&Spec::of(exercise), switches, program)
}

fn judge_by(
    spec: &Spec,
    switches: &[&str],
    program: impl Fn(&mut Pupil) -> Run + Sync,
) -> (Findings, u64) {
    let scripted = Scripted::new(|run, answers: &[Vec<u8>]| {
        let mut pupil = Pupil {
            switches,
            answers: answers.iter(),
            output: String::new(),
            dice: run,
            has_given_up: false,
        };
        let state = program(&mut pupil).err().unwrap_or(ENDED);
        (pupil.output.into(), state)
    });
    let languages = [
        ("Java", Language::Java),
        ("Rust", Language::Rust),
        ("Python", Language::Python),
    ];
    let language = languages
        .into_iter()
        .find(|(name, _)| switches.contains(name))
        .map(|(_, language)| language);
    let target = Target {
        program: &scripted,
        language,
        is_adapted: false,
    };
    let findings = super::judge(spec, target, 1).unwrap();
    (findings, scripted.runs.load(Ordering::Relaxed))
}

fn report(findings: &Findings) -> String {
    text::plain(&text::render(findings))
}

/// The ids of the checks that failed, and of those that are unsure with a `?`, or did not run
/// with a `-`.
fn lost(findings: &Findings) -> String {
    let id = |check: &Check| match check.status {
        Status::Passed => None,
        Status::Failed(_) => Some(check.id.clone()),
        Status::Unsure(_) | Status::Manual => Some(format!("{}?", check.id)),
        Status::NotRun(_) => Some(format!("-{}", check.id)),
    };
    findings
        .checks
        .iter()
        .filter_map(id)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each habit passes, and each fault loses exactly the checks listed with it: alone, under the
/// habits of `together`, and under every `share`th single habit. A habit is left out where it
/// `clashes` with the fault: it hides it, or makes it another.
fn assert_table(
    together: &[&str],
    others: &[&str],
    faults: &[(&str, &str)],
    clashes: &[(&str, &str)],
    share: usize,
    judge: impl Fn(&[&str]) -> Findings + Sync,
) {
    let mut cases: Vec<(Vec<&str>, &str)> = Vec::new();
    for (row, (fault, checks)) in [("", "")].iter().chain(faults).enumerate() {
        let habits = together.iter().chain(others).enumerate();
        let habits = habits.filter(|(column, _)| row == 0 || (row + column) % share == 0);
        let sets = habits
            .map(|(_, habit)| vec![*habit])
            .chain([Vec::new(), together.to_vec()]);
        for mut switches in sets {
            switches.retain(|habit| !clashes.contains(&(habit, fault)));
            switches.push(fault);
            cases.push((switches, checks));
        }
    }
    let complaint = |(switches, checks): &(Vec<&str>, &str)| {
        let findings = judge(switches);
        let lost = lost(&findings);
        (lost != *checks).then(|| {
            format!(
                "{switches:?} loses {lost:?}, not {checks:?}:\n{}",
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
