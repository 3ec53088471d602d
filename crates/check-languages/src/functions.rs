//! Finds the files that have the functions which are called. No main program need lead to them.

use std::collections::{BTreeSet, HashSet};

use check_model::calls::folded;

use crate::by_language::profile;
use crate::project::{Project, Source, simple_name};

/// Those of `called` that `source` defines.
pub fn defined_in<'a>(source: &Source, called: &'a BTreeSet<String>) -> Vec<&'a String> {
    let Some(harness) = profile(source.language)
        .harness
        .filter(|_| !called.is_empty())
    else {
        return Vec::new();
    };
    let statements = (harness.statements)(&source.text);
    let functions = statements.iter().filter(|it| it.is_function());
    let classes = source.outline.declares.iter().map(|it| simple_name(it));
    let names = functions.flat_map(|it| &it.defines).map(String::as_str);
    let names: HashSet<String> = names.chain(classes).map(folded).collect();
    called
        .iter()
        .filter(|it| names.contains(&folded(it)))
        .collect()
}

/// Adds to the `parts` of a program each file that alone defines something which they lack. Returns a
/// reason for review, if a file that is still left out has one of the functions.
pub fn add_missing<'a>(
    parts: &mut Vec<&'a Source>,
    project: &'a Project,
    called: &BTreeSet<String>,
) -> Option<String> {
    // Whoever names one file does not mean another student's beside it.
    if project.is_one_file {
        return None;
    }
    let language = parts[0].language;
    let own = project.sources.iter();
    let own = own.filter(|it| it.language == language && !it.is_test_or_tool);
    let own = Vec::from_iter(own.map(|it| (it, defined_in(it, called))));
    for name in called {
        let mut homes = own.iter().filter(|it| it.1.contains(&name));
        if let (Some((home, _)), None) = (homes.next(), homes.next()) {
            for new in (profile(language).parts)(home, project) {
                let clashes = |old: &&Source| {
                    let mut classes = new.outline.declares.iter();
                    old.path == new.path || classes.any(|it| old.outline.declares.contains(it))
                };
                if !parts.iter().any(clashes) {
                    parts.push(new);
                }
            }
        }
    }
    let is_left_out = |other: &Source| parts.iter().all(|part| part.text != other.text);
    let (other, names) = own
        .iter()
        .find(|it| !it.1.is_empty() && is_left_out(it.0))?;
    let (other, name) = (check_util::files::with_slashes(&other.path), names[0]);
    Some(format!(
        "{other} has a {name} too, and was not checked, so see which one is the work"
    ))
}
