//! Talking to a child that may hang, flood its pipes or die, in bounded time and memory.

mod cleanup;
mod clock;
mod excerpt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod os;
mod usage;

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use cleanup::Group;
pub use cleanup::TempFolder;
use clock::Clock;
use excerpt::Excerpt;
pub use os::{exit_status, is_trap};

/// A line is cut off at this length.
const LONGEST_LINE: usize = 4096;
/// How often to look whether the child has ended, at first and after a long wait. Its pipes cannot
/// tell, since its children hold them.
const POLL_SOONEST: Duration = Duration::from_millis(2);
const POLL_LATEST: Duration = Duration::from_millis(25);

/// Where a child gets its requests, and puts its replies.
#[derive(Clone, Copy, Debug)]
pub enum Wiring<'a> {
    /// On standard input and output.
    Standard,
    /// On two pipes, whose paths and then `mode` are its last arguments. Its output is dropped.
    Driver { mode: &'a str },
    /// Nowhere. Its output counts as error text.
    Tool,
}

/// What came of a request.
#[derive(Debug)]
pub enum Event {
    /// A line of reply, and how long after the request it came.
    Line {
        text: String,
        after: Duration,
    },
    Exit(ExitStatus),
    Timeout,
}

/// A running child. Dropping it kills its process group.
#[derive(Debug)]
pub struct Process {
    group: Group,
    clock: Clock,
    requests: Option<PipeWriter>,
    replies: Option<PipeReader>,
    errors: Option<PipeReader>,
    unread: Vec<u8>,
    stderr: Excerpt,
}

impl Process {
    pub fn start(mut command: Command, wiring: Wiring) -> io::Result<Self> {
        let (its_requests, requests) = io::pipe()?;
        let (replies, its_replies) = io::pipe()?;
        let (errors, its_errors) = io::pipe()?;
        os::set_nonblocking(&requests)?;
        os::set_nonblocking(&replies)?;
        os::set_nonblocking(&errors)?;
        let mut inherited = None;
        match wiring {
            Wiring::Standard => command.stdin(its_requests).stdout(its_replies),
            Wiring::Driver { mode } => {
                let paths = [os::inherited_path(&its_requests), os::inherited_path(&its_replies)];
                inherited = Some((its_requests, its_replies));
                command.args(paths).arg(mode).stdin(Stdio::null()).stdout(Stdio::null())
            }
            Wiring::Tool => command.stdin(Stdio::null()).stdout(its_errors.try_clone()?),
        };
        let group = Group::spawn(command.stderr(its_errors), inherited)?;
        Ok(Self {
            clock: Clock::new(group.id()),
            group,
            requests: Some(requests),
            replies: Some(replies),
            errors: Some(errors),
            unread: Vec::new(),
            stderr: Excerpt::default(),
        })
    }

    /// Sends `request`, and waits for a line until the child has been charged `limit`.
    pub fn ask(&mut self, mut request: &[u8], limit: Duration) -> io::Result<Event> {
        let start = Instant::now();
        self.stderr = Excerpt::default();
        let (mut status, mut waited) = (None, Duration::ZERO);
        // Counted from the first sample, since that may hold time from an earlier request.
        let (mut first_sample, mut charged) = (None, Duration::ZERO);
        loop {
            request = &request[self.send(request)..];
            // Both must have run out, so that using many cores at once is no fault.
            let is_late = charged.min(waited) >= limit;
            let writer = self.requests.as_ref().filter(|_| !request.is_empty());
            let patience = (waited / 4).clamp(POLL_SOONEST, POLL_LATEST);
            let patience = if is_late || status.is_some() { Duration::ZERO } else { patience };
            os::wait_for(self.replies.iter().chain(&self.errors), writer, patience)?;
            receive(&mut self.replies, |bytes| self.unread.extend_from_slice(bytes));
            let line = self.take_line();

            let before = std::mem::replace(&mut waited, start.elapsed());
            if let Some(total) = self.clock.waited(waited - before, line.is_some()) {
                charged = total - *first_sample.get_or_insert(total);
            }
            if let Some(text) = line {
                return Ok(Event::Line { text, after: waited });
            }
            receive(&mut self.errors, |bytes| self.stderr.push(bytes));
            // An exit counts one round late, when all that the child wrote has been read.
            match status {
                Some(_) if !self.unread.is_empty() => self.unread.push(b'\n'),
                Some(status) => return Ok(Event::Exit(status)),
                None if is_late => return Ok(Event::Timeout),
                None => status = self.group.status()?,
            }
        }
    }

    /// The time that the child has been charged, as [`clock`] explains it.
    pub fn spent(&self) -> Duration {
        self.clock.total()
    }

    pub fn reset_clock(&mut self) {
        self.clock.reset();
    }

    /// [`Self::ask`] with nothing to send.
    pub fn listen(&mut self, limit: Duration) -> io::Result<Event> {
        self.ask(&[], limit)
    }

    pub fn close_input(&mut self) {
        self.requests = None;
    }

    /// Whether more than white space came after the last line.
    pub fn said_more(&self) -> bool {
        !self.unread.trim_ascii().is_empty()
    }

    /// What the child has written to standard error since the last request.
    pub fn stderr(&mut self) -> String {
        // Enough to empty a full pipe, yet an end to an endless flood.
        for _ in 0..64 {
            receive(&mut self.errors, |bytes| self.stderr.push(bytes));
        }
        self.stderr.to_string().trim_end().to_owned()
    }

    /// Sends what fits in the pipe, and says how much that was.
    fn send(&mut self, bytes: &[u8]) -> usize {
        let Some(pipe) = self.requests.as_mut().filter(|_| !bytes.is_empty()) else { return 0 };
        pipe.write(bytes).unwrap_or_else(|error| {
            if !is_transient(&error) {
                self.close_input();
            }
            0
        })
    }

    /// The next line that is not blank.
    fn take_line(&mut self) -> Option<String> {
        let blank = self.unread.len() - self.unread.trim_ascii_start().len();
        self.unread.drain(..blank);
        let cut_off = (self.unread.len() > LONGEST_LINE).then_some(LONGEST_LINE);
        let end = memchr::memchr(b'\n', &self.unread).or(cut_off)?;
        let line = String::from_utf8_lossy(self.unread[..end].trim_ascii_end()).into_owned();
        self.unread.drain(..end);
        Some(line)
    }
}

/// Hands on what waits in `pipe`, and closes it at its end.
fn receive(pipe: &mut Option<PipeReader>, take: impl FnOnce(&[u8])) {
    let mut buffer = [0; 4096];
    match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
        Some(Ok(count @ 1..)) => take(&buffer[..count]),
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
