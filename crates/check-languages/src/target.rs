//! Tells whether the words after `--` are a command, or the path of something to build.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use check_util::{files, sanitize};
use which::which;

use crate::language::Language;
use crate::other_file::OtherFile;

/// Whether a file is a program as it stands. Some disks mark every file as one, so it must also
/// lack the ending of a source or an archive.
pub fn is_program(file: &Path) -> bool {
    is_executable(file) && (file.extension().is_none() || files::has_ending(file, &["exe"]))
}

/// The source file or project folder that the words name. Other words are a command. Where the
/// assignment `has_commands`, a source may be in any language.
pub fn source(words: &[OsString], has_commands: bool) -> Result<Option<&Path>> {
    let Some((first, rest)) = words.split_first() else {
        return Ok(None);
    };
    let path = Path::new(first);
    let is_source =
        Language::of(path).is_some() || (has_commands && path.is_file() && !is_program(path));
    let is_command = is_executable(path) || which(first).is_ok();
    if let Some(script) = rest.first().map(Path::new) {
        ensure!(
            !is_source || is_command,
            "a source file stands alone after `--`. Name only the main file, or its folder, \
             or give a whole command"
        );
        // An interpreter would report a missing script as the program's own failure.
        let kind = OtherFile::named(script);
        let is_script = Language::of(script).is_some()
            || matches!(kind, Some(OtherFile::Language(_) | OtherFile::Script))
            || files::has_ending(script, &["jar"]);
        if is_script && !script.exists() && !script.to_string_lossy().starts_with('-') {
            bail!("there is no file {}", script.display());
        }
        return Ok(None);
    }
    // A bare word that names a folder here and a program on the PATH means the program.
    let is_bare = !files::with_slashes(first).contains('/');
    if is_source || (path.is_dir() && !(is_bare && is_command)) {
        return Ok(Some(path));
    }
    if path.is_file()
        && !is_command
        && let Some(kind) = OtherFile::of(path)
    {
        bail!(kind.reason(&sanitize::shell_word(&first.to_string_lossy())));
    }
    ensure!(
        !(path.is_file() && is_bare) || which(first).is_ok(),
        "there is no program called {0} on the PATH. For the file here, write ./{0}",
        first.display()
    );
    Ok(None)
}

fn is_executable(file: &Path) -> bool {
    which(Path::new(".").join(file)).is_ok()
}
