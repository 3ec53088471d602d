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
        match Self::named(name) {
            Some(exercise) => Some(format!("exercise = \"{exercise}\"")),
            None => Self::of_assignment(name)?
                .whole_rubric()
                .filter(|it| it.0 == name)
                .map(|it| it.1.into()),
        }
    }

    /// The name and the file of the assignment that adds the checks which a person must mark.
    pub fn whole_rubric(self) -> Option<(&'static str, &'static str)> {
        (self == Self::Nim).then_some((NIM_RUBRIC, include_str!("nim-rubric.toml")))
    }
}
