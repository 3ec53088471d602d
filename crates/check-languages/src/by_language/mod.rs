//! A folder for each language, with its [`Profile`] and any file that we supply in that language.

mod c;
pub mod java;
mod javascript;
mod python;
mod rust;

use crate::language::Language;
use crate::outline::Outline;
use crate::profile::Profile;

pub fn profile(language: Language) -> &'static Profile {
    match language {
        Language::Python => &python::PYTHON,
        Language::Java => &java::JAVA,
        Language::C => &c::C,
        Language::Cpp => &c::CPP,
        Language::JavaScript => &javascript::JAVASCRIPT,
        Language::Rust => &rust::RUST,
    }
}

pub fn outline(language: Language, text: &str) -> Outline {
    (profile(language).outline)(text)
}
