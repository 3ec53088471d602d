//! A student's feedback file, which is the report of `judge` under their name, and the zip of
//! those that a course system takes back.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class::{Class, Row};
use super::text;
use crate::download::{Identity, Reading, System};
use crate::findings::Findings;
use crate::pattern::regex;

pub fn render(student: &Identity, findings: &Findings) -> String {
    let mut heading = format!("Student:  {student}");
    heading += &format!("\nExercise: {}", findings.subject);
    heading += &match findings.score() {
        Some(score) => format!("\nScore:    {score} of {}", findings.max_score()),
        None => "\nScore:    none yet, since this work needs the instructor's review".into(),
    };
    if !findings.comment.is_empty() {
        heading += &format!(
            "\nComment:  {}",
            findings.comment.replace('\n', "\n          ")
        );
    }
    format!(
        "{heading}\n\n{}",
        text::plain(&text::render_whole(findings))
    )
}

pub struct Zip {
    pub bytes: Vec<u8>,
    pub files: usize,
    /// Those with a final score whom it cannot reach.
    pub unreached: Vec<String>,
}

/// There is one if the class came from a system that takes it. It has only feedback with a final
/// score, and none for those who are `left_out`. `is_right` picks among a file name's readings.
pub fn zip(
    class: &Class,
    left_out: &[Identity],
    is_right: impl Fn(&Reading) -> bool,
) -> Result<Option<Zip>> {
    let is_taken = |row: &&Row| matches!(row.student.system, Some(System::Moodle | System::Canvas));
    let rows: Vec<&Row> = class.rows.iter().filter(is_taken).collect();
    let addresses: Vec<_> = rows
        .iter()
        .map(|row| address(&row.student, &is_right))
        .collect();
    let (mut zip, mut unreached, mut files) =
        (ZipWriter::new(Cursor::new(Vec::new())), Vec::new(), 0);
    for (row, address) in rows
        .iter()
        .zip(&addresses)
        .filter(|(row, _)| row.findings.score().is_some() && !left_out.contains(&row.student))
    {
        let is_alone = |id| {
            addresses
                .iter()
                .flatten()
                .filter(|(other, _)| other == id)
                .count()
                == 1
        };
        match address.as_ref().filter(|(id, _)| is_alone(id)) {
            Some((_, name)) => {
                files += 1;
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(row.feedback.as_bytes())?;
            }
            None => unreached.push(row.student.to_string()),
        }
    }
    let bytes = zip.finish()?.into_inner();
    Ok((!rows.is_empty()).then_some(Zip {
        bytes,
        files,
        unreached,
    }))
}

/// The id that a student's file goes to, and its name in the zip.
fn address(who: &Identity, is_right: impl Fn(&Reading) -> bool) -> Option<(&str, String)> {
    if who.system == Some(System::Moodle) {
        // Moodle splits the name at underscores. Its default group has no id.
        let name = regex!(r"[_/\\\p{Cc}]").replace_all(&who.name, " ");
        return (!who.id.is_empty()).then(|| {
            (
                &*who.id,
                format!("{name}_{}_assignsubmission_file/feedback.txt", who.id),
            )
        });
    }
    let mut readings: Vec<&Reading> = who.readings.iter().collect();
    if readings.len() > 1 {
        readings.retain(|it| is_right(it));
    }
    let [
        Reading {
            name,
            id,
            attachment,
        },
    ] = readings[..]
    else {
        return None;
    };
    // Canvas takes the first two numbers between underscores for the ids.
    let name = regex!(r"(^|_)(\d)").replace_all(name, "${1}n$2");
    Some((id, format!("{name}_{id}_{attachment}_feedback.txt")))
}
