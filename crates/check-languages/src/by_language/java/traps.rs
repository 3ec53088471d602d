//! The classic mistakes of a Java program that reads from the keyboard.

use std::collections::HashSet;

use check_model::Trap;
use tree_sitter::Node;

use super::types::parse;
use crate::project::simple_name;
use crate::syntax::{Syntax, below, lines};

pub fn find(text: &str) -> Vec<(Trap, usize)> {
    let Some(syntax) = parse(text) else {
        return Vec::new();
    };
    let found = [
        (Trap::StringEquality, string_equality(&syntax)),
        (Trap::LeftoverLine, leftover_line(&syntax)),
        (Trap::ClosedInput, closed_input(&syntax)),
    ];
    let mut traps = Vec::new();
    for (trap, node) in found {
        traps.extend(node.map(|node| (trap, *lines(node).start())));
    }
    traps.extend(syntax.dropped_results("method_declaration", "name"));
    traps
}

/// The variables, parameters and methods that are declared with one of these types.
fn declared_as<'a>(syntax: &Syntax<'a>, types: &[&str]) -> HashSet<&'a str> {
    let has_type = |node: Node| types.contains(&simple_name(syntax.field(node, "type")));
    let is_declared = |node: &Node| match node.kind() {
        "variable_declarator" => node.parent().is_some_and(has_type),
        _ => has_type(*node),
    };
    let declarations = below(syntax.root()).filter(is_declared);
    let names = declarations.map(|node| syntax.field(node, "name"));
    names.filter(|name| !name.is_empty()).collect()
}

fn string_equality<'s>(syntax: &'s Syntax) -> Option<Node<'s>> {
    let strings = declared_as(syntax, &["String"]);
    let numbers = declared_as(syntax, &["int", "long", "char", "boolean"]);
    let is_string = |side: Node| match (side.kind(), syntax.text(side)) {
        ("identifier", name) => strings.contains(name) && !numbers.contains(name),
        (kind, _) => kind == "string_literal",
    };
    below(syntax.root()).find(|node| {
        let sides = ["left", "right"].map(|side| node.child_by_field_name(side));
        let sides = || sides.into_iter().flatten();
        ["==", "!="].contains(&syntax.field(*node, "operator"))
            && sides().any(is_string)
            && sides().all(|side| side.kind() != "null_literal")
    })
}

/// A read of one word that no bare `nextLine();` follows, in a program that also reads whole lines.
fn leftover_line<'s>(syntax: &'s Syntax) -> Option<Node<'s>> {
    let is_line = |call: &Node| syntax.field(*call, "name") == "nextLine";
    let is_statement = |node: Node| node.kind() == "expression_statement";
    let is_skip = |call: &Node| is_line(call) && call.parent().is_some_and(is_statement);
    let is_read = |call: &Node| {
        syntax.field(*call, "name").starts_with("next") && syntax.field(*call, "arguments") == "()"
    };
    let reads: Vec<Node> = below(syntax.root()).filter(is_read).collect();
    reads.iter().find(|read| is_line(read) && !is_skip(read))?;
    let leaves_rest = |at: &usize| !is_line(&reads[*at]) && !reads.get(at + 1).is_some_and(is_skip);
    (0..reads.len()).find(leaves_rest).map(|at| reads[at])
}

/// A `close`, or a `try` that closes. One in `main` comes last, since it is mostly at the end.
fn closed_input<'s>(syntax: &'s Syntax) -> Option<Node<'s>> {
    let readers = declared_as(syntax, &["Scanner", "BufferedReader"]);
    let closes = |node: &Node| match node.kind() {
        "resource" => syntax.text(*node).contains("System.in"),
        _ => {
            syntax.field(*node, "name") == "close"
                && readers.contains(syntax.field(*node, "object"))
        }
    };
    let is_in_main = |node: &Node| {
        std::iter::successors(Some(*node), Node::parent)
            .any(|it| syntax.field(it, "name") == "main")
    };
    below(syntax.root()).filter(closes).min_by_key(is_in_main)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_trap_is_found_and_its_right_form_is_not() {
        use Trap::*;
        let wrong = [
            ("if (name == \"John\") go();", StringEquality),
            (
                "String other = f(); if (other != name) go();",
                StringEquality,
            ),
            (
                "int pile = in.nextInt(); name = in.nextLine();",
                LeftoverLine,
            ),
            ("in.close();", ClosedInput),
            ("java.util.Scanner s = f(); s.close();", ClosedInput),
            ("try (var keys = new Scanner(System.in)) {}", ClosedInput),
            ("if (bad) ask(in, name);", DroppedResult),
        ];
        let right = [
            "if (name.equals(\"John\") || name == null || name.length() == 0) go();",
            "int pile = in.nextInt(); in.nextLine(); name = in.nextLine();",
            "int pile = in.nextInt(); name = in.next();",
            "name = in.nextLine(); int take = dice.nextInt(3);",
            "file.close();",
            "if (bad) return ask(in, name);",
        ];
        let class = |body| {
            format!("class A {{ int ask(Scanner in, String name) {{\n{body}\nreturn 1; }} }}")
        };
        for (body, trap) in wrong {
            assert_eq!(find(&class(body)), [(trap, 2)], "{body}");
        }
        for body in right {
            assert_eq!(find(&class(body)), [], "{body}");
        }
    }
}
