//! Grids of one size from an array, with an item for each cell or for each row.

use std::ops::Range;

use pyo3::prelude::*;

use super::bits::{Bits, scratch_bytes};
use super::buffer::{Axis, Buffer};
use super::error::{PyStack, bad_cell, value_error};
use crate::bindings::pieces::Stack;
use crate::grid::Turn;
use crate::{Cpu, Error, Grid, Grids, Part};

/// Grids of one valid size. The axes are grids, rows and columns.
pub struct CellArray {
    buffer: Buffer,
    part: Part,
}

impl CellArray {
    /// A 2-D array, as a stack of one.
    pub fn single(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(part, Buffer::new(part, object, 2, "must be a list of rows or a 2-D array")?)
    }

    /// A 3-D array.
    pub fn stack(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(part, Buffer::new(part, object, 3, "batch must be a 3-D array")?)
    }

    fn new(part: Part, buffer: Buffer) -> PyResult<Self> {
        let [_, rows, cols] = buffer.shape();
        Grid::check_size(part, rows, cols).map_err(value_error)?;
        Ok(Self { buffer, part })
    }

    /// Packs one grid, or names its first bad cell.
    #[inline(always)]
    pub fn grid(&self, index: usize) -> PyResult<Grid> {
        let [_, rows, cols] = self.buffer.shape();
        let from_cells = |cells| Grid::from_cells_as(self.part, rows, cols, cells);
        let bytes = self.buffer.run(index..index + 1).filter(|run| run.len() == rows * cols);
        if let Some(Ok(grid)) = bytes.map(from_cells) {
            return Ok(grid);
        }
        let mut cells = vec![0; rows * cols];
        if let Some(grid) = self.read_by_columns(index, &mut cells) {
            return Ok(grid);
        }
        self.gather(index, &mut cells);
        from_cells(&cells).map_err(|error| self.with_value(index, error))
    }

    /// Copies a grid in any layout to a byte a cell.
    fn gather(&self, index: usize, cells: &mut [u8]) {
        for (row, cells) in cells.chunks_exact_mut(self.buffer.shape()[2]).enumerate() {
            self.buffer.read_cells([index, row, 0], Axis::Across, cells);
        }
    }

    /// A valid grid that lies column after column, and is so wide that reading across it would miss
    /// the cache at every cell. Its columns, last to first, are the rows of the grid turned back.
    fn read_by_columns(&self, index: usize, cells: &mut [u8]) -> Option<Grid> {
        let [_, rows, cols] = self.buffer.shape();
        if cols <= 64 || !self.buffer.is_by_columns() {
            return None;
        }
        for (col, cells) in cells.chunks_exact_mut(rows).rev().enumerate() {
            self.buffer.read_cells([index, 0, col], Axis::Down, cells);
        }
        Some(Grid::from_cells(cols, rows, cells).ok()?.turned(Cpu::detect(), Turn::new(1)))
    }

    /// Words an error with the cell's own value, not the byte that stood for it.
    #[cold]
    fn with_value(&self, index: usize, error: Error) -> PyErr {
        let Error::Cell { part, row, col, .. } = error else { return value_error(error) };
        let mut values = vec![0; col + 1];
        self.buffer.read([index, row, 0], Axis::Across, &mut values, |bits| {
            self.buffer.integer().value(bits)
        });
        value_error(bad_cell(part, row, col, values[col]))
    }

    /// Packs grids that lie end to end in `run`, up to a cell that is not 0 or 1 or sooner.
    fn pack_run(&self, run: &[u8], count: usize, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let ([_, rows, cols], width) = (self.buffer.shape(), self.buffer.integer().bytes);
        if width == 1 {
            _ = grids.extend_from_cells(Cpu::detect(), self.part, rows, cols, run);
        } else if let Some(bits) = Bits::pack(run, width, scratch) {
            bits.cut(0..count, move |index| index * rows, move |row| row * cols, grids);
        }
    }
}

impl Stack for CellArray {
    fn cells(&self, range: Range<usize>) -> usize {
        let [_, rows, cols] = self.buffer.shape();
        range.len().saturating_mul(rows * cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let ([_, rows, cols], before) = (self.buffer.shape(), grids.len());
        if let Some(run) = self.buffer.run(range.clone()) {
            self.pack_run(run, range.len(), grids, scratch);
        }
        // What is left is scattered, or has bytes other than 1 for True, or is bad.
        for index in range.skip(grids.len() - before) {
            let before = grids.len();
            if let Some(run) = self.buffer.run(index..index + 1).filter(|_| !self.buffer.is_bool())
            {
                self.pack_run(run, 1, grids, scratch);
            } else {
                let cells = scratch_bytes(scratch, rows * cols);
                if let Some(grid) = self.read_by_columns(index, cells) {
                    grids.push(grid);
                } else {
                    self.gather(index, cells);
                    _ = grids.extend_from_cells(Cpu::detect(), self.part, rows, cols, cells);
                }
            }
            if grids.len() == before {
                return;
            }
        }
    }
}

impl PyStack for CellArray {
    fn len(&self) -> usize {
        self.buffer.shape()[0]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        self.grid(index).err()
    }
}

/// Grids of one valid size, in which bit `c` of a mask is column `c`. The axes are grids and rows.
pub struct MaskArray {
    buffer: Buffer,
    part: Part,
    rows: usize,
    cols: usize,
}

impl MaskArray {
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
            self.buffer.read([0, index, 0], Axis::Across, masks, |bits| bits);
        }
        scratch
    }
}

impl Stack for MaskArray {
    fn cells(&self, range: Range<usize>) -> usize {
        range.len().saturating_mul(self.rows * self.cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let masks = self.read(range, scratch);
        _ = grids.extend_from_masks(self.part, self.rows, self.cols, masks);
    }
}

impl PyStack for MaskArray {
    fn len(&self) -> usize {
        self.buffer.shape()[1]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        let scratch = &mut Vec::new();
        let masks = self.read(index..index + 1, scratch);
        Grid::from_masks(self.cols, masks).err().map(|error| value_error(error.of_part(self.part)))
    }
}
