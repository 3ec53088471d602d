//! What a program's processes and threads are doing, and what they use.

#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod procfs;
mod ps;
#[cfg(target_os = "linux")]
mod syscall;

mod thread;

pub use thread::{Thread, ThreadState, Usage};

/// Set to `1`, it makes Linux use the fallback. Set to `ps`, it also hides `/proc`, as on macOS.
const FORCE_FALLBACK: &str = "PENCIL_CHECK_FALLBACK";

/// The descendants of a supervisor.
pub enum Tree {
    #[cfg(target_os = "linux")]
    Proc(procfs::Tree),
    Ps(ps::Tree),
}

impl Tree {
    /// `terminal` is the device number of our terminal, and `user` runs the program if we do not.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn new(supervisor: u32, terminal: u64, user: Option<(u32, u32)>) -> Self {
        let forced = std::env::var(FORCE_FALLBACK).unwrap_or_default();
        #[cfg(target_os = "linux")]
        if forced != "ps" && procfs::is_usable() {
            let terminal = matches!(&*forced, "" | "0").then_some(terminal);
            return Self::Proc(procfs::Tree::new(supervisor, terminal, user));
        }
        Self::Ps(ps::Tree::new(supervisor))
    }

    pub fn threads(&mut self) -> Vec<Thread> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Proc(tree) => tree.threads(),
            Self::Ps(tree) => tree.threads(),
        }
    }

    /// Whether `threads`, just seen, are all there is, without even a child that has just ended.
    pub fn is_one_thread(&self, threads: &[Thread]) -> bool {
        threads.len() == 1
            && match self {
                #[cfg(target_os = "linux")]
                Self::Proc(tree) => tree.processes.len() == 1,
                Self::Ps(_) => false,
            }
    }

    /// What the processes seen by the last call of [`Self::threads`] use.
    pub fn usage(&self) -> Usage {
        match self {
            #[cfg(target_os = "linux")]
            Self::Proc(tree) => tree.usage(),
            Self::Ps(tree) => tree.usage(),
        }
    }
}

/// Whether the checker itself is known to have no other thread.
pub fn we_have_one_thread() -> bool {
    #[cfg(target_os = "linux")]
    return procfs::has_one_thread(std::process::id());
    #[cfg(not(target_os = "linux"))]
    false
}

pub fn descendants(root: u32) -> Vec<u32> {
    #[cfg(target_os = "linux")]
    if procfs::is_usable() {
        return procfs::descendants(root);
    }
    ps::descendants(root).iter().map(|it| it.id).collect()
}
