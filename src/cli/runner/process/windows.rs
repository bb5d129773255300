//! What running a solution needs of Windows.

use std::io;
use std::os::windows::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const STATUS_ILLEGAL_INSTRUCTION: i32 = 0xC000_001D_u32 as i32;
const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;

/// Starts the first member of a new job. It needs no watchdog: Windows ends the job with lockfit.
pub fn spawn_group(mut command: CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Option<Child>)> {
    // Ctrl-C must not reach the solution, which would be blamed for dying.
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
    Ok((command.wrap(KillOnDrop).wrap(JobObject).spawn()?, None))
}

/// Here a program's stack is fixed when it is linked, so a driver starts a thread instead.
pub fn stack_size() -> Option<u64> {
    None
}

pub fn grow_stack(_: &mut Command) {}

pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw as u32)
}

/// Whether a process ran into a trap that its compiler had set.
pub fn is_trap(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_ILLEGAL_INSTRUCTION)
}

/// Has Ctrl-C call `clean_up` before it ends lockfit. What that returns is never dropped.
pub fn before_fatal_signal<T: 'static>(clean_up: fn() -> T) -> io::Result<()> {
    let handler = move || {
        let _kept = clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT)
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
