//! The `pencil-check` command.

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    pencil_check::run()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("pencil-check needs a Unix terminal. On Windows, run it inside WSL.");
    ExitCode::from(2)
}
