//! Rust.

mod cargo;
mod errors;
mod keyboard;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo::MANIFEST;
use check_model::Trap;
use errors::classify;
use lazy_regex::regex;
use toml::{Table, Value};

use super::c;
use crate::builder::{Builder, Built, arguments, operand};
use crate::language::Language;
use crate::obstacle::Obstacle;
use crate::outline::Outline;
use crate::profile::Profile;
use crate::project::{Project, Source};
use crate::syntax;
use crate::toolchain::{self, Toolchain, os_name};

pub static RUST: Profile = Profile {
    language: Language::Rust,
    tools: &["rustc"],
    is_interpreted: false,
    probe,
    smallest: r#"fn main() { println!("ok"); }"#,
    outline,
    traps,
    root,
    parts,
    libraries: |_| None,
    build: |builder| keyboard::with_keyboard(builder, build),
    harness: None,
    is_notice: |_, _| false,
    signs: &[("kind: NotFound", Obstacle::File)],
    signs_at_start: &[("NotPresent", Obstacle::System)],
};

fn probe(tool: &Path) -> Result<Toolchain> {
    let home = toolchain::ask(tool, &["--print", "sysroot"])?;
    let program = Path::new(home.lines().next().unwrap_or_default()).join("bin");
    let program = program.join(os_name("rustc"));
    let answer = toolchain::ask(&program, &["--version"])?;
    let version = answer.split(' ').nth(1).unwrap_or_default();
    let mut found = Toolchain::new("Rust", version, &program, &[])?;
    // It mostly links with `cc`. If it has no linker at all, the smallest program shows that.
    for linker in c::C.toolchains().unwrap_or_default() {
        found.readable.extend(linker.readable.iter().cloned());
    }
    Ok(found)
}

fn outline(text: &str) -> Outline {
    let noise = regex!(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\[^'\n]*|\\'|[^'\\\n])'"#);
    let (code, mut strings) = syntax::code_and_strings(text, noise);
    let declared = regex!(r"\bmod\s+(\w+)\s*;").captures_iter(&code);
    let modules: Vec<String> = declared.map(|module| module[1].to_owned()).collect();
    strings.extend(modules.iter().map(|module| format!("{module}.rs")));
    Outline {
        entry_points: Vec::from_iter(regex!(r"\bfn\s+main\s*\(").is_match(&code).then_some(None)),
        reads_input: regex!(r"\b(?:stdin|read_line|read|input)\b").is_match(&code),
        modules,
        strings,
        code,
        ..Outline::default()
    }
}

fn traps(text: &str) -> Vec<(Trap, usize)> {
    let code = outline(text).code;
    let trim = regex!(r"\b(?:trim\w*|split_whitespace|lines|pop)\b");
    let trims = trim.find_iter(&code).count();
    let line = code.lines().position(|line| line.contains("read_line"));
    let untrimmed = line.filter(|_| trims < code.matches("read_line").count());
    Vec::from_iter(untrimmed.map(|line| (Trap::UntrimmedLine, line + 1)))
}

/// The library, and the files that some `mod` names.
fn parts<'a>(main: &'a Source, project: &'a Project) -> Vec<&'a Source> {
    let near = project.sources.iter().filter(|other| {
        other.language == Language::Rust
            && !other.has_start()
            && other.path != main.path
            && other.path.starts_with(main.folder())
    });
    let mut parts: Vec<&Source> = [main].into_iter().chain(near).collect();
    let modules = parts.iter().flat_map(|it| &it.outline.modules);
    let modules: HashSet<&str> = modules.map(String::as_str).collect();
    parts.retain(|it| {
        it.path == main.path || modules.contains(it.stem()) || ["lib", "mod"].contains(&it.stem())
    });
    parts
}

/// A file in a package's `src` brings the whole package.
fn root(file: &Source) -> (&Path, bool) {
    let is_package = |folder: &&Path| {
        file.path.starts_with(folder.join("src")) && folder.join(MANIFEST).is_file()
    };
    let package = file.folder().ancestors().take(3).find(is_package);
    (package.unwrap_or(file.folder()), package.is_some())
}

fn build(builder: &Builder) -> Result<Built> {
    let (project, main) = (builder.project, builder.main());
    let mut places = main.path.ancestors().map(|folder| folder.join(MANIFEST));
    let path = places.find(|path| project.data.contains(path));
    let read = |path: &_| {
        fs::read_to_string(project.root.join(path))
            .ok()?
            .parse()
            .ok()
    };
    let manifest: Table = path.as_ref().and_then(read).unwrap_or_default();
    let edition = manifest.get("package").and_then(|it| it.get("edition"));
    let dependencies = manifest.get("dependencies").and_then(Value::as_table);

    // `rustc` alone is quicker, but knows nothing of the manifest.
    let uses_cargo =
        |it: &Source| it.path.ends_with("src/lib.rs") || it.text.contains("env!(\"CARGO_");
    let needs_cargo = dependencies.is_some_and(|all| !all.is_empty())
        || edition.is_some_and(Value::is_table)
        || project.sources.iter().any(uses_cargo);
    if let Some(path) = path.filter(|_| needs_cargo) {
        let dependencies = dependencies.into_iter().flat_map(Table::values);
        let is_elsewhere = |it: &Value| it.get("path").or(it.get("workspace")).is_some();
        let has_neighbours = dependencies.chain(edition).any(is_elsewhere);
        return cargo::build(builder, &path, has_neighbours);
    }
    let program = builder.workspace.program("program");
    let mut first_errors = None;
    let edition = edition.and_then(Value::as_str);
    for edition in edition.map_or(vec!["2021", "2024"], |it| vec![it]) {
        let mut rustc = arguments![&builder.tools.program, "--edition", edition, "-Awarnings"];
        rustc.extend(arguments!["--crate-name=program", "-o", &program]);
        rustc.push(operand(&main.copy_path()));
        match builder.compile(rustc)? {
            Ok(_) => return Ok(Built::new(arguments![program])),
            Err(errors) => first_errors.get_or_insert(errors),
        };
    }
    Err(classify(builder, &first_errors.unwrap_or_default()))
}
