//! `pencil-check bundle`: copies an assignment for a machine that has none of the instructor's files.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use check_util::files;

use crate::assignment::Assignment;
use crate::output::print;

/// Prints what `judge` is to be given in `folder`.
pub fn run(name: &Path, folder: &Path) -> Result<u8> {
    let assignment = Assignment::open(name)?;
    let mut name = name.to_owned();
    if let Some(file) = &assignment.file {
        let base = file.parent().unwrap_or(file);
        let transcripts = assignment
            .transcript_files
            .iter()
            .chain(&assignment.data_files);
        let paths = Vec::from_iter(transcripts.map(|it| it.strip_prefix(base).unwrap_or(it)));
        // The copy lies deep enough for every `..` to stay inside the folder.
        let climbs = |path: &&Path| path.iter().filter(|it| *it == "..").count();
        let home = "assignment/".repeat(1 + paths.iter().map(climbs).max().unwrap_or(0));
        name = Path::new(&home).join(file.file_name().unwrap_or_default());
        files::write(&folder.join(&name), fs::read(file)?)?;
        for path in paths.iter().filter(|path| path.is_relative()) {
            files::write(&folder.join(&home).join(path), fs::read(base.join(path))?)?;
        }
        let copy = Assignment::open(&folder.join(&name))?;
        ensure!(
            copy.files().iter().all(|it| it.starts_with(folder)),
            "{} names transcripts by their whole paths, which another machine does not have. Name them from its own folder",
            file.display()
        );
    }
    print(&format!("{}\n", files::with_slashes(name)))?;
    Ok(0)
}
