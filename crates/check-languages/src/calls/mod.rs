//! Prepares a program to have its functions called.
//!
//! Few students guard their main program, so a harness cannot simply import a file. Each language
//! splits its source into `statement`s, with the `names` in each, and `loading` decides which of
//! them run.

pub mod loading;
pub mod names;
pub mod statement;
