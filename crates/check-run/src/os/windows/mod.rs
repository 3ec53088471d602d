//! Windows.
//!
//! A `process` runs in a `job`, which limits and ends all that it starts. Its input and output are
//! `pipes`, and so is the way to its harness. `files` serves the rest of the checker.
#![allow(unsafe_code, reason = "Windows is called directly")]

pub mod files;
mod job;
mod pipes;
mod process;

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use check_util::interrupt;
pub use pipes::Pipes;
pub use process::Process;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

pub const HAS_TERMINAL: bool = false;

/// The installer from python.org puts only `py` on the `PATH`, unless it is asked for more.
pub const PYTHON_NAMES: &[&str] = &["python", "python3", "py"];

/// Only programs that were ported from Unix look at it.
pub const UTF_8: &str = "C.UTF-8";

/// A job does a supervisor's work.
pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}

pub fn watch_for_interrupts() {
    extern "system" fn handle(_event: u32) -> i32 {
        interrupt::flag().store(true, Ordering::Relaxed);
        true.into()
    }
    // SAFETY: the handler is a plain function, which any thread may run.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}
