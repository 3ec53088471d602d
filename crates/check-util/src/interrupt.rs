//! Ctrl-C as an ordinary error, so that temporary folders and programs are cleaned up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set a flag. Every long loop must call [`check`].
pub fn watch() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // That is how `nohup` asks us to outlive the terminal.
        if signal == SIGHUP && is_ignored(signal) {
            continue;
        }
        // If this fails the signal ends us outright, and the supervisors still end the programs.
        let _ = signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and given no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!happened(), "interrupted");
    Ok(())
}
