//! The one rule for pauses: a read whose answer changes nothing is a pause.
//!
//! A pause takes the answer that was meant for the next prompt, so at first it looks like a fault.
//! Each read just before a fault is therefore tried with other answers. If all lead to the same
//! reply, the judge presses Enter there from then on, and plays the games again.
//!
//! Straight after a refusal, such a read may also be a program that asks again and drops the
//! answer. That is a fault, and only the prompt tells the two apart.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter::{repeat, zip};

use anyhow::Result;

use super::plan::Place;
use super::play::Game;
use super::read::Reader;
use super::setup::{Offers, Pause, Setup};
use crate::runner::Runner;
use crate::session::{Record, ReplyLines};
use crate::text::{Line, PHRASES, Token, prompt};
use crate::topic::Topic;

/// How many reads before a fault may be its cause.
const REACH: usize = 2;

/// How many games are played to meet a prompt that comes by chance.
const ATTEMPTS: usize = 3;

/// A program whose prompts keep changing would have no end of them.
const MAX_PROMPTS: usize = 12;

/// It tries each prompt once.
#[derive(Default)]
pub struct PauseFinder {
    tried: HashSet<String>,
}

impl PauseFinder {
    /// A pause that `reader` does not know, and that may have led to a fault in `games`.
    pub fn find(
        &mut self,
        games: &[Game],
        reader: &Reader,
        runner: &mut Runner,
    ) -> Result<Option<Pause>> {
        // The prompt that opens a game, and comes again at once, asks for a move. If the wrong
        // player began, it may be the pause for a bot.
        let opening = reader.pause_key(&reader.opening);
        let next = reader.setup.lines(reader.setup.roles.len() + 1);
        if reader.pause_key(&next) == opening
            && games.iter().all(|game| game.fault(Topic::First).is_none())
        {
            self.tried.insert(opening);
        }
        for game in games {
            let faults = game.faults();
            let reads = faults.flat_map(|it| zip(it.at.saturating_sub(REACH)..=it.at, repeat(it)));
            for (at, fault) in reads {
                let is_over = matches!(fault.topic, Topic::End | Topic::Winner);
                let read = Read {
                    game,
                    at,
                    reader,
                    is_over,
                };
                if runner.is_hurried() || self.tried.len() == MAX_PROMPTS {
                    return Ok(None);
                } else if read.may_be_pause()
                    && self.tried.insert(read.key(read.reply()))
                    && let Some(pause) = read.as_pause(games, runner)?
                {
                    return Ok(Some(pause));
                }
            }
        }
        Ok(None)
    }
}

/// The read that follows reply `at` of a game.
struct Read<'a> {
    game: &'a Game,
    at: usize,
    reader: &'a Reader<'a>,
    /// Whether the fault that follows it comes after the last move.
    is_over: bool,
}

impl Read<'_> {
    fn reply(&self) -> &ReplyLines {
        &self.game.record.replies[self.at]
    }

    fn lines(&self, reply: &ReplyLines) -> Vec<Line> {
        self.reader.setup.parse(&reply.lines)
    }

    fn key(&self, reply: &ReplyLines) -> String {
        self.reader.pause_key(&self.lines(reply))
    }

    /// Whether a reply to this read shows that the game has gone on. A bot may play it to its end,
    /// or to the same pause again.
    fn leads_on(&self, next: &ReplyLines) -> bool {
        let (reader, has_bot) = (self.reader, self.reader.spec.has_bot());
        let is_of_a_turn = |line: &Line| line.has_name() || reader.drawing.is_in(line);
        let shows_turn = self.lines(next).iter().any(is_of_a_turn);
        let has_moved = has_bot && shows_turn && next.lines != self.reply().lines;
        match next.waits() {
            true => has_moved || self.key(next) != self.key(self.reply()),
            false => has_moved && next.failure.is_none() && !self.is_over,
        }
    }

    /// All that can be told with no further run.
    fn may_be_pause(&self) -> bool {
        let next = self.game.record.replies.get(self.at + 1);
        let is_question = match self.game.last_question {
            Some(last) => self.at <= last,
            None => !self.reader.setup.roles.is_empty(),
        };
        self.reply().waits()
            && !(is_question && self.refusal().is_none())
            && !self.reader.is_known_prompt(&self.lines(self.reply()))
            && next.is_none_or(|next| self.leads_on(next))
    }

    /// Where the answer before it was refused, if it was.
    fn refusal(&self) -> Option<Place> {
        let (_, (place, _)) = self.game.probes.iter().find(|(at, _)| *at == self.at)?;
        Some(*place)
    }

    fn as_pause(&self, games: &[Game], runner: &mut Runner) -> Result<Option<Pause>> {
        let is_sure = match self.refusal() {
            Some(_) => self.is_pause_by_its_prompt(),
            None => Some(true),
        };
        let pause = |is_sure| Pause {
            lines: self.reply().lines.clone(),
            is_sure,
        };
        if is_sure == Some(false) {
            return Ok(None);
        }
        let mut first: Option<ReplyLines> = None;
        for answer in self.answers_to_try() {
            let Some(next) = self.reply_to(&answer, games, runner)? else {
                // A question after the winner only seems to come by chance, as the game's length does.
                let lines = self.lines(self.reply());
                let has_ended = lines.iter().any(|line| self.reader.declares_winner(line));
                return Ok((!has_ended).then(|| pause(false)));
            };
            // A bot's move or a remark may be random, but no line of a game is a refusal.
            let is_routine = |it: &ReplyLines| self.reader.is_routine(&self.lines(it));
            let first = first.get_or_insert_with(|| next.clone());
            if !self.leads_on(&next)
                || (first.lines != next.lines && !(is_routine(first) && is_routine(&next)))
            {
                return Ok(None);
            }
        }
        Ok(Some(pause(is_sure.is_some())))
    }

    /// For a read after a refusal. There is no answer where it cannot be told.
    fn is_pause_by_its_prompt(&self) -> Option<bool> {
        let lines = self.lines(self.reply());
        let Some(line) = prompt(&lines).filter(|line| !self.reader.asks_for_a_move(line)) else {
            return Some(false);
        };
        let follows_a_reason = lines.iter().filter(|it| it.has_words()).count() > 1;
        let is_answer = |token: &Token| matches!(token, Token::Number(_) | Token::Name(_));
        let lists_answers = line.tokens.iter().any(is_answer);
        let says_again = lists_answers || PHRASES.again.found_in(line);
        let is_own_prompt = follows_a_reason && !self.reply().ends_its_line;
        let is_only_a_reason = !follows_a_reason && self.reply().ends_its_line;
        if PHRASES.pause.found_in(line)
            || (is_own_prompt && !says_again && !line.text.ends_with([':', '?']))
        {
            Some(true)
        } else if is_only_a_reason || (says_again && line.text.ends_with(':')) {
            (!PHRASES.enter_key.found_in(line)).then_some(false)
        } else {
            None
        }
    }

    /// An empty line, and each answer that would be right if the read were meant.
    fn answers_to_try(&self) -> Vec<String> {
        let setup = &self.reader.setup;
        let right = match self.refusal() {
            Some(Place::Pile) => setup.pile.to_string(),
            Some(Place::First) => setup.first_answers[0].clone(),
            _ => "1".into(),
        };
        let mut answers = vec![String::new(), right];
        // An empty line and a move both decline another game.
        if self.reader.spec.has(Topic::Replay) && self.game.end.is_some_and(|end| end <= self.at) {
            answers.extend(Offers::of(&self.reply().lines).listed().into_iter().take(2));
            answers.push("yes".into());
        }
        answers
    }

    /// Plays one of `games` again up to this prompt, and types `answer`. There is no reply if the
    /// prompt does not come again.
    fn reply_to(
        &self,
        answer: &str,
        games: &[Game],
        runner: &mut Runner,
    ) -> Result<Option<ReplyLines>> {
        let key = self.key(self.reply());
        // A pause before the game may have the same words.
        let from = self.at.min(self.reader.setup.roles.len());
        let is_here = |reply: &ReplyLines| reply.waits() && self.key(reply) == key;
        let times = |record: &Record| {
            let replies = record.replies.iter().skip(from);
            replies.filter(|it| is_here(it)).count()
        };
        // On a large pile, the game goes on after it.
        let Setup { trial, pile, .. } = &self.reader.setup;
        let played = games.iter().map(|game| (&game.record, game.plan.pile));
        let mut records = Vec::from_iter(played.chain([(&trial.record, *pile)]));
        records.retain(|(record, _)| times(record) > 0);
        records.sort_by_cached_key(|(record, pile)| Reverse((times(record), *pile)));
        for (record, _) in records.into_iter().cycle().take(ATTEMPTS) {
            let (next, _) = runner.run(|session| {
                let mut answers = record.answers.iter();
                while session.at() < from || !is_here(session.reply()) {
                    session.say(answers.next()?)?;
                }
                session.say(answer).cloned()
            })?;
            if next.is_some() {
                return Ok(next);
            }
        }
        Ok(None)
    }
}
