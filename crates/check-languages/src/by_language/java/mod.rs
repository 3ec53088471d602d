//! Java. What a file declares is read from its code, and never from its name or its folder,
//! which course systems change.

mod calls;
mod chance;
mod errors;
mod harness;
mod outline;
mod traps;
mod types;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use check_util::files;
use errors::classify;
use lazy_regex::regex;
use outline::{file_stem, outline};
pub use types::{has_modifier, parse, qualified, type_at, types};

use crate::builder::{Builder, Built, arguments, operand};
use crate::language::Language;
use crate::obstacle::Obstacle::{File, Library, OtherVersion, Permission, Room, System, Window};
use crate::profile::Profile;
use crate::project::{Project, Source, java_package, shared_depth, simple_name};
use crate::syntax;
use crate::toolchain::{self, Toolchain, os_name};

pub static JAVA: Profile = Profile {
    language: Language::Java,
    tools: &["javac"],
    is_interpreted: false,
    probe,
    smallest: r#"class Main { public static void main(String[] a) { System.out.println("ok"); } }"#,
    outline,
    traps: traps::find,
    root: |file| (package_root(file.folder(), &file.outline.code), false),
    parts,
    libraries: |_| None,
    build,
    harness: Some(&calls::HARNESS),
    is_notice,
    signs: &[
        ("java.awt.HeadlessException", Window),
        ("java.lang.UnsatisfiedLinkError", Library),
        ("java.lang.NoClassDefFoundError", Library),
        ("Error: Could not find or load main class", Library),
        ("Error: Unable to access jarfile", File),
        ("java.io.FileNotFoundException", File),
        ("java.nio.file.NoSuchFileException", File),
        ("java.util.MissingResourceException", File),
        ("java.nio.file.AccessDeniedException", Permission),
        ("Cannot run program \"", System),
        ("java.lang.UnsupportedClassVersionError", OtherVersion),
        ("Error occurred during initialization of VM", Room),
        ("unable to create native thread", Room),
    ],
    signs_at_start: &[
        ("java.io.IOException", System),
        ("java.lang.System.getenv(", System),
    ],
};

/// A JVM that starts fast, and is the same on every machine.
const JVM: [&str; 13] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx256m",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dstdin.encoding=UTF-8",
    "-Duser.language=en",
    // Without a country there is no currency sign.
    "-Duser.country=US",
    "-Djava.awt.headless=true",
    "-Djava.util.prefs.userRoot=.",
    // Java 22 to 24 would edit the lines of `System.console()` themselves.
    "-Djdk.console=java.base",
];

fn probe(tool: &Path) -> Result<Toolchain> {
    let flags = JVM.map(|flag| format!("-J{flag}"));
    let mut words = Vec::from_iter(flags.iter().map(String::as_str));
    words.extend(["-J-XshowSettings:properties", "-version"]);
    let answer = toolchain::ask(tool, &words)?;
    let property = |name| {
        let value = answer.lines().find_map(|it| it.trim().strip_prefix(name));
        value.context("it does not say where it is installed")
    };
    let home = Path::new(property("java.home = ")?);
    let home = home
        .parent()
        .filter(|_| home.ends_with("jre"))
        .unwrap_or(home);
    // Java 8 calls itself 1.8.
    let version = property("java.version = ")?.trim_start_matches("1.");
    // A package manager keeps the libraries that the JVM needs beside the link to it.
    let beside = tool.ancestors().nth(2).unwrap_or(home);
    let javac = home.join("bin").join(os_name("javac"));
    Toolchain::new("Java", version, &javac, &[beside])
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
    path.extend(jars.map(|jar| builder.in_copy(jar)));

    let mut javac = arguments![&builder.tools.program, "-encoding", "UTF-8"];
    javac.extend(arguments!["-XDstringConcat=inline", "-proc:none"]);
    javac.extend(arguments!["-nowarn", "-Xmaxerrs", "5"]);
    javac.extend(JVM.map(|flag| format!("-J{flag}").into()));
    let any_javac = javac.clone();
    javac.extend(arguments!["-d", &classes]);
    javac.extend(arguments!["-cp", joined(&path), "-sourcepath", &classes]);
    let file_of = |part: &Source| {
        part.folder()
            .join(file_stem(&part.text, &part.outline) + ".java")
    };
    for part in &builder.parts {
        files::write(&builder.in_copy(file_of(part)), &part.text)?;
        javac.push(operand(&file_of(part)));
    }
    if let Err(errors) = builder.compile(javac.clone())? {
        // Later versions took names such as `_`, `yield` and `Record` for themselves.
        let may_be_old =
            regex!("underscore|keyword|restricted|yield|ambiguous|not allowed").is_match(&errors);
        javac.extend(arguments!["--release", "8"]);
        if !may_be_old || builder.compile(javac.clone())?.is_err() {
            return Err(classify(builder, &errors));
        }
    }

    // Resources lie beside the classes' sources, or in a folder of their own as Maven has it.
    let is_resources = |folder: &&PathBuf| folder.ends_with("resources") || folder.ends_with("res");
    let own_folders = builder.project.folders.iter().filter(is_resources);
    for part in &builder.parts {
        path.push(builder.in_copy(package_root(part.folder(), &part.outline.code)));
    }
    path.extend(own_folders.map(|folder| builder.in_copy(folder)));
    path.dedup();

    let no_main = "the Java file has no main method, so try it by hand";
    ensure!(
        builder.class.is_some() || !builder.needs.main_program,
        no_main
    );
    let mut java = arguments![builder.tools.program.with_file_name(os_name("java"))];
    java.extend(JVM.map(OsString::from));
    for folder in ["java.io.tmpdir", "user.home"] {
        java.push(format!("-D{folder}={}", builder.workspace.home().display()).into());
    }
    java.extend(arguments!["-cp", joined(&path)]);
    java.extend(builder.needs_keyboard().then(|| harness::KEYBOARD.into()));
    let mut harness = None;
    if builder.needs_harness() || builder.needs.chance || builder.needs_keyboard() {
        harness = Some([java.clone(), harness::add(builder, &any_javac, &classes)?].concat());
    }
    let steered = builder.parts.iter().filter(|_| builder.needs.chance);
    let steered =
        Vec::from_iter(steered.filter_map(|it| Some((file_of(it), chance::steered(it)?))));
    for (file, text) in &steered {
        files::write(&builder.in_copy(file), text)?;
    }
    if !steered.is_empty() {
        // If this fails, the classes stay as they were, and none of their draws is seen.
        let _ = builder.compile(javac)?;
    }
    java.extend(builder.class.map(OsString::from));
    Ok(Built {
        harness,
        announces_waits: builder.needs_keyboard(),
        ..Built::new(java)
    })
}

/// A class path. It has no way to name a folder whose name has the sign that stands between its folders.
fn joined(paths: &[PathBuf]) -> OsString {
    let is_usable = |path: &&PathBuf| std::env::join_paths([path]).is_ok();
    std::env::join_paths(paths.iter().filter(is_usable)).unwrap_or_default()
}

/// `main` and the files that it needs. Where stages side by side declare the same class, the
/// nearest one counts.
pub fn parts<'a>(main: &'a Source, project: &'a Project) -> Vec<&'a Source> {
    let distance = |source: &&Source| {
        let shared = std::cmp::Reverse(shared_depth(&source.path, main.folder()));
        let mut classes = source.outline.declares.iter();
        let is_named = classes.any(|it| simple_name(it) == source.stem());
        (shared, source.path.iter().count(), !is_named)
    };
    let mut parts = vec![main];
    let mut declared: HashSet<&String> = main.outline.declares.iter().collect();
    let mut next = 0;
    while let Some(&user) = parts.get(next) {
        next += 1;
        let code = &user.outline.code;
        let own_package = java_package(code);
        let mut seen = HashSet::new();
        for word in syntax::words(code).filter(|word| seen.insert(*word)) {
            for (class, indexes) in project.classes_called(word) {
                let package = class.rsplit_once('.').map_or("", |(package, _)| package);
                let in_sight = package == own_package
                    || (!package.is_empty() && code.contains(&format!("{package}.")));
                if in_sight && !declared.contains(class) {
                    let sources = indexes.iter().map(|index| &project.sources[*index]);
                    let nearest = sources.min_by_key(distance);
                    declared.extend(nearest.iter().flat_map(|it| &it.outline.declares));
                    parts.extend(nearest);
                }
            }
        }
    }
    parts
}

/// The folder that a file's packages begin in. It is the file's own where that is not its package's.
fn package_root<'a>(folder: &'a Path, code: &str) -> &'a Path {
    let package = PathBuf::from(java_package(code).replace('.', "/"));
    let root = folder.ancestors().nth(package.iter().count());
    root.filter(|_| folder.ends_with(&package))
        .unwrap_or(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_class_of_a_name_is_needed() {
        let mut project = Project::new(PathBuf::new(), |_, text| outline(text));
        for (path, text) in [
            ("s4/Bot.java", "class Bot {}"),
            ("s5/Bot-1.java", "import util.*; class Bot { Dice dice; }"),
            ("s5/Main.java", "class Main { Bot bot; /* Broken */ }"),
            ("s5/Broken.java", "class Broken { oops }"),
            ("Dice.java", "package util; public class Dice {}"),
        ] {
            project.add_source(path.into(), Language::Java, text.into());
        }
        let parts = parts(&project.sources[2], &project);
        let paths: Vec<_> = parts
            .iter()
            .map(|it| files::with_slashes(&it.path))
            .collect();
        assert_eq!(paths, ["s5/Main.java", "s5/Bot-1.java", "Dice.java"]);
    }
}
