//! The zip of feedback files that a course system takes back.

use std::io::{Cursor, Write};

use anyhow::Result;
use check_download::{Identity, NameReading, System};
use lazy_regex::regex;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class::{Class, StudentRow};

#[derive(Default)]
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
    let address_of = |row: &&StudentRow| address(&row.student, &is_right);
    let addresses = Vec::from_iter(rows.iter().map(address_of));
    let is_unique = |id: &String| addresses.iter().flatten().filter(|it| it.0 == *id).count() == 1;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut made = FeedbackZip::default();
    for (row, address) in rows.iter().zip(&addresses) {
        if row.findings.score().is_none() || left_out.contains(&row.student) {
            continue;
        }
        match address.as_ref().filter(|(id, _)| is_unique(id)) {
            Some((_, name)) => {
                made.files += 1;
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(row.feedback.as_bytes())?;
            }
            None => made.unreached.push(row.student.to_string()),
        }
    }
    made.bytes = zip.finish()?.into_inner();
    Ok((!rows.is_empty()).then_some(made))
}

/// The id that a student's file goes to, and its name in the zip.
fn address(who: &Identity, is_right: impl Fn(&NameReading) -> bool) -> Option<(String, String)> {
    if who.system == Some(System::Moodle) {
        // Moodle splits the name at underscores. Its default group has no id.
        let name = regex!(r"[_/\\\p{Cc}]").replace_all(&who.name, " ");
        let file = format!("{name}_{}_assignsubmission_file/feedback.txt", who.id);
        return (!who.id.is_empty()).then(|| (who.id.clone(), file));
    }
    let mut readings: Vec<&NameReading> = who.readings.iter().collect();
    if readings.len() > 1 {
        readings.retain(|it| is_right(it));
    }
    let [only] = readings[..] else { return None };
    // Canvas takes the first two numbers between underscores for the ids.
    let name = regex!(r"(^|_)(\d)").replace_all(&only.name, "${1}n$2");
    let file = format!("{name}_{}_{}_feedback.txt", only.id, only.attachment);
    Some((only.id.clone(), file))
}
