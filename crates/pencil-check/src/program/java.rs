//! What Java files declare, read from their code and never from their names or folders,
//! which course systems change.

use super::language::{self, Language};
use super::sources::Source;
use crate::pattern::regex;

pub fn package(code: &str) -> &str {
    regex!(r"\bpackage\s+([\w.]+)\s*;")
        .captures(code)
        .map_or("", |found| found.extract::<1>().1[0])
}

/// A class, interface, enum or record.
pub struct Type {
    /// As the JVM knows it, without the package: `Outer$Inner`.
    pub name: String,
    pub is_public: bool,
    pub body: std::ops::Range<usize>,
}

pub fn types(code: &str) -> Vec<Type> {
    let tokens = regex!(
        r"(?:\b(public)\s+(?:[a-z-]+\s+)*)?\b(?:class|interface|enum|record)\s+([\w$]+)|[{};]"
    );
    let mut types: Vec<Type> = Vec::new();
    // For each open brace, the type whose body it opens.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut declared = None;
    for token in tokens.captures_iter(code) {
        let at = token.get_match().start();
        match (&token[0], token.get(2)) {
            (_, Some(name)) => {
                let outer = open
                    .iter()
                    .flatten()
                    .next_back()
                    .map(|&index| format!("{}$", types[index].name));
                let name = outer.unwrap_or_default() + name.as_str();
                declared = Some(Type {
                    name,
                    is_public: token.get(1).is_some(),
                    body: at..code.len(),
                });
            }
            ("{", _) => {
                open.push(declared.is_some().then_some(types.len()));
                types.extend(declared.take());
            }
            ("}", _) => {
                if let Some(Some(index)) = open.pop() {
                    types[index].body.end = at;
                }
            }
            _ => declared = None,
        }
    }
    types
}

/// The full name of the innermost type around byte `at`.
pub fn class_at(source: &Source, at: usize) -> String {
    let inner = types(&source.code)
        .into_iter()
        .rfind(|found| found.body.contains(&at));
    let name = inner.map_or_else(|| file_stem(source), |found| found.name);
    match package(&source.code) {
        "" => name,
        package => format!("{package}.{name}"),
    }
}

pub fn main_classes(source: &Source) -> Vec<String> {
    let mains = regex!(r"\bvoid\s+main\s*\(").find_iter(&source.code);
    let mut classes: Vec<String> = mains.map(|found| class_at(source, found.start())).collect();
    classes.dedup();
    classes
}

/// The name that `javac` demands of the file, without `.java`.
pub fn file_stem(source: &Source) -> String {
    let types = types(&source.code);
    let outermost = || types.iter().filter(|found| !found.name.contains('$'));
    let named = outermost()
        .find(|found| found.is_public)
        .or(outermost().next());
    named.map_or_else(|| "Main".into(), |found| found.name.clone())
}

/// `entry` and the files that it needs. Where stages side by side declare the same class,
/// the nearest one counts.
pub fn needed<'a>(entry: &'a Source, all: &'a [Source]) -> Vec<&'a Source> {
    let declared = |source: &'a Source| -> Vec<(&'a Source, &'a str, String)> {
        let package = package(&source.code);
        types(&source.code)
            .into_iter()
            .map(|found| (source, package, found.name))
            .collect()
    };
    let mut offered: Vec<_> = all
        .iter()
        .filter(|source| source.language == Language::Java)
        .flat_map(declared)
        .collect();
    offered.sort_by_key(|(source, _, name)| {
        let shared = source
            .path
            .iter()
            .zip(entry.folder())
            .take_while(|(a, b)| a == b)
            .count();
        (
            std::cmp::Reverse(shared),
            source.path.iter().count(),
            source.stem() != name,
        )
    });
    let mut needed = vec![entry];
    let mut have = declared(entry);
    let mut next = 0;
    while let Some(&user) = needed.get(next) {
        next += 1;
        let (words, own_package) = (language::words(&user.code), package(&user.code));
        for (source, package, name) in &offered {
            let in_sight = *package == own_package
                || (!package.is_empty() && user.code.contains(&format!("{package}.")));
            if in_sight
                && words.contains(&**name)
                && !have.iter().any(|(_, p, n)| (p, n) == (package, name))
            {
                needed.push(source);
                have.extend(declared(source));
            }
        }
    }
    needed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn java(path: &str, text: &str) -> Source {
        Source::new(path.into(), Language::Java, text.into())
    }

    #[test]
    fn main_classes_are_found_by_code_alone() {
        let text = r#"package a.b; // class No { void main(
            class Helper { char c = '{'; char d = '\''; String s = "} void main("; Object o = Helper.class; }
            public final class Game { static class Start { static public void main(String... x) {} } }"#;
        let source = java("Main-1.java", text);
        assert_eq!(main_classes(&source), ["a.b.Game$Start"]);
        assert_eq!(file_stem(&source), "Game");
    }

    #[test]
    fn the_nearest_class_of_a_name_is_needed() {
        let all = [
            java("s4/Bot.java", "class Bot {}"),
            java("s5/Bot-1.java", "import util.*; class Bot { Dice dice; }"),
            java("s5/Main.java", "class Main { Bot bot; /* Broken */ }"),
            java("s5/Broken.java", "class Broken { oops"),
            java("Dice.java", "package util; public class Dice {}"),
        ];
        let paths: Vec<_> = needed(&all[2], &all)
            .iter()
            .map(|source| source.path.to_str().unwrap())
            .collect();
        assert_eq!(paths, ["s5/Main.java", "s5/Bot-1.java", "Dice.java"]);
    }
}
