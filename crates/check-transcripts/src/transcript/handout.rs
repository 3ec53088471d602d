//! The examples in a Markdown handout: its fenced blocks, but for code and commands.

use check_util::sanitize;
use lazy_regex::regex;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::row::later_version;

/// What a fence may be labelled and still hold an example. A block with any other label is one
/// only if it opens with a command at a shell's prompt.
const TEXT: [&str; 13] = [
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "none",
    "no-highlight",
    "nohighlight",
    "output",
    "console",
    "terminal",
    "shell-session",
    "example",
];

pub struct Block {
    /// The heading above it, or nothing.
    pub heading: String,
    /// The number of its first line in the file.
    pub line: usize,
    /// Its text, or why it is left out.
    pub example: Result<String, String>,
}

/// Each fenced block. One that shows several runs counts as several.
pub fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut heading, mut text) = (Vec::new(), String::new(), String::new());
    let (mut label, mut line, mut counted) = (None, 1, 0);
    for (event, place) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::End(TagEnd::Heading(_)) => heading = text.trim().into(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                line += markdown[counted..place.start].matches('\n').count();
                counted = place.start;
                label = info.split([' ', ',']).next().map(str::to_lowercase);
                text.clear();
            }
            Event::End(TagEnd::CodeBlock) => {
                let Some(label) = label.take() else { continue };
                blocks.extend(
                    examples(&label, &text)
                        .into_iter()
                        .map(|(offset, example)| Block {
                            heading: heading.clone(),
                            line: line + 1 + offset,
                            example,
                        }),
                );
            }
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            _ => {}
        }
    }
    blocks
}

/// A transcript as a section of a handout, from which `blocks` reads it back.
pub fn as_example(title: &str, transcript: &str) -> String {
    let longest = transcript.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    let title = sanitize::escape(title);
    let title = regex!(r"[\\`*_\[<&#]").replace_all(&title, r"\$0");
    format!("## {title}\n\n{fence}transcript\n{transcript}{fence}\n\n")
}

/// The runs in a block, each with the number of the block's lines that come before it.
fn examples(label: &str, text: &str) -> Vec<(usize, Result<String, String>)> {
    let left_out = |why: &str| vec![(0, Err(why.to_owned()))];
    let is_text = TEXT.contains(&label);
    let first_line = text.lines().next().unwrap_or_default();
    let opens_with_command = command(first_line, true).is_some();
    let is_version_3 = text.lines().any(|line| later_version(line) == Some(3));
    if label == "transcript" || (is_version_3 && label != "note") {
        return vec![(0, Ok(text.into()))];
    } else if !is_text && !opens_with_command {
        return left_out(&format!("it is marked as {label}"));
    }
    // A command, and then what it printed.
    let mut runs: Vec<(usize, Option<&str>, String)> = vec![(0, None, String::new())];
    for (index, line) in text.lines().enumerate() {
        let has_begun = runs.last().is_some_and(|run| !run.2.trim().is_empty());
        match (command(line, has_begun || !is_text), runs.last_mut()) {
            (None, Some((_, _, output))) => output.extend([line, "\n"]),
            (command, _) => runs.push((index + 1, command, String::new())),
        }
    }
    let has_commands = runs.len() > 1;
    runs.retain(|(_, _, output)| !output.trim().is_empty());
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#');
    let example = |(offset, command, output): (usize, Option<&str>, String)| {
        let why = match command {
            Some(command) if !is_plain_run(command) => {
                "its command does more than start the program"
            }
            None if label.is_empty() && output.trim_start().starts_with(">>> ") => {
                "it has calls, and no line @version 3"
            }
            None if label.is_empty() && is_code(&output) => "it looks like source code",
            _ if !is_text && output.lines().all(is_comment) => "it holds shell commands",
            _ => return (offset, Ok(output)),
        };
        (offset, Err(why.into()))
    };
    match runs[..] {
        [] if has_commands => left_out("it holds shell commands"),
        [] => left_out("it is empty"),
        _ => runs.into_iter().map(example).collect(),
    }
}

/// The command on a line such as `$ python3 game.py`. With `needs_prompt`, only a shell's own
/// prompt shows one: in the middle of a run, the program may print or read anything.
fn command(line: &str, needs_prompt: bool) -> Option<&str> {
    let prompt = regex!(r"^\s*(?:\S*[@:~/]\S* ?)?[$%](?: |$)|^(?:PS )?[A-Z]:\\[^>]*>").find(line);
    let rest = line[prompt.map_or(0, |found| found.end())..].trim();
    let rest = match needs_prompt {
        true => rest,
        false => rest.trim_start_matches(['>', '$', ' ']),
    };
    let is_known = regex!(
        r"^(?:\./\S|(?:python[\d.]*|py|node|ruby) \S*[./-]|java [A-Z-]|(?:javac|gcc|g\+\+|cc|clang|rustc) \S*[.-]|(?:cargo|go|dotnet|npm) (?:run|build|test|start|install)\b|pip3? install |git (?:clone|add|commit|push) |(?:cd|mkdir) \S+$)"
    )
    .is_match(rest);
    // A price is no command, and a lone `%` may be drawn.
    let is_prompted = prompt.is_some() && regex!(r"^[a-z.]").is_match(rest);
    (is_prompted || line.trim() == "$" || (is_known && (prompt.is_some() || !needs_prompt)))
        .then_some(rest)
}

/// Whether a command starts a program with no arguments, as we do.
fn is_plain_run(command: &str) -> bool {
    let last = command.rsplit("&&").next().unwrap_or(command).trim();
    regex!(r"^(?:(?:python[\d.]*|py|node|ruby|java|go run)(?: -cp \S+| -\S+)* \S+|\.[/\\]\S+|\S+\.exe|(?:cargo|dotnet|make) run(?: -\S+)*|npm start)$")
        .is_match(last)
}

pub fn is_code(text: &str) -> bool {
    regex!(
        r"(?m)^\s*(?:>>> |#include\b|def \w+\(.*:$|(?:public|private|static|int|void) .*\(.*[{;]\s*$|(?:public )?class \w+.*[:{]\s*$|import [\w.*]+;?$|from [\w.]+ import |\w+ = \w+\(.*\)$|[\w.]+\(.*\);$|print\(.*\)$)"
    )
    .is_match(text)
}
