//! What running a solution needs of Unix.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGILL, SIGINT, SIGQUIT, SIGTERM, SIGTRAP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Starts the leader of a new process group. It inherits `pipes`, and our ends of them close.
pub fn spawn_group(
    command: &mut Command,
    pipes: Option<(PipeReader, PipeWriter)>,
) -> io::Result<Child> {
    if let Some((reader, writer)) = &pipes {
        fcntl_setfd(reader, FdFlags::empty())?;
        fcntl_setfd(writer, FdFlags::empty())?;
    }
    command.process_group(0).spawn()
}

pub fn kill_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        // It fails if the group is gone already, which is as good.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// The path by which a child that inherits `pipe` can open it.
pub fn inherited_path(pipe: &impl AsFd) -> String {
    format!("/dev/fd/{}", pipe.as_fd().as_raw_fd())
}

/// From the number that `waitpid` gives.
pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// Whether a process ran into a trap that its compiler had set.
pub fn is_trap(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(SIGILL | SIGTRAP))
}

/// The unit of CPU time in `/proc`.
pub fn ticks_per_second() -> u64 {
    rustix::param::clock_ticks_per_second()
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    Ok(ioctl_fionbio(pipe, true)?)
}

/// Sleeps until one of the pipes is ready, or for `limit`.
pub fn wait_for<'a>(
    readers: impl Iterator<Item = &'a PipeReader>,
    writer: Option<&'a PipeWriter>,
    limit: Duration,
) -> io::Result<()> {
    let readers = readers.map(|pipe| PollFd::new(pipe, PollFlags::IN));
    let mut pipes: Vec<_> =
        readers.chain(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT))).collect();
    match poll(&mut pipes, Timespec::try_from(limit).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Has a signal that would end lockfit call `clean_up` first. What that returns is never dropped.
pub fn before_fatal_signal<T: 'static>(clean_up: fn() -> T) -> io::Result<()> {
    // A shell has a background job ignore SIGQUIT along with SIGINT, and to try it would dump core.
    let kinds: [&[i32]; 3] = [&[SIGHUP], &[SIGINT, SIGQUIT], &[SIGTERM]];
    let mut signals =
        Signals::new(kinds.into_iter().filter(|kind| !is_ignored(kind[0])).flatten())?;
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
///
/// A child inherits that, so we see whether one survives the signal. `sigaction` would be `unsafe`.
fn is_ignored(signal: i32) -> bool {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]).stdin(Stdio::null()).stderr(Stdio::null());
    shell.status().is_ok_and(|status| status.success())
}
