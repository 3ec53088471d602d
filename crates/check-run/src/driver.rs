//! Starts a command any number of times.

use std::time::Duration;

use anyhow::Result;
use check_model::conversation::{Conversation, Launch, Pace};
use check_util::log;

use crate::fallback::Fallback;
use crate::logged::Logged;
use crate::os::{Command, Limits};
use crate::run::Run;

pub struct Driver<'a> {
    command: &'a Command,
    limits: Limits,
    fallback: Fallback,
    /// What the log calls each run.
    pub title: &'static str,
}

impl<'a> Driver<'a> {
    pub fn new(command: &'a Command, limits: Limits) -> Self {
        Self {
            command,
            limits,
            fallback: Fallback::new(Fallback::QUIET_TIME, true),
            title: "Run",
        }
    }

    /// For a caller that does not know what output to expect. Where a wait for input cannot be seen,
    /// only a long silence then counts as one.
    pub fn unguided(command: &'a Command, limits: Limits) -> Self {
        Self {
            fallback: Fallback::new(Duration::from_millis(400), false),
            ..Self::new(command, limits)
        }
    }
}

impl Launch for Driver<'_> {
    fn launch(&self, pace: Pace) -> Result<Box<dyn Conversation + '_>> {
        self.launch_command(self.command, pace)
    }
}

impl Driver<'_> {
    /// Starts this command in place of its own.
    pub fn launch_command(
        &self,
        command: &Command,
        pace: Pace,
    ) -> Result<Box<dyn Conversation + '_>> {
        let mut limits = self.limits;
        if pace == Pace::Hurried {
            limits.time /= 10;
        }
        let run = Run::start(command, &self.fallback, limits)?;
        Ok(match log::is_on() {
            true => Box::new(Logged::new(run, self.title, command)),
            false => Box::new(run),
        })
    }
}
