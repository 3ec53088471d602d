//! The list of processes that Windows keeps. Nothing else there shows a thread that waits for a core.
#![allow(unsafe_code, reason = "Windows is called directly")]

use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

use super::listing::Listed;

/// The states of a thread that is ready, running, or next to run.
const RUNNING: [u32; 4] = [1, 2, 3, 7];

pub fn processes(ids: &[u32]) -> Vec<Listed> {
    let (list, mut found, mut at) = (whole_list(), Vec::new(), 0);
    while let Some(process) = read::<SYSTEM_PROCESS_INFORMATION>(&list, at) {
        let id = process.UniqueProcessId as u32;
        if ids.contains(&id) {
            // Its threads follow it.
            let mut threads = (0..process.NumberOfThreads as usize).filter_map(|number| {
                let skipped =
                    size_of_val(&process) + number * size_of::<SYSTEM_THREAD_INFORMATION>();
                read::<SYSTEM_THREAD_INFORMATION>(&list, at + skipped)
            });
            // The last two numbers there are its time in its own code and in Windows, in tenths of a microsecond.
            let times = process.Reserved1.as_chunks().0.iter().rev().take(2);
            found.push(Listed {
                id,
                memory: process.WorkingSetSize as u64,
                cpu: Duration::from_micros(times.map(|it| u64::from_ne_bytes(*it) / 10).sum()),
                is_running: threads.any(|it| RUNNING.contains(&it.ThreadState)),
            });
        }
        match process.NextEntryOffset {
            0 => break,
            step => at += step as usize,
        }
    }
    found
}

/// It is empty if Windows refuses.
fn whole_list() -> Vec<u8> {
    let mut size = 1 << 19;
    loop {
        // As numbers, so that it is aligned.
        let mut list = vec![0_u64; size as usize / 8];
        let place = list.as_mut_ptr().cast();
        // SAFETY: the call writes at most `size` bytes, and then how many it needs.
        match unsafe { NtQuerySystemInformation(SystemProcessInformation, place, size, &mut size) }
        {
            STATUS_INFO_LENGTH_MISMATCH => size = (2 * size).next_multiple_of(8),
            0.. => return list.into_iter().flat_map(u64::to_ne_bytes).collect(),
            _ => return Vec::new(),
        }
    }
}

/// `T` is one of Windows' records, which hold only numbers and addresses.
fn read<T: Copy>(list: &[u8], at: usize) -> Option<T> {
    let bytes = list.get(at..at + size_of::<T>())?;
    // SAFETY: there are enough bytes, and any of them make such a record.
    Some(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}
