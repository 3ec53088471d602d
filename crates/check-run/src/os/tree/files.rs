//! Reads the files that `/proc` has for a thread.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

/// Enough for a supervisor and a program of two threads. Parallel runs share one limit of open files.
const MAX_OPEN: usize = 7;

/// The first few files stay open: opening one costs more than reading it.
#[derive(Default)]
pub struct Files(Vec<(u32, &'static str, File)>);

impl Files {
    pub fn read(&mut self, process: u32, thread: u32, name: &'static str) -> io::Result<String> {
        let mut open = self.0.iter();
        if let Some(index) = open.position(|it| (it.0, it.1) == (thread, name)) {
            // An error means that the thread has ended.
            return contents(&self.0[index].2).inspect_err(|_| drop(self.0.remove(index)));
        }
        let file = File::open(format!("/proc/{process}/task/{thread}/{name}"))?;
        let text = contents(&file)?;
        if self.0.len() < MAX_OPEN {
            self.0.push((thread, name, file));
        }
        Ok(text)
    }
}

/// Mostly with one call: `fs::read` would take four.
fn contents(file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut page = [0; 4096];
    loop {
        let count = file.read_at(&mut page, bytes.len() as u64)?;
        bytes.extend_from_slice(&page[..count]);
        if count < 4000 {
            return Ok(String::from_utf8_lossy(&bytes).into_owned());
        }
    }
}
