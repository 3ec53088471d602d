//! Finds the prompts in a set of transcripts, for an assignment that leaves their wording free.

use std::collections::HashSet;

use crate::transcript::{Cursor, Item, NamedTranscript, Printed, Then};

/// The printed lines up to the next thing that is not one, each with its number.
pub struct Step {
    pub lines: Vec<(Printed, usize)>,
    pub then: (Then, usize),
}

impl Step {
    /// A prompt with its answer after it counts as an unfinished line.
    pub fn read(from: &mut Cursor) -> Self {
        let mut lines = Vec::new();
        loop {
            match from.read() {
                (Item::Skip, _) => {}
                (Item::Then(then), number) => {
                    return Self {
                        lines,
                        then: (then, number),
                    };
                }
                (Item::Printed(line), number) => {
                    match from.prompts(&line, number).into_iter().next() {
                        Some((prompt, then)) => {
                            lines.push((prompt, number));
                            return Self {
                                lines,
                                then: (then, number),
                            };
                        }
                        None if line.bytes.trim_ascii().is_empty() => {}
                        None => lines.push((line, number)),
                    }
                }
            }
        }
    }
}

/// Gives each transcript the numbers of its lines that are prompts.
pub fn mark(transcripts: &mut [NamedTranscript]) {
    let last_lines = |named: &NamedTranscript| {
        let mut from = named.transcript.start();
        let steps = std::iter::repeat_with(|| Step::read(&mut from));
        let reads = steps
            .take_while(|step| step.then.0 != Then::End)
            .filter(|step| step.then.0.reads());
        Vec::from_iter(reads.map(|mut step| step.lines.pop()))
    };
    let all = Vec::from_iter(transcripts.iter().map(last_lines));
    let text =
        |line: &Option<(Printed, usize)>| line.as_ref().map(|it| it.0.bytes.trim_ascii().to_vec());
    for (named, own) in transcripts.iter_mut().zip(&all) {
        let mut prompts = HashSet::new();
        for (at, last) in own.iter().enumerate() {
            let is_always_there = || {
                all.iter()
                    .filter_map(|run| run.get(at))
                    .all(|it| text(it) == text(last))
            };
            // In a loop or a menu, the same read has other questions.
            let is_prompt = |(line, _): &&(Printed, usize)| {
                let asks = matches!(line.bytes.trim_ascii().last(), Some(b'?' | b':'));
                !line.bytes.ends_with(b"\n") || asks || is_always_there()
            };
            prompts.extend(last.iter().filter(is_prompt).map(|it| it.1));
        }
        named.free_prompts = Some(prompts);
    }
}
