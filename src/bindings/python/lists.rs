//! A grid from nested lists.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PySequence, PyString, PyTuple};

use super::buffer::{Buffer, holds_objects, refuse_masked, through_numpy};
use super::error::{bad_cell, value_error};
use crate::{Error, Grid, Part};

pub fn is_list(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()
}

/// Whether it holds Python objects in order: a sequence that is not text or an array of numbers,
/// or a 1-D array of objects, which is how pandas holds a column of grids and each grid in it.
///
/// Having a length is not enough: a set or a dict would yield cells that nobody meant.
pub fn is_like_a_list(object: &Bound<'_, PyAny>) -> bool {
    let py = object.py();
    let is_object_array = || -> PyResult<bool> {
        Ok(object.getattr(intern!(py, "ndim"))?.eq(1)? && holds_objects(object)?)
    };
    is_list(object)
        || is_object_array().unwrap_or(false)
        || object.cast::<PySequence>().is_ok()
            && !object.is_instance_of::<PyString>()
            && PyUntypedBuffer::get(object).is_err()
}

/// Reads a list of rows, each a list, a 1-D array or a string of digits.
pub fn read_grid(part: Part, list: &Bound<'_, PyAny>) -> PyResult<Grid> {
    let (rows, mut cols) = (list.len()?, 0);
    let mut bytes = Vec::new();
    for (row, cells) in list.try_iter()?.take(rows).enumerate() {
        if row % 64 == 63 {
            list.py().check_signals()?;
        }
        let mut cells = cells?;
        let array = open_row(part, row, &mut cells)?;
        let found = cells.len()?;
        if row == 0 {
            cols = found;
            Grid::check_size(part, rows, cols).map_err(value_error)?;
            bytes.reserve(rows * cols);
        } else if found != cols {
            return Err(value_error(Error::Ragged { part, row, found, expected: cols }));
        }
        let before = bytes.len();
        if !copy_row(&cells, array, cols, &mut bytes) {
            bytes.truncate(before);
            for (col, cell) in cells.try_iter()?.take(cols).enumerate() {
                bytes.push(read_cell(part, row, col, &cell?)?);
            }
        }
    }
    Grid::from_cells_as(part, rows, cols, &bytes).map_err(value_error)
}

/// Refuses what is not a row, and returns its memory if it is an array of integers. What only
/// offers to become an array is replaced by that.
fn open_row(part: Part, row: usize, cells: &mut Bound<'_, PyAny>) -> PyResult<Option<Buffer>> {
    if is_list(cells) {
        return Ok(None);
    } else if let Ok(text) = cells.cast::<PyString>() {
        let cell = |(col, digit): (usize, char)| match digit {
            '0' | '1' => Ok(u8::from(digit == '1')),
            _ => Err(value_error(bad_cell(part, row, col, format_args!("{digit:?}")))),
        };
        let digits: PyResult<Vec<_>> =
            text.to_string_lossy().chars().enumerate().map(cell).collect();
        *cells = PyBytes::new(cells.py(), &digits?).into_any();
    }
    if let Ok(array) = Buffer::new(part, cells, &[2], "row must be a 1-D array") {
        return Ok(Some(array));
    }
    refuse_masked(cells)?;
    let is_1d = |cells| PyUntypedBuffer::get(cells).is_ok_and(|array| array.dimensions() == 1);
    if is_like_a_list(cells) || is_1d(cells) {
        return Ok(None);
    }
    let converted = through_numpy(cells)?;
    if is_list(&converted) || is_1d(&converted) {
        *cells = converted;
        return open_row(part, row, cells);
    }
    let (row, found) = (row + 1, cells.get_type().name()?);
    let cause = format!("{part} row {row} must be a list, a string or a 1-D array, not {found}");
    Err(PyTypeError::new_err(cause))
}

/// Appends a row of the two commonest kinds without converting each cell, and tells whether that
/// settled it.
fn copy_row(
    cells: &Bound<'_, PyAny>,
    array: Option<Buffer>,
    cols: usize,
    bytes: &mut Vec<u8>,
) -> bool {
    let before = bytes.len();
    bytes.resize(before + cols, 2);
    let bytes = &mut bytes[before..];
    if let Some(array) = array.filter(|array| array.shape()[2] == cols) {
        array.read_cells(0, 0, bytes);
    } else if let Ok(list) = cells.cast_exact::<PyList>() {
        // Python keeps one object for each small integer.
        let [hole, bump] = [0, 1].map(|value| PyInt::new(cells.py(), value));
        for (byte, cell) in bytes.iter_mut().zip(list) {
            // 0, 1 or 2, with no branch for random cells to mispredict.
            *byte = u8::from(!cell.is(&hole)) << u8::from(!cell.is(&bump));
        }
    }
    bytes.iter().all(|&byte| byte <= 1)
}

#[inline]
fn read_cell(part: Part, row: usize, col: usize, cell: &Bound<'_, PyAny>) -> PyResult<u8> {
    let out_of_range = || Err(value_error(bad_cell(part, row, col, cell.str()?)));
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
