//! An Arrow array of grids as lists of lists of cells.
//!
//! ```text
//! grids   0           2        3      offsets into the rows
//! rows    0     3     6        10     offsets into the cells
//! cells   0 1 1 0 0 1 1 0 1 1
//! ```
//!
//! That is a 2×3 grid and a 1×4 one. Each of the three levels may also mark its items as null.

use std::ops::Range;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer};
use arrow_schema::DataType;

use super::column::Chunk;
use crate::bindings::pieces::Stack;
use crate::bindings::python::bits::{Bits, Starts};
use crate::bindings::python::buffer::Integer;
use crate::bindings::python::error::bad_cell;
use crate::{Error, Grid, Grids, Part};

pub struct Nested {
    grids: Offsets,
    rows: Offsets,
    cells: CellValues,
    null_grids: Nulls,
    null_rows: Nulls,
    null_cells: Nulls,
}

impl Nested {
    pub fn takes(grid: &DataType) -> bool {
        let cell = item_type(grid).and_then(item_type);
        cell.is_some_and(|cell| {
            cell.is_integer() || matches!(cell, DataType::Boolean | DataType::Null)
        })
    }

    /// Panics unless it [`takes`](Self::takes) the array's type.
    pub fn new(array: &dyn Array) -> Self {
        let (grids, rows) = Offsets::of(array);
        let (row_offsets, cells) = Offsets::of(rows);
        Self {
            grids,
            rows: row_offsets,
            cells: CellValues::of(cells),
            null_grids: Nulls::of(array),
            null_rows: Nulls::of(rows),
            null_cells: Nulls::of(cells),
        }
    }

    /// The cells of the grids in `range`.
    fn cells_of(&self, range: Range<usize>) -> Range<usize> {
        self.rows.span(self.grids.span(range))
    }
}

impl Stack for Nested {
    fn cells(&self, range: Range<usize>) -> usize {
        self.cells_of(range).len()
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        let cells = self.cells_of(range.clone());
        if self.null_grids.any(range.clone())
            || self.null_rows.any(self.grids.span(range.clone()))
            || self.null_cells.any(cells.clone())
        {
            return;
        }
        let Some(bits) = self.cells.pack(cells, scratch) else { return };
        let top = |index| self.grids.start(index);
        // A loop for each kind, since this is asked of every row.
        match &self.rows {
            Offsets::Small(starts) => bits.cut(range, top, look_up(starts), grids),
            Offsets::Large(starts) => bits.cut(range, top, look_up(starts), grids),
            &Offsets::Fixed(cols) => bits.cut(range, top, move |row| row * cols, grids),
        }
    }
}

impl Chunk for Nested {
    fn check(&self, part: Part, index: usize) -> Result<(), String> {
        if self.null_grids.any(index..index + 1) {
            return Err(format!("{part} is null"));
        }
        let rows = self.grids.span(index..index + 1);
        let expected = self.rows.span(rows.start..rows.end.min(rows.start + 1)).len();
        if rows.is_empty() || !self.null_rows.any(rows.start..rows.start + 1) {
            Grid::check_size(part, rows.len(), expected).map_err(|error| error.to_string())?;
        }
        for (row, at) in rows.enumerate() {
            if self.null_rows.any(at..at + 1) {
                return Err(format!("{part} row {} is null", row + 1));
            }
            let cells = self.rows.span(at..at + 1);
            if cells.len() != expected {
                return Err(Error::Ragged { part, row, found: cells.len(), expected }.to_string());
            }
            for (col, at) in cells.enumerate() {
                match self.cells.value(at) {
                    _ if self.null_cells.any(at..at + 1) => {
                        return Err(bad_cell(part, row, col, "null"));
                    }
                    0 | 1 => {}
                    value => return Err(bad_cell(part, row, col, value)),
                }
            }
        }
        Ok(())
    }
}

fn look_up<O: ArrowNativeType>(starts: &[O]) -> impl Starts {
    move |list| starts[list].as_usize()
}

/// A column with nothing but nulls and empty lists may have `Null` for a type at any level.
fn item_type(list: &DataType) -> Option<&DataType> {
    match list {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        DataType::Null => Some(list),
        _ => None,
    }
}

/// Where each list starts among the items of all of them.
enum Offsets {
    Small(ScalarBuffer<i32>),
    Large(ScalarBuffer<i64>),
    /// Every list has this many items.
    Fixed(usize),
}

impl Offsets {
    /// The offsets and the items of an array that has an [`item_type`].
    fn of(lists: &dyn Array) -> (Self, &dyn Array) {
        if let Some(lists) = lists.as_list_opt::<i32>() {
            (Self::Small(lists.offsets().inner().clone()), lists.values())
        } else if let Some(lists) = lists.as_list_opt::<i64>() {
            (Self::Large(lists.offsets().inner().clone()), lists.values())
        } else if let Some(lists) = lists.as_fixed_size_list_opt() {
            (Self::Fixed(lists.value_length() as usize), lists.values())
        } else {
            (Self::Fixed(0), lists)
        }
    }

    #[inline(always)]
    fn start(&self, list: usize) -> usize {
        match self {
            Self::Small(starts) => starts[list] as usize,
            Self::Large(starts) => starts[list] as usize,
            Self::Fixed(len) => list * len,
        }
    }

    /// The items of a run of `lists`.
    #[inline(always)]
    fn span(&self, lists: Range<usize>) -> Range<usize> {
        self.start(lists.start)..self.start(lists.end)
    }
}

enum CellValues {
    Bools(BooleanBuffer),
    Integers(Integer, Buffer),
}

impl CellValues {
    fn of(cells: &dyn Array) -> Self {
        if let Some(bytes) = cells.data_type().primitive_width() {
            let integer = Integer::native(bytes, cells.data_type().is_signed_integer());
            let data = cells.to_data();
            Self::Integers(integer, data.buffers()[0].slice(data.offset() * bytes))
        } else if let Some(bools) = cells.as_boolean_opt() {
            Self::Bools(bools.values().clone())
        } else {
            Self::Bools(BooleanBuffer::new_unset(cells.len()))
        }
    }

    fn pack<'a>(&self, range: Range<usize>, words: &'a mut Vec<u64>) -> Option<Bits<'a>> {
        match self {
            Self::Bools(bools) => {
                let bools = bools.inner().bit_chunks(bools.offset() + range.start, range.len());
                Some(Bits::copy(bools.iter_padded(), words))
            }
            Self::Integers(Integer { bytes, .. }, items) => {
                Bits::pack(&items[range.start * bytes..range.end * bytes], *bytes, words)
            }
        }
    }

    fn value(&self, at: usize) -> i128 {
        match self {
            Self::Bools(bools) => bools.value(at).into(),
            Self::Integers(integer, items) => {
                integer.value(integer.bits(&items[at * integer.bytes..][..integer.bytes]))
            }
        }
    }
}

/// Which items of a level are null, if any is.
struct Nulls(Option<NullBuffer>);

impl Nulls {
    fn of(level: &dyn Array) -> Self {
        let nulls = match level.data_type() {
            // What `Null` is imported as.
            DataType::Struct(_) => Some(NullBuffer::new_null(level.len())),
            _ => level.nulls().cloned(),
        };
        Self(nulls.filter(|nulls| nulls.null_count() > 0))
    }

    #[inline]
    fn any(&self, range: Range<usize>) -> bool {
        self.0.as_ref().is_some_and(|nulls| {
            let valid =
                nulls.buffer().count_set_bits_offset(nulls.offset() + range.start, range.len());
            valid < range.len()
        })
    }
}
