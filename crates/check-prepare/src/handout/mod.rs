//! A handout as its author wrote it, and all in it that may be an example.
//!
//! `blocks` takes the Markdown apart, `samples` says what each block may show, `calls` reads the
//! lines that call a function, and `shell` those that start a program. `doubtful` has the last resorts.
//! Nothing is run here, so nothing is settled.

mod blocks;
mod calls;
mod doubtful;
mod samples;
mod shell;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use blocks::Excerpt;
pub use calls::ShownCall;
use check_transcripts::transcript::ExitCode;
use check_util::{encoding, files, sanitize};
use lazy_regex::regex;
pub use samples::{Sample, Shown};
pub use shell::Input;

const MAX_SIZE: usize = 1 << 20;

pub struct Handout {
    pub name: String,
    /// Its text without Markdown's signs, and with single spaces.
    pub words: String,
    /// The same for the text between its blocks alone.
    pub told: String,
    rules_in_tables: String,
    pub samples: Vec<Sample>,
    /// The text between its blocks, in which a handout that has none shows its runs.
    pub prose: Vec<Sample>,
    /// These are examples only in a handout that has no other.
    pub doubtful_pairs: Vec<Sample>,
    pub doubtful_calls: Vec<Sample>,
}

impl Handout {
    pub fn open(file: &Path) -> Result<Self> {
        let name = file.display().to_string();
        ensure!(file.is_file(), "there is no file {name}");
        let bytes = files::read_start(file, MAX_SIZE as u64 + 1).context(name.clone())?;
        let [old, new] = [file, &file.with_extension("md")]
            .map(|it| sanitize::shell_word(&it.to_string_lossy()));
        if bytes.starts_with(b"%PDF") {
            bail!("{name} is a PDF. Turn it into text first: pdftotext -layout {old} {new}");
        } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"{\\rtf") {
            bail!(
                "{name} is a word processor's file. Turn it into Markdown first: pandoc {old} -t gfm -o {new}"
            );
        }
        let (text, damaged) = encoding::decode(&bytes);
        ensure!(
            !text.contains('\0'),
            "{name} is not a text file. Save it as Markdown or as plain text"
        );
        ensure!(
            bytes.len() <= MAX_SIZE,
            "{name} has over {} MiB, which no handout needs",
            MAX_SIZE >> 20
        );
        if let Some(line) = damaged {
            bail!("{name}:{line}: the file mixes encodings: save it as UTF-8");
        }
        Ok(Self::read(name, &encoding::plain(&text)))
    }

    pub fn read(name: String, text: &str) -> Self {
        let (blocks, prose) = blocks::split(text);
        let mut samples = samples::in_blocks(&blocks);
        samples.extend(prose.iter().flat_map(samples::calls_in_prose));
        samples.sort_by_key(|it| it.line);
        Self {
            name,
            words: simplified(&blocks::without_html(text)),
            told: simplified(&String::from_iter(
                prose.iter().flat_map(|it| [&it.text, "\n"]),
            )),
            rules_in_tables: simplified(&samples::rules_in_tables(&blocks)),
            samples,
            doubtful_pairs: doubtful::pairs(&blocks),
            doubtful_calls: doubtful::calls(&blocks, &prose),
            prose: prose.iter().flat_map(samples::in_prose).collect(),
        }
    }

    /// Whether it has this text, and not only as a part of longer words.
    pub fn has(&self, text: &str) -> bool {
        holds(&self.words, text)
    }

    /// Whether it has this text outside its examples.
    pub fn tells(&self, text: &str) -> bool {
        holds(&self.told, text) || holds(&self.rules_in_tables, text)
    }

    /// What it asks of a program in a run that the solution ends with `code`, if it says.
    pub fn exit_code(&self, code: u8) -> Option<ExitCode> {
        let mentions = regex!(
            r"(?i)(?:\b(?:exit|return|status|error) (?:code|status)|\bexit\w*(?: \w+){0,3} with|\bexit\(|\bmain(?: \w+){0,3} return|echo \$\?)[^.]{0,60}"
        );
        let mentions = Vec::from_iter(mentions.find_iter(&self.words).map(|it| it.as_str()));
        if mentions
            .iter()
            .any(|it| code == 0 || holds(it, &code.to_string()))
        {
            Some(ExitCode::Is(code))
        } else {
            (code != 0
                && regex!(r"(?i)\bnon-?zero (?:exit|status|return|code)").is_match(&self.words))
            .then_some(ExitCode::NotZero)
        }
    }
}

fn holds(all: &str, text: &str) -> bool {
    let text = simplified(text);
    let joins = |one: &str, other: &str| {
        one.ends_with(char::is_alphanumeric) && other.starts_with(char::is_alphanumeric)
    };
    let is_whole = |(at, _): (usize, &str)| {
        !joins(&all[..at], &text) && !joins(&text, &all[at + text.len()..])
    };
    text.is_empty() || all.match_indices(&text).any(is_whole)
}

fn simplified(text: &str) -> String {
    let bare = encoding::plain(text).replace(['*', '`', '\\'], "");
    Vec::from_iter(bare.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_whole_words_count() {
        let handout = Handout::read(String::new(), "Print `Too  **low**.` or an A.");
        assert!(handout.has("Too low.") && handout.has("A"));
        assert!(!handout.has("Too lo") && !handout.has("too low") && !handout.has("Too low!"));
    }

    proptest! {
        #![proptest_config(check_model::conversation::scripted::seeded())]

        #[test]
        fn every_sample_has_a_line_of_the_handout(text in r"(```\n|\n|\n    |é|\u{a0}|>>> |f\(1\)| → 2|\$ \./a |'|Input:|Output:|\|-\|-\|\n|\||<pre>|</pre>|<!--|-->|<table><tr><td>|</td></tr></table>|# ){0,24}") {
            let handout = Handout::read(String::new(), &text);
            for sample in handout.samples.iter().chain(&handout.prose).chain(&handout.doubtful_calls) {
                prop_assert!((1..=text.lines().count() + 1).contains(&sample.line));
            }
        }
    }
}
