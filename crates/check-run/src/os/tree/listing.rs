//! A program's processes, as a list of all on the machine shows them.

use std::time::{Duration, Instant};

use super::thread::{Thread, ThreadState, Usage};

/// Making the list is slow, so one serves for this long.
const FRESH: Duration = Duration::from_millis(20);

#[derive(Debug, PartialEq)]
pub struct Listed {
    pub id: u32,
    pub memory: u64,
    pub cpu: Duration,
    /// Whether any of its threads runs, or waits for a core.
    pub is_running: bool,
}

pub struct Listing {
    list: Box<dyn Fn() -> Vec<Listed>>,
    asked: Instant,
    processes: Vec<Listed>,
}

impl Listing {
    pub fn new(list: Box<dyn Fn() -> Vec<Listed>>) -> Self {
        Self {
            list,
            asked: Instant::now(),
            processes: Vec::new(),
        }
    }

    /// One entry for each process.
    pub fn threads(&mut self) -> Vec<Thread> {
        if self.asked.elapsed() >= FRESH {
            let before = std::mem::replace(&mut self.processes, (self.list)());
            for now in &mut self.processes {
                now.is_running |= before.iter().any(|it| it.id == now.id && it.cpu < now.cpu);
            }
            self.asked = Instant::now();
        }
        let thread = |process: &Listed| Thread {
            id: process.id,
            state: match process.is_running {
                true => ThreadState::Running,
                false => ThreadState::Unknown,
            },
            wakes: 0,
        };
        self.processes.iter().map(thread).collect()
    }

    pub fn usage(&self) -> Usage {
        Usage {
            cpu: self.processes.iter().map(|process| process.cpu).sum(),
            memory: self.processes.iter().map(|process| process.memory).sum(),
            processes: self.processes.len(),
        }
    }
}
