//! The `Placement` class.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::error::value_error;

/// Turn the key clockwise `turns` times, then put its top-left cell on the lock's (row, col).
#[pyclass(module = "lockfit", frozen, get_all, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub(crate) struct Placement {
    turns: i32,
    row: i32,
    col: i32,
}

#[pymethods]
impl Placement {
    #[new]
    fn new(turns: i32, row: i32, col: i32) -> PyResult<Self> {
        if !(0..4).contains(&turns) {
            return Err(value_error(format!("turns is {turns}, but must be 0 to 3")));
        }
        Ok(Self { turns, row, col })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (i32, i32, i32)) {
        (py.get_type::<Self>(), (self.turns, self.row, self.col))
    }

    fn __repr__(&self) -> String {
        format!("Placement(turns={}, row={}, col={})", self.turns, self.row, self.col)
    }
}

impl From<crate::Placement> for Placement {
    fn from(placement: crate::Placement) -> Self {
        Self { turns: placement.turns().into(), row: placement.row(), col: placement.col() }
    }
}

/// The fields `turns`, `row` and `col` of a numpy record.
#[inline]
pub fn to_record(placement: crate::Placement) -> [u8; 9] {
    let mut record = [placement.turns(); 9];
    record[1..5].copy_from_slice(&placement.row().to_ne_bytes());
    record[5..].copy_from_slice(&placement.col().to_ne_bytes());
    record
}
