//! The findings on one program as `text`, `json`, `junit` or a `gradescope` result. Every format
//! comes from the same [`Findings`], so they cannot disagree.
//!
//! A new format is a file here, a variant of [`Format`], and a line in [`render`]. Each
//! [`Check`](check_model::findings::Check) of the findings has an id, points and a status.
//!
//! This crate is internal to `pencil-check`, and may change in any release.
#![allow(missing_docs, reason = "an internal crate")]

mod gradescope;
mod json;
mod junit;
pub mod text;

use anyhow::Result;
use check_model::findings::Findings;
use clap::ValueEnum;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

/// The text format holds colour codes, which `anstream` drops where they do not belong.
pub fn render(findings: &Findings, format: Format) -> Result<String> {
    Ok(match format {
        Format::Text => text::render(findings),
        Format::Json => format!("{:#}\n", json::render(findings)),
        Format::Junit => junit::render(findings)?,
        Format::Gradescope => format!("{:#}\n", gradescope::render(findings)),
    })
}
