#[repr(C)]
struct Piece(*mut u8, usize);

unsafe extern "C" {
    fn readv(file: i32, pieces: *const Piece, count: i32) -> isize;
}

/// Rust's library calls this in place of the system's.
#[unsafe(no_mangle)]
unsafe extern "C" fn read(file: i32, bytes: *mut u8, most: usize) -> isize {
    if file == 0 {
        announce();
    }
    // SAFETY: the caller has room for `most` bytes, and `count` of them are then written.
    unsafe {
        match readv(file, &Piece(bytes, most), 1) {
            count if file != 0 || count < 0 => count,
            count => after_reading(std::slice::from_raw_parts(bytes, count as usize)) as isize,
        }
    }
}
