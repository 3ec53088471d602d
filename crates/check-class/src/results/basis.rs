//! All that decides a result besides the student's work, and so whether a saved one still holds.

use std::collections::BTreeSet;
use std::time::Duration;

use check_languages::Commands;
use check_model::findings::{Check, Findings, Incomplete, Status};
use check_model::{Rubric, TranscriptText, vocabulary};
use serde::{Deserialize, Serialize};

use super::digest::digest;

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
    /// The digest of each file that every run is given, with its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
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
        let endings = endings.map(|(key, phrase)| (key.into(), phrase.into()));
        let transcripts = definition.transcripts.iter();
        let transcripts = transcripts.map(|it| digest_of_transcript(it.name, it));
        Self {
            checker: checker.into(),
            building: Building {
                exercise: definition.exercise.map(String::from),
                build: commands.and_then(|it| it.build.clone()),
                run: commands.map(|it| it.run.clone()),
                program: String::new(),
                files: (rubric.given_files.iter())
                    .map(|(path, bytes)| {
                        format!(
                            "{} {}",
                            digest(bytes),
                            check_util::files::with_slashes(path)
                        )
                    })
                    .collect(),
            },
            tools: digest(check_languages::state_of_path() + user.unwrap_or_default()),
            time_limit: time.as_secs_f64(),
            variant: definition.variant,
            endings: endings.collect(),
            transcripts: transcripts.collect(),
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

    pub fn has_same_version(&self, other: &Self) -> bool {
        self.checker == other.checker
    }

    pub fn with_program(&self, program: &str) -> Self {
        let mut basis = self.clone();
        basis.building.program = program.into();
        basis
    }

    /// Whether the same checker would come to what was `found` again on the `new` basis.
    pub fn gives_same_result(&self, new: &Self, found: &Findings) -> bool {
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
        let was_skipped = |check: &Check| matches!(check.status, Status::NotRun(_));
        let all_ran = !found.checks.iter().any(was_skipped);
        let mut changed_endings = self.endings.symmetric_difference(&new.endings);
        (self.time_limit, &self.variant) == (new.time_limit, &new.variant)
            && !changed_endings.any(could_fit)
            && (self.transcripts == new.transcripts
                || all_ran && self.transcripts.is_superset(&new.transcripts))
    }
}

fn digest_of_transcript(name: &str, transcript: &TranscriptText) -> String {
    let TranscriptText { settings, text, .. } = transcript;
    digest(format!("{name}\n{settings}\n{text}"))
}
