//! Naming what is wrong with the input.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::search::pieces::Stack;
use crate::{Error, Part};

/// A stack from Python, which can say why it did not pack a grid.
pub trait PyStack: Stack {
    /// The number of grids.
    fn len(&self) -> usize;

    /// The first fault in a grid, in reading order.
    fn fault(&self, py: Python<'_>, index: usize) -> Option<PyErr>;

    /// The error for a grid that was not packed, which is part of the `item` at `index`.
    fn explain(&self, item: &str, index: usize) -> PyErr {
        Python::attach(|py| {
            let fault = self.fault(py, index).unwrap_or_else(|| value_error(CHANGED));
            let cause = format!("{item} at index {index}: {}", fault.value(py));
            PyErr::from_type(fault.get_type(py), cause)
        })
    }
}

/// For a grid that was bad when it was packed, and is not when it is looked at again.
pub const CHANGED: &str = "the grid was written to while it was being read";

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn too_many() -> PyErr {
    PyMemoryError::new_err("the answers would not fit in memory")
}

/// The message of [`Error::Cell`], for what does not fit its byte.
pub fn bad_cell(part: Part, row: usize, col: usize, value: impl Display) -> String {
    format!("{part} row {}, column {} is {value}, but a cell is 0 or 1", row + 1, col + 1)
}

/// The number of puzzles, if there is a lock for each key.
pub fn count_pairs(keys: usize, locks: usize) -> PyResult<usize> {
    if keys == locks { Ok(keys) } else { Err(value_error(Error::Unpaired { keys, locks })) }
}

/// Refuses columns whose rows may not belong together. A DuckDB relation runs its query each time
/// it is read, and `distinct`, a join or a sample then gives other rows, or another order.
pub fn refuse_relations(columns: &[&Bound<'_, PyAny>]) -> PyResult<()> {
    let is_relation =
        |it: &Bound<'_, PyAny>| it.get_type().name().is_ok_and(|it| it == "DuckDBPyRelation");
    if columns.iter().filter(|it| is_relation(it)).count() < 2 {
        return Ok(());
    }
    Err(PyTypeError::new_err(
        "a DuckDB relation runs once for each column, so their rows may not match; \
         pass the columns of pyarrow.table(relation) or polars.DataFrame(relation)",
    ))
}
