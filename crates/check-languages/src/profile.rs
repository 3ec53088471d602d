//! All that the checker needs to know of one language.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use check_model::Trap;

use crate::builder::{Builder, Built};
use crate::calls::statement::{Planned, Statement};
use crate::language::Language;
use crate::obstacle::Obstacle;
use crate::outline::Outline;
use crate::project::{Project, Source};
use crate::toolchain::{self, Toolchain};

pub struct Profile {
    pub language: Language,
    /// What its compiler or interpreter is called. A version may follow, as in `gcc-14`.
    pub tools: &'static [&'static str],
    /// Whether what a version lacks shows only when the program runs.
    pub is_interpreted: bool,
    /// Asks one of those tools for its version and its installation.
    pub probe: fn(&Path) -> Result<Toolchain>,
    /// A right program that prints one line.
    pub smallest: &'static str,
    pub outline: fn(&str) -> Outline,
    /// The traps in a source file, each with its line.
    pub traps: fn(&str) -> Vec<(Trap, usize)>,
    /// The top folder of the project that a single file is part of, and whether all of it counts.
    pub root: fn(&Source) -> (&Path, bool),
    /// The file with the entry point, and after it the others that the program is made of.
    pub parts: for<'a> fn(&'a Source, &'a Project) -> Vec<&'a Source>,
    /// The folder of libraries that the student has installed in the project, which is not copied.
    pub libraries: fn(&Project) -> Option<PathBuf>,
    pub build: fn(&Builder) -> Result<Built>,
    /// There is none for a language whose functions cannot be called.
    pub harness: Option<&'static HarnessProfile>,
    /// Whether a printed line is the runtime's own, given the line before it.
    pub is_notice: fn(&str, &str) -> bool,
    /// What a running program prints when this machine lacks something.
    pub signs: &'static [(&'static str, Obstacle)],
    /// Errors that may also be the student's mistake. They count only before the program has read
    /// anything, since blaming the student wrongly there would give a zero.
    pub signs_at_start: &'static [(&'static str, Obstacle)],
}

/// How a language's source is made ready for its harness.
pub struct HarnessProfile {
    pub statements: fn(&str) -> Vec<Statement>,
    /// The text that the harness loads in place of a file's, if that is another.
    pub loadable: fn(&str, &[Planned]) -> Option<String>,
}

impl Profile {
    /// Those of this machine. They are looked for once.
    pub fn toolchains(&self) -> Result<&'static [Toolchain]> {
        type Found = OnceLock<Result<Vec<Toolchain>, String>>;
        static FOUND: [Found; Language::ALL.len()] = [const { OnceLock::new() }; _];
        let find = || toolchain::find(self.tools, self.probe).map_err(|error| format!("{error:#}"));
        let found = FOUND[self.language as usize].get_or_init(find);
        found.as_deref().map_err(|reason| anyhow!("{reason}"))
    }
}
