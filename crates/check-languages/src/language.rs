//! The languages that are built from source, and how a file's name tells them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use check_util::files;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    JavaScript,
    Rust,
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::Python,
        Self::Java,
        Self::C,
        Self::Cpp,
        Self::JavaScript,
        Self::Rust,
    ];

    pub fn name(self) -> &'static str {
        ["Python", "Java", "C", "C++", "JavaScript", "Rust"][self as usize]
    }

    /// In lower case.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py", "pyw"],
            Self::Java => &["java"],
            Self::C => &["c", "h"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++", "hpp"],
            Self::JavaScript => &["js", "mjs", "cjs"],
            Self::Rust => &["rs"],
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let name = proper_name(path);
        let ending = name.extension()?.to_str()?;
        let mut all = Self::ALL.into_iter();
        all.find(|language| language.endings().contains(&ending))
    }

    /// The language of the programs that a command runs.
    pub fn run_by(command: &OsStr) -> Option<Self> {
        let name = Path::new(command).file_name()?.to_str()?;
        let name = name.trim_end_matches(".exe");
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        match name {
            "python" | "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            "node" => Some(Self::JavaScript),
            "cargo" => Some(Self::Rust),
            _ => None,
        }
    }

    /// Whether files of the two can be parts of one program.
    pub fn goes_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::C, Self::Cpp) | (Self::Cpp, Self::C))
    }
}

/// A source file's name as tools want it: `GAME.JS` is `GAME.js`, and `Main.java.txt`, as an
/// editor on Windows saves it, is `Main.java`.
pub fn proper_name(path: &Path) -> PathBuf {
    let path = match is_saved_as_text(path) {
        true => path.with_extension(""),
        false => path.to_owned(),
    };
    match path.extension() {
        Some(ending) => path.with_extension(ending.to_ascii_lowercase()),
        None => path,
    }
}

pub fn is_saved_as_text(path: &Path) -> bool {
    files::has_ending(path, &["txt"])
}
