//! C and C++.

mod errors;
mod harness;
mod makefile;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use check_util::files;
use errors::{classify, unknown_names};
use lazy_regex::regex;

use crate::builder::{Builder, Built, arguments, operand};
use crate::copy::last_name;
use crate::language::{Language, is_saved_as_text};
use crate::obstacle::Obstacle;
use crate::outline::Outline;
use crate::profile::Profile;
use crate::project::{Project, Source};
use crate::syntax;
use crate::toolchain::{self, Toolchain};

pub static C: Profile = Profile {
    language: Language::C,
    tools: &["cc", "gcc"],
    is_interpreted: false,
    probe,
    smallest: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }",
    outline,
    traps: |_| Vec::new(),
    root: |file| (file.folder(), false),
    parts,
    libraries: |_| None,
    build,
    harness: None,
    is_notice: |_, _| false,
    signs: &[("_S_create_c_locale name not valid", Obstacle::System)],
    signs_at_start: &[],
};

pub static CPP: Profile = Profile {
    language: Language::Cpp,
    tools: &["c++", "g++"],
    ..C
};

/// The standards to try after the compiler's default: the newest, and older ones for what that
/// removed. Plain C99 also lets the program define names such as `getline`.
const C_STANDARDS: [&str; 3] = [
    "-std=gnu2x",
    "-std=gnu17",
    "-std=c99 -fcommon -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
     -Wno-incompatible-pointer-types -Wno-return-type",
];
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++2b", "-std=gnu++2a", "-std=gnu++14 -fpermissive"];

/// The headers that C23 has built in, and that `<iostream>` brings on other systems.
const C_HEADERS: &str = "stdbool.h";
const CPP_HEADERS: &str = "algorithm array cctype climits cmath cstdint cstdlib cstring ctime functional \
    limits memory numeric sstream string unordered_map vector";

const WINDOWS: &str = include_str!("windows.h");

fn probe(tool: &Path) -> Result<Toolchain> {
    let is_clang = toolchain::ask(tool, &["--version"])?.contains("clang");
    let version = toolchain::ask(tool, &["-dumpfullversion", "-dumpversion"])?;
    let system = toolchain::ask(tool, &["-print-sysroot"]).unwrap_or_default();
    let name = if is_clang { "Clang" } else { "GCC" };
    let mut found = Toolchain::new(name, version.trim(), tool, &[])?;
    // A compiler from a package manager has the system's headers and its linker in one folder.
    let folder = Path::new(system.trim()).parent();
    found.readable.extend(folder.map(Path::to_owned));
    Ok(found)
}

fn outline(text: &str) -> Outline {
    let noise =
        regex!(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\[^'\n]*|\\'|[^'\\\n])'"#);
    let (code, strings) = syntax::code_and_strings(text, noise);
    let single_keys = regex!(r"\b(?:initscr|_?kbhit|_?getche)\b|=\s*_?getch\b|\(\s*_?getch\b");
    // These use the system's temporary folder, whatever `TMPDIR` says.
    let shared_files = regex!(r"\b(?:tmpfile|tmpnam|sem_open|shm_open)\b");
    // Elsewhere these may drop the rest of a line. Here they do nothing.
    let flushes = regex!(r"\b(?:fflush|rewind)\s*\(\s*stdin\s*\)|\bcin\.sync\(\)");
    let mut obstacles = Vec::new();
    for (obstacle, pattern) in [
        (Obstacle::Screen, single_keys),
        (Obstacle::Permission, shared_files),
        (Obstacle::System, flushes),
    ] {
        if let Some(found) = pattern.find(&code) {
            let name = found.as_str().trim_start_matches(['=', '(', ' ']);
            obstacles.push((obstacle, name.into()));
        }
    }
    let reads =
        regex!(r"\b(?:stdin|scanf|scanf_s|getchar|gets|gets_s|w?cin|read|_?getche?|get_int)\b");
    let has_main = regex!(r"\bmain\s*\([^;]*\{").is_match(&code);
    Outline {
        entry_points: Vec::from_iter(has_main.then_some(None)),
        reads_input: reads.is_match(&code),
        obstacles,
        strings,
        code,
        ..Outline::default()
    }
}

/// Each file without a `main` is a part. Beside other programs, only one in this one's folder is.
fn parts<'a>(main: &'a Source, project: &'a Project) -> Vec<&'a Source> {
    let is_alone = c_sources(project).filter(|it| it.has_start()).count() < 2;
    let modules = c_sources(project).filter(|other| {
        !other.has_start()
            && (is_alone || other.path.starts_with(main.folder()))
            && (main.is_test_or_tool || !other.is_test_or_tool)
            && (is_saved_as_text(&main.path) || !is_saved_as_text(&other.path))
    });
    let mut seen = HashSet::new();
    let all = [main].into_iter().chain(modules);
    all.filter(|part| seen.insert(part.copy_path())).collect()
}

/// Those in C or in C++.
fn c_sources(project: &Project) -> impl Iterator<Item = &Source> {
    let sources = project.sources.iter();
    sources.filter(|it| matches!(it.language, Language::C | Language::Cpp))
}

fn is_header(source: &Source) -> bool {
    files::has_ending(&source.copy_path(), &["h", "hpp"])
}

fn build(builder: &Builder) -> Result<Built> {
    let program = builder.workspace.program("program");
    let mut cc = arguments![&builder.tools.program, "-w", "-o", &program];
    cc.extend(stand_ins(builder)?);
    for header in c_sources(builder.project).filter(|it| is_header(it)) {
        let folder = builder.in_copy(header.folder());
        cc.extend(arguments!["-iquote", &folder, "-idirafter", &folder]);
    }
    // A file that another one includes is not compiled by itself.
    let strings = builder.outlines().flat_map(|it| &it.strings);
    let included: HashSet<String> = strings.map(|path| last_name(path)).collect();
    for (index, part) in builder.parts.iter().enumerate() {
        let path = part.copy_path();
        let name = files::name(&path).to_lowercase();
        if index == 0 || !(is_header(part) || included.contains(&name)) {
            cc.push(operand(&path));
        }
    }
    let keyboard = harness::keyboard(builder)?;
    cc.extend(keyboard.clone());
    cc.extend(arguments!["-lm", "-pthread"]);
    let note = give_main_a_result(builder)?;

    let (standards, headers, condition) = match builder.language {
        Language::Cpp => (CPP_STANDARDS, CPP_HEADERS, "defined __cplusplus"),
        _ => (C_STANDARDS, C_HEADERS, "__STDC_VERSION__ > 201710L"),
    };
    let includes = String::from_iter(headers.split(' ').map(|it| format!("#include <{it}>\n")));
    let guarded = format!("#if {condition}\n{includes}#endif\n");
    let usual_headers = builder.workspace.write("include/usual.h", &guarded)?;
    let mut failures = Vec::new();
    for standard in [""].into_iter().chain(standards) {
        let mut words = cc.clone();
        words.extend(standard.split_whitespace().map(OsString::from));
        let mut result = builder.compile(words.clone())?;
        // Those headers are added only where a name is unknown, since theirs may clash with the program's.
        if matches!(&result, Err(errors) if unknown_names(errors).next().is_some()) {
            words.extend(arguments!["-include", &usual_headers]);
            result = builder.compile(words.clone())?.or(result);
        }
        match result {
            Ok(_) => {
                if builder.needs.chance {
                    harness::steer(builder, words)?;
                }
                return Ok(Built {
                    note,
                    announces_waits: keyboard.is_some(),
                    review_reason: makefile::review_reason(builder),
                    ..Built::new(arguments![program])
                });
            }
            // The compiler does not know this standard.
            Err(errors) if !standard.is_empty() && errors.contains(standard) => {}
            Err(errors) => failures.push(errors),
        }
    }
    if let Some(program) = makefile::build(builder)? {
        return Ok(Built::new(arguments![program]));
    }
    let fewest = failures.iter().min_by_key(|it| it.matches("error").count());
    Err(classify(builder, fewest.map_or("", String::as_str)))
}

/// The flags that supply what Windows has, and the system's headers in any letter case.
fn stand_ins(builder: &Builder) -> Result<Vec<OsString>> {
    let workspace = &builder.workspace;
    let windows = workspace.write("include/pencil-check-windows.h", WINDOWS)?;
    let mut flags = arguments!["-idirafter", windows.with_file_name("")];
    let include = regex!(r#"#\s*include\s*[<"](\w+(?:\.[hH])?)[>"]"#);
    let texts = builder.parts.iter().map(|part| &part.text);
    for header in texts.flat_map(|text| include.captures_iter(text)) {
        let lower = header[1].to_lowercase();
        let meant = match &*lower {
            "windows.h" | "conio.h" => "pencil-check-windows.h",
            // Visual Studio makes these, and students do not hand them in.
            "stdafx.h" | "pch.h" => "stdio.h",
            _ if lower != header[1] => &lower,
            _ => continue,
        };
        let file = format!("include/{}", &header[1]);
        workspace.write(file, &format!("#include <{meant}>\n"))?;
    }
    let used = regex!(r"\b(?:scanf_s|printf_s|gets|gets_s|_?stricmp|strcmpi)\b");
    let defined = regex!(r"\b(?:int|void|char\s*\*)\s*(?:gets|getch|_?stricmp|strcmpi)\s*\(");
    if builder.find_in_code(used).is_some() && builder.find_in_code(defined).is_none() {
        flags.extend(arguments!["-include", &windows]);
    }
    Ok(flags)
}

/// A `void main` leaves any number as the exit code, so our copy is called by a `main` that gives 0.
fn give_main_a_result(builder: &Builder) -> Result<Option<String>> {
    let (main, code) = (builder.main(), &builder.main().outline.code);
    let Some(found) = regex!(r"\bvoid\s+main\s*\(([^);]*)\)\s*\{").captures(code) else {
        return Ok(None);
    };
    let arguments = found[1].find(',').map_or("", |_| "count, words");
    let mut text = main.text.clone();
    let names: Vec<_> = regex!(r"\bmain\s*\(").find_iter(code).collect();
    for name in names.into_iter().rev() {
        text.insert_str(name.start(), "void_");
    }
    text +=
        &format!("\nint main(int count, char **words) {{ void_main({arguments}); return 0; }}\n");
    files::write(&builder.in_copy(main.copy_path()), text)?;
    let note = "main is declared void, which leaves its exit code to chance. Declare it int.";
    Ok(Some(note.into()))
}
