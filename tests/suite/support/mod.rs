//! What the tests share.

pub mod conversation;
pub mod programs;
pub mod run;

use std::path::Path;

/// The top folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
