//! Each exercise's task in words, for an instructor to post.
//!
//! A file for each game has its words, and plays each `example` by the rules. Nothing here may tell
//! how to win.

mod coins;
mod example;
mod nim;
mod pencils;

use check_model::Task;

use crate::exercise::Exercise;
use crate::spec::Spec;

pub fn task(spec: &Spec) -> Task {
    match spec.exercise {
        Exercise::CoinGame => coins::task(),
        Exercise::Nim => nim::task(spec),
        _ => pencils::task(spec),
    }
}
