//! Writing a transcript: in the exercise's notation where that is enough, quoted where not.

use check_util::{encoding, sanitize};

use super::call::Outcome;
use super::conditions::{Conditions, ExitCode, TextFile};
use super::cursor::Then;
use super::quoted::quote;
use super::row::ANY_TEXT;

/// `steps` holds what a main program printed between two reads, and what came then. It is version 1 unless
/// the input is ended.
pub fn write(steps: &[(Vec<u8>, Then)]) -> String {
    let is_version_2 = steps.iter().any(|(_, then)| *then == Then::EndInput);
    let heading = Vec::from_iter(is_version_2.then(|| "@version 2".into()));
    write_below(heading, steps, 1 + usize::from(is_version_2))
}

/// Here the steps may also be calls.
pub fn write_version_3(conditions: &Conditions, steps: &[(Vec<u8>, Then)]) -> String {
    let mut rows = vec!["@version 3".to_owned()];
    if !conditions.arguments.is_empty() {
        let words = conditions
            .arguments
            .iter()
            .map(|it| sanitize::shell_word(it));
        rows.push(format!(
            "@args {}",
            quote(Vec::from_iter(words).join(" ").as_bytes())
        ));
    }
    rows.extend((conditions.draws.iter()).map(|it| format!("@draw {} of {}", it.outcome, it.of)));
    let named = |word, file: &TextFile| {
        format!("{word} {}", quote(file.path.as_os_str().as_encoded_bytes()))
    };
    let files = conditions
        .files
        .iter()
        .map(|it| (named("@file", it), &it.bytes));
    let input = conditions
        .input
        .iter()
        .map(|bytes| ("@input".into(), bytes));
    let block = |(heading, bytes): (String, &Vec<u8>)| {
        let lines = bytes
            .split_inclusive(|byte| *byte == b'\n')
            .map(|it| printed(it, 3));
        Vec::from_iter([heading].into_iter().chain(lines).chain(["@end".into()]))
    };
    rows.extend(files.chain(input).flat_map(block));
    let mut after = Vec::from_iter(
        conditions
            .writes
            .iter()
            .flat_map(|it| block((named("@writes", it), &it.bytes))),
    );
    match conditions.exit {
        ExitCode::Is(0) => {}
        ExitCode::Is(code) => after.push(format!("@exit {code}")),
        ExitCode::NotZero => after.push("@exit nonzero".into()),
        ExitCode::Any => after.push("@exit any".into()),
    }
    write_below(rows, steps, 3) + &String::from_iter(after.into_iter().map(|row| row + "\n"))
}

fn write_below(mut rows: Vec<String>, steps: &[(Vec<u8>, Then)], version: usize) -> String {
    for (output, then) in steps {
        let lines = output.split_inclusive(|byte| *byte == b'\n');
        rows.extend(lines.map(|line| printed(line, version)));
        match then {
            Then::Type(answer) => rows.push(typed(answer)),
            Then::EndInput => rows.push("@eof".into()),
            Then::Wait => rows.push(">".into()),
            Then::End => {}
            Then::Call(call) => rows.push(format!(">>> {}", call.text)),
            Then::Outcome(Outcome::Returns(value)) => rows.push(format!("@returns {value}")),
            Then::Outcome(Outcome::Raises(name)) => rows.push(
                format!("@raises {}", name.as_deref().unwrap_or_default())
                    .trim()
                    .into(),
            ),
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

fn printed(bytes: &[u8], version: usize) -> String {
    let Some(line) = bytes.strip_suffix(b"\n") else {
        return format!("@print {}", quote(bytes));
    };
    let is_notation = |text: &&str| {
        let content = text.trim_start();
        let starts = |words: &[&str]| words.iter().any(|word| content.starts_with(word));
        starts(&[">", "@print", "@type", "@version", "{\\rtf"])
            || (version >= 3 && content.starts_with('@'))
            || (version >= 2 && (starts(&["@skip", "@eof"]) || content.contains(ANY_TEXT)))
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
