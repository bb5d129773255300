//! Cutting a stream into chunks of whole records, as they arrive.

use std::{fmt, io, iter, mem};

use memchr::{memchr2, memrchr2};

use super::chunk::{Chunk, Content, Parser};
use super::csv::{Header, RecordEnds};
use super::decode::{Bytes, decode, plain_spaces, refuse_binary};
use super::form::{self, Detected, Form};
use super::json::frame::Framer;
use super::record::{Batch, Cause, Entry, Label, Record, Wanted};
use super::{ENDS_FILE, MAX_BYTES, lines};
use crate::Grid;

/// Large enough that system calls cost little, and small enough to stay in the cache.
const READ_SIZE: usize = 512 << 10;
/// Reads start at this size and double, so that a small input clears no large buffer.
const FIRST_READ_SIZE: usize = 4 << 10;
/// Enough looks for the ends of the first few lines, however long those are.
const LATE_LOOKS: usize = 8;
/// Whoever is given a [`Record`] may copy its id many times.
const LONGEST_KEPT_ID: usize = 16 << 20;

const LONG_RECORD: &str = "this puzzle is over 512 MiB, which is the limit";

/// One file or stream of puzzles.
pub struct Input<'a> {
    /// `None` once it has ended.
    reader: Option<Bytes<'a>>,
    wanted: Wanted,
    state: State,
    /// What has been read past the last chunk.
    carry: Vec<u8>,
    read_size: usize,
    error: Option<io::Error>,
}

enum State {
    Unread(Option<Form>),
    Lines,
    InOverlongLine,
    Values(Framer),
    Table(Header),
    Whole(Option<Form>),
    Ready(Content),
    Ended,
}

fn refusal(cause: impl Into<Cause>) -> Content {
    Content::Refused(0, cause.into())
}

impl<'a> Input<'a> {
    pub fn new(reader: Bytes<'a>, form: Option<Form>, wanted: Wanted) -> Self {
        let (reader, state) = (Some(reader), State::Unread(form));
        Self { reader, wanted, state, carry: Vec::new(), read_size: FIRST_READ_SIZE, error: None }
    }

    /// A key and a lock that have been read already, or the line and the cause of their refusal.
    pub(crate) fn ready(puzzle: Result<[Grid; 2], (u64, Cause)>) -> Self {
        let state = State::Ready(match puzzle {
            Ok(grids) => Content::Puzzle(Box::new(grids)),
            Err((line, cause)) => Content::Refused(line - 1, cause),
        });
        Self { state, ..Self::new(Box::new(io::empty()), None, Wanted::Puzzles) }
    }

    /// What cut the input short, if anything did.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Parses the whole input on this thread. `take` copies a record's grids out of its batch.
    pub fn for_each<T, E>(
        &mut self,
        parser: &mut Parser,
        take: impl Fn(&Batch<'_>, usize) -> Option<T>,
        mut each: impl FnMut(Record<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut chunk, mut first_line, mut outcome) = (Chunk::default(), 1, Ok(()));
        while outcome.is_ok() && self.read(&mut chunk) {
            let mut pass = |label: &Label<'_>, puzzle: Result<T, Cause>| {
                let (id, puzzle) = match label.id.as_deref() {
                    Some(id) if id.len() > LONGEST_KEPT_ID => {
                        (None, Err("the id is over 16 MiB, which is the limit here".into()))
                    }
                    id => (id.map(|id| String::from_utf8_lossy(id).into_owned()), puzzle),
                };
                if outcome.is_ok() {
                    outcome = each(Record { id, line: first_line + label.line, puzzle });
                }
            };
            let parsed = chunk.parse(parser, &mut |entry| match entry {
                Entry::Valid(batch) => {
                    for (at, label) in batch.labels.iter().enumerate() {
                        pass(label, take(batch, at).ok_or_else(|| "a grid is missing".into()));
                    }
                }
                Entry::Refused(label, cause) => pass(&label, Err(cause)),
            });
            if parsed.ends_the_file {
                break;
            }
            first_line += parsed.lines;
        }
        outcome
    }

    /// Fills `chunk` with the next records, waiting for no more than one. `false` at the end.
    pub fn read(&mut self, chunk: &mut Chunk) -> bool {
        chunk.shrink();
        (chunk.len, chunk.wanted) = (0, self.wanted);
        let content = self.next_content(chunk).unwrap_or_else(|error| {
            (self.error, self.state) = (Some(error), State::Ended);
            None
        });
        content.map(|content| chunk.content = content).is_some()
    }

    fn next_content(&mut self, chunk: &mut Chunk) -> io::Result<Option<Content>> {
        chunk.append(&self.carry)?;
        self.carry.clear();
        loop {
            match mem::replace(&mut self.state, State::Ended) {
                State::Unread(form) => self.state = self.start(form, chunk)?,
                State::Lines => return self.lines(chunk),
                State::InOverlongLine => self.state = self.skip_line(chunk)?,
                State::Values(framer) => return self.values(framer, chunk).map(Some),
                State::Table(header) => return self.table(header, chunk).map(Some),
                State::Whole(form) => return self.whole(form, chunk).map(Some),
                State::Ready(content) => return Ok(Some(content)),
                State::Ended => return Ok(None),
            }
        }
    }

    fn start(&mut self, form: Option<Form>, chunk: &mut Chunk) -> io::Result<State> {
        self.reader = self.reader.take().map(decode).transpose()?;
        let mut late_looks = 0;
        loop {
            let seen = chunk.len;
            let is_all = !self.fill(chunk)?;
            // Past the window, a look after every read would take quadratic time.
            let is_late = seen >= form::WINDOW;
            let has_line_end = memchr2(b'\n', b'\r', &chunk.text()[seen..]).is_some();
            if is_all || !is_late || has_line_end && late_looks < LATE_LOOKS {
                late_looks += usize::from(is_late);
                return Ok(match form::detect(chunk.text(), is_all, form, self.wanted) {
                    None => continue,
                    Some(Detected::Lines) => State::Lines,
                    Some(Detected::Values) => State::Values(Framer::default()),
                    Some(Detected::Table(header)) => State::Table(header),
                    Some(Detected::Whole(form)) => State::Whole(form),
                    Some(Detected::Refused(cause)) => State::Ready(refusal(cause)),
                });
            }
        }
    }

    fn lines(&mut self, chunk: &mut Chunk) -> io::Result<Option<Content>> {
        let mut seen = 0;
        loop {
            let text = chunk.text();
            let end = match text {
                // These end a line, but an LF may yet join them, so the next chunk counts them.
                [lines @ .., b'\r', b'\r'] | [lines @ .., b'\r'] => lines.len(),
                _ => memrchr2(b'\n', b'\r', &text[seen..]).map_or(0, |last| seen + last + 1),
            };
            if end > 0 {
                self.cut(chunk, end, State::Lines);
                return Ok(Some(Content::Lines));
            }
            seen = chunk.len;
            if seen > MAX_BYTES {
                self.state = State::InOverlongLine;
                return Ok(Some(refusal(LONG_RECORD)));
            }
            if !self.fill(chunk)? {
                return Ok((seen > 0).then_some(Content::Lines));
            }
        }
    }

    /// Drops all up to the next line end.
    fn skip_line(&mut self, chunk: &mut Chunk) -> io::Result<State> {
        while self.fill(chunk)? {
            if let Some(end) = memchr2(b'\n', b'\r', chunk.text()) {
                chunk.buffer.copy_within(end..chunk.len, 0);
                chunk.len -= end;
                return Ok(State::Lines);
            }
            chunk.len = 0;
        }
        Ok(State::Ended)
    }

    fn values(&mut self, mut framer: Framer, chunk: &mut Chunk) -> io::Result<Content> {
        let mut objects = Vec::new();
        let outcome = loop {
            if let Err(damage) = framer.scan(chunk.text(), &mut objects) {
                break Err(damage);
            } else if let Some(end) = objects.last().map(|last| last.end) {
                framer.discard(end);
                self.cut(chunk, end, State::Values(framer));
                break Ok(());
            } else if chunk.len > MAX_BYTES {
                break Err(framer.damage(LONG_RECORD));
            } else if !self.fill(chunk)? {
                break framer.finish(chunk.text(), &mut objects);
            }
        };
        Ok(Content::Values(objects, outcome.err()))
    }

    fn table(&mut self, header: Header, chunk: &mut Chunk) -> io::Result<Content> {
        let mut ends = RecordEnds::new(header.delimiter, header.start);
        loop {
            if let Some(end) = iter::from_fn(|| ends.end(chunk.text())).last() {
                self.cut(chunk, end, State::Table(header.continued()));
                return Ok(Content::Table(header));
            } else if chunk.len > MAX_BYTES {
                let line = lines::count(&chunk.text()[..ends.start(chunk.text())]);
                return Ok(Content::Refused(line, [LONG_RECORD, ENDS_FILE].concat()));
            } else if !self.fill(chunk)? {
                return Ok(Content::Table(header));
            }
        }
    }

    fn whole(&mut self, form: Option<Form>, chunk: &mut Chunk) -> io::Result<Content> {
        while self.fill(chunk)? {}
        if chunk.len > MAX_BYTES {
            return Ok(refusal(
                "this file is over 512 MiB, which is the limit for any form but JSON and CSV",
            ));
        }
        plain_spaces(&mut chunk.buffer[..chunk.len]);
        Ok(refuse_binary(chunk.text()).map_or_else(refusal, |()| Content::Whole(form)))
    }

    /// Reads once more. `false` at the end of the input, or past the limit.
    fn fill(&mut self, chunk: &mut Chunk) -> io::Result<bool> {
        let Some(reader) = self.reader.as_mut().filter(|_| chunk.len <= MAX_BYTES) else {
            return Ok(false);
        };
        let room = chunk.room(self.read_size.min(MAX_BYTES + 1 - chunk.len))?;
        let count = loop {
            match reader.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        chunk.len += count;
        self.read_size = self.read_size.max(2 * count).min(READ_SIZE);
        if count == 0 {
            self.reader = None;
        }
        Ok(count > 0)
    }

    /// Ends the chunk at `end`, and keeps the rest to be read in the state `next`.
    fn cut(&mut self, chunk: &mut Chunk, end: usize, next: State) {
        self.carry.extend_from_slice(&chunk.text()[end..]);
        (chunk.len, self.state) = (end, next);
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
