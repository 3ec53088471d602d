//! Whether a compiler's errors are the student's, or would be none on another machine.

use anyhow::{Error, anyhow};
use lazy_regex::{regex, regex_captures};

use super::makefile;
use crate::builder::Builder;
use crate::language::Language::{self, C, Cpp};
use crate::obstacle::Obstacle;
use crate::version::Version;

/// What C23, C++20 and C++23 brought, each with the first GCC that has it.
const ADDITIONS: [(Language, u32, &str); 8] = [
    (
        C,
        13,
        r"\b(?:nullptr|constexpr|typeof_unqual)\b|\bauto\s+\w+\s*=|\benum\s*\w*\s*:",
    ),
    (C, 14, r"<std(?:ckdint|bit)\.h>"),
    (C, 15, r"#\s*embed"),
    (Cpp, 10, r"<(?:ranges|concepts|span|numbers)>|<=>"),
    (Cpp, 12, r"<expected>|\bto_underlying\b"),
    (
        Cpp,
        13,
        r"<format>|\bviews::(?:enumerate|repeat|zip|chunk|stride)\b|\bfold_left\b|ranges::contains",
    ),
    (
        Cpp,
        14,
        r"<(?:print|generator)>|\branges::to\b|\(\s*this\s+\w",
    ),
    (Cpp, 15, r"<flat_(?:map|set)>"),
];

/// Tells from the errors whether a newer compiler, a library or Windows would build the program.
pub fn classify(builder: &Builder, errors: &str) -> Error {
    let is_gcc = builder.tools.product == "GCC";
    for (language, major, pattern) in ADDITIONS.into_iter().rev() {
        let version = Version(major, 0);
        if language != builder.language || (is_gcc && builder.tools.version >= version) {
            continue;
        }
        let pattern = regex::Regex::new(pattern).expect("the pattern is valid");
        if let Some(feature) = builder.find_in_code(&pattern) {
            return match is_gcc {
                true => anyhow!(builder.tools.too_old_for(feature, version)),
                false => builder.cannot_build(Obstacle::OtherVersion.reason(feature)),
            };
        }
    }
    let elsewhere = regex!(
        r"(?x) ^(?: _[a-z]\w* | (?:str|mem|wcs)[a-z]+_s | (?:sprintf|sscanf|fopen|localtime|ctime)_s
        | itoa | strlwr | strupr | strrev | flushall | randomize | getche? | kbhit | clrscr | gotoxy
        | textcolor | Sleep | fpurge | arc4random\w* | strlcpy | strlcat | sranddev | import )$"
    );
    // The names of Windows have two capitals or more, and a student's seldom begin with one.
    let uses_windows = builder.find_in_code(regex!(r"(?i)<windows\.h>")).is_some();
    let is_of_windows = |name| uses_windows && regex!(r"^[A-Z]\w*[A-Z]").is_match(name);
    let foreign =
        unknown_names(errors).find(|name| elsewhere.is_match(name) || is_of_windows(name));
    // Each system's headers take some names that the language leaves to the program.
    let clash = regex!(r"(?m)^/.*/include/.*note: ((?:previous|old) declaration.*)");
    let missing =
        regex!(r"error: '?([^\s:']+)(?:: No such file|' file not found)").captures(errors);
    let reason = if let Some(name) = builder.find_in_code(regex!(r"\binitscr\b")) {
        Obstacle::Screen.reason(name)
    } else if let Some(header) = missing {
        Obstacle::Library.reason(&format!("the header {}", &header[1]))
    } else if errors.contains("pencil-check-windows.h") {
        Obstacle::System.reason("our stand-in for Windows does not fit it")
    } else if let Some(found) = clash.captures(errors) {
        Obstacle::System.reason(&format!("the headers here have a {}", &found[1]))
    } else if let Some(name) = foreign {
        Obstacle::System.reason(name)
    } else if let Some(reason) = makefile::review_reason(builder) {
        reason
    } else {
        // The linker names files that are called something else each time.
        return builder.rejection(&regex!(r"\S*/cc\w{6}\.o\b").replace_all(errors, "the program"));
    };
    builder.cannot_build(reason)
}

/// The names that a compiler or a linker does not know.
pub fn unknown_names(errors: &str) -> impl Iterator<Item = &str> {
    let is_unknown = regex!(
        r"undeclared|implicit decl|not (?:been )?declared|unknown type|does not name|[uU]ndefined|not a member|no member|incomplete type"
    );
    let unindented = errors.lines().filter(|line| !line.starts_with(' '));
    let lines = unindented.filter(|line| is_unknown.is_match(line));
    lines.filter_map(|line| Some(regex_captures!(r"[‘'`]([\w:]+)", line)?.1))
}
