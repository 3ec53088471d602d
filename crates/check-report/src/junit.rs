//! JUnit XML: a test case for each check.

use anyhow::Result;
use check_model::findings::{Findings, Incomplete, Status};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::text;

pub fn render(findings: &Findings) -> Result<String> {
    let mut suite = TestSuite::new(&findings.subject);
    if let Some(incomplete) = &findings.incomplete {
        let (name, kind) = match incomplete {
            Incomplete::BuildFailed(_) => ("The program compiles", NonSuccessKind::Failure),
            Incomplete::CouldNotCheck(_) => ("The program could be checked", NonSuccessKind::Error),
        };
        let message = incomplete.message();
        let first_line = message.lines().next().unwrap_or_default();
        let status = explained(TestCaseStatus::non_success(kind), first_line, message);
        suite.add_test_case(case(name, status));
    }
    for check in &findings.checks {
        let status = match &check.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Failed(fault) => {
                let failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
                explained(failure, &fault.summary, &text::plain(&text::fault(fault)))
            }
            Status::Unsure(question) => {
                let error = TestCaseStatus::non_success(NonSuccessKind::Error);
                let description = text::plain(&text::question(question));
                explained(error, &question.question, &description)
            }
            Status::Manual => TestCaseStatus::skipped(),
            Status::NotRun(reason) => explained(TestCaseStatus::skipped(), reason, reason),
        };
        suite.add_test_case(case(&check.title, status));
    }
    if let Some(score) = findings.score() {
        suite.add_property(("score", &*score.to_string()));
    }
    suite.add_property(("max_score", &*findings.max_score().to_string()));
    let remarks = text::remarks(findings);
    if !remarks.is_empty() {
        suite.set_system_out(remarks.join("\n\n"));
    }
    let mut report = Report::new("pencil-check");
    report.add_test_suite(suite);
    Ok(report.to_string()?)
}

fn case(name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(name, status);
    // Viewers split the class name at dots, so it is never a file's name.
    case.set_classname("pencil-check");
    case
}

fn explained(mut status: TestCaseStatus, message: &str, description: &str) -> TestCaseStatus {
    status.set_message(message).set_description(description);
    status
}
