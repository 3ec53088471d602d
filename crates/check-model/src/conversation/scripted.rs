//! For tests: a program that only replies, and the settings of the property tests.

use anyhow::Result;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Conversation, Exit, Launch, Pace, Reply, State, Timing};

/// A program that prints each of `replies` with a read between them, and then is in `last`.
#[derive(Clone)]
pub struct Scripted {
    pub replies: Vec<Vec<u8>>,
    pub last: State,
}

impl Launch for Scripted {
    fn launch(&self, _: Pace) -> Result<Box<dyn Conversation + '_>> {
        Ok(Box::new(self.clone()))
    }
}

impl Conversation for Scripted {
    fn listen(&mut self, _: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        let waits = self.replies.len() > 1;
        let output = self.replies.first().cloned().unwrap_or_default();
        let state = if waits { State::Waiting } else { self.last };
        Ok(Reply::new(output, state))
    }

    fn type_line(&mut self, _: &[u8]) -> Result<()> {
        self.replies.drain(..self.replies.len().min(1));
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        (self.replies, self.last) = (Vec::new(), State::Ended(Exit::Code(1)));
        Ok(())
    }

    fn timing(&self) -> Timing {
        Timing::Seen
    }
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Bytes rich in all that the transcript format and the decoder treat specially.
pub fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "\n",
        "\n",
        "\n",
        "\r",
        " ",
        "  ",
        "\t",
        ">",
        "> ",
        "a",
        "5",
        "|",
        "é",
        "’",
        "”",
        "\u{a0}",
        "\u{feff}",
        "\"",
        "\\",
        "\0",
        "\x1b",
        "\x1b[31m",
        "\x1b]0;",
        "\x07",
        "@print ",
        "@type",
        "@version 2",
        "@skip",
        "@eof",
        "[..]",
        "```",
        ": >",
        "😀",
    ];
    let piece = prop_oneof![
        9 => proptest::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    proptest::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}
