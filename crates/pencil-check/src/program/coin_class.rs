//! Makes a Java `CoinGame` class, which reads nothing, speak the judge's protocol.
//!
//! `getPlayer1Move` is overridden in our copy of the source, by a new first statement. Unlike
//! a subclass, that also works where the method is private, static or final.

use anyhow::{Result, ensure};

use super::entry::{self, Entry};
use super::java;
use super::language::Language;
use super::sources::{Project, Source};
use crate::pattern::regex;

const DRIVER: &str = "PencilCheckCoins";

/// Adds a main class that plays one game, unless there is no such class or the project
/// reads its own settings.
pub fn wrap(project: &mut Project) -> Result<Option<Entry>> {
    let own_move = regex!(r"\bint\s+getPlayer1Move\s*\([^)]*\)[^{;]*\{");
    let mut games: Vec<usize> = (0..project.sources.len())
        .filter(|&index| {
            let source = &project.sources[index];
            source.language == Language::Java
                && own_move.is_match(&source.code)
                && regex!(r"\bplayGame\s*\(\s*\)[^;{]*\{").is_match(&source.code)
        })
        .collect();
    if project.is_one_file {
        let needed = java::needed(&project.sources[0], &project.sources);
        games.retain(|&index| {
            needed
                .iter()
                .any(|source| source.path == project.sources[index].path)
        });
    }
    entry::narrow(&mut games, |&index| {
        !entry::is_aside(&project.sources[index].path)
    });
    let Some(&index) = games.first() else {
        return Ok(None);
    };
    let paths: Vec<_> = games
        .iter()
        .map(|&index| project.sources[index].path.display().to_string())
        .collect();
    ensure!(
        games.len() == 1,
        "there are several coin games: {}",
        paths.join(", ")
    );

    let source = &project.sources[index];
    let body = own_move.find(&source.code).map_or(0, |found| found.end());
    let class = java::class_at(source, body).replace('$', ".");
    let name = class.rsplit('.').next().unwrap_or_default();
    let mut constructors =
        regex!(r"([\w$]+)\s*\(\s*(?:final\s+)?int\s+(\w+)\s*,\s*(?:final\s+)?int\s+\w+\s*\)")
            .captures_iter(&source.code);
    let Some(constructor) = constructors.find(|found| &found[1] == name) else {
        return Ok(None);
    };
    if reads_its_settings(project, source, name) {
        return Ok(None);
    }
    let first = constructor[2].to_lowercase();
    let settings = if first.contains("round") || first == "r" {
        "rounds, coins"
    } else {
        "coins, rounds"
    };
    let (package_line, package_dot) = match java::package(&source.code) {
        "" => (String::new(), String::new()),
        package => (format!("package {package};"), format!("{package}.")),
    };
    let driver = format!(
        "{package_line}
        class {DRIVER} {{
            static final java.io.BufferedReader IN =
                new java.io.BufferedReader(new java.io.InputStreamReader(System.in));

            static int ask(String question) {{
                System.out.println(question);
                try {{
                    return Integer.parseInt(IN.readLine().trim());
                }} catch (java.io.IOException error) {{
                    throw new java.io.UncheckedIOException(error);
                }}
            }}

            public static void main(String[] arguments) throws Throwable {{
                // By reflection, since the student may have made either private.
                java.lang.reflect.Constructor<?> make;
                java.lang.reflect.Method play;
                try {{
                    make = {class}.class.getDeclaredConstructor(int.class, int.class);
                    play = {class}.class.getDeclaredMethod(\"playGame\");
                }} catch (NoSuchMethodException error) {{
                    // A program that reads nothing gets no score, where a crash would get 0.
                    return;
                }}
                make.setAccessible(true);
                play.setAccessible(true);
                int coins = ask(\"Coins:\");
                int rounds = ask(\"Rounds:\");
                try {{
                    Object result = play.invoke(make.newInstance({settings}));
                    if (result instanceof String) System.out.println(result);
                }} catch (java.lang.reflect.InvocationTargetException error) {{
                    throw error.getCause();
                }}
            }}
        }}"
    );
    let (before, after) = source.text.split_at(body);
    let text = format!("{before} if (true) return {DRIVER}.ask(\"getPlayer1Move():\"); {after}");
    let driver = Source::new(
        source.folder().join(format!("{DRIVER}.java")),
        Language::Java,
        driver,
    );
    project.sources[index] = Source::new(source.path.clone(), Language::Java, text);
    project.sources.push(driver);
    Ok(Some(Entry {
        source: project.sources.len() - 1,
        class: Some(format!("{package_dot}{DRIVER}")),
    }))
}

/// Whether the game reads its moves, and is made from settings that were read too.
fn reads_its_settings(project: &Project, game: &Source, class: &str) -> bool {
    let made_from_variables = |source: &Source| {
        regex!(r"\bnew\s+([\w$]+)\s*\(\s*[^\s\d]")
            .captures_iter(&source.code)
            .any(|found| &found[1] == class)
    };
    let reads_moves = regex!(
        r"getPlayer1Move\s*\([^)]*\)[^{;]*\{[^}]*\.(?:nextInt\s*\(\s*\)|next(?:Line)?\s*\(|readLine\s*\()"
    );
    reads_moves.is_match(&game.code) && project.sources.iter().any(made_from_variables)
}
