//! The main class that we add to a student's class.

pub const DRIVER: &str = "PencilCheckCoins";

/// The types in which the driver can pass a number.
pub const NUMBER_TYPES: [&str; 3] = ["int", "Integer", "long"];
