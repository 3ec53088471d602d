//! Python.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tree_sitter::Node;

use super::syntax::{self, Syntax, below, children, need};
use super::{Need, Outline, Profile};
use crate::pattern::regex;
use crate::program::build::{Builder, Built, words};
use crate::program::lack::Lack;
use crate::program::project::Project;
use crate::program::toolchain::{self, Toolchain, Version};

pub static PYTHON: Profile = Profile {
    endings: &["py", "pyw"],
    tools: &["python3"],
    runner: Some("python"),
    is_interpreted: true,
    probe,
    smallest: "print('ok')",
    outline,
    root: |file| (file.folder(), false),
    parts: |main, project: &Project| project.loaded_by(main),
    libraries: |_| None,
    build,
    is_notice: |line, before| is_warning(line) || (is_warning(before) && line.starts_with("  ")),
    signs: &[
        ("No module named '_tkinter'", Lack::Window),
        ("TclError", Lack::Window),
        ("_curses.error", Lack::Screen),
        ("No module named ", Lack::Library),
        (": can't open file '", Lack::File),
        ("FileNotFoundError", Lack::File),
        ("UnicodeDecodeError", Lack::System),
        ("unsupported locale setting", Lack::System),
        ("using the 'C' locale", Lack::System),
        ("name 'get_ipython' is not defined", Lack::Notebook),
        ("name 'display' is not defined", Lack::Notebook),
        ("os.environ[", Lack::System),
        ("module 'os' has no", Lack::System),
        ("module 'ctypes' has no", Lack::System),
        ("CalledProcessError", Lack::System),
        // What later versions stopped taking.
        ("Population must be a sequence", Lack::OtherVersion),
        (" = _index(", Lack::OtherVersion),
        // What they began to take.
        ("for |: 'type' and", Lack::OtherVersion),
        ("for |: 'dict' and 'dict'", Lack::OtherVersion),
        ("for |=: 'dict' and 'dict'", Lack::OtherVersion),
    ],
    signs_at_start: &[
        // These end an ImportError about a module of the library, and not one of the student's.
        ("' (/", Lack::OtherVersion),
        ("' (unknown location)", Lack::OtherVersion),
        ("AttributeError: module '", Lack::OtherVersion),
        ("OSError: ", Lack::System),
    ],
};

/// Modules that do not work on our terminal, or in containment.
const MODULES: [(Lack, &str); 4] = [
    (
        Lack::Window,
        "tkinter turtle pygame easygui customtkinter PySimpleGUI PyQt5 PyQt6 PySide6 kivy",
    ),
    (Lack::Screen, "curses msvcrt keyboard pynput"),
    (Lack::System, "winsound winreg"),
    (Lack::Permission, "multiprocessing socket"),
];

const CHECK: &str = include_str!("python/check.py");
const START_UP: &str = include_str!("python/sitecustomize.py");

fn probe(tool: &Path) -> Result<Toolchain> {
    let question = "import site, sys
print(sys.version.split()[0], sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, sep='\\n')";
    let answer = toolchain::ask(tool, &["-c", question])?;
    let lines: Vec<&str> = answer.lines().collect();
    let [version, program, user, prefix, base] =
        *lines.first_chunk().context("it does not answer")?;
    let mut found = Toolchain::new("Python", version, program.as_ref(), &[prefix, base])?;
    // A run has a new home, and what `pip install --user` installed lies in the old one.
    found.user_settings = vec![("PYTHONUSERBASE".into(), user.into())];
    found.readable.push(Path::new(user).join("lib"));
    Ok(found)
}

/// As in `game.py:3: SyntaxWarning: ...`, which the line of source that caused it follows.
fn is_warning(line: &str) -> bool {
    line.contains("Warning: ") && regex!(r":\d+: [A-Za-z]*Warning: ").is_match(line)
}

fn build(builder: &Builder) -> Result<Built> {
    let (python, main) = (&builder.tools.program, builder.main());
    let own = builder.project.names();
    let modules = builder.parts.iter().flat_map(|part| &part.outline.modules);
    let libraries: Vec<&str> = modules
        .filter(|name| !own.contains(&name.to_lowercase()))
        .map(String::as_str)
        .collect();
    let mut check = words![python, "-c", CHECK, libraries.join(" ")];
    check.extend(builder.parts.iter().map(|part| part.copy_path().into()));
    let printed = builder.run(check)?.map_err(|errors| {
        let line = regex!(r#"", line (\d+)"#).captures(&errors);
        builder.blame(&errors, line.and_then(|line| line[1].parse().ok()))
    })?;
    let missing = printed.lines().find_map(|it| it.strip_prefix("missing: "));

    let file = builder.workspace.copy().join(main.copy_path());
    let above = file.ancestors().skip(1);
    let folders: Vec<_> = above
        .take_while(|folder| folder.starts_with(builder.workspace.home()))
        .map(Path::to_string_lossy)
        .collect();
    let start_up = builder
        .workspace
        .write("python/sitecustomize.py", START_UP)?;
    let words = match file.strip_prefix(builder.workspace.home()) {
        // Only a module of a package can import from `.`.
        Ok(module) if regex!(r"(?m)^from\s+\.").is_match(&main.outline.code) => {
            let path = module.with_extension("").to_string_lossy().into_owned();
            // A folder with a full stop in its name, as an archive leaves, is no package.
            let rest = path
                .rsplit_once('.')
                .and_then(|(_, rest)| rest.split_once('/'));
            words![
                python,
                "-m",
                rest.map_or(&*path, |(_, rest)| rest).replace('/', ".")
            ]
        }
        _ => words![python, &file],
    };
    Ok(Built {
        environment: vec![
            ("PYTHONPATH".into(), start_up.with_file_name("").into()),
            ("PYTHONUTF8".into(), "1".into()),
            ("PENCIL_CHECK_FOLDERS".into(), folders.join("\n").into()),
        ],
        doubt: missing.map(|name| Lack::Library.reason(&format!("the module {name}"))),
        ..Built::new(words)
    })
}

fn outline(text: &str) -> Outline {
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
        outline.starts.push(None);
    }
    let statements = children(root).into_iter();
    let modules = statements.flat_map(|statement| imports(&syntax, statement));
    outline.modules = modules
        .filter_map(|name| Some(name.split('.').next()?.to_owned()))
        .filter(|name| !name.is_empty())
        .collect();

    let mut names: HashMap<String, Node> = HashMap::new();
    for node in below(root) {
        if node.kind() == "string_content" {
            outline.strings.push(syntax::unquoted(syntax.text(node)));
        }
        for name in imports(&syntax, node) {
            let path = PathBuf::from(name.trim_start_matches('.').replace('.', "/"));
            outline
                .loads
                .extend([path.with_extension("py"), path.join("__init__.py")]);
            let is_listed = |(_, all): &&(Lack, &str)| all.split(' ').any(|it| it == name);
            let lack = MODULES.iter().find(is_listed);
            outline
                .needs
                .extend(lack.map(|(lack, _)| Need::Other(*lack, name.clone())));
            names.entry(name).or_insert(node);
        }
        for name in library_names(&syntax, node) {
            names.entry(name).or_insert(node);
        }
        let feature = newer_syntax(&syntax, node);
        outline
            .needs
            .extend(feature.map(|(minor, what)| need(Version(3, minor), what, node)));
    }
    // With this import no annotation is ever worked out.
    let reads_annotations = !regex!(r"__future__.*annotations").is_match(&outline.code);
    if reads_annotations {
        outline.needs.extend(newer_annotations(&syntax));
    }
    for (version, added) in super::additions(include_str!("python/added.txt")) {
        for name in added
            .split(' ')
            .filter(|it| reads_annotations || !it.ends_with("[]"))
        {
            outline
                .needs
                .extend(names.get(name).map(|node| need(version, name, *node)));
        }
    }
    outline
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
    if !matches!(
        statement.kind(),
        "import_statement" | "import_from_statement"
    ) {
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

/// What a node may take from the library, written as in `python/added.txt`.
fn library_names(syntax: &Syntax, node: Node) -> Vec<String> {
    let name = |field| {
        let part = node.child_by_field_name(field).or(node.child(0));
        let last = part.map(|part| part.child_by_field_name("attribute").unwrap_or(part));
        last.filter(|last| last.kind() == "identifier")
            .map_or("", |last| syntax.text(last))
    };
    match node.kind() {
        "attribute" => {
            let member = syntax.field(node, "attribute");
            vec![format!(".{member}"), format!("{}.{member}", name("object"))]
        }
        "call" => {
            let arguments = node
                .child_by_field_name("arguments")
                .into_iter()
                .flat_map(children);
            let keywords = arguments.filter(|argument| argument.kind() == "keyword_argument");
            keywords
                .map(|it| format!("{}.{}", name("function"), syntax.field(it, "name")))
                .collect()
        }
        "generic_type" => vec![format!("{}[]", name("value"))],
        _ => Vec::new(),
    }
}

/// The version of Python 3 that brought the syntax of `node`, and a name for it.
fn newer_syntax(syntax: &Syntax, node: Node) -> Option<(u32, &'static str)> {
    let has = |sign| node.children(&mut node.walk()).any(|it| it.kind() == sign);
    let parameters = node.child_by_field_name("type_parameters");
    match node.kind() {
        "named_expression" => Some((8, ":=")),
        "with_clause" if has("(") => Some((10, "brackets after with")),
        "match_statement" => Some((10, "match")),
        "except_clause" if has("*") => Some((11, "except*")),
        "except_clause" if has(",") && !has("ERROR") => Some((14, "except without brackets")),
        "type_alias_statement" => Some((12, "the type statement")),
        "string_start" if syntax.text(node).contains(['t', 'T']) => Some((14, "a t-string")),
        "string" if has("interpolation") => {
            let quote = syntax
                .text(node.child(0)?)
                .trim_start_matches(char::is_alphabetic);
            let is_free = |part: &Node| {
                let text = syntax.text(*part);
                part.kind() == "interpolation"
                    && (text.contains(quote)
                        || text.contains('\\')
                        || (quote.len() == 1 && text.contains('\n')))
            };
            let found = children(node).iter().any(is_free);
            found.then_some((
                12,
                "the same quotes, a \\ or a new line inside an f-string's braces",
            ))
        }
        _ if syntax.text(parameters?).contains('=') => Some((13, "a default type parameter")),
        _ => Some((12, "type parameters")),
    }
}

/// Annotations that an older Python would work out, and fail on.
fn newer_annotations(syntax: &Syntax) -> Vec<Need> {
    let nodes = || below(syntax.root());
    let classes: HashMap<&str, usize> = nodes()
        .filter(|node| node.kind() == "class_definition")
        .map(|class| (syntax.field(class, "name"), class.end_byte()))
        .collect();
    let (mut needs, mut end, mut seen) = (Vec::new(), 0, HashSet::new());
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
            needs.push(need(Version(3, found.0), found.1, node));
        }
    }
    needs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Option<u32> {
        let versions = outline(text)
            .needs
            .into_iter()
            .filter_map(|need| match need {
                Need::Version { version, .. } => Some(version.1),
                Need::Other(..) => None,
            });
        versions.max()
    }

    #[test]
    fn the_version_that_a_program_needs_is_read_from_its_syntax_and_its_names() {
        for (needed, text) in [
            (
                None,
                "match = 1\nprint(f'{match!r:>3} \"x\" {\"|\" * 2}\\n') # x.removeprefix",
            ),
            (None, "list = [1]\nprint(list[0] | 2, type(list))"),
            (
                None,
                "class A: pass\ndef f(a: A, b: 'B'): pass\nclass B: pass",
            ),
            (
                None,
                "from __future__ import annotations\ndef f(a: list[int] | None): pass",
            ),
            (Some(9), "input().removeprefix('-')"),
            (Some(9), "def f(a: list[int]): pass"),
            (Some(10), "match x:\n  case 1: pass"),
            (Some(10), "def f() -> int | None: pass"),
            (
                Some(10),
                "@dataclasses.dataclass(slots=True)\nclass A: pass",
            ),
            (Some(10), "with (open('a') as a, open('b') as b): pass"),
            (Some(11), "from enum import auto, StrEnum as S"),
            (Some(12), "print(f\"{\"|\" * n}\")"),
            (Some(12), "print(f\"{'\\n'.join(a)}\")"),
            (Some(12), "type Pile = int"),
            (Some(12), "def first[T](a: T): pass"),
            (Some(12), "import itertools\nitertools.batched(a, 2)"),
            (Some(14), "try: pass\nexcept ValueError, TypeError: pass"),
            (Some(14), "class A:\n  def other(self) -> A: pass"),
            (Some(14), "x = t'{y}'"),
        ] {
            assert_eq!(version(text), needed, "{text}");
            assert!(outline(text).mistakes.is_empty(), "{text}");
        }
    }

    #[test]
    fn a_file_that_only_defines_things_starts_nothing() {
        let starts = |text| !outline(text).starts.is_empty();
        assert!(!starts(
            "'''\nprint(1)\n'''\nimport os\nNAMES = (\n'a',\n)\ndef f(\na=int(),\n):\n  f()"
        ));
        assert!(starts("n = int(input())"));
        assert!(starts("if __name__ == '__main__':\n  main()"));
    }
}
