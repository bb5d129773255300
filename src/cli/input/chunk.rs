//! A run of whole records, and the parsing of it.

use std::ops::Range;
use std::{io, mem};

use super::csv::{self, Header};
use super::entry::{BATCH, Batch, Entry, Label, Parsed, Sink, Wanted};
use super::error::{Assumption, LineNotes, Notes, Refusal};
use super::form::Form;
use super::json::frame::Damage;
use super::quick::{QuickReader, SLACK};
use super::{json, whole};
use crate::{Cpu, Grid, Grids, Part};

/// A buffer that one long record has grown past this is not kept.
const KEPT_SIZE: usize = 4 << 20;

/// A buffer that a [`Source`](super::Source) fills again and again.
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
    /// A whole file of another form.
    Whole(Option<Form>),
    /// One record that needs no parsing.
    Ready(Ready),
}

/// A key and a lock, each with what was assumed of it.
pub type Ready = Result<Box<[(Grid, Option<Assumption>); 2]>, Refusal>;

/// What a thread keeps from one chunk of a file to the next.
#[derive(Debug)]
pub struct Parser {
    quick: QuickReader,
    notes: Notes,
    /// The memory of a batch's keys and locks.
    grids: [Grids; 2],
}

impl Parser {
    pub fn new(cpu: Cpu) -> Self {
        Self { quick: QuickReader::new(Some(cpu)), ..Self::thorough() }
    }

    /// A parser with no fast path, for tests to compare with.
    pub fn thorough() -> Self {
        Self { quick: QuickReader::new(None), notes: Notes::default(), grids: Default::default() }
    }
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Passes each entry to `each`. Records come in order, and notes no later than those after them.
    pub fn parse(&self, parser: &mut Parser, each: &mut dyn FnMut(Entry<'_>)) -> Parsed {
        let Parser { quick, notes, grids } = parser;
        let [keys, locks] = mem::take(grids);
        let (labels, assumptions) = (Vec::with_capacity(BATCH), Vec::new());
        let text_len = if let Content::Ready(_) = self.content { usize::MAX } else { self.len };
        let batch = Batch { labels, keys, locks, assumptions, text_len };
        let sink = &mut Sink { wanted: self.wanted, batch, notes, each };
        let (padded, len) = (&self.buffer[..], self.len);
        let mut parsed = Parsed::default();
        match &self.content {
            Content::Lines => parsed = json::lines(padded, len, quick, sink),
            Content::Values(objects, damage) => {
                parsed = json::values(padded, len, objects, damage.as_ref(), quick, sink);
            }
            Content::Table(header) => parsed = csv::records(padded, len, header, quick, sink),
            Content::Whole(form) => whole::parse(self.text(), *form, sink),
            Content::Ready(Ok(grids)) => {
                sink.assume(0, grids.each_ref().map(|it| it.1.as_ref()));
                sink.add(Label::at(0), Ok(grids.each_ref().map(|it| Some(it.0.clone()))));
            }
            Content::Ready(Err(refusal)) => sink.refuse(refusal.clone()),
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

    /// The grid of a file that is to hold one alone, and the notes on that file.
    pub(crate) fn one_grid(&self, part: Part) -> (whole::OneGrid, LineNotes) {
        match &self.content {
            Content::Ready(Err(refusal)) => (Err(refusal.clone()), Vec::new()),
            _ => whole::one_grid(self.text(), part),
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
