//! What a Java file holds and needs.

use lazy_regex::{regex, regex_captures};
use tree_sitter::Node;

use super::types::{has_modifier, parse, qualified, type_at, types};
use crate::obstacle::Obstacle;
use crate::outline::Outline;
use crate::project::java_package;
use crate::syntax::{self, Syntax, below, children};
use crate::version::Version;

const NEW_MAIN: &str = "a main other than `public static void main(String[] args)` in a class";

/// What a file with methods outside any class is called, and so is its class.
const COMPACT: &str = "Program";

pub fn outline(text: &str) -> Outline {
    // The parser does not know these, and they hold nothing that it should find.
    let module_imports = || regex!(r"(?m)^\s*import\s+module\s+[\w.]+\s*;").find_iter(text);
    let known = syntax::blanked(text, module_imports().map(|found| found.range()));
    let Some(syntax) = parse(&known) else {
        return Outline::default();
    };
    let comments = ["line_comment", "block_comment"];
    let code = syntax.without(&[comments, ["string_literal", "character_literal"]].concat());
    let reads = regex!(r"\b(?:System\s*\.\s*(?:in|console)|readln|StdIn|showInputDialog)\b");
    let mut outline = Outline {
        reads_input: reads.is_match(&code),
        mistakes: syntax.mistakes(),
        ..Outline::default()
    };
    if module_imports().next().is_some() {
        outline.add_feature(Version(25, 0), "import module", syntax.root());
    }
    let windows = ["JOptionPane", "JFrame", "JDialog"];
    let uses = regex!(r"\bimport\s[^;]*;").replace_all(&code, "");
    if let Some(name) = syntax::words(&uses).find(|word| windows.contains(word)) {
        outline.obstacles.push((Obstacle::Window, name.into()));
    }

    let mut mains = Vec::new();
    for node in below(syntax.root()) {
        match node.kind() {
            "string_literal" => outline
                .strings
                .push(syntax::literal_text(syntax.text(node))),
            "method_declaration" => mains.extend(main_method(&syntax, node).map(|it| (node, it))),
            _ => {}
        }
        if let Some((major, name)) = newer_syntax(&syntax, node) {
            outline.add_feature(Version(major, 0), name, node);
        }
    }
    let types = types(&syntax);
    let is_in_a_class = |main: &Node| type_at(&types, main.start_byte()).is_some();
    if mains
        .iter()
        .any(|(it, classic)| *classic && is_in_a_class(it))
    {
        mains.retain(|(_, is_classic)| *is_classic);
    } else if let Some((main, _)) = mains.first()
        // A misspelt `public` or `static` is no new way to write it.
        && !outline.mistakes.iter().any(|lines| *lines.start() == main.start_position().row + 1)
    {
        outline.add_feature(Version(25, 0), NEW_MAIN, *main);
    }
    let mut places: Vec<usize> = mains.iter().map(|(main, _)| main.start_byte()).collect();
    if places.is_empty() && syntax.root().has_error() {
        let main = regex!(r"\bvoid\s+main\s*\(").find(&code);
        places.extend(main.map(|it| it.start()));
    }
    let headings = regex!(r"\b(?:import|package)\s+([^;]*);").captures_iter(&code);
    outline.modules = headings.map(|found| found[1].to_owned()).collect();
    let package = java_package(&code);
    let name_at = |at| type_at(&types, at).map_or(COMPACT, |found| &found.name);
    let class_at = |at| Some(qualified(package, name_at(at)));
    outline.entry_points = places.into_iter().map(class_at).collect();
    outline.entry_points.dedup();
    let classes = types.iter().map(|it| qualified(package, &it.name));
    outline.declares = classes.collect();
    Outline { code, ..outline }
}

/// If a method can start a program, whether it could before Java 25.
fn main_method(syntax: &Syntax, method: Node) -> Option<bool> {
    if (syntax.field(method, "name"), syntax.field(method, "type")) != ("main", "void") {
        return None;
    }
    let parameters = children(method.child_by_field_name("parameters")?);
    let takes_words = match parameters[..] {
        [] => false,
        [only] if regex!(r"\bString\b.*(?:\[|\.\.\.)").is_match(syntax.text(only)) => true,
        _ => return None,
    };
    let has = |word| has_modifier(syntax, method, word);
    (!has("private")).then(|| takes_words && has("public") && has("static"))
}

/// The version that brought the syntax of `node`, and a name for it.
fn newer_syntax(syntax: &Syntax, node: Node) -> Option<(u32, &'static str)> {
    let text = syntax.text(node);
    let is_enum = |it: &Node| it.kind() == "enum_declaration";
    Some(match node.kind() {
        "type_identifier" if text == "var" => (10, "var"),
        "switch_rule" => (14, "-> in a switch"),
        "yield_statement" => (14, "yield"),
        "switch_label" if children(node).len() > 1 => (14, "several values in one case"),
        "string_literal" if text.starts_with("\"\"\"") => (15, "a text block"),
        "escape_sequence" if text == r"\s" => (15, r"\s in a string"),
        "record_declaration" => (16, "a record"),
        "instanceof_expression" if !syntax.field(node, "name").is_empty() => {
            (16, "a name after instanceof")
        }
        "block" if children(node).iter().any(is_enum) => (16, "an enum in a method"),
        "sealed" | "non-sealed" => (17, "a sealed class"),
        "type_pattern" | "record_pattern" | "guard" => (21, "a pattern"),
        "switch_label" if text.ends_with(" null") => (21, "case null"),
        "method_invocation" if syntax.field(node, "object") == "IO" => (25, "IO"),
        "underscore_pattern" | "identifier" if text == "_" => (22, "_ as a name"),
        _ => return None,
    })
}

/// The name that `javac` demands of the file, without `.java`.
pub fn file_stem(text: &str, outline: &Outline) -> String {
    let types = parse(text).map_or(Vec::new(), |syntax| types(&syntax));
    let is_compact = outline.entry_points.contains(&Some(COMPACT.into()))
        && outline.features.iter().any(|it| it.name == NEW_MAIN)
        && is_balanced(&outline.code);
    let outermost = types.iter().filter(|found| !found.name.contains('$'));
    let named = outermost.min_by_key(|it| !it.is_public).map(|it| &*it.name);
    // A mistake may hide a class from the parser, and the errors should still name its file.
    let mentioned = regex_captures!(r"\bclass\s+([\w$]+)", &outline.code);
    let name = named.or(mentioned.map(|(_, name)| name));
    name.filter(|_| !is_compact).unwrap_or(COMPACT).into()
}

pub fn is_balanced(code: &str) -> bool {
    code.matches('{').count() == code.matches('}').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_classes_are_found_by_code_alone() {
        let text = r#"package a.b; // class No { void main(
            class Helper { char c = '{'; char d = '\''; String s = "} void main("; void main() {} }
            public final class Game { static class Start { static public void main(String... x) {} } }"#;
        assert_eq!(outline(text).entry_points, [Some("a.b.Game$Start".into())]);
        assert_eq!(file_stem(text, &outline(text)), "Game");
        let compact = "import module java.base;\nrecord Pile(int n) {}\nvoid main() {}";
        let class = file_stem(compact, &outline(compact));
        assert_eq!(outline(compact).entry_points, [Some(class)]);
    }

    #[test]
    fn the_version_that_a_program_needs_is_read_from_its_syntax() {
        let in_main =
            |code| format!("class A {{ public static void main(String args[]) {{ {code} }} }}");
        let plain = "int var = 1, record = 2; switch (var) { case 1: f(x -> x); }";
        for (needed, text) in [
            (0, in_main(plain)),
            (10, in_main("var a = 1;")),
            (14, in_main("switch (a) { case 1 -> f(); }")),
            (14, in_main("switch (a) { case 1, 2: f(); }")),
            (15, in_main("f(\"\"\"\n a\"\"\");")),
            (16, in_main("if (a instanceof B b) f();")),
            (16, "record A(int b) {}".into()),
            (21, in_main("switch (a) { case B b when b.c() -> f(); }")),
            (22, in_main("try { f(); } catch (Exception _) {}")),
            (25, "class A { static void main() {} }".into()),
            (25, "class A { public void main(String[] a) {} }".into()),
            (25, "public static void main(String[] a) {}".into()),
            (25, format!("import module java.base;\n{}", in_main(""))),
        ] {
            let outline = outline(&text);
            let versions = outline.features.iter().map(|it| it.version.0);
            assert_eq!(versions.max().unwrap_or(0), needed, "{text}");
            assert!(outline.mistakes.is_empty(), "{text}");
        }
    }
}
