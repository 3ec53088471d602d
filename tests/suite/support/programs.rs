//! The seven programs, built from the present source.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use escargot::CargoBuild;
use escargot::format::Message;

/// One program, and the flags to start it with.
#[derive(Debug, Clone, Copy)]
pub struct Program<'a> {
    /// Its folder in `stages/` and in `fixtures/`.
    pub exercise: &'static str,
    /// The name of its package and of its binary.
    pub package: &'static str,
    /// Right answers, which play it to the end.
    pub answers: &'static [&'static str],
    flags: &'a [&'a str],
}

pub const SIMPLE: Program = program("simple", "simple-pencil", &[]);
pub const COUNTED: Program = program("counted", "counted-pencils", &["5", "John"]);
pub const FREE: Program = program("pencil-game", "pencil-game", &["5", "John", "4", "1"]);
pub const FAIR: Program = program("fair", "fair-pencil-game", &["5", "John", "3", "2"]);
pub const STABLE: Program = program("stable", "stable-pencil-game", &["5", "John", "3", "1"]);
pub const COINS: Program = program("coin-game", "coin-game", &["10", "2", "3", "1"]);
pub const NIM: Program = program("nim", "nim", &["John", "Jack", "3", "1", "2", "no"]);

/// Every program, in the order that a student meets them.
pub const ALL: [Program; 7] = [SIMPLE, COUNTED, FREE, FAIR, STABLE, COINS, NIM];

const fn program(
    exercise: &'static str,
    package: &'static str,
    answers: &'static [&'static str],
) -> Program<'static> {
    Program {
        exercise,
        package,
        answers,
        flags: &[],
    }
}

/// The programs that read answers.
pub fn interactive() -> impl Iterator<Item = Program<'static>> {
    ALL.into_iter().filter(|it| !it.answers.is_empty())
}

impl Program<'_> {
    /// The same program, started with `flags`.
    pub fn with<'a>(self, flags: &'a [&'a str]) -> Program<'a> {
        Program { flags, ..self }
    }

    /// The folder of its package.
    pub fn folder(self) -> PathBuf {
        super::root().join("stages").join(self.exercise)
    }

    /// The text of its `main.rs`.
    pub fn source(self) -> String {
        fs::read_to_string(self.folder().join("src/main.rs")).unwrap()
    }

    /// A command that starts the program on the streams that it inherits.
    pub fn command(self) -> Command {
        static BINARIES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(build);
        let mut command = Command::new(&BINARIES[self.package]);
        // An error must be one line even for someone who has this set.
        command.args(self.flags).env("RUST_BACKTRACE", "1");
        command
    }

    /// A command that starts the program on three pipes.
    pub fn piped(self) -> Command {
        let mut command = self.command();
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }
}

/// Builds the games in a folder of their own. There they have the features that a
/// student gets, and never replace a build of the whole workspace.
fn build() -> HashMap<String, PathBuf> {
    let messages = CargoBuild::new()
        .manifest_path(super::root().join("Cargo.toml"))
        .target_dir(Path::new(env!("CARGO_TARGET_TMPDIR")).join("games"))
        .args(ALL.map(|program| format!("--package={}", program.package)))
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
