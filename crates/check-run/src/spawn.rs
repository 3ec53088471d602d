//! How a supervisor starts the program: on the terminal, within limits and, if asked, confined.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Child};

use anyhow::{Result, anyhow, bail};
use rustix::process::{self as os, Resource, Rlimit};

use crate::command::Command;
use crate::locale;

/// The largest file that a program or a compiler may write.
const FILE_SIZE: u64 = 128 << 20;

#[allow(unsafe_code)]
pub fn spawn(command: &Command) -> Result<Child> {
    let Some((name, arguments)) = command.words.split_first() else {
        bail!("no command was given");
    };
    let terminal = || io::stdout().as_fd().try_clone_to_owned();
    let mut program = process::Command::new(name);
    program
        .args(arguments)
        .stdin(terminal()?)
        .stdout(terminal()?)
        .stderr(terminal()?);
    if let Some(folder) = &command.folder {
        program.current_dir(folder);
    }
    let mut path = std::env::var_os("PATH").unwrap_or_default();
    if let Some(sandbox) = &command.sandbox {
        program.env_clear().envs(sandbox.environment());
        path = sandbox.path();
    } else if !locale::is_utf_8() {
        program.env("LC_ALL", locale::UTF_8);
    }
    if let Some(first) = &command.first_on_path {
        program.env("PATH", [first.as_os_str(), &path].join(":".as_ref()));
    }
    program.envs(command.environment.iter().cloned());
    program.env("TERM", "dumb");
    let sandbox = command.sandbox.clone();
    let mut confine = sandbox.map(|it| it.prepare(&mut program)).transpose()?;
    let enter = move || {
        os::setsid()?;
        os::ioctl_tiocsctty(rustix::stdio::stdin())?;
        for (resource, most) in [(Resource::Fsize, FILE_SIZE), (Resource::Core, 0)] {
            let (current, maximum) = (Some(most), Some(most));
            // This fails only where the limit is lower already.
            let _ = os::setrlimit(resource, Rlimit { current, maximum });
        }
        #[cfg(target_os = "linux")]
        os::set_parent_process_death_signal(Some(os::Signal::KILL))?;
        confine.take().map_or(Ok(()), |confine| confine())
    };
    // SAFETY: the supervisor has one thread so far, so no lock can be held across the fork.
    unsafe { program.pre_exec(enter) };
    program.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("there is no program called {}", name.display()),
        _ => anyhow!("could not start {}: {error}", name.display()),
    })
}
