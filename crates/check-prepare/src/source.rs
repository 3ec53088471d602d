//! What the solution's source suggests, in any language. These are only leads: a run confirms each.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use check_languages::project;
use check_model::calls::folded;
use check_model::conversation::Draw;
use lazy_regex::regex;
use regex::Regex;

pub struct Source {
    /// Those of its files.
    pub names: Vec<String>,
    pub text: String,
    /// The same without its comments and quoted text.
    code: String,
    strings: Vec<String>,
    /// The words of its quoted text, in lower case.
    words: HashSet<String>,
}

impl Source {
    pub fn of(files: &[project::Source]) -> Self {
        let strings = files.iter().flat_map(|it| &it.outline.strings);
        let strings = Vec::from_iter(strings.cloned());
        let quoted = strings.join(" ") + " ";
        let text = String::from_iter(files.iter().flat_map(|it| [&it.text, "\n"]));
        let letters = String::from_iter(regex!(r"'\pL'").find_iter(&text).map(|it| it.as_str()));
        let quoted = regex!(r"\\[nt]|%[-\d.]*l?[dfsnci]")
            .replace_all(&quoted, " ")
            .into_owned()
            + &letters;
        Self {
            words: regex!(r"\pL+")
                .find_iter(&quoted)
                .map(|it| it.as_str().to_lowercase())
                .collect(),
            code: files
                .iter()
                .flat_map(|it| [&it.outline.code, "\n"])
                .collect(),
            names: files
                .iter()
                .map(|it| check_util::files::name(&it.path).into())
                .collect(),
            strings,
            text,
        }
    }

    /// Whether the solution's author chose this word, and no run worked it out.
    pub fn quotes(&self, word: &str) -> bool {
        self.words.contains(&word.to_lowercase())
    }

    /// Whether a quoted text is this path, or is a longer path that ends so.
    pub fn quotes_path(&self, path: &Path) -> bool {
        self.strings.iter().any(|it| Path::new(it).ends_with(path))
    }

    /// Whether it has a function, a method or a class of this name.
    pub fn defines(&self, name: &str) -> bool {
        let defined = regex!(
            r"\b(?:def|function|class|const|let|var)\s+(\w+)|(\w+)\s*\([^()]*\)\s*(?:throws [\w., ]+)?\{|exports\.(\w+)|(?m:^)(\w+) *= *lambda"
        );
        let mut names = defined
            .captures_iter(&self.code)
            .filter_map(|it| it.iter().skip(1).flatten().next());
        names.any(|it| folded(it.as_str()) == folded(name))
    }

    /// Whether its chance gives the same in every run.
    pub fn has_a_seed(&self) -> bool {
        let seeds =
            regex!(r"\b(?:seed|setSeed|Random|srand)\s*\(([^;\n]*)").captures_iter(&self.code);
        seeds
            .into_iter()
            .any(|it| !regex!(r"(?i)^\s*\)|time|clock|pid|none").is_match(&it[1]))
    }

    /// A number, or the value of the constant of that name.
    fn value_of(&self, word: &str) -> Option<f64> {
        if word.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.') {
            return word.replace('_', "").parse().ok();
        }
        let set = regex!(r"(?m)(?:#define +(\w+) +|\b(\w+) *= *)(-?\d[\d_]*(?:\.\d+)?) *[;,]? *$");
        let mut values = set.captures_iter(&self.code).filter(|it| {
            it.get(1)
                .or(it.get(2))
                .is_some_and(|it| it.as_str() == word)
        });
        self.value_of(&values.next()?[3])
    }

    /// The values of all that `pattern` captures, each once and in their order.
    fn values(&self, pattern: &Regex, text: &str) -> Vec<f64> {
        let mut seen = HashSet::new();
        let words = pattern
            .captures_iter(text)
            .flat_map(|it| Vec::from_iter(it.iter().skip(1).flatten().map(|it| it.as_str())));
        let values = words
            .filter(|it| seen.insert(*it))
            .take(500)
            .filter_map(|it| self.value_of(it));
        let mut seen = HashSet::new();
        values.filter(|it| seen.insert(it.to_bits())).collect()
    }

    /// The numbers that something is compared with.
    pub fn limits(&self) -> Vec<f64> {
        let right = self.values(
            regex!(r"(?:[<>]=?|[=!]==?|\bcase )\s*(-?[\w.]+)"),
            &self.code,
        );
        let left = self.values(regex!(r"(-?[\w.]+)\s*[<>]"), &self.code);
        let further = left.into_iter().filter(|it| !right.contains(it));
        right.iter().copied().chain(further).collect()
    }

    pub fn numbers(&self) -> Vec<f64> {
        self.values(regex!(r"\b(\d[\d_]*(?:\.\d+)?)"), &self.code)
    }

    /// The whole numbers that it divides by.
    pub fn divisors(&self) -> Vec<f64> {
        let found = self.values(
            regex!(r"[\w)\]] *(?:%|//)=? *(\w+)\b|divmod\(\w+, *(\w+)"),
            &self.text,
        );
        found
            .into_iter()
            .filter(|it| *it >= 2.0 && it.fract() == 0.0)
            .take(6)
            .collect()
    }

    /// How many outcomes a fraction or C's `rand` may be turned into. There is at least one guess.
    pub fn ranges_of_chance(&self) -> Vec<u64> {
        let scaled = regex!(
            r"(?:rand|random|nextDouble)\(\)\s*[%*][\s(]*(\w+)\b\s*[^\s-]|(\w+)\s*\*\s*(?:\w+\.)?random\(\)"
        );
        let found = self
            .values(scaled, &self.code)
            .into_iter()
            .map(|it| it as u64);
        let found = Vec::from_iter(found.filter(|it| (2..=Draw::MAX_OUTCOMES).contains(it)));
        if found.is_empty() { vec![100] } else { found }
    }

    /// The numbers that the length of something is compared with.
    pub fn lengths(&self) -> Vec<f64> {
        self.values(
            regex!(r"(?:len\(\w+\)|\.(?:length|size)(?:\(\))?)\s*[<>]=?\s*(\w+)"),
            &self.code,
        )
    }

    /// The quoted words that it compares something with, in groups that are compared with the same thing.
    pub fn choices(&self) -> Vec<BTreeSet<String>> {
        let compared = regex!(
            r#"([\w.()\[\]]+?)(?:\s*[=!]==?\s*|\.equals\w*\()["']([^"'\s\\]{1,30})["']|(case|strcmp\(\w+,)\s*["']([^"'\s\\]{1,30})["']|[{,]\s*["']([^"'\s\\]{1,30})["']\s*(:)"#
        );
        let mut groups: Vec<(String, BTreeSet<String>)> = Vec::new();
        for found in compared.captures_iter(&self.text) {
            let group = |at: [usize; 3]| {
                at.iter()
                    .find_map(|it| found.get(*it))
                    .map_or("", |it| it.as_str())
            };
            let (subject, word) = (
                group([1, 3, 6])
                    .rsplit(['('])
                    .find(|it| it.contains(char::is_alphanumeric))
                    .unwrap_or(":"),
                group([2, 4, 5]),
            );
            match groups.iter_mut().find(|it| it.0 == subject) {
                _ if word == "__main__" => {}
                Some((_, words)) => drop(words.insert(word.into())),
                None => groups.push((subject.into(), [word.into()].into())),
            }
        }
        let lists = regex!(
            r#"[\[({]\s*(?:["'][^"'\s\\]{1,30}["']\s*,\s*)+["'][^"'\s\\]{1,30}["'],?\s*[\])}]"#
        )
        .find_iter(&self.text);
        let items = |list: regex::Match| {
            regex!(r#"["']([^"'\s]+)["']"#)
                .captures_iter(list.as_str())
                .map(|it| it[1].to_owned())
                .collect()
        };
        groups
            .into_iter()
            .map(|it| it.1)
            .chain(lists.map(items))
            .collect()
    }
}
