//! Picks the program among a project's files. Evidence rules candidates out; if several are
//! left, they are listed and none is guessed at.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use check_util::interrupt;

use crate::by_language::profile;
use crate::language;
use crate::other_file::OtherFile;
use crate::project::{Project, Source, is_test_or_tool};

/// The most files that a reason lists.
const MAX_LISTED: usize = 20;

/// The exercise that a program should solve. It decides among several in one project.
pub trait Wanted: Sync {
    fn name(&self) -> &'static str;

    /// Whether a right program reads anything.
    fn reads_input(&self) -> bool;

    /// Whether it is the last of several stages, each of which a student may hand in.
    fn is_last_stage(&self) -> bool;

    /// The name of the exercise, this or another, that a program's class, file and folders speak of.
    /// The innermost comes first.
    fn named_in(&self, names: &[&str]) -> Option<&'static str>;
}

#[derive(Debug, Clone)]
pub struct EntryPoint {
    /// An index into the project's sources.
    pub source: usize,
    /// The main class, for Java.
    pub class: Option<String>,
}

pub struct ChosenProgram {
    pub entry: EntryPoint,
    /// That it was one of several, or what had to be supplied.
    pub note: Option<String>,
    pub review_reason: Option<ReviewReason>,
}

/// That a fault may not be the student's: the work may lie in another file, say.
pub struct ReviewReason {
    pub reason: String,
    /// It holds even if the chosen file does not compile, which an editor's hello-world would.
    pub holds_if_unbuilt: bool,
}

/// Gives a file of the project as its owner would type it after `--`.
pub type Locate<'a> = &'a dyn Fn(&Path) -> String;

struct Candidate<'a> {
    entry: EntryPoint,
    source: &'a Source,
    project: &'a Project,
}

impl Candidate<'_> {
    fn parts(&self) -> Vec<&Source> {
        // After Ctrl-C the choice is thrown away, and should not take long.
        if interrupt::happened() {
            return Vec::new();
        }
        (profile(self.source.language).parts)(self.source, self.project)
    }

    fn reads_input(&self) -> bool {
        self.source.outline.reads_input || self.parts().iter().any(|it| it.outline.reads_input)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let texts = |it: &'_ Self| {
            it.parts()
                .iter()
                .map(|part| part.text.clone())
                .collect::<Vec<_>>()
        };
        self.entry.class == other.entry.class && texts(self) == texts(other)
    }

    /// The exercise that its class, file or folders name, innermost first.
    fn stage(&self, wanted: &dyn Wanted, shared_folders: usize) -> Option<&'static str> {
        let folders = self.source.folder().iter().skip(shared_folders);
        let folders: Vec<&str> = folders.filter_map(|name| name.to_str()).collect();
        let class = self
            .entry
            .class
            .as_deref()
            .and_then(|class| class.rsplit('.').next());
        let names = class.into_iter().chain([self.source.stem()]);
        wanted.named_in(&Vec::from_iter(names.chain(folders.into_iter().rev())))
    }
}

pub fn choose(
    project: &Project,
    exercise: Option<&dyn Wanted>,
    locate: Locate,
) -> Result<ChosenProgram> {
    let mut candidates = candidates(project, locate)?;
    let users = project.sources.iter().filter(|user| !user.is_test_or_tool);
    let loaded: HashSet<&Path> = users
        .flat_map(|user| project.loads(user))
        .map(|it| &*it.path)
        .collect();
    narrow(&mut candidates, |it| {
        !loaded.contains(&*it.source.path)
            || exercise.is_some_and(|wanted| it.stage(wanted, 0) == Some(wanted.name()))
    });
    let several = candidates.len() > 1;
    // A copy that was saved as text gives way to a source, unless that only says hello.
    let is_source = |it: &Candidate| !language::is_saved_as_text(&it.source.path);
    let needs_input = exercise.is_some_and(Wanted::reads_input);
    if !candidates.iter().all(is_source)
        && candidates
            .iter()
            .any(|it| is_source(it) && (!needs_input || it.reads_input()))
    {
        candidates.retain(is_source);
    }
    if let Some(exercise) = exercise {
        narrow_to_stage(&mut candidates, exercise);
    }

    let first = &candidates[0];
    let are_copies = candidates[1..].iter().all(|other| first.is_copy_of(other));
    interrupt::check()?;
    let name = |it: &Candidate| match &it.entry.class {
        Some(class) if it.source.outline.starts.len() > 1 => {
            format!("{} (class {class})", locate(&it.source.path))
        }
        _ => locate(&it.source.path),
    };
    if !are_copies {
        let names = listed(candidates.iter().map(name), "\n  ");
        bail!("there are several possible entry points, so name one:\n  {names}");
    }
    let chosen = first.source.path.display();
    Ok(ChosenProgram {
        entry: first.entry.clone(),
        note: several.then(|| format!("Of several programs, {chosen} was checked.")),
        review_reason: other_work(first, exercise, locate).map(|(reason, holds_if_unbuilt)| {
            ReviewReason {
                reason: format!("{chosen} may not be the work: {reason}"),
                holds_if_unbuilt,
            }
        }),
    })
}

/// Every entry point. There is at least one.
fn candidates<'a>(project: &'a Project, locate: Locate) -> Result<Vec<Candidate<'a>>> {
    let count = if project.is_one_file {
        1
    } else {
        project.sources.len()
    };
    let mut files: Vec<(usize, &Source)> = project.sources.iter().enumerate().take(count).collect();
    narrow(&mut files, |(_, source)| !source.is_test_or_tool);
    let candidate = |(index, source): (usize, &'a Source), class: &Option<String>| Candidate {
        entry: EntryPoint {
            source: index,
            class: class.clone(),
        },
        source,
        project,
    };
    let starts = |file: &(usize, &'a Source)| {
        let file = *file;
        file.1
            .outline
            .starts
            .iter()
            .map(move |class| candidate(file, class))
    };
    let candidates: Vec<Candidate> = files.iter().flat_map(starts).collect();
    match files[..] {
        _ if !candidates.is_empty() => Ok(candidates),
        // A lone file is built all the same: a compile error may be what hides its `main`.
        [file] if !file.1.outline.code.trim().is_empty() => Ok(vec![candidate(file, &None)]),
        _ => Err(no_program(project, locate)),
    }
}

fn no_program(project: &Project, locate: Locate) -> Error {
    if let Some((kind, path)) = other_files(project).min() {
        return anyhow!(kind.reason(&locate(path)));
    }
    let none = "there is no source file in Python, Java, C, C++, JavaScript or Rust";
    match (&project.sources[..], &project.data[..]) {
        ([], []) => anyhow!(none),
        ([], files) => anyhow!(
            "{none}, only {}",
            listed(files.iter().map(|it| locate(it)), ", ")
        ),
        _ => anyhow!("no source file has a main function or starts a program, so try it by hand"),
    }
}

fn narrow_to_stage(candidates: &mut Vec<Candidate>, exercise: &dyn Wanted) {
    // Folders that all candidates share say nothing about any one of them.
    let first = candidates[0].source.folder();
    let common = |it: &Candidate| {
        first
            .iter()
            .zip(it.source.folder())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let shared = candidates.iter().map(common).min().unwrap_or(0);
    narrow(candidates, |it| {
        it.stage(exercise, shared) == Some(exercise.name())
    });
    let stages = candidates
        .iter()
        .filter_map(|it| it.stage(exercise, shared));
    let named: HashSet<&str> = stages.collect();
    if exercise.is_last_stage() && named.len() > 1 {
        // Beside several earlier stages, a program with no stage in its name is the last.
        narrow(candidates, |it| {
            it.stage(exercise, shared).is_none() && it.reads_input()
        });
    }
    if exercise.reads_input()
        && candidates
            .iter()
            .all(|it| it.stage(exercise, shared).is_none())
    {
        // What an IDE makes for a new project only says hello.
        narrow(candidates, Candidate::reads_input);
    }
}

/// Where else the work may be, should `chosen` turn out to be an editor's hello-world or a helper,
/// and whether that is surely a program.
fn other_work(
    chosen: &Candidate,
    exercise: Option<&dyn Wanted>,
    locate: Locate,
) -> Option<(String, bool)> {
    let project = chosen.project;
    if project.is_one_file {
        return None;
    }
    let (reads, needs_input) = (
        chosen.reads_input(),
        exercise.is_none_or(Wanted::reads_input),
    );
    let is_slight = (needs_input && !reads) || !chosen.source.has_start();
    let counts =
        |kind: OtherFile| kind.is_program() || is_slight || (kind == OtherFile::Text && !reads);
    if let Some((kind, path)) = other_files(project).filter(|(kind, _)| counts(*kind)).min() {
        return Some((kind.reason(&locate(path)), kind.is_program()));
    }
    let parts = chosen.parts();
    let (paths, texts): (HashSet<_>, HashSet<_>) =
        parts.iter().map(|it| (&it.path, &it.text)).unzip();
    let is_apart = |it: &&Source| {
        !paths.contains(&it.path) && !texts.contains(&it.text) && !it.is_test_or_tool
    };
    let mut others = project.sources.iter().filter(is_apart);
    let is_module = |it: &Source| language::is_saved_as_text(&it.path) && !it.has_start();
    if let Some(module) = others.clone().find(|it| is_module(it)) {
        return Some((
            format!(
                "it may need {}, so take .txt off that name",
                locate(&module.path)
            ),
            true,
        ));
    }
    let other = others.find(|it| {
        (is_slight && it.outline.reads_input) || (!reads && language::is_saved_as_text(&it.path))
    })?;
    Some((
        format!("it reads no input, so check {} too", locate(&other.path)),
        false,
    ))
}

fn other_files(project: &Project) -> impl Iterator<Item = (OtherFile, &Path)> {
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
    };
    let files = project
        .data
        .iter()
        .filter(move |path| !is_test_or_tool(path) && !is_hidden(path));
    files.filter_map(|path| Some((OtherFile::of(&project.root.join(path))?, &**path)))
}

fn listed(names: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let more = names
        .len()
        .checked_sub(MAX_LISTED + 1)
        .map(|more| format!("and {} more", more + 1));
    names
        .take(MAX_LISTED)
        .chain(more)
        .collect::<Vec<_>>()
        .join(between)
}

/// Keeps the items for which `keep` holds, unless that is none of them.
pub fn narrow<T>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) {
    if items.len() > 1 && items.iter().any(&keep) {
        items.retain(keep);
    }
}
