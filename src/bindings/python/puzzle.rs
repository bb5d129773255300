//! One puzzle at a time: `solution`, `solve`, `placements`, and their classes.

use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::array::CellArray;
use super::buffer::through_numpy;
use super::error::value_error;
use super::lists;
use crate::{Grid, Part, Placements as BorrowingPlacements};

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

impl Placement {
    pub fn numbers(&self) -> [i64; 3] {
        [self.turns, self.row, self.col].map(i64::from)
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

/// Tell whether the key, turned and shifted, opens the lock.
#[pyfunction]
pub fn solution(key: &Bound<'_, PyAny>, lock: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(solve(key, lock)?.is_some())
}

/// Find the first placement of the key that opens the lock, or None.
#[pyfunction]
pub(crate) fn solve(
    key: &Bound<'_, PyAny>,
    lock: &Bound<'_, PyAny>,
) -> PyResult<Option<Placement>> {
    let py = key.py();
    let (key, lock) = (read_grid(Part::Key, key)?, read_grid(Part::Lock, lock)?);
    Ok(detach_if_large(py, [&key, &lock], || crate::solve(&key, &lock).map(Placement::from)))
}

/// Iterate over every placement of the key that opens the lock, in order.
#[pyfunction]
pub(crate) fn placements(key: &Bound<'_, PyAny>, lock: &Bound<'_, PyAny>) -> PyResult<Placements> {
    let py = key.py();
    let (key, lock) = (read_grid(Part::Key, key)?, read_grid(Part::Lock, lock)?);
    Ok(Placements(detach_if_large(py, [&key, &lock], || {
        let puzzle = (crate::Key::new(&key), crate::Lock::new(&lock));
        PausedSearch::new(puzzle, |(key, lock)| key.placements(lock))
    })))
}

self_cell::self_cell!(
    /// A puzzle, and the paused search that borrows it.
    struct PausedSearch {
        owner: (crate::Key, crate::Lock),
        #[not_covariant]
        dependent: BorrowingPlacements,
    }
);

/// An iterator that finds each placement only when it is asked for.
#[pyclass(module = "lockfit")]
pub(crate) struct Placements(PausedSearch);

#[pymethods]
impl Placements {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Placement>> {
        // `list` and its like would go on to the end without a look for Ctrl-C.
        py.check_signals()?;
        Ok(self.0.with_dependent_mut(|(key, lock), placements| {
            detach_if_large(py, [key.grid(), lock.grid()], || {
                placements.next().map(Placement::from)
            })
        }))
    }
}

/// A key with its four turns computed once, ready for any number of locks.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct Key(Box<crate::Key>);

#[pymethods]
impl Key {
    #[new]
    fn new(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(Box::new(crate::Key::new(&read_grid(Part::Key, key)?))))
    }

    /// Find the first placement that opens the lock, or None.
    fn fit(&self, lock: &Bound<'_, PyAny>) -> PyResult<Option<Placement>> {
        let py = lock.py();
        with_lock(lock, |lock| {
            let fit = || self.0.fit(lock).map(Placement::from);
            detach_if_large(py, [self.0.grid(), lock.grid()], fit)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        (py.get_type::<Self>(), (self.0.grid().to_rows(),))
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.Key {}x{}>", self.0.grid().rows(), self.0.grid().cols())
    }
}

/// A lock with its holes located once, ready for any number of keys.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct Lock(Box<crate::Lock>);

#[pymethods]
impl Lock {
    #[new]
    fn new(lock: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(Box::new(crate::Lock::new(&read_grid(Part::Lock, lock)?))))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        (py.get_type::<Self>(), (self.0.grid().to_rows(),))
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.Lock {}x{}>", self.0.grid().rows(), self.0.grid().cols())
    }
}

/// A class, and its one argument: the rows, each as `bytes`.
type Pickled<'py> = (Bound<'py, PyType>, (Vec<Vec<u8>>,));

/// Calls `search` with a `Lock` as it is, or with any other grid once it is prepared.
pub fn with_lock<T>(
    lock: &Bound<'_, PyAny>,
    search: impl FnOnce(&crate::Lock) -> T,
) -> PyResult<T> {
    Ok(match lock.cast_exact::<Lock>() {
        Ok(lock) => search(&lock.get().0),
        Err(_) => search(&crate::Lock::new(&read_grid(Part::Lock, lock)?)),
    })
}

/// Reads whatever Python may give as one grid.
pub fn read_grid(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Grid> {
    object.py().check_signals()?;
    if let (Part::Key, Ok(key)) = (part, object.cast_exact::<Key>()) {
        return Ok(key.get().0.grid().clone());
    }
    if let (Part::Lock, Ok(lock)) = (part, object.cast_exact::<Lock>()) {
        return Ok(lock.get().0.grid().clone());
    }
    if lists::is_list(object) {
        return lists::read_grid(part, object);
    }
    if let Ok(array) = CellArray::single(part, object) {
        return array.grid(0);
    }
    if lists::is_like_a_list(object) {
        return lists::read_grid(part, object);
    }
    let object = &through_numpy(object)?;
    if lists::is_list(object) {
        return lists::read_grid(part, object);
    }
    CellArray::single(part, object)?.grid(0)
}

/// Lets other Python threads run, unless `search` is over sooner than the GIL would come back.
pub fn detach_if_large<T: Ungil>(
    py: Python<'_>,
    grids: [&Grid; 2],
    search: impl FnOnce() -> T + Ungil,
) -> T {
    const MANY_CELLS: usize = 256 * 256;
    let large = grids.iter().any(|grid| grid.rows() * grid.cols() >= MANY_CELLS);
    if large { py.detach(search) } else { search() }
}
