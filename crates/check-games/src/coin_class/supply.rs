//! The class that we add to a student's, from which our copy of that takes its settings and its moves.

pub const SUPPLY: &str = "PencilCheckSupply";

/// Its method that takes the coins and the rounds.
pub const SET: &str = "pencilCheckSettings";

/// The types in which it can pass a number.
pub const NUMBER_TYPES: [&str; 3] = ["int", "Integer", "long"];

pub const TEXT: &str = include_str!("PencilCheckSupply.java");
