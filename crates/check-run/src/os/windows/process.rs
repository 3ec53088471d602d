//! A running program, with all that it starts. `unix/process.rs` says what each method is for.

use std::io::{self, PipeReader, Read};
use std::process::{self, Child};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use check_model::conversation::{Exit, Signal};
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

use super::job::Job;
use super::pipes::{Pipes, Writer, available};
use crate::os::command::{Command, Limits};
use crate::os::tree::Tree;

/// Windows cannot wait for output on such a pipe, so we look this often.
const BETWEEN_LOOKS: Duration = Duration::from_micros(500);

/// What `cls` prints on a pipe.
const FORM_FEED: u8 = 12;

pub struct Process {
    job: Arc<Job>,
    child: Child,
    /// There is none once the input has been ended for good.
    input: Option<Writer>,
    /// Held open, so that a line which the program leaves stays unread.
    _their_input: PipeReader,
    output: PipeReader,
    pub tree: Tree,
}

impl Process {
    pub fn start(command: &Command, limits: Limits) -> Result<Self> {
        let name = command.words.first().context("no command was given")?;
        let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
        // This also finds a command that is a script, such as `mvn.cmd`.
        let mut program = process::Command::new(which::which(name).unwrap_or(name.into()));
        // On a pipe, Python would hold its output back, and write it in the system's code page.
        program.envs([("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8")]);
        program.envs((!command.announces_waits).then_some(("PYTHONUNBUFFERED", "1")));
        command.apply_to(&mut program, std::env::var_os("PATH").unwrap_or_default());
        (program.stdin(their_input.try_clone()?))
            .stdout(their_output.try_clone()?)
            .stderr(their_output);
        let job = Arc::new(Job::new(limits).context("could not make a job object")?);
        let child = (job.spawn(&mut program)).map_err(|error| command.cannot_start(&error))?;
        let listed = Arc::clone(&job);
        Ok(Self {
            tree: Tree::new(Box::new(move || listed.process_ids())),
            job,
            child,
            input: Some(Writer::new(input.into())),
            _their_input: their_input,
            output,
        })
    }

    pub fn rest(&mut self, nap: Duration, pipes: Option<&Pipes>) -> Result<Option<Exit>> {
        let began = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait()? {
                self.job.end();
                return Ok(Some(exit(status.code().unwrap_or(1))));
            }
            let has_news = available(&self.output) > 0 || pipes.is_some_and(Pipes::has_messages);
            if has_news || began.elapsed() >= nap {
                return Ok(None);
            }
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }

    /// Lines end as they do on every other system.
    pub fn drain(&mut self, output: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        let (mut buffer, mut has_printed) = ([0; 4096], false);
        while output.len() <= most && available(&self.output) > 0 {
            let count = self.output.read(&mut buffer)?;
            for &byte in buffer[..count].iter().filter(|it| **it != FORM_FEED) {
                output.pop_if(|last| (*last, byte) == (b'\r', b'\n'));
                output.push(byte);
                has_printed = true;
            }
            // A loop that only clears the screen must not keep us here.
            if !has_printed {
                break;
            }
        }
        Ok(has_printed)
    }

    pub fn type_line(&mut self, line: &[u8]) -> Result<Vec<u8>> {
        let input =
            (self.input.as_mut()).context("on Windows, this program's input stays ended")?;
        input.write(&[line, b"\n"].concat());
        Ok(Vec::new())
    }

    /// A harness takes Ctrl-D for the end, as a terminal does. Without one, the pipe has to be closed.
    pub fn end_input(&mut self, is_announced: bool) -> Result<()> {
        match &mut self.input {
            Some(input) if is_announced => input.write(b"\x04"),
            _ => self.input = None,
        }
        Ok(())
    }

    pub fn has_unread_input(&mut self) -> bool {
        self.input.as_mut().is_some_and(Writer::has_unread)
    }

    pub fn stop(&mut self) {
        self.job.end();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Windows tells of a crash by an exit code.
fn exit(code: i32) -> Exit {
    Exit::Signal(match code {
        STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => Signal::Memory,
        STATUS_INTEGER_DIVIDE_BY_ZERO => Signal::Arithmetic,
        STATUS_STACK_BUFFER_OVERRUN => Signal::Abort,
        // Elsewhere `exit(-1)` gives 255.
        -255..0 => return Exit::Code(code + 256),
        _ => return Exit::Code(code),
    })
}
