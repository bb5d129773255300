//! Talking to a child that may hang, flood its pipes or die, in bounded time and memory.

mod cleanup;
mod excerpt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod os;

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub use cleanup::Folder;
use cleanup::Group;
use excerpt::Excerpt;

/// A line is cut off at this length.
const LONGEST_LINE: usize = 4096;
/// How often to look whether the child has ended. Its pipes cannot tell: its children hold them.
const PULSE: Duration = Duration::from_millis(5);

/// Where a child gets its requests, and puts its replies.
#[derive(Clone, Copy, Debug)]
pub enum Wiring<'a> {
    /// On standard input and output.
    Standard,
    /// On two pipes, whose paths and then `mode` are its last arguments. Its output is dropped.
    Driver { mode: &'a str },
    /// Nowhere. Its output counts as error text.
    Compiler,
}

/// What came of a request.
#[derive(Debug)]
pub enum Heard {
    Line(String),
    End(ExitStatus),
    Nothing,
}

/// A running child. Dropping it kills its process group.
#[derive(Debug)]
pub struct Process {
    group: Group,
    requests: Option<PipeWriter>,
    replies: Option<PipeReader>,
    errors: Option<PipeReader>,
    unread: Vec<u8>,
    error_text: Excerpt,
}

impl Process {
    pub fn start(mut command: Command, wiring: Wiring) -> io::Result<Self> {
        let (its_requests, requests) = io::pipe()?;
        let (replies, its_replies) = io::pipe()?;
        let (errors, its_errors) = io::pipe()?;
        os::never_block(&requests)?;
        os::never_block(&replies)?;
        os::never_block(&errors)?;
        match wiring {
            Wiring::Standard => command.stdin(its_requests).stdout(its_replies),
            Wiring::Driver { mode } => command
                .args([&os::bequeath(&its_requests)?, &os::bequeath(&its_replies)?, mode])
                .stdin(Stdio::null())
                .stdout(Stdio::null()),
            Wiring::Compiler => command.stdin(Stdio::null()).stdout(its_errors.try_clone()?),
        };
        Ok(Self {
            group: Group::spawn(command.stderr(its_errors))?,
            requests: Some(requests),
            replies: Some(replies),
            errors: Some(errors),
            unread: Vec::new(),
            error_text: Excerpt::default(),
        })
    }

    /// Sends `request`, and waits at most `limit` for a line.
    pub fn ask(&mut self, mut request: &[u8], limit: Duration) -> io::Result<Heard> {
        let start = Instant::now();
        self.error_text = Excerpt::default();
        let mut status = None;
        loop {
            request = &request[self.send(request)..];
            let left = limit.saturating_sub(start.elapsed());
            let writer = self.requests.as_ref().filter(|_| !request.is_empty());
            os::wait_for(self.replies.iter().chain(&self.errors), writer, left.min(PULSE))?;
            receive(&mut self.replies, |bytes| self.unread.extend_from_slice(bytes));
            if let Some(line) = self.take_line() {
                return Ok(Heard::Line(line));
            }
            receive(&mut self.errors, |bytes| self.error_text.push(bytes));
            // An end counts one round late, when the child's last words have been read.
            match status {
                Some(_) if !self.unread.is_empty() => self.unread.push(b'\n'),
                Some(status) => return Ok(Heard::End(status)),
                None if left.is_zero() => return Ok(Heard::Nothing),
                None => status = self.group.status()?,
            }
        }
    }

    /// Waits at most `limit` for a line.
    pub fn listen(&mut self, limit: Duration) -> io::Result<Heard> {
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
    pub fn error_text(&mut self) -> String {
        // Enough to empty a full pipe, yet an end to an endless flood.
        for _ in 0..64 {
            receive(&mut self.errors, |bytes| self.error_text.push(bytes));
        }
        self.error_text.to_string().trim_end().to_owned()
    }

    /// Sends what fits in the pipe, and says how much that was.
    fn send(&mut self, bytes: &[u8]) -> usize {
        let Some(pipe) = self.requests.as_mut().filter(|_| !bytes.is_empty()) else { return 0 };
        pipe.write(bytes).unwrap_or_else(|error| {
            if !is_passing(&error) {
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
        Some(Err(error)) if is_passing(&error) => {}
        _ => *pipe = None,
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
