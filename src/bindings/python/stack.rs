//! Whatever Python may give as many grids.

use std::ops::Range;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::array::{CellArray, MaskArray};
use super::arrow;
use super::buffer::through_numpy;
use super::error::PyStack;
use super::lists::{is_like_a_list, is_list};
use super::puzzle::read_grid;
use crate::search::pieces::Stack;
use crate::{Grids, Part};

/// Reads a list of grids, an Arrow column or a 3-D array; or, given `cols`, an array of masks.
pub fn read_stack(
    part: Part,
    object: &Bound<'_, PyAny>,
    cols: Option<isize>,
) -> PyResult<Box<dyn PyStack>> {
    Ok(match cols {
        Some(cols) => Box::new(MaskArray::new(part, &through_numpy(object)?, cols)?),
        None if is_like_a_list(object) => Box::new(GridList::new(part, object)?),
        None if arrow::is_arrow(object)? => Box::new(arrow::read_column(part, object)?),
        None => match through_numpy(object)? {
            list if is_list(&list) => Box::new(GridList::new(part, &list)?),
            array => Box::new(CellArray::stack(part, &array)?),
        },
    })
}

/// Grids of any sizes. Reading them needs the GIL, so they are packed up front.
struct GridList {
    len: usize,
    /// Those before the first that is bad.
    grids: Grids,
    /// How many cells come before each of `grids`, and before their end.
    cells_before: Vec<usize>,
    /// Why that one is bad. It waits, because a bad grid in the other stack may come sooner.
    fault: Option<PyErr>,
}

impl GridList {
    fn new(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        let is_about_input = |error: &PyErr| {
            let kind = error.get_type(py);
            kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>())
        };
        let (mut grids, mut cells_before) = (Grids::new(), vec![0_usize]);
        for item in object.try_iter()? {
            match read_grid(part, &item?) {
                Ok(grid) => {
                    cells_before
                        .push(cells_before[grids.len()].wrapping_add(grid.rows() * grid.cols()));
                    grids.push(grid);
                }
                Err(error) if is_about_input(&error) => {
                    let len = object.len()?.max(grids.len() + 1);
                    return Ok(Self { len, grids, cells_before, fault: Some(error) });
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Self { len: grids.len(), grids, cells_before, fault: None })
    }
}

impl Stack for GridList {
    fn cells(&self, range: Range<usize>) -> usize {
        let before = |index: usize| self.cells_before[index.min(self.grids.len())];
        before(range.end).wrapping_sub(before(range.start))
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, _: &mut Vec<u64>) {
        grids.extend(range.map_while(|index| self.grids.get(index)));
    }
}

impl PyStack for GridList {
    fn len(&self) -> usize {
        self.len
    }

    fn fault(&self, py: Python<'_>, _: usize) -> Option<PyErr> {
        self.fault.as_ref().map(|error| error.clone_ref(py))
    }
}
