//! Grids from arrays with an integer a row.

use std::ops::Range;

use pyo3::prelude::*;

use super::buffer::Buffer;
use super::error::{Explain, value_error};
use crate::bindings::pieces::Stack;
use crate::{Grid, Grids, Part};

/// Grids of one valid size, in which bit `c` of a mask is column `c`. The axes are grids and rows.
pub struct Masks {
    buffer: Buffer,
    part: Part,
    rows: usize,
    cols: usize,
}

impl Masks {
    pub fn new(part: Part, object: &Bound<'_, PyAny>, cols: isize) -> PyResult<Self> {
        let buffer = Buffer::new(part, object, 2, "masks must be a 2-D array")?;
        let bits = if buffer.is_bool() { 1 } else { 8 * buffer.integer().bytes as isize };
        if !(1..=bits).contains(&cols) {
            let cause = format!(
                "{part}_mask_cols is {cols}, but {bits}-bit masks hold 1 to {bits} columns"
            );
            return Err(value_error(cause));
        }
        let (rows, cols) = (buffer.shape()[2], cols.unsigned_abs());
        Grid::check_size(part, rows, cols).map_err(value_error)?;
        Ok(Self { buffer, part, rows, cols })
    }

    /// The masks of the grids in `range`: in place if they are plain words, or else in `scratch`.
    fn read<'a>(&'a self, range: Range<usize>, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        let whole = self.buffer.run(0..1).filter(|_| self.buffer.integer().bytes == 8);
        if let Some(Ok(masks)) = whole.map(bytemuck::try_cast_slice::<u8, u64>) {
            return &masks[range.start * self.rows..range.end * self.rows];
        }
        scratch.resize(range.len() * self.rows, 0);
        for (index, masks) in range.zip(scratch.chunks_exact_mut(self.rows)) {
            self.buffer.read(0, index, masks, |bits| bits);
        }
        scratch
    }
}

impl Stack for Masks {
    fn cells(&self, range: Range<usize>) -> usize {
        range.len().saturating_mul(self.rows * self.cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let masks = self.read(range, scratch);
        _ = grids.extend_from_masks(self.part, self.rows, self.cols, masks);
    }
}

impl Explain for Masks {
    fn len(&self) -> usize {
        self.buffer.shape()[1]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        let scratch = &mut Vec::new();
        let masks = self.read(index..index + 1, scratch);
        Grid::from_masks(self.cols, masks).err().map(|error| value_error(error.of_part(self.part)))
    }
}
