//! Every example game is what the program prints.

use super::page::{self, Page};
use crate::support::conversation::answers_in;
use crate::support::programs::ALL;
use crate::support::root;

/// Plays a page's example games, and returns the package of each.
fn play_examples(page: &Page) -> Vec<&'static str> {
    let path = &page.path;
    let mut played = Vec::new();
    for block in page.blocks_in("console") {
        // The checker's own tests run these.
        if block.text.contains("$ pencil-check") {
            continue;
        }
        let (command, expected) = block.text.split_once('\n').unwrap_or_default();
        let words: Vec<_> = command.split(' ').collect();
        let (package, flags) = match &words[..] {
            ["$", "cargo", "run", "-p", package] => (*package, &[][..]),
            ["$", "cargo", "run", "-p", package, "--", flags @ ..] => (*package, flags),
            _ => panic!("{path:?}: {command:?} is not `$ cargo run -p PACKAGE [-- FLAGS]`"),
        };
        let Some(program) = ALL.iter().find(|program| program.package == package) else {
            panic!("{path:?}: {package} is not a game");
        };
        let game = program.with(flags).talk(&answers_in(expected));
        let stderr = game.end.map(|run| run.stderr).unwrap_or_default();
        assert_eq!(game.transcript + &stderr, expected, "{path:?}: {command}");
        played.push(program.package);
    }
    played
}

#[test]
fn every_example_game_is_true_and_none_is_missing() {
    let played: Vec<_> = page::all()
        .into_iter()
        .flat_map(|page| {
            play_examples(&page)
                .into_iter()
                .map(move |it| (page.path.clone(), it))
        })
        .collect();

    let readme = root().join("README.md");
    assert!(
        played.iter().any(|(path, _)| *path == readme),
        "{readme:?} has no game"
    );
    for program in ALL {
        let wanted = (program.folder().join("README.md"), program.package);
        assert!(played.contains(&wanted), "missing example: {wanted:?}");
    }
}
