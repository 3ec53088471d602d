//! Puts a ruling into words: what happened, what should have, and what to try. Each sentence
//! says only what the record or the rules hold.

mod faults;
mod questions;
mod traps;

use super::checks::{Check, Spec};
use super::ruling::{Fault, Ruling, Topic};
use super::session::Record;
use super::text::Names;
use crate::findings;
use crate::program::Language;
use crate::sanitize;

/// Completes "The program ..." for a crash that the report has named already.
pub const SAME_CRASH: &str = "crashed in the same way as above";

/// What a bot is called whose name was not found.
pub const THE_BOT: &str = "the bot";

pub struct Wording<'a> {
    pub spec: &'a Spec,
    /// As the program calls the players.
    pub names: [String; 2],
    pub spellings: Names,
    language: Option<Language>,
}

/// An answer or a line, as a sentence quotes it.
fn quoted(text: &str) -> String {
    if text.is_empty() {
        "an empty line".into()
    } else {
        format!("\"{}\"", sanitize::line(text))
    }
}

/// It may start with a player.
fn sentence(text: &str) -> String {
    let text = text.replacen(THE_BOT, "The bot", text.starts_with(THE_BOT).into());
    sanitize::block(text.trim(), 1)
}

impl<'a> Wording<'a> {
    pub fn new(spec: &'a Spec, language: Option<Language>) -> Self {
        Self {
            spec,
            names: spec.names.clone(),
            spellings: Names::default(),
            language,
        }
    }

    pub fn title(&self, check: &Check) -> String {
        let bar = match self.spec.symbol {
            Some('|') | None => "bar".into(),
            Some(symbol) => symbol.to_string(),
        };
        let winner = match self.spec.rules.last_wins() {
            true => "whoever takes the last coin",
            false => "whoever does not take the last coin",
        };
        let title = check.title.replace("{moves}", &self.spec.moves());
        title.replace("{bar}", &bar).replace("{winner}", winner)
    }

    pub fn blocked_by(&self, check: &Check) -> String {
        format!("\"{}\" must pass first", self.title(check))
    }

    /// A fault, charged to `topic`.
    pub fn fault(
        &self,
        topic: Topic,
        fault: Fault,
        ruling: &Ruling,
        record: &Record,
    ) -> findings::Fault {
        let [mut summary, mut expected, mut hint] = self.describe(fault, ruling, record);
        if topic != ruling.topic {
            let as_if_right = "The same game as with the right answer alone.";
            let (cause, game) = match topic {
                Topic::Replay => ("in a later game", "A game like the first."),
                Topic::WrongPile => ("after a wrong or unusual pile", as_if_right),
                Topic::WrongName => ("after a wrong or unusual name", as_if_right),
                _ => ("after a wrong or unusual move", as_if_right),
            };
            summary = format!("{summary} That happens only {cause}.");
            (expected, hint) = (game.into(), self.how_to_mend(topic));
        }
        if topic == ruling.topic || topic == Topic::Replay {
            hint = format!("{hint} {}", self.trap(fault, ruling, record));
        }
        findings::Fault {
            expected: Some(sentence(&expected)),
            hint: Some(sentence(&hint)),
            ..record.log(ruling.at).fault(sentence(&summary))
        }
    }

    /// What happened, for a note.
    pub fn summary(&self, fault: Fault, ruling: &Ruling, record: &Record) -> String {
        let [summary, ..] = self.describe(fault, ruling, record);
        sentence(&summary)
    }
}
