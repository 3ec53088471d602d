//! Java. What a file declares is read from its code, and never from its name or its folder,
//! which course systems change.

use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use tree_sitter::Node;

use super::syntax::{self, Syntax, below, children, need};
use super::{Need, Outline, Profile};
use crate::pattern::regex;
use crate::program::build::{Builder, Built, operand, words};
use crate::program::lack::Lack;
use crate::program::project::{Project, Source};
use crate::program::toolchain::{self, Toolchain, Version};

pub static JAVA: Profile = Profile {
    endings: &["java"],
    tools: &["javac"],
    runner: Some("java"),
    is_interpreted: false,
    probe,
    smallest: r#"class Main { public static void main(String[] a) { System.out.println("ok"); } }"#,
    outline,
    root: |file| (package_root(file.folder(), &file.outline.code), false),
    parts,
    libraries: |_| None,
    build,
    is_notice,
    signs: &[
        ("java.awt.HeadlessException", Lack::Window),
        ("java.lang.UnsatisfiedLinkError", Lack::Library),
        ("java.lang.NoClassDefFoundError", Lack::Library),
        ("Error: Could not find or load main class", Lack::Library),
        ("Error: Unable to access jarfile", Lack::File),
        ("java.io.FileNotFoundException", Lack::File),
        ("java.nio.file.NoSuchFileException", Lack::File),
        ("java.util.MissingResourceException", Lack::File),
        ("java.nio.file.AccessDeniedException", Lack::Permission),
        ("Cannot run program \"", Lack::System),
        ("java.lang.UnsupportedClassVersionError", Lack::OtherVersion),
        ("Error occurred during initialization of VM", Lack::Room),
        ("unable to create native thread", Lack::Room),
    ],
    signs_at_start: &[
        ("java.io.IOException", Lack::System),
        ("java.lang.System.getenv(", Lack::System),
    ],
};

/// A JVM that starts fast, and is the same on every machine.
const JVM: [&str; 11] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx256m",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    // Without a country there is no currency sign.
    "-Duser.country=US",
    "-Djava.awt.headless=true",
    "-Djava.util.prefs.userRoot=.",
    // Java 22 to 24 would edit the lines of `System.console()` themselves.
    "-Djdk.console=java.base",
];

const NEW_MAIN: &str = "a main other than `public static void main(String[] args)` in a class";

fn probe(tool: &Path) -> Result<Toolchain> {
    let question = [
        "-J-XshowSettings:properties",
        "-J-XX:TieredStopAtLevel=1",
        "-version",
    ];
    let answer = toolchain::ask(tool, &question)?;
    let property = |name| {
        let value = answer
            .lines()
            .find_map(|line| line.trim().strip_prefix(name));
        value.context("it does not say where it is installed")
    };
    let home = Path::new(property("java.home = ")?.trim_end_matches("/jre"));
    // Java 8 calls itself 1.8.
    let version = property("java.version = ")?.trim_start_matches("1.");
    // A package manager keeps the libraries that the JVM needs beside the link to it.
    let beside = tool.ancestors().nth(2).unwrap_or(home);
    Toolchain::new("Java", version, &home.join("bin/javac"), &[beside])
}

fn is_notice(line: &str, _before: &str) -> bool {
    let picked_up = line.trim_start_matches("NOTE: ").strip_prefix("Picked up ");
    picked_up.is_some_and(|rest| rest.contains("JAVA_") && rest.contains("OPTIONS: "))
        || line.contains(" VM warning: ")
        || (line.starts_with('[') && line.contains("s][warning]["))
}

fn build(builder: &Builder) -> Result<Built> {
    let classes = builder.workspace.private("classes");
    std::fs::create_dir(&classes)?;
    let is_jar = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "jar");
    let jars = builder.project.data.iter().filter(is_jar);
    let mut path = vec![classes.clone()];
    path.extend(jars.map(|jar| builder.workspace.copy().join(jar)));

    let mut javac = words![
        &builder.tools.program,
        "-XDstringConcat=inline",
        "-proc:none"
    ];
    javac.extend(words!["-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "5"]);
    javac.extend(words![
        "-cp",
        joined(&path),
        "-sourcepath",
        &classes,
        "-d",
        &classes
    ]);
    javac.extend(JVM.map(|flag| format!("-J{flag}").into()));
    for part in &builder.parts {
        let file = part
            .folder()
            .join(file_stem(&part.text, &part.outline) + ".java");
        builder
            .workspace
            .write(builder.workspace.copy().join(&file), &part.text)?;
        javac.push(operand(&file));
    }
    if let Err(errors) = builder.run(javac.clone())? {
        // Later versions took names such as `_`, `yield` and `Record` for themselves.
        let may_be_old =
            regex!("underscore|keyword|restricted|yield|ambiguous|not allowed").is_match(&errors);
        javac.extend(words!["--release", "8"]);
        if !may_be_old || builder.run(javac)?.is_err() {
            return Err(blame(builder, &errors));
        }
    }

    // Resources lie beside the classes' sources, or in a folder of their own as Maven has it.
    let is_resources = |folder: &&PathBuf| folder.ends_with("resources") || folder.ends_with("res");
    let own_folders = builder.project.folders.iter().filter(is_resources);
    let roots = builder
        .parts
        .iter()
        .map(|part| package_root(part.folder(), &part.outline.code));
    let roots = roots.chain(own_folders.map(PathBuf::as_path));
    path.extend(roots.map(|root| builder.workspace.copy().join(root)));
    path.dedup();

    let class = builder
        .class
        .context("the Java file has no main method, so try it by hand")?;
    let mut java = words![builder.tools.program.with_file_name("java")];
    java.extend(JVM.map(OsString::from));
    for folder in ["java.io.tmpdir", "user.home"] {
        java.push(format!("-D{folder}={}", builder.workspace.home().display()).into());
    }
    java.extend(words!["-cp", joined(&path), class]);
    Ok(Built::new(java))
}

/// A class path. It has no way to name a folder with a colon in its name.
fn joined(paths: &[PathBuf]) -> OsString {
    let usable = paths
        .iter()
        .filter(|path| !path.to_string_lossy().contains(':'));
    std::env::join_paths(usable).unwrap_or_default()
}

/// Tells from `javac`'s errors whether another Java, or a library, would build the program.
fn blame(builder: &Builder, errors: &str) -> Error {
    let outlines = || builder.parts.iter().map(|part| &part.outline);
    if !outlines().all(|outline| is_balanced(&outline.code)) {
        return builder.rejection(errors);
    }
    let import = regex!(r"error: package (\S+) (?:does not exist|is not visible)\n\s*import ");
    let mut packages = import
        .captures_iter(errors)
        .map(|it| it.extract::<1>().1[0]);
    if let Some(package) = packages.find(|name| !name.to_lowercase().starts_with("java.")) {
        let is_window = package.starts_with("javafx") && package != "javafx.util";
        let lack = if is_window {
            Lack::Window
        } else {
            Lack::Library
        };
        return builder.cannot_build(lack.reason(&format!("the package {package}")));
    }
    let newer = if errors.contains("must be first statement in constructor") {
        Some((Version(25, 0), "a statement before super()".into()))
    } else if outlines().all(|outline| outline.mistakes.is_empty()) {
        newer_library(builder, errors)
    } else {
        None
    };
    if let Some((version, feature)) = newer {
        return anyhow!(builder.tools.too_old_for(&feature, version));
    }
    // A preview is there only on request, and string templates were one that is gone again.
    let previews = [
        ("preview feature", Lack::OtherVersion),
        ("STR.\"", Lack::OtherVersion),
    ];
    if let (None, Some(reason)) = (builder.newer_need(), Lack::shown_in(errors, &previews)) {
        return builder.cannot_build(reason);
    }
    let line = regex!(r"\.java:(\d+): error").captures(errors);
    builder.blame(errors, line.and_then(|line| line[1].parse().ok()))
}

fn is_balanced(code: &str) -> bool {
    code.matches('{').count() == code.matches('}').count()
}

/// The newest class or method of a later Java that one of the errors is about.
fn newer_library(builder: &Builder, errors: &str) -> Option<(Version, String)> {
    let calls: HashSet<String> = builder
        .parts
        .iter()
        .flat_map(|part| calls(&part.text))
        .collect();
    let errors: Vec<HashSet<&str>> = errors
        .split(": error: ")
        .map(|it| syntax::words(it).collect())
        .collect();
    let is_about = |names: &[&str]| {
        errors
            .iter()
            .any(|it| names.iter().all(|name| it.contains(name)))
    };
    let mut found = Vec::new();
    for (version, added) in super::additions(include_str!("java/added.txt")) {
        let (class, members) = added.split_once(": ").unwrap_or(("", added));
        for member in members
            .split(' ')
            .filter(|_| version > builder.tools.version)
        {
            let name = member.split('/').next().unwrap_or(member);
            if class.is_empty() && is_about(&[name, "symbol"]) {
                found.push((version, name.to_owned()));
            } else if calls.contains(member) && is_about(&[class, name]) {
                found.push((version, format!("{class}.{name}")));
            }
        }
    }
    found.into_iter().max()
}

/// The methods and constructors that are called, both as `name` and as `name/2`.
fn calls(text: &str) -> Vec<String> {
    let Some(syntax) = parse(text) else {
        return Vec::new();
    };
    let mut calls = Vec::new();
    for node in below(syntax.root()) {
        let arguments = node
            .child_by_field_name("arguments")
            .map(|it| children(it).len());
        let (name, counts) = match (node.kind(), arguments) {
            ("method_invocation", Some(count)) => (syntax.field(node, "name"), count..=count),
            ("object_creation_expression", Some(count)) => {
                (syntax.field(node, "type"), count..=count)
            }
            ("method_reference", _) => (syntax.text(node), 0..=2),
            _ => continue,
        };
        let name = name.rsplit(['.', ':']).next().unwrap_or(name);
        calls.extend(counts.map(|count| format!("{name}/{count}")));
        calls.push(name.into());
    }
    calls
}

pub fn parse(text: &str) -> Option<Syntax<'_>> {
    Syntax::parse(text, tree_sitter_java::LANGUAGE)
}

fn outline(text: &str) -> Outline {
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
        .extend(window.map(|name| Need::Other(Lack::Window, name.into())));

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
    let package = package(&code);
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

pub fn has_modifier(syntax: &Syntax, node: Node, modifier: &str) -> bool {
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|all| syntax::words(syntax.text(all)).any(|word| word == modifier))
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
        "underscore_pattern" | "identifier" if text == "_" => (22, "_ as a name"),
        _ => return None,
    })
}

/// `main` and the files that it needs. Where stages side by side declare the same class, the
/// nearest one counts.
pub fn parts<'a>(main: &'a Source, project: &'a Project) -> Vec<&'a Source> {
    let distance = |source: &&Source| {
        let shared = source
            .path
            .iter()
            .zip(main.folder())
            .take_while(|(a, b)| a == b);
        let is_named = source
            .outline
            .declares
            .iter()
            .any(|it| it.rsplit('.').next() == Some(source.stem()));
        (
            std::cmp::Reverse(shared.count()),
            source.path.iter().count(),
            !is_named,
        )
    };
    let mut parts = vec![main];
    let mut declared: HashSet<&str> = main.outline.declares.iter().map(|it| &**it).collect();
    let mut next = 0;
    while let Some(&user) = parts.get(next) {
        next += 1;
        let code = &user.outline.code;
        let own_package = package(code);
        let mut seen = HashSet::new();
        for word in syntax::words(code).filter(|word| seen.insert(*word)) {
            for (class, sources) in project.classes_called(word) {
                let package = class.rsplit_once('.').map_or("", |(package, _)| package);
                let in_sight = package == own_package
                    || (!package.is_empty() && code.contains(&format!("{package}.")));
                if in_sight && !declared.contains(class) {
                    let nearest = sources.min_by_key(distance);
                    declared.extend(
                        nearest
                            .iter()
                            .flat_map(|it| &it.outline.declares)
                            .map(|it| &**it),
                    );
                    parts.extend(nearest);
                }
            }
        }
    }
    parts
}

pub fn package(code: &str) -> &str {
    regex!(r"\bpackage\s+([\w.]+)\s*;")
        .captures(code)
        .map_or("", |found| found.extract::<1>().1[0])
}

/// The folder that a file's packages begin in. It is the file's own where that is not its package's.
fn package_root<'a>(folder: &'a Path, code: &str) -> &'a Path {
    let package = PathBuf::from(package(code).replace('.', "/"));
    let root = folder.ancestors().nth(package.iter().count());
    root.filter(|_| folder.ends_with(&package))
        .unwrap_or(folder)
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
    is_public: bool,
    /// With its braces.
    pub body: Range<usize>,
}

/// What a file with methods outside any class is called, and so is its class.
const COMPACT: &str = "Program";

/// The most classes inside each other that are looked at.
const MAX_DEPTH: usize = 8;

pub fn types(syntax: &Syntax) -> Vec<Type> {
    let kinds = ["class", "interface", "enum", "record", "annotation_type"];
    let mut types: Vec<Type> = Vec::new();
    let mut around: Vec<usize> = Vec::new();
    for node in below(syntax.root()) {
        let is_type = node
            .kind()
            .strip_suffix("_declaration")
            .is_some_and(|it| kinds.contains(&it));
        let Some(body) = node.child_by_field_name("body").filter(|_| is_type) else {
            continue;
        };
        around.retain(|outer| types[*outer].body.contains(&node.start_byte()));
        if around.len() < MAX_DEPTH {
            let outer = around
                .last()
                .map(|outer| format!("{}$", types[*outer].name));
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

/// The name that `javac` demands of the file, without `.java`.
fn file_stem(text: &str, outline: &Outline) -> String {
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

    #[test]
    fn the_nearest_class_of_a_name_is_needed() {
        let project = Project::of(&[
            ("s4/Bot.java", "class Bot {}"),
            ("s5/Bot-1.java", "import util.*; class Bot { Dice dice; }"),
            ("s5/Main.java", "class Main { Bot bot; /* Broken */ }"),
            ("s5/Broken.java", "class Broken { oops }"),
            ("Dice.java", "package util; public class Dice {}"),
        ]);
        let parts = parts(&project.sources[2], &project);
        let paths: Vec<_> = parts.iter().map(|it| it.path.to_str().unwrap()).collect();
        assert_eq!(paths, ["s5/Main.java", "s5/Bot-1.java", "Dice.java"]);
    }
}
