//! Files and folders. `unix/files.rs` says what each function is for.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::ptr::null_mut;

use check_util::{files, sanitize};
use windows_sys::Win32::Foundation::{
    ERROR_CRC, ERROR_IO_DEVICE, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
    ERROR_TOO_MANY_OPEN_FILES,
};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_FLAG_DELETE_ON_CLOSE, GetDiskFreeSpaceExW,
};

/// A path as Windows' own functions take it.
pub(super) fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

fn has_code(error: &io::Error, codes: &[u32]) -> bool {
    (error.raw_os_error()).is_some_and(|it| codes.contains(&(it as u32)))
}

/// Each user has a temporary folder of their own.
pub fn make_private(_folder: &mut tempfile::Builder) {}

pub fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

/// Few users may make a link, and here no other spelling of a name needs one.
pub fn link(_target: &Path, _link: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A folder that is held open gets in the way of moves, so the lock is a file that is named after it.
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(files::real(folder)?);
    let mut options = File::options();
    options.write(true).create(true).share_mode(0);
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    match options.open(std::env::temp_dir().join(format!("pencil-check-{key:x}.lock"))) {
        Err(error) if has_code(&error, &[ERROR_SHARING_VIOLATION]) => Ok(None),
        result => result.map(Some),
    }
}

/// To move a file takes the right to delete it. We ask for that, and do nothing with it.
pub fn is_held_open(file: &Path) -> bool {
    let opened = fs::OpenOptions::new().access_mode(DELETE).open(file);
    opened.is_err_and(|error| has_code(&error, &[ERROR_SHARING_VIOLATION]))
}

pub fn free_space(folder: &Path) -> Option<u64> {
    let (name, mut free) = (wide(folder), 0);
    // SAFETY: the name ends in a NUL, and the call writes one number.
    let is_known = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    (is_known != 0).then_some(free)
}

pub fn is_trouble(error: &io::Error) -> bool {
    use io::ErrorKind::{OutOfMemory, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    let kinds = [OutOfMemory, QuotaExceeded, ReadOnlyFilesystem, StorageFull];
    let codes = [
        ERROR_CRC,
        ERROR_IO_DEVICE,
        ERROR_LOCK_VIOLATION,
        ERROR_SHARING_VIOLATION,
        ERROR_TOO_MANY_OPEN_FILES,
    ];
    kinds.contains(&error.kind()) || has_code(error, &codes)
}

pub fn storable_path(path: &str) -> String {
    Vec::from_iter(path.split('/').map(sanitize::file_name)).join("/")
}

/// `cmd` is the real one here, and runs its own commands, such as `cls`, itself.
pub fn stub_command(name: &str, is_cmd: bool) -> Option<(String, &'static str)> {
    (!is_cmd).then(|| (format!("{name}.cmd"), "@exit /b 0\r\n"))
}
