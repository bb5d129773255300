//! What running a solution needs of Unix.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{io, thread};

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
