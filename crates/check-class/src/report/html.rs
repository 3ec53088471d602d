//! `report.html`: the class on one page, with no script and nothing to fetch.
//!
//! This file works out the figures. `templates/` lays them out, and escapes all text.

use std::io::Write;

use anyhow::Result;
use askama::Template;
use check_model::findings::{Check, Incomplete, LineKind, Points, Status};
use check_report::text;
use check_util::{encoding, sanitize};

use super::class::{Class, StudentRow};
use super::to_do::{self, ToDo};
use crate::files::FEEDBACK;

const MAX_FAULTS: usize = 6;

/// How much of one student's source the page shows. `sources/` has all of it.
const SOURCE_SIZE: usize = 30_000;
const SOURCE_FILES: usize = 20;

/// The most columns of one point each in the chart. Beyond that, each is a tenth of the maximum.
const MAX_COLUMNS: f64 = 40.0;

/// Gives the path and the contents of each source file of the student at a place in the class.
pub type Sources<'a> = dyn Fn(usize, &mut dyn FnMut(&str, &[u8])) + 'a;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    class: &'a Class,
    /// Of those who have one, in order.
    scores: Vec<f64>,
    to_do: ToDo<'a>,
    sources: &'a Sources<'a>,
}

/// A bar of a chart, with the students that it counts, by their place in the class.
struct Bar {
    label: String,
    students: Vec<usize>,
}

/// A student's source, as far as it is shown.
#[derive(Default)]
struct SourceListing {
    /// Each with its path, and its lines numbered.
    files: Vec<(String, String)>,
    is_cut: bool,
}

/// The page is written as it is made, so only one student's source is held at a time.
pub fn write(class: &Class, sources: &Sources, to: &mut dyn Write) -> Result<()> {
    let scores = class.rows.iter().filter_map(|row| row.findings.score());
    let mut scores: Vec<f64> = scores.map(Points::number).collect();
    scores.sort_by(f64::total_cmp);
    Ok(Page {
        class,
        scores,
        to_do: to_do::of(class),
        sources,
    }
    .write_into(to)?)
}

impl Page<'_> {
    fn median(&self) -> Points {
        let count = self.scores.len();
        Points::new((self.scores[(count - 1) / 2] + self.scores[count / 2]) / 2.0)
            .unwrap_or_default()
    }

    fn mean(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    /// Columns from 0 up. Each has the scores from its label up to the next, and the last has full marks.
    fn spread(&self) -> Vec<Bar> {
        let most = self.class.max_score.number();
        let is_whole =
            most.fract() == 0.0 && (most >= 10.0 || self.scores.iter().all(|it| it.fract() == 0.0));
        let is_one_a_point = is_whole && most <= MAX_COLUMNS;
        let steps = if is_one_a_point { most as u32 } else { 10 };
        let start = |step: u32| Points::from(step).scaled(steps.into(), self.class.max_score);
        let column = |step: u32| {
            let range = start(step)..start(step + 1);
            self.bar(range.start.to_string(), |row| {
                row.findings.score().is_some_and(|it| range.contains(&it))
            })
        };
        (0..=steps).map(column).collect()
    }

    /// The checks that most students failed. One that was not run is no fault.
    fn faults(&self) -> Vec<Bar> {
        let first = self.class.rows.iter().take(1);
        let checks = first.flat_map(|row| &row.findings.checks);
        let failed = |check: &Check| {
            self.bar(check.title.clone(), |row| {
                row.findings.faults().any(|(other, _)| other.id == check.id)
            })
        };
        let mut bars: Vec<Bar> = checks.map(failed).collect();
        bars.push(self.bar("The program compiles".into(), |row| {
            matches!(row.findings.incomplete, Some(Incomplete::BuildFailed(_)))
        }));
        bars.retain(|bar| !bar.students.is_empty());
        bars.sort_by_key(|bar| std::cmp::Reverse(bar.students.len()));
        bars.truncate(MAX_FAULTS);
        bars
    }

    fn bar(&self, label: String, counts: impl Fn(&StudentRow) -> bool) -> Bar {
        let rows = &self.class.rows;
        let students = (0..rows.len()).filter(|at| counts(&rows[*at])).collect();
        Bar { label, students }
    }

    /// The maximum to mark a check out of, if it has not passed and `total` has scaled its points.
    fn unscaled(&self, check: &Check) -> Option<Points> {
        let most = self.class.maximum_of(check)?;
        (most != check.points && !check.passed()).then_some(most)
    }

    fn row(&self, place: &usize) -> &StudentRow {
        &self.class.rows[*place]
    }

    fn listing(&self, place: &usize) -> SourceListing {
        let (mut listing, mut room) = (SourceListing::default(), SOURCE_SIZE);
        (self.sources)(*place, &mut |path, contents| {
            let mut shown = String::new();
            for (line, number) in encoding::decode(contents).0.lines().zip(1..) {
                if room == 0 || listing.files.len() == SOURCE_FILES {
                    listing.is_cut = true;
                    break;
                }
                let whole = sanitize::escape(&line.replace('\t', "    "));
                let line: String = whole.chars().take(room).collect();
                listing.is_cut |= line.len() < whole.len();
                room = room.saturating_sub(line.chars().count() + 1);
                shown += &format!("{number:>3}  {line}\n");
            }
            if !shown.is_empty() {
                listing.files.push((sanitize::escape(path), shown));
            }
        });
        listing
    }
}

impl Bar {
    fn percent_of(&self, whole: usize) -> usize {
        (100 * self.students.len()).div_ceil(whole.max(1))
    }
}

fn tallest(bars: &[Bar]) -> usize {
    bars.iter().map(|bar| bar.students.len()).max().unwrap_or(0)
}

fn students(count: usize) -> String {
    sanitize::count(count, "student")
}

/// The style of a check, and the word for it.
fn mark(check: &Check) -> (&'static str, &'static str) {
    match (&check.status, check.mark) {
        _ if check.passed() => ("ok", "passed"),
        (_, Some(_)) => ("bad", "marked"),
        (Status::Unsure(_), _) => ("needs-review", "unsure"),
        (Status::Manual, _) => ("needs-review", "no mark"),
        (Status::NotRun(_), _) => ("off", "not run"),
        _ => ("bad", "failed"),
    }
}
