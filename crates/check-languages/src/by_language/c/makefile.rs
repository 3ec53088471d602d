//! A C or C++ project's own `Makefile` or `CMakeLists.txt`, whose flags the program may need.

use std::path::{Path, PathBuf};

use anyhow::Result;
use check_util::files;
use lazy_regex::regex;
use walkdir::WalkDir;

use crate::builder::{Builder, arguments};
use crate::{project, syntax};

const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
const CMAKE: &str = "CMakeLists.txt";

/// Our copy of the file of one of these names that is nearest to the program.
fn nearest(builder: &Builder, names: &[&str]) -> Option<PathBuf> {
    let folders = builder.main().folder().ancestors();
    let paths = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let mut copies = paths.map(|path| builder.in_copy(path));
    copies.find(|copy| copy.is_file())
}

/// Why the program may behave otherwise here: such a file defines a name that the source uses.
pub fn review_reason(builder: &Builder) -> Option<String> {
    let file = nearest(builder, &MAKEFILES).or_else(|| nearest(builder, &[CMAKE]))?;
    let text = project::read_text(&file).ok()?;
    let definition =
        regex!(r"(?:\B-D\s*|(?i:_definitions)\s*\((?:\w+\s+(?:PRIVATE|PUBLIC)\s)?\s*)(\w+)");
    let words = || builder.outlines().flat_map(|it| syntax::words(&it.code));
    let is_used = |name: &&str| words().any(|word| word == *name);
    let mut names = definition.captures_iter(&text);
    let name = names.find_map(|it| Some(it.get(1)?.as_str()).filter(is_used))?;
    Some(format!(
        "the program's own {} defines {name}, so build it yourself, and give `judge` the command",
        file.file_name()?.display()
    ))
}

/// For a program that the usual flags do not build: what its `Makefile` makes. There is nothing if
/// it has none, or if the compiler finds a mistake that way too.
pub fn build(builder: &Builder) -> Result<Option<PathBuf>> {
    let Some(file) = nearest(builder, &MAKEFILES) else {
        return Ok(None);
    };
    let unsure = |what: &str| {
        let reason = format!("the program does not build without its own Makefile, and {what}");
        builder.cannot_build(reason)
    };
    if which::which("make").is_err() {
        return Err(unsure("make is not installed"));
    }
    let (folder, copy) = (file.parent().unwrap_or(&file), builder.workspace.copy());
    // What was built on its author's machine must not be taken for the result.
    programs(&copy).iter().try_for_each(std::fs::remove_file)?;
    let made = (builder.workspace).run("make", arguments!["make", "--always-make"], folder)?;
    let mistake = regex!(r"\w:\d+:(?:\d+:)? (?:fatal )?error|undefined reference");
    match (made, &programs(&copy)[..]) {
        (Ok(_), [program]) => Ok(Some(program.clone())),
        (Err(errors), _) if mistake.is_match(&errors) => Ok(None),
        _ => Err(unsure("that makes no one program here, so try it by hand")),
    }
}

/// The linked programs below a folder, for Linux, macOS or Windows.
fn programs(folder: &Path) -> Vec<PathBuf> {
    let is_program = |file: &PathBuf| {
        let start = files::read_start(file, 4).unwrap_or_default();
        matches!(&*start, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"MZ\x90\0")
            && !files::has_ending(file, &["o", "so", "dylib", "dll"])
    };
    let files = WalkDir::new(folder).into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file());
    files.map(|it| it.into_path()).filter(is_program).collect()
}
