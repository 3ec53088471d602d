//! What the harness runs of a Java file: all but `main`.

use std::collections::HashSet;

use lazy_regex::regex;

use super::types::{has_modifier, parse};
use crate::calls::names::is_function;
use crate::calls::statement::{Role, Statement};
use crate::profile::HarnessProfile;
use crate::syntax::below;

pub static HARNESS: HarnessProfile = HarnessProfile {
    statements,
    loadable: |_, _| None,
};

fn statements(text: &str) -> Vec<Statement> {
    let reads = regex!(r"\.\s*(?:next|nextInt|nextLine|nextDouble|readLine)\s*\(\s*\)");
    let Some(syntax) = parse(text) else {
        return Vec::new();
    };
    let (mut statements, mut own_fields) = (Vec::new(), HashSet::new());
    for node in below(syntax.root()) {
        let mut add = |role| statements.push(Statement::new(&syntax, node, role, reads));
        if is_function(&node) && syntax.field(node, "name") == "main" {
            add(Role::MainProgram);
        } else if is_function(&node) {
            add(Role::Definition);
        } else if node.kind() == "field_declaration" {
            // The harness supplies a `Scanner`, and no object that `main` makes is the harness's.
            let is_reader = regex!(r"(?:Scanner|Reader)$").is_match(syntax.field(node, "type"));
            let mut field = Statement::new(&syntax, node, Role::Assignment, reads);
            if is_reader || !has_modifier(&syntax, node, "static") {
                own_fields.extend(field.defines);
            } else {
                // Java sets it by itself, so it always runs.
                field.names = Default::default();
                statements.push(field);
            }
        }
    }
    for statement in &mut statements {
        (statement.names.changed).retain(|name| !own_fields.contains(name));
    }
    statements
}
