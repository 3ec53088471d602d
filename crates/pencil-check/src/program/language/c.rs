//! C and C++.

mod makefile;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Error, Result, anyhow};

use super::syntax;
use super::{Language, Need, Outline, Profile, is_saved_as_text};
use crate::pattern::regex;
use crate::program::build::{Builder, Built, operand, words};

use crate::program::lack::Lack;
use crate::program::project::{Project, Source};
use crate::program::toolchain::{self, Toolchain, Version};

pub static C: Profile = Profile {
    endings: &["c", "h"],
    tools: &["cc", "gcc"],
    runner: None,
    is_interpreted: false,
    probe,
    smallest: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }",
    outline,
    root: |file| (file.folder(), false),
    parts,
    libraries: |_| None,
    build,
    is_notice: |_, _| false,
    signs: &[("_S_create_c_locale name not valid", Lack::System)],
    signs_at_start: &[],
};

pub static CPP: Profile = Profile {
    endings: &["cpp", "cc", "cxx", "c++", "hpp"],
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

/// What C23, C++20 and C++23 brought, each with the first GCC that has it.
const ADDITIONS: [(Language, u32, &str); 8] = [
    (
        Language::C,
        13,
        r"\b(?:nullptr|constexpr|typeof_unqual)\b|\bauto\s+\w+\s*=|\benum\s*\w*\s*:",
    ),
    (Language::C, 14, r"<std(?:ckdint|bit)\.h>"),
    (Language::C, 15, r"#\s*embed"),
    (Language::Cpp, 10, r"<(?:ranges|concepts|span|numbers)>|<=>"),
    (Language::Cpp, 12, r"<expected>|\bto_underlying\b"),
    (
        Language::Cpp,
        13,
        r"<format>|\bviews::(?:enumerate|repeat|zip|chunk|stride)\b|\bfold_left\b|ranges::contains",
    ),
    (
        Language::Cpp,
        14,
        r"<(?:print|generator)>|\branges::to\b|\(\s*this\s+\w",
    ),
    (Language::Cpp, 15, r"<flat_(?:map|set)>"),
];

const WINDOWS: &str = include_str!("c/windows.h");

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
    for (lack, pattern) in [
        (
            Lack::Screen,
            regex!(r"\b(?:initscr|_?kbhit|_?getche)\b|=\s*_?getch\b|\(\s*_?getch\b"),
        ),
        // These use the system's temporary folder, whatever `TMPDIR` says.
        (
            Lack::Permission,
            regex!(r"\b(?:tmpfile|tmpnam|sem_open|shm_open)\b"),
        ),
        // Elsewhere these may drop the rest of a line. Here they do nothing.
        (
            Lack::System,
            regex!(r"\b(?:fflush|rewind)\s*\(\s*stdin\s*\)|\bcin\.sync\(\)"),
        ),
    ] {
        let found = pattern
            .find(&code)
            .map(|it| it.as_str().trim_start_matches(['=', '(', ' ']));
        needs.extend(found.map(|name| Need::Other(lack, name.into())));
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
            && (main.is_aside || !other.is_aside)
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
    let mut cc = words![&builder.tools.program, "-w", "-o", &program];
    cc.extend(stand_ins(builder)?);
    let kin = builder
        .project
        .sources
        .iter()
        .filter(|it| it.language.goes_with(Language::C));
    for header in kin.filter(|source| is_header(source)) {
        let folder = builder.workspace.copy().join(header.folder());
        cc.extend(words!["-iquote", &folder, "-idirafter", &folder]);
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
    cc.extend(words!["-lm", "-pthread"]);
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
            words.extend(words!["-include", &usual_headers]);
            result = builder.run(words)?.or(result);
        }
        match result {
            Ok(_) => {
                return Ok(Built {
                    note,
                    doubt: makefile::doubt(builder),
                    ..Built::new(words![program])
                });
            }
            // The compiler does not know this standard.
            Err(errors) if !standard.is_empty() && errors.contains(standard) => {}
            Err(errors) => failures.push(errors),
        }
    }
    if let Some(program) = makefile::build(builder)? {
        return Ok(Built::new(words![program]));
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
    let mut flags = words!["-idirafter", windows.with_file_name("")];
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
        flags.extend(words!["-include", &windows]);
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

/// Tells from the errors whether a newer compiler, a library or Windows would build the program.
fn blame(builder: &Builder, errors: &str) -> Error {
    let codes = || builder.parts.iter().map(|part| &*part.outline.code);
    let is_gcc = builder.tools.product == "GCC";
    for (language, major, pattern) in ADDITIONS.into_iter().rev() {
        let version = Version(major, 0);
        if language != builder.language || (is_gcc && builder.tools.version >= version) {
            continue;
        }
        let pattern = regex::Regex::new(pattern).expect("the pattern is valid");
        if let Some(feature) = codes().find_map(|code| pattern.find(code)) {
            let feature = feature.as_str();
            return match is_gcc {
                true => anyhow!(builder.tools.too_old_for(feature, version)),
                false => builder.cannot_build(Lack::OtherVersion.reason(feature)),
            };
        }
    }
    let elsewhere = regex!(
        r"(?x) ^(?: _[a-z]\w* | (?:str|mem|wcs)[a-z]+_s | (?:sprintf|sscanf|fopen|localtime|ctime)_s
        | itoa | strlwr | strupr | strrev | flushall | randomize | getche? | kbhit | clrscr | gotoxy
        | textcolor | Sleep | fpurge | arc4random\w* | strlcpy | strlcat | sranddev | import )$"
    );
    // The names of Windows have two capitals or more, and a student's seldom begin with one.
    let uses_windows = codes().any(|code| regex!(r"(?i)<windows\.h>").is_match(code));
    let is_of_windows = |name| uses_windows && regex!(r"^[A-Z]\w*[A-Z]").is_match(name);
    let foreign =
        unknown_names(errors).find(|name| elsewhere.is_match(name) || is_of_windows(name));
    // Each system's headers take some names that the language leaves to the program.
    let clash = regex!(r"(?m)^/.*/include/.*note: ((?:previous|old) declaration.*)");
    let missing =
        regex!(r"error: '?([^\s:']+)(?:: No such file|' file not found)").captures(errors);
    let reason = if let Some(found) = codes().find_map(|code| regex!(r"\binitscr\b").find(code)) {
        Lack::Screen.reason(found.as_str())
    } else if let Some(header) = missing {
        Lack::Library.reason(&format!("the header {}", &header[1]))
    } else if errors.contains("pencil-check-windows.h") {
        Lack::System.reason("our stand-in for Windows does not fit it")
    } else if let Some(found) = clash.captures(errors) {
        Lack::System.reason(&format!("the headers here have a {}", &found[1]))
    } else if let Some(name) = foreign {
        Lack::System.reason(name)
    } else if let Some(reason) = makefile::doubt(builder) {
        reason
    } else {
        // The linker names files that are called something else each time.
        return builder.rejection(&regex!(r"\S*/cc\w{6}\.o\b").replace_all(errors, "the program"));
    };
    builder.cannot_build(reason)
}

/// The names that a compiler or a linker does not know.
fn unknown_names(errors: &str) -> impl Iterator<Item = &str> {
    let is_unknown = regex!(
        r"undeclared|implicit decl|not (?:been )?declared|unknown type|does not name|[uU]ndefined|not a member|no member|incomplete type"
    );
    let lines = errors
        .lines()
        .filter(|line| !line.starts_with(' ') && is_unknown.is_match(line));
    lines.filter_map(|line| Some(regex!(r"[‘'`]([\w:]+)").captures(line)?.extract::<1>().1[0]))
}
