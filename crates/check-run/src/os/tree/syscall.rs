//! What a sleeping thread waits for, from the system call in which it sleeps.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use super::ThreadState;
use super::files::Files;

/// A longer timer belongs to the runtime, not to a pause in the game.
const SHORT: Duration = Duration::from_secs(3);

/// The most files of one `poll` or `select` that are looked at.
const MAX_FILES: u64 = 1024;

/// `terminal` is the device number of our terminal.
pub fn state(files: &mut Files, process: u32, thread: u32, terminal: u64) -> ThreadState {
    let folder = format!("/proc/{process}/task/{thread}");
    let line = match files.read(process, thread, "syscall") {
        Ok(line) => line,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return ThreadState::Unknown,
        // The thread has just ended.
        Err(_) => return ThreadState::Running,
    };
    let mut words = line.split_whitespace();
    let Some(number @ 0..) = words.next().and_then(|word| word.parse().ok()) else {
        return ThreadState::Running;
    };
    let mut arguments = [0; 6];
    for (argument, word) in arguments.iter_mut().zip(words) {
        *argument = u64::from_str_radix(word.trim_start_matches("0x"), 16).unwrap_or(0);
    }
    match (Sleeper { folder, terminal }).wait(number, arguments) {
        None => ThreadState::Unknown,
        Some((reads, timer)) => match (reads, timer.is_some_and(|timer| timer <= SHORT)) {
            (true, false) => ThreadState::Reading,
            (true, true) => ThreadState::Polling,
            (false, true) => ThreadState::Napping,
            (false, false) => ThreadState::Asleep,
        },
    }
}

struct Sleeper {
    folder: String,
    terminal: u64,
}

impl Sleeper {
    /// Whether the call returns on input from our terminal, and its timer if it has one.
    fn wait(&self, number: libc::c_long, a: [u64; 6]) -> Option<(bool, Option<Duration>)> {
        let milliseconds = |value: u64| u64::try_from(value as i32).ok().map(Duration::from_millis);
        if cfg!(not(target_pointer_width = "64")) {
            return None;
        }
        Some(match number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => (self.is_terminal(a[0]), None),
            libc::SYS_ppoll => (self.polls(a[0], a[1])?, self.timer(a[2], 1)),
            libc::SYS_pselect6 => (self.selects(a[0], a[1])?, self.timer(a[4], 1)),
            libc::SYS_epoll_pwait => (self.epolls(a[0])?, milliseconds(a[3])),
            libc::SYS_epoll_pwait2 => (self.epolls(a[0])?, self.timer(a[3], 1)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (self.polls(a[0], a[1])?, milliseconds(a[2])),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (self.selects(a[0], a[1])?, self.timer(a[4], 1000)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (self.epolls(a[0])?, milliseconds(a[3])),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_pause => (false, None),
            libc::SYS_nanosleep => (false, self.timer(a[0], 1)),
            libc::SYS_clock_nanosleep if a[1] as i32 & libc::TIMER_ABSTIME != 0 => {
                let is_wall_clock = a[0] as i32 == libc::CLOCK_REALTIME;
                (false, self.deadline(a[2], is_wall_clock))
            }
            libc::SYS_clock_nanosleep => (false, self.timer(a[2], 1)),
            libc::SYS_futex if a[1] as i32 & libc::FUTEX_CMD_MASK == libc::FUTEX_WAIT_BITSET => {
                let is_wall_clock = a[1] as i32 & libc::FUTEX_CLOCK_REALTIME != 0;
                (false, self.deadline(a[3], is_wall_clock))
            }
            libc::SYS_futex => (false, self.timer(a[3], 1)),
            libc::SYS_wait4 | libc::SYS_waitid | libc::SYS_rt_sigsuspend => (false, None),
            libc::SYS_rt_sigtimedwait => (false, self.timer(a[2], 1)),
            // Blocked on a full terminal: it goes on as soon as we have read.
            libc::SYS_write | libc::SYS_writev => (false, Some(Duration::ZERO)),
            _ => return None,
        })
    }

    fn is_terminal(&self, descriptor: u64) -> bool {
        let controlling_terminal = rustix::fs::makedev(5, 0);
        fs::metadata(format!("{}/fd/{}", self.folder, descriptor as i32)).is_ok_and(|file| {
            file.file_type().is_char_device()
                && [self.terminal, controlling_terminal].contains(&file.rdev())
        })
    }

    fn polls(&self, address: u64, count: u64) -> Option<bool> {
        let entries = self.memory(address, 8 * (count as u32 as u64).min(MAX_FILES))?;
        let reads_terminal = |&[d0, d1, d2, d3, e0, e1, _, _]: &[u8; 8]| {
            i16::from_ne_bytes([e0, e1]) & libc::POLLIN != 0
                && self.is_terminal(u32::from_ne_bytes([d0, d1, d2, d3]).into())
        };
        Some(entries.as_chunks().0.iter().any(reads_terminal))
    }

    fn selects(&self, count: u64, address: u64) -> Option<bool> {
        if address == 0 {
            return Some(false);
        }
        let count = (count as u32 as u64).min(MAX_FILES);
        let set = self.memory(address, count.div_ceil(64) * 8)?;
        let words = set.as_chunks().0;
        let is_set = |bit: u64| u64::from_ne_bytes(words[bit as usize / 64]) >> (bit % 64) & 1 == 1;
        Some((0..count).any(|descriptor| is_set(descriptor) && self.is_terminal(descriptor)))
    }

    fn epolls(&self, descriptor: u64) -> Option<bool> {
        let info =
            fs::read_to_string(format!("{}/fdinfo/{}", self.folder, descriptor as i32)).ok()?;
        Some(info.lines().any(
            |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["tfd:", watched, "events:", events, ..] => {
                    u32::from_str_radix(events, 16).is_ok_and(|e| e & libc::EPOLLIN as u32 != 0)
                        && watched.parse().is_ok_and(|it| self.is_terminal(it))
                }
                _ => false,
            },
        ))
    }

    /// The seconds and fraction at `address`, where a unit of the fraction is so many nanoseconds.
    fn timer(&self, address: u64, nanoseconds: u64) -> Option<Duration> {
        let bytes = self.memory(address, 16)?;
        let &[seconds, fraction] = bytes.as_chunks().0 else {
            return None;
        };
        let fraction =
            Duration::from_nanos(u64::from_ne_bytes(fraction).saturating_mul(nanoseconds));
        Duration::from_secs(u64::from_ne_bytes(seconds)).checked_add(fraction)
    }

    /// The time left until the clock shows the time at `address`.
    fn deadline(&self, address: u64, wall_clock: bool) -> Option<Duration> {
        let now = clock_gettime(match wall_clock {
            true => ClockId::Realtime,
            false => ClockId::Monotonic,
        });
        Some(self.timer(address, 1)?.saturating_sub(now.try_into().ok()?))
    }

    fn memory(&self, address: u64, length: u64) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        if length > 0 {
            let address = (address != 0).then_some(address)?;
            let memory = File::open(format!("{}/mem", self.folder)).ok()?;
            memory.read_exact_at(&mut bytes, address).ok()?;
        }
        Some(bytes)
    }
}
