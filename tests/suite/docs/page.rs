//! Reading a Markdown page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::root;

/// The parts of a page that tests look at.
#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub headings: Vec<String>,
    pub links: Vec<String>,
    pub blocks: Vec<Block>,
    /// Rows of cells, with the heads first. Code keeps its backticks.
    tables: Vec<Vec<Vec<String>>>,
}

/// A fenced block of code.
pub struct Block {
    pub language: String,
    pub text: String,
    /// The last link to a Rust file before the block.
    pub source: Option<String>,
}

/// Every page of the repository.
pub fn all() -> Vec<Page> {
    let mut pages = Vec::new();
    let mut folders = vec![root().to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".md") {
                pages.push(Page::read(&entry.path()));
            } else if entry.file_type().unwrap().is_dir()
                && !name.starts_with('.')
                && name != "target"
            {
                folders.push(entry.path());
            }
        }
    }
    pages
}

impl Page {
    pub fn read(path: &Path) -> Self {
        let markdown = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let mut page = Self {
            path: path.to_owned(),
            ..Self::default()
        };
        let mut text = String::new();
        let mut language = String::new();
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(more) => text += &more,
                Event::Code(code) => text += &format!("`{code}`"),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. } | Tag::TableCell) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(name) => name.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    language: language.clone(),
                    text: text.clone(),
                    source: page.links.iter().rfind(|to| to.ends_with(".rs")).cloned(),
                }),
                Event::Start(Tag::Table(_)) => page.tables.push(Vec::new()),
                Event::Start(Tag::TableHead | Tag::TableRow) => page.table().push(Vec::new()),
                Event::End(TagEnd::TableCell) => {
                    page.table().last_mut().unwrap().push(text.clone())
                }
                _ => {}
            }
        }
        page
    }

    fn table(&mut self) -> &mut Vec<Vec<String>> {
        self.tables.last_mut().unwrap()
    }

    /// Where a relative link on this page leads.
    pub fn resolve(&self, link: &str) -> PathBuf {
        self.path.parent().unwrap().join(link)
    }

    /// The blocks of code in one language.
    pub fn blocks_in(&self, language: &str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |it| it.language == language)
    }

    /// The cells under `head`, in the table that has such a column.
    pub fn column(&self, head: &str) -> Vec<&str> {
        let mut cells = Vec::new();
        for table in &self.tables {
            if let Some(index) = table[0].iter().position(|cell| cell == head) {
                cells.extend(table[1..].iter().map(|row| row[index].as_str()));
            }
        }
        assert!(!cells.is_empty(), "{:?} has no column {head}", self.path);
        cells
    }
}

/// The pieces of code in a table's cell.
pub fn code_in(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}
