//! Which stage of Last Pencil a program is an attempt at, by how many moves it reads and lines it
//! prints. So no wording counts, and a few runs are enough. Only judging tells whether the attempt is right.

use anyhow::Result;
use check_model::conversation::Launch;

use super::setup::Setup;
use crate::exercise::Exercise;
use crate::runner::Runner;
use crate::session::Session;
use crate::spec::Spec;

const PILE: usize = 9;

/// A move that only stage 3 takes.
const FREE_MOVE: &str = "5";

/// Enough for a pause at every move.
const MAX_READS: usize = 3 * PILE;

pub fn attempted_stage(program: &dyn Launch, threads: usize) -> Result<Exercise> {
    let mut runner = Runner::new(program, threads);
    let setup = match Setup::find(&Spec::of(Exercise::Fair), &mut runner, &[])? {
        Ok(setup) => setup,
        Err((_, record)) if record.replies[0].waits() => return Ok(Exercise::Counted),
        Err(_) => return Ok(Exercise::Simple),
    };
    // Each game has a pile, a first player and a first move. Every other move is 1.
    let games = [
        (PILE, 0, "1"),
        (PILE, 0, FREE_MOVE),
        (1, 0, "1"),
        (1, 1, "1"),
    ];
    let play = |&(pile, first, opening): &(usize, usize, &str), session: &mut Session| {
        for at in 0..setup.roles.len() {
            session.say(&setup.right_answer(at, pile as u64, first));
        }
        let moves = [opening].into_iter().chain(["1"; MAX_READS]);
        moves
            .take_while(|answer| session.say(answer).is_some())
            .count()
    };
    let played = runner.run_all(&games, play)?;
    let [ones, free, last_for_one, last_for_other] = [0, 1, 2, 3].map(|game| played[game].0);
    // A bot takes every other turn, so the game ends well after fewer moves.
    let is_shared = (2..=PILE / 2 + 1).contains(&ones) && played[0].1.last().failure.is_none();
    // A bot that takes nothing, or that waits after its move, still prints more when it begins.
    let opening = |game: usize| played[game].1.replies.get(setup.roles.len());
    let opening = |game| opening(game).map_or(0, |reply| reply.lines.len());
    let is_uneven = last_for_one != last_for_other || opening(2).abs_diff(opening(3)) > 1;
    Ok(match () {
        () if setup.roles.is_empty() && ones <= 1 => Exercise::Simple,
        () if ones == 0 && last_for_one == 0 => Exercise::Counted,
        () if is_uneven || (is_shared && free >= ones) => Exercise::Stable,
        () if free > ones => Exercise::Fair,
        () => Exercise::PencilGame,
    })
}
