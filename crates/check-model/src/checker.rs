//! One way to check a program. The judge is one, and a set of transcripts is another.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use crate::conversation::Launch;
use crate::findings::{Check, Findings};
use crate::source::SourceFacts;

pub trait Checker: Sync {
    /// Its checks before anything has run, with their usual points.
    fn checks(&self) -> Vec<Check>;

    /// Runs the program as often as it needs, up to `threads` times at once. An error is ours, and
    /// never the student's.
    fn check(
        &self,
        program: &dyn Launch,
        source: &dyn SourceFacts,
        threads: usize,
    ) -> Result<Findings>;

    /// Adds all that decides its results.
    fn define<'a>(&'a self, definition: &mut Definition<'a>);

    /// Adds the parts of a program that it runs.
    fn need(&self, needs: &mut Needs);

    /// The ids of its checks that a person marks, in a program whose functions cannot be called.
    fn sometimes_manual(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// How many bytes a program may print beyond the usual limit.
    fn extra_output(&self) -> usize {
        0
    }

    /// What students are told to write, if the checker can say.
    fn task(&self) -> Option<Task> {
        None
    }
}

/// What must be built of a student's files.
#[derive(Clone)]
pub struct Needs {
    pub main_program: bool,
    /// The names of the functions, classes and variables that the harness is asked for.
    pub functions: BTreeSet<String>,
    /// Whether the outcomes of its chance are chosen.
    pub chance: bool,
}

impl Default for Needs {
    /// A main program alone.
    fn default() -> Self {
        Self {
            main_program: true,
            functions: BTreeSet::new(),
            chance: false,
        }
    }
}

/// What the checkers of an assignment go by. A saved result holds for as long as this stays the same.
#[derive(Default)]
pub struct Definition<'a> {
    /// The name of the built-in exercise.
    pub exercise: Option<&'static str>,
    /// The rules of the game that is played.
    pub variant: Option<String>,
    /// The instructor's phrases for a winner, each after its key.
    pub endings: Vec<(&'a str, &'a str)>,
    pub transcripts: Vec<TranscriptText<'a>>,
}

pub struct TranscriptText<'a> {
    pub name: &'a str,
    /// It is empty for one that is built in.
    pub file: &'a Path,
    /// How the text is read and compared.
    pub settings: String,
    pub text: &'a str,
}

/// An exercise in words. Each text is Markdown.
pub struct Task {
    pub title: String,
    /// Each after its heading.
    pub sections: Vec<(&'static str, String)>,
    /// Each is a transcript.
    pub examples: Vec<String>,
}
