//! What running a solution needs of Unix.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Starts the leader of a new process group.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

pub fn kill_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        // It fails if the group is gone already, which is as good.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// Lets the next child inherit `pipe`, and gives the path by which it can open it.
pub fn bequeath(pipe: &impl AsFd) -> io::Result<String> {
    fcntl_setfd(pipe, FdFlags::empty())?;
    Ok(format!("/dev/fd/{}", pipe.as_fd().as_raw_fd()))
}

pub fn never_block(pipe: &impl AsFd) -> io::Result<()> {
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

/// Has a signal that would end lockfit call `last_act` first. What that returns is never dropped.
pub fn before_fatal_signal<T: 'static>(last_act: fn() -> T) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _kept = last_act();
            let _ = emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}
