//! Compares the files that a program leaves with those of a transcript.

use std::path::Path;

use anyhow::Result;
use check_model::conversation::Conversation;
use check_model::findings::{Fault, Log, Status};
use check_util::files::with_slashes;
use check_util::sanitize;

use super::explain::{alone, side_by_side};
use super::line::Leniency;
use crate::transcript::{ANY_TEXT, TextFile};

/// Ends the program. `log` is its conversation.
pub fn check(
    files: &[TextFile],
    leniency: Leniency,
    program: &mut dyn Conversation,
    log: &Log,
) -> Result<Status> {
    // Its author's machine may not mind a name's letter case.
    let folded = |path: &Path| with_slashes(path).to_lowercase();
    let is_wanted = |path: &Path| files.iter().any(|it| folded(&it.path) == folded(path));
    let left = if files.is_empty() {
        Vec::new()
    } else {
        program.files_left(&is_wanted)?
    };
    for file in files {
        let name = sanitize::line(&with_slashes(&file.path));
        let fault = |what: &str| log.fault(format!("Line {}: {what}.", file.line));
        let Some((_, bytes)) = left.iter().find(|it| folded(&it.0) == folded(&file.path)) else {
            return Ok(Status::Failed(fault(&format!(
                "the program left no file {name} in its folder"
            ))));
        };
        let parts = |line: &[u8]| match str::from_utf8(line) {
            Ok(line) => line.split(ANY_TEXT).map(Vec::from).collect(),
            Err(_) => vec![line.into()],
        };
        let lines = file.bytes.split_inclusive(|it| *it == b'\n');
        let mut expected = lines.filter_map(|line| leniency.line(parts(line)));
        let mut actual = leniency.lines(bytes).map(|it| it.0);
        let end = || Some("(the end of the file)".to_owned());
        let (expected, actual) = loop {
            match (expected.next(), actual.next()) {
                (Some(one), Some(other)) if leniency.matches(&one, &other) => {}
                (Some(one), Some(other)) => {
                    break Some(side_by_side(&one, &other, leniency.mode)).unzip();
                }
                (None, None) => break (None, None),
                (one, other) => {
                    break (
                        one.as_ref().map(alone).or_else(end),
                        other.as_ref().map(alone).or_else(end),
                    );
                }
            }
        };
        if expected.is_some() {
            let hint = bytes
                .is_empty()
                .then(|| "The file is empty. Close it before the program ends.".into());
            let fault = fault(&format!("the program wrote something else in {name}"));
            return Ok(Status::Failed(Fault {
                expected,
                actual,
                hint,
                ..fault
            }));
        }
    }
    Ok(Status::Passed)
}
