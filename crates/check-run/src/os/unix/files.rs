//! Files and folders.

use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Has a temporary folder made that no other user can enter.
pub fn make_private(folder: &mut tempfile::Builder) {
    folder.permissions(Permissions::from_mode(0o700));
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    let mode = file.metadata()?.permissions().mode() | 0o500;
    fs::set_permissions(file, Permissions::from_mode(mode & 0o777))
}

/// Makes `link` lead to `target`.
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// A lock that lasts until it is dropped or we end. There is none if someone else has it.
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    let lock = File::open(folder)?;
    // Some disks have no locks, and give another error.
    let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(lock))
}

/// Whether another program has a file open in a way that keeps us from replacing it.
pub fn is_held_open(_file: &Path) -> bool {
    false
}

/// The bytes that are left on a folder's disk, if that is known.
pub fn free_space(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Whether an error comes from the state of the machine, such as a full disk.
pub fn is_trouble(error: &io::Error) -> bool {
    use libc::{EDQUOT, EIO, EMFILE, ENFILE, ENOMEM, ENOSPC, EROFS, ESTALE};
    matches!(
        error.raw_os_error(),
        Some(EDQUOT | EIO | EMFILE | ENFILE | ENOMEM | ENOSPC | EROFS | ESTALE)
    )
}

/// A stranger's path, with `/` between its names, as this system can store it.
pub fn storable_path(path: &str) -> String {
    path.into()
}

/// The name and the text of a script that stands in for a command. All do nothing, apart from `cmd`,
/// which runs what follows its `/c`.
pub fn stub_command(name: &str, is_cmd: bool) -> Option<(String, &'static str)> {
    let text = match is_cmd {
        true => "#!/bin/sh\nshift\nexec sh -c \"$*\"\n",
        false => "#!/bin/sh\n",
    };
    Some((name.into(), text))
}
