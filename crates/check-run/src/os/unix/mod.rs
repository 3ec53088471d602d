//! Linux and macOS.
//!
//! A `process` runs on a `terminal`, below a `supervisor` that ends all that it leaves behind. `spawn`
//! starts it, and `pipes` lead to its harness. `files` and `signals` serve the rest of the checker.

pub mod files;
mod pipes;
mod process;
mod signals;
mod spawn;
mod supervisor;
mod terminal;

pub use pipes::Pipes;
pub use process::Process;
pub use signals::watch_for_interrupts;
pub use supervisor::supervise_if_asked;

pub use super::locale::UTF_8;

/// Whether a program's input and output are a terminal, and not pipes.
pub const HAS_TERMINAL: bool = true;

/// What Python 3 is called on the `PATH`.
pub const PYTHON_NAMES: &[&str] = &["python3"];
