//! A column of grids, in any number of chunks.

use std::fmt::Display;
use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_array::ffi::FFI_ArrowSchema;
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::capsule;
use super::literals::Literals;
use super::nested::Nested;
use crate::bindings::pieces::Stack;
use crate::bindings::python::error::{CHANGED, Explain, value_error};
use crate::{Grids, Part};

/// One Arrow array of grids.
pub trait Chunk: Stack {
    /// Fails with a grid's first fault in reading order.
    fn check(&self, part: Part, index: usize) -> Result<(), String>;
}

/// Grids of any sizes, read in place.
pub struct Column {
    part: Part,
    /// None is empty.
    chunks: Vec<Box<dyn Chunk>>,
    /// The index of each chunk's first grid, and then the number of grids.
    starts: Vec<usize>,
}

impl Column {
    /// Takes an Arrow column, or a table with only that column.
    pub fn new(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !capsule::is_arrow(object)? {
            let found = object.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "{part}s must be an Arrow column, not {found}"
            )));
        }
        let (mut chunks, mut starts) = (Vec::new(), vec![0]);
        for array in capsule::import(object, |schema| check_type(part, schema))? {
            if !array.is_empty() {
                starts.push(starts[chunks.len()] + array.len());
                chunks.push(read_chunk(array));
            }
        }
        Ok(Self { part, chunks, starts })
    }

    /// Why a grid was not packed.
    pub fn cause(&self, index: usize) -> String {
        let fault =
            |(chunk, range): (&dyn Chunk, Range<usize>)| chunk.check(self.part, range.start).err();
        self.split(index..index + 1).find_map(fault).unwrap_or_else(|| CHANGED.into())
    }

    /// Each chunk that `range` meets, and which of that chunk's grids are in it.
    fn split(&self, range: Range<usize>) -> impl Iterator<Item = (&dyn Chunk, Range<usize>)> {
        let first = self.starts.partition_point(|&start| start <= range.start) - 1;
        let chunks = self.chunks[first..].iter().zip(self.starts[first..].windows(2));
        chunks.take_while(move |(_, ends)| ends[0] < range.end).map(move |(chunk, ends)| {
            (&**chunk, range.start.saturating_sub(ends[0])..range.end.min(ends[1]) - ends[0])
        })
    }
}

impl Stack for Column {
    fn cells(&self, range: Range<usize>) -> usize {
        self.split(range).map(|(chunk, range)| chunk.cells(range)).sum()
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

impl Explain for Column {
    fn len(&self) -> usize {
        self.starts[self.chunks.len()]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        Some(value_error(self.cause(index)))
    }
}

/// Refuses a type that [`read_chunk`] does not take.
fn check_type(part: Part, schema: &FFI_ArrowSchema) -> PyResult<DataType> {
    let refuse = |found: &dyn Display| {
        let rule = "must be a column of lists of lists of bool or integers, or of strings";
        PyTypeError::new_err(format!("{part}s {rule}, not {found}"))
    };
    let data_type = DataType::try_from(schema).map_err(|_| refuse(&"an unknown type"))?;
    let grid = match &data_type {
        DataType::Struct(fields) if fields.len() == 1 => fields[0].data_type(),
        DataType::Struct(fields) => return Err(refuse(&format!("{} columns", fields.len()))),
        grid => grid,
    };
    if Nested::takes(grid) || Literals::takes(grid) { Ok(data_type) } else { Err(refuse(grid)) }
}

fn read_chunk(array: ArrayRef) -> Box<dyn Chunk> {
    let grids = match array.as_struct_opt().filter(|table| table.num_columns() == 1) {
        Some(table) => table.flatten().1.remove(0),
        None => array,
    };
    if Literals::takes(grids.data_type()) {
        Box::new(Literals(grids))
    } else {
        Box::new(Nested::new(&grids))
    }
}
