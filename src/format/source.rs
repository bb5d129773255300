//! Cutting a stream into chunks of whole puzzles, as they arrive.

use std::{fmt, io, mem};

use memchr::{memchr2, memrchr2};

use super::chunk::{Chunk, Content};
use super::decode::{Reader, decode, plain_spaces};
use super::form::{self, Form, Verdict};
use super::json::frame::Framer;
use super::json::{Parser, SLACK};
use super::{MAX_BYTES, Record};
use crate::generate::Puzzle;

/// Small enough to stay in a core's own cache from being read to being parsed.
const READ_SIZE: usize = 256 << 10;
/// Reads start at this size and double, so that a small input clears no large buffer.
const FIRST_READ_SIZE: usize = 4 << 10;
/// Enough looks for the ends of the first few lines, however long those are.
const LATE_LOOKS: usize = 8;

const PUZZLE_TOO_LONG: &str = "this puzzle is over 512 MiB, which is the limit";
const FILE_TOO_LONG: &str = "this file is over 512 MiB, which is the limit for any form but JSON";

/// One input.
pub struct Source<'a> {
    name: String,
    /// `None` once it has ended.
    reader: Option<Reader<'a>>,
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
    /// `None` leaves pasted or rows to be told from the text.
    Whole(Option<Form>),
    Ready(Content),
    Ended,
}

impl<'a> Source<'a> {
    pub fn new(name: String, reader: io::Result<Reader<'a>>, form: Option<Form>) -> Self {
        let (reader, state, error) = match reader {
            Ok(reader) => (Some(reader), State::Unread(form), None),
            Err(error) => (None, State::Ended, Some(error)),
        };
        Self { name, reader, state, carry: Vec::new(), read_size: FIRST_READ_SIZE, error }
    }

    /// A source of one puzzle that has been read already, on a line that counts from 0.
    pub(crate) fn ready(name: String, line: u64, puzzle: Result<Puzzle, String>) -> Self {
        let state = State::Ready(Content::Ready { line, puzzle: puzzle.map(Box::new) });
        Self {
            name,
            reader: None,
            state,
            carry: Vec::new(),
            read_size: FIRST_READ_SIZE,
            error: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What cut the input short, if anything did.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Parses the whole input on this thread.
    pub fn for_each<E>(&mut self, mut each: impl FnMut(Record) -> Result<(), E>) -> Result<(), E> {
        let (mut chunk, mut parser, mut first_line) = (Chunk::default(), Parser::default(), 1);
        while self.read(&mut chunk) {
            let parsed = chunk.parse(&mut parser, |entry| {
                each(Record {
                    id: entry.id.map(|id| String::from_utf8_lossy(id).into_owned()),
                    line: first_line + entry.line,
                    puzzle: entry.puzzle.cloned().map_err(str::to_owned),
                })
            })?;
            if parsed.ends_the_file {
                break;
            }
            first_line += parsed.lines;
        }
        Ok(())
    }

    /// Fills `chunk` with the next puzzles, waiting for no more than one. `false` at the end.
    pub fn read(&mut self, chunk: &mut Chunk) -> bool {
        chunk.restart(&self.carry);
        self.carry.clear();
        let content = self.next_content(chunk).unwrap_or_else(|error| {
            (self.error, self.state) = (Some(error), State::Ended);
            None
        });
        content.map(|content| chunk.content = content).is_some()
    }

    fn next_content(&mut self, chunk: &mut Chunk) -> io::Result<Option<Content>> {
        loop {
            match mem::replace(&mut self.state, State::Ended) {
                State::Unread(form) => self.state = self.start(form, chunk)?,
                State::Lines => return self.lines(chunk),
                State::InOverlongLine => self.state = self.skip_line(chunk)?,
                State::Values(framer) => return self.values(framer, chunk).map(Some),
                State::Whole(form) => return self.whole(form, chunk).map(Some),
                State::Ready(content) => return Ok(Some(content)),
                State::Ended => return Ok(None),
            }
        }
    }

    fn start(&mut self, form: Option<Form>, chunk: &mut Chunk) -> io::Result<State> {
        match self.reader.take().map(decode).transpose()?.transpose() {
            Ok(reader) => self.reader = reader,
            Err(cause) => return Ok(State::Ready(Content::refusal(cause))),
        }
        let mut verdict = form.map_or(Verdict::ReadMore, Verdict::Is);
        let mut late_looks = 0;
        while verdict == Verdict::ReadMore {
            let seen = chunk.len;
            let is_all = !self.fill(chunk)?;
            // Past the window, a look after every read would take quadratic time.
            let is_late = seen >= form::WINDOW;
            let has_line_end = memchr2(b'\n', b'\r', &chunk.text()[seen..]).is_some();
            if is_all || !is_late || has_line_end && late_looks < LATE_LOOKS {
                late_looks += usize::from(is_late);
                verdict = form::detect(chunk.text(), is_all);
            }
        }
        Ok(match verdict {
            Verdict::Is(Form::Jsonl) => State::Lines,
            Verdict::Is(Form::Json) => State::Values(Framer::default()),
            Verdict::Is(form) => State::Whole(Some(form)),
            _ => State::Whole(None),
        })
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
                self.cut(chunk, end);
                self.state = State::Lines;
                return Ok(Some(Content::Lines));
            }
            seen = chunk.len;
            if seen > MAX_BYTES {
                self.state = State::InOverlongLine;
                return Ok(Some(Content::refusal(PUZZLE_TOO_LONG)));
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
        loop {
            let mut damage = framer.scan(chunk.text(), &mut objects).err();
            if damage.is_none() {
                if let Some(end) = objects.last().map(|last| last.end) {
                    framer.discard(end);
                    self.cut(chunk, end);
                    self.state = State::Values(framer);
                    return Ok(Content::Values { objects, damage });
                }
                if self.fill(chunk)? {
                    continue;
                }
                damage = match chunk.len {
                    ..=MAX_BYTES => framer.finish(chunk.text(), &mut objects).err(),
                    _ => Some(framer.damage(PUZZLE_TOO_LONG)),
                };
            }
            return Ok(Content::Values { objects, damage });
        }
    }

    fn whole(&mut self, form: Option<Form>, chunk: &mut Chunk) -> io::Result<Content> {
        while self.fill(chunk)? {}
        if chunk.len > MAX_BYTES {
            return Ok(Content::refusal(FILE_TOO_LONG));
        }
        plain_spaces(&mut chunk.buffer[..chunk.len]);
        Ok(Content::Whole(form))
    }

    /// Reads once more. `false` at the end of the input, or past the limit.
    fn fill(&mut self, chunk: &mut Chunk) -> io::Result<bool> {
        let Some(reader) = self.reader.as_mut().filter(|_| chunk.len <= MAX_BYTES) else {
            return Ok(false);
        };
        let end = (chunk.len + self.read_size).min(MAX_BYTES + 1);
        chunk.grow_to(end + SLACK)?;
        let count = loop {
            match reader.read(&mut chunk.buffer[chunk.len..end]) {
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

    /// Ends the chunk at `end`, keeping the rest for the next.
    fn cut(&mut self, chunk: &mut Chunk, end: usize) {
        self.carry.extend_from_slice(&chunk.text()[end..]);
        chunk.len = end;
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
