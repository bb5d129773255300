//! `score` and `nearest`: how far a placement is from opening a lock.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::error::value_error;
use super::puzzle::{Placement, detach_if_large, read_grid};
use crate::Part;

/// The wrong cells of a placement. It is true if there are none.
#[pyclass(module = "lockfit", frozen, get_all, eq, hash)]
#[derive(PartialEq, Hash)]
pub(crate) struct Score {
    clashes: usize,
    unfilled: usize,
}

#[pymethods]
impl Score {
    #[new]
    fn new(clashes: usize, unfilled: usize) -> Self {
        Self { clashes, unfilled }
    }

    #[getter]
    fn opens(&self) -> bool {
        (self.clashes, self.unfilled) == (0, 0)
    }

    /// Or `if score(...)` would pass every claim.
    fn __bool__(&self) -> bool {
        self.opens()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, usize)) {
        (py.get_type::<Self>(), (self.clashes, self.unfilled))
    }

    fn __repr__(&self) -> String {
        format!("Score(clashes={}, unfilled={})", self.clashes, self.unfilled)
    }
}

impl From<crate::Score> for Score {
    fn from(score: crate::Score) -> Self {
        Self { clashes: score.clashes(), unfilled: score.unfilled() }
    }
}

/// Count the clashes and the unfilled holes of a Placement, or of (turns, row, col).
#[pyfunction]
pub(crate) fn score(
    key: &Bound<'_, PyAny>,
    lock: &Bound<'_, PyAny>,
    placement: &Bound<'_, PyAny>,
) -> PyResult<Score> {
    let py = key.py();
    let (key, lock) = (read_grid(Part::Key, key)?, read_grid(Part::Lock, lock)?);
    let numbers = match placement.cast_exact::<Placement>() {
        Ok(placement) => placement.get().numbers(),
        Err(_) => placement.extract().map_err(|cause| {
            let error = PyTypeError::new_err("placement must be a Placement or (turns, row, col)");
            error.set_cause(py, Some(cause));
            error
        })?,
    };
    let placement = checked(numbers).map_err(value_error)?;
    Ok(detach_if_large(py, [&key, &lock], || crate::score(&key, &lock, placement).into()))
}

/// Find the placement with the fewest wrong cells, and its score. It takes sides up to 64.
#[pyfunction]
pub(crate) fn nearest(
    key: &Bound<'_, PyAny>,
    lock: &Bound<'_, PyAny>,
) -> PyResult<(Placement, Score)> {
    let (key, lock) = (read_grid(Part::Key, key)?, read_grid(Part::Lock, lock)?);
    let nearest = crate::nearest(&key, &lock).map(|(at, score)| (at.into(), score.into()));
    nearest.ok_or_else(|| value_error("a side is over 64, which is the limit for nearest"))
}

/// The placement of these turns, row and column, or why there is none.
#[inline]
pub fn checked([turns, row, col]: [i64; 3]) -> Result<crate::Placement, String> {
    let new = || {
        crate::Placement::new(turns.try_into().ok()?, row.try_into().ok()?, col.try_into().ok()?)
    };
    new().ok_or_else(|| {
        format!("the claim is ({turns}, {row}, {col}), but {}", crate::Placement::RANGES)
    })
}
