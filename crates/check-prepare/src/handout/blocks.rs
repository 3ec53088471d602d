//! The parts of a Markdown file that are set apart from its prose: code blocks, `<pre>` and table cells.

use std::ops::Range;

use check_transcripts::transcript::is_code;
use lazy_regex::{regex, regex_captures};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// Some lines of the handout, with the number of the first.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}

impl Excerpt {
    /// Without the indent that all its lines have.
    pub fn unindented(&self) -> Self {
        let filled = self.text.lines().filter(|it| !it.trim().is_empty());
        let indent = filled
            .map(|it| it.len() - it.trim_start_matches([' ', '\t']).len())
            .min()
            .unwrap_or(0);
        let lines = self
            .text
            .lines()
            .flat_map(|it| [it.get(indent..).unwrap_or(""), "\n"]);
        Self {
            line: self.line,
            text: lines.collect(),
        }
    }
}

pub struct Block {
    pub excerpt: Excerpt,
    /// The first word after its fence.
    pub label: String,
    /// The last two lines of prose before it, or the heading of its column.
    pub caption: String,
    pub is_cell: bool,
}

impl Block {
    /// It is neither a note nor source code.
    pub fn may_be_from_a_run(&self) -> bool {
        self.label != "note" && !is_code(&self.excerpt.text)
    }
}

/// A block, or a row of a table, with its place in the file.
type Part = (Range<usize>, Vec<Block>);

/// Returns the blocks, and the prose between them.
pub fn split(file: &str) -> (Vec<Block>, Vec<Excerpt>) {
    let unseen = |found: &regex::Captures| regex!(r"[^\n]").replace_all(&found[0], "").into_owned();
    let file = &*regex!(r"(?s)<!--.*?-->").replace_all(file, unseen);
    let starts = Vec::from_iter(file.match_indices('\n').map(|it| it.0));
    let line_at = |at: usize| 1 + starts.partition_point(|it| *it < at);
    let mut parts = in_markdown(file);
    parts.extend(in_html(file));
    parts.sort_by_key(|it| it.0.start);
    let (mut blocks, mut prose, mut end) = (Vec::new(), Vec::new(), 0);
    for (place, found) in parts {
        // One may lie within another, as a `<pre>` in a table does.
        let Some(before) = file.get(end..place.start) else {
            continue;
        };
        let lines = Vec::from_iter(
            before
                .lines()
                .map(without_html)
                .filter(|it| it.contains(char::is_alphabetic)),
        );
        let caption = lines[lines.len().saturating_sub(2)..].join("\n");
        for mut block in found {
            block.excerpt.line += line_at(place.start);
            if !block.is_cell {
                block.caption = caption.clone();
            }
            blocks.push(block);
        }
        prose.push(Excerpt {
            line: line_at(end),
            text: before.into(),
        });
        end = place.end;
    }
    prose.push(Excerpt {
        line: line_at(end),
        text: file[end..].into(),
    });
    (blocks, prose)
}

/// Its first line is `below` lines after the start of its part.
fn block(below: usize, label: &str, text: &str) -> Block {
    Block {
        excerpt: Excerpt {
            line: below,
            text: text.into(),
        },
        label: label.to_lowercase(),
        caption: String::new(),
        is_cell: false,
    }
}

fn cells(headings: &[String], row: &[String]) -> Vec<Block> {
    let cell = |(heading, text): (&String, &String)| Block {
        caption: heading.clone(),
        is_cell: true,
        ..block(0, "", text)
    };
    headings.iter().zip(row).map(cell).collect()
}

fn in_markdown(file: &str) -> Vec<Part> {
    let (mut parts, mut text, mut fence) = (Vec::new(), String::new(), None);
    let (mut headings, mut row) = (Vec::new(), Vec::new());
    for (event, place) in Parser::new_ext(file, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                fence = match kind {
                    CodeBlockKind::Fenced(info) => Some(info),
                    CodeBlockKind::Indented => None,
                };
                text.clear();
            }
            Event::End(TagEnd::CodeBlock) => {
                let label = fence.as_ref().and_then(|it| it.split([' ', ',']).next());
                parts.push((
                    place,
                    vec![block(fence.is_some().into(), label.unwrap_or(""), &text)],
                ));
            }
            Event::Start(Tag::TableCell) => text.clear(),
            Event::End(TagEnd::TableCell) => {
                row.push(regex!(r" ?\n ?").replace_all(&text, "\n").into())
            }
            Event::End(TagEnd::TableHead) => headings = std::mem::take(&mut row),
            Event::End(TagEnd::TableRow) => {
                parts.push((place, cells(&headings, &std::mem::take(&mut row))))
            }
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            Event::InlineHtml(tag) => text.push_str(&without_html(&tag)),
            _ => {}
        }
    }
    parts
}

fn in_html(file: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    for table in regex!(r"(?is)<table\b.*?</table>").find_iter(file) {
        let mut headings = None;
        for row in regex!(r"(?is)<(?:tr|thead)\b.*?</(?:tr|thead)>").find_iter(table.as_str()) {
            let found = regex!(r"(?is)<t[dh]\b[^>]*>(.*?)</t[dh]>").captures_iter(row.as_str());
            let texts = Vec::from_iter(found.map(|it| cell_text(&it[1])));
            let place = table.start() + row.start()..table.start() + row.end();
            match &headings {
                Some(headings) => parts.push((place, cells(&Vec::clone(headings), &texts))),
                None => headings = Some(texts),
            }
        }
    }
    for found in
        regex!(r"(?is)<(?:pre|\w+-output)\b[^>]*>(.*?)</(?:pre|\w+-output)>").captures_iter(file)
    {
        parts.push((
            found.get_match().range(),
            vec![block(0, "", &(without_html(&found[1]) + "\n"))],
        ));
    }
    parts
}

/// A browser keeps the line breaks only in a `<pre>`.
fn cell_text(html: &str) -> String {
    match regex_captures!(r"(?is)(?:<pre\b[^>]*>|```\w*\n)(.*?)(?:</pre>|```)", html) {
        Some((_, text)) => without_html(text).trim_matches('\n').into(),
        None => {
            let text = without_html(&regex!(r"\s+").replace_all(html, " "));
            regex!(r"\s*\n\s*").replace_all(text.trim(), "\n").into()
        }
    }
}

/// Only the tags that dress text go, since `<name>` may stand for a name.
pub fn without_html(html: &str) -> String {
    let text = regex!(r"(?i)<br ?/?>|</p>").replace_all(html, "\n");
    let tag = regex!(
        r"(?i)</?(?:b|i|u|p|em|strong|code|kbd|samp|tt|span|font|mark|ins|div|pre|h\d)(?: [^<>]*)?>"
    );
    let signs = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    let text = tag.replace_all(&text, "").into_owned();
    signs
        .iter()
        .fold(text, |text, (name, sign)| text.replace(name, sign))
}
