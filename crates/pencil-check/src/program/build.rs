//! Builds an entry point in a private folder. Compilers run under the same driver as
//! programs do, so they are limited, contained and cleaned up after in the same way.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::entry::{self, Entry};
use super::sources::{self, Project, Source};
use super::toolchain::{self, Toolchain};
use super::{CompileError, Language, java};
use crate::conversation::{self, Exit, Launch, Pace, State};
use crate::driver::sandbox::Containment;
use crate::driver::{Command, Driver, Limits};
use crate::pattern::regex;
use crate::visible;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    output: 8 << 20,
    memory: 2 << 30,
};

/// The name of the project's copy in the private folder.
const COPY: &str = "project";

/// A JVM that starts fast, whatever the size of the machine.
const QUICK_JVM: [&str; 4] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx256m",
];

const CHECK_PYTHON: &str = "
import sys, traceback, warnings
warnings.simplefilter('ignore')
try:
    for path in sys.argv[1:]:
        compile(open(path, 'rb').read(), path, 'exec')
except (SyntaxError, ValueError) as error:
    sys.exit(''.join(traceback.format_exception_only(type(error), error)))
";

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

/// The command that runs `entry`, and the private folder that it needs.
pub fn build(
    project: &Project,
    entry: &Entry,
    containment: Option<&Containment>,
) -> Result<(Command, TempDir)> {
    let folder = tempfile::Builder::new().prefix("pencil-check-").tempdir()?;
    let home = folder.path().canonicalize()?;
    Ok((
        Workshop {
            project,
            home,
            containment,
        }
        .build(entry)?,
        folder,
    ))
}

/// Builds the smallest right program. If that fails too, a compile error is not the student's.
pub fn try_toolchain(language: Language, containment: Option<&Containment>) -> Result<()> {
    let (name, text) = match language {
        Language::Python => ("main.py", "print()"),
        Language::Java => (
            "Main.java",
            "class Main { public static void main(String[] a) {} }",
        ),
        Language::C => ("main.c", "#include <stdio.h>\nint main(void) {}"),
        Language::Cpp => ("main.cpp", "#include <cstdio>\nint main() {}"),
        Language::JavaScript => ("main.js", "0"),
        Language::Rust => ("main.rs", "fn main() {}"),
    };
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(name), text)?;
    let project = Project::read(folder.path())?;
    match build(&project, &entry::choose(&project, None)?.0, containment) {
        Ok(_) => Ok(()),
        Err(error) => bail!("the compiler here fails even on an empty program: {error:#}"),
    }
}

struct Workshop<'a> {
    project: &'a Project,
    /// The private folder. The project is copied into it, beside what is built.
    home: PathBuf,
    containment: Option<&'a Containment>,
}

impl Workshop<'_> {
    fn build(&self, entry: &Entry) -> Result<Command> {
        let source = &self.project.sources[entry.source];
        let is_cpp = |part: &&Source| part.language == Language::Cpp;
        let parts = entry::parts(source, &self.project.sources);
        let tools = toolchain::find(if parts.iter().any(is_cpp) {
            Language::Cpp
        } else {
            source.language
        })?;
        self.project.copy_to(&self.copy())?;
        let mut environment = Vec::new();
        let file = self.copy().join(&source.path);
        let words = match source.language {
            Language::Python => {
                let check = words![&tools.program, "-IS", "-c", CHECK_PYTHON];
                self.compile(tools, check, parts.iter().map(|part| part.path.clone()))?;
                environment = vec![
                    ("PYTHONPATH".into(), self.copy().into()),
                    ("PYTHONUTF8".into(), "1".into()),
                ];
                if regex!(r"(?m)^from\s+\.").is_match(&source.code) {
                    // Only a module of a package can import from `.`.
                    let module = Path::new(COPY).join(&source.path).with_extension("");
                    environment[0].1 = std::env::join_paths([&self.copy(), &self.home])?;
                    words![
                        &tools.program,
                        "-m",
                        module.to_string_lossy().replace('/', ".")
                    ]
                } else {
                    words![&tools.program, file]
                }
            }
            Language::JavaScript => {
                self.compile(
                    tools,
                    words![&tools.program, "--check"],
                    [source.path.clone()],
                )?;
                environment = vec![(
                    "NODE_PATH".into(),
                    self.project.root.join("node_modules").into(),
                )];
                words![&tools.program, file]
            }
            Language::Java => self.java(tools, entry, &parts)?,
            Language::C | Language::Cpp => self.c(tools, source)?,
            Language::Rust => self.rust(tools, source)?,
        };
        let folder = Some(self.copy().join(source.folder()).components().collect());
        Ok(Command {
            folder,
            environment,
            ..self.command(tools, words)?
        })
    }

    fn java(&self, tools: &Toolchain, entry: &Entry, parts: &[&Source]) -> Result<Vec<OsString>> {
        let classes = self.home.join("classes");
        fs::create_dir(&classes)?;
        let mut files = Vec::new();
        for part in parts {
            files.push(part.folder().join(java::file_stem(part) + ".java"));
            sources::write(
                &self.copy().join(&files[files.len() - 1]),
                part.text.as_bytes(),
            )?;
        }
        let mut javac = words![
            &tools.program,
            "-XDstringConcat=inline",
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-nowarn"
        ];
        javac.extend(words!["-Xmaxerrs", "5", "-cp", &classes, "-d", &classes]);
        javac.extend(QUICK_JVM.map(|flag| format!("-J{flag}").into()));
        self.compile(tools, javac, files)?;
        let class = entry
            .class
            .as_ref()
            .context("the Java file has no main method")?;
        let mut java = words![
            tools.program.with_file_name("java"),
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8"
        ];
        java.extend(QUICK_JVM.map(OsString::from));
        java.push(format!("-Djava.io.tmpdir={}", self.home.display()).into());
        java.extend(words!["-cp", classes, class]);
        Ok(java)
    }

    fn c(&self, tools: &Toolchain, main: &Source) -> Result<Vec<OsString>> {
        let kin = || {
            self.project
                .sources
                .iter()
                .filter(|other| other.language.goes_with(main.language))
        };
        let is_header = |other: &Source| {
            other
                .path
                .extension()
                .is_some_and(|ending| ending == "h" || ending == "hpp")
        };
        let is_included = |other: &Source| {
            let name = format!("{}\"", other.path.file_name().unwrap_or_default().display());
            kin().any(|user| {
                user.text
                    .lines()
                    .any(|line| line.contains("include") && line.contains(&name))
            })
        };
        // Beside other programs, only what lies in this one's folder is part of it.
        let alone = kin().filter(|other| entry::has_main(other)).count() <= 1;
        let modules = kin().filter(|other| {
            other.path != main.path && !entry::has_main(other) && !entry::is_aside(&other.path)
        });
        let modules = modules.filter(|other| alone || other.path.starts_with(main.folder()));
        let modules = modules.filter(|other| !is_header(other) && !is_included(other));

        let program = self.home.join("program");
        let mut cc = words![&tools.program, "-w", "-o", &program];
        for header in kin().filter(|other| is_header(other)) {
            cc.extend(words!["-iquote", self.copy().join(header.folder())]);
        }
        cc.extend(
            [main]
                .into_iter()
                .chain(modules)
                .map(|source| operand(&source.path)),
        );
        cc.push("-lm".into());
        self.compile(tools, cc, [])?;
        Ok(words![program])
    }

    fn rust(&self, tools: &Toolchain, main: &Source) -> Result<Vec<OsString>> {
        let manifest = main
            .path
            .ancestors()
            .map(|folder| folder.join("Cargo.toml"))
            .find(|path| self.project.data.contains(path));
        let text = manifest
            .as_ref()
            .map(|path| fs::read_to_string(self.copy().join(path)))
            .transpose()?
            .unwrap_or_default();
        // `rustc` alone is quicker and can be contained, but knows nothing of the manifest.
        let uses_cargo = |source: &Source| {
            source.path.ends_with("src/lib.rs") || source.text.contains("env!(\"CARGO_")
        };
        let needs_cargo = regex!(r"(?m)^\[dependencies(?:\.|\]\s*(?:#.*\s*)*\w)|^edition\.")
            .is_match(&text)
            || self.project.sources.iter().any(uses_cargo);
        if let Some(manifest) = manifest.filter(|_| needs_cargo) {
            return self.cargo(tools, &manifest, main);
        }
        let edition = regex!(r#"(?m)^edition\s*=\s*"(\d+)""#)
            .captures(&text)
            .map_or("2021", |found| found.extract::<1>().1[0]);
        let program = self.home.join("program");
        let rustc = words![
            &tools.program,
            "--edition",
            edition,
            "--crate-name=program",
            "-Awarnings",
            "-o",
            &program
        ];
        self.compile(tools, rustc, [main.path.clone()])?;
        Ok(words![program])
    }

    /// Builds a Rust project that uses other crates, its own library or its manifest.
    fn cargo(&self, tools: &Toolchain, manifest: &Path, main: &Source) -> Result<Vec<OsString>> {
        ensure!(
            self.containment.is_none(),
            "the project needs cargo, which a contained build cannot run"
        );
        let mut cargo = words![
            "cargo",
            "build",
            "--quiet",
            "--target-dir",
            self.home.join("target")
        ];
        // A workspace member or a path dependency is only complete where it lies.
        let in_place = regex!(r"\b(?:workspace|path)\s*=")
            .is_match(&fs::read_to_string(self.copy().join(manifest))?);
        let root = if in_place {
            self.project.root.clone()
        } else {
            self.copy()
        };
        cargo.extend(in_place.then(|| "--locked".into()));
        cargo.extend(words![
            "--message-format=json-render-diagnostics",
            "--manifest-path",
            root.join(manifest)
        ]);
        let messages = self.compile(tools, cargo, [])?;
        let built = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let is_main = |message: &serde_json::Value| {
            message["target"]["src_path"]
                .as_str()
                .is_some_and(|path| Path::new(path).ends_with(&main.path))
        };
        let program = built
            .filter(is_main)
            .find_map(|message| message["executable"].as_str().map(OsString::from));
        Ok(vec![program.context("cargo built no program from it")?])
    }

    /// Runs a compiler on `files`, and returns what it printed.
    fn compile(
        &self,
        tools: &Toolchain,
        mut words: Vec<OsString>,
        files: impl IntoIterator<Item = PathBuf>,
    ) -> Result<String> {
        words.extend(files.into_iter().map(|file| operand(&file)));
        let is_cargo = words[0] == "cargo";
        let command = self.command(tools, words)?;
        let reply = Driver::new(&command, LIMITS)
            .launch(Pace::Patient)?
            .listen(&|_| false)?;
        let printed = conversation::text(&reply.output);
        let message: Vec<&str> = printed
            .lines()
            .filter(|line| !line.starts_with("{\"reason\""))
            .collect();
        let message = visible::block(&message.join("\n"), 25);
        // A library, a newer language version or a working compiler is ours to provide.
        let not_theirs = regex!(
            r"error: package (?:org|com|io|net|lombok)\b[\w.]* does not exist|preview feature|not supported in -source|internal compiler error|No space left|Permission denied"
        );
        match reply.state {
            State::Ended(Exit::Code(0)) => Ok(printed),
            State::Ended(Exit::Code(_))
                if not_theirs.is_match(&printed)
                    || (is_cargo && !printed.contains("could not compile")) =>
            {
                bail!("the program cannot be built on this machine:\n{message}")
            }
            State::Ended(Exit::Code(_)) => Err(CompileError(message).into()),
            state => bail!("the compiler {}", state.describe("")),
        }
    }

    fn command(&self, tools: &Toolchain, words: Vec<OsString>) -> Result<Command> {
        let sandbox = self
            .containment
            .map(|containment| containment.sandbox(&self.home, &tools.readable))
            .transpose()?;
        Ok(Command {
            words,
            folder: Some(self.copy()),
            environment: Vec::new(),
            sandbox,
        })
    }

    fn copy(&self) -> PathBuf {
        self.home.join(COPY)
    }
}

/// A file's name as an argument that no compiler takes for a flag or a file of flags.
fn operand(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}
