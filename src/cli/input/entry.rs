//! What comes out of a chunk: batches of valid records, and between them errors and notes.

use std::borrow::Cow;
use std::fmt;

use super::error::{Assumption, Cause, Note, Notes, Refusal};
use crate::grid::Puzzle;
use crate::{Grid, Grids, Part};

/// So many records stay in the first-level cache from being parsed to being solved.
pub const BATCH: usize = 64;

/// Which grids a record must have. Any other is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Puzzles,
    /// Puzzles, each with someone's own answer in this field.
    Answered(&'static str),
    Only(Part),
}

impl Wanted {
    pub(super) fn has(self, part: Part) -> bool {
        !matches!(self, Self::Only(only) if only != part)
    }

    pub(super) fn answer_field(self) -> Option<&'static str> {
        if let Self::Answered(field) = self { Some(field) } else { None }
    }

    #[inline(always)]
    pub(super) fn is_answer_field(self, name: &[u8]) -> bool {
        self.answer_field().is_some_and(|field| name.eq_ignore_ascii_case(field.as_bytes()))
    }
}

/// What one record is called.
impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzles | Self::Answered(_) => f.pad("puzzle"),
            Self::Only(part) => part.fmt(f),
        }
    }
}

/// What tells one record from another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label<'a> {
    /// JSON text.
    pub id: Option<Cow<'a, [u8]>>,
    /// Where it starts, counting from 0 at the start of the chunk.
    pub line: u64,
    /// The answer that comes with it, where that is [wanted](Wanted::Answered).
    pub expected: Option<bool>,
}

impl Label<'_> {
    pub(super) fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }
}

/// Valid records. Each has a label, and a grid in those of `keys` and `locks` that are wanted.
#[derive(Debug, Default)]
pub struct Batch<'a> {
    pub labels: Vec<Label<'a>>,
    pub keys: Grids,
    pub locks: Grids,
    /// What was assumed of each of them. Only a form that is read whole assumes anything.
    pub(super) assumptions: Vec<Assumption>,
    /// The length of the text that they come from, which no grid's count of cells exceeds.
    pub text_len: usize,
}

impl Batch<'_> {
    /// What was assumed, in words. `None` if the records are plain.
    pub fn assumed(&self) -> Option<String> {
        self.assumptions.iter().map(ToString::to_string).reduce(|all, next| all + ", and " + &next)
    }

    /// A copy of a record's key and lock, if it has both.
    pub fn puzzle(&self, index: usize) -> Option<Puzzle> {
        Some(Puzzle { key: self.keys.get(index)?, lock: self.locks.get(index)? })
    }
}

#[derive(Debug)]
pub enum Entry<'a> {
    Valid(&'a Batch<'a>),
    Bad(Label<'a>, Cause),
    /// With its line, which counts as a label's does.
    Note(u64, Note),
}

/// What a chunk means for those after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parsed {
    /// How many lines it took.
    pub lines: u64,
    /// Whether it was so damaged that they cannot be trusted.
    pub ends_the_file: bool,
}

/// A record that owns its data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<T = Puzzle> {
    /// JSON text.
    pub id: Option<String>,
    /// Where it starts, counting from 1.
    pub line: u64,
    pub puzzle: Result<T, Cause>,
    /// What was assumed, in words.
    pub assumed: Option<String>,
}

/// Where every form puts what it reads: a record's grids first, and then the verdict on it.
pub(super) struct Sink<'a, 'text> {
    pub wanted: Wanted,
    pub batch: Batch<'text>,
    pub notes: &'a mut Notes,
    pub each: &'a mut dyn FnMut(Entry<'_>),
}

impl<'text> Sink<'_, 'text> {
    #[inline(always)]
    pub fn grids(&mut self, part: Part) -> &mut Grids {
        if part == Part::Key { &mut self.batch.keys } else { &mut self.batch.locks }
    }

    /// Makes a record of the grids that were added since the last.
    #[inline(always)]
    pub fn accept(&mut self, label: Label<'text>) {
        self.batch.labels.push(label);
        if let Wanted::Only(_) = self.wanted {
            self.undo();
        }
        if self.batch.labels.len() == BATCH {
            self.flush();
        }
    }

    /// Drops the grids that were added since the last record, and those that are not wanted.
    pub fn undo(&mut self) {
        for part in [Part::Key, Part::Lock] {
            let len = if self.wanted.has(part) { self.batch.labels.len() } else { 0 };
            self.grids(part).truncate(len);
        }
    }

    /// Adds a whole record, of a key and a lock as far as they are wanted.
    pub fn add(&mut self, label: Label<'text>, grids: Result<[Option<Grid>; 2], Cause>) {
        let lacked = self.wanted.answer_field().filter(|_| label.expected.is_none());
        match grids.and_then(|grids| lacked.map_or(Ok(grids), |it| Err(Cause::NoExpected(it)))) {
            Ok([key, lock]) => {
                self.batch.keys.extend(key);
                self.batch.locks.extend(lock);
                self.accept(label);
            }
            Err(cause) => {
                self.flush();
                (self.each)(Entry::Bad(label, cause));
            }
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.add(Label::at(refusal.line), Err(refusal.cause));
    }

    /// Sets what is assumed of the records from `line` on. Those in a row that share it share a note.
    pub fn assume<const N: usize>(&mut self, line: u64, all: [Option<&Assumption>; N]) {
        let mut assumptions = Vec::from_iter(all.into_iter().flatten());
        assumptions.dedup();
        if !self.batch.assumptions.iter().eq(assumptions.iter().copied()) {
            self.flush();
            self.batch.assumptions = assumptions.into_iter().cloned().collect();
            self.batch.assumed().into_iter().for_each(|it| self.note(line, Note::Assumed(it)));
        }
    }

    pub fn note(&mut self, line: u64, note: Note) {
        if self.notes.is_new(&note) {
            (self.each)(Entry::Note(line, note));
        }
    }

    pub fn flush(&mut self) {
        if !self.batch.labels.is_empty() {
            (self.each)(Entry::Valid(&self.batch));
            self.batch.labels.clear();
            self.undo();
        }
    }
}
