//! The supervisor: a second `pencil-check` process between the checker and one run of a program.
//!
//! It adopts whatever the program orphans, so parallel runs keep their processes apart. It
//! ends them all when the program ends or when its socket to the checker closes, which
//! also happens if the checker is killed.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, ExitCode};
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use check_model::conversation::{self, Exit};
use rustix::process::{self as os, Pid, Signal, WaitOptions};

use super::spawn;
use crate::os::command::Command;
use crate::os::tree;

/// The first argument of a supervisor that is started afresh. The command follows, as JSON.
const ASK: &str = "--keep-one-run";

/// The program's exit code or signal, or why it could not start.
type Message = Result<(Option<i32>, Option<i32>), String>;

/// The checker's end.
pub struct Supervisor {
    pid: Pid,
    has_left: bool,
    /// Readable once the program and all that it started have ended.
    pub socket: UnixStream,
}

impl Supervisor {
    pub fn start(command: &Command, terminal: &OwnedFd) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let pid = if tree::we_have_one_thread() {
            fork(command, &socket, &theirs, terminal)
        } else {
            start_afresh(command, theirs, terminal)
        };
        Ok(Self {
            pid: pid.context("could not start a process")?,
            has_left: false,
            socket,
        })
    }

    pub fn pid(&self) -> u32 {
        self.pid.as_raw_pid() as u32
    }

    /// How the program ended. Call it once the socket is readable.
    pub fn exit(&mut self) -> Result<Exit> {
        let mut message = serde_json::Deserializer::from_reader(io::BufReader::new(&self.socket));
        let message: Message = serde::Deserialize::deserialize(&mut message)
            .map_err(|_| anyhow!("the process that watched the program was killed"))?;
        match message.map_err(|reason| anyhow!(reason))? {
            (_, Some(signal)) => Ok(Exit::Signal(meaning_of(signal))),
            (code, None) => Ok(Exit::Code(code.unwrap_or(1))),
        }
    }

    /// Tells the supervisor to end the program.
    pub fn dismiss(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Write);
    }

    pub fn has_left(&mut self) -> bool {
        self.reap(WaitOptions::NOHANG)
    }

    pub fn wait(&mut self) {
        self.reap(WaitOptions::empty());
    }

    fn reap(&mut self, options: WaitOptions) -> bool {
        let wait = || os::waitpid(Some(self.pid), options);
        self.has_left = self.has_left || !matches!(rustix::io::retry_on_intr(wait), Ok(None));
        self.has_left
    }
}

fn meaning_of(signal: i32) -> conversation::Signal {
    use conversation::Signal::{Abort, Arithmetic, FileSize, Kill, Memory, Other};
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Memory,
        libc::SIGABRT => Abort,
        libc::SIGFPE => Arithmetic,
        libc::SIGXFSZ => FileSize,
        libc::SIGKILL => Kill,
        _ => Other(signal),
    }
}

/// Starts `pencil-check` again, as a supervisor. That is safe beside any number of threads.
fn start_afresh(command: &Command, socket: UnixStream, terminal: &OwnedFd) -> io::Result<Pid> {
    let supervisor = process::Command::new(env::current_exe()?)
        .args([ASK, &serde_json::to_string(command)?])
        .process_group(0)
        .stdin(OwnedFd::from(socket))
        .stdout(terminal.try_clone()?)
        .spawn()?;
    Ok(Pid::from_child(&supervisor))
}

/// The same without loading ourselves again, which takes a fifth of a short run.
#[allow(unsafe_code)]
fn fork(
    command: &Command,
    ours: &UnixStream,
    theirs: &UnixStream,
    terminal: &OwnedFd,
) -> io::Result<Pid> {
    // SAFETY: the caller has seen that we have one thread, so the child holds no stray lock.
    match unsafe { libc::fork() } {
        0 => {}
        child => return Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error),
    }
    // SAFETY: the child never returns to the owner of this descriptor.
    unsafe { rustix::io::close(ours.as_raw_fd()) };
    let _ = std::panic::catch_unwind(|| -> io::Result<()> {
        os::setpgid(None, None)?;
        rustix::stdio::dup2_stdin(theirs)?;
        rustix::stdio::dup2_stdout(terminal)?;
        serve(command)
    });
    // SAFETY: it only ends the process, and must not drop what belongs to the checker.
    unsafe { libc::_exit(0) }
}

/// Acts as a supervisor, if this process was started as one.
pub fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != ASK {
        return None;
    }
    let command = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let _ = serve(&command);
    Some(ExitCode::SUCCESS)
}

/// A supervisor's whole life. Its stdin is the socket, and its stdout the program's terminal.
fn serve(command: &Command) -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let message: Message = supervise(command).map_err(|error| format!("{error:#}"));
    socket.write_all(&serde_json::to_vec(&message)?)
}

/// Runs the program to its end, and kills all that it started. Returns its exit code or signal.
fn supervise(command: &Command) -> Result<(Option<i32>, Option<i32>)> {
    #[cfg(target_os = "linux")]
    let _ = os::set_child_subreaper(Some(os::getpid()));
    let program = Pid::from_child(&spawn::spawn(command)?);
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
