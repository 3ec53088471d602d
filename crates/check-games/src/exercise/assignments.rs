//! The built-in assignments. Each name stands for the text of an assignment file.

use super::Exercise;

const NIM_RUBRIC: &str = "nim-rubric";

impl Exercise {
    pub fn assignment_names() -> Vec<&'static str> {
        [&Self::NAMES[..], &[NIM_RUBRIC]].concat()
    }

    /// The exercise of the built-in assignment of this name, in any of its spellings.
    pub fn of_assignment(name: &str) -> Option<Self> {
        Self::named_loosely(name).or((name == NIM_RUBRIC).then_some(Self::Nim))
    }

    /// The file that a built-in assignment stands for.
    pub fn assignment_text(name: &str) -> Option<String> {
        (Self::assignment_names().contains(&name)).then(|| format!("exercise = \"{name}\""))
    }

    /// Whether the built-in assignment of this name gives points for its exercise's functions.
    pub fn awards_functions(name: &str) -> bool {
        name == NIM_RUBRIC
    }
}
