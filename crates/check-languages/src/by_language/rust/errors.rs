//! Whether the compiler's errors are the student's, or a newer Rust or a crate would mend them.

use anyhow::Error;
use lazy_regex::regex;

use crate::builder::Builder;
use crate::obstacle::Obstacle;

pub fn classify(builder: &Builder, errors: &str) -> Error {
    let signs = [
        ("error[E0658]", Obstacle::OtherVersion),
        ("argument for `--edition` must be", Obstacle::OtherVersion),
        ("crate `rand`", Obstacle::Library),
        ("can't find crate for", Obstacle::Library),
    ];
    let imports = regex!(r"unresolved import `(\w+)").captures_iter(errors);
    let mut crates = imports.map(|found| found.extract::<1>().1[0]);
    let foreign =
        crates.find(|name| !["std", "core", "crate", "self", "super", "io"].contains(name));
    let reason = foreign.map(|name| Obstacle::Library.reason(&format!("the crate {name}")));
    match reason.or_else(|| Obstacle::shown_in(errors, &signs)) {
        Some(reason) => builder.cannot_build(reason),
        None => builder.rejection(errors),
    }
}
