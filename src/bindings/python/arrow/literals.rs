//! An Arrow array of grids as text: a string for each grid, each row or each cell.
//!
//! This is how a grid comes out of CSV, and the quickest way for one to cross from the JVM.

use std::cell::RefCell;
use std::ops::Range;

use arrow_array::Array;

use super::arrays::{Lists, Nulls, OutOfBounds, Strings};
use super::column::{GridArray, ReadError};
use crate::bindings::python::bits::scratch_bytes;
use crate::grid::text::{Builder, Scanner, Syntax, quote};
use crate::search::pieces::Stack;
use crate::{Cpu, Error, Grid, Grids, Part};

thread_local! {
    /// Its stencils serve from one piece of a column to the next.
    static SCANNER: RefCell<Scanner> = RefCell::new(Scanner::new(Some(Cpu::detect()), Syntax::Json));
}

/// Strings such as `[[0,1],[1,1]]`.
pub struct GridLiterals(pub Strings);

impl Stack for GridLiterals {
    fn cells(&self, range: Range<usize>) -> usize {
        range.filter_map(|index| self.0.get(index).ok()?).map(|text| text.len() / 2).sum()
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, _: &mut Vec<u64>) {
        SCANNER.with_borrow_mut(|scanner| {
            for (padded, len) in range.map_while(|index| self.0.get_padded(index).ok()?) {
                let count = grids.len();
                if scanner.grid(padded, grids).is_none_or(|rest| padded.len() - rest.len() != len) {
                    grids.truncate(count);
                    let Ok(grid) = parse(Part::Grid, &padded[..len]) else { return };
                    grids.push(grid);
                }
            }
        });
    }
}

impl GridArray for GridLiterals {
    fn read(&self, part: Part, index: usize) -> Result<Grid, ReadError> {
        let text = self.0.get(index)?.ok_or_else(|| format!("{part} is null"))?;
        Ok(parse(part, text)?)
    }
}

/// Lists of strings such as `011`, or lists of lists of strings such as `1`.
pub struct RowLiterals {
    grids: Lists,
    /// Which strings are each row's, if a string is one cell.
    rows: Option<Lists>,
    strings: Strings,
    null_grids: Nulls,
    null_rows: Nulls,
}

impl RowLiterals {
    pub fn new(array: &dyn Array) -> Result<Self, OutOfBounds> {
        let (grids, row_array) = Lists::of(array);
        grids.check(0..array.len(), row_array.len())?;
        let (rows, strings) = if Strings::takes(row_array.data_type()) {
            (None, Strings::of(row_array))
        } else {
            let (rows, cells) = Lists::of(row_array);
            (Some(rows), Strings::of(cells))
        };
        Ok(Self {
            grids,
            rows,
            strings,
            null_grids: Nulls::of(array),
            null_rows: Nulls::of(row_array),
        })
    }

    /// A grid's rows, and the length of the first.
    fn size(&self, index: usize) -> (usize, usize) {
        let mut rows = self.grids.get(index);
        let len = |row| match &self.rows {
            Some(rows) => rows.get(row).len(),
            None => self.strings.get(row).ok().flatten().map_or(0, <[u8]>::len),
        };
        (rows.len(), rows.next().map_or(0, len))
    }

    /// Appends a valid grid whose rows are nothing but digits.
    fn push_digits(&self, index: usize, grids: &mut Grids, scratch: &mut Vec<u64>) -> Option<()> {
        let (rows, cols) = self.size(index);
        Grid::check_size(Part::Grid, rows, cols).ok()?;
        let cells = scratch_bytes(scratch, rows * cols);
        for (at, cells) in self.grids.get(index).zip(cells.chunks_exact_mut(cols)) {
            cells
                .copy_from_slice(self.strings.get(at).ok()?.filter(|digits| digits.len() == cols)?);
        }
        cells.iter_mut().for_each(|digit| *digit ^= b'0');
        grids.extend_from_cells(Cpu::detect(), Part::Grid, rows, cols, cells).ok()
    }
}

impl Stack for RowLiterals {
    fn cells(&self, range: Range<usize>) -> usize {
        let areas =
            range.map(|index| self.size(index)).map(|(rows, cols)| rows.saturating_mul(cols));
        areas.fold(0, usize::saturating_add)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        for index in range.take_while(|&index| !self.null_grids.has(index)) {
            if self.rows.is_some() || self.push_digits(index, grids, scratch).is_none() {
                let Ok(grid) = self.read(Part::Grid, index) else { return };
                grids.push(grid);
            }
        }
    }
}

impl GridArray for RowLiterals {
    fn read(&self, part: Part, index: usize) -> Result<Grid, ReadError> {
        if self.null_grids.has(index) {
            return Err(format!("{part} is null").into());
        }
        let mut builder = Builder::default();
        for (row, at) in self.grids.get(index).enumerate() {
            let null_row = || format!("{part} row {} is null", row + 1);
            match &self.rows {
                None => builder.joined_cells(self.strings.get(at)?.ok_or_else(null_row)?),
                Some(_) if self.null_rows.has(at) => return Err(null_row().into()),
                Some(rows) => {
                    rows.check(at..at + 1, self.strings.len())?;
                    for at in rows.get(at) {
                        builder.cell(self.strings.get(at)?.unwrap_or(b"null"));
                    }
                }
            }
            builder.end_row();
            if builder.flaw.is_some() {
                break;
            }
        }
        builder.finish().map_err(|flaw| format!("{part} {flaw}").into())
    }
}

fn parse(part: Part, text: &[u8]) -> Result<Grid, String> {
    let grid: Grid = String::from_utf8_lossy(text).parse().map_err(|error| match error {
        Error::Syntax { .. } => format!("{part} {error}"),
        _ => error.of_part(part).to_string(),
    })?;
    if grid.rows() == 1 && grid.cols() > 1 && text.trim_ascii_start()[0].is_ascii_digit() {
        let row = quote(text.trim_ascii()).replace([' ', '\t'], "");
        return Err(format!(
            "{part} is one line of cells, which may be all its rows joined; write one row as [\"{row}\"]"
        ));
    }
    Ok(grid)
}
