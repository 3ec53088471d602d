//! Checks one program by an assignment. `diff`, `judge` and `grade` all do it here, so they agree.

use std::time::Duration;

use anyhow::Result;

use crate::assignment::Assignment;
use crate::driver::Limits;
use crate::driver::sandbox::Containment;
use crate::findings::Findings;
use crate::program::{Options, Program};
use crate::{diff, judge};

/// How to find and build a solution.
pub fn options<'a>(
    assignment: &'a Assignment,
    containment: Option<&'a Containment>,
) -> Options<'a> {
    Options {
        exercise: assignment.exercise(),
        adapter: assignment
            .game
            .as_ref()
            .and_then(|spec| judge::adapter(spec.exercise)),
        commands: assignment.commands.as_ref(),
        containment,
    }
}

/// What the judge and the transcripts find, before the assignment's points are put on it.
pub fn assess(
    assignment: &Assignment,
    program: &Program,
    time: Duration,
    threads: usize,
) -> Result<Findings> {
    let transcripts = &assignment.transcripts.transcripts;
    program.assess(&assignment.blank(), &|program| {
        let mut limits = Limits::with_time(time);
        let mut findings = Findings {
            checks: Vec::new(),
            ..assignment.blank()
        };
        if let Some(spec) = &assignment.game {
            let target = judge::Target {
                program: &program.runtime(limits),
                language: program.language,
                is_adapted: program.is_adapted,
            };
            findings = judge::judge(spec, target, threads)?;
        }
        if let Some(largest) = transcripts.iter().map(|it| it.transcript.size()).max() {
            limits.output += 2 * largest;
            let compared = diff::diff(
                transcripts,
                assignment.mode,
                diff::Dependence {
                    on_locale: program.uses_locale(),
                    on_code_page: program.is_in_a_code_page(),
                },
                &program.runtime(limits),
                threads,
            )?;
            findings.checks.extend(compared.checks);
            findings.notes.extend(compared.notes);
            findings.used_fallback |= compared.used_fallback;
            findings.incomplete = findings.incomplete.or(compared.incomplete);
        }
        Ok(findings)
    })
}
