//! Compiles Java's harness. That takes as long as compiling a student's program, so its classes are
//! kept in the user's cache folder.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Result, anyhow};
use check_util::files;
use lazy_regex::regex;
use walkdir::WalkDir;

use crate::builder::{Builder, arguments};

/// It has a package of its own, where no class of a student's hides one of Java's.
const PACKAGE: &str = "pencilcheck";
const SOURCES: [(&str, &str); 5] = [
    ("Chance.java", include_str!("Chance.java")),
    ("Keyboard.java", include_str!("Keyboard.java")),
    ("Harness.java", include_str!("Harness.java")),
    ("Arguments.java", include_str!("Arguments.java")),
    ("Words.java", include_str!("Words.java")),
];

/// The class that runs another, and tells of its waits.
pub const KEYBOARD: &str = "pencilcheck.Keyboard";

/// The name and the bytes of each class file.
type Classes = Vec<(String, Vec<u8>)>;

/// Adds the harness to the student's `classes`, and returns what `java` takes to start it.
pub fn add(builder: &Builder, javac: &[OsString], classes: &Path) -> Result<Vec<OsString>> {
    let words = main_class_and_arguments(builder, classes);
    let key =
        BuildHasherDefault::<DefaultHasher>::default().hash_one((SOURCES, &builder.tools.name));
    let cache =
        dirs::cache_dir().map(|it| it.join(format!("pencil-check/java-harness-{key:x}.json")));
    let read = |file| serde_json::from_slice::<Classes>(&fs::read(file).ok()?).ok();
    let compiled = match cache.as_ref().and_then(read) {
        Some(kept) => kept,
        None => {
            let compiled = compile(builder, javac)?;
            // If it cannot be kept, or is read half written, it is only compiled again.
            if let Some(file) = &cache {
                let _ = files::write(file, serde_json::to_vec(&compiled)?);
            }
            compiled
        }
    };
    for (name, bytes) in compiled {
        files::write(&classes.join(PACKAGE).join(name), bytes)?;
    }
    Ok(words)
}

fn compile(builder: &Builder, javac: &[OsString]) -> Result<Classes> {
    // What is kept serves other students, so it must owe nothing to this one's classes.
    let empty = builder.workspace.private("harness");
    fs::create_dir(&empty)?;
    let mut words = javac.to_vec();
    words.extend(arguments!["-d", &empty, "-cp", &empty]);
    for (name, text) in SOURCES {
        words.push(
            builder
                .workspace
                .write(format!("harness/{name}"), text)?
                .into(),
        );
    }
    let failure = |errors| {
        anyhow!(
            "{} cannot compile the checker's harness:\n{errors}",
            builder.tools.name
        )
    };
    builder.compile(words)?.map_err(failure)?;
    let read = |file: fs::DirEntry| Ok((files::name(&file.path()).into(), fs::read(file.path())?));
    files::entries(empty.join(PACKAGE)).map(read).collect()
}

/// The harness's class, and after it the student's, with those of the main file first.
fn main_class_and_arguments(builder: &Builder, classes: &Path) -> Vec<OsString> {
    let mut names = Vec::new();
    for file in WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let path = file.path().strip_prefix(classes).unwrap_or(file.path());
        let name = files::with_slashes(path.with_extension("")).replace('/', ".");
        let is_anonymous = regex!(r"\$\d").is_match(&name);
        if files::has_ending(path, &["class"]) && !is_anonymous {
            names.push(name);
        }
    }
    names.sort_by_key(|name| !builder.main().outline.declares.contains(name));
    names.insert(0, format!("{PACKAGE}.Harness"));
    names.into_iter().map(OsString::from).collect()
}
