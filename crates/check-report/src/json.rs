//! The JSON format, which `docs/formats.md` specifies. Fields may be added, never changed.

use check_model::findings::{Check, Fault, Findings, Question, Status};
use serde_json::{Value, json};

const VERSION: u32 = 1;

pub fn render(findings: &Findings) -> Value {
    let check = |check: &Check| {
        let (status, fault, reason) = match &check.status {
            Status::Passed => ("passed", None, None),
            Status::Failed(fault) => ("failed", Some(fault), None),
            // Programs that know only the three first states see a check that has no result.
            Status::Unsure(unsure) => ("not-run", None, Some(&unsure.question)),
            Status::NotRun(reason) => ("not-run", None, Some(reason)),
            Status::Manual => ("not-run", None, None),
        };
        let unsure = match &check.status {
            Status::Unsure(question) => Some(question),
            _ => None,
        };
        json!({
            "id": check.id,
            "title": check.title,
            "status": status,
            "score": findings.score().map(|_| check.score()),
            "max_score": check.points,
            "fault": fault.map(|it| Fault { for_author: None, ..it.clone() }),
            "reason": reason,
            "unsure": unsure.map(|it| Question { for_author: None, ..it.clone() }),
        })
    };
    json!({
        "version": VERSION,
        "command": findings.method,
        "subject": findings.subject,
        "verdict": findings.verdict(),
        "score": findings.score(),
        "earned": findings.earned(),
        "max_score": findings.max_score(),
        "message": findings.message(),
        "checks": findings.checks.iter().map(check).collect::<Vec<_>>(),
        "notes": findings.notes,
        "check_by_reading": findings.manual_checks,
        "used_fallback": findings.used_fallback,
        "toolchain": findings.toolchain,
    })
}
