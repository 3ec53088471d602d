//! Links a program in C or C++ with `chance.c`, so that its draws can be chosen, and with
//! `keyboard.c`, so that it tells of its waits.

use std::ffi::OsString;

use anyhow::Result;
use lazy_regex::regex;

use crate::builder::{Builder, arguments};

/// The object file of `keyboard.c`, if that is needed and can be used.
pub fn keyboard(builder: &Builder) -> Result<Option<OsString>> {
    // These do not work on the stream that it makes.
    let clashes = regex!(r"\b(?:freopen|wcin|wscanf|fgetws|f?getwc|getwchar)\b");
    if !builder.needs_keyboard() || builder.find_in_code(clashes).is_some() {
        return Ok(None);
    }
    compile(builder, "keyboard", include_str!("keyboard.c"), &[])
}

/// Builds the program again, by the `words` that have built it. If that fails, the first build
/// stays, and none of its draws is seen.
pub fn steer(builder: &Builder, mut words: Vec<OsString>) -> Result<()> {
    let workspace = &builder.workspace;
    let steered = workspace.program("steered");
    words.extend(compile(
        builder,
        "chance",
        include_str!("chance.c"),
        &["-x", "c"],
    )?);
    words.extend(arguments!["-o", &steered]);
    if builder
        .find_in_code(regex!(r"\buniform_int_distribution\b"))
        .is_some()
    {
        let header = workspace.write("chance.hpp", include_str!("chance.hpp"))?;
        words.extend(arguments!["-include", header]);
    }
    if builder.compile(words)?.is_ok() {
        std::fs::rename(steered, workspace.program("program"))?;
    }
    Ok(())
}

/// The object file of one of our sources, unless this compiler refuses it.
fn compile(builder: &Builder, name: &str, text: &str, flags: &[&str]) -> Result<Option<OsString>> {
    let source = builder.workspace.write(format!("{name}.c"), text)?;
    let object = source.with_extension("o");
    let mut words = arguments![&builder.tools.program, "-w", "-c", "-o", &object];
    words.extend(flags.iter().map(OsString::from).chain([source.into()]));
    Ok(builder.compile(words)?.ok().map(|_| object.into()))
}
