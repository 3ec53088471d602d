//! Gradescope's `results.json`.

use check_model::findings::{Check, Findings, Points, Status};
use serde_json::{Value, json};

use crate::text;

/// Gradescope requires a score, so work in which nothing could be checked has a 0 that explains itself.
const NOT_GRADED: &str = "This work was NOT GRADED and needs the instructor. The 0 is not a grade.";

pub fn render(findings: &Findings) -> Value {
    let test = |check: &Check| {
        let output = match &check.status {
            Status::Passed | Status::Manual => String::new(),
            Status::Failed(fault) => text::plain(&text::fault(fault)),
            Status::Unsure(question) => text::plain(&text::question(question)),
            Status::NotRun(reason) => format!("Not run: {reason}."),
        };
        json!({
            "name": check.title,
            "score": check.score(),
            "max_score": check.points,
            "status": if check.passed() { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut output = [
        vec![text::plain(&text::conclusion(findings))],
        text::remarks(findings),
    ]
    .concat();
    let mut tests: Vec<Value> = findings.checks.iter().map(test).collect();
    let open: Vec<&str> = findings.open_checks().map(|check| &*check.title).collect();
    let is_unchecked = findings.why_unchecked().is_some();
    if !is_unchecked && !open.is_empty() {
        let first = format!(
            "This score is NOT FINAL, and needs the instructor. Still open: {}.",
            open.join("; ")
        );
        output.insert(0, first);
    }
    if is_unchecked {
        output = vec![NOT_GRADED.into(), text::plain(&text::render(findings))];
        tests = vec![json!({
            "name": "Not graded",
            "score": 0,
            "max_score": findings.max_score(),
            "status": "failed",
            "output": output.join("\n\n"),
            "output_format": "text",
            "visibility": "visible",
        })];
    }
    json!({
        "score": if is_unchecked { Points::ZERO } else { findings.earned() },
        "output": output.join("\n\n"),
        "output_format": "text",
        "tests": tests,
    })
}
