//! Tests of the built games, driven from outside. They are one test program, so
//! that the games are built once.

mod support;

mod coin_game;
mod docs;
mod fixtures;
mod flags;
mod functions;
mod hints;
mod input;
mod last_pencil;
mod nim;
mod odds;
mod output;
mod refusals;
#[cfg(unix)]
mod terminal;
