//! Grids from nested lists.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::{bad_cell, value_error};
use crate::{Error, Grid, Part};

pub fn is_list(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()
}

/// Reads a list or tuple of rows, each a list, a tuple or a 1-D array.
pub fn read_grid(part: Part, list: &Bound<'_, PyAny>) -> PyResult<Grid> {
    let rows = list.len()?;
    let cols = if rows == 0 { 0 } else { row_len(part, 0, &list.get_item(0)?)? };
    Grid::check_size(part, rows, cols).map_err(value_error)?;

    let mut bytes = Vec::with_capacity(rows * cols);
    for (row, cells) in list.try_iter()?.take(rows).enumerate() {
        let cells = cells?;
        let found = row_len(part, row, &cells)?;
        if found != cols {
            return Err(value_error(Error::Ragged { part, row, found, expected: cols }));
        }
        for (col, cell) in cells.try_iter()?.take(cols).enumerate() {
            bytes.push(read_cell(part, row, col, &cell?)?);
        }
    }
    Grid::from_cells_as(part, rows, cols, &bytes).map_err(value_error)
}

/// Having a length is not enough: a set or a dict would yield cells that nobody meant.
fn row_len(part: Part, row: usize, cells: &Bound<'_, PyAny>) -> PyResult<usize> {
    if is_list(cells) || PyUntypedBuffer::get(cells).is_ok_and(|array| array.dimensions() == 1) {
        return cells.len();
    }
    let (row, found) = (row + 1, cells.get_type().name()?);
    Err(PyTypeError::new_err(format!(
        "{part} row {row} must be a list or a 1-D array, not {found}"
    )))
}

#[inline]
fn read_cell(part: Part, row: usize, col: usize, cell: &Bound<'_, PyAny>) -> PyResult<u8> {
    let out_of_range = || Err(PyValueError::new_err(bad_cell(part, row, col, cell.str()?)));
    match cell.extract::<i64>() {
        Ok(value @ (0 | 1)) => Ok(value as u8),
        Ok(_) => out_of_range(),
        Err(error) if error.is_instance_of::<PyOverflowError>(cell.py()) => out_of_range(),
        // numpy's bool, unlike Python's, is not an integer.
        Err(error) if error.is_instance_of::<PyTypeError>(cell.py()) => {
            cell.extract::<bool>().map(u8::from).or_else(|_| {
                let found = format!("of type {}", cell.get_type().name()?);
                Err(PyTypeError::new_err(bad_cell(part, row, col, found)))
            })
        }
        Err(error) => Err(error),
    }
}
