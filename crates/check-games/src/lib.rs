//! The seven built-in exercises. No other crate of the checker knows a pencil or a coin.
//!
//! The [`Judge`] plays real games against a program. It chooses the answers, so it knows what must
//! be true, and learns from that how the program says each fact. Its steps are kept apart:
//!
//! ```text
//! replies -> read -> events -> referee -> ruling -> wording -> score
//! ```
//!
//! - `exercise` names the exercises, and `handout` words their tasks.
//! - `spec` holds one exercise's rules, which a `variant` may change.
//! - `checks` has each exercise's table of checks. A check covers a `topic`.
//! - `runner` runs games in parallel, each in a `session`. `text` cuts a line into its shape.
//! - `take_away` plays and referees Last Pencil and Nim, and `simple` stage 1.
//! - `nim_functions` calls the two functions of the Nim lab. It is a checker of its own.
//! - `coin_judge` plays and referees the `coin_game`, and `coin_class` makes a program of a Java class.
//! - `ruling` lists what a referee can find, `wording` puts that into sentences, and `score` adds
//!   it up. `judge` joins all this.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod checks;
mod coin_class;
mod coin_game;
mod coin_judge;
mod exercise;
mod handout;
mod judge;
mod nim_functions;
mod ruling;
mod runner;
mod score;
mod session;
mod simple;
mod spec;
mod take_away;
#[cfg(test)]
mod tests;
mod text;
mod topic;
mod variant;
mod wording;

pub use exercise::Exercise;
pub use judge::{Judge, adapter};
pub use nim_functions::NimFunctions;
pub use spec::Spec;
pub use take_away::attempted_stage;
pub use text::Says;
