//! Builds a Rust program with the harness that tells of its waits.

use anyhow::Result;
use check_util::files;

use crate::builder::{Builder, Built};

/// What `build` makes of the program with that harness in it, or else of the program alone. So a
/// compiler's errors are always about the student's own text.
pub fn with_keyboard(builder: &Builder, build: fn(&Builder) -> Result<Built>) -> Result<Built> {
    if builder.needs_keyboard() {
        let own = match std::env::consts::FAMILY {
            "windows" => include_str!("windows.rs"),
            _ => include_str!("unix.rs"),
        };
        let (main, common) = (builder.main(), include_str!("announce.rs"));
        let file = builder.in_copy(main.copy_path());
        let module =
            format!("#[allow(warnings, unsafe_code)]\nmod pencil_check {{\n{common}{own}}}");
        files::write(&file, format!("{}\n{module}\n", main.text))?;
        let built = build(builder);
        files::write(&file, &main.text)?;
        if let Ok(built) = built {
            return Ok(Built {
                announces_waits: true,
                ..built
            });
        }
    }
    build(builder)
}
