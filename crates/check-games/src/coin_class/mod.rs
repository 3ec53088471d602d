//! Makes a program of a Java `CoinGame` class, which reads nothing.
//!
//! In our copy of the source, a driver gives the game its `moves` and its `settings`. What the
//! handout leaves out is supplied, and no line of the student's moves. Where that may change the
//! game, the program is in doubt: it can pass, but a fault needs review.

mod driver;
mod file;
mod moves;
mod settings;

use anyhow::{Result, ensure};
use check_languages::entry::{self, ChosenProgram, EntryPoint, ReviewReason};
use check_languages::project::{Project, Source, java_package};
use check_languages::{Language, java};
use driver::DRIVER;
use file::{File, GameClass};
use settings::Settings;

/// Typed in place of the coins, it has `getPlayer2Move` called with each further answer.
pub const ASK_PLAYER_2: &str = "getPlayer2Move";

/// Adds a main class that plays one game, unless there is no such class or the project reads
/// its own settings.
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
    let mut driver = settings.fill_in(include_str!("PencilCheckCoins.java"));
    if !package.is_empty() {
        driver = format!("package {package}; {driver}");
    }
    let entry = EntryPoint {
        source: project.sources.len(),
        class: Some(java::qualified(package, DRIVER)),
    };
    let path = source.folder().join(format!("{DRIVER}.java"));
    let copies: Vec<_> = parts.iter().filter_map(|it| it.copy()).collect();
    project.add_source(path, Language::Java, driver);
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
    }))
}

fn has_moves(source: &Source) -> bool {
    source.outline.code.contains(moves::METHOD)
}

/// The one file that has a `playGame`, and speaks of `getPlayer1Move`.
fn find_game<'a>(project: &Project, files: &'a [File<'a>]) -> Result<Option<GameClass<'a>>> {
    let files = match files.first() {
        Some(first) if project.is_one_file => first.parts(project, files),
        _ => files.iter().collect(),
    };
    let with_moves = files.into_iter().filter(|it| has_moves(it.source));
    let mut games: Vec<GameClass> = with_moves.filter_map(GameClass::of).collect();
    entry::narrow(&mut games, |it| !it.file.source.is_test_or_tool);
    let path = |it: &GameClass| it.file.source.path.display().to_string();
    let paths: Vec<String> = games.iter().map(path).collect();
    let paths = paths.join(", ");
    ensure!(games.len() < 2, "there are several coin games: {paths}");
    Ok(games.pop())
}
