//! Reading a child's pipe: its replies one by one, and an excerpt of all else.

use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// What a driver starts each reply with.
const MARK: &[u8] = b"\x1elockfit ";
/// A line is cut off at this length.
const LONGEST_LINE: u64 = 4096;
/// A compiler's cause comes first and a traceback's last, so this much of each end is kept.
const KEPT: usize = 2000;
/// The most replies that are read ahead. Handing them over singly would wake two threads for each,
/// which can take far longer than a command does to answer.
const READ_AHEAD: usize = 1024;

/// Which lines of a pipe are replies.
#[derive(Clone, Copy, Debug)]
pub enum Replies {
    /// All that are not blank.
    All,
    Marked,
    None,
}

/// A reply.
#[derive(Debug)]
pub struct ReplyLine {
    pub text: String,
    pub read_at: Instant,
    /// The other text in the pipe since the last reply, cut short.
    pub preamble: String,
    /// Whether more than white space came along with it.
    pub is_followed: bool,
}

#[derive(Debug)]
pub struct Listener {
    replies: Receiver<ReplyLine>,
    other_text: Arc<Mutex<Excerpt>>,
}

impl Listener {
    pub fn new(pipe: PipeReader, which: Replies) -> io::Result<Self> {
        let (sender, replies) = mpsc::sync_channel(READ_AHEAD);
        let other_text = Arc::default();
        let excerpt = Arc::clone(&other_text);
        thread::Builder::new().spawn(move || read(pipe, which, &sender, &excerpt))?;
        Ok(Self { replies, other_text })
    }

    pub fn next(&self, limit: Duration) -> Result<ReplyLine, RecvTimeoutError> {
        self.replies.recv_timeout(limit)
    }

    /// Drops the other text that has come so far.
    pub fn forget(&self) {
        lock(&self.other_text).take();
    }

    /// The text after the last reply, once the pipe has closed or `limit` has passed.
    pub fn rest(self, limit: Duration) -> String {
        let deadline = Instant::now() + limit;
        while Instant::now() < deadline && self.next(limit).is_ok() {}
        lock(&self.other_text).take()
    }
}

fn read(
    pipe: PipeReader,
    which: Replies,
    replies: &SyncSender<ReplyLine>,
    excerpt: &Mutex<Excerpt>,
) {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        let reply = match which {
            Replies::All => Some(&line[..]).filter(|line| !line.trim_ascii().is_empty()),
            Replies::Marked => line.strip_prefix(MARK),
            Replies::None => None,
        };
        if let Some(text) = reply {
            let reply = ReplyLine {
                read_at: Instant::now(),
                text: String::from_utf8_lossy(text.trim_ascii()).into_owned(),
                preamble: lock(excerpt).take(),
                is_followed: !pipe.buffer().trim_ascii().is_empty(),
            };
            if replies.send(reply).is_err() {
                return;
            }
        } else {
            lock(excerpt).push(&line);
        }
        line.clear();
    }
}

fn lock(excerpt: &Mutex<Excerpt>) -> MutexGuard<'_, Excerpt> {
    excerpt.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The two ends of a text of any length.
#[derive(Debug, Default)]
struct Excerpt {
    bytes: Vec<u8>,
    cut: bool,
}

impl Excerpt {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 2 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
            self.cut = true;
        }
    }

    fn take(&mut self) -> String {
        let Self { mut bytes, cut } = mem::take(self);
        if cut {
            bytes.splice(KEPT..KEPT, *b"\n[...]\n");
        }
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        text.trim_start_matches('\n').trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_child_does_not_wait_for_each_reply_to_be_taken() {
        const AMPLE: Duration = Duration::from_secs(60);
        let (pipe, mut its_output) = io::pipe().unwrap();
        let listener = Listener::new(pipe, Replies::All).unwrap();
        // Far more than a pipe holds.
        let replies = String::from_iter((0..1000).map(|at| format!("{at:2000}\n")));
        let (done, written) = mpsc::channel();
        thread::spawn(move || done.send(its_output.write_all(replies.as_bytes()).is_ok()));
        assert_eq!(written.recv_timeout(AMPLE), Ok(true));
        for at in 0..1000 {
            assert_eq!(listener.next(AMPLE).unwrap().text, at.to_string());
        }
    }
}
