//! The built `pencil-check`, run as an instructor runs it.
//!
//! Tests that need more than Rust and a shell are ignored: run them with `--include-ignored`.
//! They lean on Linux. `packaging/same_results.py` tries the checker on every system.
#![cfg(target_os = "linux")]

mod calls;
mod chance;
mod children;
mod coin_class;
mod conditions;
mod fallback;
mod formats;
mod games;
mod guides;
mod handouts;
mod hidden_tests;
mod judge;
mod keyboard;
mod languages;
mod limits;
mod loading;
mod nim_functions;
mod prepare;
mod projects;
mod record;
mod report;
mod stages;
mod support;
mod tasks;
mod toolchains;
mod transcripts;
mod waiting;
mod watch;
