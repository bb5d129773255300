//! Without process groups a solution could not be ended for sure, so none is started.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

fn unsupported<T>() -> io::Result<T> {
    let cause = "solutions can be run only on Linux, macOS and other Unix; on Windows, use WSL";
    Err(io::Error::new(io::ErrorKind::Unsupported, cause))
}

pub fn spawn_group(_: &mut Command, _: Option<(PipeReader, PipeWriter)>) -> io::Result<Child> {
    unsupported()
}

pub fn kill_group(_: u32) {}

pub fn inherited_path<P>(_: &P) -> String {
    String::new()
}

pub fn exit_status(_: i32) -> ExitStatus {
    ExitStatus::default()
}

pub fn is_trap(_: ExitStatus) -> bool {
    false
}

pub fn ticks_per_second() -> u64 {
    1
}

pub fn set_nonblocking<P>(_: &P) -> io::Result<()> {
    unsupported()
}

pub fn wait_for<'a>(
    _: impl Iterator<Item = &'a PipeReader>,
    _: Option<&'a PipeWriter>,
    _: Duration,
) -> io::Result<()> {
    unsupported()
}

pub fn before_fatal_signal<T>(_: fn() -> T) -> io::Result<()> {
    unsupported()
}
