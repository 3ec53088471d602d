//! Writing a transcript: in the exercise's notation where that is enough, quoted where not.

use check_util::{encoding, sanitize};

use super::Then;
use super::quoted::quote;
use super::row::ANY_TEXT;

/// `steps` holds what a main program printed between two reads, and what came then. It is version 1 unless
/// the input is ended.
pub fn write(steps: &[(Vec<u8>, Then)]) -> String {
    let is_version_2 = steps.iter().any(|(_, then)| *then == Then::EndInput);
    let mut rows: Vec<String> = Vec::from_iter(is_version_2.then(|| "@version 2".into()));
    for (output, then) in steps {
        let lines = output.split_inclusive(|byte| *byte == b'\n');
        rows.extend(lines.map(|line| printed(line, is_version_2)));
        match then {
            Then::Type(answer) => rows.push(typed(answer)),
            Then::EndInput => rows.push("@eof".into()),
            Then::Wait => rows.push(">".into()),
            Then::End | Then::Call(_) | Then::Outcome(_) => {}
        }
    }
    // Editors drop empty rows at a file's end, and a last bare `>` would mean waiting.
    for row in rows.iter_mut().rev().take_while(|row| row.is_empty()) {
        *row = "@println \"\"".into();
    }
    let waits = matches!(steps.last(), Some((_, Then::Wait)));
    match rows.last_mut() {
        Some(row) if row == ">" && !waits => *row = "@type \"\"".into(),
        Some(_) => {}
        None => rows.push("@print \"\"".into()),
    }
    // An indent on every line would be read as the handout's.
    if rows.iter().all(|it| it.is_empty() || it.starts_with(' ')) {
        rows.insert(0, "@version 1".into());
    }
    rows.join("\n") + "\n"
}

fn printed(bytes: &[u8], is_version_2: bool) -> String {
    let Some(line) = bytes.strip_suffix(b"\n") else {
        return format!("@print {}", quote(bytes));
    };
    let is_notation = |text: &&str| {
        let content = text.trim_start();
        let starts = |words: &[&str]| words.iter().any(|word| content.starts_with(word));
        starts(&[">", "@print", "@type", "@version", "{\\rtf"])
            || (is_version_2 && (starts(&["@skip", "@eof"]) || content.contains(ANY_TEXT)))
    };
    match as_it_looks(line).filter(|text| !is_notation(text)) {
        Some(text) => text.to_owned(),
        None => format!("@println {}", quote(line)),
    }
}

fn typed(answer: &[u8]) -> String {
    match as_it_looks(answer) {
        Some("") => ">".into(),
        Some(text) if encoding::plain(text.trim()) == text => format!("> {text}"),
        _ => format!("@type {}", quote(answer)),
    }
}

/// The text, if a reader can see all of it.
fn as_it_looks(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?;
    (!text.ends_with(' ') && !text.contains(sanitize::is_invisible)).then_some(text)
}
