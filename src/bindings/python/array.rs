//! Grids of one size from an array, with an item for each cell or for each row.

use std::ops::Range;

use pyo3::prelude::*;

use super::across;
use super::bits::Bits;
use super::buffer::{Buffer, ItemOrder};
use super::error::{PyStack, bad_cell, value_error};
use crate::grid::Turn;
use crate::search::pieces::{AHEAD_BYTES, PIECE_CELLS, Stack};
use crate::{Cpu, Error, Grid, Grids, Part};

/// Grids of one valid size. The axes are grids, rows and columns.
pub struct CellArray {
    buffer: Buffer,
    part: Part,
}

impl CellArray {
    /// A 2-D array, as a stack of one.
    pub fn single(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(
            part,
            Buffer::new(part, object, &[1, 2], "must be a list of rows or a 2-D array")?,
        )
    }

    /// A 3-D array.
    pub fn stack(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(part, Buffer::new(part, object, &[0, 1, 2], "batch must be a 3-D array")?)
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
        if let Some(Ok(grid)) =
            self.cell_bytes(index..index + 1).map(|run| Grid::from_cells(rows, cols, run))
        {
            return Ok(grid);
        }
        let mut packed = Grids::new();
        self.pack_run(index..index + 1, &mut packed, &mut Vec::new());
        packed.get(0).map_or_else(|| self.read_each_cell(index), Ok)
    }

    /// The grids in `range`, if they are just as [`Grids::from_cells`] takes them.
    #[inline]
    fn cell_bytes(&self, range: Range<usize>) -> Option<&[u8]> {
        let is_plain = self.buffer.integer().bytes == 1 && self.buffer.order() == ItemOrder::ByRows;
        self.buffer.run(range).filter(|_| is_plain)
    }

    /// For a grid that is bad, or has bytes other than 1 for True.
    #[cold]
    fn read_each_cell(&self, index: usize) -> PyResult<Grid> {
        let [_, rows, cols] = self.buffer.shape();
        let mut cells = vec![0; rows * cols];
        for (row, cells) in cells.chunks_exact_mut(cols).enumerate() {
            self.buffer.read_cells(index, row, cells);
        }
        Grid::from_cells_as(self.part, rows, cols, &cells).map_err(|error| {
            // The message has the cell's own value, not the byte that stood for it.
            let Error::Cell { part, row, col, .. } = error else { return value_error(error) };
            let mut values = vec![0; col + 1];
            self.buffer.read_row(index, row, &mut values, |bits| self.buffer.integer().value(bits));
            value_error(bad_cell(part, row, col, values[col]))
        })
    }

    /// Packs grids that lie end to end, up to a cell that is not 0 or 1 or sooner.
    fn pack_run(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let ([_, rows, cols], width) = (self.buffer.shape(), self.buffer.integer().bytes);
        let Some(run) = self.buffer.run(range.clone()) else { return };
        let mut pack = |rows: usize, cols: usize, grids: &mut Grids| {
            if width == 1 {
                _ = grids.extend_from_cells(Cpu::detect(), self.part, rows, cols, run);
            } else if let Some(bits) = Bits::pack(run, width, scratch) {
                bits.cut(0..range.len(), move |index| index * rows, move |row| row * cols, grids);
            }
        };
        if self.buffer.order() == ItemOrder::ByRows {
            return pack(rows, cols, grids);
        }
        // As they lie, they are transposed. Three turns make each the right grid, upside down.
        let mut transposed = Grids::new();
        pack(cols, rows, &mut transposed);
        for grid in &transposed {
            let grid = grid.turned(Cpu::detect(), Turn::Three);
            let view = grid.view();
            grids.push_words(rows, cols, |row, strip| view.strip(strip)[rows - 1 - row]);
        }
    }
}

impl Stack for CellArray {
    fn cells(&self, range: Range<usize>) -> usize {
        let [_, rows, cols] = self.buffer.shape();
        range.len().saturating_mul(rows * cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let before = grids.len();
        if self.buffer.order() == ItemOrder::AcrossGrids {
            across::pack(&self.buffer, range.clone(), grids, scratch);
        } else {
            self.pack_run(range.clone(), grids, scratch);
        }
        // What is left is apart from the next, or is bad, or has bytes other than 1 for True.
        for index in range.skip(grids.len() - before) {
            let before = grids.len();
            self.pack_run(index..index + 1, grids, scratch);
            if grids.len() == before {
                let Ok(grid) = self.read_each_cell(index) else { return };
                grids.push(grid);
            }
        }
    }

    fn bytes(&self, range: Range<usize>) -> &[u8] {
        self.cell_bytes(range).unwrap_or_default()
    }

    fn piece_cells(&self) -> usize {
        match self.buffer.order() {
            ItemOrder::AcrossGrids => across::PIECE_CELLS,
            ItemOrder::ByRows if self.buffer.integer().bytes == 1 => AHEAD_BYTES,
            ItemOrder::ByRows | ItemOrder::ByColumns => PIECE_CELLS,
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
        let buffer = Buffer::new(part, object, &[0, 2], "masks must be a 2-D array")?;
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
        let run = self.buffer.run(range.clone()).filter(|_| self.buffer.integer().bytes == 8);
        if let Some(Ok(masks)) = run.map(bytemuck::try_cast_slice) {
            return masks;
        }
        scratch.resize(range.len() * self.rows, 0);
        for (index, masks) in range.zip(scratch.chunks_exact_mut(self.rows)) {
            self.buffer.read_row(index, 0, masks, |bits| bits);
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
        self.buffer.shape()[0]
    }

    fn fault(&self, _: Python<'_>, index: usize) -> Option<PyErr> {
        let scratch = &mut Vec::new();
        let masks = self.read(index..index + 1, scratch);
        Grid::from_masks(self.cols, masks).err().map(|error| value_error(error.of_part(self.part)))
    }
}
