//! Our seven programs, built from the present source.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use escargot::CargoBuild;
use escargot::format::Message;

/// Each exercise, and the package that solves it.
pub const EXERCISES: [(&str, &str); 7] = [
    ("simple", "simple-pencil"),
    ("counted", "counted-pencils"),
    ("pencil-game", "pencil-game"),
    ("fair", "fair-pencil-game"),
    ("stable", "stable-pencil-game"),
    ("coin-game", "coin-game"),
    ("nim", "nim"),
];

/// The binary that solves an exercise.
pub fn game(exercise: &str) -> &'static Path {
    static BINARIES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(build);
    &BINARIES[HashMap::from(EXERCISES)[exercise]]
}

/// Shares its folder with the games' own tests, so that they are built once.
fn build() -> HashMap<String, PathBuf> {
    let messages = CargoBuild::new()
        .manifest_path(super::root().join("Cargo.toml"))
        .target_dir(Path::new(env!("CARGO_TARGET_TMPDIR")).join("games"))
        .args(EXERCISES.map(|(_, package)| format!("--package={package}")))
        .exec()
        .expect("cargo should start");
    let mut binaries = HashMap::new();
    for message in messages {
        let message = message.expect("the games should build");
        if let Ok(Message::CompilerArtifact(artifact)) = message.decode()
            && let Some(path) = artifact.executable
        {
            binaries.insert(artifact.target.name.into_owned(), path.into_owned());
        }
    }
    binaries
}
