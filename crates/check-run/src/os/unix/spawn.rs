//! How a supervisor starts the program: on the terminal, within limits and, if asked, confined.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Child};

use anyhow::{Context, Result};
use rustix::process::{self as os, Resource, Rlimit};

use crate::os::command::Command;
use crate::os::locale;

/// The largest file that a program or a compiler may write.
const FILE_SIZE: u64 = 128 << 20;

#[allow(unsafe_code)]
pub fn spawn(command: &Command) -> Result<Child> {
    let name = command.words.first().context("no command was given")?;
    let terminal = || io::stdout().as_fd().try_clone_to_owned();
    let mut program = process::Command::new(name);
    program
        .stdin(terminal()?)
        .stdout(terminal()?)
        .stderr(terminal()?);
    if command.sandbox.is_none() && !locale::is_utf_8() {
        program.env("LC_ALL", locale::UTF_8);
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    #[cfg(target_os = "linux")]
    let (path, mut confine) = match command.sandbox.clone() {
        Some(sandbox) => (sandbox.path(), Some(sandbox.prepare(&mut program)?)),
        None => (path, None),
    };
    command.apply_to(&mut program, path);
    let enter = move || {
        os::setsid()?;
        os::ioctl_tiocsctty(rustix::stdio::stdin())?;
        for (resource, most) in [(Resource::Fsize, FILE_SIZE), (Resource::Core, 0)] {
            let (current, maximum) = (Some(most), Some(most));
            // This fails only where the limit is lower already.
            let _ = os::setrlimit(resource, Rlimit { current, maximum });
        }
        #[cfg(target_os = "linux")]
        {
            os::set_parent_process_death_signal(Some(os::Signal::KILL))?;
            confine.take().map_or(Ok(()), |confine| confine())?;
        }
        Ok(())
    };
    // SAFETY: the supervisor has one thread so far, so no lock can be held across the fork.
    unsafe { program.pre_exec(enter) };
    program
        .spawn()
        .map_err(|error| command.cannot_start(&error))
}
