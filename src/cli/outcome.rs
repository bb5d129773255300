//! How a command ends, and how it speaks to its user.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, Ordering};

/// The status that the run has earned so far, for when a closed pipe ends it. It belongs to the
/// process, since any thread may be the one that [ends](exit) that.
static EARNED: AtomicU8 = AtomicU8::new(Status::Done as u8);

/// The exit status of a command that ran to its end. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A solution under test is faulty, or an expected answer is wrong.
    Fault = 1,
    /// Some input was bad, and the user has been told.
    BadInput = 2,
}

/// What stops a command.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Standard output took no more. There is no `From`, so that no other I/O can pass for it.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("{0}")]
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody reads that.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// As [`warn`], of bad input. From then on a closed pipe no longer ends the run with status 0.
pub fn refuse(message: impl Display) {
    earn(Status::BadInput);
    warn(message);
}

/// Makes `status` the least with which a closed pipe ends the run.
pub fn earn(status: Status) {
    EARNED.fetch_max(status as u8, Ordering::Relaxed);
}

pub fn exit_code(outcome: Result<Status, Failure>) -> u8 {
    outcome.unwrap_or_else(report) as u8
}

/// Ends the process at once, from any thread.
pub fn exit(failure: Failure) -> ! {
    std::process::exit(report(failure) as i32)
}

fn report(failure: Failure) -> Status {
    match failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            [Status::Done, Status::Fault, Status::BadInput]
                [usize::from(EARNED.load(Ordering::Relaxed))]
        }
        failure => {
            warn(format_args!("lockfit: {failure}"));
            Status::BadInput
        }
    }
}
