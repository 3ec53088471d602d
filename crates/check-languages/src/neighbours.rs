//! The project of a single source file. It may lie in a folder of anything else, so only what it
//! mentions comes along.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use check_util::files;

use crate::by_language::{outline, profile};
use crate::language::Language;
use crate::project::{self, Project, Source};
use crate::syntax;

/// Reads `file`, whatever beside it is mentioned in it, and so on.
pub fn gather(file: &Path) -> Result<Project> {
    let language = Language::of(file)
        .with_context(|| format!("{} is no source file that we can build", file.display()))?;
    ensure!(file.is_file(), "{} is not a regular file", file.display());
    let file = std::path::absolute(file)?;
    let main = Source::new(file.clone(), language, project::read_text(&file)?, outline);
    let (root, is_whole) = (profile(language).root)(&main);
    let mut project = Project::new(root.to_owned(), outline);
    project.is_one_file = true;
    project.push(Source {
        path: file.strip_prefix(&project.root)?.to_owned(),
        is_test_or_tool: false,
        ..main
    });
    if is_whole {
        project.add_all(&project.root.clone())?;
        return Ok(project);
    }
    let entries = fs::read_dir(&project.root)?.flatten();
    let mut others: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    // An editor's lock file is a link to nowhere, named after the file that is open.
    others.retain(|other| other.exists());
    others.sort();
    let mut next = 0;
    while let Some(source) = project.sources.get(next) {
        next += 1;
        let mentions = Mentions::of(source);
        let needed: Vec<PathBuf> = others.extract_if(.., |other| mentions.has(other)).collect();
        for other in needed {
            project.add_all(&other)?;
        }
    }
    Ok(project)
}

/// What a source file may mean by its words and its quoted text, all in lower case.
struct Mentions {
    language: Language,
    words: HashSet<String>,
    /// The words of its imports.
    modules: HashSet<String>,
    /// The names in each quoted path.
    names: HashSet<String>,
    /// Quoted text that completes a name which is worked out, as `.json` does.
    endings: Vec<String>,
}

impl Mentions {
    fn of(source: &Source) -> Self {
        let outline = &source.outline;
        let words = |text: &str| Vec::from_iter(syntax::words(text).map(str::to_lowercase));
        let paths = Vec::from_iter(outline.strings.iter().map(|it| it.to_lowercase()));
        let names = paths.iter().flat_map(|path| path.split(['/', '\\']));
        let loaded = outline.loads.iter().filter_map(|path| path.to_str());
        let modules = outline.modules.iter().map(String::as_str).chain(loaded);
        let ending = |path: &String| {
            let (start, ending) = path.rsplit_once('.')?;
            let is_part = start.is_empty() || start.contains(['{', '%']);
            (is_part && !ending.is_empty()).then(|| format!(".{ending}"))
        };
        Self {
            language: source.language,
            words: words(&source.text).into_iter().collect(),
            modules: modules.flat_map(words).collect(),
            names: names.map(String::from).collect(),
            endings: paths.iter().filter_map(ending).collect(),
        }
    }

    fn has(&self, other: &Path) -> bool {
        let name = files::name(other).to_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        match Language::of(other) {
            _ if other.is_dir() => self.modules.contains(&name) || self.names.contains(&name),
            // A course system may have renamed a Java file, so its name says nothing.
            Some(Language::Java) => self.language == Language::Java,
            Some(found) => {
                found.goes_with(self.language)
                    && syntax::words(stem).all(|word| self.words.contains(word))
            }
            None => {
                ["package.json", "makefile", "cmakelists.txt"].contains(&&*name)
                    || self.names.contains(&name)
                    || self.endings.iter().any(|ending| name.ends_with(ending))
            }
        }
    }
}
