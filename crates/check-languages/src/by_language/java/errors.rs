//! Whether the errors of `javac` are the student's, or another Java or a library would mend them.

use anyhow::{Error, anyhow};
use check_util::sanitize;
use lazy_regex::regex;

use super::outline::is_balanced;
use crate::builder::Builder;
use crate::obstacle::Obstacle;
use crate::project::simple_name;
use crate::version::Version;
use crate::{syntax, toolchain};

/// Where the classes are that a beginner uses.
const PACKAGES: [&str; 6] = ["lang", "util", "io", "nio.file", "util.stream", "time"];

pub fn classify(builder: &Builder, errors: &str) -> Error {
    if !builder.outlines().all(|it| is_balanced(&it.code)) {
        return builder.rejection(errors);
    }
    let import = regex!(r"error: package (\S+) (?:does not exist|is not visible)\n\s*import ");
    for (_, [package]) in import.captures_iter(errors).map(|it| it.extract()) {
        let obstacle = match package {
            _ if package.to_lowercase().starts_with("java.") => continue,
            _ if package.starts_with("javafx") && package != "javafx.util" => Obstacle::Window,
            _ => Obstacle::Library,
        };
        return builder.cannot_build(obstacle.reason(&format!("the package {package}")));
    }
    if errors.contains("must be first statement in constructor") {
        let feature = "a statement before super()";
        return anyhow!(builder.tools.too_old_for(feature, Version(25, 0)));
    }
    let parses = builder.outlines().all(|it| it.mistakes.is_empty());
    let mut each = errors.split(": error: ").filter(|_| parses);
    if let Some(missing) = each.find_map(|error| missing_from_library(builder, error)) {
        let reason = Obstacle::OtherVersion.reason(&missing);
        let errors = sanitize::block(errors, 12);
        return builder.cannot_build(format!("{reason}. The compiler says:\n{errors}"));
    }
    // Preview features are off unless asked for. String templates were one, and were then removed.
    let previews = ["preview feature", "STR.\""].map(|sign| (sign, Obstacle::OtherVersion));
    if let (None, Some(reason)) = (
        builder.version_reason(),
        Obstacle::shown_in(errors, &previews),
    ) {
        return builder.cannot_build(reason);
    }
    let line = regex!(r"\.java:(\d+): error").captures(errors);
    builder.syntax_error(errors, line.and_then(|line| line[1].parse().ok()))
}

/// What an error misses in Java's own library, which every version adds to.
fn missing_from_library(builder: &Builder, error: &str) -> Option<String> {
    let is_own = |class: &str| {
        let mut declared = builder.outlines().flat_map(|it| &it.declares);
        declared.any(|it| it.rsplit(['.', '$']).next() == Some(class))
    };
    let method = regex!(
        r"symbol: +method (\w+)\(.*\n +location: (?:class|interface|.* of type) ([A-Z]\w*)(?:<.*>)?\s"
    );
    let overload = regex!(
        r"^(?:no suitable \w+ found for (\w+)\(.*\n(?s:.*?)\n +(?:method|constructor) (\w+)\.|(?:method|constructor) (\w+) in \w+ (\w+).* cannot be applied)"
    );
    if let Some((_, [name, class])) = method.captures(error).map(|it| it.extract()) {
        (!is_own(class) && !is_misspelt(builder, class, name)).then(|| format!("{class}.{name}"))
    } else if let Some((_, [name, class])) = overload.captures(error).map(|it| it.extract()) {
        (!is_own(class) && !name.starts_with("print"))
            .then(|| format!("{class}.{name} with these arguments"))
    } else {
        // A class that is only not imported is the student's mistake.
        let unknown = regex!(r"symbol: +(?:class|variable) ([A-Z]\w*[a-z])\s").captures(error)?;
        let mut imports = builder.outlines().flat_map(|it| &it.modules);
        let is_imported =
            imports.any(|it| it.starts_with("java.") && simple_name(it) == &unknown[1]);
        is_imported.then(|| unknown[1].into())
    }
}

/// Whether this Java's `class` has a method whose name is one typo away, as `nextLine` is from `nextline`.
fn is_misspelt(builder: &Builder, class: &str, name: &str) -> bool {
    let is_near = |known: &str| {
        name.len() > 3 && strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase()) <= 1
    };
    let javap = builder.tools.program.with_file_name("javap");
    let list = |package| toolchain::ask(&javap, &[&format!("java.{package}.{class}")]).ok();
    let members = PACKAGES.into_iter().find_map(list);
    members.is_some_and(|members| syntax::words(&members).any(is_near))
}
