//! Games with wrong answers: each kind first, after each other kind, and third in a row.

use super::Probe::{self, Clipped, Joined, LowerCase, Number, Odd, Padded, Text, TooMany};
use super::{PLAIN_TEXT, Place, Plan, ZERO, losing_pile};
use crate::spec::Spec;
use crate::text::BOT;
use crate::topic::Topic;

/// The probes that are typed in a row at one question.
type Series = Vec<Probe>;

/// `pile` is one that the program is known to take.
pub fn wrong_answers(spec: &Spec, pile: u64) -> Vec<Plan> {
    if !spec.has(Topic::WrongMove) {
        return Vec::new();
    }
    let most = spec.rules.max_take();
    let over = Number(most as i64 + 1);
    let mut kinds = vec![over, ZERO, Number(-1), Number(most.max(11) as i64 + 1)];
    let mut mixed = vec![over, ZERO];
    if spec.takes_any_input {
        kinds.extend([PLAIN_TEXT, Text(""), Text("1.5")]);
        mixed.push(PLAIN_TEXT);
    }
    let mut moves = alone(&kinds);
    moves.extend(kinds.iter().flat_map(|kind| pairs(*kind, &kinds)));
    moves.extend(triples(&mixed));
    moves.push(vec![over; 5]);

    let mut too_many = pairs(TooMany, &kinds);
    too_many.extend([vec![TooMany], vec![TooMany; 3]]);
    too_many.push(kinds.iter().flat_map(|kind| [*kind, TooMany]).collect());
    match spec.takes_any_input {
        true => on_any_pile(spec, most, &moves, &too_many),
        false => on_one_pile(spec, pile, &moves, &too_many),
    }
}

fn on_one_pile(spec: &Spec, pile: u64, moves: &[Series], too_many: &[Series]) -> Vec<Plan> {
    let mut games = Vec::new();
    for moves in moves.chunks((pile as usize / 4).clamp(1, 4)) {
        games.push(at_each_turn(spec, Plan::new(pile, 0, &[1]), moves));
    }
    for (index, series) in (0..).zip(too_many) {
        // The first move decides who is left with the last one.
        let takes = [vec![1 + index % 2], vec![1; pile as usize]].concat();
        games.push(at(Place::FewLeft, Plan::new(pile, 0, &takes), series));
    }
    games.push(at(Place::Move(0), Plan::new(pile, 0, &[1]), &[Odd("abc")]));
    games
}

fn on_any_pile(spec: &Spec, most: u64, moves: &[Series], too_many: &[Series]) -> Vec<Plan> {
    let mut games = Vec::new();
    let turns = moves.len().div_ceil(3);
    // A bot that begins with no winning move must still take up one that it is given later.
    let long_pile = losing_pile(spec, 101.max((most + 1) * (turns as u64 + 6)));
    let mut too_many = too_many.iter();
    for ((index, moves), last) in (0..).zip(moves.chunks(turns)).zip(&mut too_many) {
        let take = if spec.has_bot() { 1 + index % most } else { 2 };
        let plan = Plan::new(long_pile + index, BOT, &[take]);
        // Too many is measured by what is left, and not by the pile that the game began with.
        games.push(at(Place::FewLeft, at_each_turn(spec, plan, moves), last));
    }
    for (index, series) in too_many.enumerate() {
        // Here a move can be too many, and the bot is left the last one.
        let plan = Plan::new((most - 1).clamp(1, 2), index % people(spec), &[1]);
        games.push(at(Place::FewLeft, plan, series));
    }
    let rare = alone(&[Padded, Text("00"), Number(most.max(22) as i64 + 1)]);
    games.extend([
        at_each_turn(spec, Plan::new(25, 0, &[1]), &rare),
        // This one is played even by a program whose bot breaks every other game.
        at(Place::FewLeft, Plan::new(1, 0, &[1]), &[TooMany]),
    ]);
    add_wrong_piles_and_names(spec, &mut games);
    let odd = ["00", "²", "2147483648"].map(Odd);
    games.push(at(Place::Pile, Plan::new(1, 0, &[]), &odd));
    games
}

/// These need no games of their own: each game starts with some.
fn add_wrong_piles_and_names(spec: &Spec, games: &mut [Plan]) {
    let mut piles = every_order(&[PLAIN_TEXT, ZERO, Text(""), Number(-1), Text("2.5")]);
    piles[0].push(Text("--5"));
    for triple in triples(&[PLAIN_TEXT, ZERO]) {
        if !piles.iter().any(|series| series.starts_with(&triple)) {
            piles.push(triple);
        }
    }
    piles.extend(alone(&[PLAIN_TEXT, ZERO, Padded]));
    let is_unused = |name: &&str| spec.names.iter().all(|it| !it.eq_ignore_ascii_case(name));
    let stranger = ["Fatma", "Yusuf"].into_iter().find(is_unused);
    let strangers = [
        Text(stranger.unwrap_or("Xenia")),
        Text(""),
        Joined,
        Text("42"),
    ];
    let mut names = [alone(&strangers[..3]), every_order(&strangers)].concat();
    // The near misses of each player's name.
    let mut near = [&[Padded, LowerCase, Clipped][..], &[Padded, LowerCase]].map(alone);
    for (game, pile) in games.iter_mut().zip(piles) {
        let name = near[game.first].pop().or_else(|| names.pop());
        game.add(Place::Pile, &pile);
        game.add(Place::First, &name.unwrap_or_default());
    }
}

/// A short game for each kind of wrong move.
pub fn single_wrong_moves(spec: &Spec) -> Vec<Plan> {
    let short = Plan::new(25, 0, &[1]).leaving_after(1);
    let mut plans = Vec::new();
    for (place, probe) in wrong_answers(spec, 25).into_iter().flat_map(|it| it.probes) {
        let plan = short.with_only(&[(Place::Move(0), probe)]);
        if matches!(place, Place::Move(_)) && !plans.contains(&plan) {
            plans.push(plan);
        }
    }
    plans
}

fn people(spec: &Spec) -> usize {
    if spec.has_bot() { 1 } else { 2 }
}

fn at(place: Place, mut plan: Plan, series: &[Probe]) -> Plan {
    plan.add(place, series);
    plan
}

/// Each person may have code of their own, so each gets every series.
fn at_each_turn(spec: &Spec, mut plan: Plan, series: &[Series]) -> Plan {
    for turn in 0..series.len() * people(spec) {
        plan.add(Place::Move(turn), &series[turn / people(spec)]);
    }
    plan
}

fn alone(kinds: &[Probe]) -> Vec<Series> {
    kinds.iter().map(|kind| vec![*kind]).collect()
}

/// `first` before each other kind.
fn pairs(first: Probe, kinds: &[Probe]) -> Vec<Series> {
    let others = kinds.iter().filter(|kind| **kind != first);
    others.map(|other| vec![first, *other]).collect()
}

/// For each kind, a series that begins and ends with it, and has it before every other.
fn every_order(kinds: &[Probe]) -> Vec<Series> {
    let series = |kind: &Probe| [pairs(*kind, kinds).concat(), vec![*kind; 2]].concat();
    kinds.iter().map(series).collect()
}

/// Each way to mix some of `kinds` in three answers.
fn triples(kinds: &[Probe]) -> Vec<Series> {
    let mut series = Vec::new();
    for first in kinds {
        for second in kinds {
            let thirds = kinds.iter().filter(|it| first != second || *it != first);
            series.extend(thirds.map(|third| vec![*first, *second, *third]));
        }
    }
    series
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Exercise;

    #[test]
    fn each_kind_of_wrong_answer_is_tried_first_last_and_after_each_other() {
        for exercise in [Exercise::Fair, Exercise::Stable] {
            let mut all: Vec<(Place, Series)> = Vec::new();
            for plan in wrong_answers(&Spec::of(exercise), 17) {
                let at_one_place = plan.probes.chunk_by(|a, b| a.0 == b.0);
                all.extend(at_one_place.map(|it| (it[0].0, it.iter().map(|it| it.1).collect())));
            }
            let piles = [PLAIN_TEXT, ZERO, Text(""), Number(-1), Text("2.5")];
            let names = [Text("Fatma"), Text(""), Joined, Text("42")];
            let moves = [Number(4), ZERO, Number(12), PLAIN_TEXT, Text(""), TooMany];
            for (kinds, place) in [
                (&piles[..], Place::Pile),
                (&names, Place::First),
                (&moves, Place::FewLeft),
            ] {
                let is_here = |at: Place| at == place || (at.is_move() && place.is_move());
                let series = || all.iter().filter(|it| is_here(it.0)).map(|it| &it.1);
                for kind in kinds {
                    assert!(series().any(|it| it.first() == Some(kind)), "{kind:?}");
                    assert!(series().any(|it| it.last() == Some(kind)), "{kind:?}");
                    for pair in pairs(*kind, kinds) {
                        assert!(
                            series().any(|it| it.windows(2).any(|it| it == pair)),
                            "{pair:?}"
                        );
                    }
                }
            }
            for first in [ZERO, Number(4)] {
                assert!(all.iter().any(|it| it.1 == [first, PLAIN_TEXT, PLAIN_TEXT]));
            }
        }
    }
}
