//! The sandbox of one student's program.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Confine, landlock, root, seccomp};
use crate::os::locale::UTF_8;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sandbox {
    pub(super) home: PathBuf,
    /// What it may read: of the system's folders, and of its toolchain and its build.
    pub(super) system: Vec<PathBuf>,
    pub(super) granted: Vec<PathBuf>,
    /// The folders on the way to those which its user cannot enter, and the links on that way.
    pub(super) closed: Vec<PathBuf>,
    pub(super) links: BTreeMap<PathBuf, PathBuf>,
    pub(super) path: Vec<PathBuf>,
    pub(super) landlock: i32,
    pub(super) has_seccomp: bool,
    pub(super) user: Option<(u32, u32)>,
}

impl Sandbox {
    /// Its programs now own `home`, and can only read what they owned before.
    pub(crate) fn move_to(&mut self, home: &Path) -> Result<()> {
        let old = std::mem::replace(&mut self.home, home.to_owned());
        self.granted.push(old);
        hand_over(home, self.user)
    }

    /// The user and the group that its programs run as, if those are not ours.
    pub(crate) fn user(&self) -> Option<(u32, u32)> {
        self.user
    }

    pub(crate) fn path(&self) -> OsString {
        std::env::join_paths(&self.path).unwrap_or_else(|_| "/usr/bin:/bin".into())
    }

    /// The whole environment.
    fn environment(&self) -> [(&'static str, OsString); 4] {
        [
            ("HOME", self.home.clone().into()),
            ("TMPDIR", self.home.clone().into()),
            ("PATH", self.path()),
            ("LANG", UTF_8.into()),
        ]
    }

    /// Sets the variables and the user of `program`, whose terminal is our stdout.
    pub(crate) fn prepare(self, program: &mut process::Command) -> Result<Confine> {
        program.env_clear().envs(self.environment());
        if let Some((user, group)) = self.user {
            std::os::unix::fs::fchown(io::stdout(), Some(user), None)?;
            program.uid(user).gid(group);
        }
        let steps = self.confinements()?;
        Ok(Box::new(|| steps.into_iter().try_for_each(|step| step())))
    }

    fn confinements(&self) -> Result<Vec<Confine>> {
        if !self.closed.is_empty() {
            let paths = self.granted.iter().chain([&self.home]).cloned().collect();
            root::reveal(&self.closed, &paths, &self.links)
                .context("could not lend the toolchain")?;
        }
        let mut steps = Vec::new();
        if self.landlock > 0 {
            let readable = self.system.iter().chain(&self.granted);
            let step = landlock::prepare(self.landlock, readable, &self.home);
            steps.push(step.context("could not set up Landlock")?);
        }
        if self.has_seccomp {
            steps.push(seccomp::prepare().context("could not set up seccomp")?);
        }
        Ok(steps)
    }
}

/// Makes a folder private, and `user`'s if there is one.
pub(super) fn hand_over(home: &Path, user: Option<(u32, u32)>) -> Result<()> {
    fs::set_permissions(home, fs::Permissions::from_mode(0o700))?;
    if let Some((user, group)) = user {
        // From the inside out, so that the user cannot swap what we have yet to visit.
        for entry in walkdir::WalkDir::new(home).contents_first(true) {
            std::os::unix::fs::lchown(entry?.path(), Some(user), Some(group))?;
        }
    }
    Ok(())
}
