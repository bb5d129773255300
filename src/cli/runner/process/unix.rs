//! What running a solution needs of Unix.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{io, mem, ptr, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use signal_hook::consts::{SIGHUP, SIGILL, SIGINT, SIGQUIT, SIGTERM, SIGTRAP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Starts the leader of a new process group, and a watchdog in that group.
///
/// The watchdog reads a pipe that only lockfit holds, and which closes however lockfit ends. Linux's
/// own signal for a parent's death would not reach the leader's children.
pub fn spawn_group(mut command: CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Option<Child>)> {
    let leader = command.wrap(ProcessGroup::leader()).spawn()?;
    let mut watchdog = Command::new("/bin/sh");
    watchdog.args(["-c", "trap '' HUP INT TERM; read -r _; kill -KILL 0"]);
    watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // Without it, the group is still killed whenever lockfit has a say.
    let watchdog = watchdog.process_group(leader.id() as i32).spawn().ok();
    Ok((leader, watchdog))
}

/// The stack that a solution's process gets, in bytes: 256 MiB, or the most that the system allows.
pub fn stack_size() -> Option<libc::rlim_t> {
    stack_limit().map(|limit| limit.rlim_cur)
}

fn stack_limit() -> Option<libc::rlimit> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call only fills in `limit`.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) } == 0;
    is_known.then_some(libc::rlimit { rlim_cur: limit.rlim_max.min(256 << 20), ..limit })
}

pub fn grow_stack(command: &mut Command) {
    let Some(limit) = stack_limit() else { return };
    // SAFETY: between fork and exec it makes one system call, and takes no lock.
    unsafe {
        command.pre_exec(move || match libc::setrlimit(libc::RLIMIT_STACK, &limit) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        })
    };
}

/// From the number that `waitpid` gives.
pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// Whether a process ran into a trap that its compiler had set.
pub fn is_trap(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(SIGILL | SIGTRAP))
}

/// Has a signal that would end lockfit call `clean_up` first. What that returns is never dropped.
pub fn before_fatal_signal<T: 'static>(clean_up: fn() -> T) -> io::Result<()> {
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let mut signals = Signals::new(fatal.into_iter().filter(|&signal| !is_ignored(signal)))?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _kept = clean_up();
            let _ = emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

/// Whether lockfit was started with `signal` ignored, as `nohup` does with SIGHUP.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
