//! A student's files: the sources, read as UTF-8, and the names of all the rest.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use check_run::Containment;
use check_util::{encoding, files, interrupt};
use lazy_regex::{regex, regex_captures};
use walkdir::WalkDir;

use crate::language::{self, Language};
use crate::outline::Outline;

const MAX_ENTRIES: usize = 20_000;
pub const LARGEST_SOURCE: u64 = 1 << 20;
const MAX_SOURCE: u64 = 16 << 20;

/// Folders of tools and of stale build output. What they hold is left out, as it is of hidden ones.
const NOT_SOURCE: [&str; 10] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "target",
    "build",
    "out",
    "CMakeFiles",
    "cmake-build-debug",
];

/// Whether an entry below a folder may be the student's own work.
pub fn is_own(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_tools = entry.file_type().is_dir() && NOT_SOURCE.contains(&&*name);
    entry.depth() == 0 || !(name.starts_with('.') || is_tools && !is_package(entry.path()))
}

/// Whether a folder that is named like build output is a package or a module of the program.
fn is_package(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    let declares_it = |file: walkdir::DirEntry| {
        let is_java = file.file_type().is_file()
            && Language::of(file.path()) == Some(Language::Java)
            && (file.metadata()).is_ok_and(|it| it.len() <= LARGEST_SOURCE);
        // The file's package ends in the folders from this one down to the file.
        is_java
            && read_text(file.path()).is_ok_and(|text| {
                let mut parts = java_package(&text).rsplit('.');
                parts.nth(file.depth() - 1).is_some_and(|part| name == part)
            })
    };
    let is_module = |file: &walkdir::DirEntry| {
        let is_rust = file.file_name() == "mod.rs";
        file.depth() == 1 && (is_rust || files::has_ending(file.path(), &["py", "h", "hpp"]))
    };
    let below = WalkDir::new(folder).min_depth(1).max_depth(4);
    let mut below = below.into_iter().flatten();
    (name == "out" || name == "build" || name == "target")
        && below.any(|file| is_module(&file) || declares_it(file))
}

/// Reads the text of a source file in any language.
pub type Outliner = fn(Language, &str) -> Outline;

#[derive(Clone)]
pub struct Source {
    /// Relative to the project's root.
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    pub outline: Outline,
    pub is_test_or_tool: bool,
}

pub struct Project {
    pub root: PathBuf,
    pub sources: Vec<Source>,
    /// The other files and the folders, relative to the root.
    pub data: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// The first source is the one that was asked for.
    pub is_one_file: bool,
    /// The sources, by the path of their copy in lower case.
    by_path: HashMap<String, usize>,
    /// The sources that declare a class, by its name and then by its full name.
    by_class: HashMap<String, BTreeMap<String, Vec<usize>>>,
    size: u64,
    outliner: Outliner,
}

impl Source {
    pub fn new(path: PathBuf, language: Language, mut text: String, outliner: Outliner) -> Self {
        let mut outline = outliner(language, &text);
        if outline.code.contains(is_pasted_space) {
            text = with_plain_spaces(&text, &outline.code);
            outline = outliner(language, &text);
        }
        Self {
            outline,
            is_test_or_tool: is_test_or_tool(&path),
            path,
            language,
            text,
        }
    }

    pub fn stem(&self) -> &str {
        let name = self.path.file_name().and_then(|name| name.to_str());
        let name = name.unwrap_or_default();
        let endings = 1 + usize::from(language::is_saved_as_text(&self.path));
        name.rsplitn(endings + 1, '.').last().unwrap_or(name)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Its path in our copy of the project.
    pub fn copy_path(&self) -> PathBuf {
        language::proper_name(&self.path)
    }

    pub fn has_start(&self) -> bool {
        !self.outline.entry_points.is_empty()
    }
}

/// A space that comes with code from a web page, and that no editor shows and no compiler takes.
fn is_pasted_space(c: char) -> bool {
    (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Those in quoted text stay. `code` is the text with that blanked out.
fn with_plain_spaces(text: &str, code: &str) -> String {
    let plain = |(at, c): (usize, char)| {
        let is_code = code.get(at..).is_some_and(|rest| rest.starts_with(c));
        match is_code && is_pasted_space(c) {
            true => c.is_whitespace().then_some(' '),
            false => Some(c),
        }
    };
    text.char_indices().filter_map(plain).collect()
}

impl Project {
    /// A project with no files yet.
    pub fn new(root: PathBuf, outliner: Outliner) -> Self {
        Self {
            root,
            sources: Vec::new(),
            data: Vec::new(),
            folders: Vec::new(),
            is_one_file: false,
            by_path: HashMap::new(),
            by_class: HashMap::new(),
            size: 0,
            outliner,
        }
    }

    /// All that is below a folder, or one file with nothing that lies around it.
    pub fn read(path: &Path, outliner: Outliner) -> Result<Self> {
        let path = files::real(path)?;
        let root = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
        let mut project = Self::new(root.into(), outliner);
        project.add_all(&path)?;
        Ok(project)
    }

    /// Adds a file, or all that is below a folder. Links are left out: they could point anywhere.
    pub fn add_all(&mut self, path: &Path) -> Result<()> {
        let mut entries = WalkDir::new(path).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            interrupt::check()?;
            let count = self.sources.len() + self.data.len() + self.folders.len();
            if count >= MAX_ENTRIES {
                bail!("the project has over {MAX_ENTRIES} files");
            }
            let entry = entry?;
            let is_hidden = files::is_hidden(entry.path()) && entry.depth() > 0;
            let path = entry.path().strip_prefix(&self.root)?.to_owned();
            if entry.file_type().is_dir() {
                if !is_own(&entry) {
                    entries.skip_current_dir();
                }
                self.folders.push(path);
            } else if !entry.file_type().is_file() {
                continue;
            } else if let Some(language) = Language::of(&path).filter(|_| !is_hidden) {
                self.read_source(path, language)?;
            } else {
                self.data.push(path);
            }
        }
        Ok(())
    }

    fn read_source(&mut self, path: PathBuf, language: Language) -> Result<()> {
        if self.is_one_file && self.sources.first().is_some_and(|first| first.path == path) {
            return Ok(());
        }
        let file = self.root.join(&path);
        let size = file.metadata()?.len();
        self.size += size;
        let (largest, most) = (LARGEST_SOURCE >> 20, MAX_SOURCE >> 20);
        if size > LARGEST_SOURCE {
            bail!("the source file {} has over {largest} MiB", path.display());
        } else if self.size > MAX_SOURCE {
            bail!("the project has over {most} MiB of source");
        }
        self.add_source(path, language, read_text(&file)?);
        Ok(())
    }

    /// A transcript may lie beside the program, and must not be copied for it.
    pub fn leave_out_secrets(&mut self, containment: Option<&Containment>) {
        let is_secret = |file: &Path| containment.is_some_and(|it| it.hides(&self.root.join(file)));
        self.data.retain(|file| !is_secret(file));
    }

    pub fn add_source(&mut self, path: PathBuf, language: Language, text: String) {
        self.push(Source::new(path, language, text, self.outliner));
    }

    pub(crate) fn push(&mut self, source: Source) {
        self.index(self.sources.len(), &source);
        self.sources.push(source);
    }

    pub fn replace_text(&mut self, index: usize, text: String) {
        let old = &self.sources[index];
        let source = Source::new(old.path.clone(), old.language, text, self.outliner);
        self.index(index, &source);
        self.sources[index] = source;
    }

    fn index(&mut self, index: usize, source: &Source) {
        let path = folded(&source.copy_path());
        self.by_path.entry(path).or_insert(index);
        for class in &source.outline.declares {
            let classes = self.by_class.entry(simple_name(class).into()).or_default();
            classes.entry(class.clone()).or_default().push(index);
        }
    }

    /// The classes of this name in any package, each with the indexes of the sources that declare it.
    pub fn classes_called(&self, name: &str) -> impl Iterator<Item = (&String, &Vec<usize>)> {
        self.by_class.get(name).into_iter().flatten()
    }

    /// The scripts that `user` loads itself.
    pub fn loads<'a>(&'a self, user: &'a Source) -> impl Iterator<Item = &'a Source> {
        let find = |path: &PathBuf| {
            let mut places = user.folder().ancestors();
            let index = places.find_map(|folder| self.by_path.get(&folded(&folder.join(path))))?;
            Some(&self.sources[*index]).filter(|used| used.path != user.path)
        };
        user.outline.loads.iter().filter_map(find)
    }

    /// `main`, the scripts that it loads, and so on.
    pub fn loaded_by<'a>(&'a self, main: &'a Source) -> Vec<&'a Source> {
        let (mut parts, mut seen) = (vec![main], HashSet::from([&main.path]));
        let mut next = 0;
        while let Some(&user) = parts.get(next) {
            next += 1;
            parts.extend(self.loads(user).filter(|used| seen.insert(&used.path)));
        }
        parts
    }

    /// The names of its sources and folders, in lower case and without endings.
    pub fn names(&self) -> HashSet<String> {
        let folders = self
            .folders
            .iter()
            .filter_map(|it| it.file_name()?.to_str());
        let names = self.sources.iter().map(Source::stem).chain(folders);
        names.map(str::to_lowercase).collect()
    }
}

/// A path as Windows and macOS compare it: in one letter case, and without `.` and `..`.
pub fn folded(path: &Path) -> String {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    files::with_slashes(plain).to_lowercase()
}

pub fn read_text(file: &Path) -> Result<String> {
    let bytes = fs::read(file).with_context(|| format!("could not read {}", file.display()))?;
    let (text, _) = encoding::decode(&bytes);
    // A script may declare its encoding, and our copy is UTF-8.
    let declaration = regex!(r"\A((?:#.*\n)?#.*?coding[:=][ \t]*)[-\w.]+");
    Ok(declaration.replace(&text, "${1}utf-8").into_owned())
}

/// Whether a file belongs to the tests, the build or a course's practice tasks.
pub fn is_test_or_tool(path: &Path) -> bool {
    let folders = ["test", "tests", "topics", "problems"];
    let is_listed = |own: &std::ffi::OsStr| folders.iter().any(|it| own.eq_ignore_ascii_case(it));
    let file = regex!(
        r"^(?:tests\.|test_|conftest\.py|setup\.py|build\.rs|gradlew|mvnw)|(?:Tests?|_tests?|\.test|\.gradle|\.d)\.\w+$"
    );
    path.parent().unwrap_or(path).iter().any(is_listed) || file.is_match(&files::name(path))
}

/// The package that a Java file declares, or nothing.
pub fn java_package(code: &str) -> &str {
    regex_captures!(r"\bpackage\s+([\w.]+)\s*;", code).map_or("", |(_, package)| package)
}

/// A class's name without its package.
pub fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// How many parts two paths have in common, from their start.
pub fn shared_depth(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
