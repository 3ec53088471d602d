//! The lines of version 3 that are about a whole run, and may stand anywhere: its arguments, files,
//! input, draws and exit code.

use std::path::{Component, Path, PathBuf};

use check_model::conversation::{self, Draw, Exit, Start, State};
use lazy_regex::regex_captures;

use super::quoted::unquote;

const WORDS: [&str; 7] = [
    "@args", "@exit", "@file", "@writes", "@input", "@draw", "@end",
];

const MAX_DRAWS: usize = 1000;
const MAX_ARGUMENTS: usize = 10_000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conditions {
    pub arguments: Vec<String>,
    pub exit: ExitCode,
    /// Those that lie in its folder at the start, and those that it leaves there.
    pub files: Vec<TextFile>,
    pub writes: Vec<TextFile>,
    /// Lines that are typed whenever it reads, and after which the input ends.
    pub input: Option<Vec<u8>>,
    pub draws: Vec<Draw>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The transcript's line that names it.
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExitCode {
    Is(u8),
    NotZero,
    Any,
}

impl Default for ExitCode {
    fn default() -> Self {
        Self::Is(0)
    }
}

impl ExitCode {
    pub fn allows(self, state: State) -> bool {
        match (self, state) {
            (Self::Is(own), State::Ended(Exit::Code(code))) => i32::from(own) == code,
            (Self::NotZero, State::Ended(Exit::Code(code))) => code != 0,
            (_, state) => matches!(state, State::Ended(Exit::Code(_))),
        }
    }
}

/// A path that stays in the program's folder, on any system.
pub fn path_below(text: &str) -> Result<PathBuf, String> {
    let parts = || {
        Path::new(text)
            .components()
            .filter(|it| *it != Component::CurDir)
    };
    let is_plain = parts().all(|it| matches!(it, Component::Normal(_))) && parts().next().is_some();
    let suits_windows = text
        .split('/')
        .all(|it| check_util::sanitize::file_name(it) == it);
    match is_plain && suits_windows && text.len() < 250 {
        true => Ok(parts().collect()),
        false => Err(format!(
            "\"{text}\" is no path in the program's folder. Write it as in data/in.txt"
        )),
    }
}

impl Conditions {
    /// Takes these lines out of `text`, whose lines have `indent` characters too many. Each leaves a
    /// line that says nothing, so all keep their numbers. The error has its line.
    pub(super) fn take_from(
        text: &str,
        first_line: usize,
        indent: usize,
    ) -> Result<(Self, String), (usize, String)> {
        let (mut conditions, mut rest) = (Self::default(), String::new());
        let nothing = format!("{}@version 3\n", " ".repeat(indent));
        let mut open: Option<(&str, TextFile)> = None;
        for (whole, line) in text.lines().zip(first_line..) {
            let own = whole
                .char_indices()
                .nth(indent)
                .map_or("", |(at, _)| &whole[at..]);
            let (word, after) = own
                .trim()
                .split_once(char::is_whitespace)
                .unwrap_or((own.trim(), ""));
            let done = match (&mut open, word) {
                (Some(_), "@end") => open
                    .take()
                    .map_or(Ok(()), |it| conditions.add_file(it.0, it.1)),
                (Some((_, file)), "@print" | "@println") => unquote(after.trim()).map(|bytes| {
                    file.bytes.extend(
                        bytes
                            .into_iter()
                            .chain((word == "@println").then_some(b'\n')),
                    )
                }),
                (Some((_, file)), _) => {
                    file.bytes.extend(own.bytes().chain([b'\n']));
                    Ok(())
                }
                (None, "@input" | "@file" | "@writes") => {
                    let path = if word == "@input" {
                        Ok(PathBuf::new())
                    } else {
                        quoted(after).and_then(|it| path_below(&it))
                    };
                    path.map(|path| {
                        open = Some((
                            word,
                            TextFile {
                                path,
                                bytes: Vec::new(),
                                line,
                            },
                        ))
                    })
                }
                (None, _) if WORDS.contains(&word) => conditions.add(word, after.trim()),
                (None, _) => {
                    rest.extend([whole, "\n"]);
                    continue;
                }
            };
            done.map_err(|reason| (line, reason))?;
            rest += &nothing;
        }
        match open {
            Some((word, file)) => Err((file.line, format!("this {word} has no @end"))),
            None => Ok((conditions, rest)),
        }
    }

    fn add(&mut self, word: &str, after: &str) -> Result<(), String> {
        match word {
            "@args" if !self.arguments.is_empty() => return Err("@args is given twice".into()),
            "@args" => {
                let text = quoted(after)?;
                // A shell would take a `#` for a comment.
                let words =
                    shlex::split(&lazy_regex::regex!(r"(^|\s)#").replace_all(&text, "$1\u{fdd0}"));
                let words = words.filter(|_| !text.contains('\0') && text.len() <= MAX_ARGUMENTS);
                let words = words
                    .ok_or("these arguments cannot be split: see that each quote is closed")?;
                self.arguments = words.iter().map(|it| it.replace('\u{fdd0}', "#")).collect();
            }
            "@exit" if after == "any" => self.exit = ExitCode::Any,
            "@exit" if after == "nonzero" => self.exit = ExitCode::NotZero,
            "@exit" => {
                self.exit = ExitCode::Is(
                    after
                        .parse()
                        .or(Err("@exit takes a number from 0 to 255, nonzero or any"))?,
                )
            }
            "@draw" if self.draws.len() == MAX_DRAWS => {
                return Err(format!("there may be at most {MAX_DRAWS} draws"));
            }
            "@draw" => {
                let numbers = regex_captures!(r"^(\d+)\s+of\s+(\d+)$", after);
                let draw =
                    numbers.and_then(|(_, outcome, of)| outcome.parse().ok().zip(of.parse().ok()));
                let draw = draw.filter(|(outcome, of)| {
                    (1..=*of).contains(outcome) && *of <= Draw::MAX_OUTCOMES
                });
                let (outcome, of) =
                    draw.ok_or("write a draw as in @draw 4 of 6, which counts from 1")?;
                self.draws.push(Draw { outcome, of });
            }
            _ => return Err("@end follows the lines of a @file, @writes or @input".into()),
        }
        Ok(())
    }

    fn add_file(&mut self, word: &str, file: TextFile) -> Result<(), String> {
        let files = match word {
            "@input" if self.input.is_some() => return Err("@input is given twice".into()),
            "@input" => {
                let untypable = file
                    .bytes
                    .split(|it| *it == b'\n')
                    .find_map(conversation::untypable);
                self.input = Some(file.bytes);
                return untypable.map_or(Ok(()), Err);
            }
            "@file" => &mut self.files,
            _ => &mut self.writes,
        };
        if files
            .iter()
            .any(|it| it.path.starts_with(&file.path) || file.path.starts_with(&it.path))
        {
            return Err(format!("{word} names {} twice", file.path.display()));
        }
        files.push(file);
        Ok(())
    }

    /// A file that is to be written is not there at the start, so that none can be handed in.
    pub fn start(&self) -> Start {
        let absent = self.writes.iter().map(|it| (it.path.clone(), None));
        let given = self
            .files
            .iter()
            .map(|it| (it.path.clone(), Some(it.bytes.clone())));
        Start {
            is_harness: false,
            arguments: self.arguments.clone(),
            files: absent.chain(given).collect(),
            draws: self.draws.clone(),
        }
    }
}

fn quoted(text: &str) -> Result<String, String> {
    String::from_utf8(unquote(text.trim())?).or(Err("this should be text".into()))
}
