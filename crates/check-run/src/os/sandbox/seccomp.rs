//! What Landlock leaves open: the permissions, owners and times of files, and sockets.
//!
//! A seccomp filter sees a system call and its numbers, but no path. So it cannot tell a program's
//! own files from ours, and lets the calls that would change either succeed and do nothing.

use std::io;

use anyhow::Result;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

use super::Confine;

/// Newer calls have one number on every processor, which `libc` does not list for all.
const FCHMODAT2: libc::c_long = 452;
const SETXATTRAT: libc::c_long = 463;
const REMOVEXATTRAT: libc::c_long = 466;

/// The calls that succeed and do nothing. Extended attributes are here since they hold access lists.
const IGNORED: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// With `io_uring` a program could do all this without those calls.
const DENIED: [libc::c_long; 2] = [libc::SYS_socket, libc::SYS_io_uring_setup];

#[allow(unsafe_code)]
pub fn is_available() -> bool {
    let (question, action) = (libc::SECCOMP_GET_ACTION_AVAIL, libc::SECCOMP_RET_ERRNO);
    // SAFETY: the call only reads the one number that it is pointed to.
    let answer = unsafe { libc::syscall(libc::SYS_seccomp, question, 0, &raw const action) };
    answer == 0 && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

pub fn prepare() -> Result<Confine> {
    // `asyncio` needs a pair of sockets. One for datagrams could send to any address as well.
    let is_for_datagrams = |kind: libc::c_int| {
        let kind_is = SeccompCmpOp::MaskedEq(0xf);
        let condition = SeccompCondition::new(1, SeccompCmpArgLen::Dword, kind_is, kind as u64)?;
        SeccompRule::new(vec![condition])
    };
    let pairs = vec![
        is_for_datagrams(libc::SOCK_DGRAM)?,
        is_for_datagrams(libc::SOCK_RAW)?,
    ];
    // `touch` sets a path's times to now, and makes the file only if that fails.
    let argument = |at, is, value| SeccompCondition::new(at, SeccompCmpArgLen::Qword, is, value);
    let touch = SeccompRule::new(vec![
        argument(1, SeccompCmpOp::Ne, 0)?,
        argument(2, SeccompCmpOp::Eq, 0)?,
    ])?;
    let denied = DENIED.map(|call| (call, Vec::new())).into_iter();
    let sometimes = [
        (libc::SYS_socketpair, pairs),
        (libc::SYS_utimensat, vec![touch]),
    ];
    // Where both have an answer, the later one counts.
    let filters = [
        filter(IGNORED.iter().map(|call| (*call, Vec::new())), 0)?,
        filter(denied.chain(sometimes), libc::EACCES)?,
    ];
    Ok(Box::new(move || {
        for filter in &filters {
            seccompiler::apply_filter(filter).map_err(|_| io::ErrorKind::PermissionDenied)?;
        }
        Ok(())
    }))
}

/// The `calls` return at once with this error. 0 is success.
fn filter(
    calls: impl Iterator<Item = (libc::c_long, Vec<SeccompRule>)>,
    error: libc::c_int,
) -> Result<BpfProgram> {
    #[allow(
        clippy::useless_conversion,
        reason = "a long has 32 bits on some processors"
    )]
    let rules = calls.map(|(call, rules)| (i64::from(call), rules));
    let filter = SeccompFilter::new(
        rules.collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(filter.try_into()?)
}
