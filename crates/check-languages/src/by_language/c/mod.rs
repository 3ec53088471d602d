//! C and C++.

mod errors;
mod makefile;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use errors::{blame, unknown_names};
use lazy_regex::regex;

use crate::builder::{Builder, Built, arguments, operand};
use crate::language::{Language, is_saved_as_text};
use crate::obstacle::Obstacle;
use crate::outline::{Need, Outline};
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
    is_notice: |_, _| false,
    signs: &[("_S_create_c_locale name not valid", Obstacle::System)],
    signs_at_start: &[],
};

pub static CPP: Profile = Profile {
    language: Language::Cpp,
    tools: &["c++", "g++"],
    ..C
};

/// The standards to try after the compiler's own: the newest, and older ones for what that took
/// out. Plain C99 also leaves names such as `getline` to the program.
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
    let mut found = Toolchain::new(name, version.trim(), tool, &[""; 0])?;
    // A compiler from a package manager has the system's headers and its linker in one folder.
    found
        .readable
        .extend(Path::new(system.trim()).parent().map(Path::to_owned));
    Ok(found)
}

fn outline(text: &str) -> Outline {
    let noise =
        regex!(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\[^'\n]*|\\'|[^'\\\n])'"#);
    let (code, strings) = syntax::code_and_strings(text, noise);
    let mut needs = Vec::new();
    for (obstacle, pattern) in [
        (
            Obstacle::Screen,
            regex!(r"\b(?:initscr|_?kbhit|_?getche)\b|=\s*_?getch\b|\(\s*_?getch\b"),
        ),
        // These use the system's temporary folder, whatever `TMPDIR` says.
        (
            Obstacle::Permission,
            regex!(r"\b(?:tmpfile|tmpnam|sem_open|shm_open)\b"),
        ),
        // Elsewhere these may drop the rest of a line. Here they do nothing.
        (
            Obstacle::System,
            regex!(r"\b(?:fflush|rewind)\s*\(\s*stdin\s*\)|\bcin\.sync\(\)"),
        ),
    ] {
        let found = pattern
            .find(&code)
            .map(|it| it.as_str().trim_start_matches(['=', '(', ' ']));
        needs.extend(found.map(|name| Need::Other(obstacle, name.into())));
    }
    let reads =
        regex!(r"\b(?:stdin|scanf|scanf_s|getchar|gets|gets_s|w?cin|read|_?getche?|get_int)\b");
    Outline {
        starts: Vec::from_iter(
            regex!(r"\bmain\s*\([^;]*\{")
                .is_match(&code)
                .then_some(None),
        ),
        reads_input: reads.is_match(&code),
        needs,
        strings,
        code,
        ..Outline::default()
    }
}

/// Each file without a `main` is a part. Beside other programs, only one in this one's folder is.
fn parts<'a>(main: &'a Source, project: &'a Project) -> Vec<&'a Source> {
    let kin = || {
        project
            .sources
            .iter()
            .filter(|it| it.language.goes_with(main.language))
    };
    let is_alone = kin().filter(|it| it.has_start()).nth(1).is_none();
    let modules = kin().filter(|other| {
        !other.has_start()
            && (is_alone || other.path.starts_with(main.folder()))
            && (main.is_test_or_tool || !other.is_test_or_tool)
            && (is_saved_as_text(&main.path) || !is_saved_as_text(&other.path))
    });
    let mut seen = HashSet::new();
    let all = [main].into_iter().chain(modules);
    all.filter(|part| seen.insert(part.copy_path())).collect()
}

fn is_header(source: &Source) -> bool {
    let path = source.copy_path();
    path.extension()
        .is_some_and(|ending| ending == "h" || ending == "hpp")
}

fn build(builder: &Builder) -> Result<Built> {
    let program = builder.workspace.private("program");
    let mut cc = arguments![&builder.tools.program, "-w", "-o", &program];
    cc.extend(stand_ins(builder)?);
    let kin = builder
        .project
        .sources
        .iter()
        .filter(|it| it.language.goes_with(Language::C));
    for header in kin.filter(|source| is_header(source)) {
        let folder = builder.workspace.copy().join(header.folder());
        cc.extend(arguments!["-iquote", &folder, "-idirafter", &folder]);
    }
    let named: HashSet<String> = (builder.parts.iter())
        .flat_map(|part| &part.outline.strings)
        .filter_map(|path| Some(path.rsplit(['/', '\\']).next()?.to_lowercase()))
        .collect();
    for (index, part) in builder.parts.iter().enumerate() {
        let path = part.copy_path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if index == 0 || !(is_header(part) || named.contains(&name)) {
            cc.push(operand(&path));
        }
    }
    cc.extend(arguments!["-lm", "-pthread"]);
    let note = give_main_a_result(builder)?;

    let (standards, headers) = match builder.language {
        Language::Cpp => (&CPP_STANDARDS[..], CPP_HEADERS),
        _ => (&C_STANDARDS[..], C_HEADERS),
    };
    let includes: String = headers
        .split(' ')
        .map(|it| format!("#include <{it}>\n"))
        .collect();
    let guarded = match builder.language {
        Language::Cpp => format!("#ifdef __cplusplus\n{includes}#endif\n"),
        _ => format!("#if __STDC_VERSION__ > 201710L\n{includes}#endif\n"),
    };
    let usual_headers = builder.workspace.write("include/usual.h", &guarded)?;
    let mut failures = Vec::new();
    for standard in [""].iter().chain(standards) {
        let mut words = cc.clone();
        words.extend(standard.split_whitespace().map(OsString::from));
        let mut result = builder.run(words.clone())?;
        // They come only where something is missing, since their names may clash with the program's.
        if result
            .as_ref()
            .is_err_and(|errors| unknown_names(errors).next().is_some())
        {
            words.extend(arguments!["-include", &usual_headers]);
            result = builder.run(words)?.or(result);
        }
        match result {
            Ok(_) => {
                return Ok(Built {
                    note,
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
    let fewest = failures
        .iter()
        .min_by_key(|errors| errors.matches("error").count());
    Err(blame(builder, fewest.map_or("", String::as_str)))
}

/// The flags that supply what Windows has, and the system's headers in any letter case.
fn stand_ins(builder: &Builder) -> Result<Vec<OsString>> {
    let windows = builder
        .workspace
        .write("include/pencil-check-windows.h", WINDOWS)?;
    let mut flags = arguments!["-idirafter", windows.with_file_name("")];
    for part in &builder.parts {
        for header in regex!(r#"#\s*include\s*[<"](\w+(?:\.[hH])?)[>"]"#).captures_iter(&part.text)
        {
            let lower = header[1].to_lowercase();
            let meant = match &*lower {
                "windows.h" | "conio.h" => "pencil-check-windows.h",
                // Visual Studio makes these, and students leave them at home.
                "stdafx.h" | "pch.h" => "stdio.h",
                _ if lower != header[1] => &lower,
                _ => continue,
            };
            builder.workspace.write(
                format!("include/{}", &header[1]),
                &format!("#include <{meant}>\n"),
            )?;
        }
    }
    let is_found = |pattern: &regex::Regex| {
        builder
            .parts
            .iter()
            .any(|it| pattern.is_match(&it.outline.code))
    };
    let used = regex!(r"\b(?:scanf_s|printf_s|gets|gets_s|_?stricmp|strcmpi)\b");
    let defined = regex!(r"\b(?:int|void|char\s*\*)\s*(?:gets|getch|_?stricmp|strcmpi)\s*\(");
    if is_found(used) && !is_found(defined) {
        flags.extend(arguments!["-include", &windows]);
    }
    Ok(flags)
}

/// A `void main` leaves any number as the exit code, so our copy is called by a `main` that gives 0.
fn give_main_a_result(builder: &Builder) -> Result<Option<String>> {
    let main = builder.main();
    let Some(found) = regex!(r"\bvoid\s+main\s*\(([^);]*)\)\s*\{").captures(&main.outline.code)
    else {
        return Ok(None);
    };
    let arguments = if found[1].contains(',') {
        "count, words"
    } else {
        ""
    };
    let mut text = main.text.clone();
    let names: Vec<_> = regex!(r"\bmain\s*\(")
        .find_iter(&main.outline.code)
        .collect();
    for name in names.into_iter().rev() {
        text.insert_str(name.start(), "void_");
    }
    text +=
        &format!("\nint main(int count, char **words) {{ void_main({arguments}); return 0; }}\n");
    builder
        .workspace
        .write(builder.workspace.copy().join(main.copy_path()), &text)?;
    Ok(Some(
        "main is declared void, which leaves its exit code to chance. Declare it int.".into(),
    ))
}
