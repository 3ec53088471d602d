//! Has `getPlayer1Move` read the move, by a new first statement. Unlike a subclass, that also
//! works where the method is private, static or final.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use check_languages::project::java_package;
use check_languages::syntax::{below, children};
use tree_sitter::Node;

use super::file::{File, GameClass};
use super::supply::{NUMBER_TYPES, SUPPLY};

pub const METHOD: &str = "getPlayer1Move";

/// `parts` are the files of `game`. Returns a doubt, if the rest of the method may be missed.
pub fn supply(game: &GameClass, parts: &[&File]) -> Result<Option<String>> {
    let ask = format!("return {SUPPLY}.move();");
    let (mut is_declared, mut doubt) = (false, None);
    for file in parts {
        for method in file.declarations(METHOD) {
            let [own, games] = [*file, game.file].map(|it| java_package(&it.source.outline.code));
            ensure!(
                NUMBER_TYPES.contains(&file.syntax.field(method, "type")) && own == games,
                "the judge can give moves only to a {METHOD} that returns an int, in the game's package"
            );
            let body = method.child_by_field_name("body").unwrap_or(method);
            // The handout has only a comment there. Any statement must stay reachable.
            let is_empty = children(body).is_empty();
            let guard = if is_empty { "" } else { "if (true) " };
            let start = body.start_byte() + 1;
            file.replace(start..start, &format!("{guard}{ask}"));
            doubt = doubt.or(side_effect(file, body, parts));
            is_declared = true;
        }
    }
    if !is_declared {
        game.add_member(&format!("static int {METHOD}() {{ {ask} }}"));
    }
    Ok(doubt.map(|name| {
        format!("{METHOD} changes {name}, but the judge skips that code to give its own moves. Read the class")
    }))
}

/// A field that `body` changes, and that other code reads.
fn side_effect(file: &File, body: Node, parts: &[&File]) -> Option<String> {
    let (mut own, mut changed) = (HashSet::new(), HashSet::new());
    for node in below(body) {
        let declares = node.kind() == "variable_declarator";
        let names = if declares { &mut own } else { &mut changed };
        names.extend(file.assignment(node).map(|it| file.syntax.text(it.0)));
    }
    for part in parts {
        let is_outside =
            |it: &Node| part.index != file.index || !body.byte_range().contains(&it.start_byte());
        let mut written = HashSet::new();
        for node in below(part.syntax.root()).filter(is_outside) {
            written.extend(part.assignment(node).map(|it| it.0.id()));
            let name = part.syntax.text(node);
            let is_read = node.kind() == "identifier" && !written.contains(&node.id());
            if is_read && changed.contains(name) && !own.contains(name) {
                return Some(name.into());
            }
        }
    }
    None
}
