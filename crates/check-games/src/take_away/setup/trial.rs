//! One experiment: some answers, and then a move of 1 over and over.

use std::ops::RangeBounds;

use anyhow::Result;

use super::Offers;
use crate::runner::Runner;
use crate::session::{Record, ReplyLines, Session};
use crate::spec::Spec;
use crate::text::{Line, Names, prompt_shape};

pub const MOVE: &str = "1";

/// Enough for a game with a pause at every move.
const MAX_MOVES: usize = 60;

/// A game against a bot may print the same in each of a few rounds.
const MAX_REPEATS: usize = 5;

/// A smaller number may be printed for any reason.
pub const MIN_PILE: u64 = 5;

pub fn as_pile(answer: &str) -> Option<u64> {
    answer.parse().ok().filter(|pile| *pile >= MIN_PILE)
}

#[derive(Clone)]
pub struct Trial {
    pub script: Vec<String>,
    pub record: Record,
    /// A last line that different questions share, such as "Input:", and that so tells nothing.
    sign: Option<String>,
    /// The shape of each reply's prompt.
    pub prompts: Vec<String>,
    /// The reply that opens the game.
    pub begin: Option<usize>,
    /// Whether moves were seen to be made. If not, only a pile was drawn.
    pub is_played: bool,
    /// The answer that the pile was seen to follow.
    pub pile_at: Option<usize>,
}

fn play(script: &[String], session: &mut Session) -> Option<()> {
    let mut repeats = 0;
    for answer in script.iter().map(String::as_str).chain([MOVE; MAX_MOVES]) {
        let before = session.reply().lines.clone();
        let is_same = session.say(answer)?.lines == before;
        repeats = if is_same { repeats + 1 } else { 0 };
        if repeats > MAX_REPEATS && session.at() > script.len() + 1 {
            break;
        }
    }
    Some(())
}

impl Trial {
    pub fn run(script: &[String], spec: &Spec, names: &Names, runner: &mut Runner) -> Result<Self> {
        let (_, record) = runner.run(|session| play(script, session))?;
        let read = |sign: Option<&String>| {
            let mut trial = Self {
                script: script.to_vec(),
                sign: sign.cloned(),
                record: record.clone(),
                prompts: Vec::new(),
                begin: None,
                is_played: false,
                pile_at: None,
            };
            let prompt = |at| prompt_shape(&trial.lines(at, names)).to_owned();
            trial.prompts = (0..trial.len()).map(prompt).collect();
            trial.find_begin(spec, names);
            trial
        };
        let waiting = record.replies.iter().filter(|reply| reply.waits());
        let ends: Vec<Option<&String>> = waiting.map(|reply| reply.lines.last()).collect();
        let plain = read(None);
        // With no pile, what looks like the first turn may be one more question.
        let questions = script.len() + usize::from(plain.pile_at.is_none());
        for (at, end) in ends.iter().enumerate().take(questions) {
            let times = ends.iter().filter(|other| *other == end).count();
            if times > 2 && !ends[..at].contains(end) {
                let trial = read(*end);
                let is_early = trial.begin.is_none_or(|begin| at < begin.min(script.len()));
                let ends_a_question = is_early && !trial.prompts[at].is_empty();
                // One that ends every reply is a sign, even where nothing else is printed.
                if ends_a_question || times == ends.len() {
                    return Ok(trial);
                }
            }
        }
        Ok(plain)
    }

    /// The answers before the game.
    pub fn opening(&self) -> Vec<String> {
        self.record.answers[..self.begin.unwrap_or_default()].to_vec()
    }

    pub fn opening_with(&self, at: usize, answer: &str) -> Vec<String> {
        let mut script = self.opening();
        script[at] = answer.into();
        script
    }

    /// The answers up to question `at`, and `answer` to that.
    pub fn script_until(&self, at: usize, answer: &str) -> Vec<String> {
        [&self.record.answers[..at], &[answer.into()]].concat()
    }

    pub fn len(&self) -> usize {
        self.record.replies.len()
    }

    fn reply(&self, at: usize) -> Option<&ReplyLines> {
        self.record.replies.get(at)
    }

    pub fn text(&self, at: usize) -> &[String] {
        self.reply(at).map_or(&[], |reply| &reply.lines)
    }

    /// The last line of a reply, but for the sign.
    pub fn question(&self, at: usize) -> Option<&String> {
        self.text(at)
            .iter()
            .rfind(|it| Some(*it) != self.sign.as_ref())
    }

    pub fn offers(&self, at: usize) -> Offers {
        Offers::of(self.text(at))
    }

    pub fn lines(&self, at: usize, names: &Names) -> Vec<Line> {
        self.parse(self.text(at), names)
    }

    /// Any reply of this program, without its sign.
    pub fn parse(&self, texts: &[String], names: &Names) -> Vec<Line> {
        let mut lines = Line::all(texts, names);
        lines.retain(|line| self.sign.as_ref() != Some(&line.text));
        lines
    }

    pub fn waits(&self, at: usize) -> bool {
        self.reply(at).is_some_and(ReplyLines::waits)
    }

    pub fn fails(&self, at: usize) -> bool {
        self.reply(at).is_some_and(|reply| reply.failure.is_some())
    }

    /// Whether reply `at` asks for something, and is no refusal.
    pub fn goes_on(&self, at: usize) -> bool {
        self.waits(at) && !self.repeats(at)
    }

    /// Whether reply `at` comes again, as a refusal does. It may quote the answer.
    pub fn repeats(&self, at: usize) -> bool {
        let unquoted = |at: usize| match self.record.answer_before(at) {
            Some("") | None => self.text(at).concat(),
            Some(answer) => self.text(at).concat().replace(answer, MOVE),
        };
        let is_same = |one, two| self.text(one) == self.text(two) || unquoted(one) == unquoted(two);
        // A move that is refused once is refused for ever, if not always in the same words.
        let last = self.len() - 1;
        let stuck = (0..last)
            .find(|at| self.text(*at) == self.text(last))
            .unwrap_or(last)..=last;
        let is_stuck = self.waits(last) && stuck.clone().any(|at| at < last && is_same(at, at + 1));
        let recurs = |at: usize| at == last || stuck.clone().any(|it| it != at && is_same(at, it));
        let is_at_once = at <= self.script.len() && is_same(at, at + 1);
        self.waits(at + 1) && (is_at_once || (is_stuck && recurs(at) && recurs(at + 1)))
    }

    /// Whether one of these replies holds one of these names.
    pub fn mentions(&self, replies: impl RangeBounds<usize>, names: &Names) -> bool {
        let mut replies = (0..self.len()).filter(|at| replies.contains(at));
        replies.any(|at| self.lines(at, names).iter().any(Line::has_name))
    }
}
