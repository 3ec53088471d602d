//! Files that may hold a student's program, in a form that we do not build.

use std::path::Path;

use check_util::{encoding, files};
use lazy_regex::regex;

use crate::language::{Language, proper_name};

const LANGUAGES: [(&str, &str); 24] = [
    ("cs", "C#"),
    ("dart", "Dart"),
    ("ex", "Elixir"),
    ("exs", "Elixir"),
    ("fs", "F#"),
    ("go", "Go"),
    ("groovy", "Groovy"),
    ("hs", "Haskell"),
    ("jl", "Julia"),
    ("kt", "Kotlin"),
    ("lua", "Lua"),
    ("m", "MATLAB or Objective-C"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("pde", "Processing"),
    ("php", "PHP"),
    ("pl", "Perl"),
    ("r", "R"),
    ("rb", "Ruby"),
    ("rkt", "Racket"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
    ("vb", "Visual Basic"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OtherFile {
    Language(&'static str),
    Notebook,
    /// Such files also lie beside a program, to start it or to describe it.
    Script,
    Archive,
    /// Plain text that holds code.
    Text,
    Document,
}

impl OtherFile {
    pub fn of(file: &Path) -> Option<Self> {
        Self::named(file).filter(|it| *it != Self::Text || holds_code(file))
    }

    /// What it may be by its name alone.
    pub fn named(file: &Path) -> Option<Self> {
        let ending = |path: &Path| {
            let ending = path.extension().unwrap_or_default();
            ending.to_string_lossy().to_lowercase()
        };
        let own = ending(&proper_name(file));
        if let Some((_, name)) = LANGUAGES.iter().find(|(known, _)| *known == own) {
            return Some(Self::Language(name));
        }
        match &*ending(file) {
            "zip" | "tar" | "tgz" | "gz" | "rar" | "7z" => Some(Self::Archive),
            "ipynb" => Some(Self::Notebook),
            "sh" | "bash" | "bat" | "kts" | "ps1" => Some(Self::Script),
            "doc" | "docx" | "odt" | "pages" | "pdf" | "rtf" => Some(Self::Document),
            "" | "txt" | "text" => Some(Self::Text),
            _ => None,
        }
    }

    /// Whether it is surely a program, and not something that comes with one.
    pub fn is_program(self) -> bool {
        matches!(self, Self::Language(_) | Self::Notebook)
    }

    /// What the file is, and how to check it.
    pub fn reason(self, path: &str) -> String {
        let command = "give the command that runs it, as in `pencil-check judge EXERCISE -- COMMAND`, \
            or under [program] in an assignment file";
        match self {
            Self::Language(name) => {
                format!("{path} is in {name}, which pencil-check does not build, so {command}")
            }
            Self::Archive => format!("{path} is an archive, so check that"),
            Self::Script => format!("{path} is a script, so {command}"),
            Self::Notebook => format!(
                "{path} is a Jupyter notebook, so export the program as a .py file, and check that"
            ),
            Self::Text | Self::Document => {
                format!("{path} may hold the program, so save that as a source file, and check it")
            }
        }
    }
}

fn holds_code(file: &Path) -> bool {
    let call = regex!(r"\b(?:main|print|println|printf|input|log) ?\(|\bcout\b");
    files::read_start(file, 1 << 14).is_ok_and(|start| call.is_match(&encoding::decode(&start).0))
}

/// Whether a file is named as code is, in a language that we build or not.
pub fn has_source_ending(path: &Path) -> bool {
    Language::of(path).is_some() || OtherFile::named(path).is_some_and(|it| it.is_program())
}
