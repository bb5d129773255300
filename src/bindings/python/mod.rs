//! The Python module. `lockfit.pyi` holds its types.

mod array;
mod batch;
mod lists;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;

use crate::{Error, Grid, Lock, Part};
use array::Array;

/// A fast, exact solver for the Lock and Key puzzle.
#[pymodule(name = "lockfit")]
mod module {
    #[pymodule_export]
    use super::{Key, Placement, batch::solve_batch, solution, solve};
}

// Python aligns an object for two words at most, and vector loads fault on less than they ask for.
// Every class belongs in this check, and what needs more goes in a `Box`.
const _: () = assert!(align_of::<(Key, Placement)>() <= 2 * size_of::<usize>());

/// Tell whether the key, turned and shifted, opens the lock.
#[pyfunction]
fn solution(key: &Bound<'_, PyAny>, lock: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(solve(key, lock)?.is_some())
}

/// Find the first placement of the key that opens the lock, or None.
#[pyfunction]
fn solve(key: &Bound<'_, PyAny>, lock: &Bound<'_, PyAny>) -> PyResult<Option<Placement>> {
    let py = key.py();
    let (key, lock) = (read_grid(Part::Key, key)?, read_grid(Part::Lock, lock)?);
    Ok(detach_if_large(py, [&key, &lock], || crate::solve(&key, &lock).map(Placement::from)))
}

/// A key with its four turns computed once, ready for any number of locks.
#[pyclass(module = "lockfit", frozen)]
struct Key(Box<crate::Key>);

#[pymethods]
impl Key {
    #[new]
    fn new(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(Box::new(crate::Key::new(&read_grid(Part::Key, key)?))))
    }

    /// Find the first placement that opens the lock, or None.
    fn fit(&self, lock: &Bound<'_, PyAny>) -> PyResult<Option<Placement>> {
        let grid = read_grid(Part::Lock, lock)?;
        let fit = || self.0.fit(&Lock::new(&grid)).map(Placement::from);
        Ok(detach_if_large(lock.py(), [self.0.grid(), &grid], fit))
    }

    /// For pickle: the rows, each as `bytes`.
    fn __getnewargs__(&self) -> (Vec<Vec<u8>>,) {
        (self.0.grid().to_rows(),)
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.Key {}x{}>", self.0.grid().rows(), self.0.grid().cols())
    }
}

/// Turn the key clockwise `turns` times, then put its top-left cell on the lock's (row, col).
#[pyclass(module = "lockfit", frozen, get_all, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
struct Placement {
    turns: i32,
    row: i32,
    col: i32,
}

#[pymethods]
impl Placement {
    #[new]
    fn new(turns: i32, row: i32, col: i32) -> PyResult<Self> {
        if !(0..4).contains(&turns) {
            return Err(PyValueError::new_err(format!("turns is {turns}, but must be 0 to 3")));
        }
        Ok(Self { turns, row, col })
    }

    fn __getnewargs__(&self) -> (i32, i32, i32) {
        (self.turns, self.row, self.col)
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

fn read_grid(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Grid> {
    if lists::is_list(object) {
        return lists::read_grid(part, object);
    }
    Array::single(part, object)?.grid(0, &mut Vec::new()).map_err(PyValueError::new_err)
}

/// Lets other Python threads run, unless `search` is over sooner than the GIL would come back.
fn detach_if_large<T: Ungil>(
    py: Python<'_>,
    grids: [&Grid; 2],
    search: impl FnOnce() -> T + Ungil,
) -> T {
    const MANY_CELLS: usize = 256 * 256;
    let large = grids.iter().any(|grid| grid.rows() * grid.cols() >= MANY_CELLS);
    if large { py.detach(search) } else { search() }
}

fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The message of [`Error::Cell`], for what does not fit its byte.
fn bad_cell(part: Part, row: usize, col: usize, value: impl Display) -> String {
    format!("{part} row {}, column {} is {value}, but a cell is 0 or 1", row + 1, col + 1)
}
