//! Finds the runs in which the solution rounds a number that lies half way. Languages differ there.
//!
//! Two copies of the solution print more decimals. One rounds a little more, and one a little less.

use anyhow::Result;
use check_languages::project::Project;
use check_languages::{Adapter, entry::ChosenProgram};
use lazy_regex::regex;

use crate::recording::Recording;
use crate::solution::Solution;

const FURTHER_DECIMALS: usize = 5;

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
