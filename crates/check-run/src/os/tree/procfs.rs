//! The process tree, read from Linux's `/proc`.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use check_util::files::entries;
use procfs_core::FromRead;
use procfs_core::process::Stat;

use super::files::Files;
use super::{Thread, ThreadState, Usage, syscall};

/// Threads of the JVM that wake on timers of their own and never print, by the start of
/// their names.
const HOUSEKEEPING: [&str; 15] = [
    "VM ",
    "GC ",
    "G1 ",
    "C1 Compiler",
    "C2 Compiler",
    "Reference Handl",
    "Finalizer",
    "Signal Dispatch",
    "Service Thread",
    "Monitor Deflati",
    "Sweeper thread",
    "Notification Th",
    "Common-Cleaner",
    "ArchiveWorker",
    "JVMCI",
];

pub fn is_usable() -> bool {
    static USABLE: LazyLock<bool> = LazyLock::new(|| {
        Path::new(&format!("/proc/self/task/{}/children", std::process::id())).exists()
    });
    *USABLE
}

/// A sandbox such as gVisor has no such file.
pub fn shows_system_calls() -> bool {
    static SHOWS: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/self/syscall").exists());
    *SHOWS && is_usable()
}

pub struct Tree {
    supervisor: u32,
    /// Our terminal's device, or `None` if system calls are not to be looked at.
    terminal: Option<u64>,
    user: Option<(u32, u32)>,
    housekeepers: HashSet<u32>,
    files: Files,
    pub processes: Vec<u32>,
}

impl Tree {
    pub fn new(supervisor: u32, terminal: Option<u64>, user: Option<(u32, u32)>) -> Self {
        Self {
            supervisor,
            terminal,
            user,
            housekeepers: HashSet::new(),
            files: Files::default(),
            processes: Vec::new(),
        }
    }

    pub fn threads(&mut self) -> Vec<Thread> {
        let mut threads = Vec::new();
        self.processes = children(&mut self.files, self.supervisor, self.supervisor);
        let mut next = 0;
        while let Some(&process) = self.processes.get(next) {
            next += 1;
            // Most programs have one thread, and listing it would cost as much as all the rest.
            let first = status(&mut self.files, process, process);
            let ids = match is_alone(&first) {
                true => vec![process],
                false => thread_ids(process),
            };
            for id in ids {
                if !self.housekeepers.contains(&id) {
                    let other = (id != process).then(|| status(&mut self.files, process, id));
                    threads.extend(self.thread(process, id, other.as_ref().unwrap_or(&first)));
                    self.processes
                        .extend(children(&mut self.files, process, id));
                }
            }
        }
        threads
    }

    fn thread(&mut self, process: u32, id: u32, status: &str) -> Option<Thread> {
        let field = |name| field(status, name);
        let name = field("Name:")?;
        if id != process && HOUSEKEEPING.iter().any(|start| name.starts_with(start)) {
            self.housekeepers.insert(id);
            return None;
        }
        let state = match field("\nState:")?.chars().next()? {
            'Z' | 'X' => return None,
            'T' | 't' => ThreadState::Asleep,
            'S' => self.terminal.map_or(ThreadState::Unknown, |ours| {
                as_user(self.user, || {
                    syscall::state(&mut self.files, process, id, ours)
                })
            }),
            _ => ThreadState::Running,
        };
        let wakes = field("\nvoluntary_ctxt_switches:").and_then(|count| count.parse().ok());
        Some(Thread {
            id,
            state,
            wakes: wakes.unwrap_or(0),
        })
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        for process in &self.processes {
            let Ok(stat) = Stat::from_file(format!("/proc/{process}/stat")) else {
                continue;
            };
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
            usage.cpu +=
                Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
            usage.memory += stat.rss * rustix::param::page_size() as u64;
            usage.processes += 1;
        }
        usage
    }
}

/// Looks at files as `user`, in this thread alone. Without `CAP_SYS_PTRACE`, which Docker takes
/// away, even root sees the system calls only of programs that are its own.
#[allow(unsafe_code)]
fn as_user<T>(user: Option<(u32, u32)>, look: impl FnOnce() -> T) -> T {
    let Some((user, group)) = user else {
        return look();
    };
    // SAFETY: these calls take and return numbers, and touch no memory.
    let switch =
        |user, group| unsafe { (libc::setfsuid(user) as u32, libc::setfsgid(group) as u32) };
    let (our_user, our_group) = switch(user, group);
    let seen = look();
    switch(our_user, our_group);
    seen
}

pub fn descendants(root: u32) -> Vec<u32> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&process) = found.get(next) {
        next += 1;
        for id in thread_ids(process) {
            found.extend(children(&mut Files::default(), process, id));
        }
    }
    found.split_off(1)
}

pub fn has_one_thread(process: u32) -> bool {
    is_alone(&status(&mut Files::default(), process, process))
}

/// Whether the thread with this status is the only one of its process.
fn is_alone(status: &str) -> bool {
    field(status, "\nThreads:") == Some("1")
}

/// Empty if the thread has ended.
fn status(files: &mut Files, process: u32, thread: u32) -> String {
    files.read(process, thread, "status").unwrap_or_default()
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = status.split_once(name)?;
    rest.lines().next().map(str::trim)
}

fn thread_ids(process: u32) -> Vec<u32> {
    let id = |entry: std::fs::DirEntry| entry.file_name().to_str()?.parse().ok();
    let threads = entries(format!("/proc/{process}/task"));
    threads.filter_map(id).collect()
}

fn children(files: &mut Files, process: u32, thread: u32) -> Vec<u32> {
    let list = files.read(process, thread, "children").unwrap_or_default();
    list.split(' ').filter_map(|id| id.parse().ok()).collect()
}
