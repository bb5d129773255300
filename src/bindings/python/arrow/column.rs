//! A column of grids, in any number of chunks.

use std::ops::Range;

use pyo3::prelude::*;

use super::arrays::OutOfBounds;
use super::capsule::malformed;
use crate::bindings::python::error::{CHANGED, PyStack, value_error};
use crate::search::pieces::Stack;
use crate::{Grid, Grids, Part};

/// One Arrow array of grids.
pub trait GridArray: Stack + Send {
    /// One grid, or its first fault in reading order.
    fn read(&self, part: Part, index: usize) -> Result<Grid, ReadError>;
}

pub enum ReadError {
    /// The puzzle's error.
    BadGrid(String),
    /// The array is malformed, which fails the whole call.
    OutOfBounds,
}

impl From<String> for ReadError {
    fn from(cause: String) -> Self {
        Self::BadGrid(cause)
    }
}

impl From<OutOfBounds> for ReadError {
    fn from(_: OutOfBounds) -> Self {
        Self::OutOfBounds
    }
}

/// Grids of any sizes, read in place.
pub struct GridColumn {
    part: Part,
    /// None is empty.
    chunks: Vec<Box<dyn GridArray>>,
    /// The index of each chunk's first grid, and then the number of grids.
    starts: Vec<usize>,
}

impl GridColumn {
    /// No grids yet.
    pub fn new(part: Part) -> Self {
        Self { part, chunks: Vec::new(), starts: vec![0] }
    }

    /// Adds a chunk of `len` grids.
    pub fn push(&mut self, len: usize, chunk: Box<dyn GridArray>) {
        debug_assert!(len > 0);
        self.starts.push(self.len() + len);
        self.chunks.push(chunk);
    }

    /// Why a grid was not packed.
    pub fn cause(&self, index: usize) -> PyResult<String> {
        let fault = |(chunk, range): (&dyn GridArray, Range<usize>)| {
            chunk.read(self.part, range.start).err()
        };
        match self.split(index..index + 1).find_map(fault) {
            Some(ReadError::BadGrid(cause)) => Ok(cause),
            Some(ReadError::OutOfBounds) => Err(malformed(&format!("{}s", self.part), OutOfBounds)),
            None => Ok(CHANGED.into()),
        }
    }

    /// Each chunk that `range` meets, and which of that chunk's grids are in it.
    fn split(&self, range: Range<usize>) -> impl Iterator<Item = (&dyn GridArray, Range<usize>)> {
        let first = self.starts.partition_point(|&start| start <= range.start) - 1;
        let chunks = self.chunks[first..].iter().zip(self.starts[first..].windows(2));
        chunks.take_while(move |(_, ends)| ends[0] < range.end).map(move |(chunk, ends)| {
            (&**chunk, range.start.saturating_sub(ends[0])..range.end.min(ends[1]) - ends[0])
        })
    }
}

impl Stack for GridColumn {
    fn cells(&self, range: Range<usize>) -> usize {
        self.split(range).map(|(chunk, range)| chunk.cells(range)).fold(0, usize::saturating_add)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        for (chunk, range) in self.split(range) {
            let expected = grids.len() + range.len();
            chunk.pack(range, grids, scratch);
            if grids.len() < expected {
                return;
            }
        }
    }
}

impl PyStack for GridColumn {
    fn len(&self) -> usize {
        self.starts[self.chunks.len()]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        Some(self.cause(index).map_or_else(|malformed| malformed, value_error))
    }
}
