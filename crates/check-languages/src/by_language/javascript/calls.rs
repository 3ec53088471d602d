//! What the harness runs of a JavaScript file.

use lazy_regex::regex;
use tree_sitter::Node;

use crate::calls::loading::without_main_program;
use crate::calls::statement::{Planned, Role, Statement, defines_function};
use crate::profile::HarnessProfile;
use crate::syntax::{Syntax, children};

pub static HARNESS: HarnessProfile = HarnessProfile {
    statements,
    loadable,
};

fn statements(text: &str) -> Vec<Statement> {
    let reads = regex!(
        r#"\b(?:(?:prompt|question\w*|readSync)\s*\(|readFileSync\(\s*(?:0|process|['"]/dev/stdin)|argv\b|await\b)"#
    );
    let Some(syntax) = Syntax::parse(text, tree_sitter_javascript::LANGUAGE) else {
        return Vec::new();
    };
    Statement::all_of_script(&syntax, |node| role(&syntax, node), reads)
}

fn role(syntax: &Syntax, statement: Node) -> Role {
    let statement = statement
        .child_by_field_name("declaration")
        .unwrap_or(statement);
    let parts = children(statement);
    let is_assignment =
        |it: &Node| it.kind().ends_with("assignment_expression") || it.kind() == "string";
    match statement.kind() {
        "import_statement" | "hash_bang_line" => Role::Definition,
        _ if regex!(r"^Object\.\w+\(\w+\.prototype").is_match(syntax.text(statement)) => {
            Role::Definition
        }
        "expression_statement" if !parts.iter().all(is_assignment) => Role::MainProgram,
        _ if defines_function(statement) => Role::Definition,
        "expression_statement"
        | "lexical_declaration"
        | "variable_declaration"
        | "export_statement" => {
            match !parts.is_empty() && parts.into_iter().all(defines_function) {
                true => Role::Definition,
                false => Role::Assignment,
            }
        }
        _ => Role::MainProgram,
    }
}

/// A file keeps what it does not export to itself, so a last line hands that to the harness.
fn loadable(text: &str, statements: &[Planned]) -> Option<String> {
    let is_own = |it: &&Planned| {
        it.1 && (it.0.role == Role::Definition || !it.0.names.used.contains("require"))
    };
    let names = statements
        .iter()
        .filter(is_own)
        .flat_map(|it| &it.0.defines);
    let getters =
        String::from_iter(names.map(|name| format!("get {name}() {{ return {name}; }},")));
    let text = without_main_program(text, statements, ";");
    Some(format!(
        "{text}\n;process.emit('pencil-check', {{{getters}}});\n"
    ))
}
