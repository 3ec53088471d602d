//! A graded class: what is kept from one run of `grade` to the next, and every file that it writes.
//!
//! - `results` holds each student's saved result, and the marks that a person gave.
//! - `report` renders the grades, the page and the feedback from those.
//! - `gradebook` fills in a course system's export.
//! - `sheet` reads and writes CSV as spreadsheets save it, and `files` names what is written.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

pub mod files;
pub mod gradebook;
pub mod report;
pub mod results;
pub mod sheet;
