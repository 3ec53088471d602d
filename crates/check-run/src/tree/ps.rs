//! The process tree, read from `ps`, where there is no `/proc` to tell more.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Thread, ThreadState, Usage};

/// Running `ps` is slow, so one answer serves for this long.
const FRESH: Duration = Duration::from_millis(20);

#[derive(Debug, PartialEq)]
pub struct Process {
    pub id: u32,
    parent: u32,
    memory: u64,
    cpu: Duration,
    state: char,
}

pub struct Tree {
    supervisor: u32,
    asked: Instant,
    processes: Vec<Process>,
}

impl Tree {
    pub fn new(supervisor: u32) -> Self {
        Self {
            supervisor,
            asked: Instant::now(),
            processes: Vec::new(),
        }
    }

    /// One entry for each process: `ps` has no portable way to list threads.
    pub fn threads(&mut self) -> Vec<Thread> {
        if self.asked.elapsed() >= FRESH {
            self.processes = descendants(self.supervisor);
            self.asked = Instant::now();
        }
        let thread = |process: &Process| Thread {
            id: process.id,
            state: match process.state {
                'R' | 'D' | 'U' => ThreadState::Running,
                _ => ThreadState::Unknown,
            },
            wakes: 0,
        };
        let alive = self.processes.iter().filter(|process| process.state != 'Z');
        alive.map(thread).collect()
    }

    pub fn usage(&self) -> Usage {
        Usage {
            cpu: self.processes.iter().map(|process| process.cpu).sum(),
            memory: self.processes.iter().map(|process| process.memory).sum(),
            processes: self.processes.len(),
        }
    }
}

pub fn descendants(root: u32) -> Vec<Process> {
    let columns = ["pid=", "ppid=", "rss=", "time=", "state="].map(|column| ["-o", column]);
    let mut ps = Command::new("/bin/ps");
    ps.arg("-A").args(columns.concat()).env_clear();
    let output = ps.stdin(Stdio::null()).output();
    let listing = output.map(|output| output.stdout).unwrap_or_default();
    let listing = String::from_utf8_lossy(&listing);
    let mut others: Vec<_> = listing.lines().filter_map(parse).collect();
    let mut found: Vec<Process> = Vec::new();
    let mut parent = Some(root);
    for next in 0.. {
        let Some(id) = parent else { break };
        found.extend(others.extract_if(.., |process| process.parent == id));
        parent = found.get(next).map(|process| process.id);
    }
    found
}

fn parse(line: &str) -> Option<Process> {
    let [id, parent, kibibytes, time, state] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let seconds = time.split(':').try_fold(0.0, |sum, part| {
        Some(sum * 60.0 + part.parse::<f64>().ok()?)
    });
    Some(Process {
        id: id.parse().ok()?,
        parent: parent.parse().ok()?,
        memory: kibibytes.parse::<u64>().ok()? << 10,
        cpu: Duration::try_from_secs_f64(seconds?).ok()?,
        state: state.chars().next()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_macos_and_of_linux_are_read() {
        let cpu = Duration::from_millis(61_500);
        let expected = Process {
            id: 71,
            parent: 1,
            memory: 2 << 20,
            cpu,
            state: 'S',
        };
        assert_eq!(parse("   71     1   2048   1:01.50 Ss+ "), Some(expected));
        assert_eq!(parse("9 7 4 01:00:02 R").unwrap().cpu.as_secs(), 3602);
        assert_eq!(parse("PID PPID RSS TIME S"), None);
    }
}
