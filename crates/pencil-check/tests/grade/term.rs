//! Random terms, played against a small model of the rules that keep marks and work right.
//!
//! The model follows each student alone. A run that is killed may have got any distance with them,
//! so the model keeps every state that is possible, and the next whole run must agree with one.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const STUDENTS: [&str; 3] = ["aa", "bb", "cc"];

/// The columns that take points. The score is out of the total.
const COLUMNS: [&str; 2] = ["score", "lab.md: One"];

#[derive(Debug, Clone)]
enum Step {
    /// A new download, with a version of their program for some students.
    HandIn([Option<u8>; 3]),
    /// Grades one of the downloads so far, counting back from the newest. It may be killed after so
    /// many hundredths of the time that the last whole run took.
    Grade {
        back: usize,
        is_forced: bool,
        killed_at: Option<u32>,
    },
    /// Types so many quarters of its maximum into a cell, or empties it.
    Mark {
        student: usize,
        column: usize,
        quarters: Option<u8>,
    },
    Comment(usize),
    EmptyEarlier(usize),
    /// The total, and the points of the one example. As powers of two, they leave nothing to round.
    Points([u8; 2]),
    /// `--update` and then `--force`, with a handout that shares nothing with this one.
    NextLab,
}

/// Some steps that belong together.
fn steps() -> impl Strategy<Value = Vec<Step>> {
    let grade = |back| {
        let killed_at = prop::option::weighted(0.3, 20..110_u32);
        (back, prop::bool::weighted(0.15), killed_at).prop_map(|(back, is_forced, killed_at)| {
            Step::Grade {
                back,
                is_forced,
                killed_at,
            }
        })
    };
    let hand_in = || {
        let versions = prop::array::uniform3(prop::option::of(0..4_u8));
        versions
            .prop_filter("someone hands in", |it| *it != [None; 3])
            .prop_map(Step::HandIn)
    };
    let mark = (
        0..3_usize,
        0..2_usize,
        prop::option::weighted(0.8, 0..=4_u8),
    );
    prop_oneof![
        6 => (hand_in(), grade(0..1_usize)).prop_map(|(one, two)| vec![one, two]),
        2 => hand_in().prop_map(|it| vec![it]),
        8 => grade(0..4).prop_map(|it| vec![it]),
        10 => mark.prop_map(|(student, column, quarters)| vec![Step::Mark { student, column, quarters }]),
        2 => (0..3_usize).prop_map(|it| vec![Step::Comment(it)]),
        3 => (0..3_usize).prop_map(|it| vec![Step::EmptyEarlier(it)]),
        4 => (1..4_u8, 1..3_u8).prop_map(|(total, points)| vec![Step::Points([4 << total, 4 * points])]),
        1 => Just(vec![Step::NextLab]),
    ]
}

/// One student. An even version of their program is right, and an odd one wrong.
#[derive(Debug, Clone, Default, PartialEq)]
struct Student {
    work: Option<u8>,
    /// The numbers of the downloads that were read, in that order.
    read: Vec<usize>,
    /// The work that their row is about.
    marked_work: Option<u8>,
    cells: [Option<f64>; 2],
    /// Each cell as the last run saw it, with its maximum.
    applied: [Option<(f64, f64)>; 2],
    comment: String,
    /// What their cell under `earlier` must mention.
    earlier: Vec<String>,
    needs_review: bool,
}

impl Student {
    /// Canvas's downloads tell which attempt is the later, and Moodle's do not.
    fn take_in(&mut self, download: usize, version: Option<u8>, is_forced: bool, is_canvas: bool) {
        if is_forced {
            let earlier = self.read.iter().copied().take_while(|it| *it != download);
            let is_kept = |it: &usize| version.is_some() && !(is_canvas && *it > download);
            (self.work, self.read) = (None, earlier.filter(is_kept).collect());
        }
        let is_read = self.read.contains(&download);
        let is_older = is_canvas && self.read.iter().any(|it| *it > download);
        if version.is_some() && !is_read {
            self.read.push(download);
            self.work = if is_older { self.work } else { version };
        }
    }

    fn follow_marks(&mut self, maxima: [f64; 2]) {
        for ((cell, applied), most) in self.cells.iter_mut().zip(&mut self.applied).zip(maxima) {
            if let Some((points, out_of)) = applied.filter(|it| Some(it.0) == *cell) {
                *cell = Some(points * most / out_of);
            }
            *applied = cell.map(|points| (points, most));
        }
        let has_marks = self.cells != [None; 2];
        self.needs_review &= !self.earlier.is_empty() && !has_marks;
        let is_new_work = self.work.zip(self.marked_work).is_some_and(|(a, b)| a != b);
        if is_new_work && (has_marks || !self.comment.is_empty()) {
            let marked = COLUMNS.iter().zip(self.cells).filter(|it| it.1.is_some());
            self.earlier
                .extend(marked.map(|(title, _)| format!("{title}: ")));
            self.earlier.push(std::mem::take(&mut self.comment));
            (self.cells, self.applied, self.needs_review) = ([None; 2], [None; 2], true);
        }
        self.marked_work = self.work.or(self.marked_work);
    }

    /// As `grades.csv` has it, if they are in the class.
    fn score(&self, [total, points]: [f64; 2]) -> Option<String> {
        let own = if self.work? % 2 == 0 { points } else { 0.0 };
        let score = self.cells[0].unwrap_or(self.cells[1].unwrap_or(own) * total / points);
        Some(if self.needs_review {
            String::new()
        } else {
            score.to_string()
        })
    }

    /// Whether the sheet has a mark that was typed for a larger maximum, and not yet applied.
    fn is_over(&self, maxima: [f64; 2]) -> bool {
        let is_typed = |at: usize| self.applied[at].map(|it| it.0) != self.cells[at];
        (0..2).any(|at| is_typed(at) && self.cells[at] > Some(maxima[at]))
    }
}

struct Term {
    desk: Desk,
    is_canvas: bool,
    lab: usize,
    maxima: [f64; 2],
    downloads: Vec<[Option<u8>; 3]>,
    /// For each student, the states that they may be in.
    possible: [Vec<Student>; 3],
    /// Texts that must stay in the folder for good: of work that was saved, and of marks that moved.
    saved: BTreeSet<String>,
    last_run: Duration,
}

impl Term {
    fn play(&mut self, step: &Step) {
        match *step {
            Step::HandIn(versions) => self.hand_in(versions),
            Step::Grade {
                back,
                is_forced,
                killed_at,
            } => {
                let download = self.downloads.len().saturating_sub(back + 1);
                self.grade(download, is_forced, killed_at);
            }
            Step::Mark {
                student,
                column,
                quarters,
            } => {
                let points = quarters.map(|it| self.maxima[column] * f64::from(it) / 4.0);
                let text = points.map_or(String::new(), |it| it.to_string());
                self.type_in(student, COLUMNS[column], &text, &|it| {
                    it.cells[column] = points
                });
            }
            Step::Comment(student) => {
                let text = format!("Comment {}.", self.saved.len());
                self.type_in(student, "comment", &text, &|it| {
                    it.comment.clone_from(&text)
                });
            }
            Step::EmptyEarlier(student) => {
                let text = self
                    .desk
                    .cell(STUDENTS[student], "earlier")
                    .unwrap_or_default();
                self.saved.retain(|it| !text.contains(it));
                self.type_in(student, "earlier", "", &|it| it.earlier.clear());
            }
            Step::Points(points) => {
                self.maxima = points.map(f64::from);
                self.set_lab();
            }
            Step::NextLab => {
                let sheet = self.desk.read("out/marks.csv");
                self.lab += 1;
                self.set_lab();
                self.desk.refuses(
                    "grade lab.toml 0.zip --out out --update",
                    "another assignment",
                );
                self.possible = std::array::from_fn(|_| vec![Student::default()]);
                self.grade(0, true, None);
                assert!(self.desk.holds("out", &sheet));
            }
        }
        for text in &self.saved {
            assert!(self.desk.holds("out", text), "{text} is lost");
        }
    }

    fn set_lab(&self) {
        let ([total, points], lab) = (self.maxima, self.lab);
        let toml = SHELL_LAB.replace("10", &total.to_string());
        self.desk.write(
            "lab.toml",
            format!("{toml}[points]\n'lab.md: One' = {points}"),
        );
        self.desk
            .write("lab.md", format!("## One\n```\n> {lab}\nLab {lab}\n```"));
    }

    fn program(student: usize, version: u8) -> String {
        let word = ["Lab", "Oops"][usize::from(version % 2)];
        format!(
            "read lab; echo {word} $lab # {} {version}",
            STUDENTS[student]
        )
    }

    fn hand_in(&mut self, versions: [Option<u8>; 3]) {
        let number = self.downloads.len();
        let entry = |(student, version): (usize, &Option<u8>)| {
            let (name, id) = (STUDENTS[student], 101 + student);
            let path = match self.is_canvas {
                true => format!("{name}_{id}_{}_game.sh", 9000 + 10 * number + student),
                false => format!("{name}_{id}_assignsubmission_file/game.sh"),
            };
            Some((path, Self::program(student, (*version)?).into_bytes()))
        };
        let files = versions.iter().enumerate().filter_map(entry).collect();
        // Two real downloads differ at least in their times.
        let zip = zip_with(files, |zip| zip.set_comment(number.to_string()).unwrap());
        self.desk.write(&format!("{number}.zip"), zip);
        self.downloads.push(versions);
    }

    fn type_in(&mut self, student: usize, title: &str, text: &str, change: &dyn Fn(&mut Student)) {
        if self.desk.cell(STUDENTS[student], title).is_some() {
            self.desk.mark(STUDENTS[student], title, text);
            self.possible[student].iter_mut().for_each(change);
        }
    }

    fn grade(&mut self, download: usize, is_forced: bool, killed_at: Option<u32>) {
        let mut checker = self.desk.checker();
        checker.args([
            "grade",
            "lab.toml",
            &format!("{download}.zip"),
            "--out",
            "out",
        ]);
        checker.arg(if is_forced { "--force" } else { "--update" });
        let (began, before) = (Instant::now(), self.scores());
        let mut run = checker
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        if let Some(hundredths) = killed_at {
            std::thread::sleep(self.last_run * hundredths / 100);
            run.kill().unwrap();
        }
        let run = run.wait_with_output().unwrap();
        let maxima = self.maxima;
        if run.status.code() == Some(2) {
            assert_has(&stderr(&run), &["over its maximum"]);
            assert!(self.possible.iter().flatten().any(|it| it.is_over(maxima)));
            return;
        }
        let is_whole = run.status.success();
        assert!(is_whole || killed_at.is_some(), "{run:?}");
        if is_whole {
            self.last_run = began.elapsed();
        }

        let scores = self.scores();
        for (student, name) in STUDENTS.into_iter().enumerate() {
            let (mut states, mut is_score_right) = (Vec::new(), false);
            for mut state in std::mem::take(&mut self.possible[student]) {
                let not_begun = state.clone();
                state.take_in(
                    download,
                    self.downloads[download][student],
                    is_forced,
                    self.is_canvas,
                );
                let only_judged = state.clone();
                state.follow_marks(maxima);
                let is_shown = scores
                    .as_ref()
                    .is_some_and(|it| it[student] == state.score(maxima));
                is_score_right |= is_shown;
                states.extend((is_shown && !not_begun.is_over(maxima)).then_some(state));
                states.extend([not_begun, only_judged].into_iter().filter(|_| !is_whole));
            }
            let is_untouched = !is_whole && (scores.is_none() || scores == before);
            assert!(
                is_score_right || is_untouched,
                "{name} has a wrong score in {scores:?}"
            );

            let cell = |title| self.desk.cell(name, title).unwrap_or_default();
            let (cells, earlier) = (
                COLUMNS.map(|title| cell(title).parse().ok()),
                cell("earlier"),
            );
            let in_sheet = (cells, &cell("comment"), !earlier.is_empty());
            assert!(!states.is_empty(), "{name} has a mark over its maximum");
            let expected = format!("{states:?}");
            states.retain(|it| (it.cells, &it.comment, !it.earlier.is_empty()) == in_sheet);
            states.retain(|it| it.earlier.iter().all(|part| earlier.contains(part)));
            states.dedup();
            assert!(
                !states.is_empty(),
                "{name} has {in_sheet:?}, and the model {expected}"
            );
            if let [
                Student {
                    work: Some(version),
                    ..
                },
            ] = states[..]
            {
                self.saved.insert(Self::program(student, version));
            }
            self.saved.extend(
                earlier
                    .split(" | ")
                    .filter(|it| !it.is_empty())
                    .map(String::from),
            );
            self.possible[student] = states;
        }
    }

    fn scores(&self) -> Option<[Option<String>; 3]> {
        let is_there = self.desk.path("out/grades.csv").exists();
        let rows = is_there.then(|| self.desk.columns("out/grades.csv", &["student", "score"]))?;
        let of = |name| {
            rows.split('|')
                .find_map(|row| Some(row.strip_prefix(name)?.trim().into()))
        };
        Some(STUDENTS.map(of))
    }
}

proptest! {
    // `PROPTEST_CASES` plays more.
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(12, |it| it.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_score_is_the_models_and_nothing_is_lost(
        is_canvas: bool,
        steps in prop::collection::vec(steps(), 25..35),
    ) {
        let mut term = Term {
            desk: Desk::empty(),
            is_canvas,
            lab: 1,
            maxima: [8.0, 4.0],
            downloads: Vec::new(),
            possible: std::array::from_fn(|_| vec![Student::default()]),
            saved: BTreeSet::new(),
            last_run: Duration::ZERO,
        };
        term.set_lab();
        term.hand_in([Some(0), Some(1), None]);
        term.grade(0, false, None);
        steps.iter().flatten().for_each(|step| term.play(step));
    }
}
