//! A Java file of the student's, with the changes that our copy of it will have.

use std::cell::RefCell;
use std::ops::Range;

use check_languages::project::{Project, Source};
use check_languages::syntax::{Syntax, below, children};
use check_languages::{Language, java};
use tree_sitter::Node;

pub struct File<'a> {
    /// Among the project's sources.
    pub index: usize,
    pub source: &'a Source,
    pub syntax: Syntax<'a>,
    edits: RefCell<Vec<(Range<usize>, String)>>,
}

/// The file with `playGame`.
pub struct GameClass<'a> {
    pub file: &'a File<'a>,
    /// What the class around `playGame` is called in our copy, without its package.
    pub class: String,
    /// Where that class's first member goes.
    start: usize,
}

impl<'a> File<'a> {
    pub fn all(project: &'a Project) -> Vec<Self> {
        let sources = project.sources.iter().enumerate();
        let file = |(index, source): (usize, &'a Source)| {
            Some(Self {
                index,
                source,
                syntax: java::parse(&source.text)?,
                edits: RefCell::default(),
            })
        };
        let in_java = sources.filter(|(_, source)| source.language == Language::Java);
        in_java.filter_map(file).collect()
    }

    /// This file, and those that it needs.
    pub fn parts<'f>(&self, project: &Project, files: &'f [Self]) -> Vec<&'f Self> {
        let needed = java::parts(self.source, project);
        let is_needed = |file: &&Self| needed.iter().any(|it| it.path == file.source.path);
        files.iter().filter(is_needed).collect()
    }

    /// The methods, constructors and records of this name.
    pub fn declarations(&self, name: &str) -> Vec<Node<'_>> {
        let has = |node: &Node, part| node.child_by_field_name(part).is_some();
        let named = below(self.syntax.root()).filter(|it| self.syntax.field(*it, "name") == name);
        named
            .filter(|it| has(it, "parameters") && has(it, "body"))
            .collect()
    }

    /// If `node` declares or changes a variable: its name, and the value if it is given one.
    pub fn assignment<'n>(&self, node: Node<'n>) -> Option<(Node<'n>, Option<Node<'n>>)> {
        let part = |name| node.child_by_field_name(name);
        let (target, value) = match node.kind() {
            "variable_declarator" => (part("name")?, part("value")),
            "assignment_expression" => (part("left")?, part("right")),
            "update_expression" => (node.named_child(0)?, None),
            _ => return None,
        };
        let whole = target.child_by_field_name("array").unwrap_or(target);
        Some((whole.child_by_field_name("field").unwrap_or(whole), value))
    }

    /// No line may be added or lost: a crash is named by its line.
    pub fn replace(&self, bytes: Range<usize>, text: &str) {
        self.edits.borrow_mut().push((bytes, format!(" {text} ")));
    }

    /// There is none if nothing has changed.
    pub fn copy(&self) -> Option<(usize, String)> {
        let (mut text, mut edits) = (self.source.text.clone(), self.edits.take());
        edits.sort_by_key(|(bytes, _)| bytes.start);
        edits.first()?;
        for (bytes, new) in edits.into_iter().rev() {
            text.replace_range(bytes, &new);
        }
        Some((self.index, text))
    }
}

impl<'a> GameClass<'a> {
    /// The handout shows its two methods in no class, so the copy of such a file gets one.
    pub fn of(file: &'a File<'a>) -> Option<Self> {
        let play = file.declarations("playGame").pop()?;
        let types = java::types(&file.syntax);
        if let Some(own) = java::type_at(&types, play.start_byte()) {
            let (class, start) = (own.name.replace('$', "."), own.body.start + 1);
            return Some(Self { file, class, start });
        }
        let is_heading =
            |it: &&Node| ["import_declaration", "package_declaration"].contains(&it.kind());
        let parts = children(file.syntax.root());
        let start = parts.iter().rfind(is_heading).map_or(0, Node::end_byte);
        let (class, end) = ("CoinGame".into(), file.source.text.len());
        file.replace(start..start, "class CoinGame {");
        file.replace(end..end, "\n}");
        Some(Self { file, class, start })
    }

    /// The last part of the class's name.
    pub fn name(&self) -> &str {
        self.class.rsplit('.').next().unwrap_or_default()
    }

    pub fn add_member(&self, member: &str) {
        self.file.replace(self.start..self.start, member);
    }
}
