//! Talking to a child that may hang, flood its pipes or die, in bounded time and memory.
//!
//! Only the three standard streams are used, each by a thread of its own, since that works on every
//! system.

mod cleanup;
mod clock;
mod listener;
mod stopwatch;
mod usage;

use std::io::{self, PipeWriter, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cleanup::Group;
pub use cleanup::{TempFolder, exit_status, grow_stack, is_trap, stack_size};
use clock::Clock;
pub use listener::ReplyLine;
use listener::{Listener, Replies};
use stopwatch::Stopwatch;

/// How often to look whether the child has ended, at first and after a long wait. Its pipes cannot
/// tell, since its children hold them.
const POLL_SOONEST: Duration = Duration::from_millis(1);
const POLL_LATEST: Duration = Duration::from_millis(25);
/// How long to wait for the pipes of a killed group to close. A child that has left it keeps them open.
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

/// A solution is stopped once one of its processes holds more bytes, where the system tells us.
pub const MOST_MEMORY: u64 = 2 << 30;

/// Where a child puts its replies. Requests go to its standard input.
#[derive(Clone, Copy, Debug)]
pub enum Wiring {
    /// Each line of its standard output is one.
    Command,
    /// They are the marked lines of its standard error. Its output is dropped unless `watched`.
    Driver { watched: bool },
    /// It has none, and no input. Its output counts as error text.
    Tool,
}

/// What came of a request.
#[derive(Debug)]
pub enum Heard {
    Line(ReplyLine),
    Exit(ExitStatus),
    Timeout,
    /// It has gone past [`MOST_MEMORY`], and has been killed.
    OutOfMemory,
}

/// What a child wrote after its last reply, cut short.
#[derive(Debug)]
pub struct Remains {
    pub stdout: String,
    pub stderr: String,
}

/// A running child. Dropping it kills all that it has started too.
#[derive(Debug)]
pub struct Process {
    group: Group,
    clock: Clock,
    wiring: Wiring,
    was_asked: bool,
    requests: Option<Sender<Vec<u8>>>,
    stdout: Option<Listener>,
    stderr: Listener,
}

impl Process {
    pub fn start(mut command: Command, wiring: Wiring) -> io::Result<Self> {
        let (its_stdin, stdin) = io::pipe()?;
        // A command is timed as it reads, and from a full pipe each read must wake our writer. If
        // the system refuses the room, it is only a little slower.
        #[cfg(target_os = "linux")]
        if matches!(wiring, Wiring::Command) {
            _ = rustix::pipe::fcntl_setpipe_size(&stdin, 1 << 20);
        }
        let (stdout, its_stdout) = io::pipe()?;
        let (stderr, its_stderr) = io::pipe()?;
        let (its_stdout, stdout): (Stdio, _) = match wiring {
            Wiring::Command => (its_stdout.into(), Some(Listener::new(stdout, Replies::All)?)),
            Wiring::Driver { watched: true } => {
                (its_stdout.into(), Some(Listener::new(stdout, Replies::Marked)?))
            }
            Wiring::Driver { watched: false } => (Stdio::null(), None),
            Wiring::Tool => (its_stderr.try_clone()?.into(), None),
        };
        let requests = (!matches!(wiring, Wiring::Tool)).then(|| feed(stdin)).transpose()?;
        let replies =
            if matches!(wiring, Wiring::Driver { .. }) { Replies::Marked } else { Replies::None };
        let stderr = Listener::new(stderr, replies)?;
        command.stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        let group = Group::spawn(command)?;
        let clock = Clock::new(group.id());
        Ok(Self { group, clock, wiring, was_asked: false, requests, stdout, stderr })
    }

    /// Sends `request`, and [listens](Self::listen) for the reply.
    pub fn ask(&mut self, request: &[u8], limit: Duration) -> io::Result<Heard> {
        // What it said on starting may be why it fails its first request.
        if std::mem::replace(&mut self.was_asked, true) {
            self.stderr.forget();
        }
        self.send(request.to_vec());
        self.listen(limit)
    }

    pub fn send(&self, bytes: Vec<u8>) {
        if let Some(requests) = &self.requests {
            // A child that takes no more input will end or time out.
            let _ = requests.send(bytes);
        }
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.group.id())
    }

    /// Waits for a reply until the child has been charged `limit`.
    pub fn listen(&mut self, limit: Duration) -> io::Result<Heard> {
        let replies = match (self.wiring, &self.stdout) {
            (Wiring::Command, Some(stdout)) => stdout,
            _ => &self.stderr,
        };
        let (start, mut waited) = (Instant::now(), Duration::ZERO);
        // Counted from the first sample, since that may hold time from an earlier request.
        let (mut first_sample, mut charged) = (None, Duration::ZERO);
        // Both must have run out, so that using many cores at once is no fault.
        while charged.min(waited) < limit {
            let patience = (waited / 4).clamp(POLL_SOONEST, POLL_LATEST);
            let line = replies.next(patience);
            let before = std::mem::replace(&mut waited, start.elapsed());
            if let Some(total) = self.clock.waited(waited - before, line.is_ok()) {
                charged = total - *first_sample.get_or_insert(total);
            }
            let silence = match line {
                Ok(line) => return Ok(Heard::Line(line)),
                Err(silence) => silence,
            };
            if self.clock.memory > MOST_MEMORY && !matches!(self.wiring, Wiring::Tool) {
                self.group.kill();
                return Ok(Heard::OutOfMemory);
            }
            if let Some(status) = self.group.status()? {
                // Its last words may still be in the pipe.
                self.group.kill();
                return Ok(replies.next(DRAIN_LIMIT).map_or(Heard::Exit(status), Heard::Line));
            }
            if silence == RecvTimeoutError::Disconnected {
                thread::sleep(POLL_SOONEST);
            }
        }
        Ok(replies.next(Duration::ZERO).map_or(Heard::Timeout, Heard::Line))
    }

    /// The time that the child has been charged, as [`clock`] explains it.
    pub fn spent(&self) -> Duration {
        self.clock.total()
    }

    /// Gives what it has been charged, and starts again from nothing.
    pub fn take_spent(&mut self) -> Duration {
        let spent = self.spent();
        self.clock.reset();
        spent
    }

    pub fn close_input(&mut self) {
        self.requests = None;
    }

    /// Kills the child, and reads its pipes to their ends.
    pub fn finish(self) -> Remains {
        drop(self.group);
        let stdout = self.stdout.map(|stdout| stdout.rest(DRAIN_LIMIT)).unwrap_or_default();
        Remains { stdout, stderr: self.stderr.rest(DRAIN_LIMIT) }
    }
}

/// Writes what is sent, so that a child that reads nothing holds up only this thread.
fn feed(mut pipe: PipeWriter) -> io::Result<Sender<Vec<u8>>> {
    let (sender, requests) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().spawn(move || requests.iter().try_for_each(|it| pipe.write_all(&it)))?;
    Ok(sender)
}
