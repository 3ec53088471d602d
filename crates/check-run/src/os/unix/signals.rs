//! The signals that ask the checker to stop.

use check_util::interrupt;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set the flag of [`interrupt`].
pub fn watch_for_interrupts() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // That is how `nohup` asks us to outlive the terminal.
        if signal == SIGHUP && is_ignored(signal) {
            continue;
        }
        // If this fails the signal ends us outright, and the supervisors still end the programs.
        let _ = signal_hook::flag::register(signal, interrupt::flag());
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
