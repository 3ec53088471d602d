//! Finds each language's compilers or interpreters on the `PATH`.
//!
//! A version manager such as pyenv or rustup puts a shim on the `PATH`. The shim is asked
//! for the real program, which starts faster and needs nothing else from the home folder.

use std::collections::HashSet;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use check_run::scratch::Scratch;
use check_util::{files, parallel};
use which::which;

use crate::version::Version;

/// The parts of an installation that a contained program may read.
const PARTS: [&str; 10] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
    "ssl/openssl.cnf",
];

pub struct Toolchain {
    /// "Python", "GCC".
    pub product: &'static str,
    pub version: Version,
    /// Both, in full: "Python 3.11.7".
    pub name: String,
    pub program: PathBuf,
    pub readable: Vec<PathBuf>,
    /// Variables that lead to the user's own libraries.
    pub user_settings: Vec<(String, OsString)>,
    /// Whether it builds and runs the smallest program, once that has been tried.
    pub health: OnceLock<Result<(), String>>,
}

impl Toolchain {
    /// `homes` are the installations that it needs, besides the one that `program` is in.
    pub fn new(
        product: &'static str,
        version: &str,
        program: &Path,
        homes: &[&Path],
    ) -> Result<Self> {
        let is_there = program.symlink_metadata().is_ok();
        ensure!(is_there, "{} is missing", program.display());
        let real = followed(program);
        let homes = homes.iter().copied().chain(real.ancestors().nth(2));
        let parts = homes.flat_map(|home| PARTS.map(|part| home.join(part)));
        Ok(Self {
            product,
            version: Version::read(version).context("it does not say which version it is")?,
            name: format!("{product} {version}"),
            program: program.into(),
            readable: parts.chain([program.into()]).collect(),
            user_settings: Vec::new(),
            health: OnceLock::new(),
        })
    }

    /// The reason for review of a program that uses a `feature` of a later version.
    pub fn too_old_for(&self, feature: &str, needed: Version) -> String {
        let (product, name) = (self.product, &self.name);
        format!(
            "the program needs {product} {needed} (for {feature}) and this machine has {name}, \
             so put a newer one on the PATH, and check again"
        )
    }
}

/// The toolchains to try: the newest, and then the machine's default one if that is another. It is
/// the one that libraries were installed for.
pub fn find(names: &[&str], probe: fn(&Path) -> Result<Toolchain>) -> Result<Vec<Toolchain>> {
    let probe = |(_, tool): &(_, PathBuf)| {
        probe(tool).with_context(|| format!("{} does not work here", tool.display()))
    };
    let (mut found, mut failure) = (Vec::new(), None);
    let mut tools = on_path(names);
    // Tools with no version in their name are asked first. Of those with one, such as `python3.9`,
    // only the highest are asked, and only while they could be newer than all that have answered.
    tools.sort_by_key(|(version, _)| version.map(std::cmp::Reverse));
    for group in tools.chunk_by(|one, other| one.0 == other.0) {
        let best = found.iter().map(|it: &Toolchain| it.version).max();
        if best.is_some() && group[0].0 <= best {
            break;
        }
        for result in parallel::map_until(group, group.len(), probe, |_| false) {
            match result {
                Ok(toolchain) => found.push(toolchain),
                Err(error) => _ = failure.get_or_insert(error),
            }
        }
    }
    if found.is_empty() {
        let missing = || anyhow!("{} is not installed, or not on the PATH", names[0]);
        bail!("{:#}", failure.unwrap_or_else(missing));
    }
    let default = found.remove(0);
    found.retain(|it| it.version > default.version);
    let newest = found.into_iter().rev().max_by_key(|it| it.version);
    Ok(newest.into_iter().chain([default]).collect())
}

/// Each different program on the `PATH` that has one of these names, with the version in its name.
fn on_path(names: &[&str]) -> Vec<(Option<Version>, PathBuf)> {
    let version_in = |file: &str, name: &str| {
        let rest = file.strip_prefix(name)?;
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = file[stem.len()..].trim_start_matches('-');
        let is_number = number.chars().all(|c| c.is_ascii_digit() || c == '.');
        match rest {
            "" => Some(None),
            _ => Version::read(number).filter(|_| is_number).map(Some),
        }
    };
    let (mut tools, mut folders) = (Vec::new(), HashSet::new());
    for folder in path().filter(|folder| folders.insert(followed(folder))) {
        let mut here = Vec::new();
        for entry in files::entries(&folder) {
            let file = entry.file_name();
            let version = names
                .iter()
                .find_map(|it| version_in(file.to_str()?.strip_suffix(EXE_SUFFIX)?, it));
            here.extend(version.map(|version| (version, entry.path())));
        }
        here.sort();
        tools.extend(here.into_iter().filter(|(_, tool)| which(tool).is_ok()));
    }
    let mut seen = HashSet::new();
    tools.retain(|(_, tool)| seen.insert(followed(tool)));
    tools
}

/// Where a path leads. The links that the Microsoft Store makes can be run, and not followed.
fn followed(path: &Path) -> PathBuf {
    files::real(path).unwrap_or(path.into())
}

/// The name of a program's file, which on Windows ends in `.exe`.
pub fn os_name(program: &str) -> String {
    format!("{program}{EXE_SUFFIX}")
}

fn path() -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = env::split_paths(&path).collect();
    folders.into_iter().flat_map(std::path::absolute)
}

/// What `tool` prints, on stdout and then on stderr.
pub fn ask(tool: &Path, arguments: &[&str]) -> Result<String> {
    // A pipe would stay open for as long as any service that the tool starts.
    let folder = Scratch::new()?;
    let [stdout, stderr] = ["stdout", "stderr"].map(|it| folder.path().join(it));
    let status = (Command::new(tool).args(arguments).stdin(Stdio::null()))
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .status()?;
    let text =
        String::from_utf8_lossy(&[fs::read(stdout)?, fs::read(stderr)?].concat()).into_owned();
    ensure!(status.success(), "{text}");
    Ok(text)
}

/// What a contained program must be able to read to run `word`, if that names a tool: the whole
/// installation that it is in, unless that is a folder such as `~/.local`, which holds much else.
pub fn installation(word: &str) -> Vec<PathBuf> {
    let is_relative = word.contains('/') && !word.starts_with('/');
    let tool = which(word).ok().filter(|_| !is_relative);
    let Some((tool, real)) = tool.and_then(|tool| Some((tool.clone(), files::real(&tool).ok()?)))
    else {
        return Vec::new();
    };
    let mut readable = vec![tool.clone()];
    for folder in [&tool, &real].into_iter().filter_map(|file| file.parent()) {
        if let Some(root) = folder.parent().filter(|_| folder.ends_with("bin")) {
            readable.extend(PARTS.map(|part| root.join(part)));
            if root.parent().is_some() && root.parent() != env::home_dir().as_deref() {
                readable.push(root.into());
            }
        }
    }
    readable
}

/// It changes when a tool on the `PATH` is installed or removed.
pub fn state_of_path() -> String {
    let changed = |folder: PathBuf| {
        let time = folder.metadata().and_then(|it| it.modified()).ok()?;
        let age = time.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some(format!("{} {age:?}\n", folder.display()))
    };
    path().filter_map(changed).collect()
}
