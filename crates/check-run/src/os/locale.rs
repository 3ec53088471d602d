//! The locale that a program runs in.

/// A locale whose text is UTF-8, as our terminal's is, and that the system always has.
pub const UTF_8: &str = if cfg!(target_os = "linux") {
    "C.UTF-8"
} else {
    "en_US.UTF-8"
};

/// Whether the user's locale is installed, and writes UTF-8. Under any other, Java prints `?` for `é`.
#[allow(unsafe_code)]
pub fn is_utf_8() -> bool {
    // Loading a locale takes as long as a few exchanges, so the plain cases go by its name.
    let names = ["LC_ALL", "LC_CTYPE", "LANG"].map(std::env::var_os);
    match names.into_iter().flatten().find(|name| !name.is_empty()) {
        None => return false,
        Some(name) if name == UTF_8 => return true,
        Some(_) => {}
    }
    // SAFETY: the supervisor has one thread so far, and the name is read before the next call.
    unsafe {
        !libc::setlocale(libc::LC_ALL, c"".as_ptr()).is_null()
            && std::ffi::CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    }
}
