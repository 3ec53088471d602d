//! The classes that a Java file declares.

use std::ops::Range;

use tree_sitter::Node;

use crate::syntax::{self, Syntax, below};

pub fn parse(text: &str) -> Option<Syntax<'_>> {
    Syntax::parse(text, tree_sitter_java::LANGUAGE)
}

pub fn has_modifier(syntax: &Syntax, node: Node, modifier: &str) -> bool {
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|all| syntax::words(syntax.text(all)).any(|word| word == modifier))
}

pub fn qualified(package: &str, class: &str) -> String {
    match package {
        "" => class.into(),
        _ => format!("{package}.{class}"),
    }
}

/// A class, interface, enum or record.
pub struct Type {
    /// As the JVM knows it, without the package: `Outer$Inner`.
    pub name: String,
    pub is_public: bool,
    /// With its braces.
    pub body: Range<usize>,
}

/// The most classes inside each other that are looked at.
const MAX_DEPTH: usize = 8;

pub fn types(syntax: &Syntax) -> Vec<Type> {
    let kinds = ["class", "interface", "enum", "record", "annotation_type"];
    let mut types: Vec<Type> = Vec::new();
    let mut around: Vec<usize> = Vec::new();
    for node in below(syntax.root()) {
        let kind = node.kind().strip_suffix("_declaration");
        let is_type = kind.is_some_and(|it| kinds.contains(&it));
        let Some(body) = node.child_by_field_name("body").filter(|_| is_type) else {
            continue;
        };
        around.retain(|outer| types[*outer].body.contains(&node.start_byte()));
        if around.len() < MAX_DEPTH {
            let outer = around.last().map(|it| format!("{}$", types[*it].name));
            around.push(types.len());
            types.push(Type {
                name: outer.unwrap_or_default() + syntax.field(node, "name"),
                is_public: has_modifier(syntax, node, "public"),
                body: body.byte_range(),
            });
        }
    }
    types
}

/// The innermost type around byte `at`.
pub fn type_at(types: &[Type], at: usize) -> Option<&Type> {
    types.iter().rfind(|found| found.body.contains(&at))
}
