//! Our copy of a project, in which a program finds its files as it did on its author's machine.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use check_util::{files, interrupt};

use crate::project::{Project, Source, folded};

/// Each run gets its own copy, so the data files are limited: all of them together, and those
/// that the program does not name.
const MAX_DATA: u64 = 64 << 20;
const MAX_UNNAMED: u64 = 16 << 20;

/// Copies `project` to `folder`, for the program that is made of `parts`. Returns the folder
/// to run it in.
pub fn copy(project: &Project, parts: &[&Source], folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    for path in &project.folders {
        fs::create_dir_all(folder.join(path))?;
    }
    // Of `game.py` and `game.py.txt` the first counts, unless the other is the program.
    for source in project.sources.iter().rev().chain(parts.iter().copied()) {
        files::write(&folder.join(source.copy_path()), &source.text)?;
    }
    let strings = parts.iter().flat_map(|part| &part.outline.strings);
    let paths: BTreeSet<&str> = strings.flat_map(|string| paths_in(string)).collect();
    let mut named: BTreeSet<&str> = paths.iter().map(|path| without_start(path)).collect();
    named.retain(|path| !path.contains(".."));
    copy_data(project, &named, folder)?;

    let mut all = [&project.folders[..], &project.data].concat();
    all.extend(project.sources.iter().map(Source::copy_path));
    link_other_spellings(&all, &named, folder);

    // An IDE runs a program in the project's top folder, and a terminal in the program's own.
    // We take the folder from which most of its quoted paths lead somewhere.
    let known: HashSet<String> = all.iter().map(|path| folded(path)).collect();
    let found_from = |place: &&Path| {
        let paths = paths.iter().filter(|path| path.contains(['.', '/', '\\']));
        let is_found = |path: &&&str| known.contains(&folded(&place.join(path.replace('\\', "/"))));
        std::cmp::Reverse(paths.filter(is_found).count())
    };
    let places = parts.iter().take(1).flat_map(|it| it.folder().ancestors());
    let place = places.min_by_key(found_from).unwrap_or(Path::new(""));
    Ok(folder.join(place).components().collect())
}

/// The paths that quoted text may stand for: the folder that it begins with, and itself.
fn paths_in(string: &str) -> impl Iterator<Item = &str> {
    let folder = string.rfind(['/', '\\']).map(|end| &string[..=end]);
    let paths = folder.into_iter().chain([string]);
    paths.filter(|path| !without_start(path).is_empty())
}

/// A path without the `./`, `../` or `/` at its start.
fn without_start(path: &str) -> &str {
    let dots = path.len() - path.trim_start_matches(['.', '/', '\\']).len();
    &path[path[..dots].rfind(['/', '\\']).map_or(0, |last| last + 1)..]
}

/// The last part of a path with either kind of slash, in lower case.
pub fn last_name(path: &str) -> String {
    let mut names = path.split(['/', '\\']).filter(|name| !name.is_empty());
    names.next_back().unwrap_or_default().to_lowercase()
}

/// The files that are named come first, and then the smallest.
fn copy_data(project: &Project, named: &BTreeSet<&str>, folder: &Path) -> Result<()> {
    let names: HashSet<String> = named.iter().map(|path| last_name(path)).collect();
    let mut files = Vec::new();
    for path in &project.data {
        let is_unnamed = !names.contains(&last_name(&path.to_string_lossy()));
        files.push((is_unnamed, project.root.join(path).metadata()?.len(), path));
    }
    files.sort();
    let (mut total, mut unnamed) = (0, 0);
    for (is_unnamed, size, path) in files {
        interrupt::check()?;
        let unnamed_size = if is_unnamed { size } else { 0 };
        if total + size <= MAX_DATA && unnamed + unnamed_size <= MAX_UNNAMED {
            (total, unnamed) = (total + size, unnamed + unnamed_size);
            let copy = folder.join(path);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::copy(project.root.join(path), copy)?;
        }
    }
    Ok(())
}

/// Windows and macOS find `Words.txt` as `words.txt`, and Windows takes `\` for `/`. Here each
/// such spelling becomes a link.
fn link_other_spellings(all: &[PathBuf], named: &BTreeSet<&str>, folder: &Path) {
    let mut by_name: HashMap<String, Vec<&PathBuf>> = HashMap::new();
    for path in all {
        let name = last_name(&path.to_string_lossy());
        by_name.entry(name).or_default().push(path);
    }
    for spelling in named {
        let meant = PathBuf::from(folded(spelling.replace('\\', "/").as_ref()));
        let candidates = by_name.get(&last_name(spelling)).into_iter().flatten();
        for real in candidates.filter(|real| Path::new(&folded(real)).ends_with(&meant)) {
            let base = real.ancestors().nth(meant.iter().count()).unwrap_or(real);
            let link = base.join(spelling.trim_end_matches(['/', '\\']));
            let up = "../".repeat(link.components().count().saturating_sub(1));
            let link = folder.join(link);
            // Where a link cannot be made, the program will say that it misses the file.
            let _ = fs::create_dir_all(link.parent().unwrap_or(folder));
            let _ = check_run::os::link(&Path::new(&up).join(real), &link);
        }
    }
}
