//! What a Java file holds and needs.

use lazy_regex::regex;
use tree_sitter::Node;

use super::types::{has_modifier, parse, qualified, type_at, types};
use crate::obstacle::Obstacle;
use crate::outline::{Need, Outline, need};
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
    let code = syntax.without(&[
        "line_comment",
        "block_comment",
        "string_literal",
        "character_literal",
    ]);
    let reads = regex!(r"\b(?:System\s*\.\s*(?:in|console)|readln|StdIn|showInputDialog)\b");
    let mut outline = Outline {
        reads_input: reads.is_match(&code),
        mistakes: syntax.mistakes(),
        ..Outline::default()
    };
    if module_imports().next().is_some() {
        outline
            .needs
            .push(need(Version(25, 0), "import module", syntax.root()));
    }
    let windows = ["JOptionPane", "JFrame", "JDialog"];
    let uses = regex!(r"\bimport\s[^;]*;").replace_all(&code, "");
    let window = syntax::words(&uses).find(|word| windows.contains(word));
    outline
        .needs
        .extend(window.map(|name| Need::Other(Obstacle::Window, name.into())));

    let mut mains = Vec::new();
    for node in below(syntax.root()) {
        match node.kind() {
            "string_literal" => outline.strings.push(syntax::unquoted(syntax.text(node))),
            "method_declaration" => mains.extend(main_method(&syntax, node).map(|it| (node, it))),
            _ => {}
        }
        let feature = newer_syntax(&syntax, node);
        outline
            .needs
            .extend(feature.map(|(major, what)| need(Version(major, 0), what, node)));
    }
    let types = types(&syntax);
    let is_outside = |main: &Node| !types.iter().any(|it| it.body.contains(&main.start_byte()));
    if mains
        .iter()
        .any(|(main, is_classic)| *is_classic && !is_outside(main))
    {
        mains.retain(|(_, is_classic)| *is_classic);
    } else if let Some((main, _)) = mains.first()
        // A misspelt `public` or `static` is no new way to write it.
        && !outline.mistakes.iter().any(|lines| *lines.start() == main.start_position().row + 1)
    {
        outline.needs.push(need(Version(25, 0), NEW_MAIN, *main));
    }
    let mut places: Vec<usize> = mains.iter().map(|(main, _)| main.start_byte()).collect();
    if places.is_empty() && syntax.root().has_error() {
        places.extend(
            regex!(r"\bvoid\s+main\s*\(")
                .find(&code)
                .map(|it| it.start()),
        );
    }
    let headings = regex!(r"\b(?:import|package)\s+([^;]*);").captures_iter(&code);
    outline.modules = headings.map(|found| found[1].to_owned()).collect();
    let package = java_package(&code);
    let name_at = |at| type_at(&types, at).map_or(COMPACT, |found| &found.name);
    let class_at = |at| Some(qualified(package, name_at(at)));
    outline.starts = places.into_iter().map(class_at).collect();
    outline.starts.dedup();
    outline.declares = types
        .iter()
        .map(|it| qualified(package, &it.name))
        .collect();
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
        "block"
            if children(node)
                .iter()
                .any(|it| it.kind() == "enum_declaration") =>
        {
            (16, "an enum in a method")
        }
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
    let is_new = |need: &Need| matches!(need, Need::Version { feature, .. } if feature == NEW_MAIN);
    let is_compact = outline.starts.contains(&Some(COMPACT.into()))
        && outline.needs.iter().any(is_new)
        && is_balanced(&outline.code);
    let outermost = || types.iter().filter(|found| !found.name.contains('$'));
    let named = outermost()
        .find(|found| found.is_public)
        .or(outermost().next());
    // A mistake may hide a class from the parser, and the errors should still name its file.
    let mentioned = regex!(r"\bclass\s+([\w$]+)").captures(&outline.code);
    let name = named
        .map(|found| &*found.name)
        .or(mentioned.as_ref().map(|found| &found[1]));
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
        assert_eq!(outline(text).starts, [Some("a.b.Game$Start".into())]);
        assert_eq!(file_stem(text, &outline(text)), "Game");
        let compact = "import module java.base;\nrecord Pile(int n) {}\nvoid main() {}";
        assert_eq!(
            outline(compact).starts,
            [Some(file_stem(compact, &outline(compact)))]
        );
    }

    #[test]
    fn the_version_that_a_program_needs_is_read_from_its_syntax() {
        let in_main =
            |code| format!("class A {{ public static void main(String args[]) {{ {code} }} }}");
        for (needed, text) in [
            (
                None,
                in_main("int var = 1, record = 2; switch (var) { case 1: f(x -> x); }"),
            ),
            (Some(10), in_main("var a = 1;")),
            (Some(14), in_main("switch (a) { case 1 -> f(); }")),
            (Some(14), in_main("switch (a) { case 1, 2: f(); }")),
            (Some(15), in_main("f(\"\"\"\n a\"\"\");")),
            (Some(16), in_main("if (a instanceof B b) f();")),
            (Some(16), "record A(int b) {}".into()),
            (
                Some(21),
                in_main("switch (a) { case B b when b.c() -> f(); }"),
            ),
            (Some(22), in_main("try { f(); } catch (Exception _) {}")),
            (Some(25), "class A { static void main() {} }".into()),
            (
                Some(25),
                "class A { public void main(String[] a) {} }".into(),
            ),
            (Some(25), "public static void main(String[] a) {}".into()),
            (
                Some(25),
                format!("import module java.base;\n{}", in_main("")),
            ),
        ] {
            let outline = outline(&text);
            let versions = outline.needs.iter().filter_map(|need| match need {
                Need::Version { version, .. } => Some(version.0),
                Need::Other(..) => None,
            });
            assert_eq!(versions.max(), needed, "{text}");
            assert!(outline.mistakes.is_empty(), "{text}");
        }
    }
}
