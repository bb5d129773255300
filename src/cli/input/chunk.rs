//! A run of whole records, and the parsing of it.

use std::ops::Range;
use std::{io, mem};

use super::csv::{self, Header};
use super::form::Form;
use super::json::frame::Damage;
use super::record::{BATCH, Batch, Cause, Entry, Label, Parsed, Sink, Wanted};
use super::{json, lines, pasted, rows};
use crate::grid::text::{SLACK, Scanner, Syntax};
use crate::{Cpu, Grid, Grids};

/// A buffer that one long record has grown past this is not kept.
const KEPT_SIZE: usize = 4 << 20;

/// A buffer that an [`Input`](super::Input) fills again and again.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The text, and after it at least [`SLACK`] bytes that mean nothing.
    pub(super) buffer: Vec<u8>,
    pub(super) len: usize,
    pub(super) content: Content,
    pub(super) wanted: Wanted,
}

#[derive(Debug, Default)]
pub(super) enum Content {
    /// JSON Lines.
    #[default]
    Lines,
    /// JSON objects, and what ended the file after them.
    Values(Vec<Range<usize>>, Option<Damage>),
    /// CSV records.
    Table(Header),
    /// A whole file of pasted text or rows. `None` leaves the text to tell which.
    Whole(Option<Form>),
    /// A key and a lock that need no parsing.
    Puzzle(Box<[Grid; 2]>),
    /// With its line.
    Refused(u64, Cause),
}

/// What a thread keeps from one chunk of a file to the next.
#[derive(Debug)]
pub struct Parser {
    scanner: Scanner,
    /// The memory of a batch's keys and locks.
    grids: [Grids; 2],
}

impl Parser {
    /// With no `cpu` it has no fast path, which is for tests to compare with.
    pub fn new(cpu: Option<Cpu>) -> Self {
        Self { scanner: Scanner::new(cpu, Syntax::JsonLine), grids: Default::default() }
    }
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Passes each entry to `each`, in order.
    pub fn parse(&self, parser: &mut Parser, each: &mut dyn FnMut(Entry<'_>)) -> Parsed {
        let Parser { scanner, grids } = parser;
        let [keys, locks] = mem::take(grids);
        let text_len = if let Content::Puzzle(_) = self.content { usize::MAX } else { self.len };
        let batch = Batch { labels: Vec::with_capacity(BATCH), keys, locks, text_len };
        let sink = &mut Sink { wanted: self.wanted, batch, each };
        let (padded, len) = (&self.buffer[..], self.len);
        let mut parsed = Parsed::default();
        match &self.content {
            Content::Lines => parsed = json::lines(padded, len, scanner, sink),
            Content::Values(objects, damage) => {
                parsed = json::values(padded, len, objects, damage.as_ref(), scanner, sink);
            }
            Content::Table(header) => parsed = csv::records(padded, len, header, scanner, sink),
            Content::Whole(form) => parse_whole(self.text(), *form, sink),
            Content::Puzzle(grids) => sink.add(Label::at(0), Ok(grids.clone().map(Some))),
            Content::Refused(line, cause) => sink.refuse(*line, cause),
        }
        sink.flush();
        *grids = [&mut sink.batch.keys, &mut sink.batch.locks].map(mem::take);
        parsed
    }

    /// Lets go of a buffer that has grown large.
    pub fn shrink(&mut self) {
        if self.buffer.len() > KEPT_SIZE {
            *self = Self::default();
        }
    }

    /// Adds `text` at the end.
    pub(super) fn append(&mut self, text: &[u8]) -> io::Result<()> {
        self.room(text.len())?.copy_from_slice(text);
        self.len += text.len();
        Ok(())
    }

    /// So many bytes after the text. The buffer grows by an eighth at a time, since doubling would
    /// overshoot the limit by as much again.
    pub(super) fn room(&mut self, len: usize) -> io::Result<&mut [u8]> {
        let size = self.len + len + SLACK;
        if size > self.buffer.capacity() {
            self.buffer.try_reserve_exact(size + size / 8 - self.buffer.len())?;
        }
        if size > self.buffer.len() {
            self.buffer.resize(size, 0);
        }
        Ok(&mut self.buffer[self.len..][..len])
    }
}

fn parse_whole(text: &[u8], form: Option<Form>, sink: &mut Sink<'_, '_>) {
    if text.trim_ascii().is_empty() {
        return;
    }
    let is_rows = match form {
        Some(form) => form == Form::Rows,
        None => !pasted::has_grid_or_call(text) && rows::has_row(text),
    };
    let read = if is_rows { rows::read } else { pasted::read };
    read(&lines::Text::new(text), sink);
}
