//! One statement at the top of a file, or one function anywhere in it.

use std::ops::Range;

use regex::Regex;
use tree_sitter::Node;

use super::names::{Names, is_function};
use crate::syntax::{Syntax, below, children, lines};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Of a function or a class; also an import. It always runs.
    Definition,
    /// A function inside another statement.
    Inner,
    /// It runs if that is harmless.
    Assignment,
    /// It never runs.
    MainProgram,
}

pub struct Statement {
    pub role: Role,
    pub bytes: Range<usize>,
    pub line: usize,
    /// The functions, classes or variables that it gives a name to.
    pub defines: Vec<String>,
    pub names: Names,
    /// Whether it holds code that reads input or arguments.
    pub reads: bool,
    /// Whether it may give a list or an object, which others can change, and not a number or a text.
    pub may_hold_parts: bool,
}

/// A statement, and whether it runs.
pub type Planned<'a> = (&'a Statement, bool);

impl Statement {
    /// `reads` finds the code that reads, in this language.
    pub fn new(syntax: &Syntax, node: Node, role: Role, reads: &Regex) -> Self {
        let names = Names::of(syntax, node);
        let named = ["definition", "declaration"].into_iter();
        let named = named
            .filter_map(|part| node.child_by_field_name(part))
            .next();
        let mut defines = match syntax.field(named.unwrap_or(node), "name") {
            "" => Vec::from_iter(names.assigned.iter().cloned()),
            name => vec![name.into()],
        };
        defines.sort();
        Self {
            role,
            bytes: node.byte_range(),
            line: *lines(node).start(),
            defines,
            names,
            reads: reads.is_match(syntax.text(node)),
            may_hold_parts: syntax.text(node).contains(['[', '{', '(']),
        }
    }

    /// Those of a script, whose statements run from top to bottom.
    pub fn all_of_script(syntax: &Syntax, role: impl Fn(Node) -> Role, reads: &Regex) -> Vec<Self> {
        let mut all = Vec::new();
        for node in children(syntax.root()) {
            let statement = Self::new(syntax, node, role(node), reads);
            let is_named = |it: &Node| !syntax.field(*it, "name").is_empty();
            let inner = below(node).filter(|it| is_named(it) && defines_function(*it));
            let inner = inner.map(|it| Self::new(syntax, it, Role::Inner, reads));
            let inner = Vec::from_iter(inner.filter(|it| it.defines != statement.defines));
            all.push(statement);
            all.extend(inner);
        }
        all
    }

    pub fn is_function(&self) -> bool {
        matches!(self.role, Role::Definition | Role::Inner)
    }
}

/// Whether it is a function or a class, or gives one a name: `double = x => 2 * x`.
pub fn defines_function(node: Node) -> bool {
    let value = (node.child_by_field_name("value")).or(node.child_by_field_name("right"));
    let is_one = |it: Node| is_function(&it) || (it.is_named() && it.kind().starts_with("class"));
    is_one(node) || value.is_some_and(is_one)
}
