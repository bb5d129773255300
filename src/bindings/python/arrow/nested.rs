//! An Arrow array of grids as lists of lists of cells, or as tensors.
//!
//! ```text
//! grids   0           2        3      offsets into the rows
//! rows    0     3     6        10     offsets into the cells
//! cells   0 1 1 0 0 1 1 0 1 1
//! ```
//!
//! That is a 2×3 grid and a 1×4 one. Each of the three levels may also mark its items as null.
//! Tensors are the same, with no offsets stored: every grid has one shape.

use std::ops::Range;

use arrow_array::Array;
use arrow_buffer::ArrowNativeType;

use super::arrays::{Lists, Nulls, Numbers, OutOfBounds};
use super::column::{GridArray, ReadError};
use crate::bindings::python::bits::Starts;
use crate::bindings::python::error::bad_cell;
use crate::search::pieces::Stack;
use crate::{Error, Grid, Grids, Part};

pub struct Nested {
    grids: Lists,
    rows: Lists,
    cells: Numbers,
    cell_count: usize,
    /// Each grid is a tensor whose cells lie column after column.
    is_transposed: bool,
    null_grids: Nulls,
    null_rows: Nulls,
    null_cells: Nulls,
}

/// The shape of every grid in a column of tensors.
#[derive(Clone, Copy)]
pub struct TensorShape {
    pub rows: usize,
    pub cols: usize,
    pub is_transposed: bool,
}

impl Nested {
    /// Takes lists of lists of numbers.
    pub fn of_lists(array: &dyn Array) -> Result<Self, OutOfBounds> {
        let (grids, row_array) = Lists::of(array);
        let (rows, cells) = Lists::of(row_array);
        grids.check(0..array.len(), row_array.len())?;
        Ok(Self {
            grids,
            rows,
            cells: Numbers::of(cells),
            cell_count: cells.len(),
            is_transposed: false,
            null_grids: Nulls::of(array),
            null_rows: Nulls::of(row_array),
            null_cells: Nulls::of(cells),
        })
    }

    /// Takes lists of as many numbers as `shape` has cells.
    pub fn of_tensors(array: &dyn Array, shape: TensorShape) -> Self {
        let (_, cells) = Lists::of(array);
        Self {
            grids: Lists::Fixed(shape.rows),
            rows: Lists::Fixed(shape.cols),
            cells: Numbers::of(cells),
            cell_count: cells.len(),
            is_transposed: shape.is_transposed,
            null_grids: Nulls::of(array),
            null_rows: Nulls::default(),
            null_cells: Nulls::of(cells),
        }
    }

    /// Whether the cells lie in reading order, from the first grid to the last.
    fn is_in_order(&self) -> bool {
        !(self.is_transposed || self.grids.is_scattered() || self.rows.is_scattered())
    }

    /// A grid's rows, and the length of the first.
    fn size(&self, index: usize) -> (usize, usize) {
        let mut rows = self.grids.get(index);
        (rows.len(), rows.next().map_or(0, |first| self.rows.get(first).len()))
    }
}

impl Stack for Nested {
    fn cells(&self, range: Range<usize>) -> usize {
        if self.is_in_order() {
            return self.rows.span(self.grids.span(range)).len();
        }
        let areas =
            range.map(|index| self.size(index)).map(|(rows, cols)| rows.saturating_mul(cols));
        areas.fold(0, usize::saturating_add)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        if !self.is_in_order() {
            return grids.extend(range.map_while(|index| self.read(Part::Grid, index).ok()));
        }
        let rows = self.grids.span(range.clone());
        let cells = self.rows.span(rows.clone());
        if self.rows.check(rows.clone(), self.cell_count).is_err()
            || self.null_grids.any(range.clone())
            || self.null_rows.any(rows)
            || self.null_cells.any(cells.clone())
        {
            return;
        }
        let Some(bits) = self.cells.pack(cells, scratch) else { return };
        let top = |index| self.grids.start(index);
        // A loop for each kind, since this is asked of every row.
        match &self.rows {
            Lists::Small(starts) => bits.cut(range, top, look_up(starts), grids),
            Lists::Large(starts) => bits.cut(range, top, look_up(starts), grids),
            &Lists::Fixed(cols) => bits.cut(range, top, move |row| row * cols, grids),
            Lists::Scattered(_) => unreachable!("the rows are in order"),
        }
    }
}

impl GridArray for Nested {
    fn read(&self, part: Part, index: usize) -> Result<Grid, ReadError> {
        if self.null_grids.has(index) {
            return Err(format!("{part} is null").into());
        }
        self.rows.check(self.grids.get(index), self.cell_count)?;
        let (rows, cols) = self.size(index);
        let mut bytes = Vec::new();
        for (row, at) in self.grids.get(index).enumerate() {
            if self.null_rows.has(at) {
                return Err(format!("{part} row {} is null", row + 1).into());
            }
            if row == 0 {
                Grid::check_size(part, rows, cols).map_err(|error| error.to_string())?;
                bytes.reserve(rows * cols);
            }
            let cells = self.rows.get(at);
            if cells.len() != cols {
                let found = cells.len();
                return Err(Error::Ragged { part, row, found, expected: cols }.to_string().into());
            }
            let (first, step) = if self.is_transposed {
                (index * rows * cols + row, rows)
            } else {
                (cells.start, 1)
            };
            let position = |col: usize| first + col * step;
            self.cells.gather((0..cols).map(position), &mut bytes);
            for (col, &byte) in bytes[row * cols..].iter().enumerate() {
                if self.null_cells.has(position(col)) {
                    return Err(bad_cell(part, row, col, "null").into());
                } else if byte > 1 {
                    return Err(bad_cell(part, row, col, self.cells.get(position(col))).into());
                }
            }
        }
        Ok(Grid::from_cells_as(part, rows, cols, &bytes).map_err(|error| error.to_string())?)
    }
}

fn look_up<O: ArrowNativeType>(starts: &[O]) -> impl Starts {
    move |list| starts[list].as_usize()
}
