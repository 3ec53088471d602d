//! JavaScript, run by Node.

mod calls;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use check_run::os;
use check_util::files;
use lazy_regex::regex;
use regex::Regex;

use crate::builder::{Builder, Built, arguments, operand};
use crate::language::Language;
use crate::obstacle::Obstacle;
use crate::outline::{Feature, Outline};
use crate::profile::Profile;
use crate::project::Project;
use crate::syntax;
use crate::toolchain::{self, Toolchain};
use crate::version::Version;

pub static JAVASCRIPT: Profile = Profile {
    language: Language::JavaScript,
    tools: &["node", "nodejs"],
    is_interpreted: true,
    probe,
    smallest: "console.log('ok')",
    outline,
    traps: |_| Vec::new(),
    root: |file| (file.folder(), false),
    parts: |main, project: &Project| project.loaded_by(main),
    libraries,
    build,
    harness: Some(&calls::HARNESS),
    is_notice: |line, _| {
        (line.starts_with("(node:") && line.contains("Warning: "))
            || line.starts_with("(Use `node --trace-")
    },
    signs: &[
        ("Error: Cannot find module", Obstacle::Library),
        ("ERR_MODULE_NOT_FOUND", Obstacle::Library),
        ("ERR_UNKNOWN_BUILTIN_MODULE", Obstacle::OtherVersion),
        ("ERR_REQUIRE_ESM", Obstacle::OtherVersion),
        ("ReferenceError: prompt is not defined", Obstacle::Browser),
        ("ReferenceError: alert is not defined", Obstacle::Browser),
        ("ReferenceError: document is not defined", Obstacle::Browser),
        ("ReferenceError: window is not defined", Obstacle::Browser),
        ("Error: ENOENT", Obstacle::File),
        // Reading `process.stdin.fd` works on Windows and from a file, and not on a terminal.
        ("Error: EAGAIN", Obstacle::System),
        ("Error: EACCES", Obstacle::Permission),
    ],
    signs_at_start: &[("does not provide an export named", Obstacle::OtherVersion)],
};

/// What the language and its library gained, each with a Node that has it.
const ADDITIONS: [(u32, &str); 7] = [
    (14, r"\?\.(?:\b|[(\[])|\?\?"),
    (
        15,
        r"(?:\?\?|\|\||&&)=|\.replaceAll\(|#\w+\s*\(|\btimers/promises",
    ),
    (
        17,
        r"\.at\(|\bstatic\s*\{|\bObject\.hasOwn\(|\bstructuredClone\b|\breadline/promises|\bnode:\w+",
    ),
    (18, r"\.findLast(?:Index)?\("),
    (20, r"\.(?:toSorted|toReversed|toSpliced|with)\("),
    (
        22,
        r"\.(?:groupBy|withResolvers|fromAsync|union|intersection|difference|toArray)\(|\bIterator\.|\.(?:keys|values|entries)\(\)\s*\.\s*(?:map|filter|take|drop|forEach|reduce)\b|\bstyleText\b|\bimport\.meta\.(?:dirname|filename)|\bwith\s*\{",
    ),
    (
        24,
        r"\busing\s+\w+\s*=|\bRegExp\.escape\b|\bPromise\.try\b|\bError\.isError\b|\bimport\.meta\.main\b",
    ),
];

fn probe(tool: &Path) -> Result<Toolchain> {
    let question = "process.versions.node + ' ' + process.execPath";
    let answer = toolchain::ask(tool, &["-p", question])?;
    let first = answer.lines().next().and_then(|line| line.split_once(' '));
    let (version, program) = first.context("it does not answer")?;
    Toolchain::new("Node", version, program.as_ref(), &[])
}

fn outline(text: &str) -> Outline {
    static PATTERNS: LazyLock<[(u32, Regex); 7]> = LazyLock::new(|| {
        ADDITIONS
            .map(|(major, pattern)| (major, Regex::new(pattern).expect("the pattern is valid")))
    });
    let noise = regex!(
        r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\$]|\$[^{`])*`"#
    );
    let (code, mut strings) = syntax::code_and_strings(text, noise);
    let import = regex!(r#"(?:\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*["']([^"'\n]*)"#);
    let modules = Vec::from_iter(import.captures_iter(text).map(|it| it[1].to_owned()));
    let mut files = Vec::new();
    for module in modules.iter().filter(|module| module.starts_with('.')) {
        files.extend(["", ".js", "/index.js", ".json"].map(|ending| format!("{module}{ending}")));
    }
    strings.extend(files.iter().cloned());

    let searched = format!("{code}\n{}", modules.join(" "));
    let features = PATTERNS.iter().filter_map(|(major, pattern)| {
        Some(Feature {
            version: Version(*major, 0),
            name: pattern.find(&searched)?.as_str().trim().into(),
            lines: 0..=usize::MAX,
        })
    });
    let reads = regex!(r"\b(?:stdin|readline|readFileSync|readSync|prompt|input|question)\b");
    Outline {
        entry_points: Vec::from_iter((!code.trim().is_empty()).then_some(None)),
        loads: files.into_iter().map(PathBuf::from).collect(),
        reads_input: reads.is_match(&searched),
        features: features.collect(),
        modules,
        strings,
        code,
        ..Outline::default()
    }
}

fn build(builder: &Builder) -> Result<Built> {
    let (node, main) = (&builder.tools.program, builder.main());
    let file = main.copy_path();
    let is_module =
        regex!(r"(?m)^\s*(?:import(?:\s+\w|\s*[{*])|export\s)").is_match(&main.outline.code);
    let package = builder.in_copy(main.folder()).join("package.json");
    // From version 22.7 Node tells a module by its `import`. An older one has to be told.
    if is_module
        && file.extension().is_some_and(|it| it == "js")
        && builder.tools.version < Version(22, 7)
    {
        builder.workspace.write(package, r#"{"type": "module"}"#)?;
    }
    let check = arguments![node, "--check", operand(&file)];
    builder.compile(check)?.map_err(|errors| {
        // The line that Node quotes shows whether it failed on newer syntax.
        let quoted = errors.lines().nth(1).unwrap_or_default();
        let is_newer = |it: &Feature| it.version > builder.tools.version;
        if builder.tools.version < Version(14, 8) && quoted.contains("await") {
            anyhow!(
                builder
                    .tools
                    .too_old_for("await outside a function", Version(14, 8))
            )
        } else if outline(quoted).features.iter().any(is_newer) {
            builder.syntax_error(&errors, None)
        } else {
            builder.rejection(&errors)
        }
    })?;
    let mut environment = Vec::new();
    if let Some(libraries) = libraries(builder.project) {
        // Node looks in each folder above the program. Only `require` also looks in `NODE_PATH`.
        if os::link(&libraries, &builder.workspace.home().join("node_modules")).is_err() {
            environment.push(("NODE_PATH".into(), libraries.into()));
        }
    }
    let mut options = String::new();
    for (is_needed, name, text) in [
        (
            builder.needs.chance,
            "chance.cjs",
            include_str!("chance.cjs"),
        ),
        (
            builder.needs_keyboard(),
            "keyboard.cjs",
            include_str!("keyboard.cjs"),
        ),
    ] {
        if is_needed {
            let file = files::with_slashes(builder.workspace.write(name, text)?);
            options += &format!("--require \"{file}\" ");
        }
    }
    environment.extend((!options.is_empty()).then(|| ("NODE_OPTIONS".into(), options.into())));
    Ok(Built {
        environment,
        announces_waits: builder.needs_keyboard(),
        harness: builder.script_harness("harness.cjs", include_str!("harness.cjs"))?,
        ..Built::new(arguments![node, builder.in_copy(file)])
    })
}

/// A link could point anywhere, and is left out.
fn libraries(project: &Project) -> Option<PathBuf> {
    let folder = project.root.join("node_modules");
    let is_own = folder.is_absolute() && folder.symlink_metadata().is_ok_and(|it| it.is_dir());
    is_own.then_some(folder)
}
