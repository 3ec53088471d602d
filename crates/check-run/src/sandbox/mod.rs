//! Containing a student's code: a private folder and a clean environment on every system.
//!
//! A `containment` is the same for a whole class, and makes a sandbox for each `program`.
//! On Linux, `landlock` shuts off all other files, `seccomp` the sockets and the changing of
//! permissions, and `root` what only root may read.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod root;
#[cfg(target_os = "linux")]
mod seccomp;

mod containment;
mod program;

pub use containment::Containment;
pub use program::Sandbox;

/// The step that confines a process, between `fork` and `exec`.
type Confine = Box<dyn FnOnce() -> std::io::Result<()> + Send + Sync>;
