//! All that decides a result besides the student's work, and so whether a saved one still holds.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::digest;
use crate::assignment::Assignment;
use crate::diff::Mode;
use crate::findings::{Findings, Incomplete, Status};
use crate::transcript::Transcript;
use crate::{judge, program};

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
    pub fn new(assignment: &Assignment, time: Duration, user: Option<&str>) -> Self {
        let (game, commands) = (assignment.game.as_ref(), assignment.commands.as_ref());
        let endings = game.iter().flat_map(|spec| &spec.endings);
        let transcripts = assignment.transcripts.transcripts.iter();
        Self {
            checker: env!("CARGO_PKG_VERSION").into(),
            building: Building {
                exercise: assignment.exercise().map(|it| it.to_string()),
                build: commands.and_then(|it| it.build.clone()),
                run: commands.map(|it| it.run.clone()),
                program: String::new(),
            },
            tools: digest(program::state_of_path() + user.unwrap_or_default()),
            time_limit: time.as_secs_f64(),
            variant: game.map(judge::Spec::variant),
            endings: endings
                .map(|(says, phrase)| (says.key().into(), phrase.clone()))
                .collect(),
            transcripts: transcripts
                .map(|it| digest_of_transcript(&it.name, assignment.mode, &it.transcript))
                .collect(),
        }
    }

    pub fn exercise(&self) -> Option<&str> {
        self.building.exercise.as_deref()
    }

    pub fn program(&self) -> &str {
        &self.building.program
    }

    pub fn has_transcript(&self, name: &str, mode: Mode, transcript: &Transcript) -> bool {
        self.transcripts
            .contains(&digest_of_transcript(name, mode, transcript))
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
            (found.vocabulary.as_deref()).is_none_or(|words| judge::could_fit(phrase, words))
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

fn digest_of_transcript(name: &str, mode: Mode, transcript: &Transcript) -> String {
    digest(format!("{name}\n{mode:?}\n{}", transcript.text()))
}
