//! A stack trace of Python, Java, Rust or JavaScript, cut down to what its author can use.

use std::fmt;

use check_util::sanitize;
use lazy_regex::regex;

/// The innermost calls that a trace keeps.
const MAX_CALLS: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub struct Crash {
    /// Where the trace begins in the output. What comes before is the program's own.
    pub start: usize,
    pub error: String,
    /// The file and line of the innermost call that is not a library's.
    place: Option<(String, String)>,
    /// The error and the author's own calls.
    pub trace: Vec<String>,
}

impl Crash {
    pub fn read(printed: &str) -> Option<Self> {
        let start = regex!(
            r#"(?m)Traceback \(most recent call last\)|Exception in thread "|thread '.*' .*panicked at |\S+\.[cm]?js:\d+\r?\n.*\n\s*\^|^\w*Error\b.*\n    at |^SyntaxError"#
        )
        .find(printed)?
        .start();
        let trace = &printed[start..];
        let mut errors = regex!(
            r#"(?m)panicked at .*\n(.*)|^Exception in thread ".*?" (.*)|^([\w.]*(?:Error|Exception)\b.*)"#
        )
        .captures_iter(trace)
        .filter_map(|found| found.iter().skip(1).flatten().next());
        // Python prints the error last, and the innermost call just before it.
        let is_python = trace.starts_with("Traceback");
        let error = if is_python {
            errors.last()
        } else {
            errors.next()
        };
        let error = error.map_or(trace.trim_end().lines().next_back()?, |found| {
            found.as_str()
        });

        let is_library = regex!(
            r"/lib/python|\\[Ll]ib\\|<frozen|\bat (?:java|jdk|sun)\.|node:|/rustc/|PencilCheck|keyboard\.cjs"
        );
        let mut calls: Vec<(String, String, String)> =
            regex!(r#"File "(.+)", line (\d+).*(?:\n    (.*))?|\bat (?:.*[( ])?(\S+\.\w+):(\d+)"#)
                .captures_iter(trace)
                .filter(|call| !is_library.is_match(&call[0]))
                .map(|call| {
                    let mut parts = call
                        .iter()
                        .skip(1)
                        .flatten()
                        .map(|part| part.as_str().trim());
                    let mut next = || parts.next().unwrap_or_default();
                    let file = next().rsplit(['/', '\\']).next().unwrap_or_default();
                    (file.into(), next().into(), next().into())
                })
                .collect();
        if is_python {
            calls.reverse();
        }
        calls.dedup();
        calls.truncate(MAX_CALLS);
        let error = error.trim().to_owned();
        let shown = calls.iter().map(|(file, line, code)| match &**code {
            "" => format!("  at {file}, line {line}"),
            code => format!("  at {file}, line {line}: {code}"),
        });
        Some(Self {
            start,
            trace: [error.clone()].into_iter().chain(shown).collect(),
            place: calls.into_iter().next().map(|(file, line, _)| (file, line)),
            error,
        })
    }
}

/// Completes "The program ...".
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "crashed ({})", sanitize::line(&self.error))?;
        match &self.place {
            Some((file, line)) => write!(f, " at line {line} of {}", sanitize::line(file)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Crash;

    #[test]
    fn a_crash_is_named_by_its_error_and_the_authors_own_line() {
        let python = "Move? Traceback (most recent call last):\n  File \"/a b/game.py\", line 9, in <module>\n    go()\n  File \"/a b/game.py\", line 4, in go\n    randint(1, 0)\n    ^^^^^^^\n  File \"/usr/lib/python3.11/random.py\", line 362, in randint\n    return x\nValueError: empty range\n";
        let java = "Move? Exception in thread \"main\" java.util.InputMismatchException\n\tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat Main.ask(Main.java:7)\n\tat Main.main(Main.java:3)\n";
        let rust = "Move? \nthread 'main' (41) panicked at src/game.rs:2:148:\nnot a digit\nnote: run with\n";
        let node = "Move? /a/game.js:3\n  x.y();\n    ^\n\nTypeError: no y\n    at go (/a/game.js:3:5)\n    at run (node:internal/main.js:1:2)\n";
        for (printed, named, calls) in [
            (python, "(ValueError: empty range) at line 4 of game.py", 2),
            (
                java,
                "(java.util.InputMismatchException) at line 7 of Main.java",
                2,
            ),
            (rust, "(not a digit) at line 2 of game.rs", 1),
            (node, "(TypeError: no y) at line 3 of game.js", 1),
        ] {
            let crash = Crash::read(printed).unwrap();
            assert_eq!(crash.to_string(), format!("crashed {named}"));
            assert_eq!(printed[..crash.start].trim(), "Move?");
            assert_eq!(crash.trace.len(), 1 + calls, "{:?}", crash.trace);
        }
        assert_eq!(
            Crash::read(python).unwrap().trace[1],
            "  at game.py, line 4: randint(1, 0)"
        );
    }

    #[test]
    fn a_programs_own_message_is_no_trace() {
        assert_eq!(
            Crash::read("Error: take 1, 2 or 3\nLook at game.py:3\n"),
            None
        );
    }
}
