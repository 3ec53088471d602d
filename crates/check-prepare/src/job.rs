//! What `prepare` is asked to do.

use std::path::Path;
use std::time::Duration;

use check_run::Containment;

pub struct Job<'a> {
    pub handout: &'a Path,
    pub solution: &'a Path,
    pub has_free_prompts: bool,
    pub time: Duration,
    pub containment: Option<&'a Containment>,
    /// It is told of each step.
    pub progress: &'a (dyn Fn(&str) + Sync),
}
