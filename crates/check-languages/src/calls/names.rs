//! The names that a piece of source uses and changes, besides its functions' own variables.
//!
//! The grammars of Python, Java and JavaScript call most of their parts alike, so this reads all three.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::syntax::{Syntax, below, children};

const FUNCTIONS: [&str; 10] = [
    "function_definition",
    "lambda",
    "method_declaration",
    "constructor_declaration",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
];

#[derive(Default)]
pub struct Names {
    pub used: HashSet<String>,
    /// Those after a dot.
    pub members: HashSet<String>,
    /// The variables that are given a value, and those that have a part of their value changed.
    pub assigned: HashSet<String>,
    pub changed: HashSet<String>,
    /// Each variable that is given to a function or has a method called, after that one's name.
    pub handed_to: HashSet<(String, String)>,
    /// Whether anything is called outside its functions.
    pub calls: bool,
}

pub fn is_function(node: &Node) -> bool {
    node.is_named() && FUNCTIONS.contains(&node.kind())
}

impl Names {
    pub fn of(syntax: &Syntax, node: Node) -> Self {
        let (mut outside, mut end) = (Scope::default(), 0);
        for part in below(node) {
            if part.start_byte() < end {
                continue;
            } else if is_function(&part) {
                end = part.end_byte();
                let mut function = Scope::default();
                below(part).for_each(|part| function.read(syntax, part));
                outside.add_function(function);
            } else {
                outside.read(syntax, part);
            }
        }
        outside.names.assigned.extend(outside.declared);
        outside.names
    }
}

#[derive(Default)]
struct Scope {
    names: Names,
    declared: HashSet<String>,
    /// Those that Python's `global` names.
    global: HashSet<String>,
    /// The ids of nodes that look like a variable, and are none.
    labels: HashSet<usize>,
}

impl Scope {
    fn read(&mut self, syntax: &Syntax, node: Node) {
        let field = |name| node.child_by_field_name(name);
        for parameters in field("parameters").into_iter().chain(field("parameter")) {
            self.bind(syntax, Some(parameters), true);
        }
        if let Some(member) = field("attribute").or(field("property")) {
            self.names.members.insert(syntax.text(member).into());
            self.labels.insert(member.id());
        }
        match node.kind() {
            "identifier" | "type_identifier" | "shorthand_property_identifier"
                if !self.labels.contains(&node.id()) =>
            {
                self.names.used.insert(syntax.text(node).into());
            }
            "keyword_argument" | "function_definition" => {
                self.labels.extend(field("name").map(|it| it.id()))
            }
            "global_statement" => {
                let names = children(node).into_iter();
                self.global.extend(names.map(|it| syntax.text(it).into()));
            }
            // In Python, to assign a variable is to declare it.
            "assignment"
            | "augmented_assignment"
            | "for_statement"
            | "for_in_clause"
            | "for_in_statement" => self.bind(syntax, field("left"), true),
            "variable_declarator"
            | "enhanced_for_statement"
            | "catch_formal_parameter"
            | "named_expression"
            | "dotted_name"
            | "aliased_import"
            | "as_pattern_target" => self.bind(syntax, field("alias").or(Some(node)), true),
            "assignment_expression" | "augmented_assignment_expression" => {
                self.bind(syntax, field("left"), false)
            }
            "update_expression" | "delete_statement" => {
                self.bind(syntax, node.named_child(0), false)
            }
            "call" | "call_expression" | "new_expression" | "method_invocation" => {
                self.read_call(syntax, node)
            }
            _ => {}
        }
    }

    /// Notes the variables in `target`, which is given a value.
    fn bind(&mut self, syntax: &Syntax, target: Option<Node>, declares: bool) {
        let mut targets = Vec::from_iter(target);
        while let Some(target) = targets.pop() {
            let field = |name| target.child_by_field_name(name);
            match target.kind() {
                "identifier" | "shorthand_property_identifier_pattern" => {
                    let names = match declares {
                        true => &mut self.declared,
                        false => &mut self.names.assigned,
                    };
                    names.insert(syntax.text(target).into());
                }
                "type" => {}
                _ if holder(target).is_some() => {
                    self.names.changed.extend(variable(syntax, target))
                }
                _ => match field("name").or(field("left")) {
                    Some(name) => targets.push(name),
                    None => targets.extend(children(target)),
                },
            }
        }
    }

    fn read_call(&mut self, syntax: &Syntax, call: Node) {
        self.names.calls = true;
        let callee = call.child_by_field_name("function").unwrap_or(call);
        let name = ["attribute", "property", "name"].map(|part| syntax.field(callee, part));
        let name = name.into_iter().find(|it| !it.is_empty());
        let name = name.unwrap_or(syntax.text(callee));
        let arguments = call.child_by_field_name("arguments").map(children);
        let arguments = arguments.into_iter().flatten();
        let given = arguments.filter(|it| it.kind() == "identifier");
        for given in given.chain(callee.child_by_field_name("object")) {
            let pair = variable(syntax, given).map(|variable| (name.into(), variable));
            self.names.handed_to.extend(pair);
        }
    }

    fn add_function(&mut self, function: Self) {
        let Self {
            names,
            declared,
            global,
            ..
        } = function;
        let is_outer = |name: &String| !declared.contains(name) || global.contains(name);
        let changed = names.assigned.into_iter().chain(names.changed);
        let changed = changed.chain(declared.intersection(&global).cloned());
        self.names.changed.extend(changed.filter(is_outer));
        (self.names.used).extend(names.used.into_iter().filter(is_outer));
        self.names.members.extend(names.members);
        (self.names.handed_to).extend(names.handed_to.into_iter().filter(|it| is_outer(&it.1)));
    }
}

/// For `a.b` and `a[0]`, that is `a`. For Java's `this.b` and `Main.b`, it is the field.
fn holder(node: Node) -> Option<Node> {
    node.child_by_field_name(match node.kind() {
        "attribute" | "member_expression" | "subscript_expression" => "object",
        "subscript" => "value",
        "array_access" => "array",
        "field_access" => "field",
        _ => return None,
    })
}

/// The variable that `node` is, or is a part of.
fn variable(syntax: &Syntax, node: Node) -> Option<String> {
    let outermost = std::iter::successors(Some(node), |it| holder(*it)).last()?;
    (outermost.kind() == "identifier").then(|| syntax.text(outermost).into())
}
