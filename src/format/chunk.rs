//! A run of whole puzzles, and the parsing of it.

use std::io;
use std::ops::Range;

use super::decode::UTF8_BOM;
use super::json::frame::Damage;
use super::json::{Parser, SLACK};
use super::text::{self, Refusal};
use super::{Form, REST_IS_LOST, lines};
use crate::generate::Puzzle;
use crate::{Grid, Part};

/// A buffer that a [`Source`](super::Source) fills again and again.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The text, and after it bytes that mean nothing.
    pub(super) buffer: Vec<u8>,
    pub(super) len: usize,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// JSON Lines.
    Lines,
    /// JSON objects, and what ended the file after them.
    Values { objects: Vec<Range<usize>>, damage: Option<Damage> },
    /// A whole file that is not JSON.
    Whole(Option<Form>),
    /// One outcome, known already.
    Ready { line: u64, puzzle: Result<Box<Puzzle>, String> },
}

impl Default for Content {
    fn default() -> Self {
        Self::Whole(None)
    }
}

impl Content {
    pub fn refusal(cause: &str) -> Self {
        Self::Ready { line: 0, puzzle: Err(cause.to_owned()) }
    }
}

/// A puzzle, or why the text in its place is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// JSON text, as it was written.
    pub id: Option<&'a [u8]>,
    /// Where it starts, counting from 0 at the start of the chunk.
    pub line: u64,
    pub puzzle: Result<&'a Puzzle, &'a str>,
}

/// What a chunk means for those after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parsed {
    /// How many lines it took.
    pub lines: u64,
    /// Whether it was so damaged that they cannot be trusted.
    pub ends_the_file: bool,
}

/// A buffer that one long puzzle has grown past this is not kept.
const KEPT_SIZE: usize = 4 << 20;

impl Chunk {
    /// The size of the text.
    pub fn bytes(&self) -> usize {
        self.len
    }

    /// Passes each entry to `each`, in order.
    #[inline]
    pub fn parse<E>(
        &self,
        parser: &mut Parser,
        mut each: impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<Parsed, E> {
        let mut each_result =
            |line: u64, puzzle: Result<&Puzzle, &str>| each(Entry { id: None, line, puzzle });
        match &self.content {
            Content::Lines => return self.parse_lines(parser, each),
            Content::Values { objects, damage } => {
                return self.parse_values(objects, damage.as_ref(), parser, each);
            }
            Content::Whole(form) => text::parse(self.text(), *form, each_result)?,
            Content::Ready { line, puzzle } => {
                each_result(*line, puzzle.as_deref().map_err(String::as_str))?;
            }
        }
        Ok(Parsed::default())
    }

    /// Lets go of a buffer that has grown large.
    pub fn shrink(&mut self) {
        if self.buffer.len() > KEPT_SIZE {
            *self = Self::default();
        }
    }

    /// The grid of a file that is to hold one alone.
    pub(crate) fn one_grid(&self, part: Part) -> Result<Grid, Refusal> {
        match &self.content {
            Content::Ready { puzzle: Err(cause), .. } => Err(Refusal::new(0, cause)),
            _ => text::one_grid(self.text(), part),
        }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    pub(super) fn restart(&mut self, text: &[u8]) {
        self.shrink();
        if self.buffer.len() < text.len() + SLACK {
            self.buffer.resize(text.len() + SLACK, 0);
        }
        self.buffer[..text.len()].copy_from_slice(text);
        self.len = text.len();
    }

    /// Grows by an eighth at a time, since doubling would overshoot the limit by as much again.
    pub(super) fn grow_to(&mut self, size: usize) -> io::Result<()> {
        if size > self.buffer.capacity() {
            self.buffer.try_reserve_exact(size + size / 8 - self.buffer.len())?;
        }
        if size > self.buffer.len() {
            self.buffer.resize(size, 0);
        }
        Ok(())
    }

    #[inline]
    fn parse_lines<E>(
        &self,
        parser: &mut Parser,
        mut each: impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<Parsed, E> {
        let text = self.text();
        let (mut at, mut line) = (0, 0);
        while at < text.len() {
            if let Some((len, id)) = parser.quickly(&self.buffer[at..])
                && matches!(text.get(at + len..), Some([] | [b'\n' | b'\r', ..]))
            {
                each(Entry { id, line, puzzle: Ok(parser.puzzle()) })?;
                at += len;
            } else {
                let json = lines::split_first(&text[at..]).0;
                at += json.len();
                // Files that were joined keep their byte order marks.
                let json = json.strip_prefix(UTF8_BOM).unwrap_or(json);
                if !is_filler(json.trim_ascii()) {
                    let (id, puzzle) = parser.thoroughly(json);
                    let puzzle = puzzle.as_ref().map_err(|bad| &*bad.cause).copied();
                    each(Entry { id, line, puzzle })?;
                }
            }
            line += u64::from(at < text.len());
            at += lines::end_len(&text[at..]);
        }
        Ok(Parsed { lines: line, ends_the_file: false })
    }

    #[inline]
    fn parse_values<E>(
        &self,
        objects: &[Range<usize>],
        damage: Option<&Damage>,
        parser: &mut Parser,
        mut each: impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<Parsed, E> {
        let text = self.text();
        let (mut counted, mut lines) = (0, 0);
        let mut line_at = |at: usize| {
            lines += lines::count(&text[counted..at]);
            counted = at;
            lines
        };
        for object in objects {
            let line = line_at(object.start);
            let (id, puzzle) = match parser.quickly(&self.buffer[object.start..]) {
                Some((len, id)) if len == object.len() => (id, Ok(parser.puzzle())),
                _ => parser.thoroughly(&text[object.clone()]),
            };
            match puzzle {
                Err(bad) if bad.is_syntax => {
                    each(Entry {
                        id,
                        line,
                        puzzle: Err(&format!("{}; {REST_IS_LOST}", bad.cause)),
                    })?;
                    return Ok(Parsed { lines: line, ends_the_file: true });
                }
                Err(bad) => each(Entry { id, line, puzzle: Err(&bad.cause) })?,
                Ok(puzzle) => each(Entry { id, line, puzzle: Ok(puzzle) })?,
            }
        }
        if let Some(Damage { at, cause }) = damage {
            let cause = format!("{cause}; {REST_IS_LOST}");
            each(Entry { id: None, line: line_at(*at), puzzle: Err(&cause) })?;
        }
        Ok(Parsed { lines: line_at(text.len()), ends_the_file: damage.is_some() })
    }
}

/// A blank line, a comment, a Markdown fence, or the Ctrl-Z that ends a DOS file.
fn is_filler(line: &[u8]) -> bool {
    let is_fence =
        line.strip_prefix(b"```").is_some_and(|name| name.iter().all(u8::is_ascii_alphabetic));
    is_fence || matches!(line, [] | [0x1a] | [b'#', b' ', ..] | [b'/', b'/', b' ', ..])
}
