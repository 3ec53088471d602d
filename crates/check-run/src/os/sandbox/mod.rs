//! Containing a student's code, on Linux.
//!
//! A `containment` is the same for a whole class, and makes a sandbox for each `program`.
//! `landlock` shuts off all other files, `seccomp` the sockets and the changing of
//! permissions, and `root` what only root may read.

mod containment;
mod landlock;
mod program;
mod root;
mod seccomp;

pub use containment::Containment;
pub use program::Sandbox;

/// The step that confines a process, between `fork` and `exec`.
type Confine = Box<dyn FnOnce() -> std::io::Result<()> + Send + Sync>;
