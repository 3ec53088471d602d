//! Gradescope's `results.json`.

use check_model::findings::{Check, Findings, Points, Status};
use serde_json::{Value, json};

use crate::text;

/// Gradescope requires a score, so work in which nothing could be checked has a 0 that explains itself.
const NOT_GRADED: &str = "This work was NOT GRADED and needs the instructor. The 0 is not a grade.";

pub fn render(findings: &Findings) -> Value {
    if findings.why_unchecked().is_some() {
        let output = format!("{NOT_GRADED}\n\n{}", text::plain(&text::render(findings)));
        let check = Check::not_run("", "Not graded", findings.max_score());
        return results(Points::ZERO, &output, vec![test(&check, &output)]);
    }
    let mut output = vec![text::plain(&text::conclusion(findings))];
    output.extend(text::remarks(findings));
    let open: Vec<&str> = findings.open_checks().map(|check| &*check.title).collect();
    if !open.is_empty() {
        let first = format!(
            "This score is NOT FINAL, and needs the instructor. Still open: {}.",
            open.join("; ")
        );
        output.insert(0, first);
    }
    let tests = findings.checks.iter().map(|it| test(it, &explanation(it)));
    results(findings.earned(), &output.join("\n\n"), tests.collect())
}

fn results(score: Points, output: &str, tests: Vec<Value>) -> Value {
    json!({ "score": score, "output": output, "output_format": "text", "tests": tests })
}

fn test(check: &Check, output: &str) -> Value {
    json!({
        "name": check.title,
        "score": check.score(),
        "max_score": check.points,
        "status": if check.passed() { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    })
}

fn explanation(check: &Check) -> String {
    match &check.status {
        Status::Passed | Status::Manual => String::new(),
        Status::Failed(fault) => text::plain(&text::fault(fault)),
        Status::Unsure(question) => text::plain(&text::question(question)),
        Status::NotRun(reason) => format!("Not run: {reason}."),
    }
}
