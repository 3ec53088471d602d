//! Whether a trial's answers began a game, and where. There are three signs of that: a row as
//! long as a typed number, a number that counts down from it, and a prompt that keeps coming.

use std::cmp::Reverse;
use std::ops::Range;

use super::trial::{MIN_PILE, Trial, as_pile};
use crate::spec::Spec;
use crate::take_away::plan::LARGE;
use crate::text::{Line, Names, rows};

/// An answer that shows as a pile.
#[derive(Clone, Copy)]
struct Drawn {
    typed: usize,
    /// The reply that draws it, and as how many.
    at: usize,
    count: u64,
}

/// An answer that is counted down.
#[derive(Clone, Copy)]
struct Countdown {
    typed: usize,
    /// The reply where that starts, and whether the pile is still whole there.
    at: usize,
    is_whole: bool,
}

impl Trial {
    pub(super) fn find_begin(&mut self, spec: &Spec, names: &Names) {
        let answers = 0..self.script.len().min(self.record.answers.len());
        // A later row, or one that is off by one, may fit another answer by chance.
        let rows = answers.clone().filter_map(|at| self.drawn(at, spec));
        let best = rows.min_by_key(|it| {
            let is_typed = |(_, count)| Some(count) == as_pile(&self.script[it.typed]);
            let is_off = !self.rows(it.at).any(is_typed);
            (it.at, is_off, Reverse((it.count, it.typed)))
        });
        let drawn = best.or_else(|| self.undrawn(spec, names));
        // Pauses, and a prompt for each player, put up to three reads between two like prompts.
        let patterns: [&[usize]; 4] = [&[1, 2, 3], &[2, 4], &[3, 6], &[4, 8]];
        let recurs = |at: &usize| patterns.iter().any(|steps| self.recurs(*at, steps));
        let recurring = (drawn.map_or(0, |it| it.typed + 1)..self.len()).find(recurs);
        let countdown = answers
            .filter(|typed| drawn.is_none_or(|it| it.typed == *typed))
            .filter_map(|typed| self.countdown(typed, drawn, spec))
            .filter(|it| recurring.is_none_or(|begin| it.at <= begin + 1))
            .min_by_key(|it| it.at);
        let played = match (recurring, countdown) {
            (Some(at), Some(countdown)) if countdown.is_whole || drawn.is_some() => {
                Some(at.min(countdown.at))
            }
            _ => recurring.or(countdown.map(|it| it.at)),
        };
        let shown = drawn.and_then(|drawn| self.after_questions(drawn, names));
        self.is_played = played.is_some() || (shown.is_some() && !spec.has_moves());
        self.begin = played.or(shown);
        let pile_at = countdown.map(|it| it.typed).or(drawn.map(|it| it.typed));
        self.pile_at = pile_at.filter(|at| Some(*at) < self.begin);
    }

    /// The first row as long as answer `typed`. In the usual symbol it may be off by one.
    fn drawn(&self, typed: usize, spec: &Spec) -> Option<Drawn> {
        let (pile, usual) = (as_pile(&self.script[typed])?, spec.symbol?);
        let is_pile =
            |(symbol, count): &(char, u64)| count.abs_diff(pile) <= u64::from(*symbol == usual);
        let row = |at| Some((at, self.rows(at).filter(is_pile).map(|it| it.1).max()?));
        let (at, count) = (typed + 1..self.len()).find_map(row)?;
        Some(Drawn { typed, at, count })
    }

    /// The reply that opens a game which is drawn. The pile may be drawn as soon as it is known.
    fn after_questions(&self, drawn: Drawn, names: &Names) -> Option<usize> {
        let is_drawn = |at| self.rows(at).any(|(_, count)| count == drawn.count);
        let calls = |at| self.line_with_one_name(at, names);
        let is_game = |at: &usize| is_drawn(*at) || calls(*at).is_some() || !self.waits(*at);
        // Who goes first may have been asked before, and is then said back.
        let said_back = self.line_with_one_name(drawn.at, &Names::any(&self.script[..drawn.typed]));
        let call = calls(drawn.at).or(said_back);
        let is_call = call.is_some_and(|line| line + 1 < self.text(drawn.at).len());
        let may_ask = drawn.at == 1 || (drawn.at == drawn.typed + 1 && !is_call);
        let mut at = drawn.at;
        if may_ask && self.waits(at) {
            at = (at + 1..self.len()).find(is_game).unwrap_or(at + 1);
        }
        (!self.repeats(at)).then_some(at)
    }

    /// A game with no moves that draws nothing shows only in the line that calls on one player.
    fn undrawn(&self, spec: &Spec, names: &Names) -> Option<Drawn> {
        let (last, symbol) = (self.len() - 1, spec.symbol?);
        let has_symbol = |at| self.text(at).iter().any(|text| text.contains(symbol));
        if spec.has_moves() || self.waits(last) || (1..=last).any(has_symbol) {
            return None;
        }
        let at = (2..=last).rfind(|at| self.line_with_one_name(*at, names).is_some())?;
        let mut answers = self.script.iter().take(at).enumerate();
        let (typed, count) = answers.find_map(|(typed, answer)| Some((typed, as_pile(answer)?)))?;
        Some(Drawn { typed, at, count })
    }

    /// The first line of a reply that names one player alone.
    fn line_with_one_name(&self, at: usize, names: &Names) -> Option<usize> {
        let lines = self.lines(at, names);
        lines.iter().position(|line| line.names().count() == 1)
    }

    /// Any game asks for its moves in the same words, and is not stuck while it does.
    fn recurs(&self, at: usize, steps: &[usize]) -> bool {
        let last = at + steps[steps.len() - 1];
        let is_same = |step: &usize| self.prompts[at + step] == self.prompts[at];
        // A refusal that pauses, and its question, take turns for ever.
        let is_as_before = |at: usize| self.text(at) == self.text(at - 2);
        let is_loop =
            steps[0] > 1 && self.waits(self.len() - 1) && (at + 2..self.len()).all(is_as_before);
        let is_stuck = is_loop || (at..last).any(|at| self.repeats(at));
        self.waits(last) && steps.iter().all(is_same) && !is_stuck
    }

    /// One less than answer `typed` is first shown after it, and then less again.
    fn countdown(&self, typed: usize, drawn: Option<Drawn>, spec: &Spec) -> Option<Countdown> {
        let pile = as_pile(&self.script[typed])?;
        let (from, count) = drawn.map_or((0, pile), |drawn| (drawn.at, drawn.count));
        let shows = |replies: Range<usize>, count: u64| self.counts(replies).contains(&count);
        // A bot that begins may take more.
        let is_left = |(_, row): (char, u64)| row < count && spec.rules.allows(count, count - row);
        let has_moved = |at| drawn.is_some() && spec.has_bot() && self.rows(at).any(is_left);
        let next = (from..self.len()).find(|at| shows(*at..at + 1, count - 1) || has_moved(*at))?;
        let less = count.saturating_sub(7).max(4)..count - 1;
        let is_later = |count| shows(next + 1..next + 4, count) && !shows(next..next + 1, count);
        let falls_on = drawn.is_some() || less.into_iter().any(is_later);
        // A pile of the program's own passes the typed number on its way down.
        let is_own = spec.symbol.is_none() && shows(typed + 1..next, count + 1);
        if next <= typed || !falls_on || is_own {
            return None;
        }
        // Where it falls before any move is typed, a bot has begun.
        let is_whole = next > self.script.len() && shows(next - 1..next, count);
        let at = next - usize::from(is_whole);
        Some(Countdown {
            typed,
            at,
            is_whole,
        })
    }

    /// The pile that the game opens with, where it shows one that counts down.
    pub fn shown_pile(&self) -> Option<u64> {
        let begin = self.begin?;
        let next = self.counts(begin + 1..begin + 3);
        let falls = |count: &u64| (MIN_PILE..=LARGE).contains(count) && next.contains(&(count - 1));
        let first = self.counts(begin..begin + 1);
        first.into_iter().filter(falls).max()
    }

    pub(super) fn rows(&self, at: usize) -> impl Iterator<Item = (char, u64)> {
        self.text(at).iter().flat_map(|text| rows(text))
    }

    /// Every number that these replies print or draw.
    fn counts(&self, replies: Range<usize>) -> Vec<u64> {
        let mut counts = Vec::new();
        for at in replies {
            let lines = self.lines(at, Names::NONE);
            counts.extend(lines.iter().flat_map(Line::numbers).map(i64::unsigned_abs));
            counts.extend(self.rows(at).map(|(_, count)| count));
        }
        counts
    }
}
