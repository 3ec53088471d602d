//! All that differs between Linux, macOS and Windows. No other part of the checker asks which it is on.
//!
//! - `unix` and `windows` have the same few types and functions, which are listed below.
//! - `command` is what they are to run, in a `locale`.
//! - `tree` reports what a program's threads are doing.
//! - Only Linux has a `sandbox`. Elsewhere `no_sandbox` stands in for it.

mod command;
#[cfg(unix)]
mod locale;
#[cfg(not(target_os = "linux"))]
mod no_sandbox;
#[cfg(target_os = "linux")]
mod sandbox;
mod tree;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use command::{Command, Limits};
#[cfg(not(target_os = "linux"))]
pub use no_sandbox::{Containment, Sandbox};
#[cfg(target_os = "linux")]
pub use sandbox::{Containment, Sandbox};
pub(crate) use system::files::make_private;
pub use system::files::{
    free_space, is_held_open, is_trouble, link, lock_folder, make_executable, storable_path,
    stub_command,
};
pub use system::{HAS_TERMINAL, PYTHON_NAMES, UTF_8, supervise_if_asked, watch_for_interrupts};
pub(crate) use system::{Pipes, Process};
pub use tree::shows_waits;
pub(crate) use tree::{Thread, ThreadState, Tree};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;
