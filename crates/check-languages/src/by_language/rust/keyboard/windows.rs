use std::os::windows::io::AsRawHandle;

/// A read's status, and how many bytes it gave.
type Outcome = *mut [usize; 2];
type Read = unsafe extern "system" fn(
    usize,
    usize,
    usize,
    usize,
    Outcome,
    *mut u8,
    u32,
    usize,
    usize,
) -> i32;

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// Another name of `NtReadFile`.
    fn ZwReadFile(
        file: usize,
        event: usize,
        callback: usize,
        context: usize,
        outcome: Outcome,
        bytes: *mut u8,
        most: u32,
        place: usize,
        key: usize,
    ) -> i32;
}

/// Rust's library finds `NtReadFile` here.
#[unsafe(export_name = "__imp_NtReadFile")]
#[used]
static READ: Read = read;

#[allow(clippy::too_many_arguments)]
unsafe extern "system" fn read(
    file: usize,
    event: usize,
    callback: usize,
    context: usize,
    outcome: Outcome,
    bytes: *mut u8,
    most: u32,
    place: usize,
    key: usize,
) -> i32 {
    let is_keyboard = file == std::io::stdin().as_raw_handle() as usize;
    if is_keyboard {
        announce();
    }
    // SAFETY: the caller's arguments are passed on. After a read, `outcome` says how many bytes are written.
    unsafe {
        let status = ZwReadFile(
            file, event, callback, context, outcome, bytes, most, place, key,
        );
        if is_keyboard && status == 0 {
            (*outcome)[1] = after_reading(std::slice::from_raw_parts(bytes, (*outcome)[1]));
        }
        status
    }
}
