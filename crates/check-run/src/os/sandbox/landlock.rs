//! A sandbox as Landlock rules.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::Confine;

/// The newest version whose rules we have tried.
const NEWEST: i32 = 10;

/// The last is the supervisor's stdout, which is the program's terminal.
const DEVICES: [&str; 6] = [
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
    "/proc/self/fd/1",
];

/// The version of Landlock that this kernel has, or 0.
#[allow(unsafe_code)]
pub fn version() -> i32 {
    const ASK_VERSION: libc::c_uint = 1;
    let call = libc::SYS_landlock_create_ruleset;
    let no_rules = std::ptr::null::<libc::c_void>();
    // SAFETY: with this flag the call takes no rules, and touches no memory.
    let version = unsafe { libc::syscall(call, no_rules, 0_usize, ASK_VERSION) };
    (version as i32).clamp(0, NEWEST)
}

pub fn prepare<'a>(
    version: i32,
    readable: impl Iterator<Item = &'a PathBuf>,
    home: &Path,
) -> Result<Confine> {
    let abi = ABI::from(version);
    let mut rules = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if !AccessNet::from_all(abi).is_empty() {
        rules = rules.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        rules = rules.scope(Scope::from_all(abi))?;
    }
    let own = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let rules = rules
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(abi)))?
        .add_rules(path_beneath_rules([home], own))?;
    Ok(Box::new(move || {
        // A program that has to stay root keeps none of root's powers.
        let none = CapabilitySet::empty();
        let powerless = CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        };
        rustix::thread::set_capabilities(None, powerless)?;
        match rules.restrict_self() {
            Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
            _ => Err(io::ErrorKind::PermissionDenied.into()),
        }
    }))
}
