//! When root runs the checker, a program must read nothing that only root may.
//!
//! So it runs as an ordinary user. Root's toolchains often lie in a home folder that this user
//! cannot enter. The program then sees, in place of that folder, one that holds only its toolchain.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, DirBuilder, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{io, thread};

use rustix::mount::{self, MountFlags, MountPropagationFlags};
use rustix::process::umask;
use rustix::thread::{CapabilitySet, UnshareFlags};
use walkdir::WalkDir;

pub const NOBODY: (u32, u32) = (65534, 65534);

/// The bits of a mode that let everyone read, and enter.
const READ: u32 = 0o004;
const ENTER: u32 = 0o001;

/// Whether root can have a program run as [`NOBODY`] that needs to read this `toolchain`. To find
/// out whether this system has that user at all, it gives them the program's `home`.
pub fn can_use_nobody(toolchain: &[PathBuf], home: &Path) -> bool {
    let needed = CapabilitySet::SETUID | CapabilitySet::SETGID;
    let is_open = |path: &PathBuf| path.metadata().is_ok_and(|it| it.mode() & READ != 0);
    toolchain.iter().all(is_open)
        && rustix::thread::capabilities(None).is_ok_and(|it| it.effective.contains(needed))
        && std::os::unix::fs::chown(home, Some(NOBODY.0), Some(NOBODY.1)).is_ok()
}

/// Whether root may mount a folder here. Docker, for one, forbids it.
pub fn can_mount() -> bool {
    static CAN_MOUNT: LazyLock<bool> = LazyLock::new(|| {
        // It changes only its own thread.
        let attempt = || keep_mounts_private().and_then(|()| cover("/proc".as_ref()));
        matches!(thread::spawn(attempt).join(), Ok(Ok(())))
    });
    *CAN_MOUNT
}

/// What only root may read in `folders`. The search is slow, so it is done only for a program that
/// has to stay root.
pub fn private_files<'a>(folders: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let mut private = Vec::new();
    for folder in folders {
        let mut entries = WalkDir::new(folder).follow_root_links(false).into_iter();
        while let Some(entry) = entries.next() {
            let Ok(entry) = entry else { continue };
            let is_folder = entry.file_type().is_dir();
            let needed = if is_folder { READ | ENTER } else { READ };
            if matches!(entry.metadata(), Ok(it) if it.mode() & needed != needed) {
                private.push(entry.into_path());
                if is_folder {
                    entries.skip_current_dir();
                }
            }
        }
    }
    private
}

/// The outermost folders above `paths` that an ordinary user cannot enter.
pub fn closed_above<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let above: BTreeSet<&Path> = paths.flat_map(|path| path.ancestors().skip(1)).collect();
    let mut closed: Vec<PathBuf> = Vec::new();
    for folder in above {
        let is_inside = closed.iter().any(|outer| folder.starts_with(outer));
        if !is_inside && folder.metadata().is_ok_and(|it| it.mode() & ENTER == 0) {
            closed.push(folder.into());
        }
    }
    closed
}

/// Each link that is followed on the way to `paths`, with its target.
pub fn links_to(paths: &[PathBuf]) -> BTreeMap<PathBuf, PathBuf> {
    let (mut waiting, mut seen, mut links) = (paths.to_vec(), BTreeSet::new(), BTreeMap::new());
    while let Some(path) = waiting.pop() {
        for step in path.ancestors().filter(|it| seen.insert(it.to_path_buf())) {
            if let Ok(target) = step.read_link()
                && let Some(folder) = step.parent().and_then(|it| it.canonicalize().ok())
                && let Some(name) = step.file_name()
                && links.insert(folder.join(name), target.clone()).is_none()
            {
                waiting.push(folder.join(target));
            }
        }
    }
    links
}

/// From now on, for this process and its children, `paths` and `links` can be reached by anyone,
/// and are all that is left of the `closed` folders.
pub fn reveal(
    closed: &[PathBuf],
    paths: &BTreeSet<PathBuf>,
    links: &BTreeMap<PathBuf, PathBuf>,
) -> io::Result<()> {
    let is_covered = |path: &&PathBuf| closed.iter().any(|folder| path.starts_with(folder));
    keep_mounts_private()?;
    let mut opened = Vec::new();
    for path in paths.iter().filter(is_covered) {
        opened.push((path, File::open(path)?));
    }
    closed.iter().try_for_each(|folder| cover(folder))?;
    let own_mask = umask(rustix::fs::Mode::empty());
    let make = |folder: &Path| DirBuilder::new().recursive(true).mode(0o755).create(folder);
    // A folder comes before what it holds, and brings that along.
    for (path, original) in opened.iter().filter(|(path, _)| !path.exists()) {
        make(path.parent().unwrap_or(path))?;
        match original.metadata()?.is_dir() {
            true => make(path)?,
            false => fs::write(path, "")?,
        }
        mount::mount_bind_recursive(format!("/proc/self/fd/{}", original.as_raw_fd()), *path)?;
    }
    for (link, target) in links.iter().filter(|(link, _)| !link.is_symlink()) {
        make(link.parent().unwrap_or(link))?;
        std::os::unix::fs::symlink(target, link)?;
    }
    umask(own_mask);
    Ok(())
}

#[allow(unsafe_code)]
fn keep_mounts_private() -> io::Result<()> {
    // SAFETY: the table of open files is still shared, and only that could harm another thread.
    unsafe { rustix::thread::unshare_unsafe(UnshareFlags::NEWNS) }?;
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    Ok(mount::mount_change("/", private)?)
}

/// Puts an empty folder over this one.
fn cover(folder: &Path) -> io::Result<()> {
    mount::mount("tmpfs", folder, "tmpfs", MountFlags::empty(), c"mode=755")?;
    Ok(())
}
