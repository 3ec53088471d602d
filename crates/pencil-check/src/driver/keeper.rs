//! The keeper: a second `pencil-check` process between the checker and one run of a program.
//!
//! It adopts whatever the program orphans, so parallel runs keep their processes apart. It
//! ends them all when the program ends or when its socket to the checker closes, which
//! also happens if the checker is killed.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, ExitCode};
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::sandbox::Sandbox;
use super::{Command, tree};
use crate::conversation::Exit;

/// The first argument of a keeper. The sandbox, as JSON, and the command follow.
const ASK: &str = "--keep-one-run";

/// The largest file that a program or a compiler may write.
const FILE_SIZE: u64 = 128 << 20;

/// The program's exit code or signal, or why it could not start.
type Message = Result<(Option<i32>, Option<i32>), String>;

/// The checker's end.
pub struct Keeper {
    process: Child,
    /// Readable once the program and all that it started have ended.
    pub socket: UnixStream,
}

impl Keeper {
    pub fn start(command: &Command, terminal: &OwnedFd) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut keeper = process::Command::new(env::current_exe()?);
        keeper
            .arg(ASK)
            .arg(serde_json::to_string(&command.sandbox)?)
            .args(&command.words);
        if let Some(folder) = &command.folder {
            keeper.current_dir(folder);
        }
        if let Some(sandbox) = &command.sandbox {
            keeper.env_clear().envs(sandbox.environment());
        }
        keeper
            .envs(command.environment.iter().cloned())
            .env("TERM", "dumb")
            .process_group(0);
        keeper
            .stdin(OwnedFd::from(theirs))
            .stdout(terminal.try_clone()?);
        Ok(Self {
            process: keeper.spawn().context("could not start a process")?,
            socket,
        })
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// How the program ended. Call it once the socket is readable.
    pub fn exit(&mut self) -> Result<Exit> {
        let mut message = serde_json::Deserializer::from_reader(io::BufReader::new(&self.socket));
        let message: Message = serde::Deserialize::deserialize(&mut message)
            .map_err(|_| anyhow!("the process that watched the program was killed"))?;
        match message.map_err(|reason| anyhow!(reason))? {
            (_, Some(signal)) => Ok(Exit::Signal(signal)),
            (code, None) => Ok(Exit::Code(code.unwrap_or(1))),
        }
    }

    /// Tells the keeper to end the program.
    pub fn dismiss(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Write);
    }

    pub fn has_left(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.process.wait();
    }
}

/// Acts as a keeper, if this process was started as one.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != ASK {
        return None;
    }
    let sandbox = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    let message: Message =
        keep(sandbox, &arguments.collect::<Vec<_>>()).map_err(|e| format!("{e:#}"));
    let _ = socket.write_all(&serde_json::to_vec(&message).ok()?);
    Some(ExitCode::SUCCESS)
}

fn keep(sandbox: Option<Sandbox>, words: &[OsString]) -> Result<(Option<i32>, Option<i32>)> {
    #[cfg(target_os = "linux")]
    let _ = os::set_child_subreaper(Some(os::getpid()));
    let program = Pid::from_child(&spawn(sandbox, words)?);
    thread::spawn(move || {
        let _ = io::stdin().read_to_end(&mut Vec::new());
        let _ = os::kill_process_group(program, Signal::STOP);
        kill_descendants();
        let _ = os::kill_process_group(program, Signal::KILL);
    });
    let status = loop {
        match rustix::io::retry_on_intr(|| os::wait(WaitOptions::empty()))? {
            Some((pid, status)) if pid == program => break status,
            _ => {}
        }
    };
    let _ = os::kill_process_group(program, Signal::KILL);
    // Each child that dies hands us its own children, until there are none.
    while let Ok(reaped) = os::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            kill_descendants();
            thread::yield_now();
        }
    }
    Ok((status.exit_status(), status.terminating_signal()))
}

fn kill_descendants() {
    for pid in tree::descendants(process::id()) {
        if let Some(pid) = Pid::from_raw(pid as i32) {
            let _ = os::kill_process(pid, Signal::KILL);
        }
    }
}

#[allow(unsafe_code)]
fn spawn(sandbox: Option<Sandbox>, words: &[OsString]) -> Result<Child> {
    let (name, arguments) = words.split_first().context("no command was given")?;
    let terminal = || io::stdout().as_fd().try_clone_to_owned();
    let mut program = process::Command::new(name);
    program
        .args(arguments)
        .stdin(terminal()?)
        .stdout(terminal()?)
        .stderr(terminal()?);
    let mut confine = sandbox
        .map(|sandbox| sandbox.prepare(&mut program))
        .transpose()?;
    let enter = move || {
        os::setsid()?;
        os::ioctl_tiocsctty(rustix::stdio::stdin())?;
        for (resource, most) in [(Resource::Fsize, FILE_SIZE), (Resource::Core, 0)] {
            // This fails only where the limit is lower already.
            let _ = os::setrlimit(
                resource,
                Rlimit {
                    current: Some(most),
                    maximum: Some(most),
                },
            );
        }
        #[cfg(target_os = "linux")]
        os::set_parent_process_death_signal(Some(Signal::KILL))?;
        confine.take().map_or(Ok(()), |confine| confine())
    };
    // SAFETY: the keeper has one thread so far, so no lock can be held across the fork.
    unsafe { program.pre_exec(enter) };
    program.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("there is no program called {}", name.display()),
        _ => anyhow!("could not start {}: {error}", name.display()),
    })
}
