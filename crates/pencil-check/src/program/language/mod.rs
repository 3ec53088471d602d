//! The languages that are built from source. Each has one file, with a [`Profile`] of all that
//! we know of it. A folder of the same name holds its tables, and what we supply in that language.
//! `unbuilt` knows other languages by name, and `syntax` helps to read source.

mod c;
pub mod java;
mod javascript;
mod python;
mod rust;
pub mod syntax;
pub mod unbuilt;

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{Builder, Built};
use super::lack::Lack;
use super::project::{Project, Source};
use super::toolchain::{Toolchain, Version};

pub use syntax::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    JavaScript,
    Rust,
}

pub struct Profile {
    /// In lower case.
    pub endings: &'static [&'static str],
    /// What its compiler or interpreter is called. A version may follow, as in `gcc-14`.
    pub tools: &'static [&'static str],
    /// The command that runs its programs, where one shows the language.
    pub runner: Option<&'static str>,
    /// Whether what a version lacks shows only when the program runs.
    pub is_interpreted: bool,
    /// Asks one of those tools for its version and its installation.
    pub probe: fn(&Path) -> Result<Toolchain>,
    /// A right program that prints one line.
    pub smallest: &'static str,
    pub outline: fn(&str) -> Outline,
    /// The top folder of the project that a single file is part of, and whether all of it counts.
    pub root: fn(&Source) -> (&Path, bool),
    /// The file with the entry point, and after it the others that the program is made of.
    pub parts: for<'a> fn(&'a Source, &'a Project) -> Vec<&'a Source>,
    /// The folder of libraries that the student has installed in the project, which is not copied.
    pub libraries: fn(&Project) -> Option<PathBuf>,
    pub build: fn(&Builder) -> Result<Built>,
    /// Whether a printed line is the runtime's own, given the line before it.
    pub is_notice: fn(&str, &str) -> bool,
    /// What a running program prints when this machine lacks something.
    pub signs: &'static [(&'static str, Lack)],
    /// Errors that may also be a slip. They count before the program has read anything, where a
    /// wrong guess would be a zero.
    pub signs_at_start: &'static [(&'static str, Lack)],
}

/// What a source file is seen to hold.
#[derive(Default)]
pub struct Outline {
    /// The text with its comments and quoted text blanked out, each byte in its place.
    pub code: String,
    /// The quoted text, any of which may name a file.
    pub strings: Vec<String>,
    /// Its entry points, each with its class where the language has those.
    pub starts: Vec<Option<String>>,
    /// The classes that other files can use, with their packages.
    pub declares: Vec<String>,
    /// The paths at which the scripts that it loads may lie, from its folder or one above.
    pub loads: Vec<PathBuf>,
    /// The modules or packages that it always loads, its own or a library's.
    pub modules: Vec<String>,
    pub reads_input: bool,
    pub needs: Vec<Need>,
    /// The lines at which a parser of the newest version finds mistakes.
    pub mistakes: Vec<RangeInclusive<usize>>,
}

/// Something in a source file that not every machine has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Version {
        version: Version,
        feature: String,
        lines: RangeInclusive<usize>,
    },
    /// With the name that shows it.
    Other(Lack, String),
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

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Python => &python::PYTHON,
            Self::Java => &java::JAVA,
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
            Self::JavaScript => &javascript::JAVASCRIPT,
            Self::Rust => &rust::RUST,
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let name = proper_name(path);
        let ending = name.extension()?.to_str()?;
        Self::ALL
            .into_iter()
            .find(|language| language.profile().endings.contains(&ending))
    }

    /// The language of the programs that a command runs.
    pub fn run_by(command: &OsStr) -> Option<Self> {
        let name = Path::new(command).file_name()?.to_str()?;
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        Self::ALL
            .into_iter()
            .find(|language| language.profile().runner == Some(name))
    }

    /// Whether files of the two can be parts of one program.
    pub fn goes_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::C, Self::Cpp) | (Self::Cpp, Self::C))
    }
}

/// A source file's name as tools want it: `GAME.JS` is `GAME.js`, and `Main.java.txt`, as an
/// editor on Windows saves it, is `Main.java`.
pub fn proper_name(path: &Path) -> PathBuf {
    let path = if is_saved_as_text(path) {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    match path.extension() {
        Some(ending) => path.with_extension(ending.to_ascii_lowercase()),
        None => path,
    }
}

pub fn is_saved_as_text(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
}

/// Whether a file is named as code is, in a language that we build or not.
pub fn has_source_ending(path: &Path) -> bool {
    Language::of(path).is_some()
        || path.extension().is_some_and(|it| it == "h" || it == "hpp")
        || unbuilt::Unbuilt::named(path).is_some_and(|it| it.is_program())
}

/// The lines of a table of what each version added, each as its version and the rest.
fn additions(table: &'static str) -> impl Iterator<Item = (Version, &'static str)> {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| {
        let (version, rest) = row.split_once(' ')?;
        Some((Version::read(version)?, rest))
    })
}
