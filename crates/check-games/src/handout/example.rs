//! An example game for a handout.

use check_transcripts::transcript::{self, Then};

/// A conversation, as it is being made up.
#[derive(Default)]
pub struct ExampleGame {
    steps: Vec<(Vec<u8>, Then)>,
    printed: String,
}

impl ExampleGame {
    pub fn print(&mut self, line: impl std::fmt::Display) {
        self.printed += &format!("{line}\n");
    }

    pub fn answer(&mut self, answer: impl ToString) {
        let printed = std::mem::take(&mut self.printed);
        self.steps
            .push((printed.into(), Then::Type(answer.to_string().into())));
    }

    pub fn ask(&mut self, question: impl std::fmt::Display, answer: impl ToString) {
        self.print(question);
        self.answer(answer);
    }

    pub fn transcript(mut self) -> String {
        self.steps.push((self.printed.into(), Then::End));
        transcript::write(&self.steps)
    }
}
