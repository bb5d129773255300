//! What comes out of a chunk: batches of valid records, and between them the refused ones.

use std::borrow::Cow;
use std::fmt;

use super::claim::Claim;
use crate::grid::Puzzle;
use crate::grid::text::quote;
use crate::{Grid, Grids, Part};

/// So many records stay in the first-level cache from being parsed to being solved.
pub const BATCH: usize = 64;

/// Why a record is refused, and what to write instead.
pub type Cause = String;

/// A record's key and lock, as far as they are wanted.
pub type Reading = Result<[Option<Grid>; 2], Cause>;

/// Which grids a record must have. Any other is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Puzzles,
    /// Puzzles, each with a [`Claim`] in this field, or in these three.
    Claims(&'static [&'static str]),
    Only(Part),
}

impl Wanted {
    pub(super) fn has(self, part: Part) -> bool {
        !matches!(self, Self::Only(only) if only != part)
    }

    #[inline(always)]
    pub(super) fn claim_fields(self) -> &'static [&'static str] {
        if let Self::Claims(fields) = self { fields } else { &[] }
    }

    /// Which of those a name is.
    #[inline(always)]
    pub(super) fn claim_field(self, name: &[u8]) -> Option<usize> {
        self.claim_fields().iter().position(|field| name.eq_ignore_ascii_case(field.as_bytes()))
    }

    /// Reads those of the two grids that are wanted.
    pub(super) fn read(self, mut read: impl FnMut(Part) -> Result<Grid, Cause>) -> Reading {
        let mut read = |part: Part| self.has(part).then(|| read(part)).transpose();
        Ok([read(Part::Key)?, read(Part::Lock)?])
    }
}

/// What one record is called.
impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzles | Self::Claims(_) => f.pad("puzzle"),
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
    /// The answer that comes with it, where that is [wanted](Wanted::Claims).
    pub claim: Option<Claim>,
}

impl Label<'_> {
    pub(super) fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }
}

/// The JSON text of an id that is a string.
pub(super) fn string_id(text: &[u8]) -> Result<Cow<'static, [u8]>, Cause> {
    if text.len() > 1 << 20 {
        return Err("the id is over 1 MiB, which is the limit here".into());
    }
    let text = str::from_utf8(text).map_err(|_| "the id is not UTF-8; save the file as UTF-8")?;
    Ok(serde_json::Value::from(text).to_string().into_bytes().into())
}

/// Valid records. Each has a label, and a grid in those of `keys` and `locks` that are wanted.
#[derive(Debug, Default)]
pub struct Batch<'a> {
    pub labels: Vec<Label<'a>>,
    pub keys: Grids,
    pub locks: Grids,
    /// The length of the text that they come from, which no grid's count of cells exceeds.
    pub text_len: usize,
}

impl Batch<'_> {
    /// A copy of a record's key and lock, if it has both.
    pub fn puzzle(&self, index: usize) -> Option<Puzzle> {
        Some(Puzzle { key: self.keys.get(index)?, lock: self.locks.get(index)? })
    }
}

#[derive(Debug)]
pub enum Entry<'a> {
    Valid(&'a Batch<'a>),
    Refused(Label<'a>, Cause),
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
}

/// Where every form puts what it reads. A fast path adds the grids first, and then accepts them.
pub(super) struct Sink<'a, 'text> {
    pub wanted: Wanted,
    pub batch: Batch<'text>,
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
            self.discard_partial();
        }
        if self.batch.labels.len() == BATCH {
            self.flush();
        }
    }

    /// Drops the grids that were added since the last record, and those that are not wanted.
    pub fn discard_partial(&mut self) {
        for part in [Part::Key, Part::Lock] {
            let len = if self.wanted.has(part) { self.batch.labels.len() } else { 0 };
            self.grids(part).truncate(len);
        }
    }

    /// Adds a whole record.
    pub fn add(&mut self, label: Label<'text>, reading: Reading) {
        let cause = match (reading, self.wanted.claim_fields()) {
            (Ok(_), [field, ..]) if label.claim.is_none() => {
                format!(
                    "there is no field \"{}\" with the expected answer",
                    quote(field.as_bytes())
                )
            }
            (Ok([key, lock]), _) => {
                self.batch.keys.extend(key);
                self.batch.locks.extend(lock);
                return self.accept(label);
            }
            (Err(cause), _) => cause,
        };
        self.flush();
        (self.each)(Entry::Refused(label, cause));
    }

    pub fn refuse(&mut self, line: u64, cause: impl Into<Cause>) {
        self.add(Label::at(line), Err(cause.into()));
    }

    pub fn flush(&mut self) {
        if !self.batch.labels.is_empty() {
            (self.each)(Entry::Valid(&self.batch));
            self.batch.labels.clear();
            self.discard_partial();
        }
    }
}
