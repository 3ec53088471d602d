//! Reading source: with a parser, or by blanking out its comments and quoted text.

use std::ops::{ControlFlow, Range, RangeInclusive};

use check_model::Trap;
use check_util::interrupt;
use regex::Regex;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// A source file's syntax tree. The parser reads on past mistakes.
pub struct Syntax<'a> {
    text: &'a str,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    /// There is none after Ctrl-C, or for a text that takes far more work than any program.
    pub fn parse(text: &'a str, grammar: impl Into<tree_sitter::Language>) -> Option<Self> {
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        // The parser reports after each hundred steps.
        let mut reports_left = 100 + text.len() / 20;
        let mut report = |_: &ParseState| {
            reports_left = reports_left.saturating_sub(1);
            match reports_left == 0 || interrupt::happened() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let options = ParseOptions::new().progress_callback(&mut report);
        let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(options))?;
        Some(Self { text, tree })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of one of a node's parts, or none if it lacks that part.
    pub fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name)
            .map_or("", |part| self.text(part))
    }

    /// The lines of each part that it could not read, or that is missing.
    pub fn mistakes(&self) -> Vec<RangeInclusive<usize>> {
        let wrong = below(self.root()).filter(|node| node.is_error() || node.is_missing());
        wrong.map(lines).collect()
    }

    /// Each place at which a function that returns a value calls itself, and drops the result.
    /// `kind` is the grammar's name for a function, and `callee` for the name in a call.
    pub fn dropped_results(&self, kind: &str, callee: &str) -> Vec<(Trap, usize)> {
        let gives_value = |it: Node| it.kind() == "return_statement" && !children(it).is_empty();
        let functions =
            below(self.root()).filter(|it| it.kind() == kind && below(*it).any(gives_value));
        let mut dropped = Vec::new();
        for function in functions {
            let statements = below(function).filter(|it| it.kind() == "expression_statement");
            for call in statements.filter_map(|it| it.named_child(0)) {
                let name = self.field(call, callee).rsplit('.').next();
                if name == Some(self.field(function, "name")) {
                    dropped.push((Trap::DroppedResult, *lines(call).start()));
                }
            }
        }
        dropped
    }

    /// The text with the nodes of these kinds blanked out.
    pub fn without(&self, kinds: &[&str]) -> String {
        let nodes = below(self.root()).filter(|node| kinds.contains(&node.kind()));
        blanked(self.text, nodes.map(|node| node.byte_range()))
    }
}

/// `node` and all that it holds, in the order of the text.
pub fn below(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(node.walk());
    std::iter::from_fn(move || {
        let walker = cursor.as_mut()?;
        let node = walker.node();
        if !walker.goto_first_child() {
            while !walker.goto_next_sibling() {
                if !walker.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(node)
    })
}

/// A node's own parts, without signs and comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let all = node.named_children(&mut cursor);
    all.filter(|child| child.is_error() || !child.is_extra())
        .collect()
}

/// Counted from 1.
pub fn lines(node: Node) -> RangeInclusive<usize> {
    node.start_position().row + 1..=node.end_position().row + 1
}

/// The code and the quoted texts of a language whose comments and quotes `noise` matches.
pub fn code_and_strings(text: &str, noise: &Regex) -> (String, Vec<String>) {
    let found: Vec<_> = noise.find_iter(text).collect();
    let quoted = found.iter().filter(|it| !it.as_str().starts_with('/'));
    let code = blanked(text, found.iter().map(|it| it.range()));
    (code, quoted.map(|it| literal_text(it.as_str())).collect())
}

pub fn literal_text(literal: &str) -> String {
    literal.trim_matches(['"', '\'', '`']).replace(r"\\", r"\")
}

pub fn blanked(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for range in ranges {
        let part = bytes.get_mut(range).unwrap_or_default();
        for byte in part.iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
}
