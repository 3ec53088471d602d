//! What a Python file holds and needs.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use check_model::Trap;
use lazy_regex::regex;
use tree_sitter::Node;

use crate::obstacle::Obstacle;
use crate::outline::Outline;
use crate::syntax::{self, Syntax, below, children};
use crate::version::Version;

/// Modules that do not work on our terminal, or in containment.
const MODULES: [(Obstacle, &str); 4] = [
    (
        Obstacle::Window,
        "tkinter turtle pygame easygui customtkinter PySimpleGUI PyQt5 PyQt6 PySide6 kivy",
    ),
    (Obstacle::Screen, "curses msvcrt keyboard pynput"),
    (Obstacle::System, "winsound winreg"),
    (Obstacle::Permission, "multiprocessing socket"),
];

pub fn outline(text: &str) -> Outline {
    let Some(syntax) = Syntax::parse(text, tree_sitter_python::LANGUAGE) else {
        return Outline::default();
    };
    let root = syntax.root();
    let code = syntax.without(&["comment", "string_content"]);
    let mut outline = Outline {
        reads_input: regex!(r"\b(?:input|stdin|getpass)\b").is_match(&code),
        mistakes: syntax.mistakes(),
        code,
        ..Outline::default()
    };
    if root.has_error() || children(root).into_iter().any(does_something) {
        outline.entry_points.push(None);
    }
    for statement in children(root) {
        for name in imports(&syntax, statement) {
            let package = name.split('.').next().filter(|it| !it.is_empty());
            outline.modules.extend(package.map(String::from));
        }
    }

    for node in below(root) {
        if node.kind() == "string_content" {
            outline
                .strings
                .push(syntax::literal_text(syntax.text(node)));
        }
        for name in imports(&syntax, node) {
            let path = PathBuf::from(name.trim_start_matches('.').replace('.', "/"));
            outline.loads.push(path.with_extension("py"));
            outline.loads.push(path.join("__init__.py"));
            let is_listed = |(_, all): &&(Obstacle, &str)| all.split(' ').any(|it| it == name);
            if let Some((obstacle, _)) = MODULES.iter().find(is_listed) {
                outline.obstacles.push((*obstacle, name));
            }
        }
        if let Some((minor, name)) = newer_syntax(&syntax, node) {
            outline.add_feature(Version(3, minor), name, node);
        }
    }
    // With this import no annotation is ever evaluated.
    if !regex!(r"__future__.*annotations").is_match(&outline.code) {
        add_newer_annotations(&syntax, &mut outline);
    }
    outline
}

pub fn traps(text: &str) -> Vec<(Trap, usize)> {
    let syntax = Syntax::parse(text, tree_sitter_python::LANGUAGE);
    syntax.map_or(Vec::new(), |it| {
        it.dropped_results("function_definition", "function")
    })
}

/// Whether a statement at the top of a file does more than define something.
fn does_something(statement: Node) -> bool {
    match statement.kind() {
        "expression_statement" => below(statement).any(|node| node.kind() == "call"),
        kind => {
            kind.ends_with("_statement") && !kind.contains("import") && kind != "pass_statement"
        }
    }
}

/// The modules that a statement may import: `from a import b` gives `a` and `a.b`.
fn imports(syntax: &Syntax, statement: Node) -> Vec<String> {
    if !["import_statement", "import_from_statement"].contains(&statement.kind()) {
        return Vec::new();
    }
    let mut cursor = statement.walk();
    let names = statement.children_by_field_name("name", &mut cursor);
    let names = names.map(|name| syntax.text(name.child_by_field_name("name").unwrap_or(name)));
    match syntax.field(statement, "module_name") {
        "" => names.map(String::from).collect(),
        module => {
            let members = names.map(|name| format!("{module}.{name}"));
            members.chain([module.into()]).collect()
        }
    }
}

/// The version of Python 3 that brought the syntax of `node`, and a name for it.
fn newer_syntax(syntax: &Syntax, node: Node) -> Option<(u32, &'static str)> {
    let has = |sign| node.children(&mut node.walk()).any(|it| it.kind() == sign);
    let parameters = node.child_by_field_name("type_parameters");
    match node.kind() {
        "named_expression" => Some((8, ":=")),
        // A program that catches every error would hide that these are missing.
        "identifier" if syntax.text(node) == "removeprefix" => Some((9, "removeprefix")),
        "identifier" if syntax.text(node) == "removesuffix" => Some((9, "removesuffix")),
        "with_clause" if has("(") => Some((10, "brackets after with")),
        "match_statement" => Some((10, "match")),
        "except_clause" if has("*") => Some((11, "except*")),
        "except_clause" if has(",") && !has("ERROR") => Some((14, "except without brackets")),
        "type_alias_statement" => Some((12, "the type statement")),
        "string_start" if syntax.text(node).contains(['t', 'T']) => Some((14, "a t-string")),
        "string" if has("interpolation") => {
            let start = syntax.text(node.child(0)?);
            let quote = start.trim_start_matches(char::is_alphabetic);
            let is_new = |part: &Node| {
                let text = syntax.text(*part);
                let is_broken = quote.len() == 1 && text.contains('\n');
                part.kind() == "interpolation"
                    && (text.contains(quote) || text.contains('\\') || is_broken)
            };
            let name = "the same quotes, a \\ or a new line inside an f-string's braces";
            children(node).iter().any(is_new).then_some((12, name))
        }
        _ if syntax.text(parameters?).contains('=') => Some((13, "a default type parameter")),
        _ => Some((12, "type parameters")),
    }
}

/// Adds the annotations that an older Python would evaluate, and fail on.
fn add_newer_annotations(syntax: &Syntax, outline: &mut Outline) {
    let nodes = || below(syntax.root());
    let classes: HashMap<&str, usize> = nodes()
        .filter(|node| node.kind() == "class_definition")
        .map(|class| (syntax.field(class, "name"), class.end_byte()))
        .collect();
    let (mut end, mut seen) = (0, HashSet::new());
    for node in nodes() {
        if node.kind() == "type" {
            end = end.max(node.end_byte());
        }
        let is_early = || classes.get(syntax.text(node)) > Some(&node.start_byte());
        let found = match node.kind() {
            _ if node.start_byte() >= end => continue,
            "|" => (10, "| in an annotation"),
            "identifier" if is_early() => (14, "a class in an annotation before it is defined"),
            _ => continue,
        };
        if seen.insert(found) {
            outline.add_feature(Version(3, found.0), found.1, node);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_that_a_program_needs_is_read_from_its_syntax() {
        let for_any_version = [
            "match = 1\nprint(f'{match!r:>3} \"x\" {\"|\" * 2}\\n') # x.removeprefix",
            "list = [1]\nprint(list[0] | 2, type(list))",
            "class A: pass\ndef f(a: A, b: 'B'): pass\nclass B: pass",
            "from __future__ import annotations\ndef f(a: list[int] | None): pass",
        ];
        let newer = [
            (9, "input().removeprefix('-')"),
            (10, "match x:\n  case 1: pass"),
            (10, "def f() -> int | None: pass"),
            (10, "with (open('a') as a, open('b') as b): pass"),
            (12, "print(f\"{\"|\" * n}\")"),
            (12, "print(f\"{'\\n'.join(a)}\")"),
            (12, "type Pile = int"),
            (12, "def first[T](a: T): pass"),
            (14, "try: pass\nexcept ValueError, TypeError: pass"),
            (14, "class A:\n  def other(self) -> A: pass"),
            (14, "x = t'{y}'"),
        ];
        for (needed, text) in newer.into_iter().chain(for_any_version.map(|it| (0, it))) {
            let outline = outline(text);
            let versions = outline.features.iter().map(|it| it.version.1);
            assert_eq!(versions.max().unwrap_or(0), needed, "{text}");
            assert!(outline.mistakes.is_empty(), "{text}");
        }
    }

    #[test]
    fn a_function_that_calls_itself_must_return_the_result() {
        let ask = |again| format!("def ask():\n  if not input():\n    {again}\n  return 1");
        assert_eq!(traps(&ask("ask()")), [(Trap::DroppedResult, 3)]);
        assert_eq!(traps(&ask("self.ask()")), [(Trap::DroppedResult, 3)]);
        for right in ["return ask()", "x = ask()", "task()"] {
            assert_eq!(traps(&ask(right)), [], "{right}");
        }
        assert_eq!(traps("def go():\n  go()\n  return"), []);
    }

    #[test]
    fn a_file_that_only_defines_things_starts_nothing() {
        let starts = |text| !outline(text).entry_points.is_empty();
        assert!(!starts(
            "'''\nprint(1)\n'''\nimport os\nNAMES = (\n'a',\n)\ndef f(\na=int(),\n):\n  f()"
        ));
        assert!(starts("n = int(input())"));
        assert!(starts("if __name__ == '__main__':\n  main()"));
    }
}
