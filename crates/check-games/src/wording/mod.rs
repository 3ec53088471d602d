//! Puts a ruling into words: what happened, what should have, and what to try. Each sentence
//! says only what the record or the rules hold.

mod faults;
mod questions;
mod traps;

use check_model::SourceFacts;
use check_model::findings::Fault;
use check_util::sanitize;

use crate::checks::CheckRow;
use crate::ruling::{FaultKind, Ruling};
use crate::session::Record;
use crate::spec::Spec;
use crate::text::Names;
use crate::topic::Topic;

/// Completes "The program ..." for a crash that the report has named already.
pub const SAME_CRASH: &str = "crashed in the same way as above";

/// What a bot is called whose name was not found.
pub const THE_BOT: &str = "the bot";

pub struct Wording<'a> {
    pub spec: &'a Spec,
    /// As the program calls the players.
    pub names: [String; 2],
    pub spellings: Names,
    source: &'a dyn SourceFacts,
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
    pub fn new(spec: &'a Spec, source: &'a dyn SourceFacts) -> Self {
        Self {
            spec,
            names: spec.names.clone(),
            spellings: Names::default(),
            source,
        }
    }

    pub fn blocked_by(&self, check: &CheckRow) -> String {
        format!("\"{}\" must pass first", self.spec.title(check))
    }

    /// A fault, charged to `topic`.
    pub fn fault(&self, topic: Topic, fault: FaultKind, ruling: &Ruling, record: &Record) -> Fault {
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
        let traps = traps::that_explain(fault, topic, ruling, record);
        hint = format!("{hint} {}", traps::hint(&traps, self.source));
        Fault {
            expected: Some(sentence(&expected)),
            hint: Some(sentence(&hint)),
            ..record.log(ruling.at).fault(sentence(&summary))
        }
    }

    /// What happened, for a note.
    pub fn summary(&self, fault: FaultKind, ruling: &Ruling, record: &Record) -> String {
        let [summary, ..] = self.describe(fault, ruling, record);
        sentence(&summary)
    }
}
