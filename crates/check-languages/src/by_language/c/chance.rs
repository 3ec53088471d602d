//! Links a program in C or C++ so that its draws of chance can be chosen.

use std::ffi::OsString;

use anyhow::Result;
use lazy_regex::regex;

use crate::builder::{Builder, arguments};

/// Builds the program again, by the `words` that have built it. If that fails, the first build
/// stays, and none of its draws is seen.
pub fn steer(builder: &Builder, mut words: Vec<OsString>) -> Result<()> {
    let workspace = &builder.workspace;
    let (object, steered) = (workspace.private("chance.o"), workspace.private("steered"));
    let source = workspace.write("chance.c", include_str!("chance.c"))?;
    let _ = builder.compile(arguments![
        &builder.tools.program,
        "-c",
        "-x",
        "c",
        source,
        "-o",
        &object
    ])?;
    words.extend(arguments![object, "-o", &steered]);
    if builder
        .find_in_code(regex!(r"\buniform_int_distribution\b"))
        .is_some()
    {
        words.extend(arguments![
            "-include",
            workspace.write("chance.hpp", include_str!("chance.hpp"))?
        ]);
    }
    if builder.compile(words)?.is_ok() {
        std::fs::rename(steered, workspace.private("program"))?;
    }
    Ok(())
}
