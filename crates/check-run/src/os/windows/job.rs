//! A job object. All that its first process starts is in it too, and ends with it, even if the
//! checker is killed.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

use crate::os::command::Limits;

/// The job's limits are this many times the program's. So we mostly see a broken limit first, and
/// can name it. The job also counts memory that was asked for and never used.
const SLACK: usize = 4;
const MAX_PROCESSES: usize = SLACK * Limits::PROCESSES;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Rust keeps a child's first thread to itself, so the whole process is resumed.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub struct Job(OwnedHandle);

/// As Windows fills it in.
#[repr(C)]
struct ProcessList {
    in_job: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES],
}

pub(super) fn succeeded(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

impl Job {
    pub fn new(limits: Limits) -> io::Result<Self> {
        // SAFETY: neither a name nor attributes are given.
        let handle = unsafe { CreateJobObjectW(null(), null()) };
        succeeded((!handle.is_null()).into())?;
        // SAFETY: the handle is new, and ours alone.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag, a program that crashes would wait behind a dialog.
        settings.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        settings.BasicLimitInformation.ActiveProcessLimit = MAX_PROCESSES as u32;
        settings.JobMemoryLimit = SLACK.saturating_mul(limits.memory as usize);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&settings));
        // SAFETY: the settings are of this class and size.
        succeeded(unsafe {
            SetInformationJobObject(handle, class, (&raw const settings).cast(), size as u32)
        })?;
        Ok(job)
    }

    /// The program is in the job before it runs at all. It has a console of its own, which is never
    /// shown, so that it can neither write on ours nor hear our Ctrl-C.
    pub fn spawn(&self, program: &mut Command) -> io::Result<Child> {
        let mut child = (program.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW)).spawn()?;
        let (job, process) = (self.0.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        let is_running =
            unsafe { AssignProcessToJobObject(job, process) != 0 && NtResumeProcess(process) >= 0 };
        succeeded(is_running.into()).inspect_err(|_| drop(child.kill()))?;
        Ok(child)
    }

    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = ProcessList {
            in_job: 0,
            listed: 0,
            ids: [0; _],
        };
        let (job, size) = (self.0.as_raw_handle(), size_of_val(&list) as u32);
        let place = (&raw mut list).cast();
        // SAFETY: the call writes at most `size` bytes. If there are more processes, it lists the first.
        unsafe {
            QueryInformationJobObject(job, JobObjectBasicProcessIdList, place, size, null_mut())
        };
        let ids = list.ids.iter().take(list.listed as usize);
        ids.map(|id| *id as u32).collect()
    }

    /// Waits until they have all gone, since a file cannot be removed while one has it open.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        // One that is stuck in a driver must not hold us up for ever.
        for _ in (0..5000).take_while(|_| !self.process_ids().is_empty()) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
