//! Makes a program of a Java `CoinGame` class, which reads nothing.
//!
//! In our copy of the source, the game takes its `moves` and its `settings` from a class that
//! we `supply`, and the harness runs it `as_program`. What the
//! handout leaves out is supplied, and no line of the student's moves. Where that may change the
//! game, the program is in doubt: it can pass, but a fault needs review.

mod as_program;
mod file;
mod moves;
mod settings;
mod supply;

use anyhow::{Result, ensure};
pub use as_program::{ClassAsProgram, GAME, requests};
use check_languages::Language;
use check_languages::entry::{self, ChosenProgram, EntryPoint, ReviewReason};
use check_languages::project::{Project, Source, java_package};
use file::{File, GameClass};
use lazy_regex::regex;
use settings::Settings;
use supply::SUPPLY;

/// Prepares the class for its games, unless there is none or the project reads its own settings.
pub fn adapt(project: &mut Project) -> Result<Option<ChosenProgram>> {
    if !project.sources.iter().any(has_moves) {
        return Ok(None);
    }
    let files = File::all(project);
    let Some(game) = find_game(project, &files)? else {
        return Ok(None);
    };
    let (source, parts) = (game.file.source, game.file.parts(project, &files));
    let settings = Settings::of(&game);
    if settings.are_read(&files, &parts) {
        return Ok(None);
    }
    let note = settings.supply()?;
    let doubt = moves::supply(&game, &parts)?.or(settings.doubt());

    let package = java_package(&source.outline.code);
    // It names the game's class, which makes that a part of the program.
    let mut supply = format!(
        "{} interface PencilCheckGame {{ {} game(); }}",
        supply::TEXT,
        game.class
    );
    if !package.is_empty() {
        supply = format!("package {package}; {supply}");
    }
    let entry = EntryPoint {
        source: project.sources.len(),
        class: None,
    };
    let path = source.folder().join(format!("{SUPPLY}.java"));
    let calls_that_run_it = settings.calls();
    let copies: Vec<_> = parts.iter().filter_map(|it| it.copy()).collect();
    project.add_source(path, Language::Java, supply);
    for (index, copy) in copies {
        project.replace_text(index, copy);
    }
    let review_reason = doubt.map(|reason| ReviewReason {
        reason,
        holds_if_unbuilt: false,
    });
    Ok(Some(ChosenProgram {
        entry,
        note,
        review_reason,
        calls_that_run_it,
    }))
}

fn has_moves(source: &Source) -> bool {
    regex!("getPlayer[12]Move").is_match(&source.outline.code)
}

/// The one file that has a `playGame`, and speaks of a player's move.
fn find_game<'a>(project: &Project, files: &'a [File<'a>]) -> Result<Option<GameClass<'a>>> {
    let files = match files.first() {
        Some(first) if project.is_one_file => first.parts(project, files),
        _ => files.iter().collect(),
    };
    let with_moves = files.into_iter().filter(|it| has_moves(it.source));
    let mut games: Vec<GameClass> = with_moves.filter_map(GameClass::of).collect();
    entry::narrow(&mut games, |it| !it.file.source.is_test_or_tool);
    let path = |it: &GameClass| check_util::files::with_slashes(&it.file.source.path);
    let paths: Vec<String> = games.iter().map(path).collect();
    let paths = paths.join(", ");
    ensure!(games.len() < 2, "there are several coin games: {paths}");
    Ok(games.pop())
}
