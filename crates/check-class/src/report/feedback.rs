//! The zip of feedback files that a course system takes back.

use std::io::{Cursor, Write};

use anyhow::Result;
use check_download::{Identity, NameReading, System};
use lazy_regex::regex;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class::{Class, StudentRow};

pub struct FeedbackZip {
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
    is_right: impl Fn(&NameReading) -> bool,
) -> Result<Option<FeedbackZip>> {
    let is_taken =
        |row: &&StudentRow| matches!(row.student.system, Some(System::Moodle | System::Canvas));
    let rows: Vec<&StudentRow> = class.rows.iter().filter(is_taken).collect();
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
    Ok((!rows.is_empty()).then_some(FeedbackZip {
        bytes,
        files,
        unreached,
    }))
}

/// The id that a student's file goes to, and its name in the zip.
fn address(who: &Identity, is_right: impl Fn(&NameReading) -> bool) -> Option<(&str, String)> {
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
    let mut readings: Vec<&NameReading> = who.readings.iter().collect();
    if readings.len() > 1 {
        readings.retain(|it| is_right(it));
    }
    let [
        NameReading {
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
