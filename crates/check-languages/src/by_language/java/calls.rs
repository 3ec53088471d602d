//! What the harness runs of a Java file: all but `main`.

use std::collections::HashSet;
use std::ffi::OsString;

use anyhow::Result;
use check_util::files;
use lazy_regex::regex;
use walkdir::WalkDir;

use super::types::{has_modifier, parse};
use crate::builder::Builder;
use crate::calls::names::is_function;
use crate::calls::statement::{Role, Statement};
use crate::profile::HarnessProfile;
use crate::syntax::below;

pub static HARNESS: HarnessProfile = HarnessProfile {
    statements,
    loadable: |_, _| None,
};

/// They have a package of their own, where no class of a student's hides one of Java's.
const PACKAGE: &str = "pencilcheck";
const SOURCES: [(&str, &str); 3] = [
    ("Harness.java", include_str!("Harness.java")),
    ("Arguments.java", include_str!("Arguments.java")),
    ("Words.java", include_str!("Words.java")),
];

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

/// Writes the harness, and returns its files.
pub fn write_harness(builder: &Builder) -> Result<Vec<OsString>> {
    let write = |(name, text)| {
        Ok(builder
            .workspace
            .write(format!("{PACKAGE}/{name}"), text)?
            .into())
    };
    SOURCES.into_iter().map(write).collect()
}

/// The harness's class, and after it the student's, with those of the main file first.
pub fn harness_arguments(builder: &Builder, classes: &std::path::Path) -> Vec<OsString> {
    let mut names = Vec::new();
    for file in WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let path = file.path().strip_prefix(classes).unwrap_or(file.path());
        let name = path.with_extension("").to_string_lossy().replace('/', ".");
        let has_name = !regex!(r"\$\d").is_match(&name);
        if files::has_ending(path, &["class"]) && has_name && !path.starts_with(PACKAGE) {
            names.push(name);
        }
    }
    names.sort_by_key(|name| !builder.main().outline.declares.contains(name));
    names.insert(0, format!("{PACKAGE}.Harness"));
    names.into_iter().map(OsString::from).collect()
}
