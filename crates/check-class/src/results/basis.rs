//! All that decides a result besides the student's work, and so whether a saved one still holds.

use std::collections::BTreeSet;
use std::time::Duration;

use check_languages::Commands;
use check_model::findings::{Findings, Incomplete, Status};
use check_model::{Rubric, TranscriptText, vocabulary};
use serde::{Deserialize, Serialize};

use super::digest;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Basis {
    /// The version of `pencil-check`.
    checker: String,
    building: Building,
    /// The digest of the folders that tools are found in, which changes when one is installed.
    tools: String,
    time_limit: f64,
    variant: Option<String>,
    /// Each with its key.
    endings: BTreeSet<(String, String)>,
    /// The digest of each, with its name and how it is compared.
    transcripts: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Building {
    exercise: Option<String>,
    build: Option<String>,
    run: Option<String>,
    /// As the sheet of marks names it.
    program: String,
}

impl Basis {
    /// `checker` is the version of `pencil-check`, and `user` runs the programs.
    pub fn new(
        checker: &str,
        rubric: &Rubric,
        commands: Option<&Commands>,
        time: Duration,
        user: Option<&str>,
    ) -> Self {
        let definition = rubric.definition();
        let endings = definition.endings.into_iter();
        Self {
            checker: checker.into(),
            building: Building {
                exercise: definition.exercise.map(String::from),
                build: commands.and_then(|it| it.build.clone()),
                run: commands.map(|it| it.run.clone()),
                program: String::new(),
            },
            tools: digest(check_languages::state_of_path() + user.unwrap_or_default()),
            time_limit: time.as_secs_f64(),
            variant: definition.variant,
            endings: endings
                .map(|(key, phrase)| (key.into(), phrase.into()))
                .collect(),
            transcripts: (definition.transcripts.iter())
                .map(|it| digest_of_transcript(it.name, it))
                .collect(),
        }
    }

    pub fn exercise(&self) -> Option<&str> {
        self.building.exercise.as_deref()
    }

    pub fn program(&self) -> &str {
        &self.building.program
    }

    /// Whether it had this transcript, under this `name`.
    pub fn has_transcript(&self, name: &str, transcript: &TranscriptText) -> bool {
        self.transcripts
            .contains(&digest_of_transcript(name, transcript))
    }

    pub fn transcript_count(&self) -> usize {
        self.transcripts.len()
    }

    pub fn has_the_checker_of(&self, other: &Self) -> bool {
        self.checker == other.checker
    }

    pub fn with_program(&self, program: &str) -> Self {
        let mut basis = self.clone();
        basis.building.program = program.into();
        basis
    }

    /// Whether what was `found` on this basis would be found on the `new` one too, by one checker.
    pub fn gives_the_same(&self, new: &Self, found: &Findings) -> bool {
        self.building == new.building
            && match &found.incomplete {
                Some(Incomplete::BuildFailed(_)) => self.tools == new.tools,
                // The machine may have been mended in a way that nothing here shows.
                Some(Incomplete::CouldNotCheck(_)) => false,
                None => self.runs_alike(new, found),
            }
    }

    fn runs_alike(&self, new: &Self, found: &Findings) -> bool {
        let could_fit = |(_, phrase): &(String, String)| {
            (found.vocabulary.as_deref()).is_none_or(|words| vocabulary::could_fit(phrase, words))
        };
        // A transcript that is gone may have kept others from being run.
        let all_ran = !found
            .checks
            .iter()
            .any(|it| matches!(it.status, Status::NotRun(_)));
        (self.time_limit, &self.variant) == (new.time_limit, &new.variant)
            && !self
                .endings
                .symmetric_difference(&new.endings)
                .any(could_fit)
            && (self.transcripts == new.transcripts
                || all_ran && self.transcripts.is_superset(&new.transcripts))
    }
}

fn digest_of_transcript(name: &str, transcript: &TranscriptText) -> String {
    digest(format!(
        "{name}\n{}\n{}",
        transcript.settings, transcript.text
    ))
}
