//! Picks the program among a project's files. Evidence rules candidates out; if several are
//! left, they are listed and none is guessed at.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use check_model::Needs;
use check_model::calls::Request;
use check_util::{files, interrupt};

use crate::by_language::profile;
use crate::functions::defined_in;
use crate::language::is_saved_as_text;
use crate::other_file::OtherFile;
use crate::project::{Project, Source, is_test_or_tool, shared_depth, simple_name};

/// The most files that a reason lists.
const MAX_LISTED: usize = 20;

/// The exercise that a program should solve. It decides among several in one project.
pub trait Wanted: Sync {
    fn name(&self) -> &'static str;

    /// Whether a right program reads anything.
    fn reads_input(&self) -> bool;

    /// Whether it is the last of several stages, each of which a student may hand in.
    fn is_last_stage(&self) -> bool;

    /// The exercise, this or another, that a program is named after. `names` are those of its
    /// class, its file and its folders, innermost first.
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
    /// For the report: that it was one of several programs, or what we had to add to it.
    pub note: Option<String>,
    pub review_reason: Option<ReviewReason>,
    /// If it is only a class, the calls that run it.
    pub calls_that_run_it: Vec<Request>,
}

/// Why a fault may not be the student's: the work may lie in another file, say.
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
        let (own, others) = (self.parts(), other.parts());
        let texts = others.iter().map(|it| &it.text);
        self.entry.class == other.entry.class && own.iter().map(|it| &it.text).eq(texts)
    }

    /// The exercise that its class, file or folders name, innermost first.
    fn stage(&self, wanted: &dyn Wanted, shared_folders: usize) -> Option<&'static str> {
        let folders = self.source.folder().iter().skip(shared_folders);
        let mut names: Vec<&str> = folders.filter_map(|name| name.to_str()).collect();
        names.push(self.source.stem());
        names.extend(self.entry.class.as_deref().map(simple_name));
        names.reverse();
        wanted.named_in(&names)
    }
}

pub fn choose(
    project: &Project,
    exercise: Option<&dyn Wanted>,
    needs: &Needs,
    locate: Locate,
) -> Result<ChosenProgram> {
    let with_functions = with_most_functions(project, needs);
    let has_functions = !with_functions.is_empty();
    let mut candidates = match has_functions {
        true => with_functions,
        false => candidates(project, locate)?,
    };
    let users = project.sources.iter().filter(|user| !user.is_test_or_tool);
    let loaded = users.flat_map(|user| project.loads(user));
    let loaded: HashSet<&Path> = loaded.map(|it| &*it.path).collect();
    narrow(&mut candidates, |it| {
        !loaded.contains(&*it.source.path)
            || exercise.is_some_and(|wanted| it.stage(wanted, 0) == Some(wanted.name()))
    });
    let several = candidates.len() > 1;
    // `game.py` is preferred to `game.py.txt`, unless it reads nothing where the exercise does.
    let is_source = |it: &Candidate| !is_saved_as_text(&it.source.path);
    let needs_input = exercise.is_some_and(Wanted::reads_input);
    let is_preferred = |it: &Candidate| is_source(it) && (!needs_input || it.reads_input());
    if !candidates.iter().all(is_source) && candidates.iter().any(is_preferred) {
        candidates.retain(is_source);
    }
    if let Some(exercise) = exercise {
        narrow_to_stage(&mut candidates, exercise);
    }

    let first = &candidates[0];
    let are_copies = candidates[1..].iter().all(|other| first.is_copy_of(other));
    interrupt::check()?;
    let name = |it: &Candidate| match &it.entry.class {
        Some(class) if it.source.outline.entry_points.len() > 1 => {
            format!("{} (class {class})", locate(&it.source.path))
        }
        _ => locate(&it.source.path),
    };
    if !are_copies {
        let names = listed(candidates.iter().map(name), "\n  ");
        bail!("there are several possible entry points, so name one:\n  {names}");
    }
    let chosen = files::with_slashes(&first.source.path);
    Ok(ChosenProgram {
        entry: first.entry.clone(),
        note: several.then(|| format!("Of several programs, {chosen} was checked.")),
        review_reason: other_work(first, exercise, locate).filter(|_| !has_functions),
        calls_that_run_it: Vec::new(),
    })
}

/// The sources that may be the program, each after its index.
fn own_sources(project: &Project) -> Vec<(usize, &Source)> {
    let mut files = Vec::from_iter(project.sources.iter().enumerate());
    if project.is_one_file {
        files.truncate(1);
    }
    narrow(&mut files, |(_, source)| !source.is_test_or_tool);
    files
}

/// Where nothing but functions is checked, the file that has most of them, and any other with the same.
fn with_most_functions<'a>(project: &'a Project, needs: &Needs) -> Vec<Candidate<'a>> {
    if needs.main_program {
        return Vec::new();
    }
    let mut files = own_sources(project);
    let defined = |source: &Source| defined_in(source, &needs.functions);
    let most = files.iter().map(|it| defined(it.1)).max_by_key(Vec::len);
    files.retain(|it| {
        most.as_ref()
            .is_some_and(|most| !most.is_empty() && defined(it.1) == *most)
    });
    let candidate = |(index, source)| Candidate {
        entry: EntryPoint {
            source: index,
            class: None,
        },
        source,
        project,
    };
    files.into_iter().map(candidate).collect()
}

/// Every entry point. There is at least one.
fn candidates<'a>(project: &'a Project, locate: Locate) -> Result<Vec<Candidate<'a>>> {
    let files = own_sources(project);
    let candidate = |source: usize, class: Option<String>| Candidate {
        entry: EntryPoint { source, class },
        source: &project.sources[source],
        project,
    };
    let mut candidates = Vec::new();
    for (index, file) in &files {
        let classes = file.outline.entry_points.iter().cloned();
        candidates.extend(classes.map(|class| candidate(*index, class)));
    }
    match files[..] {
        _ if !candidates.is_empty() => Ok(candidates),
        // A lone file is built all the same: a compile error may be what hides its `main`.
        [(index, file)] if !file.outline.code.trim().is_empty() => Ok(vec![candidate(index, None)]),
        _ => Err(no_program(project, locate)),
    }
}

fn no_program(project: &Project, locate: Locate) -> Error {
    if let Some((kind, path)) = other_files(project).min() {
        return anyhow!(kind.reason(&locate(path)));
    }
    let none = "there is no source file in Python, Java, C, C++, JavaScript or Rust";
    let others = listed(project.data.iter().map(|it| locate(it)), ", ");
    match &project.sources[..] {
        [] if others.is_empty() => anyhow!(none),
        [] => anyhow!("{none}, only {others}"),
        _ => anyhow!("no source file has a main function or starts a program, so try it by hand"),
    }
}

fn narrow_to_stage(candidates: &mut Vec<Candidate>, exercise: &dyn Wanted) {
    // Folders that all candidates share say nothing about any one of them.
    let first = candidates[0].source.folder();
    let common = |it: &Candidate| shared_depth(first, it.source.folder());
    let shared = candidates.iter().map(common).min().unwrap_or(0);
    let stage = |it: &Candidate| it.stage(exercise, shared);
    narrow(candidates, |it| stage(it) == Some(exercise.name()));
    let named: HashSet<&str> = candidates.iter().filter_map(stage).collect();
    if exercise.is_last_stage() && named.len() > 1 {
        // Beside several earlier stages, a program with no stage in its name is the last.
        narrow(candidates, |it| stage(it).is_none() && it.reads_input());
    }
    if exercise.reads_input() && named.is_empty() {
        // What an IDE makes for a new project only says hello.
        narrow(candidates, Candidate::reads_input);
    }
}

/// Where else the work may be, should `chosen` turn out to be an editor's hello-world or a helper.
fn other_work(
    chosen: &Candidate,
    exercise: Option<&dyn Wanted>,
    locate: Locate,
) -> Option<ReviewReason> {
    let project = chosen.project;
    if project.is_one_file {
        return None;
    }
    let path = files::with_slashes(&chosen.source.path);
    let review = |reason: String, holds_if_unbuilt| ReviewReason {
        reason: format!("{path} may not be the work: {reason}"),
        holds_if_unbuilt,
    };
    let reads = chosen.reads_input();
    let needs_input = exercise.is_none_or(Wanted::reads_input);
    let is_stub = (needs_input && !reads) || !chosen.source.has_start();
    let counts =
        |kind: OtherFile| kind.is_program() || is_stub || (kind == OtherFile::Text && !reads);
    if let Some((kind, path)) = other_files(project).filter(|(kind, _)| counts(*kind)).min() {
        return Some(review(kind.reason(&locate(path)), kind.is_program()));
    }
    let parts = chosen.parts();
    let (paths, texts): (HashSet<_>, HashSet<_>) =
        parts.iter().map(|it| (&it.path, &it.text)).unzip();
    let is_apart = |it: &&Source| {
        !paths.contains(&it.path) && !texts.contains(&it.text) && !it.is_test_or_tool
    };
    let mut others = project.sources.iter().filter(is_apart);
    if let Some(module) = others
        .clone()
        .find(|it| is_saved_as_text(&it.path) && !it.has_start())
    {
        let module = locate(&module.path);
        let reason = format!("it may need {module}, so take .txt off that name");
        return Some(review(reason, true));
    }
    let may_be_work = |it: &&Source| {
        (is_stub && it.outline.reads_input) || (!reads && is_saved_as_text(&it.path))
    };
    let other = locate(&others.find(may_be_work)?.path);
    let reason = format!("it reads no input, so check {other} too");
    Some(review(reason, false))
}

fn other_files(project: &Project) -> impl Iterator<Item = (OtherFile, &Path)> {
    let is_own = |path: &&_| !is_test_or_tool(path) && !files::is_hidden(path);
    let own = project.data.iter().map(|it| it.as_path()).filter(is_own);
    own.filter_map(|path| Some((OtherFile::of(&project.root.join(path))?, path)))
}

fn listed(mut names: impl Iterator<Item = String>, between: &str) -> String {
    let mut shown: Vec<String> = names.by_ref().take(MAX_LISTED).collect();
    if let more @ 1.. = names.count() {
        shown.push(format!("and {more} more"));
    }
    shown.join(between)
}

/// Keeps the items for which `keep` holds, unless that is none of them.
pub fn narrow<T>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) {
    if items.len() > 1 && items.iter().any(&keep) {
        items.retain(keep);
    }
}
