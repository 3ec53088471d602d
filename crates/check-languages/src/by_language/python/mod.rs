//! Python.

mod calls;
mod outline;

use std::path::Path;

use anyhow::{Context, Result};
use check_run::os;
use check_util::files;
use lazy_regex::regex;
use outline::{outline, traps};

use crate::builder::{Builder, Built, arguments};
use crate::language::Language;
use crate::obstacle::Obstacle::{
    self, File, Library, Notebook, OtherVersion, Screen, System, Window,
};
use crate::profile::Profile;
use crate::project::Project;
use crate::toolchain::{self, Toolchain};

pub static PYTHON: Profile = Profile {
    language: Language::Python,
    tools: os::PYTHON_NAMES,
    is_interpreted: true,
    probe,
    smallest: "print('ok')",
    outline,
    traps,
    root: |file| (file.folder(), false),
    parts: |main, project: &Project| project.loaded_by(main),
    libraries: |_| None,
    build,
    harness: Some(&calls::HARNESS),
    is_notice: |line, before| is_warning(line) || (is_warning(before) && line.starts_with("  ")),
    signs: &[
        ("No module named '_tkinter'", Window),
        ("TclError", Window),
        ("_curses.error", Screen),
        ("No module named ", Library),
        (": can't open file '", File),
        ("FileNotFoundError", File),
        ("UnicodeDecodeError", System),
        ("unsupported locale setting", System),
        ("using the 'C' locale", System),
        ("name 'get_ipython' is not defined", Notebook),
        ("name 'display' is not defined", Notebook),
        ("os.environ[", System),
        ("module 'os' has no", System),
        ("module 'ctypes' has no", System),
        ("CalledProcessError", System),
        // What later versions no longer accept.
        ("Population must be a sequence", OtherVersion),
        (" = _index(", OtherVersion),
        // What only later versions accept.
        ("AttributeError: module '", OtherVersion),
        ("() takes no keyword arguments", OtherVersion),
        ("for |: 'type' and", OtherVersion),
        ("for |: 'dict' and 'dict'", OtherVersion),
        ("for |=: 'dict' and 'dict'", OtherVersion),
    ],
    signs_at_start: &[
        // These end an ImportError about a module of the library, and not one of the student's.
        ("' (/", OtherVersion),
        ("' (C:\\", OtherVersion),
        ("' (unknown location)", OtherVersion),
        ("'type' object is not subscriptable", OtherVersion),
        ("dataclass() got an unexpected keyword", OtherVersion),
        ("OSError: ", System),
    ],
};

const CHECK: &str = include_str!("check.py");
const START_UP: &str = include_str!("sitecustomize.py");

fn probe(tool: &Path) -> Result<Toolchain> {
    let question = "import site, sys
print(sys.version.split()[0], sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, sep='\\n')";
    let answer = toolchain::ask(tool, &["-X", "utf8", "-c", question])?;
    let lines: Vec<&str> = answer.lines().collect();
    let [version, program, user, prefix, base] =
        *lines.first_chunk().context("it does not answer")?;
    let homes = [prefix, base].map(Path::new);
    let mut found = Toolchain::new("Python", version, program.as_ref(), &homes)?;
    // A run has a new home, and what `pip install --user` installed lies in the old one.
    found.user_settings = vec![("PYTHONUSERBASE".into(), user.into())];
    found.readable.push(Path::new(user).join("lib"));
    Ok(found)
}

/// As in `game.py:3: SyntaxWarning: ...`, which the line of source that caused it follows.
fn is_warning(line: &str) -> bool {
    line.contains("Warning: ") && regex!(r":\d+: [A-Za-z]*Warning: ").is_match(line)
}

fn build(builder: &Builder) -> Result<Built> {
    let (python, main, workspace) = (&builder.tools.program, builder.main(), &builder.workspace);
    let own = builder.project.names();
    let modules = builder.outlines().flat_map(|it| it.modules.clone());
    let libraries = Vec::from_iter(modules.filter(|name| !own.contains(&name.to_lowercase())));
    let mut check = arguments![python, "-c", CHECK, libraries.join(" ")];
    check.extend(builder.parts.iter().map(|part| part.copy_path().into()));
    let printed = builder.compile(check)?.map_err(|errors| {
        let line = regex!(r#"", line (\d+)"#).captures(&errors);
        builder.syntax_error(&errors, line.and_then(|line| line[1].parse().ok()))
    })?;
    let missing = printed.lines().find_map(|it| it.strip_prefix("missing: "));

    let file = builder.in_copy(main.copy_path());
    let above = file.ancestors().skip(1);
    let folders = above.take_while(|folder| folder.starts_with(workspace.home()));
    let folders: Vec<_> = folders.map(Path::to_string_lossy).collect();
    let start_up = workspace.write("python/sitecustomize.py", START_UP)?;
    if builder.needs.chance {
        workspace.write("python/pencil_check_chance.py", include_str!("chance.py"))?;
    }
    if builder.needs_keyboard() {
        workspace.write(
            "python/pencil_check_keyboard.py",
            include_str!("keyboard.py"),
        )?;
        workspace.write("python/getpass.py", include_str!("password.py"))?;
    }
    let words = match file.strip_prefix(workspace.home()) {
        // Only a module of a package can import from `.`.
        Ok(module) if regex!(r"(?m)^from\s+\.").is_match(&main.outline.code) => {
            let path = files::with_slashes(module.with_extension(""));
            // A folder with a full stop in its name, as an archive leaves, is no package.
            let path = regex!(r"^.*\.[^./]*/([^.]*)$").replace(&path, "$1");
            arguments![python, "-m", path.replace('/', ".")]
        }
        _ => arguments![python, &file],
    };
    Ok(Built {
        harness: builder.script_harness("harness/harness.py", include_str!("harness.py"))?,
        announces_waits: builder.needs_keyboard(),
        environment: vec![
            ("PYTHONPATH".into(), start_up.with_file_name("").into()),
            ("PYTHONUTF8".into(), "1".into()),
            ("PENCIL_CHECK_FOLDERS".into(), folders.join("\n").into()),
        ],
        review_reason: missing.map(|name| Obstacle::Library.reason(&format!("the module {name}"))),
        ..Built::new(words)
    })
}
