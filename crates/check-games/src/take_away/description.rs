//! Whether a program describes how to play. A description holds no fact that changes from game
//! to game, so the sizes of a move or a known phrase must show it.

use super::setup::{Role, Setup};
use crate::ruling::Decision::{Fail, Pass, Unsure};
use crate::ruling::{Doubt, FaultKind, Ruling};
use crate::spec::Spec;
use crate::text::{Line, PHRASES, Routine, Token};
use crate::topic::Topic;

/// No game is described in fewer words, unless in those two ways.
const MIN_WORDS: usize = 8;

/// There is no ruling where the exercise asks for no description.
pub fn rule(spec: &Spec, setup: &Setup) -> Option<Ruling> {
    if !spec.has(Topic::Description) {
        return None;
    }
    let (lines, most) = (statements(setup), spec.rules.max_take());
    let describes = |line: &Line| gives_sizes(line, most) || PHRASES.rules.found_in(line);
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let decision = if lines.iter().any(describes) {
        Pass
    } else if tokens.filter_map(Token::word).count() < MIN_WORDS {
        Fail(FaultKind::NoDescription)
    } else {
        Unsure(Doubt::Description)
    };
    let at = setup.roles.len().min(setup.trial.len() - 1);
    Some(Ruling::new(Topic::Description, at, decision))
}

/// What is printed before the first move, without the questions and without what each turn has.
fn statements(setup: &Setup) -> Vec<Line> {
    let mut statements = Vec::new();
    for (at, role) in setup.roles.iter().enumerate() {
        let mut lines = setup.lines(at);
        let is_pause = *role == Role::Other(String::new());
        if !is_pause && let Some(question) = lines.pop() {
            // Sentences may stand before the question, on its line.
            let text = question.text.trim_end_matches(['.', '!']);
            let end = text.rfind(['.', '!']).unwrap_or(0);
            lines.push(Line::new(&text[..end], &setup.spellings));
        }
        statements.extend(lines);
    }
    let (begin, mut turns) = (setup.roles.len(), Routine::default());
    for at in begin + 1..begin + 4 {
        turns.learn(&setup.lines(at));
    }
    let is_statement = |line: &Line| !turns.has(line) || PHRASES.rules.found_in(line);
    statements.extend(setup.lines(begin).into_iter().filter(is_statement));
    statements
}

/// As in "1 or 2", but not in "player 1 and player 2".
fn gives_sizes(line: &Line, most: u64) -> bool {
    let tokens = &line.tokens;
    let is = |at: usize, number| tokens.get(at).and_then(Token::number) == Some(number);
    let before = |at: usize| tokens[..at].last();
    (0..tokens.len()).filter(|at| is(*at, 1)).any(|one| {
        let mut near = one..=one + 2 * most as usize;
        near.any(|other| is(other, most as i64) && before(one) != before(other))
    })
}
