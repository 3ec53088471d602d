//! The Markdown pages, kept true. `docs/contributing.md` lists the conventions.

mod examples;
mod links;
mod page;
mod quotes;
mod stages;
