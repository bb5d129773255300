//! Without process groups a solution could not be ended for sure, so none is started.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command};
use std::time::Duration;

fn unsupported<T>() -> io::Result<T> {
    let cause = "solutions can be run only on Linux, macOS and other Unix; on Windows, use WSL";
    Err(io::Error::new(io::ErrorKind::Unsupported, cause))
}

pub fn spawn_group(_: &mut Command) -> io::Result<Child> {
    unsupported()
}

pub fn kill_group(_: u32) {}

pub fn bequeath<P>(_: &P) -> io::Result<String> {
    unsupported()
}

pub fn never_block<P>(_: &P) -> io::Result<()> {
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
