//! Finds the runs that the last bit of a decimal decides. Right programs differ there.
//!
//! For a number that is rounded though it lies half way, two copies of the solution print more decimals.
//! One rounds a little more, and one a little less.

use anyhow::Result;
use check_languages::project::Project;
use check_languages::{Adapter, entry::ChosenProgram};
use lazy_regex::regex;

use super::fair::Shown;
use super::shape;
use crate::recording::Recording;
use crate::solution::Solution;

const FURTHER_DECIMALS: usize = 5;

/// So many of a run's decimals are tried.
const MAX_DECIMALS: usize = 3;

pub const NUDGES: [Adapter; 2] = [
    |project| nudge(project, "1e-9"),
    |project| nudge(project, "-1e-9"),
];

fn nudged(source: &str, by: &str) -> String {
    let format =
        regex!(r"([%:][-+ #<>^,\d]*\.)(\d)(l?f)|((?:setprecision|precision|toFixed)\()(\d)(\))");
    let wider = |found: &regex::Captures| {
        let (_, [before, decimals, after]) = found.extract();
        format!(
            "{before}{}{after}",
            decimals.parse().unwrap_or(0) + FURTHER_DECIMALS
        )
    };
    let source = format.replace_all(source, wider);
    let source = regex!(r#"(DecimalFormat\("[^"]*\.[0#]+)"#)
        .replace_all(&source, format!("${{1}}{}", "0".repeat(FURTHER_DECIMALS)));
    regex!(r"\b(?:l?round|rint)\(")
        .replace_all(&source, format!("${{0}}{by}+"))
        .into()
}

fn nudge(project: &mut Project, by: &str) -> Result<Option<ChosenProgram>> {
    project
        .sources
        .iter_mut()
        .for_each(|it| it.text = nudged(&it.text, by));
    Ok(None)
}

pub fn rounds(solution: &Solution) -> bool {
    nudged(&solution.source.text, "0") != solution.source.text
}

/// `copies` are built with [`NUDGES`].
pub fn has_tie(copies: &[Solution], run: &Recording) -> Result<bool> {
    let mut results = Vec::new();
    for copy in copies {
        results.push(copy.record(&run.plan)?.results());
    }
    let is_half = |(line, _): &(String, bool)| regex!(r"\.\d*50000\b").is_match(line);
    Ok(results.windows(2).any(|two| two[0] != two[1]) || results.iter().flatten().any(is_half))
}

/// Whether a decimal that it is given, such as 0.1, is stored inexactly, and a hair's breadth matters.
pub fn is_on_an_edge(solution: &Solution, run: &Recording, shown: &Shown) -> Result<bool> {
    let (texts, limits) = (run.plan.texts(), solution.source.limits());
    let wholes = |run: &Recording| {
        let results = run.results();
        let numbers = results.iter().flat_map(|it| shape::numbers(&it.0));
        Vec::from_iter(numbers.filter(|it| !it.contains('.')).map(String::from))
    };
    let decimals = texts
        .iter()
        .enumerate()
        .flat_map(|(at, text)| regex!(r"\d+\.\d+").find_iter(text).map(move |it| (at, it)));
    for (at, found) in decimals.take(MAX_DECIMALS) {
        let value: f64 = found.as_str().parse().unwrap_or(0.0);
        for by in [1e-7, -1e-7]
            .into_iter()
            .filter(|_| (value * 64.0).fract() != 0.0 && !limits.contains(&value))
        {
            let mut texts = texts.clone();
            texts[at].replace_range(found.range(), &format!("{:.7}", value + by));
            let Some(plan) = run.plan.with_texts(&texts) else {
                continue;
            };
            let other = solution.record(&plan)?;
            // To cut off a little less than 29 cents gives 28 in any program.
            let is_other = shown.kind(&other) != shown.kind(run)
                || (by > 0.0 && wholes(&other) != wholes(run));
            if is_other && other.failure.is_none() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
