//! From what a student handed in to a command that runs it.
//!
//! `sources` reads the files, `entry` picks the program among them, and `build` compiles it
//! once, in a private folder. The student's own files are never written to.

mod build;
mod coin_class;
mod entry;
mod java;
mod language;
mod sources;
mod stage_names;
mod toolchain;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::driver::Command;
use crate::driver::sandbox::Containment;
use crate::exercise::Exercise;
use crate::visible;
pub use language::Language;
use sources::Project;

pub struct Program {
    pub command: Command,
    /// Which entry point was taken, where there were several.
    pub note: Option<String>,
    /// Removed when the program is dropped.
    _folder: Option<TempDir>,
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Decides between stages that lie side by side.
    pub exercise: Option<Exercise>,
    /// Makes a Java `CoinGame` class speak the judge's protocol.
    pub wrap_coin_class: bool,
    pub containment: Option<&'a Containment>,
}

/// The one error of building that is the student's fault. It holds the compiler's message.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the program does not compile:\n{}", self.0)
    }
}

impl std::error::Error for CompileError {}

impl Program {
    /// The words after `--`: a source file, a project folder or a command.
    pub fn from_words(words: &[OsString], options: Options) -> Result<Self> {
        if let [word] = words {
            let path = Path::new(word);
            // A bare word that names a folder here and a program on the PATH means the program.
            let is_folder = path.is_dir()
                && (path.components().count() > 1
                    || !toolchain::is_on_path(word)
                    || word.as_encoded_bytes().ends_with(b"/"));
            if is_folder || Language::of(path).is_some() {
                return Self::build(path, options);
            }
        }
        if let [first, _, ..] = words
            && Language::of(Path::new(first)).is_some()
            && !toolchain::is_executable(Path::new(first))
            && !toolchain::is_on_path(first)
        {
            bail!(
                "a source file stands alone after `--`. Name only the main file, or its folder, \
                 or give a whole command"
            );
        }
        if options.containment.is_some() {
            bail!(
                "to be contained, the program must be given as a source file or a project folder"
            );
        }
        // An interpreter would report a missing script as the program's own failure.
        if let Some(script) = words.get(1).map(Path::new) {
            let is_script = Language::of(script).is_some()
                || script.extension().is_some_and(|ending| {
                    ["sh", "rb", "pl", "php", "jar", "lua"]
                        .iter()
                        .any(|known| ending == *known)
                });
            ensure!(
                !is_script || script.exists() || script.to_string_lossy().starts_with('-'),
                "there is no file {}",
                script.display()
            );
        }
        if let [word] = words
            && Path::new(word).is_file()
            && !word.as_encoded_bytes().contains(&b'/')
            && !toolchain::is_on_path(word)
        {
            bail!(
                "there is no program called {0} on the PATH. For the file here, write ./{0}",
                word.display()
            );
        }
        let command = Command {
            words: words.to_vec(),
            ..Command::default()
        };
        Ok(Self {
            command,
            note: None,
            _folder: None,
        })
    }

    /// Finds and builds the program in a source file or a project folder.
    pub fn build(path: &Path, options: Options) -> Result<Self> {
        ensure!(path.exists(), "there is no file {}", path.display());
        let mut project = Project::read(path)?;
        let wrapped = if options.wrap_coin_class {
            coin_class::wrap(&mut project)?
        } else {
            None
        };
        let (entry, note) = match wrapped {
            Some(entry) => (entry, None),
            None => entry::choose(&project, options.exercise)?,
        };
        let (command, folder) = match build::build(&project, &entry, options.containment) {
            Err(error) if error.is::<CompileError>() => {
                let language = project.sources[entry.source].language;
                build::try_toolchain(language, options.containment)?;
                return Err(error);
            }
            built => built?,
        };
        Ok(Self {
            command,
            note: note.map(|note| visible::block(&note, 1)),
            _folder: Some(folder),
        })
    }
}
