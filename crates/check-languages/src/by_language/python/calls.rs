//! What the harness runs of a Python file.

use lazy_regex::regex;
use tree_sitter::Node;

use crate::calls::loading::without_main_program;
use crate::calls::names::Names;
use crate::calls::statement::{Role, Statement, defines_function};
use crate::profile::HarnessProfile;
use crate::syntax::Syntax;

pub static HARNESS: HarnessProfile = HarnessProfile {
    statements,
    loadable: |text, statements| Some(without_main_program(text, statements, "0")),
};

fn statements(text: &str) -> Vec<Statement> {
    let reads = regex!(r"\b(?:input\s*\(|stdin\.read\w*\(|stdin\)|argv\b|getpass\(|parse_args\()");
    let Some(syntax) = Syntax::parse(text, tree_sitter_python::LANGUAGE) else {
        return Vec::new();
    };
    Statement::all_of_script(&syntax, |node| role(&syntax, node), reads)
}

/// As `sum = 0` does in a main program, where a function of the file calls `sum`.
fn hides_a_built_in(syntax: &Syntax, variable: &str) -> bool {
    let built_in = regex!(
        "^(?:abs|all|any|dict|float|input|int|len|list|max|min|range|round|set|sorted|str|sum|type)$"
    );
    built_in.is_match(variable) && syntax.text(syntax.root()).contains(&format!("{variable}("))
}

fn role(syntax: &Syntax, statement: Node) -> Role {
    let is_expression = statement.kind() == "expression_statement";
    let inner = statement.named_child(0).filter(|_| is_expression);
    let inner = inner.unwrap_or(statement);
    // These set Python itself up, as a deep recursion may need.
    let is_setting = regex!(r"^(?:sys\.(?:set|path\.)|(?:decimal\.)?getcontext\(\)|locale\.set)");
    match inner.kind() {
        _ if is_setting.is_match(syntax.text(inner)) => Role::Definition,
        "assignment" if defines_function(inner) => Role::Definition,
        _ if hides_a_built_in(syntax, syntax.field(inner, "left")) => Role::MainProgram,
        "assignment" | "augmented_assignment" | "string" | "type_alias_statement" => {
            Role::Assignment
        }
        kind if kind.ends_with("_definition") || kind.contains("import") => Role::Definition,
        // Such as a choice between two imports, or between two ways to write a function.
        "try_statement" | "if_statement"
            if !syntax.text(inner).contains("__name__") && !Names::of(syntax, inner).calls =>
        {
            Role::Assignment
        }
        _ => Role::MainProgram,
    }
}
