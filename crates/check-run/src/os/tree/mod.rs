//! What a program's processes and threads are doing, and what they use.
//!
//! Linux shows that in `procfs`, down to the `syscall` in which a thread sleeps. Elsewhere there is
//! only a `listing` of processes, from `ps` or from `windows`.

#[cfg(target_os = "linux")]
mod files;
mod listing;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg(unix)]
mod ps;
#[cfg(target_os = "linux")]
mod syscall;
mod thread;
#[cfg(windows)]
mod windows;

use listing::Listing;
pub use thread::{Thread, ThreadState, Usage};

/// Set to `1`, it keeps Linux from showing what a program waits for. Set to `ps`, it hides all of
/// `/proc`, as on macOS.
#[cfg(target_os = "linux")]
fn forced() -> String {
    std::env::var("PENCIL_CHECK_FALLBACK").unwrap_or_default()
}

/// Whether a wait for input can be seen from outside. If not, the program's harness has to say so.
pub fn shows_waits() -> bool {
    #[cfg(target_os = "linux")]
    return matches!(&*forced(), "" | "0") && procfs::shows_system_calls();
    #[cfg(not(target_os = "linux"))]
    false
}

pub enum Tree {
    #[cfg(target_os = "linux")]
    Proc(procfs::Tree),
    Listed(Listing),
}

impl Tree {
    /// The descendants of a supervisor. `terminal` is the device number of the command's terminal.
    #[cfg(unix)]
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn new(supervisor: u32, terminal: u64, command: &super::command::Command) -> Self {
        #[cfg(target_os = "linux")]
        if forced() != "ps" && procfs::is_usable() {
            let user = command.sandbox.as_ref().and_then(|it| it.user());
            let terminal = shows_waits().then_some(terminal);
            return Self::Proc(procfs::Tree::new(supervisor, terminal, user));
        }
        Self::Listed(Listing::new(Box::new(move || ps::descendants(supervisor))))
    }

    /// The processes whose `ids` are given, each time that they are asked for.
    #[cfg(windows)]
    pub fn new(ids: Box<dyn Fn() -> Vec<u32>>) -> Self {
        Self::Listed(Listing::new(Box::new(move || windows::processes(&ids()))))
    }

    /// Whether a look takes longer than most replies.
    pub fn is_slow(&self) -> bool {
        matches!(self, Self::Listed(_))
    }

    pub fn threads(&mut self) -> Vec<Thread> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Proc(tree) => tree.threads(),
            Self::Listed(listing) => listing.threads(),
        }
    }

    /// Whether `threads`, just seen, are all there is, without even a child that has just ended.
    pub fn is_one_thread(&self, threads: &[Thread]) -> bool {
        threads.len() == 1
            && match self {
                #[cfg(target_os = "linux")]
                Self::Proc(tree) => tree.processes.len() == 1,
                Self::Listed(_) => false,
            }
    }

    /// What the processes seen by the last call of [`Self::threads`] use.
    pub fn usage(&self) -> Usage {
        match self {
            #[cfg(target_os = "linux")]
            Self::Proc(tree) => tree.usage(),
            Self::Listed(listing) => listing.usage(),
        }
    }
}

/// Whether the checker itself is known to have no other thread.
#[cfg(unix)]
pub fn we_have_one_thread() -> bool {
    #[cfg(target_os = "linux")]
    return procfs::has_one_thread(std::process::id());
    #[cfg(not(target_os = "linux"))]
    false
}

#[cfg(unix)]
pub fn descendants(root: u32) -> Vec<u32> {
    #[cfg(target_os = "linux")]
    if procfs::is_usable() {
        return procfs::descendants(root);
    }
    ps::descendants(root).iter().map(|it| it.id).collect()
}
